package loader

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/datatable"
	"gasctl/loader/internal/decode"
	"gasctl/loader/internal/parallel"
	"gasctl/loader/internal/source"
	"gasctl/loader/internal/workbook"
	"gasctl/loader/value"
	"gasctl/schema"
)

// SettingsFile is the file that makes a folder a project.
const SettingsFile = "gasctl.yaml"

// Sources is a project before overrides. It never changes, so goroutines may share it.
type Sources struct {
	settings   *value.Node
	globs      source.Globs
	files      []string
	kinds      map[schema.Kind]*assetSet
	tables     datatable.Set
	incomplete map[schema.Kind]bool

	sheets   *workbook.Data
	whatIf   whatIf
	question *question // nil if the whole project is wanted

	// Each file and sheet keeps its own assets and diagnostics, so that a later version can share them.
	yamlFiles map[string]*yamlFile
	decoded   map[*workbook.AssetSheet]*decodedSheet
	found     diag.Diagnostics // all but those that sheets.Report gives
}

// A decodedSheet is the typed assets of one sheet.
type decodedSheet struct {
	assets []*Asset
	found  diag.List
}

// Read reads the project whose settings file is at the root of fsys. Whatever it reports, it
// returns all that could be read.
func Read(fsys fs.FS, report *diag.List) *Sources { return (*Sources)(nil).ReadAgain(fsys, report) }

// ReadAgain is Read for another version of the same project. It parses only the files whose bytes differ, and the
// sheets that depend on those. Every other asset and table is the same pointer as in s.
func (s *Sources) ReadAgain(fsys fs.FS, report *diag.List) *Sources {
	fresh := read(fsys, readOptions{earlier: s})
	fresh.report(report, func(string) bool { return true })
	return fresh
}

// report adds the faults of the files, except those in the rows of the tables that are not wanted.
func (s *Sources) report(report *diag.List, isWanted func(table string) bool) {
	report.Add(s.found...)
	s.sheets.Report(report, isWanted)
}

// readOptions say how much has to be read.
type readOptions struct {
	earlier     *Sources // whose unchanged files are not parsed again; may be nil
	withoutRows bool
	only        []schema.Kind // if there are any, a YAML file that seems to have none of them is not parsed
}

func read(fsys fs.FS, o readOptions) *Sources {
	var report diag.List
	earlier := cmp.Or(o.earlier, new(Sources))
	root := readYAMLFile(fsys, SettingsFile, earlier.yamlFiles[SettingsFile], nil)
	s := &Sources{
		settings: root.settings, kinds: map[schema.Kind]*assetSet{}, incomplete: map[schema.Kind]bool{},
		yamlFiles: map[string]*yamlFile{}, decoded: map[*workbook.AssetSheet]*decodedSheet{},
	}
	usable := root.usable
	if usable {
		s.globs, usable = source.NewGlobs(s.settings, &report)
	}
	if usable {
		s.files, usable = s.globs.Find(fsys, &report)
	}
	for _, kind := range schema.Kinds {
		s.incomplete[kind] = !usable
	}

	yamlNames := slices.DeleteFunc(slices.Clone(s.files), func(name string) bool { return !source.IsYAML(name) })
	files := make([]*yamlFile, len(yamlNames))
	parallel.For(len(files), func(i int) { files[i] = readYAMLFile(fsys, yamlNames[i], earlier.yamlFiles[yamlNames[i]], o.only) })
	declared := map[schema.Kind][]*Asset{}
	for _, file := range append(files, root) {
		s.yamlFiles[file.name] = file
		report.Add(file.found...)
		for _, asset := range file.assets {
			declared[asset.Kind] = append(declared[asset.Kind], asset)
		}
		for _, kind := range file.incomplete {
			s.incomplete[kind] = true
		}
	}

	s.sheets = workbook.Read(fsys, slices.DeleteFunc(slices.Clone(s.files), source.IsYAML), s.forSheets(declared),
		workbook.Options{Earlier: earlier.sheets, WithoutRows: o.withoutRows})
	s.tables = s.sheets.Tables
	for _, sheet := range s.sheets.Assets {
		decoded := earlier.decoded[sheet]
		if decoded == nil {
			decoded = decodeSheet(sheet)
		}
		s.decoded[sheet], declared[sheet.Kind] = decoded, append(declared[sheet.Kind], decoded.assets...)
		report.Add(decoded.found.Sorted()...)
	}
	for _, kind := range schema.Kinds {
		s.incomplete[kind] = s.incomplete[kind] || s.sheets.Incomplete[kind]
		s.kinds[kind] = s.assemble(declared[kind], earlier.kinds[kind], &report)
	}
	s.found = report.Sorted()
	return s
}

// forSheets returns what YAML declares that the sheets need.
func (s *Sources) forSheets(declared map[schema.Kind][]*Asset) *workbook.Declarations {
	known := &workbook.Declarations{Settings: s.settings, Partial: s.incomplete[schema.Tables] || s.incomplete[schema.Attributes]}
	known.Tables = datatable.Declarations{
		Tables: s.declarations(declared[schema.Tables]), Types: s.declarations(declared[schema.Types]), Partial: known.Partial || s.incomplete[schema.Types],
	}
	var attributes []string
	for _, attribute := range declared[schema.Attributes] {
		attributes = append(attributes, attribute.Name)
	}
	known.Attributes = schema.NewNames(attributes)
	return known
}

func decodeSheet(sheet *workbook.AssetSheet) *decodedSheet {
	decoded, batches := new(decodedSheet), slices.Collect(slices.Chunk(sheet.Assets, 256))
	sheet.Assets = nil // so that the raw trees can be freed
	typed := make([][]*Asset, len(batches))
	parallel.For(len(batches), func(i int) { typed[i] = decodeRows(sheet.Kind, batches[i], &decoded.found) })
	decoded.assets = slices.Concat(typed...)
	return decoded
}

// declarations returns what YAML says of the tables or the types. A disabled one is decoded as far as it can be,
// because the names in its rows decide what ships.
func (s *Sources) declarations(assets []*Asset) (all []datatable.Declaration) {
	declared := uniqueAssets(assets, new(diag.List))
	asEnabled := slices.Clone(declared)
	for i, asset := range declared {
		if asset.raw != nil {
			enabled := *asset
			enabled.decode(decode.Quiet(), schema.Of(asset.Kind), asset.raw)
			enabled.Disabled, asEnabled[i] = false, &enabled
		}
	}
	set, enabledSet := s.extend(declared, nil), s.extend(asEnabled, nil)
	for i, asset := range declared {
		t := set.result(asset)
		if t.Disabled {
			t = enabledSet.result(asEnabled[i])
		}
		all = append(all, datatable.Declaration{
			Name: t.Name, Pos: t.Pos, Value: t.Value, Template: t.Template, Disabled: asset.Disabled, Partial: t.Partial, Allows: t.Allows,
		})
	}
	return all
}

func decodeRows(kind schema.Kind, rows []workbook.Asset, report *diag.List) []*Asset {
	d, shape, assets := decode.New(report), schema.Of(kind), make([]*Asset, len(rows))
	for i, row := range rows {
		assets[i] = decodeAsset(d, kind, shape, row.Name, row.Pos, row.Value)
		assets[i].joins, assets[i].extent = row.Joins, row.Extent
		assets[i].Faulty = assets[i].Faulty || row.Faulty && !assets[i].Disabled
	}
	return assets
}

// Files lists every source, the settings file first, from the project's root and with "/".
func (s *Sources) Files() []string { return append([]string{SettingsFile}, s.files...) }

// IsSource reports whether a file at a path from the project's root is read, or would be if it
// were there.
func (s *Sources) IsSource(path string) bool { return path == SettingsFile || s.globs.Match(path) }

// LooksLikeSource reports whether a file's name is of the sort that any project reads.
func LooksLikeSource(file string) bool {
	name := filepath.Base(file)
	return !source.IsIgnored(name) && (source.IsYAML(name) || slices.Contains(source.SheetExtensions, strings.ToLower(path.Ext(name))))
}

// NamedFiles returns a function that reports whether a path column names a file, which need not exist.
// The file is given by its path from the project's root.
func (s *Sources) NamedFiles() func(file string) bool { return s.tables.NamedFiles() }
