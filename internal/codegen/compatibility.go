package codegen

import (
	"fmt"
	"slices"
	"strings"

	"gasctl/bundle"
	"gasctl/model"
	"gasctl/table"
)

// A BreakingChange is a reason why code that was generated for one version of a game refuses the
// bundle of another.
type BreakingChange struct {
	Path   string // such as "Quests.cost.count" or "attributes.Armor"
	Change string
}

// BreakingChanges lists each change for which code that was generated from before refuses the
// bundle of after. Both games are of one group.
func BreakingChanges(before, after *model.Game) []BreakingChange {
	old, current := bundle.StoredTables(before), bundle.StoredTables(after)
	c := &comparison{named: map[string][]*table.Column{}, compared: map[[2]string]bool{}}
	if before.Group != after.Group {
		c.add("groups", "the bundle is for %q, and was for %q", after.Group, before.Group)
	}
	for _, t := range old {
		c.findNamed([]*table.Column{{Type: table.Record, TypeName: t.TypeName, Fields: t.Columns}})
	}
	for _, t := range old {
		c.table(t, current.Table(t.Name))
	}
	for _, kind := range []string{"attributes", "tags"} {
		c.constants(kind, old.Table(bundle.BuiltIn+kind), current.Table(bundle.BuiltIn+kind))
	}
	for _, m := range before.Magnitudes {
		if id := model.Find[model.MagnitudeID](after.Magnitudes, m.Name); id != model.None && !slices.Equal(m.Params, after.Magnitudes[id].Params) {
			c.add("magnitudes."+m.Name, "the params are (%s), and were (%s)", strings.Join(after.Magnitudes[id].Params, ", "), strings.Join(m.Params, ", "))
		}
	}
	return c.changes
}

type comparison struct {
	changes  []BreakingChange
	named    map[string][]*table.Column // the old fields of each named record
	compared map[[2]string]bool         // pairs of an old and a new named record, whose changes are listed once
}

func (c *comparison) add(path, format string, args ...any) {
	c.changes = append(c.changes, BreakingChange{path, fmt.Sprintf(format, args...)})
}

func (c *comparison) findNamed(columns []*table.Column) {
	for _, column := range columns {
		if column.Type == table.Record && column.TypeName != "" && !column.IsCollapsed() {
			c.named[column.TypeName] = column.Fields
		}
		c.findNamed(column.Fields)
	}
}

func (c *comparison) table(old, current *table.Table) {
	switch {
	case current == nil:
		c.add(old.Name, "the table is gone")
		return
	case keyNames(old) != keyNames(current):
		c.add(old.Name, "the key is (%s), and was (%s)", keyNames(current), keyNames(old))
	case old.Single && current.Len() != 1:
		c.add(old.Name, "the table is no longer one row")
	}
	c.fields(old.Name, old.Columns, current.Columns)
}

func (c *comparison) fields(path string, old, current []*table.Column) {
	for _, column := range old {
		c.column(path+"."+column.Name, column, (&table.Column{Fields: current}).Field(column.Name))
	}
}

func (c *comparison) column(path string, old, current *table.Column) {
	switch {
	case current == nil:
		c.add(path, "the column is gone")
	case signature(old) != signature(current):
		c.add(path, "the type is %s, and was %s", declaredType(current), declaredType(old))
	case old.Type == table.Union:
		for _, own := range old.Fields {
			if now := current.Field(own.Name); now != nil {
				c.fields(strings.TrimSuffix(path, old.Name)+own.Name, own.Fields, now.Fields)
			}
		}
	case current.IsCollapsed() && !hasValues(current):
	case old.Type == table.Record && old.TypeName != "":
		if pair := [2]string{old.TypeName, current.TypeName}; !c.compared[pair] {
			c.compared[pair] = current.TypeName != ""
			c.fields(path, c.named[old.TypeName], current.Fields)
		}
	default:
		c.fields(path, old.Fields, current.Fields)
	}
}

func hasValues(c *table.Column) bool {
	for i := range c.Elements() {
		if c.List || !c.IsNull(i) {
			return true
		}
	}
	return false
}

// declaredType describes a column's type in the words of a project.
func declaredType(c *table.Column) string {
	var text string
	switch c.Type {
	case table.Map:
		text = "map of " + declaredType(c.Fields[0]) + " to " + declaredType(c.Fields[1])
	case table.Nested:
		text = declaredType(c.Fields[0])
	case table.Text:
		text = "string"
	case table.Ref:
		text = "ref to " + strings.TrimPrefix(c.To, bundle.BuiltIn)
	default:
		text = kinds[c.Type]
	}
	if c.List && c.Type != table.Map {
		text = "list of " + text
	}
	if c.Optional {
		text = "optional " + text
	}
	return text
}

func (c *comparison) constants(kind string, old, current *table.Table) {
	for row := range old.Len() {
		name := old.Column("name").Value(row)
		if _, found := current.Find(name); !found {
			c.add(kind+"."+name.Text, "it is gone, and the code has a constant for it")
		}
	}
	for _, pair := range idClashes(current) {
		c.add(kind+"."+pair[1], "its constant has the same number as that of %s", pair[0])
	}
}
