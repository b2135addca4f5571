// Package schema says what can be written: it embeds a JSON Schema for the settings and for each
// kind of asset, and gives each as a Type to walk.
//
// The schemas are draft 7 and describe the typed form of a value, in which short forms are written
// out and every list has brackets. An object with `additionalProperties` is a Map. Any other is a
// Record, which takes no fields but its own and those of the schemas in its `allOf`. These
// annotations say what JSON Schema cannot:
//
//	x-form         name, magnitude, condition, formula, size, raw, or number for a key: see Form
//	x-refers       the kind that a name names
//	x-short        see Type.Short
//	x-words        words that may stand for a magnitude, or that an editor offers for a name
//	x-ambiguous    see Ambiguity
//	x-fields-of    a kind whose own fields a Record has too; none of them is required
//	x-keeps-blank  see Type.KeepsBlank
//	x-or-formula   see Type.OrFormula
//	x-range        see Type.TakesRange
//	x-study        see Study
//	x-yaml         see Type.Examples
package schema

import (
	"bytes"
	"embed"
	"sync"
)

// Files holds the schemas: SettingsFile, each kind's File, and shared.json, which they refer to.
//
//go:embed *.json
var Files embed.FS

// added holds, by file, the properties that AddFields has been given.
var added = map[string]string{}

// AddFields adds fields to a kind, as the JSON Schema properties `"name": {...}`. It must be called
// before any schema is used.
func AddFields(kind Kind, properties string) { added[kind.File()] += properties + "," }

// read returns a file of Files, with the fields that have been added to it.
func read(file string) ([]byte, error) {
	const start = `"properties": {`
	data, err := Files.ReadFile(file)
	return bytes.Replace(data, []byte(start), []byte(start+added[file]), 1), err
}

// SettingsFile is the name of the settings' schema in Files.
const SettingsFile = "settings.json"

// File is the name of the kind's schema in Files.
func (k Kind) File() string { return string(k) + ".json" }

// Of returns the type of one asset of a kind, which must be one of Kinds.
func Of(kind Kind) *Type { return load(kind.File()) }

// Settings returns the type of a project's settings.
func Settings() *Type { return load(SettingsFile) }

// A schema is parsed when it is first asked for, so that a small project starts quickly.
var loaded = struct {
	sync.Mutex
	builder
}{builder: builder{files: map[string]*definition{}, types: map[*definition]*Type{}}}

func load(file string) *Type {
	loaded.Lock()
	defer loaded.Unlock()
	return loaded.build(file, loaded.file(file))
}
