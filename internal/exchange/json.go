package exchange

import (
	"bytes"

	"gasctl/bundle"
	"gasctl/internal/files/output"
	"gasctl/internal/present/listing"
	"gasctl/internal/present/render"
	"gasctl/model"
	"gasctl/table"
)

// JSONTables returns the tables of the game's bundle, including the built-in ones. They are read back
// from an encoded bundle, so they cannot differ from what ships. A reference to a formula shows the
// formula, because a reader would mistake its row number for the value.
func JSONTables(game *model.Game) (table.Set, error) {
	_, tables, err := bundle.EncodeWithTables(game)
	if err != nil {
		return nil, err
	}
	formulas := listing.Formulas(game, tables)
	for _, t := range tables {
		showFormulas(t.Columns, formulas)
	}
	return tables, nil
}

func showFormulas(columns []*table.Column, formulas *table.Column) {
	for _, column := range columns {
		if column.To == bundle.BuiltIn+"formulas" {
			column.Keys = formulas
		}
		showFormulas(column.Fields, formulas)
	}
}

// JSONFiles returns a file for each table, which holds the list of its rows.
func JSONFiles(tables table.Set) []output.File {
	files := make([]output.File, len(tables))
	for i, t := range tables {
		var data bytes.Buffer
		_ = render.JSONRows(&data, t) // a buffer takes anything
		files[i] = output.File{Name: t.Name + ".json", Data: data.Bytes()}
	}
	return files
}
