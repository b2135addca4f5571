// Package odds calculates the exact outcomes of loot tables in which one draw depends on another,
// through counters, pity, `unique` or `max_drops`. It takes each step with the code that a server rolls with.
//
// # Terms
//
//   - A slot is one number of a state. The first slots are the values of inventory.Counters. The
//     rest are tallies, each of which counts some of the items that the roll has given.
//   - A figure is something whose mean and probability are wanted, such as an item of one rarity.
//     Unlike a tally it does not divide outcomes, so a roll can have thousands.
//   - The budget is the number of drops that the max_drops of all enclosing tables still allow.
//
// Outcomes that end in the same state are merged after every step, so the work grows with the number
// of states, and not with the number of ways to reach them.
package odds

import (
	"context"
	"errors"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/inventory"
	"gasctl/sim/lump"
)

// The limits of a Solver.
const (
	MaxStates   = 250_000     // of a chain
	maxOutcomes = 1_000_000   // at one point of a roll
	maxWork     = 200_000_000 // outcomes and odds that are combined
)

// ErrTooLarge means that there are too many outcomes to follow.
var ErrTooLarge = errors.New("too many outcomes")

// A Question says what a Solver keeps track of.
type Question struct {
	Rules []lump.Rule // by slot
	Start []float64   // by slot; the value of a counter that is unread

	// Figures and Tallies list those that an item counts towards. Tallies may be nil.
	Figures, Tallies func(model.ItemID, model.RarityID) []int
	// CounterFigures returns the figures whose means are how much `gain` and `set` raise and lower a counter. It may be nil.
	CounterFigures func(model.CounterID) (rise, fall int)
}

// An Outcome is all the ways in which some rolls can end in one state.
type Outcome struct {
	State State
	P     float64
	Yield Yield
}

// A Solver follows the outcomes of loot tables. It remembers what it has solved.
type Solver struct {
	Question
	ctx      context.Context
	game     *model.Game
	dropper  *inventory.Dropper
	counters *inventory.Counters
	rolls    exact.Brancher
	changes  changeRecorder

	states  States
	scratch []float64
	slots   map[model.LootTableID][]int
	solved  map[problem][]outcome
	work    int
}

// A problem is one roll or one pick of a table.
type problem struct {
	table  *inventory.Table
	state  State
	budget int64
	isPick bool
}

// NewSolver returns a solver for the tables that a dropper prepares. It takes over the dropper's rolls.
func NewSolver(ctx context.Context, game *model.Game, dropper *inventory.Dropper, level int32, q Question) *Solver {
	s := &Solver{
		Question: q, ctx: ctx, game: game, dropper: dropper, counters: dropper.NewCounters(),
		scratch: make([]float64, len(q.Rules)), slots: map[model.LootTableID][]int{}, solved: map[problem][]outcome{},
	}
	s.counters.Level, s.changes.figures = level, q.CounterFigures
	dropper.SetRoller(&s.rolls)
	return s
}

// Prepare returns a table to roll.
func (s *Solver) Prepare(id model.LootTableID, terms inventory.Terms) (*inventory.Table, error) {
	loot, err := s.dropper.Loot(id, terms)
	if err != nil {
		return nil, err
	}
	loot.Use(s.counters, &s.changes)
	return loot.Table(id)
}

// Forget drops what has been solved, so that the tables which were prepared so far can be freed.
func (s *Solver) Forget() { clear(s.solved) }

// State returns the state with some values of the counters, and tallies of 0.
func (s *Solver) State(counters []float64) State {
	clear(s.scratch)
	copy(s.scratch, counters[:len(s.counters.Values())])
	return s.intern()
}

// Values returns the slots of a state. Do not modify them.
func (s *Solver) Values(state State) []float64 { return s.states.Values(state) }

// intern returns the state that stands for the values in s.scratch.
func (s *Solver) intern() State {
	for slot, rule := range s.Rules {
		s.scratch[slot] = rule.Apply(s.scratch[slot], s.Start[slot])
	}
	return s.states.Find(s.scratch)
}

// Roll returns the outcomes of rolling a table some times.
func (s *Solver) Roll(t *inventory.Table, from State, times int64) ([]Outcome, error) {
	all, err := s.repeatRoll(t, from, inventory.Unlimited, certain(times))
	ends := make([]Outcome, len(all))
	for i, o := range all {
		ends[i] = Outcome{o.state, o.p, o.yield}
	}
	return ends, err
}

// roll returns the outcomes of one roll. It solves the roll only for the slots that the table can read or
// change, so that a nested table is not solved again for each state of the tables around it.
func (s *Solver) roll(t *inventory.Table, from State, budget int64) ([]outcome, error) {
	outer, slots := s.Values(from), s.slotsOf(t.ID)
	copy(s.scratch, s.Start)
	for _, slot := range slots {
		s.scratch[slot] = outer[slot]
	}
	p := problem{table: t, state: s.intern(), budget: budget}
	inner, known := s.solved[p]
	if !known {
		var err error
		if inner, err = s.solveRoll(t, p.state, budget); err != nil {
			return nil, err
		}
		s.solved[p] = inner
	}
	if p.state == from {
		return inner, nil
	}
	ends := slices.Clone(inner)
	for i := range ends {
		changed := s.Values(ends[i].state)
		copy(s.scratch, outer)
		for _, slot := range slots {
			s.scratch[slot] = changed[slot]
		}
		for tally := len(s.counters.Values()); tally < len(changed); tally++ {
			s.scratch[tally] += changed[tally]
		}
		ends[i].state = s.intern()
	}
	return ends, nil
}

// slotsOf lists the counters and counts of misses that a table, or one in it, reads or changes.
func (s *Solver) slotsOf(id model.LootTableID) []int {
	slots, known := s.slots[id]
	if known {
		return slots
	}
	t := &s.game.Loot[id]
	addRead := func(variables []model.Variable) {
		for _, v := range variables {
			if counter := s.game.CounterOf(v); counter != model.None {
				slots = append(slots, int(counter))
			}
		}
	}
	addChanged := func(slot int) {
		if slots = append(slots, slot); slot < len(s.game.Counters) {
			addRead(s.game.Counters[slot].Variables)
		}
	}
	addRead(t.Variables)
	for e := range t.AllEntries() {
		for _, change := range slices.Concat(e.Gain, e.Set) {
			addChanged(int(change.Counter))
		}
		if e.Pity != model.NoPity {
			addChanged(slices.Index(s.counters.Names(), inventory.MissesName(s.game, t, e)))
		}
		if e.Loot != model.None {
			slots = append(slots, s.slotsOf(e.Loot)...)
		}
	}
	slices.Sort(slots)
	s.slots[id] = slices.Compact(slots)
	return s.slots[id]
}

// load gives the counters the values of a state.
func (s *Solver) load(state State) { copy(s.counters.Values(), s.Values(state)) }

// eachOutcome follows every outcome of the rolls of a step, which starts from a state each time.
func (s *Solver) eachOutcome(from State, step func() error, visit func(p float64)) error {
	s.rolls.Followed = 0
	err := s.rolls.Each(s.ctx, func() error {
		s.load(from)
		s.changes.yield = s.changes.yield[:0]
		return step()
	}, func(p float64) error {
		visit(p)
		return nil
	})
	if s.work += s.rolls.Followed; errors.Is(err, exact.ErrInexact) || err == nil && s.work > maxWork {
		return ErrTooLarge
	}
	return err
}

// A changeRecorder is the inventory.Tally that notes what a step does to counters.
type changeRecorder struct {
	figures func(model.CounterID) (rise, fall int)
	yield   Yield
}

func (*changeRecorder) AddItems(model.ItemID, model.RarityID, int64) {}

func (r *changeRecorder) UpdateCounter(u inventory.CounterUpdate) {
	if r.figures == nil || u.Change == 0 {
		return
	}
	figure, fall := r.figures(u.Counter)
	if u.Change < 0 {
		figure = fall
	}
	r.yield = append(r.yield, Odds{Figure: figure, Expected: math.Abs(u.Change)})
}
