package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/explain"
	"gasctl/internal/locale"
)

func TestTheExamplesOfEachCode(t *testing.T) {
	for _, rule := range diag.Rules() {
		t.Run(string(rule.Code), func(t *testing.T) {
			t.Parallel()
			if codes, done := runExample(t, rule.Wrong); !slices.Equal(codes, []string{string(rule.Code)}) {
				t.Errorf("the wrong example gives %v: %v", codes, done)
			}
			right := rule.Right
			right.YAML, right.CSV, right.Encoding = cmp.Or(right.YAML, rule.Wrong.YAML), cmp.Or(right.CSV, rule.Wrong.CSV), rule.Wrong.Encoding
			if right.Workbooks == nil {
				right.Workbooks = rule.Wrong.Workbooks
			}
			if right.Commands == nil {
				right.Commands = rule.Wrong.Commands
			}
			if codes, done := runExample(t, right); len(codes) > 0 || done.status != exitFine {
				t.Errorf("the right example gives %v: %v", codes, done)
			}
		})
	}
}

// shownCode finds the code of a diagnostic in the formats text and github.
var shownCode = regexp.MustCompile(`(?m)(?:error|warning): .* \[([a-z-]+)\]$|title=([a-z-]+)::`)

// runExample returns the codes that the last command of an example reports.
func runExample(t *testing.T, e diag.Example) (codes []string, done outcome) {
	root := t.TempDir()
	writeSource(t, filepath.Join(root, "gasctl.yaml"), e.Settings())
	if e.CSV != "" {
		data, err := encodings[strings.ToLower(cmp.Or(e.Encoding, "utf-8"))].NewEncoder().Bytes([]byte(e.CSV))
		if err != nil {
			t.Fatal(err)
		}
		writeFile(t, filepath.Join(root, "data", "Shop.csv"), data)
	}
	for _, workbook := range e.Workbooks {
		writeSource(t, filepath.Join(root, "data", workbook.Name+".xlsx"), describeWorkbook(workbook))
	}
	if e.Commands == nil {
		e.Commands = []string{"gasctl validate"}
	}
	for _, command := range e.Commands {
		done = call(t, root, split(t, command)[1:]...)
	}
	for _, match := range shownCode.FindAllStringSubmatch(done.stderr+done.stdout, -1) {
		codes = append(codes, match[1]+match[2])
	}
	return codes, done
}

var (
	exampleFormula = regexp.MustCompile(`=(\S+) \(shows (\w+)\)`)
	exampleLink    = regexp.MustCompile(`=\[(\w+\.xlsx)\](\w+)!B2 \(shows (\w+)\)`)
)

// describeWorkbook writes an example's workbook in the notation of package testbook.
func describeWorkbook(workbook diag.Workbook) string {
	cells, options := strings.ReplaceAll(workbook.Cells, "#REF!", "error:#REF!"), ""
	if link := exampleLink.FindStringSubmatch(cells); link != nil {
		options = " link=" + link[1]
		cells = strings.Replace(cells, link[1], "1", 1) + "\n[" + link[2] + "] saved=1\n|\n| " + link[3]
	}
	return "[" + workbook.Name + "]" + options + "\n" + exampleFormula.ReplaceAllString(cells, "formula:$1=$2")
}

// The runtime and formulas do not import diag, so they name its codes again.
func TestEveryCodeIsExplainedInChinese(t *testing.T) {
	var codes []diag.Code
	for _, file := range []string{"sim/gas/error.go", "model/formula/fault.go"} {
		for _, match := range regexp.MustCompile(`(?m)^\t\w+ +(?:Code )?= "([a-z-]+)"$`).FindAllStringSubmatch(readFile(t, filepath.Join(repository, file)), -1) {
			codes = append(codes, diag.Code(match[1]))
		}
	}
	if len(codes) == 0 {
		t.Error("the codes of the runtime and of formulas have moved")
	}
	for _, rule := range diag.Rules() {
		codes = append(codes, rule.Code)
	}
	for _, code := range codes {
		if !isChinese(explain.Line(code, locale.Chinese)) || explain.Line(code, locale.English) != "" {
			t.Errorf("%s has the line %q", code, explain.Line(code, locale.Chinese))
		}
	}
}

func isChinese(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

func TestCodesAreInTheManual(t *testing.T) {
	path := filepath.Join(repository, "docs", "reference", "diagnostics.md")
	const marker = "<!-- The rest of this page is generated: go test ./cmd/gasctl -run CodesAreInTheManual -update -->\n"
	written, generated, found := strings.Cut(readFile(t, path), marker)
	switch {
	case !found:
		t.Fatal("the page has no generated part")
	case *update:
		writeFile(t, path, []byte(written+marker+explain.Manual()))
	case generated != explain.Manual():
		t.Error("the page is out of date; run this test with -update")
	}
}

func TestHelpExplainsCodes(t *testing.T) {
	chinese := t.TempDir()
	writeSource(t, filepath.Join(chinese, "gasctl.yaml"), "gasctl: 1\nlanguage: zh")
	for _, c := range []struct{ folder, args, want string }{
		{".", "help never-ticks", "what changes) ==\n\n`gasctl.yaml`:\n\n    gasctl: 1\n    effects:\n      Study: {duration: 6"},
		{".", "help [Never_Ticks]", "`warnings: {never-ticks: off}`"},
		{".", "help codes", "\n  wrong-type "},
		{".", "help implausible", "\n  huge-percent "},
		{".", "help version --language zh", "错误 version "},
		{chinese, "help never-ticks", "警告 never-ticks "},
		{chinese, "help never-ticks --language en", "The warning never-ticks "},
		{".", "help unknwon-name", `did you mean "unknown-name"?`},
		{".", "help simulate fight", "A LOADOUT is a unit"},
		{".", "gen --language go", "for the programming language, write --lang go"},
		{".", "help zzz", "'gasctl help codes' lists the codes"},
		{".", "help fight", `did you mean "gasctl simulate fight"?`},
		{".", "__complete help unk", "unknown-field\nunknown-name\n"},
		{".", "__complete help vali", "validate\t"},
	} {
		if done := call(t, c.folder, strings.Fields(c.args)...); !strings.Contains(done.stdout+done.stderr, c.want) {
			t.Errorf("%s: %v", c.args, done)
		}
	}
}

func TestHelpNamesACommandThatIsAlsoACode(t *testing.T) {
	a := &app{languageFlag: locale.English}
	root := newRoot(a)
	root.AddCommand(&cobra.Command{Use: "check"})
	if page := a.explainCode(root, "check"); !strings.HasPrefix(page, "== The error check") || !strings.HasSuffix(page, "gasctl check --help\n") {
		t.Error(page)
	}
}

func TestTheLanguageDoesNotChangeTheBundle(t *testing.T) {
	var bundles [][]byte
	for _, setting := range []string{"", "language: zh\n"} {
		root := t.TempDir()
		writeSource(t, filepath.Join(root, "gasctl.yaml"), "gasctl: 1\n"+setting+"units: {Monk: {}}")
		call(t, root, "build")
		data, err := os.ReadFile(filepath.Join(root, "build", "game.gasb"))
		if err != nil {
			t.Fatal(err)
		}
		bundles = append(bundles, data)
	}
	if !slices.Equal(bundles[0], bundles[1]) {
		t.Error("the bundles differ")
	}
}

func TestDiagnosticsGetAChineseLineOnlyInFormatsForPeople(t *testing.T) {
	root := t.TempDir()
	settings := func(text string) {
		writeSource(t, filepath.Join(root, "gasctl.yaml"), "gasctl: 1\nlanguage: zh\n"+text)
	}
	check := func(code diag.Code, explained bool, args ...string) {
		t.Helper()
		done := call(t, root, args...)
		output := done.stdout + done.stderr
		if !strings.Contains(output, string(code)) || strings.Contains(output, explain.Line(code, locale.Chinese)) != explained || isChinese(output) != explained {
			t.Errorf("%v: %v", args, done)
		}
	}
	settings("abilities: {Read: {}}")
	for format, explained := range map[string]bool{"text": true, "markdown": true, "html": true, "github": true, "json": false, "csv": false, "sarif": false} {
		check("no-effects", explained, "validate", "--format", format)
	}
	check("no-effects", false, "validate", "--language", "en")
	check("no-effects", true, "show", "abilities")
	check(diag.Bundle, true, "show", "--bundle", "gasctl.yaml")
	settings("abilities: {Read: {")
	check(diag.Syntax, true, "build")
}

func TestTheTerminalPointsToHelpOnce(t *testing.T) {
	root := t.TempDir()
	writeSource(t, filepath.Join(root, "gasctl.yaml"), "gasctl: 1\nabilities: {Read: {}}\nunits: {A: {abilities: [X]}, B: {abilities: [Y]}}")
	if done := call(t, root, "validate"); strings.Count(done.stdout+done.stderr, "gasctl help") != 1 || !strings.Contains(done.stdout, "gasctl help unknown-name\n2 errors") {
		t.Error(done)
	}
}
