package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gasctl/internal/locale"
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

// A heatLayout says where the cells of a heat map go.
type heatLayout struct {
	left, cell, row float64 // the width of the names, and the size of a cell
	across          int     // how many columns a block has
	every           int     // how many columns there are for each label
	written         bool    // whether the cells have room for their values
}

// layOutHeat shortens long labels before it gives up on having all columns in one block.
func layOutHeat(f *Figure, labels []string) heatLayout {
	const mostWritten, shortestLabel, usualLabel = 20, 64, 110
	l := heatLayout{left: namesWidth(f.Series) + plotMargin, cell: 44, row: 26, across: len(labels), every: 1, written: len(labels) <= mostWritten}
	padding, room := 10.0, max(maxWidth-l.left-plotMargin, 300)
	if f.Compact {
		l.cell, l.row, padding = 24, 20, 3
	}
	longest := math.Floor(room / float64(len(labels)))
	if longest < shortestLabel {
		longest = usualLabel
	}
	for _, label := range labels {
		l.cell = max(l.cell, min(textWidth(label)+8, longest))
	}
	for _, s := range f.Series {
		for _, p := range s.Points {
			l.cell = max(l.cell, textWidth(p.Cell)+padding)
		}
	}
	if l.written = l.written && (!f.Compact || l.cell*float64(len(labels)) <= room); !l.written {
		narrow := room / float64(len(labels))
		l.every, l.cell, l.row = int(math.Ceil(l.cell/narrow)), narrow, 16
		return l
	}
	blocks := math.Ceil(float64(l.across) / max(1, math.Floor(room/l.cell)))
	l.across = int(math.Ceil(float64(l.across) / blocks))
	l.cell = max(l.cell, (defaultWidth-l.left)/float64(l.across))
	return l
}

// drawHeat writes each value in its cell if there is room. Columns that do not fit go in further blocks below.
func drawHeat(c *canvas, f *Figure) {
	labels, column := f.Labels(), map[string]int{}
	for i, label := range labels {
		column[label] = i
	}
	l := layOutHeat(f, labels)
	c.width, c.height = l.left+l.cell*float64(l.across)+plotMargin, 12
	c.text("tick middle", (l.left+c.width-plotMargin)/2, 9, f.X)
	_, values := f.extent()
	for first := 0; first < len(labels); first += l.across {
		for i := first; i < min(first+l.across, len(labels)); i += l.every {
			c.label("middle", l.left+l.cell*(float64(i-first)+0.5), c.height+15, labels[i], l.cell*float64(l.every)-4)
		}
		c.height += 26
		for _, s := range f.Series {
			here := slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool { return column[p.Label]/l.across != first/l.across })
			for _, p := range here {
				x := l.left + l.cell*float64(column[p.Label]-first)
				c.heatCell(f, s.Name, p, values, box(x, c.height, l.cell-1, l.row-1))
				if l.written && (!f.Compact || p.Y != 0) {
					c.text(map[bool]string{true: "label "}[f.Compact]+"middle", x+l.cell/2, c.height+l.row/2, p.Cell)
				}
			}
			if len(here) > 0 {
				c.label("end", l.left-6, c.height+l.row/2, s.Name, longestLabel)
				c.height += l.row
			}
		}
		c.height += 4
	}
	if f.Sides {
		c.translatedKey("c1", locale.Msg("more losses"))
		c.translatedKey("c0", locale.Msg("more wins"))
	} else {
		c.translatedKey("c0 pale", locale.Msg("low"))
		c.translatedKey("c0", locale.Msg("high"))
	}
}

func (c *canvas) heatCell(f *Figure, series string, p Point, values span, where string) {
	class, opacity, tip := "c0", 0.06+0.6*values.share(p.Y), f.tip(series, p)
	switch {
	case f.Sides:
		opacity, tip = 0.06+0.6*min(1, math.Abs(p.Lead)), f.Language.Translate("{0}; wins minus losses: {1}", tip, fmt.Sprintf("%+.0f%%", 100*p.Lead))
		if p.Lead < 0 {
			class = "c1"
		}
	case f.Compact && p.Y == 0:
		opacity = 0
	case f.Compact: // the least value must stand out from an empty cell
		opacity += 0.08
	}
	saved := f.saved(series)
	if i := slices.IndexFunc(saved, func(q Point) bool { return q.Label == p.Label }); i >= 0 && saved[i].Text != p.Text {
		class, tip = class+" changed", f.Language.Translate("{0} ({1})", tip, f.savedTip(saved[i]))
		c.translatedKey("changed", locale.Msg("differs from the saved value"))
	}
	c.shape("rect", "cell "+class, fmt.Sprintf(`%s fill-opacity="%.2f"`, where, opacity), tip)
}
