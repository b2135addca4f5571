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

// With at most this many rectangles and cells, the search has no limit on its work.
const (
	exhaustiveShapes = 12
	exhaustiveCells  = 64
)

// Pack looks for an arrangement of the grid's items together with some more items. If it finds one, it
// rearranges the grid and merges stacks as far as possible. Otherwise nothing changes.
func (g *Grid) Pack(ctx context.Context, more ...*Item) Verdict {
	var items []*Item
	for _, p := range g.Contents() {
		items = append(items, p.Item)
	}
	given := map[*Item]bool{}
	for _, item := range more {
		if !item.canBePlaced() || !item.belongsTo(g.game) || given[item] {
			return NoFit
		}
		given[item], items = true, append(items, item)
	}
	groups := g.groupByStack(items)
	var shapes []*model.Shape
	for _, group := range groups {
		stacks := (group.count-1)/group.items[0].stackLimit(g.game) + 1
		if stacks > int64(len(g.cells)-len(shapes)) {
			return NoFit
		}
		shapes = append(shapes, slices.Repeat([]*model.Shape{&g.game.Items[group.items[0].ID].Shape}, int(stacks))...)
	}
	places, verdict := Arrange(ctx, g.shape, shapes)
	if verdict != Fit {
		return verdict
	}
	g.Clear()
	for _, group := range groups {
		for _, item := range group.items {
			item.Count = 0
		}
		rest := group.items[0]
		for rest.Count = group.count; rest != nil; places = places[1:] {
			rest = g.put(rest, places[0])
		}
	}
	return Fit
}

// A stackGroup is items that can all stack together, or a single item that does not stack.
type stackGroup struct {
	items []*Item
	count int64
}

func (g *Grid) groupByStack(items []*Item) []*stackGroup {
	var groups []*stackGroup
	stacking := map[stackKey][]*stackGroup{}
	for _, item := range items {
		key := item.stackKey()
		i := slices.IndexFunc(stacking[key], func(group *stackGroup) bool { return group.items[0].stacksWith(item, g.game) })
		group := new(stackGroup)
		if i >= 0 {
			group = stacking[key][i]
		} else if groups = append(groups, group); item.stackLimit(g.game) > 1 {
			stacking[key] = append(stacking[key], group)
		}
		group.items, group.count = append(group.items, item), group.count+item.Count
	}
	return groups
}

// A piece is one distinct shape, and the copies of it that must be placed.
type piece struct {
	*model.Shape
	orientations []orientation
	area         int
	copies       []int // indexes into Arrange's shapes
}

// Arrange looks for a position for each shape so that none overlap. It gives up when the context ends or after a
// fixed amount of work. It does not use the clock, so its answer is the same on every machine.
func Arrange(ctx context.Context, container *model.Shape, shapes []*model.Shape) ([]Position, Verdict) {
	pieces, freeCells := groupShapes(container, shapes), container.Area()
	for _, p := range pieces {
		freeCells -= p.area * len(p.copies)
	}
	if freeCells < 0 {
		return nil, NoFit
	}
	places := make([]Position, len(shapes))
	for _, size := range greedyOrders {
		ordered := slices.Clone(pieces)
		slices.SortStableFunc(ordered, func(a, b piece) int { return cmp.Compare(size(b), size(a)) })
		if fillGreedily(container, nil, ordered, places) {
			return places, Fit
		}
	}
	if container.Area() > maxSearchCells {
		return nil, checkLatticeBound(container, pieces)
	}
	exhaustive := container.Area() <= exhaustiveCells && len(shapes) <= exhaustiveShapes && !slices.ContainsFunc(pieces, func(p piece) bool { return len(p.Cells) > 0 })
	// The total area fits, so 1x1 pieces can always go into the cells that the others leave. Keep them out of the
	// search.
	single := slices.IndexFunc(pieces, func(p piece) bool { return p.Width*p.Height == 1 })
	var singles []piece
	if single >= 0 {
		singles = []piece{pieces[single]}
		pieces = slices.Delete(pieces, single, single+1)
	}
	if verdict := newPackSearch(container, pieces, len(shapes)).run(ctx, exhaustive, places); verdict != Fit {
		return nil, verdict
	}
	fillGreedily(container, pieces, singles, places)
	return places, Fit
}

// groupShapes groups equal shapes into pieces, sorted from the largest area to the smallest.
func groupShapes(container *model.Shape, shapes []*model.Shape) []piece {
	var pieces []piece
	known := map[*model.Shape]int{}
	for i, shape := range shapes {
		at, seen := known[shape]
		if !seen {
			at = slices.IndexFunc(pieces, func(p piece) bool { return sameShape(p.Shape, shape) })
		}
		if at < 0 {
			at, pieces = len(pieces), append(pieces, piece{Shape: shape, orientations: orientations(container, shape), area: shape.Area()})
		}
		known[shape], pieces[at].copies = at, append(pieces[at].copies, i)
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(b.area, a.area) })
	return pieces
}

// greedyOrders are the sort keys for first-fit decreasing, which Arrange tries before it searches.
var greedyOrders = []func(piece) int32{
	func(p piece) int32 { return p.Height },
	func(p piece) int32 { return int32(p.area) },
	func(p piece) int32 { return p.Width },
}

// fillGreedily puts each of pieces in the first free position, and reports whether all fit. The placed pieces
// already have their positions in places.
func fillGreedily(container *model.Shape, placed, pieces []piece, places []Position) bool {
	taken := make([]bool, container.Width*container.Height)
	isFree := func(index int32) bool { return !taken[index] }
	for n, p := range slices.Concat(placed, pieces) {
		from, untried := int32(0), p.orientations
		for _, i := range p.copies {
			for found := n < len(placed); !found; {
				if len(untried) == 0 {
					return false
				}
				places[i].Rotation = untried[0].degrees
				if places[i].Cell, from, found = firstFit(container, untried[0].Shape, from, isFree); !found {
					from, untried = 0, untried[1:]
				}
			}
			visitCells(container, p.Rotated(places[i].Rotation), places[i].Cell, func(index int32) bool {
				taken[index] = true
				return true
			})
		}
	}
	return true
}

// checkLatticeBound tries to prove that the pieces do not fit a container that is too large to search. For each
// piece of w x h cells, it marks every w-th cell of every h-th row. Wherever a rectangle lies, it covers a known
// minimum of marked cells, so there must be enough for all.
func checkLatticeBound(container *model.Shape, pieces []piece) Verdict {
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
				covered := p.area
				for _, o := range p.orientations {
					covered = min(covered, int(o.Width/lattice.Width*(o.Height/lattice.Height)))
				}
				needed += len(p.copies) * covered
			}
		}
		if needed > slices.Min(marked) {
			return NoFit
		}
	}
	return Unknown
}
