package chart

// shareColours suit the outcomes of a contest: for, against, and two kinds of neither.
var shareColours = [...]string{"c0", "c1", "c7", "c5"}

// drawShares gives each label a bar of the full width, which the series divide between them.
func drawShares(c *canvas, f *Figure) {
	labels, left, row := f.Labels(), 0.0, 24.0
	rows := map[string]int{}
	for i, label := range labels {
		if rows[label] = i; label != "" {
			left = max(left, min(textWidth(label), longestLabel)+plotMargin)
		}
	}
	if len(labels) > 6 {
		row = 18
	}
	c.width, c.height = max(defaultWidth, left+260), row*float64(len(labels))+4
	for i, label := range labels {
		c.label("end", left-6, 2+row*(float64(i)+0.5), label, longestLabel)
	}
	x, filled := axis{span: span{0, 1}, from: left, to: c.width}, make([]float64, len(labels))
	for n, s := range f.Series {
		class := shareColours[n%len(shareColours)]
		for _, p := range s.Points {
			if p.Y <= 0 {
				continue
			}
			i := rows[p.Label]
			from, to, top := x.at(filled[i]), x.at(filled[i]+p.Y), 2+row*float64(i)
			filled[i] += p.Y
			c.rect("cell share "+class, from, top+1, max(to-from, 1), row-2, f.tip(s.Name, p))
			c.key("share "+class, s.Name)
			for _, text := range []string{s.Name + " " + p.Cell, p.Cell} {
				if textWidth(text)+8 <= to-from {
					c.text("middle", (from+to)/2, top+row/2, text)
					break
				}
			}
		}
	}
}
