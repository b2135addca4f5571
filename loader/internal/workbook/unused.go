package workbook

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/internal/recalc"
	"gasctl/loader/sheet"
)

// An unusedSheet is one that nothing reads.
type unusedSheet struct {
	pos    diag.Pos
	name   string
	hidden bool
}

func (r *reader) warnUnused(files []*sheetFile, report *diag.List) {
	var suggester diag.Suggester
	for _, file := range files {
		for _, s := range file.unused {
			switch {
			case sheet.MarksNotes(s.name):
			case s.hidden:
				report.Add(diag.New(s.pos, diag.UnusedSheet, "the sheet %q is hidden, so it is left out", s.name).
					WithHelp(`unhide it or name it in ` + "`sheets`" + ` to have it read, or start its name with "#"`))
			case !r.declared.Partial:
				fault := diag.New(s.pos, diag.UnusedSheet, "%q is not the name of a kind or a table, so the sheet is left out", s.name).
					WithHelp("rename it or list it in `sheets`; if it holds notes, start its name with \"#\", or list it with as: \"#\"")
				report.Add(suggester.Suggest(fault, s.name, r.contents.names))
			}
		}
	}
}

// checkAcrossSheets finds the faults that only show in several sheets together. If that takes the
// rows of a table that has not been read, it returns its name instead.
func (data *Data) checkAcrossSheets() (table string, needed bool) {
	var sheets []*usedSheet
	for _, name := range slices.Sorted(maps.Keys(data.rows)) {
		sheets = append(sheets, data.rows[name].sheets...)
	}
	for _, s := range data.Assets {
		sheets = append(sheets, s.usedSheet)
	}
	absent, partlyRead := absentColumns(sheets), map[recalc.SheetName]bool{}
	for _, file := range data.files {
		for _, t := range file.tables {
			if data.rows[t.table] == nil && data.reader.tables[t.table] != nil {
				if len(absent[t.sheetMapping]) > 0 {
					return t.table, true
				}
				partlyRead[recalc.SheetName{File: file.name, Sheet: t.sheet}] = true
			}
		}
	}
	var report diag.List
	for _, faults := range absent {
		report.Add(slices.Collect(maps.Values(faults))...)
	}
	warnUnusedRows(slices.DeleteFunc(sheets, func(s *usedSheet) bool { return partlyRead[s.name()] }), &report)
	data.crossSheet = report.Sorted()
	return "", false
}

// absentColumns has a fault for each column that a mapping names, and that none of its sheets has.
func absentColumns(sheets []*usedSheet) map[*sheetMapping]map[diag.Pos]diag.Diagnostic {
	absent := map[*sheetMapping]map[diag.Pos]diag.Diagnostic{}
	for _, s := range sheets {
		if everywhere, found := absent[s.use.sheetMapping]; found {
			maps.DeleteFunc(everywhere, func(pos diag.Pos, _ diag.Diagnostic) bool { return s.use.absent[pos].Code == "" })
		} else {
			absent[s.use.sheetMapping] = maps.Clone(s.use.absent)
		}
	}
	return absent
}

// warnUnusedRows warns of each row that every use of its sheet has passed over.
func warnUnusedRows(sheets []*usedSheet, report *diag.List) {
	uses := map[recalc.SheetName][]*usedSheet{}
	for _, s := range sheets {
		uses[s.name()] = append(uses[s.name()], s)
	}
	for _, uses := range uses {
		if slices.ContainsFunc(uses, func(s *usedSheet) bool { return s.choice == nil }) {
			continue
		}
		slices.SortStableFunc(uses, func(a, b *usedSheet) int { return a.use.item.Pos.Compare(b.use.item.Pos) })
		warned := map[int32]bool{}
		for _, s := range uses {
			for _, row := range s.choice.Passed {
				isKept := slices.ContainsFunc(uses, func(s *usedSheet) bool { return s.choice.Kept[row.Row] })
				if !isKept && !warned[row.Row] && len(warned) < sheet.MaxListed {
					warned[row.Row] = true
					report.Add(diag.New(row.Pos, diag.UnusedRow, "this row matches no `keep` in `sheets`, so it is left out").
						WithHelp("check the spelling of this cell, or add its value to `keep` at %s; to leave the row out, start it with \"#\"", s.use.item.Get("keep").Pos))
				}
			}
		}
	}
}

// checkMappings reports the mappings that have nothing to read: as an error if one spells out what
// it wants, and as a warning if it is a pattern. It returns what the errors leave unread.
func (r *reader) checkMappings(files []*sheetFile, report *diag.List) (unreadable []content) {
	codeOf := func(pattern string) diag.Code {
		if strings.ContainsAny(pattern, "*?") {
			return diag.UnusedSheet
		}
		return diag.UnknownName
	}
	var names []string
	filesOf := map[*sheetMapping][]*sheetFile{}
	for _, file := range files {
		names = append(names, file.name)
		for _, m := range file.mappings {
			filesOf[m] = append(filesOf[m], file)
		}
	}
	var suggester diag.Suggester
	for _, m := range r.mappings {
		var winner *sheetMapping
		hasSheet, used := m.sheet == "", m.faulty
		for _, file := range filesOf[m] {
			winner = cmp.Or(winner, file.overriddenBy[m])
			hasSheet = hasSheet || file.allUnreadable || file.matched[m]
			used = used || file.allUnreadable || file.used[m]
		}
		var fault diag.Diagnostic
		switch {
		case filesOf[m] == nil:
			fault = diag.New(m.item.Get("file").Pos, codeOf(m.file), "no workbook or CSV file among the sources matches %q", m.file).
				WithHelp("the path is relative to the project's folder, and `sources` must include the file")
			if suggester.Allows() {
				fault = fault.Suggesting(m.file, names)
			}
		case !hasSheet:
			fault = diag.New(m.item.Get("sheet").Pos, codeOf(m.sheet), "no sheet of %s matches %q", m.file, m.sheet)
		case !used && winner != nil:
			code := diag.Conflict
			if codeOf(m.file+m.sheet) == diag.UnusedSheet || m.sheet == "" && winner.sheet != "" {
				code = diag.UnusedSheet
			}
			fault = diag.New(m.item.Pos, code, "this entry reads nothing, because the entry at %s already reads its sheet", winner.item.Pos).
				WithHelp("put the more specific entry first; to read a sheet twice, give both entries the same `file` and `sheet`, and each its own `set` or `columns`")
		default:
			continue
		}
		report.Add(fault)
		if fault.Severity == diag.Error && len(files) > 0 {
			unreadable = append(unreadable, m.as)
		}
	}
	return unreadable
}
