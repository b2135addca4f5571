// Package value is the tree of positioned values that every file format is read into.
//
// A reader makes a raw tree, whose leaves are cells. The loader types it by the schema: in a typed
// tree every leaf is a Text, a Number or a Bool, fields and fixed words have their standard
// spelling, and short forms are written out. Nothing changes a typed node, so trees share them.
package value

import (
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
	Number float64

	Items  []*Node
	Fields []Field // as written; no key stands twice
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

// TextOr returns the value of a Text, or else the fallback.
func (n *Node) TextOr(fallback string) string {
	if n.Is(Text) {
		return n.Text
	}
	return fallback
}

// NumberOr returns the value of a Number, or else the fallback.
func (n *Node) NumberOr(fallback float64) float64 {
	if n.Is(Number) {
		return n.Number
	}
	return fallback
}

// BoolOr returns the value of a Bool, or else the fallback.
func (n *Node) BoolOr(fallback bool) bool {
	if n.Is(Bool) {
		return n.Bool
	}
	return fallback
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
