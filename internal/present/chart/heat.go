package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Labels lists what stands across a heat map: numbers by size, and names as they are first met.
func (f *Figure) Labels() []string {
	var firsts []Point
	seen := map[string]bool{}
	for _, s := range f.Series {
		for _, p := range s.Points {
			if !seen[p.Label] {
				seen[p.Label], firsts = true, append(firsts, p)
			}
		}
	}
	slices.SortStableFunc(firsts, func(a, b Point) int { return cmp.Compare(a.X, b.X) })
	labels := make([]string, len(firsts))
	for i, p := range firsts {
		labels[i] = p.Label
	}
	return labels
}

// drawHeat writes each value in its cell if there is room. Columns that do not fit go in further blocks below.
func drawHeat(c *canvas, f *Figure) {
	const mostWritten = 20 // columns
	labels, cell, row := f.Labels(), 44.0, 26.0
	column := map[string]int{}
	for i, label := range labels {
		column[label], cell = i, max(cell, textWidth(label)+8)
	}
	for _, s := range f.Series {
		for _, p := range s.Points {
			cell = max(cell, textWidth(p.Cell)+10)
		}
	}
	left, every, across := namesWidth(f.Series)+edge, 1, len(labels)
	room, written := max(widest-left-edge, 300), len(labels) <= mostWritten
	if written {
		blocks := math.Ceil(float64(across) / max(1, math.Floor(room/cell)))
		across = int(math.Ceil(float64(across) / blocks))
		cell = max(cell, (usualWidth-left)/float64(across))
	} else {
		narrow := room / float64(len(labels))
		every, cell, row = int(math.Ceil(cell/narrow)), narrow, 16
	}
	c.width, c.height = left+cell*float64(across)+edge, 12
	c.text("tick middle", (left+c.width-edge)/2, 9, f.X)
	_, values := f.extent()
	for first := 0; first < len(labels); first += across {
		for i := first; i < min(first+across, len(labels)); i += every {
			c.text("middle", left+cell*(float64(i-first)+0.5), c.height+15, labels[i])
		}
		c.height += 26
		for _, s := range f.Series {
			here := slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool { return column[p.Label]/across != first/across })
			for _, p := range here {
				x := left + cell*float64(column[p.Label]-first)
				c.heatCell(f, s.Name, p, values, box(x, c.height, cell-1, row-1))
				if written {
					c.text("middle", x+cell/2, c.height+row/2, p.Cell)
				}
			}
			if len(here) > 0 {
				c.text("end", left-6, c.height+row/2, s.Name)
				c.height += row
			}
		}
		c.height += 4
	}
	if f.Sides {
		c.key("c1", "more losses")
		c.key("c0", "more wins")
	} else {
		c.key("c0 pale", "least")
		c.key("c0", "most")
	}
}

func (c *canvas) heatCell(f *Figure, series string, p Point, values span, where string) {
	class, depth, tip := "c0", values.share(p.Y), f.tip(series, p)
	if f.Sides {
		if depth, tip = min(1, math.Abs(p.Lead)), fmt.Sprintf("%s; wins less losses %+.0f%%", tip, 100*p.Lead); p.Lead < 0 {
			class = "c1"
		}
	}
	c.shape("rect", "cell "+class, fmt.Sprintf(`%s fill-opacity="%.2f"`, where, 0.06+0.6*depth), tip)
}
