package report

import (
	"html/template"
	"slices"
	"strings"

	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/schema"
)

// A Catalog is all that the page shows without simulating.
type Catalog struct {
	Name        string        `json:"name"`
	Diagnostics template.HTML `json:"diagnostics"`
	Assets      []*Entry      `json:"assets"` // by kind, and then by name

	Verdicts map[string]string `json:"verdicts,omitempty"` // by target; only a file has them

	byPath map[string]*Entry
}

// An Entry is one asset.
type Entry struct {
	Kind        schema.Kind `json:"kind"`
	Name        string      `json:"name"`
	Title       string      `json:"title,omitempty"`
	Description string      `json:"description,omitempty"`
	Place       string      `json:"place"`
	Template    bool        `json:"template,omitempty"`
	Studied     bool        `json:"studied,omitempty"` // whether it has a study
	Fields      []Field     `json:"fields,omitempty"`
	Uses        []int       `json:"uses,omitempty"` // indexes into Assets

	index int
	users []*Entry
}

func (e *Entry) path() string { return string(e.Kind) + "." + e.Name }

func newCatalog(p *project.Project) *Catalog {
	c := &Catalog{Name: p.Game.Name, Assets: []*Entry{}, byPath: map[string]*Entry{}}
	var sources []*loader.Asset
	for _, kind := range schema.Kinds {
		all := slices.Concat(p.Values.Assets[kind], p.Values.Inactive[kind])
		slices.SortStableFunc(all, func(a, b *loader.Asset) int { return strings.Compare(a.Name, b.Name) })
		for _, asset := range all {
			if asset.Disabled {
				continue
			}
			e := &Entry{
				Kind: kind, Name: asset.Name, Place: asset.Pos.String(), Template: asset.Template, index: len(c.Assets),
				Title: asset.Value.Get("title").TextOr(""), Description: asset.Value.Get("description").TextOr(""),
			}
			if e.Title == e.Name {
				e.Title = ""
			}
			c.Assets, c.byPath[e.path()], sources = append(c.Assets, e), e, append(sources, asset)
		}
	}
	p.Uses(func(user *loader.Asset, used []*loader.Asset) {
		for _, other := range used {
			c.link(user.Path(), other.Path())
		}
	})
	for i, e := range c.Assets {
		for _, parent := range sources[i].Parents() {
			c.link(e.path(), string(e.Kind)+"."+parent.Text)
		}
		slices.Sort(e.Uses)
		e.Uses = slices.Compact(e.Uses)
		for _, used := range e.Uses {
			c.Assets[used].users = append(c.Assets[used].users, e)
		}
		e.Fields = fieldsOf(sources[i], c.ancestors(e, sources))
		e.Studied = !e.Template && hasStudy(p, e)
	}
	return c
}

func (c *Catalog) link(user, used string) {
	if from, to := c.byPath[user], c.byPath[used]; from != nil && to != nil {
		from.Uses = append(from.Uses, to.index)
	}
}
