package unreal

import (
	"strings"

	"gasctl/internal/exchange/assets"
	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A statColumn is one attribute's column of the units' table: its start, or its rate of growth.
type statColumn struct {
	attribute model.AttributeID
	growth    bool
}

func (c statColumn) formulaOf(game *model.Game, unit *model.Unit) model.FormulaID {
	if c.growth {
		return model.StatOr(unit.Growth, c.attribute, model.None)
	}
	return model.StatOr(unit.Stats, c.attribute, game.Attributes[c.attribute].Default)
}

// units returns the base-stat table: a column for each attribute that has a default, or that some
// unit gives a stat or a growth.
func (e *exporter) units() (*table.Table, error) {
	taken := assets.Names{}
	t := table.New(unitsFile, table.NewColumn(taken.Take(keyColumn), table.Text))
	t.Key, t.Description = []int{0}, "The stats of each unit at level 1, and the rates at which they grow."
	columns := e.statColumns()
	for _, c := range columns {
		attribute := e.game.Attributes[c.attribute]
		name, description := attribute.Name, attribute.Description
		if c.growth {
			name, description = name+"Growth", "The rate at which "+name+" grows."
		}
		t.Columns = append(t.Columns, &table.Column{Name: taken.Take(name), Description: description, Type: table.Float})
	}
	world, varies := gas.NewWorld(e.game), make([]bool, len(columns))
	for id := range e.game.Units {
		unit, err := world.Spawn(gas.Recruit{Loadout: model.Loadout{Unit: model.UnitID(id)}})
		if err != nil {
			return nil, err
		}
		row := []table.Value{table.TextOf(original(e.game.Units[id].Asset))}
		for i, c := range columns {
			var x float64
			if f := c.formulaOf(e.game, &e.game.Units[id]); f != model.None {
				_, constant := e.game.Formulas[f].Constant()
				varies[i] = varies[i] || !constant
				x, err = world.Link(&e.game.Formulas[f]).Eval(&gas.Inputs{Source: unit, Level: gas.Given(1.0)})
			} else if !c.growth && e.game.Attributes[c.attribute].IsPool() {
				x, err = unit.Base(c.attribute)
			}
			if err != nil {
				return nil, err
			}
			row = append(row, table.FloatOf(x))
		}
		t.Append(row...)
		if err := world.Remove(unit); err != nil {
			return nil, err
		}
	}
	var formulas []string
	for i, column := range t.Columns[1:] {
		if varies[i] {
			formulas = append(formulas, column.Name)
		}
	}
	if len(formulas) > 0 {
		e.note("units", "the formulas in %s are written as their values at level 1", strings.Join(formulas, ", "))
	}
	return t, nil
}

func (e *exporter) statColumns() []statColumn {
	given := map[statColumn]bool{}
	for id, attribute := range e.game.Attributes {
		given[statColumn{model.AttributeID(id), false}] = attribute.Default != model.None
	}
	for _, unit := range e.game.Units {
		for _, stat := range unit.Stats {
			given[statColumn{stat.Attribute, false}] = true
		}
		for _, stat := range unit.Growth {
			given[statColumn{stat.Attribute, false}], given[statColumn{stat.Attribute, true}] = true, true
		}
	}
	var columns []statColumn
	for _, growth := range []bool{false, true} {
		for id := range e.game.Attributes {
			if c := (statColumn{model.AttributeID(id), growth}); given[c] {
				columns = append(columns, c)
			}
		}
	}
	return columns
}
