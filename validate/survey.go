package validate

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
)

// A survey is what the attributes come to over all specimens, which warnings hold figures against.
type survey struct {
	highest    specimen // by level
	attributes []spread
	maximum    map[unitPool]float64 // at level 1, of life and of each pool whose start the unit states

	// Most attributes are the same in all units that do not state them, and are read in just one of those.
	varying, unread []model.AttributeID
}

// A spread is what one attribute comes to.
type spread struct {
	top     float64
	topOf   specimen
	nonZero bool
	byLevel bool    // whether some unit's changes with its level
	first   float64 // in the present unit, at level 1
}

type unitPool struct {
	unit model.UnitID
	pool model.AttributeID
}

// newSurvey returns one that notes nothing for a revision, which looks for no warnings.
func (c *compiler) newSurvey() survey {
	if c.revised != nil {
		return survey{}
	}
	s := survey{attributes: make([]spread, len(c.game.Attributes)), maximum: map[unitPool]float64{}}
	modified := make([]bool, len(c.game.Attributes))
	for i := range c.game.Effects {
		for _, m := range c.game.Effects[i].Modifiers {
			modified[m.Attribute] = true
		}
	}
	varies := func(id model.FormulaID) bool {
		_, fixed := c.constant(id)
		return id != model.None && !fixed
	}
	for id, a := range c.game.Attributes {
		if modified[id] || a.IsPool() || varies(a.Default) || varies(a.Min) || varies(a.Max) {
			s.varying = append(s.varying, model.AttributeID(id))
		} else {
			s.unread = append(s.unread, model.AttributeID(id))
		}
	}
	return s
}

// note adds a specimen to the survey. A unit's come in the order of their levels.
func (b *bare) note(at specimen, unit *gas.Unit) {
	if b.maximum == nil {
		return
	}
	if at.level > b.highest.level {
		b.highest = at
	}
	row := &b.game.Units[at.unit]
	for _, id := range b.varying {
		b.noteValue(at, unit, id)
	}
	for _, stat := range slices.Concat(row.Stats, row.Growth) {
		b.noteValue(at, unit, stat.Attribute)
	}
	if at.level > 1 {
		return
	}
	b.unread = slices.DeleteFunc(b.unread, func(id model.AttributeID) bool {
		b.noteValue(at, unit, id)
		return model.StatOr(row.Stats, id, model.StatOr(row.Growth, id, model.None)) == model.None
	})
	b.noteMaximum(unit, b.game.Life)
	for _, stat := range row.Stats {
		b.noteMaximum(unit, stat.Attribute)
	}
}

func (b *bare) noteValue(at specimen, unit *gas.Unit, id model.AttributeID) {
	s := &b.attributes[id]
	x, _ := unit.Value(id) // making the unit has worked it out
	if at.level == 1 {
		s.first = x
	}
	if s.topOf.level == 0 || x > s.top {
		s.top, s.topOf = x, at
	}
	s.nonZero, s.byLevel = s.nonZero || x != 0, s.byLevel || x != s.first
}

func (b *bare) noteMaximum(unit *gas.Unit, id model.AttributeID) {
	if id != model.None && b.game.Attributes[id].IsPool() {
		b.maximum[unitPool{unit.ID(), id}], _ = unit.Value(b.game.Attributes[id].Pool)
	}
}
