package render

import (
	"slices"

	"gasctl/table"
)

// BlankColumn returns an empty column that takes the values of another as they are read.
func BlankColumn(like *table.Column) *table.Column {
	of := like.Type
	if !slices.Contains([]table.Type{table.Int, table.Float, table.Bool, table.Text, table.Date}, of) {
		of = table.Mixed
	}
	column := table.NewColumn(like.Name, of)
	column.List = like.List
	return column
}

// blank returns a table with no rows, which takes those of another.
func blank(name string, like *table.Table) *table.Table {
	t := table.New(name)
	for _, column := range like.Columns {
		t.Columns = append(t.Columns, BlankColumn(column))
	}
	return t
}

// FirstRows returns a table with at most so many rows of another.
func FirstRows(name string, t *table.Table, rows int) *table.Table {
	part := blank(name, t)
	for row := range min(rows, t.Len()) {
		part.Append(t.Row(row)...)
	}
	return part
}
