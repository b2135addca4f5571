package player

import (
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"

	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/fight"
)

// activityFight is the `fight` of an activity.
type activityFight struct {
	activity     *Activity
	placeholders []Formula
	prepared     cacheClient[*fight.Fight]
	salt         uint64 // an odd number, which gives each attempt of each activity a seed of its own
}

func newActivityFight(a *Activity) *activityFight {
	if a.Fight == nil {
		return nil
	}
	p := a.player
	return &activityFight{a, p.linkAll(a.Fight.Placeholders), cacheClient[*fight.Fight]{cache: &p.fights}, xxhash.Sum64String(a.Label()) | 1}
}

// play runs the fight once. Its rolls depend on how many attempts came before it, and on no other activity.
func (f *activityFight) play() (won bool, err error) {
	a, p := f.activity, f.activity.player
	f.prepared.begin(a.index, 0)
	if err := f.prepared.add(f.placeholders); err != nil {
		return false, err
	}
	ready, err := f.prepared.get(f.create)
	if err != nil {
		return false, err
	}
	a.attempts++
	ready.World().SetRoller(p.world.Roller())
	outcome, err := ready.Run(p.seed+f.salt*a.attempts, p.run)
	return outcome == fight.Win, withTexts(err, f.placeholders)
}

func (f *activityFight) create() (*fight.Fight, error) {
	scenario, err := fill(f.activity.Fight, f.placeholders)
	if err != nil {
		return nil, err
	}
	p := f.activity.player
	world := exact.NewWorld(p.game)
	if p.stratified {
		world.Stratify()
	}
	lineUp := fight.LineUp(p.game, scenario, 0)
	// Each fight has a world of its own, whose size grows with the units, so fewer large fights are kept.
	p.fights.size = min(p.fights.size, 1+2*cachedFights/max(2, len(lineUp)))
	ready, err := fight.New(world, scenario, lineUp)
	return ready, withTexts(err, f.placeholders)
}

// fill compiles a template with the last values of its placeholders.
func fill[T any](t *model.Template[T], placeholders []Formula) (T, error) {
	if len(placeholders) == 0 {
		return t.Known, nil
	}
	filled, err := t.Fill(lastTexts(placeholders))
	return filled, withTexts(err, placeholders)
}

func lastTexts(placeholders []Formula) []string {
	texts := make([]string, len(placeholders))
	for i := range placeholders {
		texts[i] = placeholders[i].last().String()
	}
	return texts
}

// withTexts adds to an error what the placeholders stood for.
func withTexts(err error, placeholders []Formula) error {
	if err == nil || len(placeholders) == 0 {
		return err
	}
	return fmt.Errorf("%w, where the formulas in braces give {%s}", err, strings.Join(lastTexts(placeholders), "}, {"))
}
