package validate_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/schema"
	"gasctl/validate"
)

var update = flag.Bool("update", false, "write the list of rules in schema/shared.json again")

func checkExample(rule *diag.Rule, settings string) diag.Diagnostics {
	files := fstest.MapFS{"gasctl.yaml": {Data: []byte(rule.Wrong.Settings() + "\n" + settings + "\n")}}
	if rule.Wrong.CSV != "" {
		files["data/Shop.csv"] = &fstest.MapFile{Data: []byte(rule.Wrong.CSV)}
	}
	_, found := checkFiles(files)
	return found
}

func TestRulesFindTheirOwnExamplesAndNoOthers(t *testing.T) {
	for _, rule := range diag.Rules() {
		if !rule.Acceptable || rule.Wrong.Workbooks != nil {
			continue // cmd/gasctl runs these examples
		}
		t.Run(string(rule.Code), func(t *testing.T) {
			if found := checkExample(rule, ""); len(found) != 1 || found[0].Code != rule.Code || found[0].Severity != rule.Severity {
				t.Fatalf("the example gives %v", found)
			}
			if found := checkExample(rule, fmt.Sprintf("warnings: {%s: off, implausible: error}", rule.Code)); len(found) > 0 {
				t.Errorf("with its code off: %v", found)
			}
			if found := checkExample(rule, "warnings: {implausible: off}"); (len(found) == 0) != (rule.Group == diag.Implausible) {
				t.Errorf("with implausible off: %v", found)
			}
		})
	}
}

func TestOnlyAnErrorWithARuleCanBeTurnedOff(t *testing.T) {
	var report diag.List
	project := loader.Read(fstest.MapFS{"gasctl.yaml": {Data: []byte("gasctl: 1\nwarnings: {cannot-recalculate: off, cycle: off}")}}, &report).Resolve(nil, &report)
	found := diag.Diagnostics{diag.New(diag.Pos{}, diag.CannotRecalculate, ""), diag.New(diag.Pos{}, diag.Cycle, "")}
	if settled := validate.Settle(project, found); found.Count(diag.Error) != 2 || len(settled) != 1 || settled[0].Code != diag.Cycle {
		t.Errorf("%v became %v", found, settled)
	}
}

func TestAllowNamesOneRuleOrItsGroup(t *testing.T) {
	for allow, want := range map[string]string{
		"":                "[beyond-bound at 3 number-shorthand at 4]",
		"Beyond Bound":    "[number-shorthand at 4]",
		"implausible":     "[]",
		"curve-too-short": "[beyond-bound at 3 number-shorthand at 4]",
	} {
		_, found := check("gasctl: 1\nattributes:\n  Crit: {default: 5, max: 1, allow: [" + allow + "],\n    min: level + 10-20}")
		if got := codesAndLines(found); got != want {
			t.Errorf("allowing %q: got %s, want %s", allow, got, want)
		}
	}
}

func TestRulesAreInTheSchema(t *testing.T) {
	codes := map[diag.Code]bool{}
	for _, rule := range diag.Rules() {
		if rule.Acceptable {
			codes[rule.Code], codes[cmp.Or(rule.Group, rule.Code)] = true, true
		}
	}
	want, _ := json.MarshalIndent(slices.Sorted(maps.Keys(codes)), "      ", "  ")
	checkGenerated(t, "../schema/shared.json", `(?s)-run Rules -update",\s*"enum": (\[.*?\])`, string(want))
}

// checkGenerated compares the part of a file that the pattern's group matches, or with -update, replaces it.
func checkGenerated(t *testing.T, file, pattern, want string) {
	data, err := os.ReadFile(file)
	match := regexp.MustCompile(pattern).FindSubmatchIndex(data)
	if err != nil || match == nil {
		t.Fatalf("%s has no generated part: %v", file, err)
	}
	if *update {
		if err := os.WriteFile(file, slices.Concat(data[:match[2]], []byte(want), data[match[3]:]), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(data[match[2]:match[3]]) != want {
		t.Errorf("%s is out of date; run this test with -update", file)
	}
}

func TestTheReferenceExamplesMakeAGame(t *testing.T) {
	text := "gasctl: 1\nslots: {neck: 1}\n"
	for _, kind := range schema.Kinds {
		text += fmt.Sprintf("%s:\n  %s\n", kind, strings.Join(schema.Of(kind).Examples, "\n  "))
	}
	if _, found := check(text); len(found) > 0 {
		t.Error(found)
	}
}
