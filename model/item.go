package model

// An Item is something that is carried or worn.
type Item struct {
	Asset
	Bonus
	Shape Shape
	Stack int32 // how many share a place; at least 1
	Slot  SlotID
	Level int32
	Tags  []TagID
}

// A Bonus is what wearing something gives. Its formulas read the wearer as source and target,
// and their only rolls are in OnDrop variables.
type Bonus struct {
	Variables []Variable
	Modifiers []Modifier // all held
	Effects   []Application
}

// A Container is a grid that items are kept in.
type Container struct {
	Asset
	Shape Shape
}

// A Shape is the cells that an item covers or a container offers.
type Shape struct {
	Width, Height int32
	Cells         []bool // in reading order; empty if it is the whole rectangle
	Rotate        bool   // of a container: items in it may be turned by quarter turns
}

// MaxGridSide is the greatest width or height of a Shape.
const MaxGridSide = 256

// Has reports whether a cell inside the rectangle is part of the shape.
func (s *Shape) Has(x, y int32) bool { return len(s.Cells) == 0 || s.Cells[y*s.Width+x] }

// Rotated returns the shape turned clockwise by 0, 90, 180 or 270 degrees.
func (s *Shape) Rotated(degrees int32) *Shape {
	if degrees <= 0 {
		return s
	}
	turned := &Shape{Width: s.Height, Height: s.Width}
	for i := range int32(len(s.Cells)) {
		turned.Cells = append(turned.Cells, s.Has(i/turned.Width, s.Height-1-i%turned.Width))
	}
	return turned.Rotated(degrees - 90)
}

// Area is the number of its cells.
func (s *Shape) Area() int {
	area := int(s.Width * s.Height)
	for _, has := range s.Cells {
		if !has {
			area--
		}
	}
	return area
}
