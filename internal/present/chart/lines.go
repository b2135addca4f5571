package chart

import (
	"math"
	"slices"

	"gasctl/internal/locale"
)

const maxDots = 40 // on a line; more would run together

func drawLines(c *canvas, f *Figure) {
	ys := f.extentWithErrors()
	if f.Kind == Bands {
		margin := ys.widened().high/8 - ys.widened().low/8
		wide := ys.with(ys.low - margin).with(ys.high + margin)
		if ys.low >= 0 {
			wide.low = max(wide.low, 0)
		}
		ys = wide
	} else if f.Changes || ys.low > 0 && ys.low < ys.high/2 {
		ys = ys.with(0)
	}
	x, y := f.xAxis(), f.yAxis(ys)
	c.width, c.height = defaultWidth, defaultHeight
	y.from, y.to = c.height-footer, plotMargin
	x.from, x.to = y.labelWidth(), c.width-plotMargin

	if f.Kind == Bands {
		for _, part := range segments(f.Series[0].Points) {
			c.band(part, x, y)
		}
	}
	c.yAxis(y, x)
	c.xAxis(x, y.from, f.X)
	if f.Changes {
		c.path("zero", noChange.In(f.Language), x.from, y.at(0), x.to, y.at(0))
	}
	for i, s := range f.Series {
		if len(f.Series) > 1 {
			c.key("stroke "+colour(i), s.Name)
		}
	}
	for i, s := range f.Series {
		if saved := f.saved(s.Name); saved != nil && !slices.Equal(saved, s.Points) {
			for _, part := range segments(saved) {
				if len(part) == 1 {
					c.dot("ghost", x.at(part[0].X), y.at(part[0].Y), 4, f.savedTip(part[0]))
					c.translatedKey("round ghost", savedLabel)
				} else {
					c.path("line saved "+colour(i%Colours), savedLabel.In(f.Language), pathPoints(part, x, y, 0)...)
					c.translatedKey("stroke saved", savedLabel)
				}
			}
		}
		for _, part := range segments(s.Points) {
			c.line(f, s, part, colour(i), x, y)
		}
	}
}

// extentWithErrors is the range of the points and their margins of error. Without the margins,
// noise would fill the chart and look like a trend. They do not take the range past 0, or a rate past 100%.
func (f *Figure) extentWithErrors() span {
	_, values := f.extent()
	wide := values
	for _, s := range f.Series {
		for _, p := range s.Points {
			if p.hasRibbon() {
				wide = wide.with(p.edge(-1)).with(p.edge(1))
			}
		}
	}
	if values.low >= 0 && !f.Changes {
		wide.low = max(wide.low, 0)
	}
	if values.high <= 1 && f.Percent {
		wide.high = min(wide.high, 1)
	}
	return wide
}

// segments cuts points at their gaps.
func segments(points []Point) (parts [][]Point) {
	start := 0
	for i := 1; i <= len(points); i++ {
		if i == len(points) || points[i].Gap {
			parts, start = append(parts, points[start:i]), i
		}
	}
	return parts
}

// line draws one segment of a series. A point that stands alone has a bar in place of the ribbon.
func (c *canvas) line(f *Figure, s Series, points []Point, class string, x, y axis) {
	if p := points[0]; len(points) == 1 && p.hasRibbon() {
		c.rect("ribbon "+class, x.at(p.X)-3, y.at(p.edge(1)), 6, y.at(p.edge(-1))-y.at(p.edge(1)), "")
	} else if slices.ContainsFunc(points, Point.hasRibbon) {
		back := slices.Clone(points)
		slices.Reverse(back)
		c.path("ribbon "+class, "", append(pathPoints(points, x, y, 1), pathPoints(back, x, y, -1)...)...)
	}
	if len(points) > 1 {
		c.path("line "+class, s.Name, pathPoints(points, x, y, 0)...)
	}
	for _, p := range points {
		switch {
		case !verdicts[p.Verdict].IsZero():
			c.dot("dot "+p.Verdict, x.at(p.X), y.at(p.Y), 4, f.tip(s.Name, p))
			c.translatedKey("round "+p.Verdict, verdicts[p.Verdict])
		case len(points) == 1:
			c.dot("dot "+class, x.at(p.X), y.at(p.Y), 4, f.tip(s.Name, p))
		case len(s.Points) <= maxDots:
			c.dot("dot "+class, x.at(p.X), y.at(p.Y), 3, f.tip(s.Name, p))
		}
	}
}

func (p Point) hasRibbon() bool { return p.edge(-1) < p.edge(1) }

// edge returns the bottom of a point's ribbon for -1, the top for 1, and Y for 0.
func (p Point) edge(side int) float64 {
	if p.HasBand {
		return [...]float64{p.Low, p.Y, p.High}[side+1]
	}
	return p.Y + float64(side)*p.Error
}

// pathPoints gives the path along one edge of some points. It leaves out those that fall within a pixel of the one before.
func pathPoints(points []Point, x, y axis, side int) []float64 {
	var at []float64
	for i, p := range points {
		px, py := x.at(p.X), y.at(p.edge(side))
		if p.Jump && i > 0 {
			at = append(at, px, y.at(points[i-1].Y))
		}
		if n := len(at); n == 0 || i == len(points)-1 || math.Hypot(px-at[n-2], py-at[n-1]) >= 1 {
			at = append(at, px, py)
		}
	}
	return at
}

// band shades what lies between the bounds of consecutive levels, and half a level beyond each end.
func (c *canvas) band(points []Point, x, y axis) {
	first, last := points[0], points[len(points)-1]
	half := max(0.5, 4*(x.high-x.low)/(x.to-x.from)) // at least as wide as a dot
	first.X, last.X = first.X-half, last.X+half
	var top, bottom []float64
	for _, p := range slices.Concat([]Point{first}, points, []Point{last}) {
		top, bottom = append(top, x.at(p.X), y.at(p.Max)), append(bottom, y.at(p.Min), x.at(p.X))
	}
	slices.Reverse(bottom) // which also puts each x before its y
	c.path("band", "", append(top, bottom...)...)
	c.translatedKey("band", locale.Msg("allowed range"))
}

// leastGap is the least distance between neighbouring points, or 1 if there are none.
func leastGap(all []Series) float64 {
	least := math.Inf(1)
	for _, s := range all {
		for i := 1; i < len(s.Points); i++ {
			if gap := s.Points[i].X - s.Points[i-1].X; gap > 0 {
				least = min(least, gap)
			}
		}
	}
	if math.IsInf(least, 1) {
		return 1
	}
	return least
}

func allWhole(all []Series) bool {
	return !slices.ContainsFunc(all, func(s Series) bool {
		return slices.ContainsFunc(s.Points, func(p Point) bool { return p.X != math.Trunc(p.X) })
	})
}
