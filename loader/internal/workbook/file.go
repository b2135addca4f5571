package workbook

import (
	"path"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/csv"
	"gasctl/loader/datatable"
	"gasctl/loader/internal/recalc"
	"gasctl/loader/sheet"
	"gasctl/loader/xlsx"
)

// A sheetFile is the result of reading one file.
type sheetFile struct {
	name  string
	found diag.List // except in its assets and in the rows of its tables

	assets   []*AssetSheet
	tables   []tableUse                     // all its uses for tables, whether or not they have been read
	parts    []tablePart                    // those that have been read, until their tables are finished
	mentions map[string][]datatable.Mention // in the rows of disabled tables

	hasFormulas bool     // it is also set if some sheet was not read, and so may have them
	links       []string // the other workbooks that its formulas read, as it names them
	linked      []string // those of them that are the project's

	unreadable    []content // what is in its sheets that could not be read
	allUnreadable bool      // it could not be opened, so it may hold anything
	unused        []unusedSheet
	mappings      []*sheetMapping        // those whose `file` matches it
	matched       map[*sheetMapping]bool // those whose `sheet` it has
	used          map[*sheetMapping]bool
	overriddenBy  map[*sheetMapping]*sheetMapping // for each mapping, an earlier one that has taken its sheet
}

// A tableUse is a sheet that has rows of a table.
type tableUse struct {
	sheetUse
	sheet string // empty for a text file
}

// A tablePart is the rows that one sheet has for a table.
type tablePart struct {
	*usedSheet
	rows  *datatable.Part // nil if the sheet could not be read
	found diag.Diagnostics
}

// A fileReader reads some of the sheets of one file.
type fileReader struct {
	*reader
	file     *sheetFile
	isWanted func(sheetUse) bool
}

var workbookEndings = []string{".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".et"}

func (r *reader) newFileReader(name string, isWanted func(sheetUse) bool) *fileReader {
	return &fileReader{r, &sheetFile{
		name: name, mappings: r.mappingsOf(name), mentions: map[string][]datatable.Mention{},
		matched: map[*sheetMapping]bool{}, used: map[*sheetMapping]bool{}, overriddenBy: map[*sheetMapping]*sheetMapping{},
	}, isWanted}
}

// readWithoutRows is readFile for only the sheets of assets. A workbook that has none is not loaded into memory.
func (r *reader) readWithoutRows(name string) *sheetFile {
	mustLoad := false
	f := r.newFileReader(name, func(use sheetUse) bool {
		mustLoad = mustLoad || use.kind != ""
		return false
	})
	look := func(book *xlsx.Workbook) { mustLoad = f.readWorkbook(book) != nil || mustLoad }
	if slices.Contains(workbookEndings, strings.ToLower(path.Ext(name))) && r.files.Peek(name, look) && !mustLoad {
		return f.file
	}
	return r.readFile(name, func(use sheetUse) bool { return use.kind != "" })
}

// readFile finds what each sheet of a file holds, and reads those that are wanted.
func (r *reader) readFile(name string, isWanted func(sheetUse) bool) *sheetFile {
	f := r.newFileReader(name, isWanted)
	mappings := slices.Clone(f.file.mappings)
	switch ending := strings.ToLower(path.Ext(name)); {
	case slices.Contains(workbookEndings, ending):
		book, err := r.files.Open(name)
		if err == nil {
			err = f.readWorkbook(book)
		}
		if err != nil {
			f.file.allUnreadable = true
			f.file.found.Add(faultsOf(err)...)
		}
	case ending == ".csv", ending == ".tsv":
		f.readText(mappings)
	default:
		// Any other file is ignored, unless `sheets` names its extension, as in data/*.txt.
		mappings = slices.DeleteFunc(mappings, func(m *sheetMapping) bool { return path.Ext(m.file) != path.Ext(name) })
		if len(mappings) > 0 {
			f.readText(mappings)
		}
	}
	return f.file
}

// faultsOf returns the diagnostics in an error of the xlsx or csv package.
func faultsOf(err error) diag.Diagnostics {
	found, _ := diag.Of(err)
	return found
}

// recordUses records the uses of a sheet. It returns those that are wanted, without notes, those that have
// a fault of their own, and those of tables that cannot be read.
func (f *fileReader) recordUses(sheet string, uses []sheetUse) (wanted []sheetUse) {
	for _, use := range uses {
		if use.table != "" {
			f.file.tables = append(f.file.tables, tableUse{use, sheet})
		}
		switch t := f.table(use.table); {
		case use.faulty:
			f.file.unreadable = append(f.file.unreadable, use.content)
			f.file.allUnreadable = f.file.allUnreadable || use.content == content{}
		case (use.kind != "" || t != nil && t.Key != nil) && f.isWanted(use):
			wanted = append(wanted, use)
		}
	}
	return wanted
}

func (f *fileReader) readText(mappings []*sheetMapping) {
	file, name := f.file, sheet.FileStem(f.file.name)
	uses := f.usesOf(file, name, name, false, mappings)
	if len(uses) == 0 {
		file.unused = append(file.unused, unusedSheet{diag.InFile(file.name), name, false})
	}
	allowAbsent(uses)
	for _, use := range f.recordUses("", uses) {
		grid, err := f.readCSV(file.name, use)
		f.addSheet(grid, err, use)
	}
}

func (r *reader) readCSV(name string, use sheetUse) (*sheet.Grid, error) {
	data, err := r.files.Read(name)
	if err != nil {
		return nil, err
	}
	return csv.Read(name, data, use.encoding, func(g *sheet.Grid) (int32, int) {
		if turned, err := use.oriented(g); err == nil {
			g = turned
		}
		return sheet.FindHeader(g, r.shapeFor(g, use, r.declared.Attributes), use.Mapping)
	})
}

func (f *fileReader) readWorkbook(book *xlsx.Workbook) error {
	file := f.file
	only := f.onlySheet(book, sheet.FileStem(file.name))
	usesOf := make([][]sheetUse, len(book.Sheets))
	for i, s := range book.Sheets {
		called := s.Name
		if s == only {
			called = sheet.FileStem(file.name)
		}
		usesOf[i] = f.usesOf(file, s.Name, called, s.Hidden, file.mappings)
	}
	if slices.ContainsFunc(slices.Concat(usesOf...), f.isWanted) {
		if err := book.ReadTexts(); err != nil {
			return err
		}
	}
	file.links = book.LinkTargets()
	allowAbsent(usesOf...)
	for i, s := range book.Sheets {
		uses := usesOf[i]
		if len(uses) == 0 {
			file.unused = append(file.unused, unusedSheet{diag.Pos{Source: &diag.Source{File: file.name, Sheet: s.Name}}, s.Name, s.Hidden})
		}
		if uses = f.recordUses(s.Name, uses); len(uses) == 0 {
			file.hasFormulas = true
			continue
		}
		before := book.Results().Formulas
		grid, err := book.Read(s)
		if err == nil && book.Results().Formulas > before {
			file.hasFormulas = true
			grid, err = f.checkResults(book, grid)
		}
		for _, use := range uses {
			f.addSheet(grid, err, use)
		}
	}
	return nil
}

// checkResults gives a fault to each cell of a sheet whose saved result is old. It calculates
// formulas only if the workbook says that its results may be old, or if all of them are 0.
func (r *reader) checkResults(book *xlsx.Workbook, grid *sheet.Grid) (*sheet.Grid, error) {
	file, soFar := grid.Source.File, book.Results()
	if !book.MayBeStale && (soFar.Zeros == 0 || soFar.Others > 0 || !r.formulas.AllResultsAreZero(file)) {
		return grid, nil
	}
	wrong, unchecked, err := r.formulas.CheckSaved(recalc.SheetName{File: file, Sheet: grid.Source.Sheet})
	if err != nil {
		return nil, err
	}
	grid = grid.With(wrong)
	if r.declared.Settings.Get("warnings").Get(string(diag.CannotRecalculate)).TextOr("") != "off" {
		grid.Unchecked = unchecked
	}
	return grid, nil
}

// onlySheet returns the sheet that takes its file's name, as Sheet1 does in units.xlsx. It must be the only one,
// apart from notes, hidden sheets, and empty sheets at the end.
func (r *reader) onlySheet(book *xlsx.Workbook, stem string) xlsx.Sheet {
	sheets := slices.DeleteFunc(slices.Clone(book.Sheets), func(s xlsx.Sheet) bool { return s.Hidden || sheet.MarksNotes(s.Name) })
	says := func(s xlsx.Sheet) bool { return r.contents.bySheetName(s.Name) != content{} }
	if r.contents.bySheetName(stem) == (content{}) || slices.ContainsFunc(sheets, says) {
		return xlsx.Sheet{}
	}
	for len(sheets) > 1 && book.ReadTexts() == nil { // reading the sheet reports that error
		if grid, err := book.Read(sheets[len(sheets)-1]); err != nil || !grid.IsEmpty() {
			return xlsx.Sheet{}
		}
		sheets = sheets[:len(sheets)-1]
	}
	if len(sheets) == 0 {
		return xlsx.Sheet{}
	}
	return sheets[0]
}

// addSheet records one use of a sheet. A table's rows are read at once, so that the grid need not be kept. Assets are read later.
func (f *fileReader) addSheet(grid *sheet.Grid, err error, use sheetUse) {
	file, used := f.file, &usedSheet{use: use}
	if err == nil {
		used.Locator = grid.Locator
		grid, err = use.oriented(grid)
	}
	var report diag.List
	switch t := f.table(use.table); {
	case err == nil && grid.IsEmpty():
	case use.kind != "" && err != nil:
		file.found.Add(faultsOf(err)...)
		file.unreadable = append(file.unreadable, use.content)
	case use.kind != "":
		file.assets = append(file.assets, &AssetSheet{Kind: use.kind, usedSheet: used, grid: grid})
	case f.tables[use.table] == nil: // it is disabled, so it is only read for the names in it, and its faults do not count
		if err == nil {
			file.mentions[t.Name] = append(file.mentions[t.Name], t.ReadSheet(grid, f.tableShape(use), use.Mapping, nil, &report).Mentions...)
		}
	case err != nil:
		file.parts = append(file.parts, tablePart{used, nil, faultsOf(err)})
	default:
		rows := t.ReadSheet(grid, f.tableShape(use), use.Mapping, f.groups, &report)
		file.parts, used.choice = append(file.parts, tablePart{used, rows, report.Sorted()}), rows.Choice
	}
}

func (r *reader) tableShape(use sheetUse) *sheet.Shape {
	shape := r.table(use.table).Shape()
	shape.Absent = use.absent
	return shape
}
