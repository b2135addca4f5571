package gas

import (
	stdcontext "context"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// This file gives an item that has not dropped its numbers. Each is the mean, the least or the
// greatest of what its rolls can make it, which is not what it comes to at the mean or at an end of
// each roll: if(1d6 == 6, 60, 0) has a mean of 10, and 10 - 1d6 is greatest at a 1.

// The most ways in which the rolls of one number may fall, for all of them to be followed.
const (
	mostDrops     = 20_000
	mostLiveDrops = 1_000 // if it reads the wearer, and so is worked out again and again
)

// A StandIn is an item or an affix whose rolls are not made, but fixed.
type StandIn struct {
	Name  string
	Roll  FixedRoll
	Rough bool // whether some number of it is only an approximation
}

// StandIns lists the parts of a loadout's item that have rolls.
func (w *World) StandIns(extra model.LoadoutExtra) (all []StandIn, err error) {
	if !exists(w, "item", extra.Item, w.game.Items) {
		return nil, w.takeError()
	}
	item := &w.game.Items[extra.Item]
	note := func(name string, part ExtraBonus) {
		if e := w.holderOfPart(part, item.Name, item.Level); e.standIn != nil {
			all = append(all, StandIn{name, part.roll(), e.standIn.rough})
		}
	}
	note(item.Name, ExtraBonus{Bonus: &item.Bonus})
	for i, part := range w.gearOf(extra).Extras {
		note(w.game.Affixes[extra.Affixes[i].Affix].Name, part)
	}
	return all, w.takeError()
}

// A standIn is what a holder has in place of a drop.
type standIn struct {
	roll  FixedRoll
	drop  []float64 // for the formulas that are not fixed one by one
	rough bool
}

// A fixer fixes the rolls of one bonus.
type fixer struct {
	standIn
	w         *World
	variables []variable
	frame     *frame
}

// fixRolls makes a new holder's numbers independent of any drop.
func (w *World) fixRolls(e *effect, roll FixedRoll, level int32) {
	x := &fixer{w: w, variables: e.variables, standIn: standIn{roll: roll}, frame: w.push(&w.nobody, &w.nobody, 1, len(e.variables))}
	x.frame.in[formula.InputItemLevel] = float64(level)
	defer w.pop()
	defer w.SetRoller(w.roller)

	for i := range e.held {
		x.fix(&e.held[i].magnitude)
	}
	for a := e.gives; a != nil; a = a.next {
		x.fix(&a.rank)
		for j := range a.with {
			x.fix(&a.with[j])
		}
		for _, id := range []model.FormulaID{a.If, a.Chance} {
			x.rough = x.rough || id != model.None && slices.ContainsFunc(x.needs(&w.game.Formulas[id]), x.isRolled)
		}
	}
	if w.err == nil {
		x.dropPlainly(e)
	}
	e.standIn = &x.standIn
}

// dropPlainly gives each roll its mean, or an end. The mean may be no outcome that a formula can
// take, such as 2.5 dice; if no number rests on it, the low ends serve.
func (x *fixer) dropPlainly(e *effect) {
	x.w.roller = x.roll
	if x.w.rollDrop(e, x.frame); !x.rough && x.w.takeError() != nil {
		x.w.roller = MinRoll
		x.w.rollDrop(e, x.frame)
	}
	x.drop = slices.Clone(x.frame.vars)
}

// needs lists the variables that a formula reads, near or far, in their order.
func (x *fixer) needs(f *formula.Formula) (ids []int) {
	read := make([]bool, len(x.variables))
	mark := func(f *formula.Formula) {
		for i := range f.Nodes {
			if n := &f.Nodes[i]; n.Op == formula.OpVariable {
				read[n.ID] = true
			}
		}
	}
	mark(f)
	for id := len(read) - 1; id >= 0; id-- { // each reads only earlier ones
		if read[id] {
			ids = append(ids, id)
			mark(x.variables[id].expr.linker.formula)
		}
	}
	slices.Reverse(ids)
	return ids
}

func (x *fixer) isRolled(id int) bool { return x.w.hasRoll(x.variables[id].Variable) }

func (w *World) hasRoll(v model.Variable) bool { return w.game.Formulas[v.Formula].HasRoll() }

// fix makes a formula come to its mean, least or greatest over the drops.
func (x *fixer) fix(e *expr) {
	if !e.given() || x.w.err != nil {
		return
	}
	f := e.linker.formula
	needed := x.needs(f)
	if !slices.ContainsFunc(needed, x.isRolled) {
		return
	}
	if f.Root().Type != formula.Number {
		x.rough = true
		return
	}
	live := slices.ContainsFunc(f.Nodes, func(n formula.Node) bool { return isRemembered(&n) })
	var dropped []int // the variables that a drop sets
	for _, id := range needed {
		v := &x.variables[id]
		if v.When == model.OnDrop {
			dropped = append(dropped, id)
			continue
		}
		// What is worked out when the item is put on keeps one value, which is from the plain drop.
		if live = true; slices.ContainsFunc(x.needs(v.expr.linker.formula), x.isRolled) {
			x.rough = true
			return
		}
	}
	most := mostDrops
	if live {
		most = mostLiveDrops
	}
	drops, exact := x.drops(dropped, most, nil)
	if !exact && x.roll != MeanRoll {
		drops, _ = x.drops(dropped, most, func(b *Brancher) Roller { return ends{b} })
	}
	if x.rough = x.rough || !exact; drops == nil {
		return
	}
	e.term = term{run: x.over(drops, dropped, e.term)}
	if !live {
		e.term = term{number: e.eval(x.frame)}
	}
}

// A drop is one way in which some variables can fall.
type drop struct {
	values []float64
	odds   float64
}

// drops lists the ways in which some variables can fall, or none if they are more than most.
func (x *fixer) drops(ids []int, most int, coarsely func(*Brancher) Roller) (all []drop, complete bool) {
	var rolls Brancher
	if x.w.roller = &rolls; coarsely != nil {
		x.w.roller = coarsely(&rolls)
	}
	var values []float64
	err := rolls.Each(stdcontext.Background(), func() error {
		values = make([]float64, len(ids))
		for i, id := range ids {
			values[i] = x.variables[id].expr.eval(x.frame)
			x.frame.vars[id] = values[i]
		}
		return x.w.takeError()
	}, func(p float64) error {
		if all = append(all, drop{values, p}); len(all) > most {
			return ErrInexact
		}
		return nil
	})
	if err != nil {
		return nil, false
	}
	return all, true
}

// over works a term out for each drop, and sums those up.
func (x *fixer) over(drops []drop, ids []int, t term) func(*frame) float64 {
	w, roll := x.w, x.roll
	return func(from *frame) float64 {
		f := w.pushCopy(from, from.source, from.target)
		defer w.pop()
		var mean, size float64
		least, greatest := math.Inf(1), math.Inf(-1)
		for _, d := range drops {
			for i, id := range ids {
				f.vars[id] = d.values[i]
			}
			y := t.eval(f)
			mean, size = mean+float64(d.odds*y), size+float64(d.odds*math.Abs(y))
			least, greatest = min(least, y), max(greatest, y)
		}
		switch {
		case roll == MinRoll || least == greatest:
			return least
		case roll == MaxRoll:
			return greatest
		}
		return withoutDust(mean, size)
	}
}

// withoutDust returns the short decimal that a sum of terms of some size is but for dust, or else the sum.
func withoutDust(sum, size float64) float64 {
	scale := math.Pow10(9 - int(math.Ceil(math.Log10(size))))
	if short := math.Round(sum*scale) / scale; math.Abs(short-sum) <= 1e-12*size {
		return short
	}
	return sum
}

// ends is a Roller that follows only the two ends of each roll.
type ends struct{ *Brancher }

func (e ends) RandInt(low, high int64) float64 { return e.Random(float64(low), float64(high)) }
func (e ends) Dice(count, sides int64) float64 { return e.RandInt(count, count*sides) }

func (e ends) Random(low, high float64) float64 {
	if e.Chance(0.5) {
		return high
	}
	return low
}
