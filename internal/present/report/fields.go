package report

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A Field is one value of an asset, or a list of names.
type Field struct {
	Path  string `json:"path"` // from the asset
	Text  string `json:"text"`
	Place string `json:"place"`
	Holds Holds  `json:"holds,omitempty"`
	From  string `json:"from,omitempty"` // the asset that it is inherited from
}

// Holds says what in a field's text can be varied. It is "" if nothing can.
type Holds string

// The sorts of value.
const (
	Whole   Holds = "whole"
	Number  Holds = "number"
	Formula Holds = "formula" // each number in it
)

// An ancestor is an asset that another extends, near or far, and what it has at some path.
type ancestor struct {
	name string
	node *value.Node
}

// ancestors lists the nearest first.
func (c *Catalog) ancestors(e *Entry) (all []ancestor) {
	const most = 16 // so that a long chain does not take the square of its length
	var add func(child *Entry)
	add = func(child *Entry) {
		for _, name := range slices.Backward(child.source.Parents()) {
			if parent := c.entry(e.Kind, name.Text); parent != nil && len(all) < most {
				all = append(all, ancestor{parent.Name, parent.source.Value})
				add(parent)
			}
		}
	}
	add(e)
	return all
}

func fieldsOf(asset *loader.Asset, ancestors []ancestor) (fields []Field) {
	var walk func(path []string, node *value.Node, shape *schema.Type, ancestors []ancestor, from string)
	walk = func(path []string, node *value.Node, shape *schema.Type, ancestors []ancestor, from string) {
		for _, a := range ancestors {
			if a.node == node {
				from = a.name
			}
		}
		below := func(key, shown string, inner *value.Node) {
			var innerShape *schema.Type
			if shape != nil && shape.Form != schema.Raw { // no schema describes what is in a column's default
				innerShape = shape.Entry(key)
			}
			inherited := make([]ancestor, len(ancestors))
			for i, a := range ancestors {
				inherited[i] = ancestor{a.name, a.node.Get(key)}
			}
			if shown == "" {
				walk(path, inner, innerShape, inherited, from)
			} else {
				walk(append(path, shown), inner, innerShape, inherited, from)
			}
		}
		switch {
		case node.Is(value.Map) && len(path) > 0 && len(node.Fields) == 1 && shape != nil && node.Fields[0].Key == shape.Short:
			below(shape.Short, "", node.Fields[0].Value) // as it is usually written
		case node.Is(value.Map):
			for _, f := range node.Fields {
				if len(path) > 0 || !slices.Contains([]string{"title", "description", "template", "rows"}, f.Key) {
					below(f.Key, f.Key, f.Value)
				}
			}
		case node.Is(value.List) && !isPlain(node, shape):
			for i, item := range node.Items {
				below(strconv.Itoa(i+1), strconv.Itoa(i+1), item)
			}
		default:
			field := NewField(loader.FormatPath(path...), node, shape)
			if field.From = from; asset.Kind == schema.Tables {
				field.Holds = "" // a what-if cannot change how a table is declared
			}
			fields = append(fields, field)
		}
	}
	walk(nil, asset.Value, schema.Of(asset.Kind), ancestors, "")
	return fields
}

// isPlain reports whether a list is of names alone, and so fits on a line.
func isPlain(list *value.Node, shape *schema.Type) bool {
	if shape == nil || shape.Element == nil || isFormula(shape.Element) {
		return false
	}
	return !slices.ContainsFunc(list.Items, func(item *value.Node) bool {
		if item.Is(value.Map) && len(item.Fields) == 1 && item.Fields[0].Key == shape.Element.Short {
			item = item.Fields[0].Value
		}
		return !item.Is(value.Text)
	})
}

func isFormula(shape *schema.Type) bool {
	return shape != nil && shape.Form.TakesFormula()
}

// NewField describes a value. Its shape may be nil.
func NewField(path string, node *value.Node, shape *schema.Type) Field {
	f := Field{Path: path, Text: written(node), Place: node.Pos.String()}
	switch {
	case node.Is(value.Number) && shape != nil && shape.Form == schema.Integer:
		f.Holds = Whole
	case node.Is(value.Number):
		f.Holds = Number
	case node.Is(value.Text) && isFormula(shape):
		f.Holds = Formula
	}
	return f
}

// written gives a value as a designer would write it.
func written(node *value.Node) string {
	var parts []string
	for _, item := range node.Items {
		parts = append(parts, written(item))
	}
	for _, field := range node.Fields {
		parts = append(parts, written(field.Value))
	}
	switch {
	case node.Is(value.List), node.Is(value.Map):
		return strings.Join(parts, ", ")
	case node.Is(value.Bool):
		return strconv.FormatBool(node.Bool)
	case node.Is(value.Number) && node.IsPercent():
		return table.FormatPercent(node.Number)
	case node.Is(value.Number):
		return table.FormatFloat(node.Number)
	}
	return strings.TrimSpace(node.Text)
}
