package shipping

import (
	"cmp"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate/internal/compile"
)

// A mentionFinder lists the names in an asset that is not compiled: a disabled one, or a template.
// A disabled asset may be unfinished, so the finder accepts any value and reports no faults.
type mentionFinder func(kind schema.Kind, name string, pos diag.Pos)

// findMentions visits the names in a disabled asset or a template, with those that it inherits.
func findMentions(project *loader.Project, asset *loader.Asset, visit mentionFinder) {
	shape, replaced := schema.Of(asset.Kind), map[*schema.Field]bool{}
	seen := map[*loader.Asset]bool{nil: true}
	for !seen[asset] {
		seen[asset] = true
		written := asset.Written()
		if !written.Is(value.Map) {
			return
		}
		for _, entry := range written.Fields {
			switch field := shape.Field(entry.Key); {
			case field == nil:
				visit.value(entry.Value, nil)
			case field.Name == "rows":
				visit.rows(entry.Value, looseField(written, "columns"))
			case !replaced[field] && !entry.Value.Is(value.Null):
				visit.value(entry.Value, field.Type)
				replaced[field] = field.Type.Form != schema.Map && field.Type.Form != schema.Record
			}
		}
		extends := looseField(written, "extends")
		if extends == nil {
			return
		}
		parent, _ := extends.Name()
		asset = cmp.Or(project.Asset(asset.Kind, parent), compile.Shelved(project, asset.Kind, parent))
	}
}

// value visits the names in a value of a type. The type is nil where the schema has no place for
// the value, as under a misspelled field. A word there may name an asset of any kind.
func (visit mentionFinder) value(n *value.Node, shape *schema.Type) {
	switch {
	case n.Is(value.List):
		for _, item := range n.Items {
			visit.value(item, shape)
		}
	case shape != nil && shape.Form == schema.List:
		visit.value(n, shape.Element)
	case n.Is(value.Map):
		for _, entry := range n.Fields {
			visit.entry(entry, shape)
		}
	case shape == nil:
		visit.names(n, optionalKinds...)
		visit.formula(n)
	case shape.Form == schema.Record && shape.Short != "":
		visit.value(n, shape.Field(shape.Short).Type)
	case shape.Form.TakesFormula():
		visit.formula(n)
	case shape.Refers != "":
		visit.names(n, shape.Refers)
	}
}

func (visit mentionFinder) entry(entry value.Field, of *schema.Type) {
	switch {
	case of != nil && of.Form == schema.Map:
		visit(of.Key.Refers, entry.Key, entry.Pos)
		visit.value(entry.Value, of.Element)
	case of != nil && of.Field(entry.Key) != nil:
		visit.value(entry.Value, of.Field(entry.Key).Type)
	default:
		visit.value(entry.Value, nil)
	}
}

// rows visits the names in the `ref` columns of a table's rows.
func (visit mentionFinder) rows(n, columns *value.Node) {
	for _, row := range n.Elements() {
		visit.rows(row, columns)
	}
	for _, entry := range n.Entries() {
		column := looseField(columns, entry.Key)
		if to := looseField(column, "to"); to != nil {
			kind, _ := schema.Match(to.Text, schema.Kinds)
			visit.value(entry.Value, &schema.Type{Form: schema.Name, Refers: kind})
		} else {
			visit.rows(entry.Value, looseField(column, "columns"))
		}
	}
}

func (visit mentionFinder) names(n *value.Node, kinds ...schema.Kind) {
	cells, _ := n.Split()
	for _, c := range cells {
		name, _ := c.Name()
		for _, kind := range kinds {
			visit(kind, name, n.Pos)
		}
	}
}

func (visit mentionFinder) formula(n *value.Node) {
	formula.Mentions(n.Text, func(kind formula.Kind, name string) { visit(schema.Kind(kind), name, n.Pos) })
}

// looseField returns the value of a field, however its name is spelled, or nil.
func looseField(n *value.Node, name string) *value.Node {
	for _, entry := range n.Entries() {
		if schema.Fold(entry.Key) == schema.Fold(name) {
			return entry.Value
		}
	}
	return nil
}
