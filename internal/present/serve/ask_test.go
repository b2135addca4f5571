package serve

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"gasctl/internal/balance"
	"gasctl/internal/project"
	"gasctl/sim/sample"
)

func TestEveryFlagOfAStudyHasOneInput(t *testing.T) {
	var forms []form
	if failure := connect(t, start(t, sampleProject(t))).call(&forms, "forms", struct{}{}); failure != "" {
		t.Fatal(failure)
	}
	var studies []string
	for _, f := range forms {
		studies = append(studies, f.Study)
		flags, _ := flagsOf(f.Study)
		flags.VisitAll(func(flag *pflag.Flag) {
			inputs := slices.DeleteFunc(slices.Clone(f.Inputs), func(in input) bool { return in.Flag == "" || flags.Lookup(in.Flag).Value != flag.Value })
			if len(inputs) != 1 && flag.Name != "workers" {
				t.Errorf("%s --%s has %d inputs", f.Study, flag.Name, len(inputs))
			}
		})
	}
	if want := []string{"fight", "matrix", "gear", "teams", "until", "progress"}; !slices.Equal(studies, want) {
		t.Errorf("the forms are %v", studies)
	}
}

func TestAFightThatIsSavedAsATargetPasses(t *testing.T) {
	for name, fights := range map[string]map[string]string{ // what the text must have, by the words of the fight
		"moba": {
			"Sable Pyra --levels 1,6,11 --runs 1000":       "time_to_kill",
			"Pyra Footman --levels １..3 --runs 1000":       "levels: 1..3",
			"Footman Brann@12 --runs 1000":                 "win_rate: {max: 5%}",
			"Sable@11 Dummy --duration 20 --runs 200":      "dps",
			"Sable Pyra --duration 11 --runs 1000":         "duration: 11",
			"Brann@6,Pyra@6+Staff Sable@6,Wren@6 --runs 9": `fight: ["Brann@6,Pyra@6+Staff", "Sable@6,Wren@6"]`,
			"Gank --seed 7 --runs 1000":                    "GankTarget2:",
		},
		"squad": {"Stage1 --runs 200": "win_rate: {min: 95%}"},
	} {
		root := t.TempDir()
		if err := os.CopyFS(root, os.DirFS(example(name))); err != nil {
			t.Fatal(err)
		}
		writeFile(t, root, "data/taken.yaml", "targets: {GankTarget: {template: true}}")
		origin, stop := startOn(t, 0, Options{Root: root})
		page, texts := connect(t, origin), map[string]string{}
		for words := range fights {
			var answer answerMessage
			if failure := page.call(&answer, "ask", question{"fight", strings.Fields(words)}); failure != "" {
				t.Fatal(failure)
			}
			texts[words] = answer.Target
		}
		stop()
		for words, text := range texts {
			if !strings.Contains(text, fights[words]) {
				t.Errorf("%s gives\n%s", words, text)
				continue
			}
			writeFile(t, root, "data/pasted.yaml", text)
			p, found := project.Read(root).Check(nil)
			if len(found) > 0 {
				t.Fatalf("%s\ngives %v", text, found)
			}
			target := strings.TrimSuffix(strings.Fields(text)[1], ":")
			findings, err := balance.Test(t.Context(), p, []string{target}, sample.Options{Seed: sample.DefaultSeed, Runs: 20_000})
			if err != nil || len(findings) == 0 || findings.Missed(true) {
				t.Errorf("%s\ngives %+v, %v", text, findings, err)
			}
		}
	}
}
