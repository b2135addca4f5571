package lint

import (
	"slices"

	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/validate/internal/check"
	"gasctl/validate/internal/compile"
	"gasctl/validate/internal/index"
)

// A Survey is what the rules need to know of each bare unit at all its levels, by the unit's name. Spawning
// is slow, so a revision takes from its base the units that its changes cannot affect.
type Survey map[string]*unitSurvey

// A unitSurvey has no ids but those of attributes. If they change, every unit is surveyed again.
type unitSurvey struct {
	valid   bool  // it can be spawned at every level
	highest int32 // of the levels at which it can

	attributes []attributeRange              // by id, without those that always have their usual value
	maximum    map[model.AttributeID]float64 // at level 1, of each pool that is in the unit's stats

	unaffordable []highCost
	skipped      []string // the abilities whose costs were not tried, because they are tainted
}

// An attributeRange is what one unit has of an attribute, over its levels.
type attributeRange struct {
	id             model.AttributeID
	maxLevel       int32 // the first with the max
	max, first     float64
	changesByLevel bool
}

// NewSurvey spawns the units, and reports those that fail. earlier is the survey of the base of the changes; both may be nil.
func NewSurvey(p *compile.Program, changes *compile.Changes, earlier Survey) Survey {
	survey, isDue := Survey{}, check.UnitsToSpawn(p, changes, true)
	s := &surveyor{Program: p, spawner: check.NewUnitChecker(p), usual: usualValues(p), prices: map[model.FormulaID]*subformula{}}
	for _, d := range p.Definitions[schema.Units] {
		if d.Tainted {
			continue
		}
		costly, skipped := costlyAbilities(p, model.UnitID(d.ID))
		if kept := earlier[d.Name]; kept != nil && !isDue(d) && slices.Equal(kept.skipped, skipped) {
			survey[d.Name] = kept
		} else {
			survey[d.Name] = s.survey(d, costly)
			survey[d.Name].skipped = skipped
		}
	}
	return survey
}

// usualValues gives each attribute's default if that is a constant, and otherwise 0. Most units have it at every level.
func usualValues(p *compile.Program) []float64 {
	usual := make([]float64, len(p.Game.Attributes))
	for id := range usual {
		usual[id], _ = p.Constant(p.Game.Attributes[id].Default)
	}
	return usual
}

type surveyor struct {
	*compile.Program
	spawner *check.UnitChecker
	usual   []float64
	prices  map[model.FormulaID]*subformula
	ranges  []attributeRange // of the current unit, by id
}

func (s *surveyor) survey(d *index.Definition, costly []model.AbilityID) *unitSurvey {
	u, row, ranks := new(unitSurvey), &s.Game.Units[d.ID], make([]int32, len(costly))
	s.ranges = s.ranges[:0]
	u.valid = s.spawner.Check(d, func(unit *gas.Unit) {
		u.highest = unit.Level()
		s.addValues(unit)
		if unit.Level() == 1 {
			u.maximum = poolMaxima(s.Game, row, unit)
		}
		for i := 0; i < len(costly) && int(unit.Level()) <= len(row.Learn)+1; i++ {
			if rank := unit.Rank(costly[i]); rank != ranks[i] {
				ranks[i], u.unaffordable = rank, s.addHighCosts(u.unaffordable, unit, costly[i])
			}
		}
	})
	for _, r := range s.ranges {
		if r.changesByLevel || r.max != s.usual[r.id] {
			u.attributes = append(u.attributes, r)
		}
	}
	return u
}

func (s *surveyor) addValues(unit *gas.Unit) {
	level, first := unit.Level(), len(s.ranges) == 0
	for id := range model.AttributeID(len(s.usual)) {
		x, _ := unit.Value(id) // spawning has already calculated it
		if first {
			s.ranges = append(s.ranges, attributeRange{id: id, maxLevel: level, max: x, first: x})
		} else if r := &s.ranges[id]; x != r.first {
			if r.changesByLevel = true; x > r.max {
				r.max, r.maxLevel = x, level
			}
		}
	}
}

func poolMaxima(game *model.Game, row *model.Unit, unit *gas.Unit) (maxima map[model.AttributeID]float64) {
	for _, stat := range row.Stats {
		if attribute := &game.Attributes[stat.Attribute]; attribute.IsPool() {
			if maxima == nil {
				maxima = map[model.AttributeID]float64{}
			}
			maxima[stat.Attribute], _ = unit.Value(attribute.Pool)
		}
	}
	return maxima
}
