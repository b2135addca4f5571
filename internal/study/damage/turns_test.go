package damage

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gasctl/diag"
	"gasctl/internal/testkit/seeded"
	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/stats"
	"gasctl/validate"
)

// turns is a game of writer.game whose effects tick and count down at all kinds of moments.
func (w writer) turns() string {
	text := strings.NewReplacer("delay: 1, ", "", "channel: 1, ", "", "when: ability_used", "when: "+w.one("turn_start", "turn_end")).Replace(w.game())
	parts := strings.Split(text, "duration: 1,")
	for i := range parts[1:] {
		moment := func(field string) string { return w.one("", field+w.one(model.TargetStart.Words()...)+", ") }
		parts[i] += moment("ticks_at: ") + moment("counts_at: ") + "duration: " + w.one("1,", "2,")
	}
	return strings.Join(parts, "")
}

// Sampling plays a use with one call of Try. So the solver must agree with all the outcomes of that call.
func TestTheSolverAgreesWithWholeUsesInTurns(t *testing.T) {
	seeded.Check(t, func(r *rapid.T) {
		w := writer{r}
		text := w.turns()
		game := loadWith(t, basics+"turns: {order: initiative, speed: 1d20}", text)
		loadout := func(choices ...string) model.Loadout {
			return must(validate.Loadout(game, w.one(choices...), diag.Pos{}))
		}
		c := &cell{rank: 1, readsClock: func() bool { return false }, damage: &damage{
			game: game, source: loadout("Post", "Post+Thorns"), target: loadout("V", "V+Shield+Thorns"), effect: model.None, duration: model.DefaultDuration,
		}}
		world, rolls := must(c.setUp(false)), exact.Brancher{Followed: fewOutcomes}
		world.SetRoller(&rolls)
		var whole stats.Distribution
		err := rolls.Each(t.Context(), func() error {
			if err := world.Reset(0, 0); err != nil {
				return err
			}
			world.Units()[targetPlace].SetUndying(true)
			return world.Try(c.trial(world))
		}, func(p float64) error {
			whole.Add(totalDamage(world.Units()[targetPlace]), p)
			return nil
		})
		if err != nil {
			r.Skip(err)
		}
		figures := func(bins []stats.Bin) (all []float64) {
			for _, bin := range bins {
				all = append(all, bin.Value, bin.P.Value)
			}
			return all
		}
		solved, err := newSolver(c, must(c.setUp(true))).distribution(t.Context())
		if got, want := figures(solved), figures(whole.Bins()); err != nil || !allNear(got, want) {
			r.Fatalf("%s\nsolved: %v, %v\nwhole:  %v", text, got, err, want)
		}
	})
}
