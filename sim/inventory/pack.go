package inventory

import (
	"cmp"
	"context"
	"slices"

	"gasctl/model"
)

// A Verdict says whether some shapes can all be arranged in a container.
type Verdict uint8

// The verdicts.
const (
	Unknown Verdict = iota // the search was given up
	Fit
	NoFit
)

// Up to so many rectangles in so many cells are always decided.
const (
	SureShapes = 12
	SureCells  = 64
)

// Pack looks for any arrangement of the grid's items and some more. If it finds one, the grid takes
// it; otherwise nothing changes. Stacks are joined as far as they can be.
func (g *Grid) Pack(ctx context.Context, more ...*Item) Verdict {
	var items []*Item
	for _, p := range g.Contents() {
		items = append(items, p.Item)
	}
	given := map[*Item]bool{}
	for _, item := range more {
		if !item.isLoose() || !item.belongsTo(g.game) || given[item] {
			return NoFit
		}
		given[item], items = true, append(items, item)
	}
	heaps := g.heapsOf(items)
	var shapes []*model.Shape
	for _, h := range heaps {
		stacks := (h.count-1)/h.items[0].stackLimit(g.game) + 1
		if stacks > int64(len(g.cells)-len(shapes)) {
			return NoFit
		}
		shapes = append(shapes, slices.Repeat([]*model.Shape{&g.game.Items[h.items[0].ID].Shape}, int(stacks))...)
	}
	places, verdict := Arrange(ctx, g.shape, shapes)
	if verdict != Fit {
		return verdict
	}
	g.Clear()
	for _, h := range heaps {
		for _, item := range h.items {
			item.Count = 0
		}
		rest := h.items[0]
		for rest.Count = h.count; rest != nil; places = places[1:] {
			rest = g.put(rest, places[0])
		}
	}
	return Fit
}

// A heap is the items that stack with one another, or one that does not stack.
type heap struct {
	items []*Item
	count int64
}

func (g *Grid) heapsOf(items []*Item) []*heap {
	var heaps []*heap
	stacking := map[stackKind][]*heap{}
	for _, item := range items {
		kind := item.stackKind()
		i := slices.IndexFunc(stacking[kind], func(h *heap) bool { return h.items[0].stacksWith(item, g.game) })
		h := new(heap)
		if i >= 0 {
			h = stacking[kind][i]
		} else if heaps = append(heaps, h); item.stackLimit(g.game) > 1 {
			stacking[kind] = append(stacking[kind], h)
		}
		h.items, h.count = append(h.items, item), h.count+item.Count
	}
	return heaps
}

// A piece is the shapes that are alike.
type piece struct {
	*model.Shape
	area   int
	copies []int // by their index among the shapes
}

// Arrange looks for a place for each shape such that none overlap. It gives up when the context
// ends, or past a fixed amount of work, so that its answer is the same on any machine.
func Arrange(ctx context.Context, container *model.Shape, shapes []*model.Shape) ([]Cell, Verdict) {
	pieces, spare := piecesOf(shapes), container.Area()
	for _, p := range pieces {
		spare -= p.area * len(p.copies)
	}
	if spare < 0 {
		return nil, NoFit
	}
	places := make([]Cell, len(shapes))
	for _, size := range greedyOrders {
		ordered := slices.Clone(pieces)
		slices.SortStableFunc(ordered, func(a, b piece) int { return cmp.Compare(size(b), size(a)) })
		if fillGreedily(container, nil, ordered, places) {
			return places, Fit
		}
	}
	if container.Area() > maskCells {
		return nil, judgeLarge(container, pieces)
	}
	sure := container.Area() <= SureCells && len(shapes) <= SureShapes && !slices.ContainsFunc(pieces, func(p piece) bool { return len(p.Cells) > 0 })
	// There is room for all, so a piece of one cell can wait for whichever cells the others leave.
	single := slices.IndexFunc(pieces, func(p piece) bool { return p.Width*p.Height == 1 })
	var singles []piece
	if single >= 0 {
		singles = []piece{pieces[single]}
		pieces = slices.Delete(pieces, single, single+1)
	}
	if verdict := newSearch(container, pieces, len(shapes)).run(ctx, sure, places); verdict != Fit {
		return nil, verdict
	}
	fillGreedily(container, pieces, singles, places)
	return places, Fit
}

// piecesOf returns the largest first.
func piecesOf(shapes []*model.Shape) []piece {
	var pieces []piece
	known := map[*model.Shape]int{}
	for i, shape := range shapes {
		at, seen := known[shape]
		if !seen {
			at = slices.IndexFunc(pieces, func(p piece) bool {
				return p.Width == shape.Width && p.Height == shape.Height && slices.Equal(p.Cells, shape.Cells)
			})
		}
		if at < 0 {
			at, pieces = len(pieces), append(pieces, piece{Shape: shape, area: shape.Area()})
		}
		known[shape], pieces[at].copies = at, append(pieces[at].copies, i)
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(b.area, a.area) })
	return pieces
}

// greedyOrders are the sizes by which pieces are tried largest first, each in the first place that fits.
var greedyOrders = []func(piece) int32{
	func(p piece) int32 { return p.Height },
	func(p piece) int32 { return int32(p.area) },
	func(p piece) int32 { return p.Width },
}

// fillGreedily gives each piece the first place that is free, after some that have theirs.
func fillGreedily(container *model.Shape, settled, pieces []piece, places []Cell) bool {
	taken := make([]bool, container.Width*container.Height)
	isFree := func(index int32) bool { return !taken[index] }
	for n, p := range slices.Concat(settled, pieces) {
		from, found := int32(0), true
		for _, i := range p.copies {
			if n >= len(settled) {
				places[i], from, found = firstFit(container, p.Shape, from, isFree)
			}
			if !found {
				return false
			}
			covers(container, p.Shape, places[i], func(index int32) bool {
				taken[index] = true
				return true
			})
		}
	}
	return true
}

// judgeLarge is for a container that is too large to search. It marks the cells of a lattice that
// is as wide and as high as one of the pieces. Each rectangle covers some of those wherever it lies.
func judgeLarge(container *model.Shape, pieces []piece) Verdict {
	for _, lattice := range pieces {
		if !CanHold(container, lattice.Shape) {
			return NoFit
		}
		marked, needed := make([]int, lattice.Width*lattice.Height), 0
		for y := range container.Height {
			for x := range container.Width {
				if container.Has(x, y) {
					marked[y%lattice.Height*lattice.Width+x%lattice.Width]++
				}
			}
		}
		for _, p := range pieces {
			if len(p.Cells) == 0 {
				needed += len(p.copies) * int(p.Width/lattice.Width*(p.Height/lattice.Height))
			}
		}
		if needed > slices.Min(marked) {
			return NoFit
		}
	}
	return Unknown
}
