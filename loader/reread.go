package loader

import (
	"maps"
	"slices"

	"gasctl/diag"
	"gasctl/loader/recalc"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
)

// workbooks is what a project keeps of its sheets, to read some again when formulas have new results.
type workbooks struct {
	reader       *sheetReader
	sheets       []usedSheet     // in the order in which they were read
	withFormulas map[string]bool // the files that may have some, or that those of another file read
}

// A usedSheet is one way in which one sheet was read.
type usedSheet struct {
	*sheet.Locator
	use sheetUse
}

func (u usedSheet) name() recalc.SheetName {
	return recalc.SheetName{File: u.Source.File, Sheet: u.Source.Sheet}
}

func newWorkbooks(r *sheetReader, files []*sheetFile) *workbooks {
	w := &workbooks{reader: r, withFormulas: map[string]bool{}}
	for _, file := range files {
		if w.sheets = append(w.sheets, file.read...); file.hasFormulas {
			w.withFormulas[file.name] = true
		}
		for _, other := range file.linked {
			w.withFormulas[other] = true
		}
	}
	return w
}

// reread returns a copy of the sources in which some cells have other contents.
func (s *Sources) reread(changes recalc.Changes, report *diag.List) *Sources {
	changed := s.clone()
	r := *s.workbooks.reader
	r.report = report
	done := map[holding]bool{}
	for _, u := range s.workbooks.sheets {
		if changes[u.name()] == nil || done[u.use.holding] {
			continue
		}
		done[u.use.holding] = true
		sheets := slices.DeleteFunc(slices.Clone(s.workbooks.sheets), func(other usedSheet) bool { return other.use.holding != u.use.holding })
		if u.use.kind != "" {
			changed.kinds[u.use.kind] = s.extend(r.rereadAssets(s, sheets, changes), s.kinds[u.use.kind])
		} else {
			changed.tables = maps.Clone(changed.tables)
			changed.tables[u.use.table] = r.rereadTable(s.tables[u.use.table], sheets, changes)
		}
	}
	return changed
}

// changedGrid returns nil if the file cannot be read again, and has then reported why.
func (r *sheetReader) changedGrid(u usedSheet, changes recalc.Changes) *sheet.Grid {
	var grid *sheet.Grid
	var err error
	if u.Source.Sheet == "" {
		grid, err = r.readCSV(u.Source.File, u.use)
	} else {
		grid, err = r.formulas.Grid(u.name())
	}
	if err != nil {
		r.fail(err)
		return nil
	}
	grid = grid.With(changes[u.name()])
	grid.Locator = u.Locator
	return grid
}

// rereadTable reads all of a table's sheets, because a new key may move a row among those of another.
func (r *sheetReader) rereadTable(old *Table, sheets []usedSheet, changes recalc.Changes) *Table {
	t := &Table{Asset: old.Asset, Columns: old.Columns, Key: old.Key, Incomplete: old.Incomplete, folders: old.folders}
	var parts []*tablePart
	for _, u := range sheets {
		grid := r.changedGrid(u, changes)
		if grid == nil {
			return old
		}
		parts = append(parts, t.readSheet(grid, u.use.Mapping, r.groups, r.report))
	}
	t.finish(parts, r.report)
	return t
}

// rereadAssets reads the changed sheets of one kind, and returns all the assets of that kind as they are declared.
func (r *sheetReader) rereadAssets(s *Sources, sheets []usedSheet, changes recalc.Changes) []*Asset {
	kind, attributes := sheets[0].use.kind, schema.NewNames(assetNames(s.kinds[schema.Attributes].declared))
	old := s.kinds[kind].declared
	var fresh []*Asset
	replaced := map[*diag.Source]bool{}
	for _, u := range sheets {
		if changes[u.name()] == nil {
			continue
		}
		grid := r.changedGrid(u, changes)
		if grid == nil {
			return old
		}
		shape := r.shapeFor(grid, u.use, attributes)
		shape.Guesses = new(diag.Suggester)
		rows, _ := r.readAssetSheet(assetSheet{grid, u.use}, shape, newRemarks())
		fresh, replaced[u.Source] = append(fresh, typeRows(kind, rows, r.report)...), true
	}
	reread := map[diag.Pos]bool{} // a name that `set` fixes has its place in the mapping, and not in the sheet
	for i, asset := range fresh {
		reread[asset.Pos] = true
		if at, found := searchName(old, asset.Name); found && !asset.Disabled && old[at].Pos == asset.Pos {
			if asset.Value = shareUnchanged(old[at].Value, asset.Value); asset.Value == old[at].Value {
				fresh[i] = old[at]
			}
		}
	}
	for _, asset := range old {
		if !replaced[asset.Pos.Source] && !reread[asset.Pos] {
			fresh = append(fresh, asset)
		}
	}
	return uniqueAssets(fresh, r.report)
}

// shareUnchanged puts the nodes of an old tree into a new one wherever the two are equal. Later
// stages tell what a what-if has changed by comparing pointers.
func shareUnchanged(old, fresh *value.Node) *value.Node {
	if old == nil || old.Kind != fresh.Kind || old.Cell != fresh.Cell || old.Number != fresh.Number || old.Bool != fresh.Bool {
		return fresh
	}
	same := len(old.Items) == len(fresh.Items) && len(old.Fields) == len(fresh.Fields)
	for i := range min(len(old.Items), len(fresh.Items)) {
		fresh.Items[i] = shareUnchanged(old.Items[i], fresh.Items[i])
		same = same && fresh.Items[i] == old.Items[i]
	}
	for i := range min(len(old.Fields), len(fresh.Fields)) {
		if old.Fields[i].Key == fresh.Fields[i].Key {
			fresh.Fields[i].Value = shareUnchanged(old.Fields[i].Value, fresh.Fields[i].Value)
		}
		same = same && fresh.Fields[i].Value == old.Fields[i].Value
	}
	if same {
		return old
	}
	return fresh
}
