// Package testgame has tables with every type of column, for the tests of what reads and writes them.
package testgame

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"time"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/table"
)

// Typed is the types and the tables, as a project declares them. Rows and map keys are in order.
//
//go:embed typed.yaml
var Typed string

// Tables returns the tables of a source like Typed, sorted by name. It checks nothing.
func Tables(source string) table.Set {
	root := yaml.ReadValue(source, diag.InFile("typed.yaml"), new(diag.List))
	b := builder{types: root.Get("types"), fields: map[string][]*table.Column{}}
	var tables table.Set
	each(root.Get("tables"), func(name string, declared *value.Node) {
		record := b.column("", declared, nil)
		t := &table.Table{Name: name, TypeName: record.TypeName, Single: declared.Get("single") != nil}
		if t.Columns = record.Fields; t.TypeName != "" {
			t.Columns = b.record(b.types.Get(t.TypeName), nil)
		}
		if key := declared.Get("key"); key != nil {
			for _, part := range append(key.Items, key) {
				if i := slices.Index(t.ColumnNames(), part.Text); i >= 0 {
					t.Key = append(t.Key, i)
				}
			}
		}
		for _, row := range declared.Get("rows").Items {
			t.Append(b.values(t.Columns, row)...)
		}
		tables = append(tables, t)
	})
	var link func([]*table.Column)
	link = func(columns []*table.Column) {
		for _, c := range columns {
			if link(c.Fields); c.Type == table.Ref {
				c.Keys = tables.Table(c.To).Columns[0]
			}
		}
	}
	for _, t := range tables {
		link(t.Columns)
	}
	slices.SortFunc(tables, func(a, b *table.Table) int { return strings.Compare(a.Name, b.Name) })
	return tables
}

func each(mapping *value.Node, visit func(string, *value.Node)) {
	for _, field := range mapping.Entries() {
		visit(field.Key, field.Value)
	}
}

type builder struct {
	types  *value.Node
	fields map[string][]*table.Column // of each named record
}

var types = map[string]table.Type{
	"int": table.Int, "float": table.Float, "bool": table.Bool, "string": table.Text, "date": table.Date, "datetime": table.DateTime,
	"enum": table.Enum, "flags": table.Flags, "ref": table.Ref, "record": table.Record, "union": table.Record, "": table.Record,
}

func (b builder) column(name string, declared *value.Node, outer []string) *table.Column {
	of := declared.Text
	if node := declared.Get("type"); node != nil {
		of = node.Text
	}
	c := table.NewColumn(name, types[of])
	switch named := b.types.Get(of); {
	case slices.Contains(outer, of):
		c.Type, c.TypeName = table.Record, of
	case named != nil:
		if c = b.column(name, named, append(outer, of)); c.Type != table.Map {
			c.TypeName = of
		}
		if c.Type == table.Record {
			b.fields[of] = c.Fields
		}
	case c.Type == table.Record:
		c.Fields = b.record(declared, outer)
	case c.Type == table.Ref:
		c.To = declared.Get("to").Text
	}
	each(declared.Get("values"), func(word string, value *value.Node) {
		description := ""
		if number := value.Get("number"); number != nil {
			value, description = number, value.Get("description").Text
		}
		number, _ := strconv.ParseInt(value.Text, 0, 64)
		c.Words, c.Numbers, c.WordDescriptions = append(c.Words, word), append(c.Numbers, number), append(c.WordDescriptions, description)
	})
	if list := declared.Get("list"); list != nil {
		if c.List || list.Text == "2" {
			c.List = true
			c = table.NewNested(name, c)
		}
		c.List = true
	}
	if key := declared.Get("map"); key != nil {
		c = table.NewMap(name, b.column("", key, nil), c)
	}
	c.Optional = declared.Get("optional") != nil
	return c
}

func (b builder) record(declared *value.Node, outer []string) (fields []*table.Column) {
	var cases []*table.Column
	each(declared.Get("cases"), func(name string, own *value.Node) { cases = append(cases, b.column(name, own, outer)) })
	if cases != nil {
		fields = append(fields, table.NewUnion(cases...))
	}
	each(declared.Get("columns"), func(name string, field *value.Node) { fields = append(fields, b.column(name, field, outer)) })
	return fields
}

func (b builder) values(fields []*table.Column, record *value.Node) (values []table.Value) {
	for _, field := range fields {
		if field.Type != table.Union {
			values = append(values, b.value(field, record.Get(field.Name)))
			continue
		}
		which := slices.Index(field.Words, record.Get(field.Name).Text)
		values = append(values, table.CaseOf(which, b.values(field.Fields[which].Fields, record)...))
	}
	return values
}

func (b builder) value(c *table.Column, node *value.Node) table.Value {
	var items []table.Value
	switch {
	case node == nil && c.Optional:
		return table.Null
	case !c.List:
		return b.element(c, node)
	case node == nil:
	case c.Type == table.Map:
		each(node, func(key string, item *value.Node) {
			items = append(items, table.RecordOf(b.element(c.Fields[0], &value.Node{Cell: cell.Cell{Text: key}}), b.value(c.Fields[1], item)))
		})
	default:
		for _, item := range node.Items {
			items = append(items, b.element(c, item))
		}
	}
	return table.ListOf(items)
}

func (b builder) element(c *table.Column, node *value.Node) table.Value {
	whole, _ := strconv.ParseInt(node.Text, 10, 64)
	number, _ := strconv.ParseFloat(node.Text, 64)
	switch c.Type {
	case table.Nested:
		return b.value(c.Fields[0], node)
	case table.Record:
		if c.IsCollapsed() {
			return table.RecordOf(b.values(b.fields[c.TypeName], node)...)
		}
		return table.RecordOf(b.values(c.Fields, node)...)
	case table.Flags:
		for _, word := range node.Items {
			whole |= c.Numbers[slices.Index(c.Words, word.Text)]
		}
	case table.Enum:
		return table.IntOf(slices.Index(c.Words, node.Text))
	case table.Ref: // keys count from 1
		whole--
	case table.Float:
		return table.FloatOf(number)
	case table.Bool:
		return table.BoolOf(node.Text == "true")
	case table.Text:
		return table.TextOf(node.Text)
	case table.Date:
		day, _ := time.Parse(time.DateOnly, node.Text)
		whole = day.Unix() / (24 * 60 * 60)
	case table.DateTime:
		moment, _ := time.Parse("2006-01-02T15:04:05", node.Text)
		whole = moment.Unix()
	default:
	}
	return table.IntOf(whole)
}
