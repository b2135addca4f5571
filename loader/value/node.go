// Package value is the tree of positioned values that every file format is read into.
//
// A reader makes a raw tree, whose leaves are cells. The loader types it by the schema: in a typed
// tree every leaf is a Text, a Number or a Bool, fields and fixed words have their standard
// spelling, and short forms are written out. Nothing changes a typed node, so trees share them.
package value

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
)

// Kind says what a Node is.
type Kind uint8

// The kinds.
const (
	Invalid Kind = iota // something was written here, and its fault has been reported
	Null
	Raw // a Cell that has not been typed yet
	Text
	Number
	Bool
	List
	Map
)

// A Node is a value and its place.
type Node struct {
	Kind Kind
	Bool bool
	Pos  diag.Pos

	// Cell is the leaf as it was saved. Once typed, Cell.Text is the value of a Text. A Number keeps
	// it too, so that 20% can be told from a bare 0.2.
	cell.Cell
	Number  float64
	Integer int64 // the exact value of an integer, a date's days since 1970, or the index of an enum's word

	Items  []*Node
	Fields []Field // as written; no key appears twice
}

// A Field is one entry of a Map.
type Field struct {
	Key   string
	Pos   diag.Pos // of the key
	Value *Node
}

// Get returns the value of a key, or nil. Like the other methods, it takes a nil Node as empty.
func (n *Node) Get(key string) *Node {
	if field := n.Field(key); field != nil {
		return field.Value
	}
	return nil
}

// Field returns the entry of a key, or nil.
func (n *Node) Field(key string) *Field {
	fields := n.Entries()
	for i := range fields {
		if fields[i].Key == key {
			return &fields[i]
		}
	}
	return nil
}

// Entries returns the fields of a Map.
func (n *Node) Entries() []Field {
	if n == nil {
		return nil
	}
	return n.Fields
}

// Elements returns the items of a List.
func (n *Node) Elements() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Texts returns the items of a List that are texts.
func (n *Node) Texts() []string {
	var texts []string
	for _, item := range n.Elements() {
		if item.Is(Text) {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

// Is reports whether the node is there and of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// TextOr returns the value of a Text, or else the argument.
func (n *Node) TextOr(otherwise string) string {
	if n.Is(Text) {
		return n.Text
	}
	return otherwise
}

// NumberOr returns the value of a Number, or else the argument.
func (n *Node) NumberOr(otherwise float64) float64 {
	if n.Is(Number) {
		return n.Number
	}
	return otherwise
}

// BoolOr returns the value of a Bool, or else the argument.
func (n *Node) BoolOr(otherwise bool) bool {
	if n.Is(Bool) {
		return n.Bool
	}
	return otherwise
}

// Leaves calls visit for each single value in a tree.
func (n *Node) Leaves(visit func(*Node)) {
	if n != nil && n.Kind != List && n.Kind != Map {
		visit(n)
	}
	for _, item := range n.Elements() {
		item.Leaves(visit)
	}
	for _, field := range n.Entries() {
		field.Value.Leaves(visit)
	}
}

// Keys returns the keys of a Map.
func (n *Node) Keys() []string {
	keys := make([]string, len(n.Entries()))
	for i, field := range n.Entries() {
		keys[i] = field.Key
	}
	return keys
}

// HasInvalid reports whether any node of a tree is Invalid.
func (n *Node) HasInvalid() bool {
	return n.Is(Invalid) || slices.ContainsFunc(n.Elements(), (*Node).HasInvalid) ||
		slices.ContainsFunc(n.Entries(), func(f Field) bool { return f.Value.HasInvalid() })
}

// IsNullOrBlank reports whether a raw node is YAML's null or a blank cell.
func (n *Node) IsNullOrBlank() bool { return n.Kind == Null || n.Kind == Raw && n.IsBlank() }

// InSheet reports whether the node comes from a sheet. Only positions in YAML have a column in a line.
func (n *Node) InSheet() bool { return n.Pos.Column == 0 }

// With returns a copy of a Map with an entry set, or removed if its Value is nil.
func (n *Node) With(entry Field) *Node {
	i := slices.IndexFunc(n.Fields, func(field Field) bool { return field.Key == entry.Key })
	if i < 0 && entry.Value == nil {
		return n
	}
	fields := slices.Clone(n.Fields)
	switch {
	case i < 0:
		fields = append(fields, entry)
	case entry.Value == nil:
		fields = slices.Delete(fields, i, i+1)
	default:
		fields[i].Value = entry.Value
	}
	return &Node{Kind: Map, Pos: n.Pos, Fields: fields}
}

// Walk visits a node and all that are in it.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, item := range n.Items {
		item.Walk(visit)
	}
	for _, field := range n.Fields {
		field.Value.Walk(visit)
	}
}

// EqualAlone reports whether two nodes are equal, apart from their positions and the nodes that are in them.
func (n *Node) EqualAlone(other *Node) bool {
	return n.Kind == other.Kind && n.Cell == other.Cell && n.Number == other.Number && n.Integer == other.Integer && n.Bool == other.Bool &&
		len(n.Items) == len(other.Items) && slices.EqualFunc(n.Fields, other.Fields, func(a, b Field) bool { return a.Key == b.Key })
}

// IsShortForm reports whether a record was written as the bare value of its one field.
func (n *Node) IsShortForm() bool {
	return n.Is(Map) && len(n.Fields) == 1 && n.Fields[0].Pos == n.Fields[0].Value.Pos
}
