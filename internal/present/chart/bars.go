package chart

import "slices"

// drawHistogram gives one series a scale. Several share their x, and each is as high as its row.
func drawHistogram(c *canvas, f *Figure) {
	xs, ys := f.extent()
	gap := leastGap(f.Series)
	if xs.low < xs.high {
		gap = min(gap, xs.high-xs.low)
	}
	x := f.xAxis()
	c.width, x.to = defaultWidth, defaultWidth-plotMargin
	if len(f.Series) == 1 {
		y := f.yAxis(ys.with(0))
		c.height = defaultHeight
		y.from, y.to = c.height-footer, plotMargin
		x.from = y.labelWidth()
		c.yAxis(y, x)
		c.columns(f, f.Series[0], x, y, gap)
		c.xAxis(x, y.from, f.X)
		return
	}
	x.from = namesWidth(f.Series) + plotMargin
	c.width = max(c.width, x.from+260)
	x.to = c.width - plotMargin
	row := max(20, float64(defaultHeight-footer-plotMargin)/float64(len(f.Series)))
	for i, s := range f.Series {
		_, own := (&Figure{Series: []Series{s, {Points: f.saved(s.Name)}}}).extent()
		y := axis{span: own.with(0), from: plotMargin + row*float64(i+1), to: plotMargin + row*float64(i) + 4}
		c.path("rule", "", x.from, y.from, x.to, y.from)
		c.label("tick end", x.from-6, y.from-7, s.Name, longestLabel)
		c.columns(f, s, x, y, gap)
		c.height = y.from + footer
	}
	c.xAxis(x, c.height-footer, f.X)
}

func (c *canvas) columns(f *Figure, s Series, x, y axis, gap float64) {
	width := min(max(0.86*(x.at(x.low+gap)-x.from), 2), 36)
	column := func(class string, p Point, tip string) {
		height := max(y.from-y.at(p.Y), 1) // what can happen at all stays in sight
		c.rect(class, x.at(p.X)-width/2, y.from-height, width, height, tip)
	}
	if saved := f.saved(s.Name); !slices.Equal(saved, s.Points) {
		for _, p := range saved {
			column("ghost", p, f.savedTip(Point{Text: f.tip(s.Name, p)}))
			c.translatedKey("ghost", savedLabel)
		}
	}
	for _, p := range s.Points {
		column("bar c0", p, f.tip(s.Name, p))
	}
}

func namesWidth(all []Series) float64 {
	most := 0.0
	for _, s := range all {
		most = max(most, textWidth(s.Name))
	}
	return min(most, longestLabel)
}

// drawBars lists the points of each series under its name, all to one scale.
func drawBars(c *canvas, f *Figure) {
	const row, longest = 20, 2 * longestLabel
	_, ys := f.extent()
	labels, figures := 0.0, 0.0
	for _, s := range f.Series {
		for _, p := range s.Points {
			labels, figures = max(labels, min(textWidth(p.Label), longest)), max(figures, textWidth(p.Text))
		}
	}
	c.width = max(defaultWidth, labels+figures+180)
	x := axis{span: ys.with(0), from: labels + plotMargin + 4, to: c.width - figures - plotMargin}
	y := 4.0
	for i, s := range f.Series {
		if len(f.Series) > 1 {
			c.label("heading", 2, y+row/2, s.Name, c.width-plotMargin)
			y += row
		}
		if f.Changes {
			c.path("zero", noChange.In(f.Language), x.at(0), y, x.at(0), y+row*float64(len(s.Points)))
		}
		saved := f.saved(s.Name)
		for _, p := range s.Points {
			from, to := x.at(min(0, p.Y)), x.at(max(0, p.Y))
			c.label("end", x.from-6, y+row/2, p.Label, longest)
			c.rect("bar "+colour(i), from, y+3, max(to-from, 1), row-6, p.Label+": "+p.Text)
			if j := slices.IndexFunc(saved, func(q Point) bool { return q.Label == p.Label }); j >= 0 && saved[j].Y != p.Y {
				was := x.at(saved[j].Y)
				c.path("was", f.savedTip(saved[j]), was, y+1, was, y+row-1)
				c.translatedKey("was", savedLabel)
				to = max(to, was)
			}
			c.text("tick", to+5, y+row/2, p.Text)
			y += row
		}
	}
	c.height = y + 4
}
