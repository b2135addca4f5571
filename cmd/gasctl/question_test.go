package main

import (
	"bytes"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/schema"
)

// An answer is all that a call gives.
type answer struct {
	status     int
	stdout     string
	warnings   diag.Diagnostics
	isQuestion bool
	hasErrors  bool // in what was read
}

// askOf runs a command with few runs, if it is a question. With whole, it reads the whole project all the same.
func askOf(t *testing.T, root string, args []string, whole bool) (got answer) {
	var stdout bytes.Buffer
	a := &app{stdout: stream{Writer: &stdout}, stderr: stream{Writer: io.Discard}, dir: root}
	top := newRoot(a)
	cmd, _, err := top.Find(args)
	if err != nil || cmd.RunE == nil {
		return got
	}
	args = append(slices.Clip(args), "--format", "json")
	if cmd.Flag("runs") != nil {
		args = append(args, "--runs", "100")
	}
	perform := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if got.isQuestion = a.question != nil; !got.isQuestion {
			return nil
		}
		if whole {
			a.question = nil
		}
		return perform(cmd, args)
	}
	top.SetArgs(args)
	got.status = a.finish(top.ExecuteContext(t.Context()))
	got.stdout, got.warnings = stdout.String(), a.warnings
	if a.folder != nil && got.status != exitFine {
		overrides, _ := a.overrides()
		p, _ := a.folder.Check(overrides)
		got.hasErrors = p == nil
	}
	return got
}

// compareWithWhole checks that a question gives what the whole project gives, unless that has errors.
func compareWithWhole(t *testing.T, root string, args ...string) {
	part := askOf(t, root, args, false)
	if !part.isQuestion {
		return
	}
	whole := askOf(t, root, args, true)
	if !whole.hasErrors && (part.status != whole.status || part.stdout != whole.stdout) {
		t.Errorf("%q gives status %d and\n%.1500s\nbut the whole project gives %d and\n%.1500s", args, part.status, part.stdout, whole.status, whole.stdout)
	}
	for _, warning := range part.warnings {
		isSame := func(d diag.Diagnostic) bool { return d.Code == warning.Code && d.Pos.String() == warning.Pos.String() }
		if !whole.hasErrors && !slices.ContainsFunc(whole.warnings, isSame) {
			t.Errorf("%q has a warning that the whole project has not: %v", args, warning)
		}
	}
}

func TestQuestionsOfTheCasesEqualTheWholeProject(t *testing.T) {
	forEachFile(t, "testdata/cases/*.txtar", func(t *testing.T, path string) {
		root := t.TempDir()
		for line := range strings.Lines(unpack(t, path, root)) {
			// In the folder "unread", a sweep has errors that only the whole project meets.
			if verb, rest, _ := strings.Cut(strings.TrimSpace(line), " "); (verb == "$" || verb == "!") && !strings.Contains(rest, "-C unread") {
				compareWithWhole(t, root, split(t, rest)...)
			}
		}
	})
}

// questionsAbout has a question for each kind. NAME is an asset of that kind, and UNIT is any unit.
var questionsAbout = map[schema.Kind][]string{
	schema.Attributes: {"explain UNIT NAME"},
	schema.Curves:     {"simulate curve NAME", "eval NAME(2)"},
	schema.Effects:    {"simulate damage UNIT NAME UNIT"},
	schema.Abilities:  {"simulate trace UNIT+NAME UNIT --duration 5 --name NAME"},
	schema.Units:      {"simulate fight NAME UNIT --duration 20", "simulate levels NAME --sweep units.NAME.title=A,B", "simulate matrix --vs NAME --duration 5"},
	schema.Tags:       {"simulate matrix tags.NAME --duration 5"},
	schema.Items:      {"simulate fight UNIT+NAME UNIT --duration 5", "simulate affixes NAME --rarity Rare"},
	schema.Containers: {"simulate inventory NAME Potion"},
	schema.Loot:       {"simulate loot NAME", "simulate until NAME tries>=2"},
	schema.Tables:     {"show NAME"},
	schema.Scenarios:  {"simulate fight NAME", "simulate teams --pick 1 --in NAME"},
	schema.Activities: {"simulate until NAME tries>=2"},
	schema.Players:    {"simulate progress NAME --days 3"},
	schema.Targets:    {"test NAME"},
}

func TestQuestionsOfTheExamplesEqualTheWholeProject(t *testing.T) {
	settings, _ := filepath.Glob(filepath.Join(repository, "examples", "*", "gasctl.yaml"))
	if len(settings) == 0 {
		t.Fatal("there are no examples")
	}
	for _, file := range settings {
		t.Run(filepath.Base(filepath.Dir(file)), func(t *testing.T) {
			t.Parallel()
			root, _ := filepath.Abs(filepath.Dir(file))
			values, unit := project.Read(root).Values(), "Nobody"
			if units := values.Assets[schema.Units]; len(units) > 0 {
				unit = units[0].Name
			}
			for kind, questions := range questionsAbout {
				assets := values.Assets[kind]
				if len(assets) == 0 {
					continue
				}
				compareWithWhole(t, root, "show", string(kind))
				names := []string{assets[0].Name + "x", assets[0].Name, assets[len(assets)-1].Name} // the first is for its hint
				for _, name := range slices.Compact(names) {
					for _, question := range questions {
						compareWithWhole(t, root, strings.Fields(strings.NewReplacer("NAME", name, "UNIT", unit).Replace(question))...)
					}
				}
			}
		})
	}
}
