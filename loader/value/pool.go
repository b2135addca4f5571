package value

import "gasctl/diag"

// A Pool allocates nodes and their slices many at a time. The zero Pool is ready, and serves one goroutine.
type Pool struct {
	nodes  arena[Node]
	items  arena[*Node]
	fields arena[Field]
}

// New returns a node of a kind.
func (p *Pool) New(kind Kind, pos diag.Pos) *Node {
	node := &p.nodes.take(1)[0]
	node.Kind, node.Pos = kind, pos
	return node
}

// Fields returns an empty slice with room for some fields.
func (p *Pool) Fields(room int) []Field { return p.fields.take(room)[:0] }

// AppendItem is append for the items of a list.
func (p *Pool) AppendItem(items []*Node, item *Node) []*Node {
	const room = 8
	if items == nil {
		items = p.items.take(room)[:0]
	}
	return append(items, item)
}

// Reuse lets the pool give out again what it has given so far. None of that may still be in use.
func (p *Pool) Reuse() {
	p.nodes.reuse()
	p.items.reuse()
	p.fields.reuse()
}

type arena[T any] struct {
	block []T
	used  int
}

// slab is how many nodes fill 8 KB, which is one of the sizes that Go allocates.
const slab = 68

func (a *arena[T]) take(n int) []T {
	if a.used+n > len(a.block) {
		a.block, a.used = make([]T, max(n, min(2*len(a.block), slab))), 0
	}
	a.used += n
	return a.block[a.used-n : a.used : a.used]
}

func (a *arena[T]) reuse() {
	clear(a.block[:a.used])
	a.used = 0
}
