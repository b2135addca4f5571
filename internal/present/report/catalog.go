package report

import (
	"html/template"
	"slices"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/schema"
)

// A Catalog is all that the page shows without simulating.
type Catalog struct {
	Name        string        `json:"name"`
	Diagnostics template.HTML `json:"diagnostics"`
	Assets      []*Entry      `json:"assets"` // by kind, and then by name
	Axes        []Axis        `json:"axes,omitempty"`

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
	Studied     bool        `json:"studied,omitempty"`    // whether it has a study
	Compared    bool        `json:"compared,omitempty"`   // whether the page "Compare" offers it
	InSettings  bool        `json:"inSettings,omitempty"` // whether the project's settings use it
	Fields      []Field     `json:"fields,omitempty"`
	SameFields  bool        `json:"sameFields,omitempty"` // whether Since has left the fields out
	Uses        []int       `json:"uses,omitempty"`       // indexes into Assets

	index  int
	source *loader.Asset
}

func (e *Entry) path() string { return string(e.Kind) + "." + e.Name }

// entry returns nil if there is none, or if the catalog is nil.
func (c *Catalog) entry(kind schema.Kind, name string) *Entry {
	if c == nil {
		return nil
	}
	return c.byPath[string(kind)+"."+name]
}

// newCatalog lists a project. Listing the fields is most of the work, so it shares those that have
// not changed with the catalog of an earlier version, which may be nil.
func newCatalog(p *project.Project, language locale.Language, earlier *Catalog) *Catalog {
	c := &Catalog{Name: p.Game.Name, Assets: []*Entry{}, Axes: axesOf(p, language), byPath: map[string]*Entry{}}
	for _, kind := range schema.Kinds {
		all := slices.Concat(p.Values.Assets[kind], p.Values.Inactive[kind])
		slices.SortStableFunc(all, func(a, b *loader.Asset) int { return strings.Compare(a.Name, b.Name) })
		for _, asset := range all {
			if asset.Disabled {
				continue
			}
			e := &Entry{
				Kind: kind, Name: asset.Name, Place: asset.Pos.String(), Template: asset.Template, index: len(c.Assets), source: asset,
				Title: asset.Value.Get("title").TextOr(""), Description: asset.Value.Get("description").TextOr(""),
			}
			if e.Title == e.Name {
				e.Title = ""
			}
			c.Assets, c.byPath[e.path()] = append(c.Assets, e), e
		}
	}
	c.addReferences(p)
	for _, e := range c.Assets {
		// Values are never changed in place, so the same node has the same content.
		if old := earlier.entry(e.Kind, e.Name); old != nil && old.source.Value == e.source.Value {
			e.Fields = old.Fields
		} else {
			e.Fields = fieldsOf(e.source, c.ancestors(e))
		}
		e.Studied = !e.Template && hasStudy(p, e)
		e.Compared = slices.ContainsFunc(c.Axes, func(a Axis) bool { return a.measures(p, e) })
	}
	return c
}

// Since returns the catalog for a page that has loaded an earlier one, which may be nil. It leaves out
// the fields that the page has already, which are most of the bytes.
func (c *Catalog) Since(earlier *Catalog) *Catalog {
	changes := *c
	changes.Assets = slices.Clone(c.Assets)
	for i, e := range c.Assets {
		if old := earlier.entry(e.Kind, e.Name); old != nil && len(e.Fields) > 0 && slices.Equal(old.Fields, e.Fields) {
			short := *e
			short.Fields, short.SameFields, changes.Assets[i] = nil, true, &short
		}
	}
	return &changes
}
