package exact

import (
	"context"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/sim/internal/hook"
)

// NewWorld returns a world for a study. An item in it that has not dropped gets, for each of its
// numbers, the mean, the least or the greatest over all drops. That is not the number at the mean or
// at an end of each roll: if(1d6 == 6, 60, 0) has a mean of 10, and 10 - 1d6 is greatest at a 1.
func NewWorld(game *model.Game) *gas.World {
	w := gas.NewWorld(game)
	w.Hooks().FixRolls = func(bonus *model.Bonus, level int32, roll float64) (hook.FixedBonus, error) {
		x, err := fixRolls(game, bonus, level, gas.FixedRoll(roll))
		return x.fixed, err
	}
	return w
}

// A FixedPart is an item or an affix whose rolls are not made, but fixed.
type FixedPart struct {
	Name        string
	Roll        gas.FixedRoll
	Approximate bool // whether some number of it is only an approximation
}

// FixedParts lists the parts of a loadout's item that have rolls.
func FixedParts(game *model.Game, extra model.LoadoutExtra) (parts []FixedPart) {
	item := &game.Items[extra.Item]
	add := func(name string, bonus *model.Bonus, roll gas.FixedRoll) {
		if !slices.ContainsFunc(bonus.Variables, func(v model.Variable) bool { return game.Formulas[v.Formula].HasRoll() }) {
			return
		}
		// The study reports an error, if it meets it.
		if x, err := fixRolls(game, bonus, item.Level, roll); err == nil {
			parts = append(parts, FixedPart{name, roll, x.approximate})
		}
	}
	add(item.Name, &item.Bonus, gas.MeanRoll)
	for _, written := range extra.Affixes {
		affix := &game.Affixes[written.Affix]
		add(affix.Name, &affix.Bonus, gas.FixedRoll(written.Roll))
	}
	return parts
}

// The most drops that one number is calculated from.
const (
	maxDrops     = 20_000
	maxLiveDrops = 1_000 // if it reads the wearer, and so is calculated again and again
)

// A fixer fixes the rolls of one bonus, in a world of its own.
type fixer struct {
	world  *gas.World
	bonus  *model.Bonus
	roll   gas.FixedRoll
	inputs gas.Inputs

	fixed       hook.FixedBonus
	approximate bool
}

func fixRolls(game *model.Game, bonus *model.Bonus, level int32, roll gas.FixedRoll) (x *fixer, err error) {
	x = &fixer{
		world: gas.NewWorld(game), bonus: bonus, roll: roll, fixed: hook.FixedBonus{Formulas: map[model.FormulaID]hook.FixedFormula{}},
		inputs: gas.Inputs{ItemLevel: gas.Given(float64(level)), Variables: make([]float64, len(bonus.Variables))},
	}
	for _, m := range bonus.Modifiers {
		x.fix(m.Magnitude)
	}
	for _, a := range bonus.Effects {
		x.fix(a.Rank)
		for _, argument := range a.With {
			x.fix(argument.Value)
		}
		x.approximate = x.approximate || x.dependsOnRoll(a.If) || x.dependsOnRoll(a.Chance)
	}
	// The other formulas read each roll at its mean, or at an end. The mean may be impossible, such
	// as 2.5 dice. If no number depends on it, the low ends will do.
	x.world.SetRoller(roll)
	if x.fixed.Drop, err = x.world.RollDrop(nil, bonus, level); err != nil && !x.approximate {
		x.world.SetRoller(gas.MinRoll)
		x.fixed.Drop, err = x.world.RollDrop(nil, bonus, level)
	}
	return x, err
}

func (x *fixer) formula(id model.FormulaID) *formula.Formula { return &x.world.Game().Formulas[id] }

func (x *fixer) dependsOnRoll(id model.FormulaID) bool {
	rolls := func(i int) bool { return x.formula(x.bonus.Variables[i].Formula).HasRoll() }
	return id != model.None && slices.ContainsFunc(x.world.Game().VariablesRead(id, x.bonus.Variables), rolls)
}

// fix replaces a formula by its mean, least or greatest value over the drops.
func (x *fixer) fix(id model.FormulaID) {
	if !x.dependsOnRoll(id) {
		return
	}
	f := x.formula(id)
	live := slices.ContainsFunc(f.Nodes, func(n formula.Node) bool {
		return n.Op.ReadsUnit() || n.Op == formula.OpInput && formula.Input(n.ID) == formula.InputTime
	})
	fixable, d := f.Root().Type == formula.Number, &drops{roll: x.roll}
	for _, i := range x.world.Game().VariablesRead(id, x.bonus.Variables) {
		if v := x.bonus.Variables[i]; v.When == model.OnDrop {
			d.variables = append(d.variables, i)
		} else { // It is calculated once, when the item is put on, so it sees only one drop.
			live, fixable = true, fixable && !x.dependsOnRoll(v.Formula)
		}
	}
	limit := maxDrops
	if live {
		limit = maxLiveDrops
	}
	if !fixable || !x.findDrops(d, limit) {
		x.approximate = true
		return
	}
	fixed := hook.FixedFormula{Live: d.summarize}
	if !live {
		linked, failed := x.world.Link(f), false
		constant := d.summarize(x.inputs.Variables, func() float64 {
			y, err := linked.Eval(&x.inputs)
			failed = failed || err != nil
			return y
		})
		if !failed { // Otherwise the wearer's world meets the error, and reports it.
			fixed = hook.FixedFormula{Constant: constant}
		}
	}
	x.fixed.Formulas[id] = fixed
}

// drops are the ways in which some variables of a bonus can fall.
type drops struct {
	roll      gas.FixedRoll
	variables []int
	values    [][]float64
	odds      []float64
}

// findDrops lists every drop. If there are too many, it lists evenly spread ones for a mean, and
// those with each roll at an end for a least or a greatest value.
func (x *fixer) findDrops(d *drops, limit int) (found bool) {
	var linked []*gas.Formula
	for _, i := range d.variables {
		linked = append(linked, x.world.Link(x.formula(x.bonus.Variables[i].Formula)))
	}
	var values []float64
	play := func() (err error) {
		values = make([]float64, len(linked))
		for k := 0; k < len(linked) && err == nil; k++ {
			values[k], err = linked[k].Eval(&x.inputs)
			x.inputs.Variables[d.variables[k]] = values[k]
		}
		return err
	}
	keep := func(p float64) error {
		if d.values, d.odds = append(d.values, values), append(d.odds, p); len(d.odds) > limit {
			return ErrInexact
		}
		return nil
	}
	var rolls Brancher
	if x.world.SetRoller(&rolls); rolls.Each(context.Background(), play, keep) == nil {
		return true
	}
	x.approximate, d.values, d.odds = true, nil, nil
	if x.roll != gas.MeanRoll {
		x.world.SetRoller(endsOnly{&rolls})
		return rolls.Each(context.Background(), play, keep) == nil
	}
	spread := &lattice{size: int64(limit)}
	for x.world.SetRoller(spread); spread.point < spread.size; spread.nextPoint() {
		if play() != nil || keep(1/float64(limit)) != nil {
			return false
		}
	}
	return true
}

// summarize evaluates a formula for each drop, and gives the mean, the least or the greatest value.
func (d *drops) summarize(variables []float64, evaluate func() float64) float64 {
	var mean, size float64
	least, greatest := math.Inf(1), math.Inf(-1)
	for k, values := range d.values {
		for i, id := range d.variables {
			variables[id] = values[i]
		}
		y := evaluate()
		mean, size = mean+float64(d.odds[k]*y), size+float64(d.odds[k]*math.Abs(y))
		least, greatest = min(least, y), max(greatest, y)
	}
	switch {
	case d.roll == gas.MinRoll || least == greatest:
		return least
	case d.roll == gas.MaxRoll:
		return greatest
	}
	// Prefer a short decimal that differs only by rounding error.
	scale := math.Pow10(9 - int(math.Ceil(math.Log10(size))))
	if short := math.Round(mean*scale) / scale; math.Abs(short-mean) <= formula.Epsilon*size {
		return short
	}
	return mean
}
