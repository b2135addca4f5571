package workbook

import (
	"maps"
	"slices"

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
	r := data.reader
	update := Update{map[schema.Kind][]Asset{}, map[*diag.Source]bool{}, maps.Clone(data.Tables)}
	isChanged := func(u *usedSheet) bool { return changes[u.name()] != nil }
	for _, old := range data.Assets {
		if !isChanged(old.usedSheet) {
			continue
		}
		if grid := r.changedGrid(old.usedSheet, changes, report); grid != nil {
			shape, s := r.shapeFor(grid, old.use, attributes), &AssetSheet{usedSheet: &usedSheet{use: old.use}, grid: grid}
			shape.Guesses, shape.Absent = new(diag.Suggester), maps.Clone(shape.Absent)
			s.read(shape, r.groups)
			report.Add(s.found...)
			update.Assets[old.Kind], update.Sheets[old.Source] = append(update.Assets[old.Kind], s.Assets...), true
		}
	}
	for name, rows := range data.rows {
		if slices.ContainsFunc(rows.sheets, isChanged) {
			update.Tables[name] = r.rereadTable(rows, changes, report)
		}
	}
	return update
}

// rereadTable reads all of a table's sheets, because a new key may move a row among those of another sheet.
func (r *reader) rereadTable(old *tableRows, changes recalc.Changes, report *diag.List) *datatable.Table {
	t := old.table.Empty()
	var parts []*datatable.Part
	for _, u := range old.sheets {
		grid := r.changedGrid(u, changes, report)
		if grid == nil {
			return old.table
		}
		shape := t.Shape()
		shape.Absent = maps.Clone(u.use.absent)
		parts = append(parts, t.ReadSheet(grid, shape, u.use.Mapping, r.groups, report))
	}
	t.Finish(parts, report)
	return t
}

// changedGrid returns nil if the file cannot be read again, and has then reported why.
func (r *reader) changedGrid(u *usedSheet, changes recalc.Changes, report *diag.List) *sheet.Grid {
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
		grid, err = u.use.oriented(grid)
	}
	if err != nil {
		report.Add(faultsOf(err)...)
		return nil
	}
	return grid
}
