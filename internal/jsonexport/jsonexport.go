// Package jsonexport gives every table of a game as JSON, for tools that have no bundle reader.
package jsonexport

import (
	"bytes"

	"gasctl/bundle"
	"gasctl/internal/listing"
	"gasctl/internal/output"
	"gasctl/internal/render"
	"gasctl/model"
	"gasctl/table"
)

// Tables returns the tables that the game's bundle holds, the built-in ones too. They are read back
// from one, so they cannot differ from what ships, and each reference knows the key that it leads to.
// One to a formula shows the formula, since its row number would pass for the figure itself.
func Tables(game *model.Game) (table.Set, error) {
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

// Files returns a file for each table, which holds the list of its rows.
func Files(tables table.Set) []output.File {
	files := make([]output.File, len(tables))
	for i, t := range tables {
		var data bytes.Buffer
		_ = render.JSONRows(&data, t) // a buffer takes anything
		files[i] = output.File{Name: t.Name + ".json", Data: data.Bytes()}
	}
	return files
}
