// Package workbook reads all of a project's workbooks and CSV files. It decides what each sheet
// holds, from its name and the setting `sheets`, and returns raw assets and finished tables.
//
// Each file, each sheet of assets and each table keeps its own diagnostics. So the rows of a table can
// be read when they are first needed, and a later version of the project can share what has not changed.
package workbook

import (
	"io/fs"
	"maps"
	"slices"

	"gasctl/diag"
	"gasctl/loader/datatable"
	"gasctl/loader/internal/parallel"
	"gasctl/loader/internal/recalc"
	"gasctl/loader/internal/source"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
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
	Assets     []*AssetSheet        // by file and sheet
	Incomplete map[schema.Kind]bool // kinds that may have assets in what could not be read
	Tables     datatable.Set        // one that has not been read has no rows, and is Incomplete
	Disabled   []*datatable.Table   // they have no rows, only Mentions

	Conversions sheet.Conversions
	Omitted     map[AssetName]sheet.OmittedRow
	Warnings    map[AssetName][]diag.Diagnostic // not reported yet, because the asset's `allow` may be inherited

	Formulas     *recalc.Calculator
	WithFormulas map[string]bool // the files that may have formulas, or that the formulas of another file read

	reader           *reader
	files            []*sheetFile
	rows             map[string]*tableRows // of the tables that have been read
	incompleteTables map[string]bool       // the tables that may have rows in what could not be read
	found            diag.Diagnostics      // in the declarations, the mappings and the files as a whole
	crossSheet       diag.Diagnostics      // see checkAcrossSheets
}

// An Asset is an asset as a sheet has it, before it is decoded.
type Asset struct {
	Name   string
	Pos    diag.Pos
	Extent value.Extent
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
	*mappingIndex
	files    *source.Files
	formulas *recalc.Calculator
	declared *Declarations
	groups   []string
	tables   datatable.Set // declared, with no rows yet
	disabled []*datatable.Table
}

// Options say how much has to be read.
type Options struct {
	Earlier     *Data // another version of the project, whose unchanged files are not read again; or nil
	WithoutRows bool  // leave the rows of the tables to WithTables
}

// Read reads the source files that are not YAML, and the rows of the project's own tables.
func Read(fsys fs.FS, names []string, declared *Declarations, o Options) *Data {
	var report diag.List
	r := &reader{
		files: &source.Files{FS: fsys}, declared: declared, groups: declared.Settings.Get("groups").Texts(),
		tables: datatable.Declare(declared.Tables, fsys, &report), disabled: datatable.DeclareDisabled(declared.Tables),
	}
	r.formulas = recalc.New(names, r.files.Contents)
	data := &Data{
		Incomplete: map[schema.Kind]bool{}, Disabled: r.disabled, Formulas: r.formulas, WithFormulas: map[string]bool{},
		Omitted: map[AssetName]sheet.OmittedRow{}, Warnings: map[AssetName][]diag.Diagnostic{},
		reader: r, rows: map[string]*tableRows{}, incompleteTables: map[string]bool{},
	}
	reuse := newReuse(r, names, o.Earlier)
	if r.mappingIndex = reuse.mappings(); r.mappingIndex == nil {
		r.mappingIndex = newMappingIndex(declared, names)
	}
	report.Add(r.found...)

	fresh := make([]*sheetFile, len(names)) // those that are read now
	readMissing := func() {
		parallel.For(len(names), func(i int) {
			switch {
			case data.files[i] != nil:
				return
			case o.WithoutRows:
				fresh[i] = r.readWithoutRows(names[i])
			default:
				fresh[i] = r.readFile(names[i], func(sheetUse) bool { return true })
			}
			data.files[i] = fresh[i]
		})
	}
	data.files = reuse.unchangedFiles(names)
	readMissing()
	r.warnUnused(data.files, &report)
	data.markIncomplete(r.checkMappings(data.files, &report)...)
	if reuse.dropAssets(data) {
		readMissing()
	}
	for i, file := range data.files {
		data.addFile(file, fresh[i] != nil, &report)
	}
	data.found = report.Sorted()
	data.readAssets()

	var tables []string
	if !o.WithoutRows {
		data.rows, tables = reuse.unchangedRows(data, fresh), slices.Collect(maps.Keys(r.tables))
	}
	data.readTables(tables, fresh)
	return data
}

// addFile records what a file holds, and what may be missing because some of it could not be read.
func (data *Data) addFile(file *sheetFile, isFresh bool, report *diag.List) {
	r := data.reader
	if linked := r.formulas.AddLinks(file.name, file.links); linked != nil && isFresh {
		file.linked = linked
		file.found.Add(r.formulas.StaleLinks(file.name)...)
	}
	report.Add(file.found.Sorted()...)
	if data.Assets = append(data.Assets, file.assets...); file.hasFormulas {
		data.WithFormulas[file.name] = true
	}
	for _, other := range file.linked {
		data.WithFormulas[other] = true
	}
	for name, mentions := range file.mentions {
		t := r.table(name)
		t.Mentions = append(t.Mentions, mentions...)
	}
	if data.markIncomplete(file.unreadable...); file.allUnreadable {
		for _, kind := range schema.Kinds {
			data.Incomplete[kind] = data.Incomplete[kind] || kind != schema.Tables
		}
		for name := range r.tables {
			data.incompleteTables[name] = true
		}
	}
}

// markIncomplete records that some kinds or tables have sheets that could not be read.
func (data *Data) markIncomplete(contents ...content) {
	for _, c := range contents {
		if c.kind != "" {
			data.Incomplete[c.kind] = true
		} else {
			data.incompleteTables[c.table] = true
		}
	}
}

// Report adds all that has been found, except in the rows of the tables for which isWanted is false.
func (data *Data) Report(report *diag.List, isWanted func(table string) bool) {
	report.Add(data.found...)
	report.Add(data.crossSheet...)
	for _, s := range data.Assets {
		report.Add(s.found...)
	}
	for _, name := range slices.Sorted(maps.Keys(data.rows)) {
		if isWanted(name) {
			report.Add(data.rows[name].found...)
		}
	}
}
