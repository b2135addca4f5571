package inventory

import "gasctl/model"

// visitCells calls visit with the index of each container cell that a shape covers at a position. It stops and
// returns false if the shape sticks out of the container, or if visit returns false.
func visitCells(container, shape *model.Shape, at Cell, visit func(index int32) bool) bool {
	if at.X < 0 || at.Y < 0 || at.X > container.Width-shape.Width || at.Y > container.Height-shape.Height {
		return false
	}
	for y := range shape.Height {
		for x := range shape.Width {
			if shape.Has(x, y) && (!container.Has(at.X+x, at.Y+y) || !visit((at.Y+y)*container.Width+at.X+x)) {
				return false
			}
		}
	}
	return true
}

// firstFit finds the first position where all the cells of a shape are free. It starts at the cell whose index
// is from.
func firstFit(container, shape *model.Shape, from int32, isFree func(index int32) bool) (at Cell, index int32, found bool) {
	for end := (container.Height - shape.Height + 1) * container.Width; from < end; from++ {
		if at = (Cell{from % container.Width, from / container.Width}); visitCells(container, shape, at, isFree) {
			return at, from, true
		}
	}
	return Cell{}, from, false
}

// CanHold reports whether a shape fits anywhere in an empty container.
func CanHold(container, shape *model.Shape) bool {
	if shape.Width > container.Width || shape.Height > container.Height {
		return false
	}
	_, _, found := firstFit(container, shape, 0, anyCell)
	return found
}

// IsInside reports whether a shape lies wholly in a container at a place.
func IsInside(container, shape *model.Shape, at Cell) bool {
	return visitCells(container, shape, at, anyCell)
}

func anyCell(int32) bool { return true }
