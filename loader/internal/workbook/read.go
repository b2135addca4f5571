// Package workbook reads all of a project's workbooks and CSV files. It decides what each sheet
// holds, from its name and the setting `sheets`, and returns raw assets and finished tables.
package workbook

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/csv"
	"gasctl/loader/datatable"
	"gasctl/loader/internal/parallel"
	"gasctl/loader/internal/recalc"
	"gasctl/loader/internal/source"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/loader/xlsx"
	"gasctl/schema"
)

// Declarations is what must be known from YAML before a sheet can be read.
type Declarations struct {
	Settings   *value.Node // typed
	Tables     datatable.Declarations
	Attributes *schema.Names // the names that YAML declares
	Partial    bool          // some YAML could not be read, so there may be more tables and attributes
}

// Data is what the workbooks and CSV files hold.
type Data struct {
	Assets     map[schema.Kind][]Asset // by file, sheet and row
	Incomplete map[schema.Kind]bool    // kinds that may have assets in what could not be read
	Tables     datatable.Set
	Disabled   []*datatable.Table // they have no rows, only Mentions

	Conversions sheet.Conversions
	Omitted     map[AssetName]sheet.OmittedRow
	Warnings    map[AssetName][]diag.Diagnostic // not reported yet, because the asset's `allow` may be inherited

	Formulas     *recalc.Calculator
	WithFormulas map[string]bool // the files that may have formulas, or that the formulas of another file read

	reader *reader
	sheets []*usedSheet // in the order in which they were read
}

func newData(r *reader) *Data {
	return &Data{
		Assets: map[schema.Kind][]Asset{}, Incomplete: map[schema.Kind]bool{}, Tables: r.tables, Disabled: r.disabled,
		Conversions: sheet.Conversions{}, Omitted: map[AssetName]sheet.OmittedRow{}, Warnings: map[AssetName][]diag.Diagnostic{},
		Formulas: r.formulas, WithFormulas: map[string]bool{}, reader: r,
	}
}

// An Asset is an asset as a sheet has it, before it is decoded.
type Asset struct {
	Name   string
	Pos    diag.Pos
	Value  *value.Node // a raw Map; a blank cell has no entry, and a cell whose fault is reported is Invalid
	Faulty bool        // an error has been reported in its rows
	Joins  bool        // it adds to the lists of an asset that is defined elsewhere
}

// An AssetName identifies an asset.
type AssetName struct {
	Kind schema.Kind
	Name string
}

// A reader holds what is needed to read any of the files. Its goroutines share it.
type reader struct {
	files    *source.Files
	formulas *recalc.Calculator
	declared *Declarations
	report   *diag.List
	groups   []string
	tables   datatable.Set // declared, with no rows yet
	disabled []*datatable.Table
	contents contentIndex
	mappings []*sheetMapping
	byFile   map[string][]int // indexes into mappings, by the file that they spell out
	patterns []int            // those whose file is a pattern
}

// A sheetFile is the result of reading one file.
type sheetFile struct {
	name string
	read []*usedSheet
	// hasFormulas is also set if some sheet was not read, and so may have them.
	hasFormulas   bool
	linked        []string // the other workbooks of the project that its formulas read
	rows          []*datatable.Part
	assets        []assetSheet // they wait until all attributes are known
	unreadable    []content    // what is in its sheets that could not be read
	allUnreadable bool         // it could not be opened, so it may hold anything
	unused        []unusedSheet
	mappings      []*sheetMapping        // those whose `file` matches it
	matched       map[*sheetMapping]bool // those whose `sheet` it has
	used          map[*sheetMapping]bool
	overriddenBy  map[*sheetMapping]*sheetMapping // for each mapping, an earlier one that has taken its sheet
}

// Read reads the source files that are not YAML, and the rows of the project's own tables.
func Read(fsys fs.FS, files []string, declared *Declarations, report *diag.List) *Data {
	r := &reader{files: &source.Files{FS: fsys}, declared: declared, report: report, groups: declared.Settings.Get("groups").Texts()}
	r.formulas = recalc.New(files, r.files.Contents)
	r.contents = newContentIndex(declared.Tables.Tables)
	r.tables = datatable.Declare(declared.Tables, fsys, report)
	r.disabled = datatable.DeclareDisabled(declared.Tables)
	r.readMappings()
	read := make([]*sheetFile, len(files))
	for i, name := range files {
		read[i] = &sheetFile{name: name, mappings: r.mappingsOf(name)}
		for _, m := range read[i].mappings {
			m.files++
		}
	}
	parallel.For(len(read), func(i int) { r.readFile(read[i]) })
	r.warnUnused(read)
	r.checkMappings(read)

	data := newData(r)
	parts := map[*datatable.Table][]*datatable.Part{}
	var waiting []assetSheet
	for _, file := range read {
		if file.linked != nil {
			report.Add(r.formulas.StaleLinks(file.name)...)
		}
		data.addFile(file)
		waiting = append(waiting, file.assets...)
		for _, part := range file.rows {
			if r.tables[part.Table.Name] != part.Table {
				part.Table.Mentions = append(part.Table.Mentions, part.Mentions...)
				continue
			}
			parts[part.Table] = append(parts[part.Table], part)
			data.Conversions[part.Source()] = append(data.Conversions[part.Source()], part.Conversions...)
		}
	}
	r.readAssets(waiting, data)
	r.checkAbsentColumns(data.sheets)
	r.warnUnusedRows(data.sheets)
	tables := slices.Collect(maps.Values(r.tables))
	parallel.For(len(tables), func(i int) { tables[i].Finish(parts[tables[i]], report) })
	return data
}

// addFile records which sheets of a file were read, and what may be missing because others were not.
func (data *Data) addFile(file *sheetFile) {
	if data.sheets = append(data.sheets, file.read...); file.hasFormulas {
		data.WithFormulas[file.name] = true
	}
	for _, other := range file.linked {
		data.WithFormulas[other] = true
	}
	for _, unreadable := range file.unreadable {
		if t := data.Tables[unreadable.table]; t != nil {
			t.Incomplete = true
		} else if unreadable.kind != "" {
			data.Incomplete[unreadable.kind] = true
		}
	}
	if file.allUnreadable {
		for _, kind := range schema.Kinds {
			data.Incomplete[kind] = data.Incomplete[kind] || kind != schema.Tables
		}
		for _, t := range data.Tables {
			t.Incomplete = true
		}
	}
}

// fail reports an error of the xlsx or csv package, which is a diagnostic.
func (r *reader) fail(err error) {
	if fault, ok := errors.AsType[diag.Diagnostic](err); ok {
		r.report.Add(fault)
	}
}

func (r *reader) readFile(file *sheetFile) {
	file.matched, file.used, file.overriddenBy = map[*sheetMapping]bool{}, map[*sheetMapping]bool{}, map[*sheetMapping]*sheetMapping{}
	mappings := slices.Clone(file.mappings)
	switch strings.ToLower(path.Ext(file.name)) {
	case ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".et":
		r.readWorkbook(file, mappings)
	case ".csv", ".tsv":
		r.readText(file, mappings)
	default:
		// Any other file is ignored, unless `sheets` names its extension, as in data/*.txt.
		mappings = slices.DeleteFunc(mappings, func(m *sheetMapping) bool { return path.Ext(m.file) != path.Ext(file.name) })
		if len(mappings) > 0 {
			r.readText(file, mappings)
		}
	}
}

func (r *reader) readText(file *sheetFile, mappings []*sheetMapping) {
	name := sheet.FileStem(file.name)
	uses := r.usesOf(file, name, name, false, mappings)
	if len(uses) == 0 {
		file.unused = append(file.unused, unusedSheet{diag.InFile(file.name), name, false})
	}
	allowAbsent(uses)
	for _, use := range r.readable(file, uses) {
		grid, err := r.readCSV(file.name, use)
		r.take(file, grid, err, use)
	}
}

func (r *reader) readCSV(name string, use sheetUse) (*sheet.Grid, error) {
	data, err := r.files.Read(name)
	if err != nil {
		return nil, err
	}
	return csv.Read(name, data, use.encoding, func(g *sheet.Grid) (int32, int) {
		if turned, err := use.turned(g); err == nil {
			g = turned
		}
		return sheet.FindHeader(g, r.shapeFor(g, use, r.declared.Attributes), use.Mapping)
	})
}

func (r *reader) readWorkbook(file *sheetFile, mappings []*sheetMapping) {
	book, err := r.files.Open(file.name)
	if file.allUnreadable = err != nil; err != nil {
		r.fail(err)
		return
	}
	file.linked = r.formulas.AddLinks(file.name, book.LinkTargets())
	only := r.onlySheet(book, sheet.FileStem(file.name))
	usesOf := make([][]sheetUse, len(book.Sheets))
	for i, s := range book.Sheets {
		called := s.Name
		if s == only {
			called = sheet.FileStem(file.name)
		}
		usesOf[i] = r.usesOf(file, s.Name, called, s.Hidden, mappings)
	}
	allowAbsent(usesOf...)
	for i, s := range book.Sheets {
		uses := usesOf[i]
		if len(uses) == 0 {
			file.unused = append(file.unused, unusedSheet{diag.Pos{Source: &diag.Source{File: file.name, Sheet: s.Name}}, s.Name, s.Hidden})
		}
		if uses = r.readable(file, uses); len(uses) == 0 {
			file.hasFormulas = true
			continue
		}
		before := book.Results().Formulas
		grid, err := book.Read(s)
		if err == nil && book.Results().Formulas > before {
			file.hasFormulas = true
			grid, err = r.checkResults(book, grid)
		}
		for _, use := range uses {
			r.take(file, grid, err, use)
		}
	}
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
	says := func(s xlsx.Sheet) bool { return r.contents.named(s.Name) != content{} }
	if r.contents.named(stem) == (content{}) || slices.ContainsFunc(sheets, says) {
		return xlsx.Sheet{}
	}
	for len(sheets) > 1 {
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

// take reads a table's sheet at once, so that its grid need not be kept.
func (r *reader) take(file *sheetFile, grid *sheet.Grid, err error, use sheetUse) {
	used := &usedSheet{use: use}
	if err == nil {
		used.Locator = grid.Locator
		grid, err = use.turned(grid)
	}
	switch {
	case r.isDisabled(use):
		if err == nil && !grid.IsEmpty() {
			file.rows = append(file.rows, r.table(use).ReadSheet(grid, r.tableShape(use), use.Mapping, nil, new(diag.List)))
		}
	case err != nil:
		r.fail(err)
		file.unreadable = append(file.unreadable, use.content)
	case grid.IsEmpty():
	case use.kind != "":
		file.read, file.assets = append(file.read, used), append(file.assets, assetSheet{grid, used})
	default:
		part := r.table(use).ReadSheet(grid, r.tableShape(use), use.Mapping, r.groups, r.report)
		file.read, file.rows, used.choice = append(file.read, used), append(file.rows, part), part.Choice
	}
}

func (r *reader) tableShape(use sheetUse) *sheet.Shape {
	shape := r.table(use).Shape()
	shape.Absent = use.absent
	return shape
}
