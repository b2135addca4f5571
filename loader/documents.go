package loader

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/internal/source"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
)

// formatVersion is the newest `gasctl` setting that this program reads.
const formatVersion = 1

// A yamlFile is the assets and settings in the documents of one file. It does not change once it is read.
type yamlFile struct {
	name  string
	hash  uint64 // of its bytes; 0 if it has not been parsed
	found diag.Diagnostics

	unparsed []byte // its bytes, if it has only been skimmed

	assets     []*Asset
	incomplete []schema.Kind // kinds that may have assets in what could not be read

	// Only the settings file has these. Unless the settings are usable, nothing else can be read.
	settings *value.Node
	usable   bool
}

// A yamlReader fills a yamlFile.
type yamlReader struct {
	*yamlFile
	*decode.Decoder
	report      *diag.List
	rawSettings []value.Field
}

// readYAMLFile returns the earlier result, which may be nil, if the file has not changed.
func readYAMLFile(fsys fs.FS, name string, earlier *yamlFile, skim bool) *yamlFile {
	if wasRead := earlier != nil && earlier.hash != 0; wasRead && source.IsKnownUnchanged(fsys, name) {
		return earlier
	}
	data, err := source.ReadFile(fsys, name)
	if err == nil && earlier != nil && earlier.hash == xxhash.Sum64(data) {
		return earlier
	}
	if err == nil && skim {
		if file := skimYAML(name, data); file != nil {
			return file
		}
	}
	return parseYAML(name, data, err)
}

// parseYAML takes the bytes of a file, or the error of reading it.
func parseYAML(name string, data []byte, err error) *yamlFile {
	var report diag.List
	f := &yamlReader{yamlFile: &yamlFile{name: name}, Decoder: decode.New(&report), report: &report}
	file := yaml.File{Source: &diag.Source{File: name}, Broken: true}
	if found, failed := diag.Of(err); failed {
		report.Add(found...)
	} else {
		file, f.hash = yaml.Read(name, data, &report), xxhash.Sum64(data)
	}
	if name == SettingsFile {
		f.settings, f.usable = f.readSettings(file)
	} else {
		f.take(file)
	}
	f.found = report.Sorted()
	return f.yamlFile
}

func (f *yamlReader) readSettings(file yaml.File) (settings *value.Node, usable bool) {
	pos := diag.Pos{Source: file.Source}
	broken := file.Broken || slices.ContainsFunc(file.Documents, func(n *value.Node) bool { return n.Is(value.Invalid) })
	if broken || f.isNewer(file) {
		version := value.Field{Key: "gasctl", Pos: pos, Value: &value.Node{Pos: pos}}
		return &value.Node{Kind: value.Map, Pos: pos, Fields: []value.Field{version}}, false
	}
	f.take(file)
	f.Owner, pos.Line, pos.Column = "", 1, 1
	return f.Value(&value.Node{Kind: value.Map, Pos: pos, Fields: f.rawSettings}, schema.Settings(), decode.Subject{}), true
}

// isNewer refuses a project in a later format, before its new fields are reported as mistakes.
func (f *yamlReader) isNewer(file yaml.File) bool {
	for _, document := range file.Documents {
		if written := looseValue(document, "gasctl"); written.Is(value.Raw) {
			if version, fault := written.Float(); fault == nil && version > formatVersion {
				f.report.Add(diag.New(written.Pos, diag.Version, "the project is in format %s, and this gasctl reads format %d", written.Text, formatVersion).
					WithHelp("install a newer gasctl"))
				return true
			}
		}
	}
	return false
}

func (f *yamlReader) take(file yaml.File) {
	lost := file.Broken
	for _, document := range file.Documents {
		if document.Kind != value.Map && !document.IsNullOrBlank() {
			f.Owner, lost = "", true
			f.WrongShape(document, decode.Subject{Name: "the file"}, "a map of kinds, such as `effects:`")
		}
		seen := value.NewFields(len(document.Fields))
		for _, field := range document.Fields {
			kind, isKind := schema.Match(field.Key, schema.Kinds)
			if !isKind {
				f.other(field)
				continue
			}
			if first := seen.Add(value.Field{Key: string(kind), Pos: field.Pos}); first != nil {
				f.Duplicate(field.Pos, first)
			}
			f.kind(kind, field.Value)
		}
	}
	if lost {
		f.incomplete = append(f.incomplete, kindsIn(file.Source.Text)...)
	}
}

// kindsIn guesses the kinds of a file that could not be parsed: those that start a line, or else all.
func kindsIn(text string) []schema.Kind {
	var kinds []schema.Kind
	for line := range strings.Lines(text) {
		if strings.ContainsAny(line[:1], " \t\n#-") {
			continue
		}
		key, _, _ := strings.Cut(line, ":")
		if kind, ok := schema.Match(key, schema.Kinds); ok && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	if kinds == nil {
		return schema.Kinds
	}
	return kinds
}

// other handles a top-level key that is not a kind.
func (f *yamlReader) other(field value.Field) {
	isSetting := schema.Settings().Field(field.Key) != nil
	kinds := schema.KindNames()
	candidates := kinds
	if f.name == SettingsFile {
		candidates = slices.Concat(kinds, schema.Settings().FieldNames())
	}
	near, _ := diag.Nearest(field.Key, candidates)
	fault := diag.New(field.Pos, diag.UnknownField, "no kind of asset is called %q", field.Key)
	switch {
	case f.name == SettingsFile && (isSetting || near != "" && !slices.Contains(kinds, near)):
		f.rawSettings = append(f.rawSettings, field)
	case isSetting:
		f.report.Add(fault.WithHelp("it is a setting, and belongs in %s", SettingsFile))
	case near != "":
		f.report.Add(fault.Suggesting(field.Key, kinds))
		f.incomplete = append(f.incomplete, schema.Kind(near))
	default:
		if f.name == SettingsFile {
			fault = diag.New(field.Pos, diag.UnknownField, "no setting or kind of asset is called %q", field.Key)
		}
		f.report.Add(fault.WithHelp("the kinds are %s", strings.Join(kinds, ", ")))
	}
}

// kind decodes the assets under one top-level key.
func (f *yamlReader) kind(kind schema.Kind, n *value.Node) {
	shape := schema.Of(kind)
	switch {
	case n.IsNullOrBlank():
	case n.Kind == value.Map:
		for _, field := range n.Fields {
			asset := decodeAsset(f.Decoder, kind, shape, cell.Trim(field.Key), field.Pos, field.Value)
			asset.extent, f.assets = value.ExtentOf(field.Pos, field.Value), append(f.assets, asset)
		}
	case kind == schema.Tags && n.Kind == value.List:
		for _, item := range n.Items {
			f.kind(kind, item)
		}
	case kind == schema.Tags && n.Kind == value.Raw:
		f.Owner = ""
		for _, tag := range f.Value(n, &schema.Type{Form: schema.List, Element: &schema.Type{Form: schema.Name, Refers: kind}}, decode.Subject{Name: "tags"}).Items {
			f.assets = append(f.assets, decodeAsset(f.Decoder, kind, shape, tag.Text, tag.Pos, &value.Node{Kind: value.Null, Pos: tag.Pos}))
		}
	default:
		f.Owner = ""
		f.WrongShape(n, decode.Subject{Name: string(kind)}, "a map of names to their fields")
		f.incomplete = append(f.incomplete, kind)
	}
}
