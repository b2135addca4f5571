package codegen

import (
	"reflect"
	"slices"
	"strings"

	"gasctl/bundle"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

// A description is all that the templates know of a bundle. Its Names are identifiers.
type description struct {
	Namespace   string
	Group       string
	Own, Assets tableGroup
	Constants   []*enum // of attributes and of tags
}

// A tableGroup is the project's own tables, or the built-in ones.
type tableGroup struct {
	Tables  []*tableType
	Records []*record
	Enums   []*enum
}

// A typeDecl is the name and the comment of a generated type.
type typeDecl struct {
	Name      string
	Qualifier string // what goes before the name where it is used
	Doc       []string
}

// Ref is how the type is written where it is used.
func (d *typeDecl) Ref() string { return d.Qualifier + d.Name }

type tableType struct {
	typeDecl
	Member    string // the name of the table in the bundle's type
	Stored    string
	Row       *record
	Key       []*keyPart
	StoredKey string // the names of the key's columns
	Single    bool   // whether it is exactly one row
	Constants *enum
	Calls     []magnitudeCall
}

// A magnitudeCall lists a magnitude's params. Games pass them by position, so opening a bundle checks them.
type magnitudeCall struct{ Stored, Params string }

type record struct {
	typeDecl
	Fields    []*field
	Constants *enum
}

type field struct {
	Name, Stored   string
	Doc            []string
	Signature      string // "optional list of ref Quests"
	Kind           string // the name of its type, such as "ref"
	List, Optional bool
	Record         *record // of a record or a reference
	Enum           *enum
}

// A keyPart is a parameter of Find. For a reference, it is the key of the row that it leads to.
type keyPart struct {
	Name string
	*field
}

type enum struct {
	typeDecl
	Words []*enumValue
}

type enumValue struct {
	Name, Stored string
	Doc          []string
}

var kinds = map[table.Type]string{
	table.Int: "int", table.Float: "float", table.Bool: "bool", table.Text: "text",
	table.Date: "date", table.Enum: "enum", table.Ref: "ref", table.Record: "record",
}

type describer struct {
	description
	*Language
	tables  map[string]*tableType
	fields  map[*table.Column]*field
	records map[reflect.Type]*record // the built-in ones, which tables share
	enums   map[reflect.Type]*enum
	types   []nameRequest // for the types of the project's own tables
}

// describe reads the tables back from the bundle, so that the code expects exactly what ships.
func describe(game *model.Game, l *Language, namespace string) (*description, error) {
	_, stored, err := bundle.EncodeWithTables(game)
	if err != nil {
		return nil, err
	}
	d := &describer{
		description: description{Namespace: namespace, Group: game.Group}, Language: l, tables: map[string]*tableType{},
		fields: map[*table.Column]*field{}, records: map[reflect.Type]*record{}, enums: map[reflect.Type]*enum{},
	}
	for _, t := range stored {
		d.table(t)
	}
	for column, f := range d.fields {
		if column.Type == table.Ref {
			f.Record = d.tables[column.To].Row
		}
	}
	for _, t := range stored {
		d.key(t)
	}
	d.constants("attributes", "attribute", stored)
	d.constants("tags", "tag", stored)
	magnitudes := d.tables[bundle.BuiltIn+"magnitudes"]
	for _, m := range game.Magnitudes {
		magnitudes.Calls = append(magnitudes.Calls, magnitudeCall{m.Name, strings.Join(m.Params, ", ")})
	}
	d.nameAll()
	return &d.description, nil
}

func (d *describer) table(t *table.Table) {
	described := &tableType{typeDecl: typeDecl{Doc: commentLines(t.Description)}, Stored: t.Name}
	d.tables[t.Name] = described
	kind, builtIn := strings.CutPrefix(t.Name, bundle.BuiltIn)
	if !builtIn {
		described.Row = d.record(t.Columns, t.Name, t.Description, nil)
		d.types = append(d.types, nameRequest{text: t.Name + " table", target: &described.Name})
		d.Own.Tables = append(d.Own.Tables, described)
		return
	}
	of, isList := modelType(reflect.TypeFor[model.Game](), kind)
	described.Row = d.record(t.Columns, "", "", of)
	described.typeDecl, described.Single = d.builtInType(of.Name()+"Table"), !isList
	d.Assets.Tables = append(d.Assets.Tables, described)
}

// modelType finds the type of package model that a built-in column was laid out from.
func modelType(owner reflect.Type, column string) (of reflect.Type, isList bool) {
	member, _ := owner.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, strings.ReplaceAll(column, "_", "")) })
	if member.Type.Kind() == reflect.Slice {
		return member.Type.Elem(), true
	}
	return member.Type, false
}

func (d *describer) builtInType(name string) typeDecl {
	if d.isGo {
		return typeDecl{Name: d.builtIn + name}
	}
	return typeDecl{Name: name, Qualifier: d.builtIn}
}

// record describes some columns. A built-in record is named after its struct, any other after its path.
func (d *describer) record(columns []*table.Column, path, doc string, builtIn reflect.Type) *record {
	if known := d.records[builtIn]; known != nil {
		return known
	}
	r := new(record)
	if builtIn == nil {
		r.Doc = commentLines(doc)
		d.types = append(d.types, nameRequest{text: path + " row", target: &r.Name})
		d.Own.Records = append(d.Own.Records, r)
	} else {
		r.typeDecl, d.records[builtIn] = d.builtInType(builtIn.Name()+"Row"), r
		d.Assets.Records = append(d.Assets.Records, r)
	}
	for _, c := range columns {
		f := &field{
			Stored: c.Name, Doc: commentLines(c.Description), Signature: signature(c),
			Kind: kinds[c.Type], List: c.List, Optional: c.Optional,
		}
		var of reflect.Type
		if builtIn != nil {
			of, _ = modelType(builtIn, c.Name)
		}
		switch c.Type {
		case table.Record:
			f.Record = d.record(c.Fields, path+" "+c.Name, c.Description, of)
		case table.Enum:
			f.Enum = d.enum(c, path+" "+c.Name, of)
		default:
		}
		r.Fields, d.fields[c] = append(r.Fields, f), f
	}
	return r
}

// signature describes a column's type in words. Each runtime builds the same text from a bundle, and compares.
func signature(c *table.Column) string {
	text := kinds[c.Type]
	if c.Type == table.Ref {
		text += " " + c.To
	}
	if c.List {
		text = "list of " + text
	}
	if c.Optional {
		text = "optional " + text
	}
	return text
}

func (d *describer) enum(c *table.Column, path string, builtIn reflect.Type) *enum {
	if known := d.enums[builtIn]; known != nil {
		return known
	}
	e := new(enum)
	for _, stored := range c.Words {
		e.Words = append(e.Words, &enumValue{Stored: stored})
	}
	switch {
	case builtIn == nil:
		e.Doc = commentLines(c.Description)
		d.types = append(d.types, nameRequest{text: path, target: &e.Name})
		d.Own.Enums = append(d.Own.Enums, e)
		return e
	case d.isGo:
		e.Name = builtIn.String()
	case builtIn.PkgPath() == reflect.TypeFor[formula.Op]().PkgPath():
		e.typeDecl = d.builtInType("Node" + builtIn.Name())
	default:
		e.typeDecl = d.builtInType(builtIn.Name())
	}
	d.enums[builtIn], d.Assets.Enums = e, append(d.Assets.Enums, e)
	return e
}

func (d *describer) key(t *table.Table) {
	described := d.tables[t.Name]
	var names []string
	for _, index := range t.Key {
		c := t.Columns[index]
		names = append(names, c.Name)
		for c.Keys != nil {
			c = c.Keys
		}
		described.Key = append(described.Key, &keyPart{Name: t.Columns[index].Name, field: d.fields[c]})
	}
	described.StoredKey = strings.Join(names, ", ")
}

func (d *describer) constants(kind, noun string, stored table.Set) {
	t, e := stored.Table(bundle.BuiltIn+kind), new(enum)
	e.Name = d.identifier(noun + " id")
	for row := range t.Len() {
		text := func(column string) string { return t.Column(column).Value(row).Text }
		e.Words = append(e.Words, &enumValue{Stored: text("name"), Doc: commentLines(text("title") + "\n" + text("description"))})
	}
	d.tables[t.Name].Constants, d.tables[t.Name].Row.Constants = e, e
	d.Constants = append(d.Constants, e)
}

// Imports lists the packages that the Go code of the project's own tables needs.
func (p tableGroup) Imports() []string {
	var imports []string
	isNoDate := func(k *keyPart) bool { return k.Kind != "date" }
	if slices.ContainsFunc(p.Tables, func(t *tableType) bool { return slices.ContainsFunc(t.Key, isNoDate) }) {
		imports = append(imports, "gasctl/table")
	}
	for _, r := range p.Records {
		if slices.ContainsFunc(r.Fields, func(f *field) bool { return f.Kind == "date" }) {
			return append(imports, "time")
		}
	}
	return imports
}
