// Package testgame has tables with every type of column, for the tests of what reads and writes them.
package testgame

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"gasctl/table"
)

// Typed is the types and the tables, as a project declares them. Rows and map keys are in order.
//
//go:embed typed.yaml
var Typed string

// Tables returns the tables of a source like Typed, sorted by name. It checks nothing.
func Tables(source string) table.Set {
	var file yaml.Node
	if err := yaml.Unmarshal([]byte(source), &file); err != nil {
		panic(err)
	}
	b := builder{types: get(file.Content[0], "types"), fields: map[string][]*table.Column{}}
	var tables table.Set
	each(get(file.Content[0], "tables"), func(name string, declared *yaml.Node) {
		record := b.column("", declared, nil)
		t := &table.Table{Name: name, TypeName: record.TypeName, Single: get(declared, "single") != nil}
		if t.Columns = record.Fields; t.TypeName != "" {
			t.Columns = b.record(get(b.types, t.TypeName), nil)
		}
		if key := get(declared, "key"); key != nil {
			for _, part := range append(key.Content, key) {
				if i := slices.Index(t.ColumnNames(), part.Value); i >= 0 {
					t.Key = append(t.Key, i)
				}
			}
		}
		for _, row := range get(declared, "rows").Content {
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

func each(mapping *yaml.Node, visit func(string, *yaml.Node)) {
	for i := 0; mapping != nil && i+1 < len(mapping.Content); i += 2 {
		visit(mapping.Content[i].Value, mapping.Content[i+1])
	}
}

func get(mapping *yaml.Node, name string) (found *yaml.Node) {
	each(mapping, func(key string, value *yaml.Node) {
		if key == name {
			found = value
		}
	})
	return found
}

type builder struct {
	types  *yaml.Node
	fields map[string][]*table.Column // of each named record
}

var types = map[string]table.Type{
	"int": table.Int, "float": table.Float, "bool": table.Bool, "string": table.Text, "date": table.Date, "datetime": table.DateTime,
	"enum": table.Enum, "flags": table.Flags, "ref": table.Ref, "record": table.Record, "union": table.Record, "": table.Record,
}

func (b builder) column(name string, declared *yaml.Node, outer []string) *table.Column {
	of := declared.Value
	if node := get(declared, "type"); node != nil {
		of = node.Value
	}
	c := table.NewColumn(name, types[of])
	switch named := get(b.types, of); {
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
		c.To = get(declared, "to").Value
	}
	each(get(declared, "values"), func(word string, value *yaml.Node) {
		description := ""
		if number := get(value, "number"); number != nil {
			value, description = number, get(value, "description").Value
		}
		number, _ := strconv.ParseInt(value.Value, 0, 64)
		c.Words, c.Numbers, c.WordDescriptions = append(c.Words, word), append(c.Numbers, number), append(c.WordDescriptions, description)
	})
	if list := get(declared, "list"); list != nil {
		if c.List || list.Value == "2" {
			c.List = true
			c = table.NewNested(name, c)
		}
		c.List = true
	}
	if key := get(declared, "map"); key != nil {
		c = table.NewMap(name, b.column("", key, nil), c)
	}
	c.Optional = get(declared, "optional") != nil
	return c
}

func (b builder) record(declared *yaml.Node, outer []string) (fields []*table.Column) {
	var cases []*table.Column
	each(get(declared, "cases"), func(name string, own *yaml.Node) { cases = append(cases, b.column(name, own, outer)) })
	if cases != nil {
		fields = append(fields, table.NewUnion(cases...))
	}
	each(get(declared, "columns"), func(name string, field *yaml.Node) { fields = append(fields, b.column(name, field, outer)) })
	return fields
}

func (b builder) values(fields []*table.Column, record *yaml.Node) (values []table.Value) {
	for _, field := range fields {
		if field.Type != table.Union {
			values = append(values, b.value(field, get(record, field.Name)))
			continue
		}
		which := slices.Index(field.Words, get(record, field.Name).Value)
		values = append(values, table.CaseOf(which, b.values(field.Fields[which].Fields, record)...))
	}
	return values
}

func (b builder) value(c *table.Column, node *yaml.Node) table.Value {
	var items []table.Value
	switch {
	case node == nil && c.Optional:
		return table.Null
	case !c.List:
		return b.element(c, node)
	case node == nil:
	case c.Type == table.Map:
		each(node, func(key string, value *yaml.Node) {
			items = append(items, table.RecordOf(b.element(c.Fields[0], &yaml.Node{Value: key}), b.value(c.Fields[1], value)))
		})
	default:
		for _, item := range node.Content {
			items = append(items, b.element(c, item))
		}
	}
	return table.ListOf(items)
}

func (b builder) element(c *table.Column, node *yaml.Node) table.Value {
	whole, _ := strconv.ParseInt(node.Value, 10, 64)
	number, _ := strconv.ParseFloat(node.Value, 64)
	switch c.Type {
	case table.Nested:
		return b.value(c.Fields[0], node)
	case table.Record:
		if c.IsCollapsed() {
			return table.RecordOf(b.values(b.fields[c.TypeName], node)...)
		}
		return table.RecordOf(b.values(c.Fields, node)...)
	case table.Flags:
		for _, word := range node.Content {
			whole |= c.Numbers[slices.Index(c.Words, word.Value)]
		}
	case table.Enum:
		return table.IntOf(slices.Index(c.Words, node.Value))
	case table.Ref: // keys count from 1
		whole--
	case table.Float:
		return table.FloatOf(number)
	case table.Bool:
		return table.BoolOf(node.Value == "true")
	case table.Text:
		return table.TextOf(node.Value)
	case table.Date:
		day, _ := time.Parse(time.DateOnly, node.Value)
		whole = day.Unix() / (24 * 60 * 60)
	case table.DateTime:
		moment, _ := time.Parse("2006-01-02T15:04:05", node.Value)
		whole = moment.Unix()
	default:
	}
	return table.IntOf(whole)
}
