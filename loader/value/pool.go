package value

import "gasctl/diag"

// A Pool allocates nodes many at a time. The zero Pool is ready, and serves one goroutine.
type Pool struct {
	free []Node
	made int
}

// slab is how many nodes fill 8 KB, which is one of the sizes that Go allocates.
const slab = 68

// New returns a node of a kind.
func (p *Pool) New(kind Kind, pos diag.Pos) *Node {
	if len(p.free) == 0 {
		p.free = make([]Node, min(p.made+1, slab))
	}
	node := &p.free[0]
	p.free, p.made = p.free[1:], p.made+1
	node.Kind, node.Pos = kind, pos
	return node
}
