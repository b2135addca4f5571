package report

import (
	"slices"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
)

// addReferences fills in what each entry uses. The compiler has recorded most of it. It knows nothing
// of parents, templates and named types, which the loader resolves, or of what only a target's study reads.
func (c *Catalog) addReferences(p *project.Project) {
	templates := c.templatesByPosition()
	entries := make(map[*loader.Asset]*Entry, len(c.Assets)) // several times as fast as by path, and references are many
	for _, e := range c.Assets {
		entries[e.source] = e
	}
	p.References(func(user, used *loader.Asset, at diag.Pos) {
		to := entries[used]
		if user == nil && to != nil {
			to.InSettings = true
		} else if user != nil {
			entries[user].use(to)
		}
		for _, template := range templates[at] { // an asset that extends it has inherited the value
			template.use(to)
		}
	})
	if life := p.Game.Life; life != model.None { // the setting has a default, which no file names
		c.entry(schema.Attributes, p.Game.Attributes[life].Name).InSettings = true
	}
	for _, plan := range p.Plans {
		for _, used := range plan.Named(p.Values) {
			c.entry(schema.Targets, plan.Name).use(c.entry(used.Kind, used.Name))
		}
	}
	for _, e := range c.Assets {
		for _, parent := range e.source.Parents() {
			e.use(c.entry(e.Kind, parent.Text))
		}
		if e.Kind == schema.Tables || e.Kind == schema.Types {
			c.addTypes(e, e.source.Value)
		}
		slices.Sort(e.Uses)
		e.Uses = slices.Compact(e.Uses)
	}
}

// use records a reference. Either entry may be nil, as that of a tag which is only implied by a longer one is.
func (e *Entry) use(used *Entry) {
	if e != nil && used != nil && used != e {
		e.Uses = append(e.Uses, used.index)
	}
}

// templatesByPosition finds the templates that have a value or a key at each position.
func (c *Catalog) templatesByPosition() map[diag.Pos][]*Entry {
	templates := map[diag.Pos][]*Entry{}
	var add func(e *Entry, node *value.Node)
	add = func(e *Entry, node *value.Node) {
		if node.Is(value.Text) {
			templates[node.Pos] = append(templates[node.Pos], e)
		}
		for _, item := range node.Items {
			add(e, item)
		}
		for _, field := range node.Fields {
			templates[field.Pos] = append(templates[field.Pos], e)
			add(e, field.Value)
		}
	}
	for _, e := range c.Assets {
		if e.Template {
			add(e, e.source.Value)
		}
	}
	return templates
}

// addTypes records the named types and the tables that a declaration of a table, a column or a type names.
func (c *Catalog) addTypes(e *Entry, declaration *value.Node) {
	e.use(c.entry(schema.Types, declaration.Get("type").TextOr("")))
	e.use(c.entry(schema.Tables, declaration.Get("to").TextOr("")))
	columns := declaration.Get("columns").Entries()
	for _, each := range declaration.Get("cases").Entries() {
		columns = slices.Concat(columns, each.Value.Get("columns").Entries())
	}
	for _, column := range columns {
		c.addTypes(e, column.Value)
	}
}
