package inventory

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gasctl/model"
)

// The limits of a search: on the positions that it looks at, and on the dead ends that it remembers.
const (
	maxPackWork = 100_000_000
	maxDeadEnds = 1 << 20
)

// A packSearch is a backtracking search for an arrangement of pieces. A position is the set of cells that a
// piece covers at one place. A state is the free cells and the remaining pieces.
//
// It has two branching strategies. Filling the first free cell is fast when space is tight. Placing the piece
// with the fewest positions is fast when large pieces block each other. The search alternates between them,
// doubles the work limit each round, and shares the dead ends that either one finds.
type packSearch struct {
	cells  []Cell // indexed by their bit in a cellSet
	pieces []packPiece
	bounds []coloringBound

	positions []cellSet // a stack with, for each depth, the positions that each piece can still take
	spans     []span    // a stack with, for each depth and piece, its range in positions
	area      int       // the total area of the remaining pieces
	hash      uint64    // the sum of their random hashes, which identifies them in a state
	placed    []cellSet // the chosen position of each shape
	deadEnds  map[state]struct{}

	byPiece         bool // the current branching strategy
	work, workLimit int64
}

type packPiece struct {
	piece
	left   int
	hash   uint64
	places map[cellSet]Position
}

type span struct{ from, to int }

type state struct {
	free cellSet
	hash uint64
}

func newPackSearch(container *model.Shape, pieces []piece, shapes int) *packSearch {
	s := &packSearch{placed: make([]cellSet, shapes), deadEnds: map[state]struct{}{}}
	numbers := s.numberCells(container)
	hashes := rand.New(rand.NewPCG(1, 1))
	for _, p := range pieces {
		sp, from := packPiece{p, len(p.copies), hashes.Uint64(), map[cellSet]Position{}}, len(s.positions)
		for _, o := range p.orientations {
			anchor := int32(max(0, slices.Index(o.Cells, true)))
			for _, cell := range s.cells {
				var position cellSet
				at := Cell{cell.X - anchor%o.Width, cell.Y - anchor/o.Width}
				if visitCells(container, o.Shape, at, func(index int32) bool {
					position = position.or(singleCell(numbers[index]))
					return true
				}) {
					s.positions, sp.places[position] = append(s.positions, position), Position{at, o.degrees}
				}
			}
		}
		s.pieces, s.spans = append(s.pieces, sp), append(s.spans, span{from, len(s.positions)})
		s.area, s.hash = s.area+p.area*sp.left, s.hash+sp.hash*uint64(sp.left)
	}
	s.chooseBounds()
	return s
}

// numberCells numbers the cells along the shorter side first. That keeps the border of the filled area short, so
// there are fewer distinct states.
func (s *packSearch) numberCells(container *model.Shape) (numbers []int) {
	numbers = make([]int, container.Width*container.Height)
	for i := range int32(len(numbers)) {
		cell := Cell{i % container.Width, i / container.Width}
		if container.Width > container.Height {
			cell = Cell{i / container.Height, i % container.Height}
		}
		if container.Has(cell.X, cell.Y) {
			numbers[cell.Y*container.Width+cell.X], s.cells = len(s.cells), append(s.cells, cell)
		}
	}
	return numbers
}

func (s *packSearch) cellsWhere(holds func(Cell) bool) (cells cellSet) {
	for i, cell := range s.cells {
		if holds(cell) {
			cells = cells.or(singleCell(i))
		}
	}
	return cells
}

// run stops after maxPackWork, unless the search is exhaustive. It writes the arrangement into places.
func (s *packSearch) run(ctx context.Context, exhaustive bool, places []Position) Verdict {
	const firstSlice = 50_000
	all, verdict := s.cellsWhere(func(Cell) bool { return true }), Unknown
	for slice := int64(firstSlice); verdict == Unknown && ctx.Err() == nil && (exhaustive || s.work < maxPackWork); s.byPiece = !s.byPiece {
		s.workLimit = s.work + slice
		verdict = s.explore(all)
		if s.byPiece {
			slice *= 2
		}
	}
	for _, p := range s.pieces {
		for _, i := range p.copies {
			places[i] = p.places[s.placed[i]]
		}
	}
	return verdict
}

// explore reports whether the remaining pieces fit the free cells. On entry, the top of the spans stack belongs
// to the parent state.
func (s *packSearch) explore(free cellSet) Verdict {
	if s.area == 0 {
		return Fit
	}
	if s.work > s.workLimit {
		return Unknown
	}
	positions, spans := len(s.positions), len(s.spans)
	verdict := NoFit
	if free, open := s.filterPositions(free); open && s.withinBounds(free) {
		here := state{free, s.hash}
		if _, dead := s.deadEnds[here]; !dead {
			if verdict = s.branch(free); verdict == NoFit && len(s.deadEnds) < maxDeadEnds {
				s.deadEnds[here] = struct{}{}
			}
		}
	}
	s.positions, s.spans = s.positions[:positions], s.spans[:spans]
	return verdict
}

// filterPositions pushes the positions that are still free, and returns the cells that any of them covers. open
// is false if the pieces cannot reach enough cells for their area.
func (s *packSearch) filterPositions(free cellSet) (reached cellSet, open bool) {
	const workPerState = 50
	before, needed := len(s.spans)-len(s.pieces), 0
	s.work += workPerState
	for i := range s.pieces {
		p, from := &s.pieces[i], len(s.positions)
		if p.left > 0 {
			var own cellSet
			was := s.spans[before+i]
			for _, position := range s.positions[was.from:was.to] {
				if position.without(free).isEmpty() {
					s.positions, own = append(s.positions, position), own.or(position)
				}
			}
			s.work += int64(was.to - was.from)
			reached, needed = reached.or(own), needed+p.left*p.area
			if own.count() < p.left*p.area || reached.count() < needed {
				return reached, false
			}
		}
		s.spans = append(s.spans, span{from, len(s.positions)})
	}
	return reached, true
}

func (s *packSearch) branch(free cellSet) Verdict {
	spans := s.spans[len(s.spans)-len(s.pieces):]
	fewest, choice := math.MaxInt, 0
	for i := range s.pieces {
		if open := spans[i].to - spans[i].from; s.pieces[i].left > 0 && open < fewest {
			fewest, choice = open, i
		}
	}
	if s.byPiece || fewest == 1 {
		return s.tryEach(choice, spans[choice], free, free)
	}
	cell := free.first()
	for i := range s.pieces {
		if verdict := s.tryEach(i, spans[i], free, cell); verdict != NoFit {
			return verdict
		}
	}
	return s.explore(free.without(cell))
}

// tryEach tries piece i in each of its open positions that covers a cell of among.
func (s *packSearch) tryEach(i int, open span, free, among cellSet) Verdict {
	p := &s.pieces[i]
	for _, position := range s.positions[open.from:open.to] {
		if position.and(among).isEmpty() {
			continue
		}
		s.addLeft(i, -1)
		s.placed[p.copies[p.left]] = position
		verdict := s.explore(free.without(position))
		if s.addLeft(i, 1); verdict != NoFit {
			return verdict
		}
	}
	return NoFit
}

// addLeft changes the number of remaining copies of piece i, and the totals that depend on it.
func (s *packSearch) addLeft(i, change int) {
	p := &s.pieces[i]
	p.left, s.area, s.hash = p.left+change, s.area+change*p.area, s.hash+uint64(change)*p.hash
	for b := range s.bounds {
		s.bounds[b].needed += change * s.bounds[b].minCovered[i]
	}
}
