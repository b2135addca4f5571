package report

import (
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/internal/locale"
)

func TestATargetWithoutAVerdictCostsNoOtherItsOwn(t *testing.T) {
	r := sampleReport(t, locale.English)
	check := func(wanted ...string) {
		t.Helper()
		html, err := r.Study(t.Context(), Slot{Path: allTargets}, nil, Quick)
		rest := string(html)
		for _, want := range wanted { // in this order
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found || err != nil {
				t.Fatalf("it lacks %s (%v): %s", want, err, html)
			}
		}
	}
	check(`class="answer fail"><strong>1 target meets an error and has no verdict.`, "The other targets:",
		`data-verdict="fail"`, "Pace", `data-verdict="error"`, "Broken", "gasctl.yaml:14", `data-verdict="pass"`, "Coins")
	if faults := r.StudyFaults(); len(faults) != 1 {
		t.Errorf("the errors are %v", faults)
	}
	r.saved[Quick].timedOut.Store("Pace", true)
	check("There was no time to check 1 target.", `data-verdict=""`, "Pace", "takes too long", `data-verdict="pass"`, "Coins")
}

func TestAPanelThatFailsLeavesTheOthers(t *testing.T) {
	// Only one run in 50 divides by zero, so the fight fails and the trace of its first run does not.
	r := reportOf(t, fstest.MapFS{"gasctl.yaml": {Data: []byte(`gasctl: 1
attributes: {MaxHealth: {default: 1}, Health: {pool: MaxHealth}}
effects: {Hit: {damage: 50 / (1d50 - 1)}}
abilities: {Hit: {cooldown: 1, effects: [Hit]}}
units: {Hero: {abilities: [Hit]}, Rat: {}}
scenarios: {Den: {attackers: [Hero], defenders: [Rat]}}
`)}})
	html, err := r.Study(t.Context(), Slot{Path: "scenarios.Den"}, nil, Quick)
	if err != nil || !strings.HasPrefix(string(html), `<p class="tally">1 error`) || !strings.Contains(string(html), "gasctl simulate trace Den") {
		t.Errorf("got %v and %.2000s", err, html)
	}
}
