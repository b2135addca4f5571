package loader

import (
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
	"gasctl/loader/yaml"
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

	sheets *workbook.Data
	whatIf whatIf
}

// Read reads the project whose settings file is at the root of fsys. Whatever it reports, it
// returns all that could be read.
func Read(fsys fs.FS, report *diag.List) *Sources {
	s := &Sources{kinds: map[schema.Kind]*assetSet{}, incomplete: map[schema.Kind]bool{}}
	root := &yamlFile{Decoder: decode.New(report), report: report, name: SettingsFile}
	var usable bool
	if s.settings, usable = root.readSettings(fsys); usable {
		s.globs, usable = source.NewGlobs(s.settings, report)
	}
	if usable {
		s.files, usable = s.globs.Find(fsys, report)
	}
	if !usable {
		root.incomplete = schema.Kinds
	}

	var files []*yamlFile
	var sheetNames []string
	for _, name := range s.files {
		if source.IsYAML(name) {
			files = append(files, &yamlFile{Decoder: decode.New(report), report: report, name: name})
		} else {
			sheetNames = append(sheetNames, name)
		}
	}
	parallel.For(len(files), func(i int) { files[i].take(readYAML(fsys, files[i].name, report)) })
	declared := map[schema.Kind][]*Asset{}
	for _, file := range append(files, root) {
		for _, asset := range file.assets {
			declared[asset.Kind] = append(declared[asset.Kind], asset)
		}
		for _, kind := range file.incomplete {
			s.incomplete[kind] = true
		}
	}

	s.addSheets(fsys, sheetNames, declared, report)
	for _, kind := range schema.Kinds {
		s.kinds[kind] = s.assemble(declared[kind], nil, report)
	}
	return s
}

// addSheets reads the sheets, and adds their assets to those that YAML has declared.
func (s *Sources) addSheets(fsys fs.FS, files []string, declared map[schema.Kind][]*Asset, report *diag.List) {
	known := &workbook.Declarations{Settings: s.settings, Partial: s.incomplete[schema.Tables] || s.incomplete[schema.Attributes]}
	known.Tables = datatable.Declarations{
		Tables: s.declarations(declared[schema.Tables]), Types: s.declarations(declared[schema.Types]), Partial: known.Partial || s.incomplete[schema.Types],
	}
	var attributes []string
	for _, attribute := range declared[schema.Attributes] {
		attributes = append(attributes, attribute.Name)
	}
	known.Attributes = schema.NewNames(attributes)
	sheets := workbook.Read(fsys, files, known, report)
	s.tables, s.sheets = sheets.Tables, sheets
	for _, kind := range schema.Kinds {
		if sheets.Incomplete[kind] {
			s.incomplete[kind] = true
		}
		batches := slices.Collect(slices.Chunk(sheets.Assets[kind], 256))
		delete(sheets.Assets, kind) // so that the raw trees can be freed
		typed := make([][]*Asset, len(batches))
		parallel.For(len(batches), func(i int) { typed[i] = decodeRows(kind, batches[i], report) })
		declared[kind] = append(declared[kind], slices.Concat(typed...)...)
	}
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
		assets[i].joins = row.Joins
		assets[i].Faulty = assets[i].Faulty || row.Faulty && !assets[i].Disabled
	}
	return assets
}

// Files lists every source, the settings file first, from the project's root and with "/".
func (s *Sources) Files() []string { return append([]string{SettingsFile}, s.files...) }

// IsSource reports whether a file at a path from the project's root is read, or would be if it
// were there.
func (s *Sources) IsSource(path string) bool { return path == SettingsFile || s.globs.Match(path) }

func readYAML(fsys fs.FS, name string, report *diag.List) yaml.File {
	data, err := source.ReadFile(fsys, name)
	if found, failed := diag.Of(err); failed {
		report.Add(found...)
		return yaml.File{Source: &diag.Source{File: name}, Broken: true}
	}
	return yaml.Read(name, data, report)
}

// LooksLikeSource reports whether a file's name is of the sort that any project reads.
func LooksLikeSource(file string) bool {
	name := filepath.Base(file)
	return !source.IsIgnored(name) && (source.IsYAML(name) || slices.Contains(source.SheetExtensions, strings.ToLower(path.Ext(name))))
}

// NamedFiles returns a function that reports whether a path column names a file, which need not exist.
// The file is given by its path from the project's root.
func (s *Sources) NamedFiles() func(file string) bool { return s.tables.NamedFiles() }

// ReadAgain is Read for another version of the same project.
func (s *Sources) ReadAgain(fsys fs.FS, report *diag.List) *Sources { return Read(fsys, report) }
