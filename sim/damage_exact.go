package sim

import (
	"context"
	"slices"
	"strings"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
)

// A follower follows every outcome of a Damage, a move at a time: the use itself, and then each
// instant that it leads to. Outcomes that have the same future meet at a junction and go on as
// one, so ten ticks of a die are 51 states and not 60 million.
type follower struct {
	cell  *damageCell
	world *stage
	rolls exact.Brancher
	network

	pools []model.AttributeID
	usual map[float64]float64 // for each rounded amount in a pool, the first that was seen

	counts bool // whether the damage so far is part of a state
	// ended gives the junction of an outcome whose use is over, from the world as it leaves it.
	ended func(progress) (*junction, error)

	outcome // the present one
}

// progress is how far a use has come.
type progress struct {
	begun  bool
	left   gas.Time // for which it is still followed
	damage float64
}

func newFollower(c *damageCell, s *stage) *follower {
	f := &follower{cell: c, world: s, pools: poolsOf(c.Game), usual: map[float64]float64{}}
	f.junctions = map[string]*junction{}
	s.SetRoller(&f.rolls)
	return f
}

// readsClock reports whether the time of a use may matter. A unit's own formulas read it only in
// its rotation, which a Damage does not follow.
func readsClock(game *model.Game) bool {
	isTime := func(n formula.Node) bool { return n.Op == formula.OpInput && formula.Input(n.ID) == formula.InputTime }
	return slices.ContainsFunc(game.Formulas, func(f formula.Formula) bool {
		return slices.ContainsFunc(f.Nodes, isTime) && !strings.HasPrefix(f.Path, "units.")
	})
}

func (f *follower) target() *gas.Unit { return f.world.Units()[targetPlace] }

func (f *follower) distribution(ctx context.Context) ([]share, error) {
	var amounts []float64
	ends := map[uint64]*junction{}
	f.counts, f.ended = true, func(at progress) (*junction, error) {
		end := ends[roughly(at.damage)]
		if end == nil {
			if amounts = append(amounts, at.damage); len(amounts) > MaxCells {
				return nil, exact.ErrInexact
			}
			end = new(junction)
			ends[roughly(at.damage)] = end
		}
		return end, nil
	}
	err := f.start(ctx, true)
	if err == nil {
		err = f.use(ctx)
	}
	if err != nil {
		return nil, err
	}
	var d distribution
	for _, amount := range amounts {
		d.add(amount, ends[roughly(amount)].p.value())
	}
	return d.shares(), nil
}

// kills gives the chance of death after each use. With exact.ErrInexact, it gives those that it got to.
func (f *follower) kills(ctx context.Context) (kills []Estimate, err error) {
	var dead, spared junction // the second is for those that outlive the last use
	f.remembers, f.ended = true, func(progress) (*junction, error) {
		switch {
		case !f.target().Alive():
			return &dead, nil
		case len(kills) == f.cell.Uses-1:
			return &spared, nil
		}
		return f.keep(progress{})
	}
	if err := f.start(ctx, false); err != nil {
		return nil, err
	}
	for left := f.cell.Uses - 1; left >= 0; left-- {
		began := f.rolls.Followed
		if err := f.use(ctx); err != nil {
			return kills, err
		}
		living := spared.p
		for _, j := range f.ready {
			living.add(j.p.value())
		}
		// The two add up to 1 but for dust, which would be all that is seen of a chance near 1.
		kills = append(kills, probability(dead.p.value()/(dead.p.value()+living.value()), len(f.ready) == 0 && !spared.waits))
		// While none has died, the states only grow, and each of the next uses takes as much as this one.
		if left > 0 && !dead.waits && f.rolls.Followed+min(left, 10)*(f.rolls.Followed-began) > exact.MaxOutcomes {
			return kills, exact.ErrInexact
		}
	}
	return kills, nil
}

// start makes ready the states in which the units can be made.
func (f *follower) start(ctx context.Context, undying bool) error {
	return f.rolls.Each(ctx, func() error { return f.world.set(0, 0) }, func(p float64) error {
		f.target().SetUndying(undying)
		made, err := f.keep(progress{})
		if err == nil {
			f.reach(made)
			made.p.add(p)
		}
		return err
	})
}

// use makes one use in each state that is ready, and follows it to its end.
func (f *follower) use(ctx context.Context) error {
	from := f.ready
	f.ready = nil
	for ; len(from) > 0; from = f.takeEarliest() {
		if err := f.step(ctx, from); err != nil {
			return err
		}
	}
	return nil
}

// move begins the use, or else plays its next instant.
func (f *follower) move() error {
	if !f.from.begun {
		trial := f.cell.trial(f.world)
		f.until, trial.Duration = min(f.world.Now()+trial.Duration, gas.MaxTime), 0
		return f.world.Try(trial)
	}
	f.until = f.world.Now() + f.from.left
	next, _ := f.world.Pending(f.cell.Endless)
	return f.world.Advance(min(next, f.until) - f.world.Now())
}

// arrive gives the junction of an outcome that has come to the end of its move.
func (f *follower) arrive() (*junction, error) {
	at := f.progress()
	if _, more := f.world.Pending(f.cell.Endless); f.target().Alive() {
		if more && at.left > 0 {
			return f.keep(at)
		}
		f.cell.remarkOnRest(f.world)
	}
	return f.ended(at)
}
