// Package listing shows what a project or a bundle holds, as tables.
package listing

import (
	"slices"

	"gasctl/bundle"
	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/schema"
	"gasctl/table"
)

// Contents lists the kinds that have assets, and then the project's own tables.
func Contents(p *project.Project) *table.Table {
	contents := table.New("contents", table.NewColumn("name", table.Text), table.NewColumn("rows", table.Int))
	var builtIn table.Set
	if p.Values == nil {
		builtIn = bundle.BuiltInTables(p.Game)
	}
	for _, kind := range schema.Kinds {
		count := 0
		if p.Values != nil {
			count = len(p.Values.Assets[kind])
		} else if t := builtIn.Table(bundle.BuiltIn + string(kind)); t != nil {
			count = t.Len()
		}
		if count > 0 && kind != schema.Tables {
			contents.Append(table.TextOf(string(kind)), table.IntOf(count))
		}
	}
	for _, own := range p.Game.Tables {
		contents.Append(table.TextOf(own.Name), table.IntOf(own.Len()))
	}
	return contents
}

// Rows lists one of the project's own tables, or the assets of a kind.
func Rows(p *project.Project, name string) (*table.Table, error) {
	if own := p.Game.Tables.Table(name); own != nil {
		return table.New("rows", own.Columns...), nil
	}
	kind := schema.Kind(name)
	switch {
	case !slices.Contains(schema.Kinds, kind):
		return nil, unknown(p, name)
	case p.Values != nil:
		return flatten(fromSources(p.Values.Assets[kind])), nil
	}
	return flatten(fromBundle(p.Game, kind)), nil
}

func unknown(p *project.Project, name string) error {
	names := p.Game.Tables.Names()
	for _, kind := range schema.Kinds {
		names = append(names, string(kind))
	}
	return diag.New(diag.Pos{}, diag.UnknownName, "no kind or table is named %q", name).
		WithHelp("gasctl show lists the kinds and tables").Suggesting(name, names)
}
