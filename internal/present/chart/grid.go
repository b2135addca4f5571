package chart

import "image"

// A Board is a container and what is in it.
type Board struct {
	Size   image.Point
	Cells  []image.Point // all that it has, from 0,0 at the top left
	Pieces []Piece
}

// A Piece is an item, or a stack of them.
type Piece struct {
	Name  string
	Count string // "" for one
	Tip   string
	Cells []image.Point // in reading order
}

func drawGrid(c *canvas, f *Figure) {
	var size image.Point
	for _, cell := range f.Board.Cells {
		size = image.Pt(max(size.X, cell.X+1), max(size.Y, cell.Y+1))
	}
	side := max(12, min(72, 900/float64(max(size.X, 1))))
	c.width, c.height = side*float64(size.X)+2, side*float64(size.Y)+2
	corner := func(cell image.Point) (x, y float64) { return 1 + side*float64(cell.X), 1 + side*float64(cell.Y) }
	for _, cell := range f.Board.Cells {
		x, y := corner(cell)
		c.rect("slot", x, y, side, side, "")
	}
	classes := map[string]string{}
	for _, piece := range f.Board.Pieces {
		if classes[piece.Name] == "" {
			classes[piece.Name] = colour(len(classes) % Colours)
			c.key(classes[piece.Name], piece.Name)
		}
		has := map[image.Point]bool{}
		for _, cell := range piece.Cells {
			has[cell] = true
		}
		// Each cell reaches over the gap to a neighbour of the same piece, so that a piece is one shape.
		const gap = 2.5
		right, down := image.Pt(1, 0), image.Pt(0, 1)
		for _, cell := range piece.Cells {
			x, y := corner(cell)
			class, across, tall := "piece "+classes[piece.Name], side-2*gap, side-2*gap
			if has[cell.Add(right)] {
				across = side
			}
			if has[cell.Add(down)] {
				tall = side
			}
			if across == side && tall == side && !has[cell.Add(right).Add(down)] {
				c.rect(class, x+gap, y+gap, side-2*gap, side, piece.Tip)
				tall = side - 2*gap
			}
			c.rect(class, x+gap, y+gap, across, tall, piece.Tip)
		}
		c.namePiece(piece, has, side, corner)
	}
}

// namePiece writes along the piece's top row, in as many lines as fit. The legend has the whole name.
func (c *canvas) namePiece(piece Piece, has map[image.Point]bool, side float64, corner func(image.Point) (x, y float64)) {
	if len(piece.Cells) == 0 || side < 36 {
		return
	}
	room := 0.0
	for cell := piece.Cells[0]; has[cell]; cell.X++ {
		room += side
	}
	x, y := corner(piece.Cells[0])
	rest := piece.Name
	for line := 1.0; rest != "" && 13*line < side-18; line++ {
		part := widths.Truncate(rest, int((room-8)/letterWidth), "")
		c.text("label", x+6, y+13*line, part)
		rest = rest[len(part):]
	}
	if x, y = corner(piece.Cells[len(piece.Cells)-1]); piece.Count != "" {
		c.text("label heading end", x+side-6, y+side-12, piece.Count)
	}
}
