package datatable

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// recordFields returns the fields of a record or a union. A record that contains itself gets the slice that is
// still being filled.
func (d *declarer) recordFields(record *value.Node) []*columnDecl {
	if fields, found := d.records[record]; found {
		return fields
	}
	d.records[record] = newFields(record)
	return d.fillFields(d.records[record], record)
}

// newFields returns a place for each column of a record. A union has one more, for its cases.
func newFields(record *value.Node) []*columnDecl {
	return make([]*columnDecl, len(record.Get("columns").Entries())+min(1, len(record.Get("cases").Entries())))
}

func (d *declarer) fillFields(fields []*columnDecl, record *value.Node) []*columnDecl {
	outer := d.expanding
	d.expanding = nil
	defer func() { d.expanding = outer }()
	columns, taken := record.Get("columns").Entries(), map[string]value.Field{}
	own := fields[len(fields)-len(columns):]
	if len(own) < len(fields) {
		taken[table.CaseColumn] = value.Field{Key: table.CaseColumn, Pos: record.Field("cases").Pos}
	}
	for i, entry := range columns {
		own[i] = d.field(entry, taken)
	}
	if len(own) < len(fields) {
		fields[0] = d.cases(record.Field("cases"), taken)
	}
	return fields
}

// field reads one column of a record, and adds its name to those that are taken, by lower case.
func (d *declarer) field(entry value.Field, taken map[string]value.Field) *columnDecl {
	column, lower := d.column(entry.Key, entry.Pos, entry.Value, ""), strings.ToLower(entry.Key)
	switch first, found := taken[lower]; {
	case !found:
		taken[lower] = entry
	case first.Value == nil:
		d.fail(column, diag.New(entry.Pos, diag.Duplicate, "a union cannot have a column named %q, because that column says which case a row is", entry.Key))
	case first.Key == entry.Key:
		d.fail(column, diag.New(entry.Pos, diag.Duplicate, "all cases share the column %q already, at %s", entry.Key, first.Pos))
	default:
		d.fail(column, diag.New(entry.Pos, diag.Duplicate, "the column %q differs only in letter case from %q at %s", entry.Key, first.Key, first.Pos))
	}
	return column
}

// cases returns the column that holds the case of a union, with that case's own fields. As a value, it is the union
// without its shared fields.
func (d *declarer) cases(declared *value.Field, shared map[string]value.Field) *columnDecl {
	var cases []*columnDecl
	words := newWords(d.report, "the cases")
	for _, entry := range declared.Value.Entries() {
		var fields []*columnDecl
		for _, column := range entry.Value.Get("columns").Entries() {
			fields = append(fields, d.field(column, shared))
		}
		for _, column := range entry.Value.Get("columns").Entries() {
			if lower := strings.ToLower(column.Key); shared[lower] == column { // the next case may use the name too
				delete(shared, lower)
			}
		}
		own := d.add(entry.Key, entry.Pos, entry.Value, schema.Record)
		own.fields, own.description = fields, entry.Value.Get("description").TextOr("")
		words.faulty = words.faulty || entry.Value.Is(value.Invalid) || entry.Value.Get("columns").Is(value.Invalid)
		words.add(entry.Key, entry.Pos, entry.Value.Get("aliases"))
		cases = append(cases, own)
	}
	c := d.add(table.CaseColumn, declared.Pos, declared.Value, schema.Record)
	c.layout, c.fields, c.caseWords = table.Union, cases, newType(schema.Enum)
	if copyWords(c.caseWords, &words.finish().Type); words.faulty {
		c.caseWords.Form = schema.Invalid
		d.fail(c)
	}
	return c
}

// checkContainment refuses a record that has itself as a field which must always be there, since no value could
// end. It also finds which columns need a value.
func (d *declarer) checkContainment(c *columnDecl) {
	if c.checked == checking {
		d.fail(c, diag.New(c.Pos, diag.Cycle, "%s always contains another %s, so its values would never end", c.Name, c.Name).
			WithHelp("make it `optional` or a list"))
	}
	if c.checked != unchecked {
		return
	}
	c.checked = checking
	if c.Type.Form == schema.Record && !c.optional && c.layout != table.Union {
		for _, field := range c.fields {
			d.checkContainment(field)
		}
	}
	c.checked, c.required = checked, c.needsValue()
}

// How far checkContainment is with a column.
const (
	unchecked = iota
	checking
	checked
)

// linkFields gives a record's type its fields, now that they all exist.
func (d *declarer) linkFields(c *columnDecl) {
	if t := c.Element; c.layout == 0 && (t.Form == schema.Record || t.Form == schema.Invalid) {
		setFields(t, fieldsOf(c.fields))
	}
}

func fieldsOf(columns []*columnDecl) []schema.Field {
	fields := make([]schema.Field, len(columns))
	for i, column := range columns {
		if fields[i] = (schema.Field{Name: column.Name, Type: column.Type, Required: column.required}); column.layout == table.Union {
			fields[i].Type = column.caseWords
		}
	}
	return fields
}

func setFields(record *schema.Type, fields []schema.Field) {
	record.Fields = fields
	record.Index = schema.NewNames(record.FieldNames())
}

// linkCases gives a union's type its cases.
func (d *declarer) linkCases(c *columnDecl) {
	columns := c.fields
	if c.layout == table.Union {
		columns = []*columnDecl{c}
	} else if c.layout != 0 || !c.isUnion() {
		return
	}
	t, shared := c.Element, fieldsOf(columns)
	all, places := slices.Clone(shared), map[string]int{}
	for _, own := range columns[0].fields {
		record := newType(schema.Record)
		setFields(record, slices.Concat(shared, fieldsOf(own.fields)))
		t.Cases = append(t.Cases, record)
		for _, field := range record.Fields[len(shared):] {
			if i, found := places[field.Name]; found {
				all[i].Type = headerType(all[i].Type, field.Type)
			} else {
				places[field.Name], all = len(all), append(all, field)
			}
		}
	}
	setFields(t, all)
}

// headerType returns the type by which a sheet reads the column of a field that two cases have. It must leave a cell
// whole, unless both cases would split it alike.
func headerType(a, b *schema.Type) *schema.Type {
	if !a.HasParts() && !b.HasParts() && a.Form == b.Form {
		return a
	}
	if !a.HasParts() {
		a, b = b, a
	}
	either := newType(schema.Raw)
	either.Alternatives = []*schema.Type{a, b}
	return either
}

// maxColumns is how many columns one may be made of, before it has any value.
const maxColumns = 100_000

// checkSize refuses a column that would be made of too many others, or that would nest too deeply. Each level of
// named records can multiply their number.
func (d *declarer) checkSize(c *columnDecl) {
	count := 0
	var enclosing []string
	var fits func(c *columnDecl, depth int) bool
	fits = func(c *columnDecl, depth int) bool {
		if count++; c.Element.Form == schema.Invalid || c.typeName != "" && slices.Contains(enclosing, c.typeName) {
			return true
		}
		enclosing = append(enclosing, c.typeName)
		defer func() { enclosing = enclosing[:len(enclosing)-1] }()
		return count <= maxColumns && depth < table.MaxDepth && !slices.ContainsFunc(c.fields, func(field *columnDecl) bool { return !fits(field, depth+1) })
	}
	if !fits(c, 0) {
		d.fail(c, diag.New(c.Pos, diag.Limit, "%s has more than %d columns, or nests them more than %d deep", c.label, maxColumns, table.MaxDepth))
	}
}
