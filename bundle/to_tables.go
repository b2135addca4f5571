package bundle

import (
	"reflect"
	"slices"

	"gasctl/model"
	"gasctl/table"
)

// BuiltInTables returns all of a game but its own tables, as a bundle holds it.
func BuiltInTables(game *model.Game) table.Set {
	var tables table.Set
	for _, part := range layoutOf(game) {
		rows := part.newColumn()
		part.put(rows, reflect.ValueOf(game).Elem())
		t := table.New(part.name, rows.Fields...)
		if part.keyed {
			t.Key = []int{0}
		}
		tables = append(tables, t)
	}
	return tables
}

// tablesOf returns all the tables of a game's bundle.
func tablesOf(game *model.Game) table.Set {
	tables := BuiltInTables(game)
	for _, own := range game.Tables {
		stored := *own
		stored.Columns = withStoredTargets(own.Columns, game.Tables)
		tables = append(tables, &stored)
	}
	return tables
}

// withStoredTargets returns copies of columns in which a reference to a kind names its built-in table.
func withStoredTargets(columns []*table.Column, own table.Set) []*table.Column {
	columns = slices.Clone(columns)
	for i, column := range columns {
		if column.Type != table.Ref && column.Fields == nil {
			continue
		}
		stored := *column
		stored.Fields = withStoredTargets(column.Fields, own)
		if column.Type == table.Ref && refersToKind(column, own) {
			stored.To = BuiltIn + column.To
		}
		columns[i] = &stored
	}
	return columns
}

// refersToKind tells a reference to a kind from one to an own table, which may have the kind's name.
func refersToKind(ref *table.Column, own table.Set) bool {
	if !slices.ContainsFunc(layout(), func(part field) bool { return part.name == BuiltIn+ref.To }) {
		return false
	}
	sameName := own.Table(ref.To)
	return sameName == nil || ref.Keys != nil && !slices.Contains(sameName.Columns, ref.Keys)
}

func (f *field) newColumn() *table.Column {
	column := table.NewColumn(f.name, f.of)
	column.List, column.Optional, column.To, column.Words = f.list, f.optional, f.to, f.words
	for i := range f.fields {
		column.Fields = append(column.Fields, f.fields[i].newColumn())
	}
	return column
}

// put appends the field of a struct to its column.
func (f *field) put(column *table.Column, owner reflect.Value) {
	v := owner.FieldByIndex(f.index)
	if !f.list {
		f.putElement(column, v)
		return
	}
	for i := range v.Len() {
		f.putElement(column, v.Index(i))
	}
	column.Ends = append(column.Ends, uint32(column.Elements()))
}

func (f *field) putElement(column *table.Column, v reflect.Value) {
	switch f.of {
	case table.Record:
		for i := range f.fields {
			f.fields[i].put(column.Fields[i], v)
		}
	case table.Text:
		column.Codes = append(column.Codes, column.Strings.Add(v.String()))
	case table.Float:
		column.Floats = append(column.Floats, v.Float())
	case table.Int:
		column.Ints = append(column.Ints, integer(v))
	case table.Bool:
		column.Codes = append(column.Codes, int32(table.BoolOf(v.Bool()).Int))
	default:
		if f.optional && v.Int() == model.None {
			column.SetNull(len(column.Codes))
		}
		column.Codes = append(column.Codes, int32(integer(v)))
	}
}

// integer returns any whole number. An unsigned one keeps its bits.
func integer(v reflect.Value) int64 {
	if v.CanUint() {
		return int64(v.Uint())
	}
	return v.Int()
}
