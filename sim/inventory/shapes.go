package inventory

import (
	"slices"

	"gasctl/model"
)

// An orientation is an item's shape after it has been turned clockwise by some degrees.
type orientation struct {
	*model.Shape
	degrees int32
}

// orientations lists the different ways in which a shape may lie in a container, the unturned one first.
func orientations(container, shape *model.Shape) []orientation {
	all := []orientation{{shape, 0}}
	for degrees := int32(90); degrees < 360 && container.Rotate; degrees += 90 {
		turned := shape.Rotated(degrees)
		if !slices.ContainsFunc(all, func(o orientation) bool { return sameShape(o.Shape, turned) }) {
			all = append(all, orientation{turned, degrees})
		}
	}
	return all
}

func sameShape(a, b *model.Shape) bool {
	return a.Width == b.Width && a.Height == b.Height && slices.Equal(a.Cells, b.Cells)
}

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
	return slices.ContainsFunc(orientations(container, shape), func(o orientation) bool {
		if o.Width > container.Width || o.Height > container.Height {
			return false
		}
		_, _, found := firstFit(container, o.Shape, 0, anyCell)
		return found
	})
}

// IsInside reports whether a shape lies wholly in a container at a place.
func IsInside(container, shape *model.Shape, at Cell) bool {
	return visitCells(container, shape, at, anyCell)
}

func anyCell(int32) bool { return true }
