package workbook

import (
	"maps"
	"slices"

	"gasctl/diag"
	"gasctl/loader/datatable"
	"gasctl/loader/internal/parallel"
	"gasctl/loader/sheet"
)

// tableRows is a table that has been read.
type tableRows struct {
	table       *datatable.Table
	sheets      []*usedSheet // in the order of the files
	conversions sheet.Conversions
	found       diag.Diagnostics
}

// HasRead reports whether the rows of a table have been read, or there is no such table.
func (data *Data) HasRead(table string) bool {
	return data.rows[table] != nil || data.Tables[table] == nil
}

// WithTables returns a copy of the data that has the rows of some more tables.
func (data *Data) WithTables(names []string) *Data {
	more := *data
	more.rows = maps.Clone(data.rows)
	more.readTables(names, make([]*sheetFile, len(data.files)))
	return &more
}

// readTables reads those of some tables that have not been read. fresh has the files that
// have just been read with all those tables, and nil in place of the others.
func (data *Data) readTables(names []string, fresh []*sheetFile) {
	for {
		data.finishTables(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return data.rows[name] != nil }), fresh)
		next, needed := data.checkAcrossSheets()
		if !needed {
			break
		}
		names, fresh = []string{next}, make([]*sheetFile, len(fresh))
	}
	data.Tables, data.Conversions = datatable.Set{}, sheet.Conversions{}
	for _, name := range slices.Sorted(maps.Keys(data.reader.tables)) {
		rows := data.rows[name]
		if rows == nil {
			data.Tables[name] = data.reader.tables[name].WithoutRows()
			continue
		}
		data.Tables[name] = rows.table
		for source, conversions := range rows.conversions {
			data.Conversions[source] = append(data.Conversions[source], conversions...)
		}
	}
	for _, s := range data.Assets {
		data.Conversions[s.Source] = append(data.Conversions[s.Source], s.conversions...)
	}
}

func (data *Data) finishTables(names []string, fresh []*sheetFile) {
	parts := make(map[string][]tablePart, len(names))
	for _, name := range names {
		parts[name] = nil
	}
	isWanted := func(use sheetUse) bool {
		_, wanted := parts[use.table]
		return wanted
	}
	parallel.For(len(fresh), func(i int) {
		if file := data.files[i]; fresh[i] == nil && slices.ContainsFunc(file.tables, func(t tableUse) bool { return isWanted(t.sheetUse) }) {
			fresh[i] = data.reader.readFile(file.name, isWanted)
		}
	})
	for i, file := range fresh {
		if file == nil {
			continue
		}
		for _, t := range data.files[i].tables {
			if file.allUnreadable && isWanted(t.sheetUse) {
				parts[t.table] = append(parts[t.table], tablePart{found: file.found.Sorted()})
			}
		}
		for _, part := range file.parts {
			parts[part.use.table] = append(parts[part.use.table], part)
		}
		file.parts = nil
	}
	finished := make([]*tableRows, len(names))
	parallel.For(len(names), func(i int) { finished[i] = data.finishTable(names[i], parts[names[i]]) })
	for i, name := range names {
		data.rows[name] = finished[i]
	}
}

func (data *Data) finishTable(name string, parts []tablePart) *tableRows {
	rows := &tableRows{table: data.reader.tables[name].Empty(), conversions: sheet.Conversions{}}
	rows.table.Incomplete = rows.table.Incomplete || data.incompleteTables[name]
	var report diag.List
	var read []*datatable.Part
	for _, part := range parts {
		if report.Add(part.found...); part.rows == nil {
			rows.table.Incomplete = true
			continue
		}
		read, rows.sheets = append(read, part.rows), append(rows.sheets, part.usedSheet)
		rows.conversions[part.Source] = append(rows.conversions[part.Source], part.rows.Conversions...)
	}
	rows.table.Finish(read, &report)
	rows.found = report.Sorted()
	return rows
}
