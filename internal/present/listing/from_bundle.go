package listing

import (
	"slices"
	"strings"

	"gasctl/bundle"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
)

// keyedLists are the lists of pairs that designers write as maps, such as `stats: {Attack: 52}`.
var keyedLists = []string{"extra", "stats", "growth", "cost", "cooldowns", "tags_if", "rarities", "gain", "set"}

// fromBundle returns a record for each asset of a compiled game, with names in place of ids, and
// formulas as text. What is blank is left out.
func fromBundle(game *model.Game, kind schema.Kind) []table.Value {
	tables := bundle.BuiltInTables(game)
	var records []table.Value
	if kind == schema.Tables {
		for _, own := range game.Tables {
			records = append(records, withField(record(), "name", table.TextOf(own.Name)))
		}
	}
	t := tables.Table(bundle.BuiltIn + string(kind))
	for row := 0; t != nil && row < t.Len(); row++ {
		d := decompiler{game, tables, variablesOf(game, kind, row)}
		records = append(records, d.record(t.Columns, row))
	}
	return records
}

// Formulas has a row for each of a game's formulas: its number if it is a constant, or else its text.
// tables are those of the game's bundle.
func Formulas(game *model.Game, tables table.Set) *table.Column {
	column := table.NewColumn("formula", table.Mixed)
	for id := range game.Formulas {
		d := decompiler{game: game}
		kind, rest, _ := strings.Cut(game.Formulas[id].Path, ".")
		name, _, _ := strings.Cut(rest, ".")
		if owners := tables.Table(bundle.BuiltIn + kind); owners != nil && len(owners.Key) == 1 {
			if row, found := owners.Find(table.TextOf(name)); found {
				d.variables = variablesOf(game, schema.Kind(kind), row)
			}
		}
		column.Append(d.formula(model.FormulaID(id)))
	}
	return column
}

func variablesOf(game *model.Game, kind schema.Kind, row int) []model.Variable {
	var variables []model.Variable
	switch kind {
	case schema.Effects:
		variables = game.Effects[row].Variables
	case schema.Abilities:
		variables = game.Abilities[row].Variables
	case schema.Items:
		variables = game.Items[row].Variables
	case schema.Affixes:
		variables = game.Affixes[row].Variables
	case schema.Loot:
		variables = game.Loot[row].Variables
	case schema.Counters:
		variables = game.Counters[row].Variables
	case schema.Magnitudes:
		for _, param := range game.Magnitudes[row].Params {
			variables = append(variables, model.Variable{Name: param, When: model.Param, Formula: model.None})
		}
	}
	return variables
}

// A decompiler reads one asset out of the built-in tables.
type decompiler struct {
	game      *model.Game
	tables    table.Set
	variables []model.Variable
}

func (d decompiler) record(columns []*table.Column, row int) table.Value {
	fields := record()
	for _, column := range columns {
		v := d.value(column, row)
		isEmpty := v.Kind == table.TextKind && v.Text == "" || v.Kind == table.RecordKind && len(v.Items) == 0
		if v.Kind != table.NullKind && !isEmpty {
			fields = withField(fields, column.Name, v)
		}
	}
	return fields
}

func (d decompiler) value(column *table.Column, row int) table.Value {
	start, end := column.Span(row)
	switch {
	case column.IsNull(row) || start == end:
		return table.Null
	case !column.List:
		return d.element(column, row)
	case len(column.Fields) == 2 && slices.Contains(keyedLists, column.Name):
		pairs := record()
		for i := start; i < end; i++ {
			pairs = withField(pairs, d.value(column.Fields[0], i).String(), d.value(column.Fields[1], i))
		}
		return pairs
	}
	items := make([]table.Value, 0, end-start)
	for i := start; i < end; i++ {
		items = append(items, d.element(column, i))
	}
	return table.ListOf(items)
}

func (d decompiler) element(column *table.Column, i int) table.Value {
	switch {
	case column.Type == table.Record:
		return d.record(column.Fields, i)
	case column.Type != table.Ref:
		return column.Element(i)
	case column.To != bundle.BuiltIn+"formulas":
		return d.tables.Table(column.To).Column("name").Value(int(column.Codes[i]))
	}
	return d.formula(model.FormulaID(column.Codes[i]))
}

// formula is a number if it is a constant, and otherwise text.
func (d decompiler) formula(id model.FormulaID) table.Value {
	if number, constant := d.game.Formulas[id].Constant(); constant && d.game.Formulas[id].Root().Type == formula.Number {
		return table.FloatOf(number)
	}
	return table.TextOf(d.game.Describe(id, d.variables))
}
