package shipping

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/datatable"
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
	var find func(asset *loader.Asset)
	find = func(asset *loader.Asset) {
		if seen[asset] {
			return
		}
		seen[asset] = true
		for _, row := range asset.Joined {
			visit.value(row.Written(), shape)
		}
		for _, entry := range asset.Written().Fields {
			switch field := shape.Field(entry.Key); {
			case field == nil:
				visit.value(entry.Value, nil)
			case field.Name == "rows": // see mentionFinder.rows
			case !replaced[field] && !entry.Value.Is(value.Null):
				visit.value(entry.Value, field.Type)
				replaced[field] = field.Type.Form != schema.Map && field.Type.Form != schema.Record
			}
		}
		for _, parent := range slices.Backward(asset.Parents()) {
			find(cmp.Or(project.Asset(asset.Kind, parent.Text), compile.Inactive(project, asset.Kind, parent.Text)))
		}
	}
	find(asset)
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

// rows visits the names that the loader has found in the disabled rows of a table.
func (visit mentionFinder) rows(t *datatable.Table) {
	for _, mention := range t.Mentions {
		visit(mention.Kind, mention.Name, mention.Pos)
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
