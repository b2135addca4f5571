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
	yamlFiles []*yamlFile // those of files, and then the settings file
	decoded   map[*workbook.AssetSheet]*decodedSheet
	unlisted  diag.Diagnostics // the faults in finding the files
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
	fresh := read(fsys, s, false)
	fresh.report(report, func(string) bool { return true })
	return fresh
}

// report adds the faults of the files, except those in the rows of the tables that are not wanted.
func (s *Sources) report(report *diag.List, isWanted func(table string) bool) {
	report.Add(s.found...)
	s.sheets.Report(report, isWanted)
}

// read shares the unchanged files of the earlier sources, which may be nil. With skim, it leaves
// the rows of the tables to be read later, and so too the YAML files that skimYAML takes.
func read(fsys fs.FS, earlier *Sources, skim bool) *Sources {
	earlier = cmp.Or(earlier, new(Sources))
	before := map[string]*yamlFile{}
	for _, file := range earlier.yamlFiles {
		before[file.name] = file
	}
	var report diag.List
	root := readYAMLFile(fsys, SettingsFile, before[SettingsFile], false)
	s := &Sources{settings: root.settings, incomplete: map[schema.Kind]bool{}, decoded: map[*workbook.AssetSheet]*decodedSheet{}}
	usable := root.usable
	if usable {
		s.globs, usable = source.NewGlobs(s.settings, &report)
	}
	if usable {
		s.files, usable = s.globs.Find(fsys, &report)
	}
	s.unlisted = report.Sorted()

	names := slices.DeleteFunc(slices.Clone(s.files), func(name string) bool { return !source.IsYAML(name) })
	s.yamlFiles = append(make([]*yamlFile, len(names)), root)
	parallel.For(len(names), func(i int) { s.yamlFiles[i] = readYAMLFile(fsys, names[i], before[names[i]], skim) })
	for _, kind := range schema.Kinds {
		s.incomplete[kind] = !usable
	}

	names = slices.DeleteFunc(slices.Clone(s.files), source.IsYAML)
	s.sheets = workbook.Read(fsys, names, s.forSheets(s.collectYAML()), workbook.Options{Earlier: earlier.sheets, WithoutRows: skim})
	s.tables = s.sheets.Tables
	for _, sheet := range s.sheets.Assets {
		if s.decoded[sheet] = earlier.decoded[sheet]; s.decoded[sheet] == nil {
			s.decoded[sheet] = decodeSheet(sheet)
		}
	}
	s.assembleAll(earlier)
	return s
}

// collectYAML returns the assets of the YAML files, and records the kinds that may have more.
func (s *Sources) collectYAML() map[schema.Kind][]*Asset {
	declared := map[schema.Kind][]*Asset{}
	for _, file := range s.yamlFiles {
		for _, asset := range file.assets {
			declared[asset.Kind] = append(declared[asset.Kind], asset)
		}
		for _, kind := range file.incomplete {
			s.incomplete[kind] = true
		}
	}
	return declared
}

// assembleAll makes the set of each kind from the files and sheets, and gathers their faults.
func (s *Sources) assembleAll(earlier *Sources) {
	var report diag.List
	report.Add(s.unlisted...)
	for _, file := range s.yamlFiles {
		report.Add(file.found...)
	}
	declared := s.collectYAML()
	for _, sheet := range s.sheets.Assets {
		declared[sheet.Kind] = append(declared[sheet.Kind], s.decoded[sheet].assets...)
		report.Add(s.decoded[sheet].found.Sorted()...)
	}
	s.kinds = map[schema.Kind]*assetSet{}
	for _, kind := range schema.Kinds {
		s.incomplete[kind] = s.incomplete[kind] || s.sheets.Incomplete[kind]
		s.kinds[kind] = s.assemble(declared[kind], earlier.kinds[kind], &report)
	}
	s.found = report.Sorted()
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
