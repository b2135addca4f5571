package inventory

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// A rolledBonus is the bonus of an item or an affix, seen as stats that are functions of rolls.
// Saving uses it to calculate the stats, and restoring to find rolls that give the saved stats.
type rolledBonus struct {
	d      *Dropper
	bonus  *model.Bonus
	inputs gas.Inputs
	rolls  []*roll // in the order of their variables
	stats  []*stat
}

// A stat is a number that a bonus gives: a modifier, or the rank, condition or argument of an effect.
type stat struct {
	name        string // not unique: two modifiers may add to one attribute
	rolls       []*roll
	expressions []*expression // one, or one for each sample wearer; none if it has no rolls
	formula     model.FormulaID
}

// An expression is a formula of a bonus, linked together with the variables that it needs.
type expression struct {
	owner     *rolledBonus
	wearer    int // as in SavedValue
	variables []linkedVariable
	rolls     []*roll
	result    *gas.Formula
}

type linkedVariable struct {
	index   int
	formula *gas.Formula
	roll    *roll // nil unless the variable is a roll
}

// rollResults has a result for each of some rolls.
type rollResults map[*roll]float64

func (d *Dropper) newRolledBonus(bonus *model.Bonus, level int32) *rolledBonus {
	b := &rolledBonus{d: d, bonus: bonus, inputs: gas.Inputs{ItemLevel: gas.Given(float64(level)), Variables: make([]float64, len(bonus.Variables))}}
	b.addRolls()
	for _, m := range bonus.Modifiers {
		b.addStat(modifierName(d.game, m), m.Magnitude)
	}
	for _, a := range bonus.Effects {
		effect := &d.game.Effects[a.Effect]
		prefix := "effects." + effect.Name
		b.addStat(prefix+".if", a.If)
		b.addStat(prefix+".chance", a.Chance)
		b.addStat(prefix+".rank", a.Rank)
		for _, argument := range a.With {
			b.addStat(prefix+".with."+effect.Variables[argument.Param].Name, argument.Value)
		}
	}
	return b
}

// modifierName does not use the modifier's position in a list, because that may change.
func modifierName(game *model.Game, m model.Modifier) string {
	return m.Op.Words()[m.Op] + "." + game.Attributes[m.Attribute].Name
}

// addRolls names the rolls. Stored saves hold these names, so they must never change.
func (b *rolledBonus) addRolls() {
	game, seen := b.d.game, map[string]int{}
	for i, v := range b.bonus.Variables {
		if v.When != model.OnDrop || !hasRoll(game, v.Formula) {
			continue
		}
		path := game.Formulas[v.Formula].Path
		parts := strings.SplitN(path, ".", 3) // the kind, the asset and the rest
		name := parts[len(parts)-1]
		if m := slices.IndexFunc(b.bonus.Modifiers, func(m model.Modifier) bool { return game.Formulas[m.Magnitude].Path == path }); m >= 0 {
			name = modifierName(game, b.bonus.Modifiers[m])
		}
		if seen[name]++; seen[name] > 1 {
			name += "#" + strconv.Itoa(seen[name])
		}
		b.rolls = append(b.rolls, &roll{variable: i, name: name, text: game.Describe(v.Formula, b.bonus.Variables)})
	}
}

func (b *rolledBonus) addStat(name string, id model.FormulaID) {
	if id == model.None {
		return
	}
	s, variables := &stat{name: name, formula: id}, b.d.game.VariablesRead(id, b.bonus.Variables)
	for _, i := range variables {
		if r := b.rollAt(i); r != nil {
			s.rolls = append(s.rolls, r)
		}
	}
	if len(s.rolls) > 0 {
		s.expressions = b.link(id)
	}
	b.stats = append(b.stats, s)
}

func (b *rolledBonus) rollAt(variable int) *roll {
	if i, found := slices.BinarySearchFunc(b.rolls, variable, func(r *roll, variable int) int { return r.variable - variable }); found {
		return b.rolls[i]
	}
	return nil
}

// link returns one expression for a formula, or one for each sample wearer if it reads the wearer.
func (b *rolledBonus) link(id model.FormulaID) []*expression {
	game := b.d.game
	variables := game.VariablesRead(id, b.bonus.Variables)
	reads := wearerReads(nil, &game.Formulas[id])
	for _, i := range variables {
		reads = wearerReads(reads, &game.Formulas[b.bonus.Variables[i].Formula])
	}
	wearers := []int{0}
	if len(reads) > 0 {
		wearers = []int{1, 2}
	}
	var all []*expression
	for _, wearer := range wearers {
		link := func(id model.FormulaID) *gas.Formula {
			if wearer == 0 {
				return b.d.link(id)
			}
			return b.d.world.Link(withSampleWearer(game.Formulas[id], reads, wearer))
		}
		e := &expression{owner: b, wearer: wearer, result: link(id)}
		for _, i := range variables {
			r := b.rollAt(i)
			e.variables = append(e.variables, linkedVariable{i, link(b.bonus.Variables[i].Formula), r})
			if r != nil {
				e.rolls = append(e.rolls, r)
			}
		}
		all = append(all, e)
	}
	return all
}

// linkRoll returns the expression whose value is the result of a roll.
func (b *rolledBonus) linkRoll(r *roll) *expression {
	id := b.bonus.Variables[r.variable].Formula
	e := b.link(id)[0]
	e.variables = append(e.variables, linkedVariable{r.variable, e.result, r})
	e.rolls, e.result = append(e.rolls, r), nil
	return e
}

// A wearerRead is one thing that a formula can read of its wearer, such as an attribute.
type wearerRead struct {
	op formula.Op
	id int32
}

// wearerReads adds what a formula reads of its wearer to a sorted list.
func wearerReads(reads []wearerRead, f *formula.Formula) []wearerRead {
	for _, n := range f.Nodes {
		if n.Op.ReadsUnit() {
			reads = append(reads, wearerRead{n.Op, n.ID})
		}
	}
	slices.SortFunc(reads, func(a, b wearerRead) int { return cmp.Or(cmp.Compare(a.op, b.op), cmp.Compare(a.id, b.id)) })
	return slices.Compact(reads)
}

// withSampleWearer replaces each read of the wearer with a constant. The constant depends on the
// read's position in the list, and not on a name, so renaming an attribute does not change it.
// Stored saves hold values for these constants, so they must never change.
func withSampleWearer(f formula.Formula, reads []wearerRead, wearer int) *formula.Formula {
	f.Nodes = slices.Clone(f.Nodes)
	for i, n := range f.Nodes {
		if !n.Op.ReadsUnit() {
			continue
		}
		position := float64(slices.Index(reads, wearerRead{n.Op, n.ID}))
		value := 1 + 9*position
		switch {
		case n.Type == formula.Boolean:
			value = formula.Truth(wearer == 2)
		case wearer == 2:
			value = math.Ceil(50 / value)
		}
		f.Nodes[i] = formula.Node{Op: formula.OpNumber, Type: n.Type, A: formula.None, B: formula.None, C: formula.None, Number: value}
	}
	return &f
}

// eval calculates the expression from the current draws of its rolls.
func (e *expression) eval() (float64, error) { return e.evalWith(nil) }

// evalWith is like eval, but takes the results of some rolls as given.
func (e *expression) evalWith(results rollResults) (x float64, err error) {
	for _, v := range e.variables {
		if x, err = e.owner.setVariable(v, results); err != nil {
			return 0, err
		}
	}
	if e.result == nil {
		return x, nil
	}
	return e.result.Eval(&e.owner.inputs)
}

func (b *rolledBonus) setVariable(v linkedVariable, results rollResults) (x float64, err error) {
	x, given := results[v.roll]
	if !given {
		if v.roll != nil {
			v.roll.used = 0
			b.d.world.SetRoller(v.roll)
			defer b.d.world.SetRoller(b.d.roller)
		}
		x, err = v.formula.Eval(&b.inputs)
	}
	// As on a unit, a variable that reads the wearer is an error only if its value is used.
	if err != nil && b.bonus.Variables[v.index].When != model.OnDrop {
		x, err = math.NaN(), nil
	}
	b.inputs.Variables[v.index] = x
	return x, err
}

// bounds returns the least and the greatest value of the expression with each roll at one of its
// ends. It clears the draws of those rolls.
func (e *expression) bounds() (low, high float64) {
	const maxIndependentRolls = 8 // further rolls move together with these
	found := false
	for ends := range 1 << min(len(e.rolls), maxIndependentRolls) {
		for i, r := range e.rolls {
			r.reset(lowEnd + preset(ends>>(i%maxIndependentRolls)&1))
		}
		if x, err := e.eval(); err == nil && found {
			low, high = min(low, x), max(high, x)
		} else if err == nil {
			low, high, found = x, x, true
		}
	}
	for _, r := range e.rolls {
		r.reset(middle)
	}
	return low, high
}

// dropVariables returns the values for Item.Rolls, from the given results and the draws of the other rolls.
func (b *rolledBonus) dropVariables(results rollResults) ([]float64, error) {
	if len(b.bonus.Variables) == 0 {
		return nil, nil
	}
	clear(b.inputs.Variables)
	for i, v := range b.bonus.Variables {
		if v.When != model.OnDrop {
			continue
		}
		if _, err := b.setVariable(linkedVariable{i, b.d.link(v.Formula), b.rollAt(i)}, results); err != nil {
			return nil, err
		}
	}
	return slices.Clone(b.inputs.Variables), nil
}
