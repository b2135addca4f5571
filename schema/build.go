package schema

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A definition is the part of JSON Schema that a Type is made from.
type definition struct {
	Ref                  string `json:"$ref"`
	Title, Description   string
	Type, Default        json.RawMessage
	Enum, Required       []string
	Properties           properties
	AllOf                []*definition
	Items, PropertyNames *definition
	AdditionalProperties *definition
	Definitions          map[string]*definition

	Minimum, Maximum, ExclusiveMinimum, ExclusiveMaximum, Pattern, MinItems, MinProperties json.RawMessage

	Form       string     `json:"x-form"`
	Refers     Kind       `json:"x-refers"`
	Short      string     `json:"x-short"`
	Words      []string   `json:"x-words"`
	Examples   []string   `json:"x-yaml"`
	Ambiguous  *Ambiguity `json:"x-ambiguous"`
	OrFormula  bool       `json:"x-or-formula"`
	FieldsOf   Kind       `json:"x-fields-of"`
	KeepsBlank bool       `json:"x-keeps-blank"`
	TakesRange bool       `json:"x-range"`
	Study      *Study     `json:"x-study"`
}

// properties keeps the order of the file, which a Go map would lose.
type properties []property

type property struct {
	name string
	definition
}

func (p *properties) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		name, err := decoder.Token()
		if err != nil {
			return err
		}
		next := property{name: fmt.Sprint(name)}
		if err := decoder.Decode(&next.definition); err != nil {
			return err
		}
		*p = append(*p, next)
	}
	return nil
}

// forms gives the Form of each x-form and, in its quotes, of each JSON type.
var forms = map[string]Form{
	"name": Name, "number": Number, "magnitude": Magnitude, "condition": Condition, "formula": Formula, "size": Size, "raw": Raw,
	`"object"`: Record, `"array"`: List, `"string"`: Text, `"number"`: Number, `"integer"`: Integer, `"boolean"`: Bool,
}

// A builder turns definitions into Types. The files are part of the program, so a fault in one panics.
type builder struct {
	files map[string]*definition
	types map[*definition]*Type
}

func (b *builder) file(name string) *definition {
	if b.files[name] == nil {
		root := new(definition)
		data, err := read(name)
		if err = cmp.Or(err, json.Unmarshal(data, root)); err != nil {
			panic(fmt.Sprintf("schema %s: %v", name, err))
		}
		b.files[name] = root
	}
	return b.files[name]
}

func (b *builder) build(file string, d *definition) *Type {
	if t := b.types[d]; t != nil {
		return t
	}
	t := new(Type)
	b.types[d] = t
	b.fill(t, file, d)
	return t
}

// fill writes a definition into t, over what the definitions that it builds on say.
func (b *builder) fill(t *Type, file string, d *definition) {
	if d.Ref != "" {
		other, name, _ := strings.Cut(d.Ref, "#/definitions/")
		other = cmp.Or(other, file)
		b.fill(t, other, b.file(other).Definitions[name])
	}
	for i := range d.Properties {
		p := &d.Properties[i]
		t.Fields = append(t.Fields, Field{p.name, b.build(file, &p.definition), slices.Contains(d.Required, p.name)})
	}
	if d.FieldsOf != "" {
		other := d.FieldsOf.File()
		for i := range b.file(other).Properties {
			p := &b.file(other).Properties[i]
			t.Fields = append(t.Fields, Field{Name: p.name, Type: b.build(other, &p.definition)})
		}
	}
	for _, base := range d.AllOf {
		b.fill(t, file, base)
		t.Short = "" // a bare value could not stand for what this one adds
	}
	if form, ok := forms[cmp.Or(d.Form, string(d.Type))]; ok {
		t.Form = form
	}
	switch {
	case d.Enum != nil:
		t.Form, t.Words, t.Ambiguous = Enum, d.Enum, d.Ambiguous
	case d.Words != nil:
		t.Words = d.Words
	case d.Items != nil:
		t.Element = b.build(file, d.Items)
	case d.AdditionalProperties != nil:
		t.Form, t.Key, t.Element = Map, b.build(file, d.PropertyNames), b.build(file, d.AdditionalProperties)
	}
	if d.Title != "" {
		t.Title, t.About = d.Title, d.Description
	}
	t.Description, t.Examples, t.Study = cmp.Or(d.Description, t.Description), d.Examples, d.Study
	t.Default, t.Refers, t.Short = cmp.Or(string(d.Default), t.Default), cmp.Or(d.Refers, t.Refers), cmp.Or(d.Short, t.Short)
	t.OrFormula = d.OrFormula
	t.KeepsBlank, t.TakesRange = t.KeepsBlank || d.KeepsBlank, t.TakesRange || d.TakesRange
	for keyword, limit := range map[string]json.RawMessage{
		"minimum": d.Minimum, "maximum": d.Maximum, "pattern": d.Pattern, "minItems": d.MinItems, "minProperties": d.MinProperties,
		"exclusiveMinimum": d.ExclusiveMinimum, "exclusiveMaximum": d.ExclusiveMaximum,
	} {
		if limit != nil {
			if t.Limits == nil {
				t.Limits = map[string]string{}
			}
			t.Limits[keyword] = string(limit)
		}
	}
}
