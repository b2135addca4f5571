package codegen

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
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

// Has reports whether a table has a column. The code of a game that uses nothing of format 2 lacks some.
func (p tableGroup) Has(stored, column string) bool {
	return slices.ContainsFunc(p.Tables, func(t *tableType) bool {
		return t.Stored == stored && slices.ContainsFunc(t.Row.Fields, func(f *field) bool { return f.Stored == column })
	})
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

// A unionCase is a way to read a union's row as one of its cases.
type unionCase struct {
	Name, Stored string // Name is that of the member: AsDamage
	Record       *record
}

type field struct {
	Name, Stored   string
	Doc            []string
	Signature      string // "optional list of ref Quests"
	Kind           string // the name of its type, such as "ref"
	List, Optional bool
	Record         *record    // of a record or a reference
	Enum           *enum      // of an enum, flags or a union
	Target         *tableType // of a reference
	Parts          []*field   // the item of a list of lists, or the key and the value of a map
	Cases          []*unionCase
}

// Depth is how many lists of lists and maps lie inside each other in a field.
func (f *field) Depth() int {
	if f.Parts == nil {
		return 0
	}
	return 1 + f.Parts[len(f.Parts)-1].Depth()
}

// contains reports whether a field, or a part of it, is of one of the kinds.
func (f *field) contains(kinds ...string) bool {
	return slices.Contains(kinds, f.Kind) || slices.ContainsFunc(f.Parts, func(part *field) bool { return part.contains(kinds...) })
}

// A keyPart is a parameter of Find. For a reference, it is the key of the row that it leads to.
type keyPart struct {
	Name   string
	Column string
	*field
}

// Field is the column that the key leads to.
func (k *keyPart) Field() *field { return k.field }

type enum struct {
	typeDecl
	Words     []*enumValue
	IsFlags   bool
	IsBuiltIn bool
}

type enumValue struct {
	Name, Stored string
	Doc          []string
	Number       int64

	// Bound is the number that opening a bundle gives the word. For a combination of flags it is only
	// the bits that no other word has, usually none, so that a later bundle may combine other flags.
	Bound int64
}

var kinds = map[table.Type]string{
	table.Int: "int", table.Float: "float", table.Bool: "bool", table.Text: "text",
	table.Date: "date", table.Enum: "enum", table.Ref: "ref", table.Record: "record",
	table.DateTime: "datetime", table.Flags: "flags", table.Nested: "lists", table.Map: "entries", table.Union: "union",
}

type describer struct {
	description
	*Language
	tables       map[string]*tableType
	targets      map[*field]string // the table that each reference leads to
	namedRecords map[string]*record
	namedEnums   map[string]*enum
	records      map[reflect.Type]*record // the built-in ones, which tables share
	enums        map[reflect.Type]*enum
	types        []nameRequest // for the types of the project's own tables
}

// describe reads the tables back from the bundle, so that the code expects exactly what ships.
func describe(game *model.Game, l *Language, namespace string) (*description, error) {
	_, stored, err := bundle.EncodeWithTables(game)
	if err != nil {
		return nil, err
	}
	d := &describer{
		description: description{Namespace: namespace, Group: game.Group}, Language: l, tables: map[string]*tableType{},
		targets: map[*field]string{}, namedRecords: map[string]*record{}, namedEnums: map[string]*enum{},
		records: map[reflect.Type]*record{}, enums: map[reflect.Type]*enum{},
	}
	for _, t := range stored {
		d.table(t)
	}
	for f, to := range d.targets {
		f.Target, f.Record = d.tables[to], d.tables[to].Row
	}
	for _, t := range stored {
		d.key(t, stored)
	}
	if l.isDataOnly {
		err = l.checkWholeNumbers(stored)
	} else {
		err = errors.Join(d.constants("attributes", "attribute", stored), d.constants("tags", "tag", stored))
	}
	if err != nil {
		return nil, err
	}
	magnitudes := d.tables[bundle.BuiltIn+"magnitudes"]
	for _, m := range game.Magnitudes {
		magnitudes.Calls = append(magnitudes.Calls, magnitudeCall{m.Name, strings.Join(m.Params, ", ")})
	}
	d.nameAll()
	return &d.description, nil
}

func (d *describer) table(t *table.Table) {
	described := &tableType{typeDecl: typeDecl{Doc: commentLines(t.Description)}, Stored: t.Name, Single: t.Single}
	d.tables[t.Name] = described
	kind, builtIn := strings.CutPrefix(t.Name, bundle.BuiltIn)
	if !builtIn {
		described.Row = d.record(&table.Column{Fields: t.Columns, Description: t.Description, TypeName: t.TypeName}, t.Name, nil)
		if !t.Single {
			d.types = append(d.types, nameRequest{text: t.Name + " table", target: &described.Name})
		}
		d.Own.Tables = append(d.Own.Tables, described)
		return
	}
	of, isList := modelType(reflect.TypeFor[model.Game](), kind)
	described.Row = d.record(&table.Column{Fields: t.Columns}, "", of)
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
	if d.separator == "" {
		return typeDecl{Name: d.builtIn + name}
	}
	return typeDecl{Name: name, Qualifier: d.builtIn}
}

// record describes a record's fields. A built-in record is named after its struct, a named type after
// its name, and any other after its path.
func (d *describer) record(c *table.Column, path string, builtIn reflect.Type) *record {
	if known := cmp.Or(d.records[builtIn], d.namedRecords[c.TypeName]); known != nil {
		return known
	}
	r := new(record)
	if builtIn != nil {
		r.typeDecl, d.records[builtIn] = d.builtInType(builtIn.Name()+"Row"), r
		d.Assets.Records = append(d.Assets.Records, r)
	} else {
		if c.TypeName != "" {
			path, d.namedRecords[c.TypeName] = c.TypeName, r
		} else {
			r.Doc = commentLines(c.Description)
		}
		d.types = append(d.types, nameRequest{text: path + " row", target: &r.Name})
		d.Own.Records = append(d.Own.Records, r)
	}
	for _, inner := range c.Fields {
		var of reflect.Type
		if builtIn != nil {
			of, _ = modelType(builtIn, inner.Name)
		}
		if inner.Type == table.Union {
			r.Fields = append(r.Fields, d.field(inner, path, nil))
		} else {
			r.Fields = append(r.Fields, d.field(inner, path+" "+inner.Name, of))
		}
	}
	return r
}

// field describes a column. A type that is written in place in it is named after the path.
func (d *describer) field(c *table.Column, path string, builtIn reflect.Type) *field {
	f := &field{
		Stored: c.Name, Doc: commentLines(c.Description), Signature: signature(c),
		Kind: kinds[c.Type], List: c.List, Optional: c.Optional,
	}
	switch c.Type {
	case table.Ref:
		d.targets[f] = c.To
	case table.Record:
		f.Record = d.record(c, path, builtIn)
	case table.Enum, table.Flags:
		f.Enum = d.enum(c, path, builtIn)
	case table.Nested:
		f.Parts = []*field{d.field(c.Fields[0], path, nil)}
	case table.Map:
		f.Parts = []*field{d.field(c.Fields[0], path+" key", nil), d.field(c.Fields[1], path, nil)}
	case table.Union:
		f.Enum = d.enum(c, path+" case", nil)
		for i, own := range c.Fields {
			f.Enum.Words[i].Doc = commentLines(own.Description)
			f.Cases = append(f.Cases, &unionCase{Stored: own.Name, Record: d.record(own, path+" "+own.Name, nil)})
		}
	default:
	}
	return f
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
	if known := cmp.Or(d.enums[builtIn], d.namedEnums[c.TypeName]); known != nil {
		return known
	}
	e := &enum{Words: enumValues(c), IsFlags: c.Type == table.Flags, IsBuiltIn: builtIn != nil}
	switch {
	case builtIn == nil:
		if c.TypeName != "" {
			path, d.namedEnums[c.TypeName] = c.TypeName, e
			e.Qualifier = d.qualifier(d.description.Namespace)
		} else {
			e.Doc = commentLines(c.Description)
		}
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

func enumValues(c *table.Column) []*enumValue {
	values := make([]*enumValue, len(c.Words))
	var taken int64 // the bits of flags that have a word
	for i, stored := range c.Words {
		number := c.Number(int32(i))
		values[i] = &enumValue{Stored: stored, Number: number, Bound: number}
		if c.WordDescriptions != nil {
			values[i].Doc = commentLines(c.WordDescriptions[i])
		}
		if bits.OnesCount64(uint64(number)) == 1 {
			taken |= number
		}
	}
	for _, v := range values {
		if c.Type == table.Flags && bits.OnesCount64(uint64(v.Number)) != 1 {
			v.Bound = v.Number &^ taken
			taken |= v.Number
		}
	}
	return values
}

// BoundWords lists the words that opening a bundle looks for.
func (e *enum) BoundWords() []*enumValue {
	return slices.DeleteFunc(slices.Clone(e.Words), func(v *enumValue) bool { return e.IsFlags && v.Bound == 0 })
}

// Mask is all the bits of flags.
func (e *enum) Mask() (mask int64) {
	for _, v := range e.Words {
		mask |= v.Number
	}
	return mask
}

func (d *describer) key(t *table.Table, stored table.Set) {
	described := d.tables[t.Name]
	for _, index := range t.Key {
		owner, part := t, index
		for owner.Columns[part].Keys != nil {
			owner = stored.Table(owner.Columns[part].To)
			part = owner.Key[0]
		}
		described.Key = append(described.Key, &keyPart{Name: t.Columns[index].Name, Column: t.Columns[index].Name, field: d.tables[owner.Name].Row.Fields[part]})
	}
	described.StoredKey = keyNames(t)
}

func keyNames(t *table.Table) string {
	var names []string
	for _, index := range t.Key {
		names = append(names, t.Columns[index].Name)
	}
	return strings.Join(names, ", ")
}

func (d *describer) constants(kind, noun string, stored table.Set) error {
	t, e := stored.Table(bundle.BuiltIn+kind), new(enum)
	if clashes := idClashes(t); len(clashes) > 0 {
		return fmt.Errorf("the %s %s and %s would have the same number in generated code, because the number is a hash of the name; rename the newer one",
			kind, clashes[0][0], clashes[0][1])
	}
	e.Name = d.identifier(noun + " id")
	for row := range t.Len() {
		text := func(column string) string { return t.Column(column).Value(row).Text }
		id := idOf(text("name"))
		e.Words = append(e.Words, &enumValue{Stored: text("name"), Number: id, Bound: id, Doc: commentLines(text("title") + "\n" + text("description"))})
	}
	d.tables[t.Name].Constants, d.tables[t.Name].Row.Constants = e, e
	d.Constants = append(d.Constants, e)
	return nil
}

// Imports lists the packages that the Go code of the project's own tables needs.
func (p tableGroup) Imports() []string {
	var imports []string
	isPlain := func(k *keyPart) bool { return !k.contains("date", "datetime", "enum") }
	if slices.ContainsFunc(p.Tables, func(t *tableType) bool { return slices.ContainsFunc(t.Key, isPlain) }) {
		imports = append(imports, "gasctl/table")
	}
	for _, r := range p.Records {
		if slices.ContainsFunc(r.Fields, func(f *field) bool { return f.contains("date", "datetime") }) {
			return append(imports, "time")
		}
	}
	return imports
}
