package workbook

import (
	"maps"

	"gasctl/diag"
	"gasctl/loader/datatable"
	"gasctl/loader/internal/recalc"
	"gasctl/loader/sheet"
	"gasctl/schema"
)

// A usedSheet is one way in which one sheet was read.
type usedSheet struct {
	*sheet.Locator // of the sheet as it is saved
	use            sheetUse
	choice         *sheet.Choice // nil unless the use has `keep`
}

func (u *usedSheet) name() recalc.SheetName {
	return recalc.SheetName{File: u.Source.File, Sheet: u.Source.Sheet}
}

// An Update is what some sheets hold after their cells have changed.
type Update struct {
	Assets map[schema.Kind][]Asset // those of the changed sheets; it has a key for each kind that they hold
	Sheets map[*diag.Source]bool   // the changed sheets of assets
	Tables datatable.Set           // all of them
}

// Reread reads the sheets again in which some cells have other contents.
func (data *Data) Reread(changes recalc.Changes, attributes *schema.Names, report *diag.List) Update {
	r := *data.reader
	r.report = report
	update := Update{map[schema.Kind][]Asset{}, map[*diag.Source]bool{}, maps.Clone(data.Tables)}
	for _, u := range data.sheets {
		switch kind, name := u.use.kind, u.use.table; {
		case changes[u.name()] == nil:
		case kind != "":
			if grid := r.changedGrid(u, changes); grid != nil {
				shape := r.shapeFor(grid, u.use, attributes)
				shape.Guesses, shape.Absent = new(diag.Suggester), maps.Clone(shape.Absent)
				assets, _ := r.readAssetSheet(assetSheet{grid, &usedSheet{use: u.use}}, shape, newData(&r))
				update.Assets[kind], update.Sheets[u.Source] = append(update.Assets[kind], assets...), true
			}
		case update.Tables[name] == data.Tables[name]:
			update.Tables[name] = r.rereadTable(data.Tables[name], data.sheets, changes)
		}
	}
	return update
}

// rereadTable reads all of a table's sheets, because a new key may move a row among those of another sheet.
func (r *reader) rereadTable(old *datatable.Table, sheets []*usedSheet, changes recalc.Changes) *datatable.Table {
	t := old.Empty()
	var parts []*datatable.Part
	for _, u := range sheets {
		if u.use.table != t.Name {
			continue
		}
		grid := r.changedGrid(u, changes)
		if grid == nil {
			return old
		}
		shape := t.Shape()
		shape.Absent = maps.Clone(u.use.absent)
		parts = append(parts, t.ReadSheet(grid, shape, u.use.Mapping, r.groups, r.report))
	}
	t.Finish(parts, r.report)
	return t
}

// changedGrid returns nil if the file cannot be read again, and has then reported why.
func (r *reader) changedGrid(u *usedSheet, changes recalc.Changes) *sheet.Grid {
	var grid *sheet.Grid
	var err error
	if u.Source.Sheet == "" {
		grid, err = r.readCSV(u.Source.File, u.use)
	} else {
		grid, err = r.formulas.Grid(u.name())
	}
	if err == nil {
		grid = grid.With(changes[u.name()])
		grid.Locator = u.Locator
		grid, err = u.use.turned(grid)
	}
	if err != nil {
		r.fail(err)
		return nil
	}
	return grid
}
