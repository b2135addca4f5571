package workbook

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/datatable"
	"gasctl/loader/internal/parallel"
	"gasctl/schema"
)

// A reuse finds what a version of a project can share with an earlier one.
type reuse struct {
	reader       *reader
	earlier      *Data // nil if nothing can be shared
	declarations map[string]datatable.Change
}

// newReuse shares nothing if the sheets may hold other things than before: if the settings, the
// list of files or the list of tables have changed.
func newReuse(r *reader, names []string, earlier *Data) reuse {
	if earlier == nil {
		return reuse{}
	}
	before := earlier.reader.declared
	changes, sameTables := r.declared.Tables.ChangesSince(before.Tables)
	sameFiles := slices.EqualFunc(earlier.files, names, func(file *sheetFile, name string) bool { return file.name == name })
	if !sameTables || !sameFiles || before.Settings != r.declared.Settings || before.Partial != r.declared.Partial {
		return reuse{}
	}
	return reuse{r, earlier, changes}
}

func (u reuse) mappings() *mappingIndex {
	if u.earlier == nil {
		return nil
	}
	return u.earlier.reader.mappingIndex
}

// unchangedFiles returns the earlier result for each file, or nil if the file has to be read.
func (u reuse) unchangedFiles(names []string) []*sheetFile {
	files := make([]*sheetFile, len(names))
	if u.earlier == nil {
		return files
	}
	isEdited := func(t tableUse) bool { return u.declarations[t.table] == datatable.Edited }
	parallel.For(len(files), func(i int) {
		if file := u.earlier.files[i]; !slices.ContainsFunc(file.tables, isEdited) && !wasUnreadable(file.found.Sorted()) &&
			u.reader.files.IsUnchanged(file.name, u.earlier.reader.files) {
			files[i] = file
		}
	})
	// The saved results of formulas are checked against the workbooks that they read.
	isChanged := func(name string) bool { return files[slices.Index(names, name)] == nil }
	for again := true; again; {
		again = false
		for i, file := range files {
			if file != nil && slices.ContainsFunc(file.linked, isChanged) {
				files[i], again = nil, true
			}
		}
	}
	return files
}

// dropAssets takes the earlier files that have assets out of the data, if there may be other attributes than
// before. The headers of sheets name those. It reports whether it did.
func (u reuse) dropAssets(data *Data) bool {
	if u.earlier == nil {
		return false
	}
	mayHaveAttributes := func(file *sheetFile) bool {
		return file.allUnreadable || slices.Contains(file.unreadable, content{kind: schema.Attributes}) ||
			slices.ContainsFunc(file.assets, func(s *AssetSheet) bool { return s.Kind == schema.Attributes })
	}
	changed := data.Incomplete[schema.Attributes] || u.earlier.Incomplete[schema.Attributes] ||
		!slices.Equal(u.reader.declared.Attributes.List(), u.earlier.reader.declared.Attributes.List())
	for i, before := range u.earlier.files {
		changed = changed || data.files[i] != before && (mayHaveAttributes(data.files[i]) || mayHaveAttributes(before))
	}
	for i, before := range u.earlier.files {
		if changed && data.files[i] == before && before.assets != nil {
			data.files[i] = nil
		}
	}
	return changed
}

// unchangedRows returns the earlier tables that have no sheet in a file that has been read again.
func (u reuse) unchangedRows(data *Data, fresh []*sheetFile) map[string]*tableRows {
	unchanged := map[string]*tableRows{}
	if u.earlier == nil {
		return unchanged
	}
	stale := map[string]bool{}
	for i, file := range fresh {
		if file != nil {
			for _, t := range slices.Concat(file.tables, u.earlier.files[i].tables) {
				stale[t.table] = true
			}
		}
	}
	for name, rows := range u.earlier.rows {
		switch change, declared := u.declarations[name], u.reader.tables[name]; {
		case stale[name] || change == datatable.Edited || data.incompleteTables[name] != u.earlier.incompleteTables[name] || wasUnreadable(rows.found):
		case change == datatable.Unchanged && !rows.table.NamesFiles():
			unchanged[name] = rows
		case len(rows.found) == 0: // a diagnostic may point into the old declaration
			if t, ok := declared.WithRowsOf(rows.table); ok {
				unchanged[name] = &tableRows{table: t, sheets: rows.sheets, conversions: rows.conversions}
			}
		}
	}
	return unchanged
}

// wasUnreadable finds the faults that can go away though no file changes, as when Excel has locked one.
func wasUnreadable(found diag.Diagnostics) bool {
	return slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return d.Code == diag.Unreadable })
}
