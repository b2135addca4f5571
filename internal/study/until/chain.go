package until

import (
	"context"
	"errors"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/inventory"
	"gasctl/sim/lump"
	"gasctl/sim/markov"
	"gasctl/sim/odds"
	"gasctl/sim/player"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// The limits on a chain, beside odds.MaxStates.
const (
	maxEdges           = 20_000_000
	maxStatesForTotals = 50_000 // with the slots that only the totals need

	// A table is prepared anew for each value of its parameters, so every state may have one of its own.
	maxPreparedTables = 2048
)

// solve returns the exact answer, or an error for which isTooLarge holds.
func (c *cell) solve(ctx context.Context) (*solution, error) {
	t := c.newTrial()
	if err := t.Start(sample.DefaultSeed, 0, t.start...); err != nil {
		return nil, err
	}
	s := c.findSlots(t)
	if len(s.forTotals) > 0 {
		rules := slices.Clone(s.rules)
		for _, slot := range s.forTotals {
			rules[slot] = lump.KeepAll
		}
		if all, err := c.newChainBuilder(ctx, t, s, rules).solve(maxStatesForTotals); !isTooLarge(err) {
			return all, err
		}
	}
	most, err := c.newChainBuilder(ctx, t, s, s.rules).solve(odds.MaxStates)
	if err != nil {
		return nil, err
	}
	for i, q := range c.activity.Changes {
		most.totals[i].unknown = slices.Contains(s.forTotals, s.of(q))
	}
	return most, nil
}

// A chainBuilder finds the states that the tries can lead to, breadth first. Each of the activity's
// Changes has two figures: what is gained, and after it what is spent.
type chainBuilder struct {
	ctx   context.Context
	trial *trial
	slots *slots
	rules []lump.Rule

	rolls  exact.Brancher
	loot   *odds.Solver
	tables map[*inventory.Loot]*inventory.Table

	states  odds.States
	indexes []int32      // by state: its index in the chain
	inChain []odds.State // by index; the goal has none
	chain   markov.Chain
	yields  []odds.Yield // by index: of one try
	eachTry []float64    // as in total; -1 before the first try

	after, next []float64 // the slots after the activity's own part of a try, and after its loot
}

// goal is the index that stands for all states in which the condition holds, unless it does at the start.
const goal = 1

func (c *cell) newChainBuilder(ctx context.Context, t *trial, s *slots, rules []lump.Rule) *chainBuilder {
	b := &chainBuilder{
		ctx: ctx, trial: t, slots: s, rules: rules, tables: map[*inventory.Loot]*inventory.Table{},
		eachTry: slices.Repeat([]float64{-1}, len(c.activity.Changes)), after: make([]float64, len(rules)), next: make([]float64, len(rules)),
	}
	t.SetRoller(&b.rolls)
	figures := map[model.Quantity][]int{}
	for i, q := range c.activity.Changes {
		figures[q] = []int{2 * i}
	}
	start := slices.Clone(s.start)
	clear(start[s.counters:]) // the loot's tallies count only what one try adds
	b.loot = odds.NewSolver(ctx, c.game, inventory.NewDropper(c.game, sample.DefaultSeed), max(c.level, 1), odds.Question{
		Rules: rules, Start: start,
		Figures: func(item model.ItemID, _ model.RarityID) []int { return figures[model.OfItem(item)] },
		Tallies: func(item model.ItemID, rarity model.RarityID) (tallies []int) {
			for i, q := range s.others {
				if q.Kind == model.ItemQuantity && q.ID == int32(item) && (q.Rarity == model.None || q.Rarity == rarity) && !rules[s.counters+i].Unread {
					tallies = append(tallies, s.counters+i)
				}
			}
			return tallies
		},
		CounterFigures: func(id model.CounterID) (rise, fall int) {
			rise = figures[model.OfCounter(id)][0]
			return rise, rise + 1
		},
	})
	return b
}

func (b *chainBuilder) solve(maxStates int) (*solution, error) {
	copy(b.next, b.slots.start)
	first, err := b.find(b.next)
	if err != nil {
		return nil, err
	}
	if first == goal {
		passage, err := markov.FirstPassage(b.ctx, markov.Chain{nil}, 0, shares()...)
		return &solution{passage, make([]total, len(b.eachTry))}, err
	}
	b.inChain = append(b.inChain, 0) // for the goal
	for edges := 0; len(b.chain) < len(b.inChain); edges += len(b.chain[len(b.chain)-1]) {
		if len(b.inChain) > maxStates || edges > maxEdges {
			return nil, odds.ErrTooLarge
		}
		if err := b.addState(); err != nil {
			return nil, err
		}
	}
	smaller := b.chainOfTries()
	passage, err := markov.FirstPassage(b.ctx, smaller, goal, shares()...)
	if err != nil {
		return nil, err
	}
	whole := passage.Solution
	if len(smaller) < len(b.chain) {
		if whole, err = markov.Solve(b.ctx, b.chain); err != nil {
			return nil, err
		}
	}
	return &solution{passage, b.totals(whole)}, nil
}

// chainOfTries returns the chain without the counters that matter only to the totals, such as the pity of a
// lesser prize. The distribution takes time for each state at each try, so it gains the most from that.
func (b *chainBuilder) chainOfTries() markov.Chain {
	smallest, class := b.chain, make([]int32, len(b.chain))
	var leftOut []int
	for slot, rule := range b.rules[:b.slots.counters] {
		if rule.Unread {
			continue
		}
		var classes odds.States
		for index, state := range b.inChain {
			copy(b.next, b.states.Values(state))
			for _, other := range append(leftOut, slot) {
				b.next[other] = 0
			}
			if index == goal {
				b.next[slot] = 1 // so that it has a class of its own
			}
			class[index] = int32(classes.Find(b.next))
		}
		if quotient := b.chain.Quotient(class); quotient != nil {
			smallest, leftOut = quotient, append(leftOut, slot)
		}
	}
	return smallest
}

func shares() (all []float64) {
	for _, percent := range percents {
		all = append(all, percent/100)
	}
	return all
}

// find returns the index of the state that stands for some values, which it changes.
func (b *chainBuilder) find(values []float64) (int32, error) {
	for slot, rule := range b.rules {
		values[slot] = rule.Apply(values[slot], b.slots.start[slot])
	}
	state := b.states.Find(values)
	if int(state) < len(b.indexes) {
		return b.indexes[state], nil
	}
	b.slots.write(b.trial, values)
	holds, err := b.trial.holds()
	if holds {
		b.indexes = append(b.indexes, goal)
	} else {
		b.indexes, b.inChain = append(b.indexes, int32(len(b.inChain))), append(b.inChain, state)
	}
	return b.indexes[state], err
}

// addState adds the edges and the yield of the next state in the chain.
func (b *chainBuilder) addState() error {
	index := len(b.chain)
	if b.chain, b.yields = append(b.chain, nil), append(b.yields, nil); index == goal {
		return nil
	}
	var rolls []player.Roll
	b.rolls.Followed = 0
	err := b.rolls.Each(b.ctx, func() (err error) {
		b.slots.write(b.trial, b.states.Values(b.inChain[index]))
		clear(b.trial.activity.Flows)
		_, rolls, err = b.trial.activity.Begin()
		return err
	}, func(p float64) error {
		b.addFlows(index, p)
		b.slots.read(b.trial, b.after)
		return b.addLoot(index, rolls, b.loot.State(b.after), p)
	})
	if errors.Is(err, exact.ErrInexact) {
		return odds.ErrTooLarge
	}
	b.chain[index] = markov.Merge(b.chain[index])
	return err
}

// addFlows adds what the activity itself has spent and gained in one outcome.
func (b *chainBuilder) addFlows(index int, p float64) {
	for i, flow := range b.trial.activity.Flows {
		for j, amount := range [...]float64{flow.Gained, flow.Spent} {
			if amount != 0 {
				b.yields[index] = append(b.yields[index], odds.Odds{Figure: 2*i + j, Expected: stats.Mul(p, amount)})
			}
		}
		if b.eachTry[i] == -1 {
			b.eachTry[i] = flow.Spent
		} else if b.eachTry[i] != flow.Spent {
			b.eachTry[i] = math.NaN()
		}
	}
}

// addLoot follows the outcomes of the rolls that are left, and adds an edge for each.
func (b *chainBuilder) addLoot(index int, rolls []player.Roll, from odds.State, p float64) (err error) {
	if len(rolls) == 0 {
		copy(b.next, b.loot.Values(from))
		for slot := b.slots.counters; slot < len(b.next); slot++ {
			b.next[slot] += b.after[slot]
		}
		to, err := b.find(b.next)
		if b.chain[index] = append(b.chain[index], markov.Edge{To: to, P: p}); len(b.chain[index]) > maxEdges {
			return odds.ErrTooLarge
		}
		return err
	}
	t := b.tables[rolls[0].Loot]
	if t == nil {
		if len(b.tables) == maxPreparedTables {
			clear(b.tables)
			b.loot.Forget()
		}
		if t, err = b.loot.Prepare(rolls[0].Table, rolls[0].Terms); err != nil {
			return err
		}
		b.tables[rolls[0].Loot] = t
	}
	ends, err := b.loot.Roll(t, from, 1)
	for i := 0; i < len(ends) && err == nil; i++ {
		for _, o := range ends[i].Yield {
			if o.Figure%2 == 1 {
				b.eachTry[o.Figure/2] = math.NaN()
			}
		}
		b.yields[index] = b.yields[index].Add(ends[i].Yield, p)
		err = b.addLoot(index, rolls[1:], ends[i].State, stats.Mul(p, ends[i].P))
	}
	return err
}

func (b *chainBuilder) totals(chain *markov.Solution) []total {
	sums, totals := make([]stats.Sum, 2*len(b.eachTry)), make([]total, len(b.eachTry))
	endless := make([]bool, len(sums))
	for index, yield := range b.yields {
		visits := chain.Visits(index)
		for _, o := range yield {
			if math.IsInf(visits, 1) {
				endless[o.Figure] = true
			} else {
				sums[o.Figure].Add(stats.Mul(visits, o.Expected))
			}
		}
	}
	mean := func(figure int) float64 {
		if endless[figure] {
			return math.Inf(1)
		}
		return sums[figure].Value()
	}
	for i := range totals {
		totals[i] = total{gained: mean(2 * i), spent: mean(2*i + 1), eachTry: b.eachTry[i]}
	}
	return totals
}
