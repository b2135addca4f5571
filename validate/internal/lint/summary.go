package lint

import (
	"slices"

	"gasctl/model"
	"gasctl/schema"
	"gasctl/validate/internal/check"
	"gasctl/validate/internal/compile"
)

// A summary is a Survey over all units.
type summary struct {
	units      []model.UnitID    // those that can be spawned at every level
	highest    check.UnitAtLevel // by level
	attributes []attributeStats
}

type attributeStats struct {
	max            float64
	maxIn          check.UnitAtLevel // the first that has it
	nonZero        bool
	changesByLevel bool
}

func (survey Survey) summarize(p *compile.Program) summary {
	s, usual := summary{attributes: make([]attributeStats, len(p.Game.Attributes))}, usualValues(p)
	// An attribute's usual value counts once, in the first unit that has it.
	unseen := make([]model.AttributeID, len(usual))
	for id := range unseen {
		unseen[id] = model.AttributeID(id)
	}
	for _, d := range p.Definitions[schema.Units] {
		u, id := survey[d.Name], model.UnitID(d.ID)
		if u == nil || u.highest == 0 {
			continue
		}
		if u.valid {
			s.units = append(s.units, id)
		}
		if u.highest > s.highest.Level {
			s.highest = check.UnitAtLevel{Unit: id, Level: u.highest}
		}
		for _, r := range u.attributes {
			s.attributes[r.id].add(id, r)
		}
		unseen = slices.DeleteFunc(unseen, func(attribute model.AttributeID) bool {
			_, unusual := slices.BinarySearchFunc(u.attributes, attribute, func(r attributeRange, id model.AttributeID) int { return int(r.id - id) })
			if !unusual {
				s.attributes[attribute].add(id, attributeRange{maxLevel: 1, max: usual[attribute]})
			}
			return !unusual
		})
	}
	return s
}

func (stats *attributeStats) add(unit model.UnitID, r attributeRange) {
	if stats.maxIn.Level == 0 || r.max > stats.max {
		stats.max, stats.maxIn = r.max, check.UnitAtLevel{Unit: unit, Level: r.maxLevel}
	}
	stats.nonZero, stats.changesByLevel = stats.nonZero || r.max != 0 || r.changesByLevel, stats.changesByLevel || r.changesByLevel
}
