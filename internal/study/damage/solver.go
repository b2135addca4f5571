package damage

import (
	"context"
	"slices"
	"strings"

	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/stats"
)

// A solver enumerates every outcome of a use, one move at a time. A move is the use itself, or a later
// instant that it leads to. Outcomes that have the same future meet at a node and go on as one, so ten
// ticks of a die are 51 states and not 60 million.
type solver struct {
	cell  *cell
	world *study.Setup
	rolls exact.Brancher
	graph

	pools     []model.AttributeID
	canonical map[float64]float64 // for each rounded amount in a pool, the first that was seen

	counts bool // whether the damage so far is part of a state
	// ended returns the node for an outcome whose use is over. It reads the world as that outcome left it.
	ended func(progress) (*node, error)

	outcome // the one that is being played
}

// progress is how far a use has come.
type progress struct {
	begun  bool
	left   gas.Time // for which it is still followed
	damage float64
}

func newSolver(c *cell, world *study.Setup) *solver {
	s := &solver{cell: c, world: world, pools: study.Pools(c.game), canonical: map[float64]float64{}}
	s.nodes = map[string]*node{}
	world.SetRoller(&s.rolls)
	return s
}

// readsClock reports whether any formula reads the time. Those of units do not count: they read it
// only in a rotation, which this study does not follow.
func readsClock(game *model.Game) bool {
	isTime := func(n formula.Node) bool { return n.Op == formula.OpInput && formula.Input(n.ID) == formula.InputTime }
	return slices.ContainsFunc(game.Formulas, func(f formula.Formula) bool {
		return slices.ContainsFunc(f.Nodes, isTime) && !strings.HasPrefix(f.Path, "units.")
	})
}

func (s *solver) target() *gas.Unit { return s.world.Units()[targetPlace] }

func (s *solver) distribution(ctx context.Context) ([]stats.Bin, error) {
	var amounts []float64
	ends := map[uint64]*node{}
	s.counts, s.ended = true, func(at progress) (*node, error) {
		end := ends[stats.RoundedBits(at.damage)]
		if end == nil {
			if amounts = append(amounts, at.damage); len(amounts) > study.MaxCells {
				return nil, exact.ErrInexact
			}
			end = new(node)
			ends[stats.RoundedBits(at.damage)] = end
		}
		return end, nil
	}
	err := s.start(ctx, true)
	if err == nil {
		err = s.use(ctx)
	}
	if err != nil {
		return nil, err
	}
	var d stats.Distribution
	for _, amount := range amounts {
		d.Add(amount, ends[stats.RoundedBits(amount)].p.Value())
	}
	return d.Bins(), nil
}

// kills returns the chance of death after each use. With exact.ErrInexact, it returns those that it has found.
func (s *solver) kills(ctx context.Context) (kills []stats.Estimate, err error) {
	var dead, spared node // the second is for those that outlive the last use
	s.caches, s.ended = true, func(progress) (*node, error) {
		switch {
		case !s.target().Alive():
			return &dead, nil
		case len(kills) == s.cell.uses-1:
			return &spared, nil
		}
		return s.keep(progress{})
	}
	if err := s.start(ctx, false); err != nil {
		return nil, err
	}
	for left := s.cell.uses - 1; left >= 0; left-- {
		began := s.rolls.Followed
		if err := s.use(ctx); err != nil {
			return kills, err
		}
		living := spared.p
		for _, n := range s.ready {
			living.Add(n.p.Value())
		}
		// Dividing by the sum removes the rounding error, which would swamp the distance of a chance from 1.
		kills = append(kills, stats.Probability(dead.p.Value()/(dead.p.Value()+living.Value()), len(s.ready) == 0 && !spared.queued))
		// Until the target can die, the states only grow, so each later use takes at least as long as this one.
		if left > 0 && !dead.queued && s.rolls.Followed+min(left, 10)*(s.rolls.Followed-began) > exact.MaxOutcomes {
			return kills, exact.ErrInexact
		}
	}
	return kills, nil
}

// start queues each state in which the units can begin.
func (s *solver) start(ctx context.Context, undying bool) error {
	return s.rolls.Each(ctx, func() error { return s.world.Reset(0, 0) }, func(p float64) error {
		s.target().SetUndying(undying)
		made, err := s.keep(progress{})
		if err == nil {
			s.enqueue(made)
			made.p.Add(p)
		}
		return err
	})
}

// use makes one use in each state that is ready, and follows it to its end.
func (s *solver) use(ctx context.Context) error {
	from := s.ready
	s.ready = nil
	for ; len(from) > 0; from = s.takeEarliest() {
		if err := s.step(ctx, from); err != nil {
			return err
		}
	}
	return nil
}

// move begins the use, or else plays its next instant. The solver follows no rotations, so it gives up if a summon has one.
func (s *solver) move() error {
	units := s.world.Units()
	newcomer := units[len(units)-1].Place() + 1
	err := s.play()
	if err == nil && s.world.HasActorFrom(newcomer) {
		return exact.ErrInexact
	}
	return err
}

func (s *solver) play() error {
	if !s.from.begun {
		trial := s.cell.trial(s.world)
		s.until, trial.Duration = min(s.world.Now()+trial.Duration, gas.MaxTime), 0
		return s.world.Try(trial)
	}
	s.until = s.world.Now() + s.from.left
	next, _ := s.world.Pending(s.cell.endless)
	return s.world.Advance(min(next, s.until) - s.world.Now())
}

// arrive returns the node for an outcome that has finished its move.
func (s *solver) arrive() (*node, error) {
	at := s.progress()
	if _, more := s.world.Pending(s.cell.endless); s.target().Alive() {
		if more && at.left > 0 {
			return s.keep(at)
		}
		for i, is := range s.cell.unfinishedIn(s.world) {
			s.cell.unfinished[i] = s.cell.unfinished[i] || is
		}
	}
	return s.ended(at)
}
