package loader

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/csv"
	"gasctl/loader/recalc"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/loader/xlsx"
	"gasctl/schema"
)

// declarations is what YAML must have said before a sheet can be read.
type declarations struct {
	settings   *value.Node   // typed
	tables     []*Asset      // typed and extended, templates and disabled ones too; `rows` is still raw
	attributes *schema.Names // the names that YAML declares
	partial    bool          // some YAML could not be read, so there may be more tables and attributes
}

// sheetData is what the workbooks and CSV files hold.
type sheetData struct {
	assets     map[schema.Kind][]sheetAsset // by file, sheet and row
	incomplete map[schema.Kind]bool         // kinds that may have assets in what could not be read
	tables     Tables
	workbooks  *workbooks
	remarks
}

// A sheetAsset is an asset as a sheet has it, not yet typed.
type sheetAsset struct {
	name   string
	pos    diag.Pos
	value  *value.Node // a raw Map; a blank cell has no entry, and a cell whose fault is reported is Invalid
	faulty bool        // an error has been reported in its rows
}

// A sheetReader holds what the files are read by. Its goroutines share it.
type sheetReader struct {
	files    *sourceFiles
	formulas *recalc.Calculator
	declared *declarations
	report   *diag.List
	groups   []string
	tables   Tables // declared, with no rows yet
	holdings holdings
	mappings []*sheetMapping
	byFile   map[string][]int // indexes into mappings, by the file that they spell out
	patterns []int            // those whose file is a pattern
}

// A sheetFile is what one file has given.
type sheetFile struct {
	name string
	read []usedSheet
	// hasFormulas is also set if some sheet was not read, and so may have them.
	hasFormulas bool
	linked      []string // the other workbooks of the project that its formulas read
	rows        []*tablePart
	assets      []assetSheet // they wait until all attributes are known
	lost        []holding    // what it holds in sheets that could not be read
	lostAll     bool         // it could not be opened, so it may hold anything
	unused      []unusedSheet
	mappings    []*sheetMapping        // whose `file` it matches
	matched     map[*sheetMapping]bool // whose `sheet` it has
	used        map[*sheetMapping]bool
	beaten      map[*sheetMapping]*sheetMapping // for one that has lost a sheet, the one that took it
}

// readSheets reads the source files that are not YAML, and the rows of the project's own tables.
func readSheets(fsys fs.FS, files []string, declared *declarations, report *diag.List) *sheetData {
	r := &sheetReader{files: &sourceFiles{fsys: fsys}, declared: declared, report: report, groups: declared.settings.Get("groups").Texts()}
	r.formulas = recalc.New(files, r.files.contents)
	r.holdings = newHoldings(declared.tables)
	r.tables = declareTables(declared, r.holdings, &folderIndex{fsys: fsys}, report)
	r.readMappings()
	read := make([]*sheetFile, len(files))
	for i, name := range files {
		read[i] = &sheetFile{name: name}
	}
	inParallel(len(read), func(i int) { r.readFile(read[i]) })
	r.warnUnused(read)
	r.checkMappings(read)

	data := &sheetData{assets: map[schema.Kind][]sheetAsset{}, incomplete: map[schema.Kind]bool{}, tables: r.tables}
	data.remarks = newRemarks()
	data.workbooks = newWorkbooks(r, read)
	parts := map[*Table][]*tablePart{}
	var waiting []assetSheet
	for _, file := range read {
		if file.linked != nil {
			report.Add(r.formulas.StaleLinks(file.name)...)
		}
		data.noteLost(file)
		waiting = append(waiting, file.assets...)
		for _, part := range file.rows {
			parts[part.table] = append(parts[part.table], part)
			data.addTablePart(part)
		}
	}
	r.readAssets(waiting, data)
	tables := slices.Collect(maps.Values(r.tables))
	inParallel(len(tables), func(i int) { tables[i].finish(parts[tables[i]], report) })
	return data
}

func (data *sheetData) noteLost(file *sheetFile) {
	for _, lost := range file.lost {
		if t := data.tables[lost.table]; t != nil {
			t.Incomplete = true
		} else if lost.kind != "" {
			data.incomplete[lost.kind] = true
		}
	}
	if file.lostAll {
		for _, kind := range schema.Kinds {
			data.incomplete[kind] = data.incomplete[kind] || kind != schema.Tables
		}
		for _, t := range data.tables {
			t.Incomplete = true
		}
	}
}

// fail reports an error of the xlsx or csv package, which is a diagnostic.
func (r *sheetReader) fail(err error) {
	if fault, ok := errors.AsType[diag.Diagnostic](err); ok {
		r.report.Add(fault)
	}
}

func (r *sheetReader) readFile(file *sheetFile) {
	file.mappings = r.mappingsOf(file.name)
	file.matched, file.used, file.beaten = map[*sheetMapping]bool{}, map[*sheetMapping]bool{}, map[*sheetMapping]*sheetMapping{}
	mappings := slices.Clone(file.mappings)
	switch strings.ToLower(path.Ext(file.name)) {
	case ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".et":
		r.readWorkbook(file, mappings)
	case ".csv", ".tsv":
		r.readText(file, mappings)
	default:
		// Any other file is none of ours, unless `sheets` asks for that very ending, as in data/*.txt.
		mappings = slices.DeleteFunc(mappings, func(m *sheetMapping) bool { return path.Ext(m.file) != path.Ext(file.name) })
		if len(mappings) > 0 {
			r.readText(file, mappings)
		}
	}
}

// FileStem returns a file's name without its folder and its ending.
func FileStem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func (r *sheetReader) readText(file *sheetFile, mappings []*sheetMapping) {
	name := FileStem(file.name)
	uses := r.usesOf(file, name, name, false, mappings)
	if len(uses) == 0 {
		file.unused = append(file.unused, unusedSheet{diag.InFile(file.name), name, false})
	}
	for _, use := range r.readable(file, uses) {
		grid, err := r.readCSV(file.name, use)
		r.take(file, grid, err, use)
	}
}

func (r *sheetReader) readCSV(name string, use sheetUse) (*sheet.Grid, error) {
	data, err := r.files.read(name)
	if err != nil {
		return nil, err
	}
	return csv.Read(name, data, use.encoding, func(g *sheet.Grid) (int32, int) {
		return sheet.FindHeader(g, r.shapeFor(g, use, r.declared.attributes), use.Mapping)
	})
}

func (r *sheetReader) readWorkbook(file *sheetFile, mappings []*sheetMapping) {
	book, err := r.files.open(file.name)
	if file.lostAll = err != nil; err != nil {
		r.fail(err)
		return
	}
	file.linked = r.formulas.AddLinks(file.name, book.LinkTargets())
	only := r.onlySheet(book, FileStem(file.name))
	for _, s := range book.Sheets {
		called := s.Name
		if s == only {
			called = FileStem(file.name)
		}
		uses := r.usesOf(file, s.Name, called, s.Hidden, mappings)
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
func (r *sheetReader) checkResults(book *xlsx.Workbook, grid *sheet.Grid) (*sheet.Grid, error) {
	file, soFar := grid.Source.File, book.Results()
	if !book.MayBeStale && (soFar.Zeros == 0 || soFar.Others > 0 || !r.formulas.AllResultsAreZero(file)) {
		return grid, nil
	}
	wrong, unchecked, err := r.formulas.CheckSaved(recalc.SheetName{File: file, Sheet: grid.Source.Sheet})
	if err != nil {
		return nil, err
	}
	grid = grid.With(wrong)
	if r.declared.settings.Get("warnings").Get(string(diag.CannotRecalculate)).TextOr("") != "off" {
		grid.Unchecked = unchecked
	}
	return grid, nil
}

// onlySheet returns the sheet that goes by its file's name, if there is one. Notes and hidden
// sheets do not count against it, nor the empty ones that some programs start a workbook with.
func (r *sheetReader) onlySheet(book *xlsx.Workbook, stem string) xlsx.Sheet {
	sheets := slices.DeleteFunc(slices.Clone(book.Sheets), func(s xlsx.Sheet) bool { return s.Hidden || sheet.MarksNotes(s.Name) })
	says := func(s xlsx.Sheet) bool { return r.holdings.named(s.Name) != holding{} }
	if r.holdings.named(stem) == (holding{}) || slices.ContainsFunc(sheets, says) {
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
func (r *sheetReader) take(file *sheetFile, grid *sheet.Grid, err error, use sheetUse) {
	if err == nil && !grid.IsEmpty() {
		file.read = append(file.read, usedSheet{grid.Locator, use})
	}
	switch {
	case err != nil:
		r.fail(err)
		file.lost = append(file.lost, use.holding)
	case grid.IsEmpty():
	case use.kind != "":
		file.assets = append(file.assets, assetSheet{grid, use})
	default:
		file.rows = append(file.rows, r.tables[use.table].readSheet(grid, use.Mapping, r.groups, r.report))
	}
}
