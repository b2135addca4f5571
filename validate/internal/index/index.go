// Package index records where each asset is defined and what it refers to. It is the one graph of
// what uses what: error recovery, revisions, bundles and reports all follow it.
//
// The compiler fills an index. After validation nothing changes it, so goroutines may share it.
package index

import (
	"slices"
	"sync"
	"unicode/utf8"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/graph"
	"gasctl/schema"
)

// A Key identifies a definition by its kind and id. References hold keys and not pointers, so that a
// revision can share the references of the assets that it does not compile.
type Key struct {
	kind uint8 // an index into schema.Kinds, or its length for the settings
	id   int32
}

// Kind is empty for the settings.
func (k Key) Kind() schema.Kind {
	if int(k.kind) == len(schema.Kinds) {
		return ""
	}
	return schema.Kinds[k.kind]
}

// A Definition is an asset that has been given an id.
type Definition struct {
	*loader.Asset
	ID int32
	Dependencies
	Formulas []model.FormulaID // those that it has added to the game

	Broken  bool // an error has been reported in it
	Tainted bool // it is broken, or depends on a broken asset; checks skip it, to avoid follow-on errors

	// Recheck says that compiling or checking it has reported something, or could not be done. Diagnostics
	// are not kept, so the next revision finds them again.
	Recheck bool

	kind uint8
}

// Dependencies are what the compiler has looked up for an asset.
type Dependencies struct {
	References []Reference // in the order that they were compiled

	// Unresolved has the names in its formulas that would mean something else if an asset took them.
	// For example, a new magnitude named x makes a `let` named x ambiguous.
	Unresolved []string
}

// Key identifies the definition in its index.
func (d *Definition) Key() Key { return Key{d.kind, d.ID} }

// Get returns the value of one of the asset's fields, or nil.
func (d *Definition) Get(field string) *value.Node { return d.Value.Get(field) }

// Span is where the asset's name is written.
func (d *Definition) Span() Span { return SpanOf(d.Pos, d.Name) }

// A Reference is one place where an asset names another.
type Reference struct {
	To Key
	Span
	Groups []string // of a Cell that names an asset: the groups that get its column
	Role   Role

	// Copies says that the compiled asset depends on the numbers or the ids in To, and not only on To's own id.
	// For example, a formula has a copy of each magnitude that it uses.
	Copies bool
}

// IsNameInCell reports whether a table's cell names an asset that is no table. The table then has nothing of that asset but its name.
func (r *Reference) IsNameInCell() bool { return r.Role == Cell && !r.Copies }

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

	all    []*Definition // by kind and id, and then the settings
	starts []int32       // where each kind starts in all
	ids    map[schema.Kind]map[string]int32

	invert    sync.Once
	uses      []use   // sorted by the definition that is used
	usesStart []int32 // where the uses of each of all start
}

// A use is one reference: an index into all, and one into that definition's references.
type use struct{ user, reference int32 }

// New gives each asset an id, which is its place in its list. If earlier is not nil, the two share
// the tables of those kinds whose names are the same.
func New(settings *value.Node, assets map[schema.Kind][]*loader.Asset, earlier *Index) *Index {
	count := 1
	for _, list := range assets {
		count += len(list)
	}
	x := &Index{Definitions: map[schema.Kind][]*Definition{}, all: make([]*Definition, 0, count), ids: map[schema.Kind]map[string]int32{}}
	block := make([]Definition, count)
	add := func(asset *loader.Asset, kind, id int) *Definition {
		d := &block[len(x.all)]
		d.Asset, d.ID, d.Broken, d.kind = asset, int32(id), asset.Faulty, uint8(kind)
		x.all = append(x.all, d)
		return d
	}
	for i, kind := range schema.Kinds {
		x.starts = append(x.starts, int32(len(x.all)))
		for id, asset := range assets[kind] {
			add(asset, i, id)
		}
		x.Definitions[kind] = slices.Clip(x.all[x.starts[i]:])
		if earlier != nil && x.SameNames(earlier, kind) {
			x.ids[kind] = earlier.ids[kind]
			continue
		}
		ids := make(map[string]int32, len(assets[kind]))
		for id, asset := range assets[kind] {
			ids[asset.Name] = int32(id)
		}
		x.ids[kind] = ids
	}
	x.starts = append(x.starts, int32(len(x.all)))
	x.Settings = add(&loader.Asset{Pos: settings.Pos, Value: settings}, len(schema.Kinds), 0)
	return x
}

// SameNames reports whether two indexes have the same names of a kind, and so the same ids.
func (x *Index) SameNames(other *Index, kind schema.Kind) bool {
	return slices.EqualFunc(x.Definitions[kind], other.Definitions[kind], func(a, b *Definition) bool { return a.Asset == b.Asset || a.Name == b.Name })
}

// At returns the definition of a key.
func (x *Index) At(k Key) *Definition { return x.all[x.number(k)] }

func (x *Index) number(k Key) int32 { return x.starts[k.kind] + k.id }

// Lookup returns the definition of a name, or nil.
func (x *Index) Lookup(kind schema.Kind, name string) *Definition {
	if id, found := x.ids[kind][name]; found {
		return x.Definitions[kind][id]
	}
	return nil
}

// Finder is Lookup for many names of one kind.
func (x *Index) Finder(kind schema.Kind) func(name string) *Definition {
	ids, definitions := x.ids[kind], x.Definitions[kind]
	return func(name string) *Definition {
		if id, found := ids[name]; found {
			return definitions[id]
		}
		return nil
	}
}

// Counterpart returns the definition that has the kind and name of one in another index, or nil.
func (x *Index) Counterpart(d *Definition) *Definition {
	if int(d.kind) == len(schema.Kinds) {
		return x.Settings
	}
	if n := x.number(d.Key()); n < x.starts[d.kind+1] && (x.all[n].Asset == d.Asset || x.all[n].Name == d.Name) {
		return x.all[n]
	}
	return x.Lookup(d.Kind, d.Name)
}

// Assets lists every definition but the settings, by kind and id. The caller must not change the list.
func (x *Index) Assets() []*Definition { return slices.Clip(x.all[:len(x.all)-1]) }

// All is Assets, and then the settings.
func (x *Index) All() []*Definition { return x.all }

// Where lists the definitions that match, in the order of All.
func (x *Index) Where(match func(*Definition) bool) (found []*Definition) {
	for _, d := range x.all {
		if match(d) {
			found = append(found, d)
		}
	}
	return found
}

// UsedBy lists the targets of those references of d that match. One may appear twice.
func (x *Index) UsedBy(d *Definition, match func(*Reference) bool) (used []*Definition) {
	for i := range d.References {
		if match(&d.References[i]) {
			used = append(used, x.At(d.References[i].To))
		}
	}
	return used
}

// Any matches every reference.
func Any(*Reference) bool { return true }

// Users lists those that refer to a definition directly. One may appear twice. Like Dependents, it must
// not be called before all references are recorded.
func (x *Index) Users(used *Definition, match func(user *Definition, r *Reference) bool) (users []*Definition) {
	x.invert.Do(x.findUses)
	n := x.number(used.Key())
	for _, u := range x.uses[x.usesStart[n]:x.usesStart[n+1]] {
		if user := x.all[u.user]; match(user, &user.References[u.reference]) {
			users = append(users, user)
		}
	}
	return users
}

// Dependents lists the roots and all that use them, directly or indirectly, through references that match.
func (x *Index) Dependents(roots []*Definition, match func(user *Definition, r *Reference) bool) []*Definition {
	return graph.Reachable(roots, func(used *Definition) []*Definition { return x.Users(used, match) })
}

// findUses is a counting sort of all references by their targets.
func (x *Index) findUses() {
	next := make([]int32, len(x.all)+1)
	for _, user := range x.all {
		for i := range user.References {
			next[x.number(user.References[i].To)+1]++
		}
	}
	for n := range x.all {
		next[n+1] += next[n]
	}
	x.uses, x.usesStart = make([]use, next[len(x.all)]), slices.Clone(next)
	for n, user := range x.all {
		for i := range user.References {
			used := x.number(user.References[i].To)
			x.uses[next[used]] = use{int32(n), int32(i)}
			next[used]++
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
