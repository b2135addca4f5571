package datatable

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A Declaration is what YAML says of a table or a named type, after `extends`.
type Declaration struct {
	Name               string
	Pos                diag.Pos
	Value              *value.Node // typed, except that `rows` is still raw
	Template, Disabled bool
	Partial            bool                 // some of it could not be read, so any field may seem missing
	Allows             func(diag.Code) bool // whether `allow` accepts a warning
}

// Declarations are all that YAML says of a project's tables.
type Declarations struct {
	Tables, Types []Declaration
	Partial       bool // some YAML could not be read, so an unknown table or type is not reported
}

// A declarer builds the types of all tables. The checks in tables.json are left to the validator.
type declarer struct {
	Declarations
	report    *diag.List
	decoder   *decode.Decoder
	suggester diag.Suggester
	lenient   bool // disabled declarations count too, and a column is used in spite of its faults
	active    Set

	named     map[string]*Declaration
	expanding []string                      // the named types being expanded, since the last record
	records   map[*value.Node][]*columnDecl // the fields of each record, by its declaration
	words     map[*value.Node]*words        // by the `values` that declare them
	all       []*columnDecl                 // a record comes after its fields, unless it is inside them
}

// Declare returns the active tables, with no rows yet. The files of path columns are in fsys.
func Declare(declarations Declarations, fsys fs.FS, report *diag.List) Set {
	d := &declarer{Declarations: declarations, report: report}
	d.declare(&folderIndex{fsys: fsys})
	return d.active
}

// DeclareDisabled returns the disabled tables, as far as they can be read. Their rows only give Mentions.
func DeclareDisabled(declarations Declarations) []*Table {
	if !slices.ContainsFunc(declarations.Tables, func(t Declaration) bool { return t.Disabled }) {
		return nil
	}
	d := &declarer{Declarations: declarations, report: new(diag.List), lenient: true}
	tables := slices.DeleteFunc(d.declare(nil), func(t *Table) bool { return !t.decl.Disabled })
	for _, t := range tables {
		for _, row := range t.writtenRows() {
			t.Mentions = t.appendMentions(t.Mentions, row)
		}
		for _, column := range t.Columns {
			t.Mentions = appendMentions(t.Mentions, column.defaultValue, column.Type)
		}
	}
	return tables
}

func (d *declarer) counts(decl *Declaration) bool {
	return !decl.Template && (d.lenient || !decl.Disabled)
}

func (d *declarer) declare(folders *folderIndex) (tables []*Table) {
	d.decoder, d.active, d.named = decode.New(d.report), Set{}, map[string]*Declaration{}
	d.records, d.words = map[*value.Node][]*columnDecl{}, map[*value.Node]*words{}
	d.declareTypes()
	for _, decl := range d.Tables {
		if d.counts(&decl) {
			t := d.table(decl)
			t.folders, tables = folders, append(tables, t)
			if d.active[decl.Name] == nil {
				d.active[decl.Name] = t
			}
		}
	}
	passes := []func(*columnDecl){
		d.resolveTarget, d.copyKeyType, d.readBounds, d.checkContainment, d.linkFields, d.linkCases, d.applySeparators, d.readDefault, d.checkSize, d.checkDefault,
	}
	for _, pass := range passes {
		for _, column := range d.all {
			pass(column)
		}
	}
	for _, t := range tables {
		if t.row.Element.Form == schema.Invalid || slices.ContainsFunc(t.Key, func(key int) bool { return t.Columns[key].Element.Form == schema.Invalid }) {
			t.Key = nil
		}
		t.Incomplete = t.Key == nil
	}
	return tables
}

func (d *declarer) declareTypes() {
	for i := range d.Types {
		switch decl := &d.Types[i]; {
		case !d.counts(decl) || d.named[decl.Name] != nil:
		case slices.Contains(schema.ColumnTypes(), decl.Name):
			d.report.Add(diag.New(decl.Pos, diag.Duplicate, "%q is the name of a built-in type", decl.Name).WithHelp("choose another name"))
		default:
			d.named[decl.Name] = decl
		}
	}
	for i := range d.Types { // so that a type which no column uses is checked too
		if decl := &d.Types[i]; d.named[decl.Name] == decl {
			d.expand(decl, decl.Pos)
		}
	}
}

// fail gives a column the Invalid type, in which every cell is null, and reports the faults.
func (d *declarer) fail(c *columnDecl, faults ...diag.Diagnostic) {
	c.Element.Form = schema.Invalid
	d.report.Add(faults...)
}

func (d *declarer) table(decl Declaration) *Table {
	t := &Table{Name: decl.Name, Single: decl.Value.Get("single").BoolOr(false), decl: decl}
	t.row = d.rowOf(t)
	t.rowType, t.TypeName, t.Only = t.row.Type, t.row.typeName, t.row.Only
	for _, column := range t.row.fields {
		t.Columns = append(t.Columns, &Column{columnDecl: column})
		if column.unique == uniqueInRow && !column.isList() {
			d.report.Add(diag.New(column.Pos, diag.Conflict, "%s is not a list, so its value cannot repeat within a row", column.Name).
				WithHelp("for a value that no other row has, write `unique: true`"))
		}
	}
	switch key := decl.Value.Field("key"); {
	case t.Single && key != nil && len(key.Value.Items) > 0:
		d.report.Add(diag.New(key.Pos, diag.Conflict, "%s is `single`, so it has no key", t.Name))
	case t.Single:
		t.Key = []int{}
	case key == nil && !decl.Value.Get("single").Is(value.Invalid):
		d.reportMissing(decl, "key")
	default:
		d.key(t)
	}
	return t
}

func (d *declarer) reportMissing(decl Declaration, field string) {
	if !decl.Partial {
		help := map[string]string{
			"key":     "name the column or columns that identify each row; for a table with one row, write `single: true`",
			"columns": "list the columns by name, or name a record or a union in `type`",
		}
		d.report.Add(diag.New(decl.Pos, diag.MissingField, "the table %q needs `%s`", decl.Name, field).WithHelp("%s", help[field]))
	}
}

// rowOf returns the record whose fields are a table's columns. They are the table's own, and not shared with other
// uses of its type, because a key column is read more strictly.
func (d *declarer) rowOf(t *Table) *columnDecl {
	node, named := t.decl.Value, t.decl.Value.Get("type")
	row := d.add(t.Name, t.decl.Pos, node, schema.Record)
	switch {
	case named != nil && node.Get("columns") != nil:
		d.fail(row, diag.New(node.Field("type").Pos, diag.Conflict, "%s has both `type` and `columns`", t.Name).WithHelp("keep one"))
	case named != nil:
		of := d.base(t.Name, t.decl.Pos, (&value.Node{Kind: value.Map}).With(*node.Field("type")), "")
		switch {
		case of.Element.Form == schema.Invalid:
			d.fail(row)
		case of.Type.Form != schema.Record:
			d.fail(row, diag.New(named.Pos, diag.Conflict, "the type of a table must be a record or a union, and %s is neither", named.Text))
		default:
			row.typeName, row.Only = of.typeName, of.Only
			row.fields = d.fillFields(newFields(of.Declared), of.Declared)
		}
	case node.Get("columns") == nil:
		d.reportMissing(t.decl, "columns")
		d.fail(row)
	default:
		if row.fields = d.fillFields(newFields(node), node); len(row.fields) == 0 {
			d.fail(row)
		}
	}
	return row
}

func (d *declarer) key(t *Table) {
	declared := t.decl.Value.Get("key")
	if declared.Is(value.List) && len(declared.Items) == 0 {
		d.report.Add(diag.New(declared.Pos, diag.MissingField, "the key of %s must name at least one column", t.Name))
	}
	var key []int
	names := schema.NewNames(namesOf(t.row.fields))
	for _, name := range declared.Elements() {
		if !name.Is(value.Text) || len(t.Columns) == 0 {
			continue
		}
		switch i, found := names.Index(name.Text); {
		case !found:
			d.report.Add(diag.New(name.Pos, diag.UnknownName, "%s has no column named %q", t.Name, name.Text).Suggesting(name.Text, names.List()))
		case slices.Contains(key, i):
			d.report.Add(diag.New(name.Pos, diag.Duplicate, "%q appears twice in the key of %s", name.Text, t.Name))
		case !t.Columns[i].canBeKey():
			d.report.Add(diag.New(name.Pos, diag.Conflict, "%s cannot be a key, %s", name.Text, whyNoKey))
		default:
			key, t.Columns[i].Element.IsKey = append(key, i), true
		}
	}
	if len(key) == len(declared.Elements()) {
		t.Key = key
	}
}

const whyNoKey = "because a key must be a single value that is not optional"

// resolveTarget finds what a ref points to. A table wins over a kind of the same name.
func (d *declarer) resolveTarget(c *columnDecl) {
	if c.Element.Form != schema.Name {
		return
	}
	to := c.Declared.Get("to")
	kind, isKind := schema.Match(to.Text, schema.Kinds)
	switch t := d.active[to.Text]; {
	case t != nil && len(t.Key) > 1:
		d.fail(c, diag.New(to.Pos, diag.Conflict, "%s cannot refer to %s, because its key has several columns", c.label, to.Text))
	case t != nil && t.Single:
		d.fail(c, diag.New(to.Pos, diag.Conflict, "%s cannot refer to %s, because it is `single` and has no key", c.label, to.Text))
	case t != nil && t.Key == nil:
		d.fail(c)
	case t != nil:
		c.Element.Refers, c.Element.Table = schema.Tables, to.Text
	case isKind:
		c.Element.Refers = kind
	case slices.ContainsFunc(d.Tables, func(other Declaration) bool { return other.Name == to.Text }):
		d.fail(c, diag.New(to.Pos, diag.UnknownName, "the table %q is disabled or a template, so nothing can refer to it", to.Text))
	case d.Partial:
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
			d.fail(key, diag.New(key.Pos, diag.Cycle, "the keys of these tables refer to each other in a cycle: %s", strings.Join(append(chain, to), " -> ")))
		case len(chain) == table.MaxKeyChain:
			d.fail(key, diag.New(key.Pos, diag.Limit, "more than %d tables form a chain in which each key refers to the next table", table.MaxKeyChain))
		default:
			chain, key = append(chain, to), d.active[to].Columns[d.active[to].Key[0]].columnDecl
		}
	}
	t, from := c.Element, key.Element
	t.Form, t.Scale = from.Form, from.Scale
	copyWords(t, from)
}

// readBounds reads min and max. They apply after the scale, so they are not divided by it.
func (d *declarer) readBounds(c *columnDecl) {
	t := c.Element
	if t.Form == schema.Invalid || !slices.Contains(ordered, c.builtIn) {
		return
	}
	decoder := decode.New(d.report)
	decoder.Row = func() string { return c.label }
	bound := func(field string) *schema.Bound {
		if raw := c.Declared.Get(field); raw != nil {
			if n := decoder.Optional(raw, newType(t.Form), decode.Subject{Name: field}); n.Is(value.Number) {
				return decode.BoundOf(n, t)
			}
		}
		return nil
	}
	if t.Min, t.Max = bound("min"), bound("max"); t.Min != nil && t.Max != nil && (t.Min.Int > t.Max.Int || t.Min.Number > t.Max.Number) {
		d.report.Add(diag.New(c.Declared.Get("max").Pos, diag.Conflict, "max of %s is %s, which is below its min of %s", c.label, t.Max.Text, t.Min.Text))
		t.Min, t.Max = nil, nil
	}
}

// readDefault decodes the default once.
func (d *declarer) readDefault(c *columnDecl) {
	if c.defaultValue != nil {
		decoder := decode.New(d.report)
		decoder.Row = func() string { return "the default" }
		if c.defaultValue = decoder.Optional(c.defaultValue, c.Type, decode.Subject{Name: c.label}); decoder.Faulty {
			c.defaultValue = &value.Node{Pos: c.defaultValue.Pos}
		}
	}
}

// checkDefault stores the default once, which finds the fields that it lacks. A faulty one becomes Invalid, so that
// no row reports it again.
func (d *declarer) checkDefault(c *columnDecl) {
	typed := c.defaultValue
	if typed == nil {
		return
	}
	if typed.Kind == value.Null { // such as "" for a list
		c.defaultValue = nil
	}
	w := newWriter(new(Table), d.report, func() string { return "the default" })
	w.putTyped(newColumn(c, 1, nil), typed, typed.Pos)
	if w.faults.Close(); w.faults.Count > 0 {
		c.defaultValue = &value.Node{Pos: typed.Pos}
	} else if typed.Kind == value.Null && c.isList() {
		c.defaultValue = &value.Node{Kind: value.List, Pos: typed.Pos}
	}
}
