package datatable

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A columnDecl is the declaration of a column. All copies of the column share it.
type columnDecl struct {
	Name     string
	Pos      diag.Pos
	Declared *value.Node   // the typed Map that gives an element its built-in type; a named type's, if it has one
	Only     []*value.Node // the `only` of the column, and of the named types that it uses
	Type     *schema.Type  // of a row's value
	Element  *schema.Type  // of one element: the same as Type, unless that is a list

	label            string     // what messages about Declared call it: the column's name, or the named type's
	builtIn          string     // the word of that type, such as "int"
	layout           table.Type // Nested, Map or Union; 0 if Element says how it is stored
	typeName         string     // see table.Column.TypeName
	description      string
	wordDescriptions []string
	caseWords        *schema.Type // of a Union: the enum of its cases
	optional         bool
	required         bool // see needsValue
	checked          int  // see checkContainment
	unique           uniqueness
	defaultValue     *value.Node // nil if there is none; raw until readDefault
	separators       []separatorDecl

	// fields are as table.Column has them. All uses of a named record share the slice, which may contain them.
	fields []*columnDecl
}

type uniqueness uint8

const (
	mayRepeat uniqueness = iota
	uniqueInRow
	uniqueInColumn
)

// A separatorDecl is a raw `sep`, and the type that it is written for.
type separatorDecl struct {
	sep   *value.Node
	of    *schema.Type
	label string
}

func (c *columnDecl) isList() bool { return c.Type.Form == schema.List || c.layout == table.Map }

func (c *columnDecl) isUnion() bool { return len(c.fields) > 0 && c.fields[0].layout == table.Union }

func (c *columnDecl) canBeKey() bool {
	return !c.optional && !c.Type.HasParts() && c.Type.Form != schema.Flags
}

// needsValue reports whether a blank is a fault.
func (c *columnDecl) needsValue() bool {
	switch form := c.Type.Form; {
	case c.optional || c.defaultValue != nil || c.isList() || c.Type.KeepsSpaces() || form == schema.Flags || form == schema.Invalid:
		return false
	case form == schema.Record && c.layout != table.Union:
		return slices.ContainsFunc(c.fields, func(field *columnDecl) bool { return field.required })
	}
	return true
}

func namesOf(columns []*columnDecl) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

// ordered lists the types that can have bounds.
var ordered = []string{"int", "float", "date", "datetime"}

// typesWith lists the fields of a declaration that only some types have, and which types need them.
var typesWith = []struct {
	field           string
	types, requires []string
}{
	{"min", ordered, nil},
	{"max", ordered, nil},
	{"scale", []string{"float"}, nil},
	{"pattern", []string{"string", "path"}, nil},
	{"root", []string{"path"}, nil},
	{"values", []string{"enum", "flags"}, []string{"enum", "flags"}},
	{"to", []string{"ref"}, []string{"ref"}},
	{"columns", []string{"record", "union"}, []string{"record"}},
	{"cases", []string{"union"}, []string{"union"}},
}

func newType(form schema.Form) *schema.Type {
	return &schema.Type{Form: form, InTable: true, KeepsBlank: true, Scale: 1}
}

func (d *declarer) add(name string, pos diag.Pos, declared *value.Node, form schema.Form) *columnDecl {
	t := newType(form)
	c := &columnDecl{Name: name, label: name, Pos: pos, Declared: declared, Type: t, Element: t}
	d.all = append(d.all, c)
	return c
}

// column reads the declaration of a column, or of the named type typeName.
func (d *declarer) column(name string, pos diag.Pos, node *value.Node, typeName string) *columnDecl {
	c := d.base(name, pos, node, typeName)
	levels := d.listLevels(c, node.Get("list"), name)
	if levels > 0 && node.Get("map") != nil {
		d.fail(c, diag.New(node.Field("map").Pos, diag.Conflict, "%s has both `list` and `map`, so it may be a list of maps or a map of lists", name).
			WithHelp("declare the inner one under `types`, and give its name as the `type`"))
	}
	d.readUnique(c, node.Field("unique"), name)
	for range levels {
		c = d.listOf(c)
	}
	if key := node.Field("map"); key != nil && key.Value.Is(value.Map) {
		c = d.mapOf(d.column("key", key.Pos, key.Value, ""), c, name)
	}
	c.Name, c.Pos, c.optional = name, pos, node.Get("optional").BoolOr(c.optional)
	c.description = node.Get("description").TextOr(c.description)
	if raw := node.Get("default"); raw != nil && raw.Kind != value.Null {
		c.defaultValue = raw
	}
	if only := node.Get("only"); only != nil {
		c.Only = append(c.Only, only)
	}
	if sep := node.Get("sep"); sep != nil {
		c.separators = append(c.separators, separatorDecl{sep, c.Type, name})
	}
	if !d.lenient && slices.ContainsFunc(node.Entries(), func(f value.Field) bool { return f.Value.Is(value.Invalid) }) {
		d.fail(c)
	}
	return c
}

// base returns a column of the type that a declaration names, without the lists or the map around it.
func (d *declarer) base(name string, pos diag.Pos, node *value.Node, typeName string) *columnDecl {
	written := node.Get("type")
	word, isBuiltIn := schema.ColumnType(written.TextOr(""))
	var c *columnDecl
	switch named := d.named[written.TextOr("")]; {
	case named != nil:
		c, word = d.expand(named, written.Pos), named.Name
	case isBuiltIn:
		c = d.builtIn(name, pos, node, word, typeName)
	default:
		if c = d.add(name, pos, node, schema.Invalid); written.Is(value.Text) {
			d.reportUnknownType(written, name)
		}
		return c
	}
	for _, rule := range typesWith {
		switch field := node.Field(rule.field); {
		case field != nil && d.named[word] != nil:
			d.report.Add(diag.New(field.Pos, diag.Conflict, "%s has the named type %s, so it cannot set its own `%s`", name, word, rule.field).
				WithHelp("put it in the type, or in another type that `extends` this one"))
		case field != nil && !slices.Contains(rule.types, word):
			d.report.Add(diag.New(field.Pos, diag.Conflict, "%s has the type %s, which does not take `%s`", name, word, rule.field).
				WithHelp("`%s` is only for %s", rule.field, strings.Join(rule.types, ", ")))
		case field == nil && slices.Contains(rule.requires, word):
			d.fail(c, diag.New(pos, diag.MissingField, "%s has the type %s, which needs `%s`", name, word, rule.field))
		}
	}
	return c
}

func (d *declarer) reportUnknownType(written *value.Node, column string) {
	names := func() []string { return slices.Concat(schema.ColumnTypes(), slices.Sorted(maps.Keys(d.named))) }
	fault := diag.New(written.Pos, diag.UnknownName, "no type is named %q", written.Text).
		WithHelp("the built-in types are %s; others are declared under `types`", strings.Join(schema.ColumnTypes(), ", "))
	switch {
	case slices.ContainsFunc(d.Types, func(t Declaration) bool { return t.Name == written.Text }):
		d.report.Add(diag.New(written.Pos, diag.UnknownName, "the type %q is disabled or a template, so %s cannot use it", written.Text, column))
	case !d.Partial:
		d.report.Add(d.suggester.Suggest(fault, written.Text, names))
	}
}

// expand returns a new column of a named type, which is used at pos.
func (d *declarer) expand(named *Declaration, pos diag.Pos) *columnDecl {
	const mostColumns = 1_000_000
	var fault diag.Diagnostic
	switch i := slices.Index(d.expanding, named.Name); {
	case i >= 0:
		fault = diag.New(pos, diag.Cycle, "the type %s contains itself", named.Name).WithHelp("only a record or a union may contain itself")
	case len(d.expanding) == table.MaxDepth || len(d.all) > mostColumns:
		fault = diag.New(named.Pos, diag.Limit, "the type %s contains too many other types", named.Name)
	default:
		d.expanding = append(d.expanding, named.Name)
		defer func() { d.expanding = d.expanding[:len(d.expanding)-1] }()
		return d.column(named.Name, named.Pos, named.Value, named.Name)
	}
	d.report.Add(fault)
	return d.add(named.Name, pos, named.Value, schema.Invalid)
}

func (d *declarer) builtIn(name string, pos diag.Pos, node *value.Node, word, typeName string) *columnDecl {
	form := schema.ColumnForm(word)
	var fields []*columnDecl
	if form == schema.Record {
		fields = d.recordFields(node)
	}
	c := d.add(name, pos, node, form)
	t := c.Element
	c.builtIn, c.fields, t.Scale = word, fields, node.Get("scale").NumberOr(1)
	switch form {
	case schema.Enum, schema.Flags:
		words := d.readWords(node.Get("values"), form, name)
		copyWords(t, &words.Type)
		if c.typeName, c.wordDescriptions = typeName, words.descriptions; words.faulty {
			d.fail(c)
		}
	case schema.Record:
		if c.typeName = typeName; len(fields) == 0 {
			d.fail(c)
		}
	}
	if pattern := node.Get("pattern"); pattern.Is(value.Text) {
		var err error
		if t.Pattern, err = regexp.Compile(pattern.Text); err != nil {
			d.report.Add(diag.New(pattern.Pos, diag.Syntax, "the pattern of %s is not a regular expression that gasctl can use", name).
				WithHelp("check its brackets and backslashes; lookahead, lookbehind and backreferences are not supported"))
		}
	}
	if t.Scale <= 0 {
		d.fail(c)
	}
	return c
}

// listLevels reads a raw `list`.
func (d *declarer) listLevels(c *columnDecl, list *value.Node, name string) int {
	const most = 16
	if list == nil || list.Kind == value.Invalid {
		return 0
	}
	if levels, fault := list.Int(); fault == nil && levels >= 0 && levels <= most {
		return int(levels)
	}
	isList, fault := list.Cell.Bool()
	if fault != nil {
		d.fail(c, diag.New(list.Pos, diag.WrongType, "`list` of %s must be true, false, or how many levels of lists it has, up to %d", name, most))
	}
	return int(table.BoolOf(isList).Int)
}

// readUnique reads a raw `unique`. It is about the single values of a column, however many lists are around them.
func (d *declarer) readUnique(c *columnDecl, field *value.Field, name string) {
	if field == nil || field.Value.Kind == value.Invalid {
		return
	}
	for c.layout == table.Nested || c.layout == table.Map {
		c = c.fields[len(c.fields)-1]
	}
	switch isUnique, fault := field.Value.Cell.Bool(); {
	case schema.Fold(field.Value.Text) == "row":
		c.unique = uniqueInRow
	case fault != nil:
		d.report.Add(diag.New(field.Value.Pos, diag.WrongType, "`unique` of %s must be true, false or row", name))
	case isUnique:
		c.unique = uniqueInColumn
	default:
		c.unique = mayRepeat
	}
	if c.unique != mayRepeat && c.Element.Form == schema.Record {
		c.unique = mayRepeat
		d.report.Add(diag.New(field.Pos, diag.Conflict, "%s is a record, so it cannot be `unique`; put `unique` on its columns instead", name))
	}
}

// listOf returns a column whose rows are lists of what the rows of another are.
func (d *declarer) listOf(c *columnDecl) *columnDecl {
	element := c.Type
	if c.optional, c.defaultValue = false, nil; c.isList() {
		c.Name = "item"
		c = d.around(schema.List, table.Nested, c)
		c.Element = element
	}
	c.Type = newType(schema.List)
	c.Type.Element = element
	return c
}

// mapOf returns a column whose rows are maps.
func (d *declarer) mapOf(key, values *columnDecl, name string) *columnDecl {
	if key.Element.IsKey = true; !key.canBeKey() || key.Only != nil {
		d.fail(key, diag.New(key.Pos, diag.Conflict, "%s cannot have keys of this type, %s or only for some groups", name, whyNoKey))
	}
	values.Name, values.optional, values.defaultValue = "value", false, nil
	c := d.around(schema.Map, table.Map, key, values)
	c.Type.Key, c.Type.Element = key.Type, values.Type
	return c
}

// around returns a column that is made of others. The last of them holds its values.
func (d *declarer) around(form schema.Form, layout table.Type, fields ...*columnDecl) *columnDecl {
	inner := fields[len(fields)-1]
	c := d.add(inner.label, inner.Pos, inner.Declared, form)
	c.layout, c.fields, c.description, inner.description = layout, fields, inner.description, ""
	return c
}

// applySeparators gives the levels of a column the separators of its `sep`. Those of its named type come first, and
// are replaced as far as its own reach.
func (d *declarer) applySeparators(c *columnDecl) {
	for _, s := range c.separators {
		if c.Element.Form == schema.Invalid {
			return
		}
		if hasInvalidPart(s.of) { // its levels are not known
			d.fail(c)
		} else if packed := d.decoder.Packed(s.of, s.sep, s.label); packed != nil {
			*s.of = *packed
		} else {
			d.fail(c)
		}
	}
}

func hasInvalidPart(t *schema.Type) bool {
	return t.Form == schema.Invalid || t.Element != nil && hasInvalidPart(t.Element) ||
		slices.ContainsFunc(t.Fields, func(field schema.Field) bool { return field.Type.Form == schema.Invalid })
}
