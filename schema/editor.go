package schema

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// ForEditors returns one JSON Schema for any YAML file of a project, as a designer writes it: with
// short forms, loose spelling, blanks and lists without brackets.
//
// It never refuses what gasctl takes. So it requires no field, since `extends` may bring any, and
// it leaves names and formulas to gasctl.
func ForEditors() []byte {
	e := editorSchema{definitions: object{}, named: map[string]bool{}}
	fields := e.fields(Settings())
	for _, kind := range Kinds {
		fields[string(kind)] = e.kind(kind)
	}
	root := closed("#", fields)
	root["$schema"] = "http://json-schema.org/draft-07/schema#"
	root["$comment"] = "Made by `gasctl schema`."
	root["definitions"] = e.definitions
	data, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		panic(err) // all that it holds comes from the embedded schemas
	}
	return append(data, '\n')
}

// An object is a JSON object, and here nearly always a schema.
type object = map[string]any

type editorSchema struct {
	definitions object
	named       map[string]bool // the definitions that have been begun, since a magnitude holds magnitudes
}

// define returns a reference to a definition, which is built when it is first asked for.
func (e *editorSchema) define(name string, build func(path string) object) object {
	name = strings.ReplaceAll(name, " ", "_")
	path := "#/definitions/" + name
	if !e.named[name] {
		e.named[name] = true
		e.definitions[name] = build(path)
	}
	return object{"$ref": path}
}

// kind is what stands under a top-level key.
func (e *editorSchema) kind(kind Kind) object {
	asset := object{
		"if": object{"type": "object", "required": []string{"disabled"}, "properties": object{
			"disabled": object{"not": object{"enum": []any{false, nil, 0, "no", "否"}}},
		}},
		"else": e.record(string(kind), Of(kind)), // nothing in a disabled asset is checked
	}
	assets := object{"type": []string{"object", "null"}, "additionalProperties": asset}
	if kind == Tags {
		assets = either(assets, e.single(), object{"type": "array", "items": object{"$ref": "#/properties/tags"}})
	}
	assets["description"] = Of(kind).Description
	return assets
}

func (e *editorSchema) fields(t *Type) object {
	fields := object{}
	for _, field := range t.Fields {
		written := e.written(field.Type)
		if written["$ref"] != nil { // draft 7 ignores what stands beside a reference
			written = object{"allOf": []object{written}}
		}
		written["description"] = field.Type.Description
		if field.Type.Default != "" {
			written["default"] = json.RawMessage(field.Type.Default)
		}
		fields[field.Name] = written
	}
	return fields
}

// written is the schema of all the ways to write a value of a type.
func (e *editorSchema) written(t *Type) object {
	switch t.Form {
	case Record, Size:
		return e.record(t.Title, t)
	case Magnitude:
		if t.Words != nil {
			return either(object{"enum": t.Words}, e.record(t.Title, t))
		}
		return e.record(t.Title, t)
	case Map:
		return e.dictionary(t)
	case List:
		element := e.written(t.Element)
		list := either(object{"type": "array", "items": element}, element)
		if t.Element.Form == Enum {
			return either(list, text(`[,;|\n，；｜、]`, "Expected words with commas between them."))
		}
		return list
	case Enum:
		return either(object{"enum": t.Words}, text(loosely(t.Words...), "Expected one of: "+strings.Join(t.Words, ", ")+"."))
	case Number, Integer:
		number := text("[0-9０-９]", "Expected a number.")
		number["type"] = []string{map[Form]string{Number: "number", Integer: "integer"}[t.Form], "string", "null"}
		for keyword, limit := range t.Limits {
			number[keyword] = json.RawMessage(limit)
		}
		return number
	case Bool:
		return e.define("boolean", func(string) object {
			// What is not ASCII may be 是, or a full-width word.
			truth := text(loosely("true", "false", "yes", "no", "1", "0")+"|[^ -~]", "Expected true or false.")
			truth["type"], truth["minimum"], truth["maximum"] = []string{"boolean", "integer", "string", "null"}, 0, 1
			return truth
		})
	case Name:
		if t.Words != nil {
			return either(object{"enum": t.Words}, e.single())
		}
		return e.single()
	case Raw:
		return object{}
	default:
		return e.single()
	}
}

// single is any one value: whatever YAML takes it for, gasctl reads it as its field wants.
func (e *editorSchema) single() object {
	return e.define("single", func(string) object {
		// If it named the other types, editors would offer true, false and null for every name.
		return either(object{"type": []string{"string", "number"}}, object{"not": object{"type": []string{"string", "number", "object", "array"}}})
	})
}

func (e *editorSchema) record(name string, t *Type) object {
	if name == "" {
		name = fmt.Sprint("part", len(e.named))
	}
	fields := e.define(name, func(path string) object { return closed(path, e.fields(t)) })
	switch {
	case t.Form != Record:
		return either(fields, e.single())
	case t.Short != "":
		return either(e.written(t.Field(t.Short).Type), fields)
	}
	return fields
}

func (e *editorSchema) dictionary(t *Type) object {
	dictionary := object{"type": []string{"object", "null"}, "additionalProperties": e.written(t.Element)}
	if t.Key.Form == Enum {
		dictionary["propertyNames"] = e.written(t.Key)
	}
	if t.Short != "" || t.OrFormula {
		return either(dictionary, e.single())
	}
	return dictionary
}

// closed is the schema, itself at a path, of a map that has only these fields. An editor offers
// the standard spelling of each, and takes the others.
func closed(path string, fields object) object {
	spellings := object{}
	for name := range fields {
		spellings[loosely(name)] = object{"$ref": path + "/properties/" + name}
	}
	return object{"type": []string{"object", "null"}, "properties": fields, "patternProperties": spellings, "additionalProperties": false}
}

func either(choices ...object) object { return object{"anyOf": choices} }

// text is a blank, or a text that matches a pattern. Editors show the message in place of the pattern.
func text(pattern, message string) object {
	return object{"type": []string{"string", "null"}, "pattern": pattern, "patternErrorMessage": message}
}

// loosely returns a pattern for the texts that Fold makes one of these words. JSON Schema has no
// flag for letter case.
func loosely(words ...string) string {
	const gap = `[-_\s]*`
	patterns := make([]string, len(words))
	for i, word := range words {
		for _, r := range Fold(word) {
			patterns[i] += "[" + regexp.QuoteMeta(string(r)+string(unicode.ToUpper(r))) + "]" + gap
		}
	}
	return "^" + gap + "(" + strings.Join(patterns, "|") + ")$"
}
