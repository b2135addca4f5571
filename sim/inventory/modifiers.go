package inventory

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// A Modifier is one of an item's modifiers, with its value.
type Modifier struct {
	model.Modifier
	Affix  model.AffixID // model.None for the item's own
	Rolled bool          // whether it depends on a roll
	Value  float64       // NaN if it depends on the wearer
}

// Modifiers lists the modifiers of an item and then those of its affixes, for a tooltip. It returns none for an
// unidentified item.
func (d *Dropper) Modifiers(item *Item) ([]Modifier, error) {
	if item == nil || !item.Identified {
		return nil, nil
	}
	if !item.belongsTo(d.game) {
		return nil, gas.Errorf(gas.Conflict, "", "the item belongs to another bundle; save it, and restore it with this one")
	}
	var all []Modifier
	for _, part := range append([]Affix{{ID: model.None, Rolls: item.Rolls}}, item.Affixes...) {
		bonus := &d.game.Items[item.ID].Bonus
		if part.ID != model.None {
			bonus = &d.game.Affixes[part.ID].Bonus
		}
		for _, m := range bonus.Modifiers {
			value, err := d.magnitude(m.Magnitude, bonus, &gas.Inputs{ItemLevel: gas.Given(float64(item.Level)), Variables: slices.Clone(part.Rolls)})
			if err != nil {
				return nil, err
			}
			all = append(all, Modifier{m, part.ID, reads(d.game, m.Magnitude, bonus.Variables, isRoll), value})
		}
	}
	return all, nil
}

func (d *Dropper) magnitude(id model.FormulaID, bonus *model.Bonus, in *gas.Inputs) (float64, error) {
	needsWearer := func(n formula.Node) bool { return n.Op.ReadsUnit() }
	if reads(d.game, id, bonus.Variables, needsWearer) {
		return math.NaN(), nil
	}
	for i, v := range bonus.Variables {
		// Evaluate the captures, which Item.Rolls does not hold. One that fails is an error only if it is read.
		if v.When != model.OnDrop && i < len(in.Variables) {
			var err error
			if in.Variables[i], err = d.eval(v.Formula, in); err != nil {
				in.Variables[i] = math.NaN()
			}
		}
	}
	return d.eval(id, in)
}
