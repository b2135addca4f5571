package datatable

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// ordered lists the types that can have bounds.
var ordered = []string{"int", "float", "date"}

// typesWith lists the fields of a declaration that only some types have, and which types need them.
var typesWith = []struct {
	field    string
	types    []string
	required bool
}{
	{"min", ordered, false},
	{"max", ordered, false},
	{"scale", []string{"float"}, false},
	{"pattern", []string{"string", "path"}, false},
	{"root", []string{"path"}, false},
	{"values", []string{"enum"}, true},
	{"to", []string{"ref"}, true},
	{"columns", []string{"record"}, true},
}

// A Declaration is what YAML says of a table, after `extends`.
type Declaration struct {
	Name               string
	Pos                diag.Pos
	Value              *value.Node // typed, except that `rows` is still raw
	Template, Disabled bool
	Allows             func(diag.Code) bool // whether `allow` accepts a warning
}

// A declarer builds the types of all tables. The checks in tables.json are left to the validator.
type declarer struct {
	declarations []Declaration
	partial      bool
	report       *diag.List
	suggester    diag.Suggester
	active       Set
	all          []*columnDecl // a record comes after its fields
}

// Declare returns the active tables, with no rows yet. If partial is set, some YAML could not be
// read, so a reference to an unknown table is not reported. The files of path columns are in fsys.
func Declare(declarations []Declaration, partial bool, fsys fs.FS, report *diag.List) Set {
	d := &declarer{declarations: declarations, partial: partial, report: report, active: Set{}}
	folders := &folderIndex{fsys: fsys}
	for _, decl := range declarations {
		if !decl.Template && !decl.Disabled && d.active[decl.Name] == nil {
			columns := d.columns(decl.Value.Get("columns"))
			t := &Table{Name: decl.Name, decl: decl, rowType: newType(schema.Record), folders: folders}
			setFields(t.rowType, columns)
			for _, column := range columns {
				t.Columns = append(t.Columns, &Column{columnDecl: column})
			}
			d.active[decl.Name] = t
			d.key(t)
		}
	}
	for _, pass := range []func(*columnDecl){d.resolveTarget, d.copyKeyType, d.readBounds, d.readDefault} {
		for _, column := range d.all {
			pass(column)
		}
	}
	for _, t := range d.active {
		if slices.ContainsFunc(t.Key, func(key int) bool { return t.Columns[key].Element.Form == schema.Invalid }) {
			t.Key = nil
		}
		t.Incomplete = t.Key == nil
	}
	return d.active
}

func newType(form schema.Form) *schema.Type {
	return &schema.Type{Form: form, InTable: true, KeepsBlank: true, Scale: 1}
}

func setFields(record *schema.Type, columns []*columnDecl) {
	for _, column := range columns {
		record.Fields = append(record.Fields, schema.Field{Name: column.Name, Type: column.Type})
	}
	record.Index = schema.NewNames(record.FieldNames())
}

// fail gives a column the Invalid type, in which every cell is null, and reports the faults.
func (d *declarer) fail(c *columnDecl, faults ...diag.Diagnostic) {
	c.Element.Form = schema.Invalid
	d.report.Add(faults...)
}

func (d *declarer) columns(declared *value.Node) (columns []*columnDecl) {
	seen := map[string]value.Field{}
	for _, entry := range declared.Entries() {
		column := d.column(entry)
		if first, taken := seen[strings.ToLower(entry.Key)]; taken {
			d.fail(column, diag.New(entry.Pos, diag.Duplicate, "the column %q differs only in letter case from %q at %s", entry.Key, first.Key, first.Pos))
		}
		seen[strings.ToLower(entry.Key)] = entry
		columns = append(columns, column)
	}
	return columns
}

func (d *declarer) column(entry value.Field) *columnDecl {
	node := entry.Value
	declaredType := node.Get("type").TextOr("")
	t := newType(schema.ColumnForm(declaredType))
	t.Scale = node.Get("scale").NumberOr(1)
	c := &columnDecl{
		Name: entry.Key, Pos: entry.Pos, Declared: node, Type: t, Element: t,
		optional: node.Get("optional").BoolOr(false), fields: d.columns(node.Get("columns")),
	}
	if node.Get("list").BoolOr(false) {
		c.Type = newType(schema.List)
		c.Type.Element = t
	}
	d.all = append(d.all, c)
	for _, rule := range typesWith {
		switch field, fits := node.Field(rule.field), slices.Contains(rule.types, declaredType); {
		case declaredType == "":
		case field != nil && !fits:
			d.report.Add(diag.New(field.Pos, diag.Conflict, "%s is of type %s, which has no `%s`", c.Name, declaredType, rule.field).
				WithHelp("`%s` goes with %s", rule.field, strings.Join(rule.types, ", ")))
		case field == nil && fits && rule.required:
			d.fail(c, diag.New(c.Pos, diag.MissingField, "%s is of type %s, which needs `%s`", c.Name, declaredType, rule.field))
		}
	}
	if t.Form == schema.Record && node.Get("unique").BoolOr(false) {
		d.report.Add(diag.New(node.Field("unique").Pos, diag.Conflict, "%s is a record, which cannot be unique; its columns can", c.Name))
	}
	switch t.Form {
	case schema.Enum:
		t.Words = node.Get("values").Texts()
		t.Index = schema.NewNames(t.Words)
	case schema.Record, schema.Invalid:
		setFields(t, c.fields)
	}
	seen := map[string]bool{}
	for _, word := range node.Get("values").Elements() {
		lower := strings.ToLower(word.TextOr(""))
		if seen[lower] && word.Is(value.Text) {
			d.report.Add(diag.New(word.Pos, diag.Duplicate, "%q appears twice in the values of %s", word.Text, c.Name))
		}
		seen[lower] = true
	}
	if pattern := node.Get("pattern"); pattern.Is(value.Text) {
		var err error
		if t.Pattern, err = regexp.Compile(pattern.Text); err != nil {
			d.report.Add(diag.New(pattern.Pos, diag.Syntax, "the pattern of %s is not a regular expression that gasctl can use", c.Name).
				WithHelp("check its brackets and backslashes; looking ahead, looking behind and back references are not available"))
		}
	}
	lacksParts := t.Index != nil && len(t.Index.List()) == 0 || t.Form == schema.Enum && node.Get("values").HasInvalid()
	if lacksParts || t.Scale <= 0 || slices.ContainsFunc(node.Entries(), func(f value.Field) bool { return f.Value.Is(value.Invalid) }) {
		d.fail(c)
	}
	return c
}

func (d *declarer) key(t *Table) {
	declared := t.decl.Value.Get("key")
	if declared.Is(value.List) && len(declared.Items) == 0 {
		d.report.Add(diag.New(declared.Pos, diag.MissingField, "the key of %s names no column", t.Name))
	}
	var key []int
	for _, name := range declared.Elements() {
		if !name.Is(value.Text) || len(t.Columns) == 0 {
			continue
		}
		switch i, found := t.rowType.Index.Index(name.Text); {
		case !found:
			d.report.Add(diag.New(name.Pos, diag.UnknownName, "%s has no column named %q", t.Name, name.Text).Suggesting(name.Text, t.rowType.FieldNames()))
		case slices.Contains(key, i):
			d.report.Add(diag.New(name.Pos, diag.Duplicate, "%q appears twice in the key of %s", name.Text, t.Name))
		case t.Columns[i].isList() || t.Columns[i].optional || t.Columns[i].Element.Form == schema.Record:
			d.report.Add(diag.New(name.Pos, diag.Conflict, "%s cannot be a key, since a key is never a list, a record or optional", name.Text))
		default:
			key, t.Columns[i].Element.IsKey = append(key, i), true
		}
	}
	if len(key) == len(declared.Elements()) {
		t.Key = key
	}
}

// resolveTarget finds what a ref points to. A table wins over a kind of the same name.
func (d *declarer) resolveTarget(c *columnDecl) {
	if c.Element.Form != schema.Name {
		return
	}
	to := c.Declared.Get("to")
	kind, isKind := schema.Match(to.Text, schema.Kinds)
	switch t := d.active[to.Text]; {
	case t != nil && len(t.Key) > 1:
		d.fail(c, diag.New(to.Pos, diag.Conflict, "%s cannot point into %s, whose key has several columns", c.Name, to.Text))
	case t != nil && t.Key == nil:
		d.fail(c)
	case t != nil:
		c.Element.Refers, c.Element.Table = schema.Tables, to.Text
	case isKind:
		c.Element.Refers = kind
	case slices.ContainsFunc(d.declarations, func(other Declaration) bool { return other.Name == to.Text }):
		d.fail(c, diag.New(to.Pos, diag.UnknownName, "the table %q is disabled or a template, so nothing can point into it", to.Text))
	case d.partial:
		d.fail(c)
	default:
		d.fail(c, d.suggester.Suggest(diag.New(to.Pos, diag.UnknownName, "no kind or table is named %q", to.Text), to.Text, func() []string {
			return slices.Concat(slices.Sorted(maps.Keys(d.active)), schema.KindNames())
		}))
	}
}

// copyKeyType makes a ref read its cells as the key that it points to does. That key may be a ref too.
func (d *declarer) copyKeyType(c *columnDecl) {
	var chain []string
	key := c
	for key.Element.Table != "" && key.Element.Form != schema.Invalid {
		switch to := key.Element.Table; {
		case slices.Contains(chain, to):
			d.fail(key, diag.New(key.Pos, diag.Cycle, "the keys of these tables point to each other: %s", strings.Join(append(chain, to), " -> ")))
		case len(chain) == table.MaxKeyChain:
			d.fail(key, diag.New(key.Pos, diag.Limit, "the keys of more than %d tables point each to the next", table.MaxKeyChain))
		default:
			chain, key = append(chain, to), d.active[to].Columns[d.active[to].Key[0]].columnDecl
		}
	}
	t, from := c.Element, key.Element
	t.Form, t.Scale, t.Words, t.Index = from.Form, from.Scale, from.Words, from.Index
}

// readBounds reads min and max. They apply after the scale, so they are not divided by it.
func (d *declarer) readBounds(c *columnDecl) {
	t := c.Element
	if t.Form == schema.Invalid || !slices.Contains(ordered, c.Declared.Get("type").TextOr("")) {
		return
	}
	decoder := decode.New(d.report)
	decoder.Row = func() string { return c.Name }
	bound := func(field string) *schema.Bound {
		if raw := c.Declared.Get(field); raw != nil {
			if n := decoder.Optional(raw, newType(t.Form), decode.Subject{Name: field}); n.Is(value.Number) {
				return decode.BoundOf(n, t)
			}
		}
		return nil
	}
	if t.Min, t.Max = bound("min"), bound("max"); t.Min != nil && t.Max != nil && (t.Min.Int > t.Max.Int || t.Min.Number > t.Max.Number) {
		d.report.Add(diag.New(c.Declared.Get("max").Pos, diag.Conflict, "max of %s is %s, which is below its min of %s", c.Name, t.Max.Text, t.Min.Text))
		t.Min, t.Max = nil, nil
	}
}

// readDefault decodes the default once. A faulty one becomes Invalid, so that no row reports it again.
func (d *declarer) readDefault(c *columnDecl) {
	raw := c.Declared.Get("default")
	if raw == nil || raw.Is(value.Null) {
		return
	}
	w := newWriter(new(Table), d.report, func() string { return "the default" })
	typed := w.putRaw(newColumn(c, 1), raw, raw.Pos)
	if w.faults.Close(); w.faults.Count > 0 {
		typed = &value.Node{Pos: raw.Pos}
	}
	c.defaultValue = typed
}
