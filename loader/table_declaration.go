package loader

import (
	"regexp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A ColumnType is the declaration of a column.
type ColumnType struct {
	Name     string
	Pos      diag.Pos
	Declared *value.Node // a typed Map
	Type     string      // "int", "ref" and so on; "" if the declaration is at fault, and every cell is null
	List     bool
	Optional bool
	isKey    bool

	// What a ref points to: one of the two.
	ToKind  schema.Kind
	ToTable string

	reads    *ColumnType // how a cell is read: by this very type or, for a ref to a table, by that of the key
	fields   []*ColumnType
	names    *schema.Names // of an enum's values, or a record's fields
	scale    float64
	min, max *table.Value // nil if there is no such bound
	pattern  *regexp.Regexp
	fallback *value.Node  // raw
	cells    *schema.Type // the column as a sheet sees it
}

func (c *ColumnType) fallbackPos() diag.Pos {
	if c.fallback != nil {
		return c.fallback.Pos
	}
	return c.Pos
}

var storedTypes = map[string]table.Type{
	"int": table.Int, "float": table.Float, "bool": table.Bool, "date": table.Date, "enum": table.Enum, "record": table.Record,
}

func (c *ColumnType) stored() table.Type {
	if stored, found := storedTypes[c.reads.Type]; found && (c.reads == c || stored != table.Enum) {
		return stored
	}
	return table.Text
}

// typesWith lists the fields of a declaration that only some types have, and which types need them.
var typesWith = []struct {
	field    string
	types    []string
	required bool
}{
	{"min", []string{"int", "float", "date"}, false},
	{"max", []string{"int", "float", "date"}, false},
	{"scale", []string{"float"}, false},
	{"pattern", []string{"string", "path"}, false},
	{"root", []string{"path"}, false},
	{"values", []string{"enum"}, true},
	{"to", []string{"ref"}, true},
	{"columns", []string{"record"}, true},
}

// A tableDeclarer reads the declarations of all tables. What the schema says of them is left to it.
type tableDeclarer struct {
	*declarations
	report    *diag.List
	holdings  holdings
	suggester diag.Suggester
	live      Tables
	shelved   map[string]bool
	all       []*ColumnType // each record after its fields
}

func declareTables(declared *declarations, named holdings, folders *folderIndex, report *diag.List) Tables {
	d := &tableDeclarer{declarations: declared, holdings: named, report: report, live: Tables{}, shelved: map[string]bool{}}
	for _, asset := range declared.tables {
		if asset.Template || asset.Disabled {
			d.shelved[asset.Name] = true
		} else if d.live[asset.Name] == nil {
			t := &Table{Asset: asset, folders: folders}
			for _, column := range d.columns(asset.Value.Get("columns")) {
				t.Columns = append(t.Columns, &Column{ColumnType: column})
			}
			d.live[asset.Name] = t
			d.key(t)
		}
	}
	for _, column := range d.all {
		d.target(column)
	}
	for _, column := range d.all {
		d.followRef(column)
	}
	for _, column := range d.all {
		column.cells = column.schemaType()
		d.limits(column)
	}
	for _, t := range d.live {
		if slices.ContainsFunc(t.Key, func(key int) bool { return t.Columns[key].Type == "" }) {
			t.Key = nil
		}
		t.Incomplete = t.Key == nil
	}
	return d.live
}

func (d *tableDeclarer) fail(c *ColumnType, fault diag.Diagnostic) {
	c.Type, c.reads = "", c
	d.report.Add(fault)
}

func (d *tableDeclarer) columns(declared *value.Node) (columns []*ColumnType) {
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

func (d *tableDeclarer) column(entry value.Field) *ColumnType {
	node := entry.Value
	c := &ColumnType{
		Name: entry.Key, Pos: entry.Pos, Declared: node, Type: node.Get("type").TextOr(""),
		List: node.Get("list").BoolOr(false), Optional: node.Get("optional").BoolOr(false),
		scale: node.Get("scale").NumberOr(1),
	}
	c.reads, c.fields = c, d.columns(node.Get("columns"))
	d.all = append(d.all, c)
	if fallback := node.Get("default"); !fallback.Is(value.Null) {
		c.fallback = fallback
	}
	declaredType := c.Type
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
	if c.Type == "record" && node.Get("unique").BoolOr(false) {
		d.report.Add(diag.New(node.Field("unique").Pos, diag.Conflict, "%s is a record, which cannot be unique; its columns can", c.Name))
	}
	switch c.Type {
	case "enum":
		c.names = schema.NewNames(node.Get("values").Texts())
	case "record":
		c.names = schema.NewNames(entryKeys(node.Get("columns")))
	}
	seen := map[string]bool{}
	for _, word := range node.Get("values").Elements() {
		lower := strings.ToLower(word.TextOr(""))
		if seen[lower] && word.Is(value.Text) {
			d.report.Add(diag.New(word.Pos, diag.Duplicate, "%q stands twice in the values of %s", word.Text, c.Name))
		}
		seen[lower] = true
	}
	if pattern := node.Get("pattern"); pattern.Is(value.Text) {
		var err error
		if c.pattern, err = regexp.Compile(pattern.Text); err != nil {
			d.report.Add(diag.New(pattern.Pos, diag.Syntax, "the pattern of %s is not a regular expression that gasctl can use", c.Name).
				WithHelp("check its brackets and backslashes; looking ahead, looking behind and back references are not available"))
		}
	}
	lacksParts := c.names != nil && len(c.names.List()) == 0 || c.Type == "enum" && holdsInvalid(node.Get("values"))
	if lacksParts || c.scale <= 0 || slices.ContainsFunc(node.Entries(), func(f value.Field) bool { return f.Value.Is(value.Invalid) }) {
		c.Type = ""
	}
	return c
}

func (t *Table) columnNames() []string { return columnNames(t.Columns) }

func columnNames(columns []*Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

func (d *tableDeclarer) key(t *Table) {
	declared := t.Asset.Value.Get("key")
	if declared.Is(value.List) && len(declared.Items) == 0 {
		d.report.Add(diag.New(declared.Pos, diag.MissingField, "the key of %s names no column", t.Asset.Name))
	}
	var key []int
	for _, name := range declared.Elements() {
		if !name.Is(value.Text) || len(t.Columns) == 0 {
			continue
		}
		matched, _ := schema.Match(name.Text, t.columnNames())
		switch i := slices.Index(t.columnNames(), matched); {
		case i < 0:
			d.report.Add(diag.New(name.Pos, diag.UnknownName, "%s has no column named %q", t.Asset.Name, name.Text).Suggesting(name.Text, t.columnNames()))
		case slices.Contains(key, i):
			d.report.Add(diag.New(name.Pos, diag.Duplicate, "%q stands twice in the key of %s", name.Text, t.Asset.Name))
		case t.Columns[i].List || t.Columns[i].Optional || t.Columns[i].Type == "record":
			d.report.Add(diag.New(name.Pos, diag.Conflict, "%s cannot be a key, since a key is never a list, a record or optional", name.Text))
		default:
			key, t.Columns[i].isKey = append(key, i), true
		}
	}
	if len(key) == len(declared.Elements()) {
		t.Key = key
	}
}

// target finds what a ref points to. A table comes before a kind of the same name.
func (d *tableDeclarer) target(c *ColumnType) {
	if c.Type != "ref" {
		return
	}
	to := c.Declared.Get("to")
	kind, isKind := schema.Match(to.Text, schema.Kinds)
	switch t := d.live[to.Text]; {
	case t != nil && len(t.Key) > 1:
		d.fail(c, diag.New(to.Pos, diag.Conflict, "%s cannot point into %s, whose key has several columns", c.Name, to.Text))
	case t != nil && t.Key == nil:
		c.Type = ""
	case t != nil:
		c.ToTable = to.Text
	case isKind:
		c.ToKind = kind
	case d.shelved[to.Text]:
		d.fail(c, diag.New(to.Pos, diag.UnknownName, "the table %q is disabled or a template, so nothing can point into it", to.Text))
	case d.partial:
		c.Type = ""
	default:
		d.fail(c, d.suggester.Suggest(diag.New(to.Pos, diag.UnknownName, "no kind or table is named %q", to.Text), to.Text, d.holdings.names))
	}
}

// followRef finds the type by which a ref's cells are read. The key that it points to may be a ref too.
func (d *tableDeclarer) followRef(c *ColumnType) {
	var chain []string
	key := c
	for key.Type == "ref" && key.ToTable != "" {
		if slices.Contains(chain, key.ToTable) {
			d.fail(key, diag.New(key.Pos, diag.Cycle, "the keys of these tables point to each other: %s", strings.Join(append(chain, key.ToTable), " -> ")))
			break
		}
		if len(chain) == table.MaxKeyChain {
			d.fail(key, diag.New(key.Pos, diag.Limit, "the keys of more than %d tables point each to the next", table.MaxKeyChain))
			break
		}
		chain = append(chain, key.ToTable)
		t := d.live[key.ToTable]
		key = t.Columns[t.Key[0]].ColumnType
	}
	if c.reads = key; key.Type == "" {
		c.Type, c.reads = "", c
	}
}

// limits reads min, max and default. The bounds are on the value as it is read, so no scale applies to them.
func (d *tableDeclarer) limits(c *ColumnType) {
	bound := func(field string) *table.Value {
		node := c.Declared.Get(field)
		if node == nil || !slices.Contains(typesWith[0].types, c.Type) {
			return nil
		}
		plain := &ColumnType{Name: field, Type: c.Type, Optional: true, scale: 1, cells: c.cells}
		plain.reads = plain
		if v := d.tryOut(plain, node, c.Name).Value(0); v.Kind != table.NullKind {
			return &v
		}
		return nil
	}
	if c.min, c.max = bound("min"), bound("max"); c.min != nil && c.max != nil && (c.min.Int > c.max.Int || c.min.Float > c.max.Float) {
		d.report.Add(diag.New(c.Declared.Get("max").Pos, diag.Conflict, "max of %s is %s, which is below its min of %s", c.Name, c.max, c.min))
		c.min, c.max = nil, nil
	}
	if fallback := c.fallback; fallback != nil {
		c.fallback = nil
		if d.tryOut(c, fallback, "the default").IsNull(0) && !c.Optional {
			fallback = &value.Node{Pos: fallback.Pos}
		}
		c.fallback = fallback
	}
}

// tryOut reads one value of a declaration as if it were a cell, and reports its faults.
func (d *tableDeclarer) tryOut(of *ColumnType, node *value.Node, owner string) *table.Column {
	column := newColumn(of, 1)
	w := newRowWriter(new(Table), d.report, func() string { return owner })
	w.putNode(column, node, node.Pos)
	if w.faults.Close(); w.faults.Count > 0 {
		column.Data.SetNull(0)
	}
	return column.Data
}
