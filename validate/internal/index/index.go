// Package index records where each asset is defined and what it refers to. It is the one graph of
// what uses what: error recovery, what-ifs, bundles and reports all follow it.
//
// The compiler fills an index. After validation nothing changes it, so goroutines may share it.
package index

import (
	"maps"
	"slices"
	"sync"
	"unicode/utf8"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model/graph"
	"gasctl/schema"
)

// A Definition is an asset that has been given an id.
type Definition struct {
	*loader.Asset
	ID         int32
	References []Reference // in the order that they were compiled

	Broken  bool // an error has been reported in it
	Tainted bool // it is broken, or depends on a broken asset; checks skip it, to avoid follow-on errors
}

// Get returns the value of one of the asset's fields, or nil.
func (d *Definition) Get(field string) *value.Node { return d.Value.Get(field) }

// Span is where the asset's name is written.
func (d *Definition) Span() Span { return SpanOf(d.Pos, d.Name) }

// A Reference is one place where an asset names another.
type Reference struct {
	To *Definition
	Span
	Groups []string // of a Cell that names an asset: the groups that get its column
	Role   Role

	// Copies says that the compiled asset depends on the numbers in To, and not only on its id.
	// For example, a formula has a copy of each magnitude that it uses.
	Copies bool
}

// Role says which part of an asset has a reference.
type Role uint8

// The roles.
const (
	Field Role = iota // a field or a formula
	Cell              // a table's `ref` column; only the first cell that names each asset is recorded
	Check             // one of a table's checks, which do not ship
)

// A Span is the bytes from Start to End of a value's text. The value starts at Pos.
type Span struct {
	Pos        diag.Pos
	Text       string
	Start, End int32
}

// SpanOf returns the span of a whole value.
func SpanOf(pos diag.Pos, text string) Span { return Span{Pos: pos, Text: text, End: int32(len(text))} }

// Range returns the position of the span's first character, and the one after its last. In a
// sheet, both are the cell. They are calculated on demand, because that reads the file's text.
func (s Span) Range() (start, end diag.Pos) {
	_, last := utf8.DecodeLastRuneInString(s.Text[:s.End])
	start, end = s.Pos.Within(s.Text, int(s.Start)), s.Pos.Within(s.Text, int(s.End)-last)
	if end.Column > 0 {
		end.Column++
	}
	return start, end
}

// An Index has the definitions of one game.
type Index struct {
	Settings    *Definition                   // gasctl.yaml, which has references and errors as an asset does
	Definitions map[schema.Kind][]*Definition // by id

	ids map[schema.Kind]map[string]int32

	invert sync.Once
	users  map[*Definition][]use
}

type use struct {
	user      *Definition
	reference *Reference
}

// New gives each asset an id, which is its place in its list.
func New(settings *value.Node, assets map[schema.Kind][]*loader.Asset) *Index {
	x := &Index{
		Settings:    &Definition{Asset: &loader.Asset{Pos: settings.Pos, Value: settings}},
		Definitions: map[schema.Kind][]*Definition{}, ids: map[schema.Kind]map[string]int32{},
	}
	for kind, list := range assets {
		block, definitions, ids := make([]Definition, len(list)), make([]*Definition, len(list)), make(map[string]int32, len(list))
		for id, asset := range list {
			block[id] = Definition{Asset: asset, ID: int32(id), Broken: asset.Faulty}
			definitions[id], ids[asset.Name] = &block[id], int32(id)
		}
		x.Definitions[kind], x.ids[kind] = definitions, ids
	}
	return x
}

// With returns a copy of the index in which some definitions replace those of the same kind and id.
func (x *Index) With(replacements map[schema.Kind][]*Definition) *Index {
	changed := &Index{Settings: x.Settings, Definitions: maps.Clone(x.Definitions), ids: x.ids}
	for kind, definitions := range replacements {
		changed.Definitions[kind] = slices.Clone(x.Definitions[kind])
		for _, d := range definitions {
			changed.Definitions[kind][d.ID] = d
		}
	}
	return changed
}

// Lookup returns the definition of a name, or nil.
func (x *Index) Lookup(kind schema.Kind, name string) *Definition {
	if id, found := x.ids[kind][name]; found {
		return x.Definitions[kind][id]
	}
	return nil
}

// All lists every definition, by kind and id.
func (x *Index) All() (all []*Definition) {
	for _, kind := range schema.Kinds {
		all = append(all, x.Definitions[kind]...)
	}
	return all
}

// Uses lists the targets of those references of d that match. One may appear twice.
func (d *Definition) Uses(match func(*Reference) bool) (used []*Definition) {
	for i := range d.References {
		if match(&d.References[i]) {
			used = append(used, d.References[i].To)
		}
	}
	return used
}

// Dependents lists the roots and all that use them, directly or indirectly, through references that
// match. It must not be called before all references are recorded.
func (x *Index) Dependents(roots []*Definition, match func(*Reference) bool) []*Definition {
	return graph.Reachable(roots, func(used *Definition) (users []*Definition) {
		x.invert.Do(x.findUsers)
		for _, u := range x.users[used] {
			if match(u.reference) {
				users = append(users, u.user)
			}
		}
		return users
	})
}

func (x *Index) findUsers() {
	x.users = map[*Definition][]use{}
	for _, user := range x.All() {
		for i := range user.References {
			r := &user.References[i]
			x.users[r.To] = append(x.users[r.To], use{user, r})
		}
	}
}

// Names lists the names of definitions.
func Names(definitions []*Definition) []string {
	names := make([]string, len(definitions))
	for i, d := range definitions {
		names[i] = d.Name
	}
	return names
}
