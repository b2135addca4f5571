package loader

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"

	"gasctl/loader/internal/parallel"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
)

// Skim quickly finds a project's settings, the columns of its tables and the names of its active assets.
// Most of those assets have no fields, and the tables have no rows. It reports no faults.
func Skim(fsys fs.FS) *Project { return read(fsys, nil, true).project() }

// skimYAML returns a file whose assets have only their names, or nil if the file has to be parsed: its
// layout is unusual, it has a kind that is always needed, or one of its assets may be inactive.
func skimYAML(name string, data []byte) *yamlFile {
	for _, flag := range []string{"emplate", "EMPLATE", "isabled", "ISABLED"} {
		if bytes.Contains(data, []byte(flag)) {
			return nil
		}
	}
	entries, ok := yaml.Outline(name, data)
	if !ok || len(entries) == 0 {
		return nil
	}
	file, assets, noFields := &yamlFile{name: name, unparsed: data}, make([]Asset, len(entries)), &value.Node{Kind: value.Map}
	for i, entry := range entries {
		kind := schema.Kind(entry.Parent)
		if !slices.Contains(schema.Kinds, kind) || slices.Contains(globalKinds, kind) || kind == schema.Tables || kind == schema.Types {
			return nil
		}
		assets[i] = Asset{Kind: kind, Name: entry.Key, Pos: entry.Pos, Value: noFields, extent: value.ExtentOf(entry.Pos, nil), skimmedIn: file}
		file.assets = append(file.assets, &assets[i])
	}
	return file
}

// withParsed returns a copy of sources that have no override, in which some skimmed files are parsed.
func (s *Sources) withParsed(isWanted func(*yamlFile) bool) *Sources {
	parsed := s.clone()
	parsed.yamlFiles, parsed.incomplete = slices.Clone(s.yamlFiles), maps.Clone(s.incomplete)
	parallel.For(len(s.yamlFiles), func(i int) {
		if file := s.yamlFiles[i]; file.unparsed != nil && isWanted(file) {
			parsed.yamlFiles[i] = parseYAML(file.name, file.unparsed, nil)
		}
	})
	parsed.assembleAll(s)
	return parsed
}
