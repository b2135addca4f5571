package loader

import (
	"io/fs"
	"slices"

	"gasctl/schema"
)

// A Skimmer finds the assets of some kinds quickly. It passes over the YAML files that seem to have none
// of them, and reports no faults. So it is good for offering names, and for nothing that has to be right.
type Skimmer struct {
	fsys    fs.FS
	kinds   []schema.Kind // all that have been asked for
	sources *Sources      // nil until it is first used
}

// NewSkimmer returns a Skimmer of the project whose settings file is at the root of fsys.
func NewSkimmer(fsys fs.FS) *Skimmer {
	// Sheets cannot be understood without the tables and the attributes.
	return &Skimmer{fsys: fsys, kinds: []schema.Kind{schema.Tables, schema.Types, schema.Attributes}}
}

// Skim returns a project that has at least the assets of some kinds, and the tables without their rows.
func (s *Skimmer) Skim(kinds ...schema.Kind) *Project {
	if s.sources == nil || slices.ContainsFunc(kinds, func(kind schema.Kind) bool { return !slices.Contains(s.kinds, kind) }) {
		s.kinds = append(s.kinds, kinds...)
		s.sources = read(s.fsys, readOptions{earlier: s.sources, withoutRows: true, only: s.kinds})
	}
	return s.sources.project()
}
