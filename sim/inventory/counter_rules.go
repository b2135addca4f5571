package inventory

import (
	"cmp"
	"math"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// counterRules says where each value of a game's Counters is, and keeps the values within their bounds.
type counterRules struct {
	game    *model.Game
	names   []string
	indexes map[string]int // of the names
	maxima  []number       // by counter
	inputs  []counterInputs
}

func (d *Dropper) counterRules() *counterRules {
	if d.counters != nil {
		return d.counters
	}
	r := &counterRules{game: d.game, names: model.Names(d.game.Counters), indexes: map[string]int{}}
	for i := range d.game.Loot {
		t := &d.game.Loot[i]
		for j := range t.Entries {
			if e := &t.Entries[j]; e.Pity != model.NoPity && e.Pity.Counter == model.None {
				r.names = append(r.names, MissesName(d.game, t, e))
			}
		}
	}
	for i, name := range r.names {
		r.indexes[name] = i
	}
	for i := range d.game.Counters {
		counter := &d.game.Counters[i]
		in := newCounterInputs(d.game, counter.Variables)
		r.inputs, r.maxima = append(r.inputs, in), append(r.maxima, d.number(counter.Max, math.Inf(1), in.Inputs))
	}
	d.counters = r
	return r
}

// MissesName returns the name of the value of Counters that holds the count of misses of an entry with pity.
func MissesName(game *model.Game, t *model.LootTable, e *model.LootEntry) string {
	switch {
	case e.Pity.Counter != model.None:
		return game.Counters[e.Pity.Counter].Name
	case e.Item != model.None:
		return t.Name + "." + game.Items[e.Item].Name
	}
	return t.Name + "." + game.Loot[e.Loot].Name
}

// max returns the highest value of a counter now. The level counts only if the counters have none.
func (r *counterRules) max(c *Counters, id int, level int32) (float64, error) {
	if r.maxima[id].formula != nil {
		r.inputs[id].Level = gas.Given(float64(cmp.Or(c.Level, level, 1)))
		r.inputs[id].read(c)
	}
	highest, err := r.maxima[id].get()
	return max(snapDecimals(highest), r.game.Counters[id].Min), err
}

// add never moves a value further out of its bounds, nor back into them against the sign of the amount.
func (r *counterRules) add(c *Counters, index int, amount float64, level int32) (change, wasted float64, err error) {
	before := c.values[index]
	wanted := snapDecimals(before + amount)
	after := wanted
	switch {
	case !formula.Finite(wanted):
		return 0, 0, gas.Errorf(gas.NotFinite, "counters."+r.names[index], "it has become too large")
	case index >= len(r.maxima): // a count of misses has no bounds
	case amount < 0:
		after = max(wanted, min(before, r.game.Counters[index].Min))
	default:
		highest, err := r.max(c, index, level)
		if err != nil {
			return 0, 0, err
		}
		after = min(wanted, max(before, highest))
	}
	c.values[index] = after
	return after - before, max(0, wanted-after), nil
}

func (r *counterRules) set(c *Counters, index int, value float64, level int32) (change, wasted float64, err error) {
	before, after := c.values[index], snapDecimals(value)
	if index < len(r.maxima) {
		highest, err := r.max(c, index, level)
		if err != nil {
			return 0, 0, err
		}
		after, wasted = max(min(after, highest), r.game.Counters[index].Min), max(0, after-highest)
	}
	c.values[index] = after
	return after - before, wasted, nil
}

// snapDecimals removes the rounding error from a number that has a few decimals, so that ten gains of 0.1 make exactly 1.
func snapDecimals(x float64) float64 {
	const scale = 1e6
	if x == math.Trunc(x) {
		return x + 0
	}
	if scaled := formula.Snap(x * scale); scaled == math.Trunc(scaled) {
		return scaled/scale + 0
	}
	return x
}

// counterInputs are the inputs of an asset's formulas, some of whose variables stand for counters.
type counterInputs struct {
	*gas.Inputs
	counters []model.CounterID // of the last variables
}

func newCounterInputs(game *model.Game, variables []model.Variable) counterInputs {
	in := counterInputs{Inputs: &gas.Inputs{Variables: make([]float64, len(variables))}}
	for _, v := range variables {
		if v.When == model.FromCounter {
			in.counters = append(in.counters, game.CounterOf(v))
		}
	}
	return in
}

// read copies the values that the counters have now into their variables.
func (in *counterInputs) read(c *Counters) {
	variables := in.Variables[len(in.Variables)-len(in.counters):]
	for i, id := range in.counters {
		variables[i] = c.values[id]
	}
}
