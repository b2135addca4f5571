package study_test

import (
	"fmt"
	"strings"
	"testing"

	"gasctl/internal/present/render"
	"gasctl/internal/results"
	"gasctl/sim/sample"
)

func page(t *testing.T, r *results.Result) string {
	html, err := render.Options{}.Fragment(r, nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(html)
}

func TestAWeightIsNamedWithItsStep(t *testing.T) {
	got := page(t, load(t, fighters).run(call{"weights", "Soldier", "Post", "--step", "Attack=5,Attack=-2"}, sample.Options{Runs: 2}))
	for _, want := range []string{">Attack +5<", ">Attack -2<", `class="zero"`, "Change in time to kill (s)"} {
		if !strings.Contains(got, want) {
			t.Errorf("there is no %s in\n%s", want, got)
		}
	}
}

func TestATraceChartsOnlyWhatChanges(t *testing.T) {
	got := page(t, load(t, fighters).run(call{"trace", "Soldier", "Post", "--at", "0,3"}, sample.Options{}))
	if strings.Count(got, "by time</figc") != 1 || !strings.Contains(got, ">Health by time<") {
		t.Errorf("got\n%s", got)
	}
}

func TestAStepCurveIsLevelBetweenItsKeys(t *testing.T) {
	r := load(t, "curves: {Tier: {keys: {1: {value: 5, interp: step}, 2: 7, 3: 9}}}").run(call{"curve", "Tier"}, sample.Options{})
	if got := fmt.Sprint(r.Charts[0].Steps); got != "map[Tier:[{1 2}]]" {
		t.Errorf("got %s", got)
	}
}
