package unreal

import (
	"slices"
	"strings"

	"gasctl/internal/output"
	"gasctl/model"
	"gasctl/sim/gas"
)

// unitLevels writes a CurveTable with a row Unit.Attribute for each base that changes with the level.
// The units' DataTable cannot hold a stat's formula, nor a profile's growth.
func (e *exporter) unitLevels() error {
	var t *curveTable
	var endless []string
	world := gas.NewWorld(e.game)
	for id := range model.UnitID(len(e.game.Units)) {
		unit, top := &e.game.Units[id], e.game.MaxLevel(id)
		attributes, fitsTable := e.changing(unit)
		if top == 0 && !fitsTable || top > maxWholeSpan && len(attributes) > 0 {
			endless = append(endless, unit.Name)
		}
		bases, err := basesByLevel(world, id, attributes, min(top, maxWholeSpan))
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
	if len(endless) > 0 {
		e.note("units", "the stats of %s are not written for every level, because that needs a max_level of at most %d",
			strings.Join(endless, ", "), maxWholeSpan)
	}
	return nil
}

// changing returns the attributes whose base may change with a unit's level, and whether each is no
// more than a number and a rate for each level after the first.
func (e *exporter) changing(unit *model.Unit) (attributes []model.AttributeID, fitsTable bool) {
	isFormula := func(id model.FormulaID) bool {
		if id == model.None {
			return false
		}
		_, constant := e.game.Formulas[id].Constant()
		return !constant
	}
	fitsTable = len(unit.Growth) == 0 || unit.Profile == model.None || e.game.Profiles[unit.Profile].Growth == model.None
	for id := range model.AttributeID(len(e.game.Attributes)) {
		start, rate := statColumn{id, false}.formulaOf(e.game, unit), statColumn{id, true}.formulaOf(e.game, unit)
		if isFormula(start) || rate != model.None {
			attributes, fitsTable = append(attributes, id), fitsTable && !isFormula(start) && !isFormula(rate)
		}
	}
	return attributes, fitsTable
}

func basesByLevel(world *gas.World, id model.UnitID, attributes []model.AttributeID, top int32) ([][]point, error) {
	bases := make([][]point, len(attributes))
	for level := int32(1); level <= top && len(attributes) > 0; level++ {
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
