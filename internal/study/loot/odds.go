package loot

import (
	"context"

	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/sim/odds"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// A yield is what one roll of something gives.
type yield struct {
	odds  odds.Yield
	draws float64 // at most
}

// A lootPart is an entry's yield, and how often it comes.
type lootPart struct {
	yield
	*repeats
}

// A tableYield is what is known of one loot table.
type tableYield struct {
	yield
	begun, done bool
	users       int // the entries that lead to it and may still need its odds
}

// A solver calculates the odds of plain tables, the innermost first. All draws are independent, so a table
// needs only the yields of the tables in it. Each yield is kept until its last user is done.
type solver struct {
	ctx     context.Context
	loot    *inventory.Loot
	game    *model.Game
	figures *figures

	tables map[model.LootTableID]*tableYield

	rolls  exact.Brancher
	counts stats.Distribution // of the amount that is being enumerated
	sum    odds.Yield         // the yield that is being added up
	slots  []int              // for each figure, its place in sum, from 1
	spare  odds.Yield         // the memory of a yield that is no longer needed
}

// solvePlain returns the yield of a table whose draws are all independent.
func (c *cell) solvePlain(ctx context.Context, f *figures) (odds.Yield, error) {
	o := &solver{ctx: ctx, game: c.game, figures: f, tables: map[model.LootTableID]*tableYield{}}
	dropper := inventory.NewDropper(c.game, sample.DefaultSeed)
	dropper.SetRoller(&o.rolls)
	var err error
	if o.loot, err = dropper.Loot(c.table, c.terms()); err != nil {
		return nil, err
	}
	nested := inventory.Nested(c.game, c.table)
	for _, id := range nested {
		o.tables[id] = new(tableYield)
	}
	for _, id := range nested {
		for _, inner := range c.game.NestedLoot(id) {
			o.tables[inner].users++
		}
	}
	all, err := o.table(c.table)
	return all.odds.Times(float64(max(c.rolls, 1))), err
}

func (o *solver) table(id model.LootTableID) (yield, error) {
	known := o.tables[id]
	if known.done {
		return known.yield, nil
	} else if known.begun {
		return yield{}, gas.Errorf(gas.Cycle, "loot."+o.game.Loot[id].Name, "the table contains itself")
	}
	known.begun = true
	t, err := o.loot.Table(id)
	if err == nil {
		known.yield, err = o.roll(t)
	}
	if err != nil {
		return yield{}, err
	}
	known.done = true
	for _, inner := range o.game.NestedLoot(id) {
		o.release(o.tables[inner])
	}
	return known.yield, o.loot.CheckDraws(known.draws)
}

// release drops the odds of a table once nothing needs them, so that a long chain of tables takes
// no more memory than two of them.
func (o *solver) release(t *tableYield) {
	if t.users--; t.users == 0 {
		o.spare, t.odds = t.odds, nil
	}
}

// roll returns the yield of a table. Nested tables are solved first, because they use o.sum too.
func (o *solver) roll(t *inventory.Table) (all yield, err error) {
	always, err := o.parts(t.Always)
	if err != nil {
		return all, err
	}
	if len(t.Entries) > 0 {
		if all, err = o.addPicks(t); err != nil {
			return all, err
		}
	}
	for _, part := range always {
		for _, one := range part.odds {
			into := o.slot(one.Figure)
			into.Expected += stats.Mul(part.mean, one.Expected)
			into.Probability += stats.Mul(1-into.Probability, part.atLeastOnce(one.Probability))
		}
		all.draws += 1 + stats.Mul(part.most, part.draws)
	}
	o.spare = append(o.spare[:0], o.sum...)
	all.odds, o.spare = o.spare, nil
	for _, one := range o.sum {
		o.slots[one.Figure] = 0
	}
	o.sum = o.sum[:0]
	return all, nil
}

// addPicks starts the sum with what a table's picks give, and returns the most draws that they can take.
func (o *solver) addPicks(t *inventory.Table) (most yield, err error) {
	picks, err := o.enumerate(&t.Picks)
	if err != nil || picks.most == 0 {
		return most, err
	}
	parts, err := o.parts(t.Entries)
	if err != nil {
		return most, err
	}
	for i, part := range parts {
		o.addDraw(part, t.Entries[i].Chance, picks.mean)
		most.draws = max(most.draws, 2+stats.Mul(part.most, part.draws))
	}
	if picks != justOnce {
		for i := range o.sum {
			o.sum[i].Probability = picks.atLeastOnce(o.sum[i].Probability)
		}
	}
	return yield{draws: picks.most * most.draws}, nil
}

// addDraw adds one entry, which each pick chooses with some chance. It adds the probabilities for one
// pick, and the expected counts for the mean number of picks.
func (o *solver) addDraw(part lootPart, chance, picks float64) {
	mean, first, second := chance*part.mean*picks, part.moreThan[0], part.moreThan[1]
	for _, one := range part.odds {
		into, p := o.slot(one.Figure), one.Probability
		if part.most > 2 {
			p = part.atLeastOnce(p)
		} else { // atLeastOnce inlined, because this is the hot loop
			p *= first + float64(second*(1-p))
		}
		into.Expected += float64(mean * one.Expected)
		into.Probability += float64(chance * p)
	}
}

// parts does not look into an entry whose count is always 0.
func (o *solver) parts(entries []inventory.Entry) (parts []lootPart, err error) {
	parts = make([]lootPart, len(entries))
	for i := range entries {
		part := &parts[i]
		if part.repeats, err = o.enumerate(&entries[i].Count); err == nil && part.most > 0 {
			part.yield, err = o.once(&entries[i])
		}
		if err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// once is the yield of an entry whose count is 1.
func (o *solver) once(e *inventory.Entry) (yield, error) {
	if e.Item == model.None {
		nested, err := o.table(e.Loot)
		nested.draws++
		return nested, err
	}
	return yield{odds: odds.OneItem(e.Item, e.Rarities, o.figures.of)}, nil
}

// slot returns a figure's place in the sum that is being made.
func (o *solver) slot(figure int) *odds.Odds {
	for figure >= len(o.slots) {
		o.slots = append(o.slots, 0)
	}
	if o.slots[figure] == 0 {
		o.sum = append(o.sum, odds.Odds{Figure: figure})
		o.slots[figure] = len(o.sum)
	}
	return &o.sum[o.slots[figure]-1]
}
