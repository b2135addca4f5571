// Package loader reads a project's files into typed values that know their positions.
//
// Read takes the settings, then the YAML files, then the sheets, and decodes each asset by the type of
// its kind. Sources.Resolve applies overrides and then `extends`. It reads no file unless an override
// changes the result of an Excel formula, so it can be called many times.
//
// Terms:
//
//   - A raw value is as the file has it, with text in its leaves. A typed value has been decoded.
//   - An asset is inactive if it is a template or disabled, and active otherwise.
//   - A path, such as units.Mage.stats.Attack, names one value.
//   - An override, or what-if, replaces the value at a path.
//   - A fault is a mistake in the project. The value becomes Invalid, and loading goes on.
//
// The packages below this one:
//
//	yaml, csv, xlsx     file formats
//	cell, value         one saved value, and trees of values
//	sheet               the layout of one sheet: headers, mappings, lists over several cells
//	datatable           the project's own tables
//	writeback           how to write a what-if into the files
//	internal/decode     raw values to typed ones
//	internal/keypath    reading and replacing the value at a path
//	internal/source     finding and opening files
//	internal/workbook   which sheet holds what
//	internal/recalc     Excel's formulas
package loader

import (
	"gasctl/loader/datatable"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A Project is what the sources say, typed, with overrides and `extends` applied.
type Project struct {
	Settings *value.Node              // gasctl.yaml without its assets; a Map, never nil
	Assets   map[schema.Kind][]*Asset // the active ones, sorted by name; no name appears twice
	Inactive map[schema.Kind][]*Asset // templates and disabled assets, to explain a reference to one
	Tables   datatable.Set            // the rows of the project's own tables

	// Incomplete holds the kinds that may have assets in a file or sheet that could not be read. An unknown name of
	// such a kind is not reported.
	Incomplete map[schema.Kind]bool

	sources *Sources // with the overrides in them
}

// An Override is a what-if: a value, written as in YAML, in place of the one at a path.
type Override struct {
	Flag  string // where it comes from, for diagnostics: "--set"
	Path  string
	Value string
}

// IsPart reports whether the project has only the assets that one question depends on.
func (p *Project) IsPart() bool { return p != nil && p.sources != nil && p.sources.question != nil }
