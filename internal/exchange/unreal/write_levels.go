package unreal

import (
	"slices"
	"strings"

	"gasctl/internal/files/output"
	"gasctl/model"
	"gasctl/sim/gas"
)

// unitLevels writes a CurveTable with a row Unit.Attribute for each base that changes with the level.
// The units' DataTable cannot hold a stat's formula, nor a profile's growth.
func (e *exporter) unitLevels() error {
	var t *curveTable
	var unbounded []string
	world := gas.NewWorld(e.game)
	for id := range model.UnitID(len(e.game.Units)) {
		unit, maxLevel := &e.game.Units[id], e.game.MaxLevel(id)
		attributes, isLinear := e.levelDependent(unit)
		if maxLevel == 0 && !isLinear || maxLevel > maxWholeSpan && len(attributes) > 0 {
			unbounded = append(unbounded, unit.Name)
		}
		bases, err := basesByLevel(world, id, attributes, min(maxLevel, maxWholeSpan))
		if err != nil {
			return err
		}
		for i, points := range bases {
			if !slices.ContainsFunc(points, func(p point) bool { return p.y != points[0].y }) {
				continue
			}
			if t == nil {
				t = e.newCurveTable(levelsFile)
			}
			e.curveRow(t, original(unit.Asset)+"."+e.game.Attributes[attributes[i]].Name, points)
		}
	}
	if t != nil {
		e.files = append(e.files, output.File{Name: t.name, Data: t.end()})
	}
	if len(unbounded) > 0 {
		e.note("units", "the stats of %s are not written for every level, because that needs a max_level of at most %d",
			strings.Join(unbounded, ", "), maxWholeSpan)
	}
	return nil
}

// levelDependent returns the attributes whose base may change with a unit's level. isLinear is true if each
// is a constant plus a constant rate per level, which the units' DataTable can hold.
func (e *exporter) levelDependent(unit *model.Unit) (attributes []model.AttributeID, isLinear bool) {
	isFormula := func(id model.FormulaID) bool {
		if id == model.None {
			return false
		}
		_, constant := e.game.Formulas[id].Constant()
		return !constant
	}
	isLinear = len(unit.Growth) == 0 || unit.Profile == model.None || e.game.Profiles[unit.Profile].Growth == model.None
	for id := range model.AttributeID(len(e.game.Attributes)) {
		start, rate := statColumn{id, false}.formulaOf(e.game, unit), statColumn{id, true}.formulaOf(e.game, unit)
		if isFormula(start) || rate != model.None {
			attributes, isLinear = append(attributes, id), isLinear && !isFormula(start) && !isFormula(rate)
		}
	}
	return attributes, isLinear
}

func basesByLevel(world *gas.World, id model.UnitID, attributes []model.AttributeID, maxLevel int32) ([][]point, error) {
	bases := make([][]point, len(attributes))
	for level := int32(1); level <= maxLevel && len(attributes) > 0; level++ {
		unit, err := world.Spawn(gas.Recruit{Loadout: model.Loadout{Unit: id, Level: level}})
		if err != nil {
			return nil, err
		}
		for i, attribute := range attributes {
			base, err := unit.Base(attribute)
			if err != nil {
				return nil, err
			}
			bases[i] = append(bases[i], point{float64(level), base})
		}
		if err := world.Remove(unit); err != nil {
			return nil, err
		}
	}
	return bases, nil
}
