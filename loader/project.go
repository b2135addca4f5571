// Package loader reads a project's files into positioned, typed values.
//
// Read takes the settings, then the YAML files, then the sheets, and types each asset by its
// schema. Resolve applies overrides and then `extends`, and may be called any number of times.
// An asset is shelved if it is a template or disabled, and live otherwise. A path, such as
// units.Mage.stats.Attack, names a value.
package loader

import (
	"gasctl/loader/value"
	"gasctl/schema"
)

// A Project is what the sources say, typed, with overrides and `extends` applied.
type Project struct {
	Settings *value.Node              // gasctl.yaml less its assets; a Map, never nil
	Assets   map[schema.Kind][]*Asset // the live ones, sorted by name; no name stands twice
	Shelved  map[schema.Kind][]*Asset // templates and disabled assets, to explain a reference to one
	Tables   Tables                   // the rows of the project's own tables

	// Incomplete holds the kinds that may have assets in a file or sheet that could not be read.
	// A name of such a kind that is not found is no fault of its own.
	Incomplete map[schema.Kind]bool

	sources *Sources // with the overrides in them
}

// An Override is a what-if: a value, written as in YAML, in place of the one at a path.
type Override struct {
	Flag  string // where it comes from, for diagnostics: "--set"
	Path  string
	Value string
}
