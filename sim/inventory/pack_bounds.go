package inventory

import (
	"cmp"
	"slices"
)

// A coloringBound prunes the search with a coloring argument, as in the mutilated chessboard problem. Wherever a
// piece lies, it covers a minimum number of the colored cells. So the free colored cells must be enough for all
// the remaining pieces.
type coloringBound struct {
	colored    cellSet
	minCovered []int // by piece
	needed     int   // the sum of minCovered over the remaining copies
}

func (s *packSearch) withinBounds(free cellSet) bool {
	for i := range s.bounds {
		if b := &s.bounds[i]; free.and(b.colored).count() < b.needed {
			return false
		}
	}
	return true
}

// chooseBounds keeps the tightest bounds: those with the fewest colored cells to spare.
func (s *packSearch) chooseBounds() {
	const maxBounds = 24
	for _, colored := range s.colorings() {
		b := coloringBound{colored: colored, minCovered: make([]int, len(s.pieces))}
		for i, p := range s.pieces {
			b.minCovered[i] = p.area
			for _, position := range s.positions[s.spans[i].from:s.spans[i].to] {
				if b.minCovered[i] = min(b.minCovered[i], position.and(colored).count()); b.minCovered[i] == 0 {
					break
				}
			}
			b.needed += p.left * b.minCovered[i]
		}
		if b.needed > 0 {
			s.bounds = append(s.bounds, b)
		}
	}
	slices.SortStableFunc(s.bounds, func(a, b coloringBound) int {
		return cmp.Compare(a.colored.count()-a.needed, b.colored.count()-b.needed)
	})
	s.bounds = s.bounds[:min(maxBounds, len(s.bounds))]
}

// colorings returns stripes, lattices and diagonals whose periods are the sides of the pieces.
func (s *packSearch) colorings() []cellSet {
	widths, heights := []int32{1}, []int32{1}
	for _, p := range s.pieces {
		widths, heights = append(widths, p.Width), append(heights, p.Height)
	}
	columns, rows := s.stripes(widths, func(c Cell) int32 { return c.X }), s.stripes(heights, func(c Cell) int32 { return c.Y })
	sides := slices.Concat(widths, heights)
	all := slices.Concat(s.stripes(sides, func(c Cell) int32 { return c.X + c.Y }), s.stripes(sides, func(c Cell) int32 { return c.X - c.Y + maxSearchCells }))
	for _, column := range columns {
		for _, row := range rows {
			all = append(all, column.and(row), column.or(row))
		}
	}
	seen := map[cellSet]bool{{}: true}
	return slices.DeleteFunc(all, func(m cellSet) bool {
		repeated := seen[m]
		seen[m] = true
		return repeated
	})
}

// stripes returns, for each period and each remainder, the cells whose measure has that remainder.
func (s *packSearch) stripes(periods []int32, measure func(Cell) int32) []cellSet {
	const maxPeriod = 8
	var all []cellSet
	for _, period := range slices.Compact(slices.Sorted(slices.Values(periods))) {
		if period > maxPeriod {
			break
		}
		phases := make([]cellSet, period)
		for i, cell := range s.cells {
			phase := measure(cell) % period
			phases[phase] = phases[phase].or(singleCell(i))
		}
		all = append(all, phases...)
	}
	return all
}
