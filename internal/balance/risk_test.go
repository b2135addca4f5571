package balance

import (
	"fmt"
	"testing"

	"gasctl/sim/sample"
)

// A chance of 25.02% succeeds exactly 25 times in 49 of 50 groups, so a sample often shows no spread
// between its groups at all. Each figure here sits on a bound, and any verdict on it is wrong.
func TestGroupsThatAgreeDoNotSettleAFigureOnItsBound(t *testing.T) {
	const game = `attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}}
effects: {Hit: {chance: 25.02%%, damage: 100}}
abilities: {Swing: {cooldown: 1, effects: [Hit]}}
units: {Hero: {abilities: [Swing]}, Post: {}}
targets: {Edge: {fight: [Hero, Post], duration: 0.5, expect: {win_rate: %s, damage: %s, time: %s}}}`
	for _, bounds := range [][]any{{"25.02%..", "25.02..", "0.3749.."}, {"..25.02%", "..25.02", "..0.3749"}} {
		p := validated(t, folderOf(fmt.Sprintf(game, bounds...)))
		for seed := range uint64(15) {
			if findings, err := Test(t.Context(), p, nil, sample.Options{Seed: seed, Runs: 14_000}); err != nil || findings.Count(Unclear) != 3 {
				t.Errorf("seed %d: %v %+v", seed, err, findings)
			}
		}
	}
	// Independent runs would take about 50,000 to clear a bound that is a point away.
	findings, err := Test(t.Context(), validated(t, folderOf(fmt.Sprintf(game, "24%..", "0..", "0.."))), nil, sample.Options{Seed: 1, Runs: 5000})
	if err != nil || findings[0].Verdict != Pass {
		t.Errorf("%v %+v", err, findings)
	}
}
