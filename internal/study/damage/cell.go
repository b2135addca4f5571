package damage

import (
	"context"
	"errors"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/exact"
	"gasctl/sim/fight"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
	"gasctl/table"
)

type cell struct {
	*damage
	level      study.Level
	rank       float64
	readsClock func() bool

	// What is known exactly.
	bins       []stats.Bin      // nil if the damage is sampled
	kills      []stats.Estimate // for the first uses, or for all
	unfinished [2]bool          // for each of unfinishedKeys, whether some outcome ends so
}

// The places of the two units.
const sourcePlace, targetPlace = 0, 1

var (
	damageKey = sample.Key{Name: "damage"}
	// unfinishedKeys name the two ways in which a use can go on beyond what is followed.
	unfinishedKeys = [2]sample.Key{{Name: "cut off"}, {Name: "endless"}}
)

// survivedKey names the series of whether the target is alive after so many uses.
func survivedKey(uses int) sample.Key { return sample.Key{Name: "survived", Item: uses} }

// unfinishedIn reports, for each of unfinishedKeys, whether the use in a world would go on so.
func (c *cell) unfinishedIn(s *study.Setup) [2]bool {
	_, cutOff := s.Pending(c.endless)
	_, endless := s.Pending(true)
	return [2]bool{cutOff, endless && !cutOff}
}

func (c *cell) setUp(merging bool) (*study.Setup, error) {
	s, err := study.NewSetup(c.game, merging, c.level.Asked, c.source, c.target)
	return s, study.AtLevel(err, c.level.Asked)
}

func (c *cell) trial(s *study.Setup) gas.Trial {
	return gas.Trial{
		Source: s.Units()[sourcePlace], Target: s.Units()[targetPlace],
		Ability: c.ability, Effect: c.effect, Rank: c.rank, Duration: gas.FromSeconds(c.duration), Endless: c.endless,
	}
}

// totalDamage is all the damage that a unit has been dealt, with overkill.
func totalDamage(u *gas.Unit) float64 {
	tally := u.Tally()
	return tally.Taken + tally.Overkill
}

func (c *cell) Solve(ctx context.Context) (study.Experiment, error) {
	s, err := c.setUp(true)
	if err == nil && c.rank == 0 {
		c.rank, err = c.ownRank()
	}
	if err != nil {
		return nil, err
	}
	if c.uses == 0 || c.game.Units[c.target.Unit].Immortal {
		c.kills = make([]stats.Estimate, c.uses)
	}
	if c.bins, err = newSolver(c, s).distribution(ctx); err == nil && c.kills == nil {
		c.kills, err = newSolver(c, s).kills(ctx)
	}
	if errors.Is(err, exact.ErrInexact) {
		return c, nil
	}
	return nil, study.AtLevel(err, c.level.Asked)
}

func (c *cell) ownRank() (float64, error) {
	if c.ability == model.None {
		return 1, nil
	}
	source, err := study.SpawnAlone(exact.NewWorld(c.game), gas.Recruit{Loadout: c.source.At(c.level.Asked)}, nil)
	if err != nil {
		return 0, err
	}
	return float64(max(1, source.Rank(c.ability))), nil
}

func (c *cell) NewPlayer(r *sample.Recorder) (*sample.Player, error) {
	s, err := c.setUp(false)
	try := s.Try
	if slices.ContainsFunc(c.game.Effects, func(e model.Effect) bool { return len(e.Summon) > 0 }) {
		try = fight.NewTrial(s.World).Try
	}
	dealt := r.Add(sample.Series{Key: damageKey, Histogram: true})
	var survived []*sample.Series // as far as any run has survived
	rest := [2]*sample.Series{r.Add(sample.Series{Key: unfinishedKeys[0]}), r.Add(sample.Series{Key: unfinishedKeys[1]})}
	play := func(seed, run uint64) error {
		if err := s.Reset(seed, run); err != nil {
			return err
		}
		trial := c.trial(s)
		trial.Target.SetUndying(true)
		before := totalDamage(trial.Target)
		err := try(trial)
		r.Set(dealt, totalDamage(trial.Target)-before)
		for i, is := range c.unfinishedIn(s) {
			r.Set(rest[i], formula.Truth(is))
		}
		if err != nil || len(c.kills) == c.uses {
			return err
		}
		err = s.Reset(seed, run)
		uses := 0
		for ; uses < c.uses && err == nil; uses++ {
			trial := c.trial(s)
			if err = try(trial); !trial.Target.Alive() {
				break
			}
		}
		for len(survived) < uses {
			survived = append(survived, r.Add(sample.Series{Key: survivedKey(len(survived) + 1)}))
		}
		for i, series := range survived {
			r.Set(series, formula.Truth(i < uses))
		}
		return err
	}
	return &sample.Player{
		Play:  func(seed, run uint64) error { return study.InRun(play(seed, run), c.level.Asked, seed, run) },
		World: s.World, Metrics: []sample.Metric{{Name: "mean", Of: dealt}},
	}, err
}

func (c *cell) MainFigures(sums *sample.Sums) []stats.Estimate {
	if c.bins != nil {
		return c.allKills(sums)
	}
	return []stats.Estimate{sums.Mean(damageKey)}
}

// allKills estimates the chances that are not known exactly.
func (c *cell) allKills(sums *sample.Sums) []stats.Estimate {
	if len(c.kills) == c.uses {
		return c.kills
	}
	kills := make([]stats.Estimate, c.uses)
	for i := range kills {
		kills[i] = sums.Rate(survivedKey(i + 1))
		kills[i].Value = stats.Shorten(1 - kills[i].Value)
		if known := len(c.kills); known > 0 { // sampling noise must not make the chance fall
			kills[i].Value = max(kills[i].Value, c.kills[known-1].Value)
		}
	}
	copy(kills, c.kills)
	return kills
}

func (c *cell) Report(r *results.Result, sums *sample.Sums) {
	s, bins := stats.Summarize(c.bins), c.bins
	if bins == nil {
		s, bins = sums.Summary(damageKey), sums.Bins(damageKey, study.MaxBins)
	}
	r.AddTable("summary", study.MethodColumn, results.Amount("mean").WithLabel(locale.Msg("mean damage")), results.Sampled("stddev", results.Plain).WithLabel(locale.Msg("std. dev.")),
		results.Amount("min").WithLabel(locale.Msg("min damage")), results.Amount("max").WithLabel(locale.Msg("max damage"))).WithLabel(locale.Msg("one use")).
		Add(study.Method(c.bins != nil), results.Estimated(s.Mean), results.Estimated(s.StdDev), results.Estimated(s.Min), results.Estimated(s.Max))
	study.AddDistribution(r, "damage", locale.Msg("damage"), bins)
	kill := r.AddTable("kill", results.Column{Name: "uses", Label: locale.Msg("uses##of an ability"), Type: table.Int, Role: results.Key}, study.ChanceColumn.WithLabel(locale.Msg("chance to kill")))
	kill.Label, kill.Detail = locale.Msg("several uses"), true
	for i, p := range c.allKills(sums) {
		kill.Add(results.Int(i+1), results.Estimated(p))
	}
	c.level.LabelWithRank(c.rank, r.Tables...)
	c.addNotes(r, sums)
}

func (c *cell) addNotes(r *results.Result, sums *sample.Sums) {
	duration := "--duration"
	switch {
	case c.inTarget: // a verdict allows for sampling by itself
		duration = "`duration`"
	case c.bins == nil:
		r.Note(study.SampledRange)
	case len(c.kills) < c.uses:
		r.Note(locale.Msg("The chances to kill with many uses are sampled, because there are too many outcomes. A 0% or 100% there is not certain."))
	}
	for i, note := range [2]locale.Message{
		locale.Msg("The use had not finished when {0} ran out. Its later damage is not counted.", duration),
		locale.Msg("The use leaves an endless effect or summon that can keep dealing damage. To count that, give a time with {0}.", duration),
	} {
		if c.unfinished[i] || sums.Moments[unfinishedKeys[i]].Mean > 0 {
			r.Note(note)
		}
	}
}
