package adopt

import (
	"reflect"
	"slices"
	"strconv"

	"gasctl/loader/yaml"
)

// tableNode declares a table, through `extends` if an earlier one has the same key and columns.
func tableNode(t *tableDecl, parents map[string][]*tableDecl) object {
	node := block()
	if t.row.name == "" {
		columns, first := columnsNode(t.row.columns), t.row.columns[0].name
		for _, parent := range parents[first] {
			if slices.Equal(parent.key, t.key) && slices.Equal(parent.only, t.only) && (parent.description == "" || t.description != "") &&
				len(t.row.columns) > 2 && reflect.DeepEqual(columnsNode(parent.row.columns), columns) {
				return node.text("extends", parent.name).text("description", t.description)
			}
		}
		parents[first] = append(parents[first], t)
	}
	node.text("description", t.description)
	key := texts(t.key)
	switch len(t.key) {
	case 0:
		node.bare("single", "true")
	case 1:
		key = key.Content[0]
	}
	key.LineComment = t.keyComment
	node.put("key", key).put("only", texts(t.only))
	if t.row.name != "" {
		return node.text("type", t.row.name)
	}
	return node.put("columns", columnsNode(t.row.columns))
}

func typeNode(t *namedType) object {
	if t.collection != nil {
		return declaration(t.collection)
	}
	values, cases := block(), block()
	for _, v := range t.values {
		number := strconv.FormatInt(v.number, 10)
		if len(v.aliases) == 0 && v.description == "" {
			values.bare(v.name, number)
		} else {
			values.put(v.name, flow().bare("number", number).put("aliases", texts(v.aliases)).text("description", v.description).Element)
		}
	}
	for _, c := range t.cases {
		cases.Content = append(cases.Content, scalar(c.name), block().put("aliases", texts(c.aliases)).put("columns", columnsNode(c.columns)).Element)
	}
	node := block().text("type", t.kind).text("description", t.description)
	if t.sep != nil {
		node.put("sep", sepNode([]separator{t.sep}))
	}
	return node.put("values", values.Element).put("columns", columnsNode(t.columns)).put("cases", cases.Element)
}

func columnsNode(columns []*column) *yaml.Element {
	node := block()
	for _, c := range columns {
		value := shorthand(declaration(c))
		value.LineComment = c.comment
		node.put(c.name, value)
	}
	return node.Element
}

// shorthand gives the type alone for a declaration that says nothing else.
func shorthand(declared object) *yaml.Element {
	if len(declared.Content) == 2 {
		return declared.Content[1]
	}
	return declared.Element
}

func declaration(c *column) object {
	node := flow()
	switch {
	case c.ref != nil && c.ref.table != nil:
		node.text("type", "ref").text("to", c.ref.table.name)
	case c.named == nil:
		node.text("type", c.builtin)
	case c.named.name == "":
		node = typeNode(c.named)
	default:
		node.text("type", c.named.name)
	}
	if c.list == 1 {
		node.bare("list", "true")
	} else if c.list > 1 {
		node.bare("list", strconv.Itoa(c.list))
	}
	if c.mapKey != nil {
		node.put("map", shorthand(declaration(c.mapKey)))
	}
	node.put("sep", sepNode(c.sep))
	if c.optional {
		node.bare("optional", "true")
	}
	node.value("default", c.defaultValue).bare("min", c.min).bare("max", c.max).text("pattern", c.pattern).text("root", c.root)
	return node.bare("unique", c.unique).put("only", texts(c.only)).text("description", c.description)
}

func sepNode(levels []separator) *yaml.Element {
	node := texts(nil)
	for _, level := range levels {
		choices := texts(level)
		if len(level) == 1 {
			choices = choices.Content[0]
		}
		node.Content = append(node.Content, choices)
	}
	if len(levels) == 1 && len(levels[0]) == 1 {
		return node.Content[0]
	}
	return node
}
