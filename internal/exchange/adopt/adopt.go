// Package adopt writes the declarations for a folder of workbooks that were made for another exporter.
//
// A layout is one exporter's way of filling a sheet: Luban's, tableau's, ET's, or a plain header row.
// Each layout takes the sheets that it recognises, and adds their tables to a plan. A table in the plan
// has a mapping for each of its sheets, and a mapping has a binding for each column that is read.
// A table that gasctl would read differently from its old exporter is left out, with a note that says why.
package adopt

import (
	"errors"
	"io/fs"

	"gasctl/internal/exchange/assets"
	"gasctl/internal/files/output"
	"gasctl/table"
)

// A Result is a project that has not been written yet.
type Result struct {
	Files   []output.File // the settings come last; there are none if no table could be adopted
	Adopted *table.Table  // a row for each sheet of each table
	Notes   assets.Notes  // what could not be carried over
}

// Folder reads the workbooks and CSV files of a folder, at any depth.
func Folder(fsys fs.FS) (*Result, error) {
	p := new(plan)
	f, err := listFolder(fsys, &p.notes)
	if err != nil {
		return nil, err
	}
	if len(f.spreadsheets()) == 0 {
		return nil, errors.New("it has no workbooks or CSV files")
	}
	for _, layout := range []func(*folder, *plan){adoptLuban, adoptTableau, adoptET, adoptPlain} {
		layout(f, p)
	}
	p.resolveRefs()
	p.assignNames()
	result := &Result{Adopted: p.adopted(), Notes: p.notes}
	if len(p.tables) > 0 {
		result.Files, err = p.files(f)
	}
	return result, err
}

func (p *plan) adopted() *table.Table {
	t := table.New("adopted", table.NewColumn("table", table.Text), table.NewColumn("file", table.Text),
		table.NewColumn("sheet", table.Text), table.NewColumn("rows", table.Int))
	for _, decl := range p.tables {
		for _, m := range decl.mappings {
			t.Append(table.TextOf(decl.name), table.TextOf(m.sheet.file), table.TextOf(m.sheet.name), table.IntOf(m.entries))
		}
	}
	return t
}
