package loader

import (
	"io/fs"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
)

// SettingsFile is the file that makes a folder a project.
const SettingsFile = "gasctl.yaml"

// Sources is a project as its files have it. Nothing changes one, so goroutines may share it.
type Sources struct {
	settings   *value.Node
	globs      sourceGlobs
	files      []string
	kinds      map[schema.Kind]*family
	tables     Tables
	remarks    remarks
	incomplete map[schema.Kind]bool

	workbooks *workbooks
	whatIf    whatIf
}

// Read reads the project whose settings file is at the root of fsys. Whatever it reports, it
// returns all that could be read.
func Read(fsys fs.FS, report *diag.List) *Sources {
	s := &Sources{kinds: map[schema.Kind]*family{}, incomplete: map[schema.Kind]bool{}}
	root := &yamlFile{typer: typer{report: report}, name: SettingsFile}
	var usable bool
	if s.settings, usable = root.readSettings(fsys); usable {
		s.globs, usable = globsOf(s.settings, report)
	}
	if usable {
		s.files, usable = s.globs.find(fsys, report)
	}
	if !usable {
		root.incomplete = schema.Kinds
	}

	var files []*yamlFile
	var sheetNames []string
	for _, name := range s.files {
		if isYAML(name) {
			files = append(files, &yamlFile{typer: typer{report: report}, name: name})
		} else {
			sheetNames = append(sheetNames, name)
		}
	}
	inParallel(len(files), func(i int) { files[i].take(readYAML(fsys, files[i].name, report)) })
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
		s.kinds[kind] = s.extend(uniqueAssets(declared[kind], report), nil)
	}
	return s
}

// addSheets reads the sheets, and adds their assets to those that YAML has declared.
func (s *Sources) addSheets(fsys fs.FS, files []string, declared map[schema.Kind][]*Asset, report *diag.List) {
	tables := s.extend(uniqueAssets(declared[schema.Tables], new(diag.List)), nil)
	known := &declarations{settings: s.settings, tables: slices.Concat(tables.live, tables.shelved)}
	known.partial = s.incomplete[schema.Tables] || s.incomplete[schema.Attributes]
	var attributes []string
	for _, attribute := range declared[schema.Attributes] {
		attributes = append(attributes, attribute.Name)
	}
	known.attributes = schema.NewNames(attributes)
	sheets := readSheets(fsys, files, known, report)
	s.tables, s.remarks, s.workbooks = sheets.tables, sheets.remarks, sheets.workbooks
	for _, kind := range schema.Kinds {
		if sheets.incomplete[kind] {
			s.incomplete[kind] = true
		}
		batches := slices.Collect(slices.Chunk(sheets.assets[kind], 256))
		typed := make([][]*Asset, len(batches))
		inParallel(len(batches), func(i int) { typed[i] = typeRows(kind, batches[i], report) })
		declared[kind] = append(declared[kind], slices.Concat(typed...)...)
	}
}

func typeRows(kind schema.Kind, rows []sheetAsset, report *diag.List) []*Asset {
	t, shape, assets := typer{report: report}, schema.Of(kind), make([]*Asset, len(rows))
	for i, row := range rows {
		assets[i] = t.asset(kind, shape, row.name, row.pos, row.value)
		assets[i].Faulty = assets[i].Faulty || row.faulty && !assets[i].Disabled
	}
	return assets
}

// Files lists every source, the settings file first, from the project's root and with "/".
func (s *Sources) Files() []string { return append([]string{SettingsFile}, s.files...) }

// IsSource reports whether a file at a path from the project's root is read, or would be if it
// were there.
func (s *Sources) IsSource(path string) bool { return path == SettingsFile || s.globs.match(path) }

// inParallel calls work with each number below n, and waits.
func inParallel(n int, work func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		// A worker takes many jobs, so that its stack grows to what parsing needs only once.
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}

func readYAML(fsys fs.FS, name string, report *diag.List) yaml.File {
	data, err := readSource(fsys, name)
	if found, failed := diag.Of(err); failed {
		report.Add(found...)
		return yaml.File{Source: &diag.Source{File: name}, Broken: true}
	}
	return yaml.Read(name, data, report)
}
