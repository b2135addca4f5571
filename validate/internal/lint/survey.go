package lint

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/validate/internal/check"
	"gasctl/validate/internal/compile"
)

// A Survey collects the values that the attributes have in all bare units at all levels.
type Survey struct {
	game       *model.Game
	highest    check.UnitAtLevel // by level
	attributes []attributeStats
	maximum    map[unitPool]float64 // at level 1, of each pool that is in the unit's stats

	// Most attributes are the same in all units that do not set them, so they are read in only one such unit.
	varying, unread []model.AttributeID
}

type attributeStats struct {
	max            float64
	maxIn          check.UnitAtLevel
	nonZero        bool
	changesByLevel bool
	atLevel1       float64 // in the current unit
}

type unitPool struct {
	unit model.UnitID
	pool model.AttributeID
}

// NewSurvey returns a survey that has seen no unit.
func NewSurvey(p *compile.Program) *Survey {
	s := &Survey{game: p.Game, attributes: make([]attributeStats, len(p.Game.Attributes)), maximum: map[unitPool]float64{}}
	modified := make([]bool, len(p.Game.Attributes))
	for i := range p.Game.Effects {
		for _, m := range p.Game.Effects[i].Modifiers {
			modified[m.Attribute] = true
		}
	}
	varies := func(id model.FormulaID) bool {
		_, constant := p.Constant(id)
		return id != model.None && !constant
	}
	for id, a := range p.Game.Attributes {
		if modified[id] || a.IsPool() || varies(a.Default) || varies(a.Min) || varies(a.Max) {
			s.varying = append(s.varying, model.AttributeID(id))
		} else {
			s.unread = append(s.unread, model.AttributeID(id))
		}
	}
	return s
}

// Add records a spawned unit. The levels of a unit must come in order.
func (s *Survey) Add(at check.UnitAtLevel, unit *gas.Unit) {
	if at.Level > s.highest.Level {
		s.highest = at
	}
	row := &s.game.Units[at.Unit]
	for _, id := range s.varying {
		s.addValue(at, unit, id)
	}
	for _, stat := range slices.Concat(row.Stats, row.Growth) {
		s.addValue(at, unit, stat.Attribute)
		if attribute := &s.game.Attributes[stat.Attribute]; at.Level == 1 && attribute.IsPool() {
			s.maximum[unitPool{at.Unit, stat.Attribute}], _ = unit.Value(attribute.Pool)
		}
	}
	if at.Level == 1 {
		s.unread = slices.DeleteFunc(s.unread, func(id model.AttributeID) bool {
			s.addValue(at, unit, id)
			return model.StatOr(row.Stats, id, model.StatOr(row.Growth, id, model.None)) == model.None
		})
	}
}

func (s *Survey) addValue(at check.UnitAtLevel, unit *gas.Unit, id model.AttributeID) {
	stats := &s.attributes[id]
	x, _ := unit.Value(id) // spawning has already calculated it
	if at.Level == 1 {
		stats.atLevel1 = x
	}
	if stats.maxIn.Level == 0 || x > stats.max {
		stats.max, stats.maxIn = x, at
	}
	stats.nonZero, stats.changesByLevel = stats.nonZero || x != 0, stats.changesByLevel || x != stats.atLevel1
}
