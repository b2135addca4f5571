package render

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/present/chart"
	"gasctl/internal/results"
)

const (
	chartWidth = 32 // in columns
	maxBars    = 16
	maxSeries  = 40 // beyond which a chart is no longer small
)

// A chartLine is one line of a small chart.
type chartLine struct{ label, marks, figure string }

// text draws the chart in a few lines, or returns "" if it would show nothing that the rows do not.
func (p *plot) text(options Options) string {
	switch {
	case p.Kind == results.Picture && p.Figure.Board != nil:
		return boardText(p.Figure.Board, options)
	case p.Kind == results.Heat:
		return p.heatText(options)
	case p.Kind != results.Lines && p.Kind != results.Bars:
		return ""
	}
	ys := p.ys()
	all := p.series(ys...)
	var lines []chartLine
	switch {
	case len(all) == 0:
	case p.Kind == results.Lines && p.At != nil:
		lines = p.sparklines(changingFirst(all))
	case p.Kind == results.Lines:
		lines = p.sparklines(all)
	case len(all) == 1:
		lines = p.bars(all[0], all[0].points)
	case all[0].points[0].named:
		lines = p.bars(all[0], joined(all))
	default:
		lines = p.strips(all)
	}
	if len(lines) == 0 || len(lines) > maxSeries {
		return ""
	}
	caption := p.table.Titled(locale.Msg("by {0}", p.x.Words()))
	if len(ys) == 1 {
		caption = p.title(p.columns[ys[0]].Header(), p.x)
	}
	if from, to := extent(all); from < to && p.Kind == results.Lines {
		caption = results.Remarked(caption, locale.Verbatim(edges(all, p.language)))
	}

	widest := 0
	for i := range lines {
		lines[i].label = Printable(lines[i].label)
		widest = max(widest, width(lines[i].label))
	}
	var out strings.Builder
	out.WriteString(options.remark(caption))
	for _, line := range lines {
		marks := options.paint(cyan, padRight(line.marks, chartWidth))
		out.WriteString(padRight(line.label, widest) + gutter + marks + gutter + line.figure + "\n")
	}
	return out.String()
}

// extent is the least and the greatest x.
func extent(all []series) (from, to float64) {
	from, to = math.Inf(1), math.Inf(-1)
	for _, s := range all {
		from, to = min(from, s.points[0].x), max(to, s.points[len(s.points)-1].x)
	}
	return from, to
}

// edges labels the range of x that the series cover together.
func edges(all []series, language locale.Language) string {
	var ends []point
	for _, s := range all {
		ends = append(ends, s.points[0], s.points[len(s.points)-1])
	}
	return between(slices.MinFunc(ends, byX), slices.MaxFunc(ends, byX), language)
}

func block(height float64) string {
	return string([]rune("▁▂▃▄▅▆▇█")[int(math.Round(7*height))])
}

// sparklines draws each series that changes on a line, from its own least value, or for a rate from 0, to its greatest.
// Dots stand for what lies between its points, unless they are whole numbers in a row.
func (p *plot) sparklines(all []series) []chartLine {
	from, to := extent(all)
	keepsFlat := p.ReplacesRows && slices.ContainsFunc(all, varies) // since no table shows them
	var lines []chartLine
	for _, s := range all {
		first, last := s.points[0], s.points[len(s.points)-1]
		low, high := first.y, first.y
		for _, at := range s.points {
			low, high = min(low, at.y), max(high, at.y)
		}
		if len(s.points) < 3 || low == high && !keepsFlat || first.x == last.x {
			continue
		}
		if s.template.Unit.IsPercent() && !s.template.IsChange {
			low = 0
		}
		line := chartLine{label: s.name, figure: s.describeRange().In(p.language)}
		for i := range chartWidth {
			x := min(to, from+(to-from)*float64(i)/(chartWidth-1))
			next := max(1, sort.Search(len(s.points)-1, func(i int) bool { return s.points[i].x >= x }))
			a, b := s.points[next-1], s.points[next]
			nearest, inside := a, x >= first.x && x <= last.x
			if b.x-x < x-a.x {
				nearest = b
			}
			switch adjoining := b.x-a.x == 1 && a.x == math.Trunc(a.x); {
			case math.Abs(x-nearest.x) <= (to-from)/(chartWidth-1)/2*(1+1e-9), inside && adjoining:
				line.marks += block(chart.Share(peakNear(s.points, x, (to-from)/(chartWidth-1)/2, nearest.y), low, high))
			case inside:
				line.marks += "·"
			default:
				line.marks += " "
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// describeRange says where a series starts and ends, and how far it strays between.
func (s series) describeRange() locale.Message {
	text := func(at point) string { return s.quantity(at.y, at.margin).Short() }
	byY := func(a, b point) int { return cmp.Compare(a.y, b.y) }
	first, last, low, high := s.points[0], s.points[len(s.points)-1], slices.MinFunc(s.points, byY), slices.MaxFunc(s.points, byY)
	switch {
	case low.y == high.y:
		return locale.Verbatim(text(first))
	case low.y == min(first.y, last.y) && high.y == max(first.y, last.y):
		return locale.Msg("{0} to {1}", text(first), text(last))
	}
	return locale.Msg("{0} to {1} (min {2}, max {3})", text(first), text(last), text(low), text(high))
}

// peakNear returns the peak or the trough among the points within a radius of x, if there is one. Several
// points may share a mark, and a spike among them must not vanish.
func peakNear(points []point, x, radius, otherwise float64) float64 {
	first := sort.Search(len(points), func(i int) bool { return points[i].x >= x-radius })
	end := sort.Search(len(points), func(i int) bool { return points[i].x > x+radius })
	before, after := points[max(0, first-1)].y, points[min(len(points)-1, end)].y
	farthest := 0.0
	for _, p := range points[first:end] {
		if beyond := max(p.y-max(before, after), min(before, after)-p.y); beyond > farthest {
			farthest, otherwise = beyond, p.y
		}
	}
	return otherwise
}

// bars draws a bar for each point, or for each run of points if they are numbers and many.
func (p *plot) bars(like series, points []point) []chartLine {
	points = slices.DeleteFunc(slices.Clone(points), func(p point) bool { return p.named && p.y == 0 })
	if len(points) < 2 {
		return nil
	}
	filled := 1.0 // the share of the last bin that the points cover
	if len(points) > maxBars && !points[0].named {
		from, to := evenRange(points, maxBars)
		last, halfGap := points[len(points)-1].x, points[0].x-from
		if halfGap > 0 && isEven(points) {
			filled = min(1, maxBars*chart.Share(last+halfGap, from, to)-min(maxBars-1, math.Floor(maxBars*chart.Share(last, from, to))))
		}
		points = slices.DeleteFunc(binned(points, from, to, maxBars, p.language), func(p point) bool { return p.label == "" })
	}
	// A last bin that is only partly covered is scaled up, or it would look like a drop.
	lengths := make([]float64, len(points))
	for i, p := range points {
		lengths[i] = math.Abs(p.y)
	}
	lengths[len(lengths)-1] /= filled
	longest := slices.Max(lengths)
	var lines []chartLine
	for i, p := range points {
		if p.label != "" {
			marks := strings.Repeat("█", int(math.Round(chartWidth*chart.Share(lengths[i], 0, longest))))
			lines = append(lines, chartLine{p.label, marks, like.quantity(p.y, p.margin).Short()})
		}
	}
	return lines
}

// isEven reports whether the points are evenly spaced, as the totals of dice are. Only then does the
// width of a bin say how many points it could hold.
func isEven(points []point) bool {
	gap := points[1].x - points[0].x
	for i := 2; i < len(points); i++ {
		if math.Abs(points[i].x-points[i-1].x-gap) > gap/100 {
			return false
		}
	}
	return true
}

// joined puts the points of several series in one, each labelled with its series.
func joined(all []series) []point {
	var points []point
	for _, s := range all {
		for _, p := range s.points {
			p.label = strings.TrimSpace(s.name + " " + p.label)
			points = append(points, p)
		}
	}
	return points
}

// strips draws each series as a histogram one line high, all over the same range of x.
func (p *plot) strips(all []series) []chartLine {
	if !slices.ContainsFunc(all, func(s series) bool { return len(s.points) > 1 }) {
		return nil
	}
	from, to := extent(all)
	var lines []chartLine
	for _, s := range all {
		bins := binned(s.points, from, to, chartWidth, p.language)
		highest := 0.0
		for _, bin := range bins {
			highest = max(highest, bin.y)
		}
		line := chartLine{label: s.name, figure: between(s.points[0], s.points[len(s.points)-1], p.language)}
		for _, bin := range bins {
			if bin.label == "" {
				line.marks += " "
			} else {
				line.marks += block(chart.Share(bin.y, 0, highest))
			}
		}
		lines = append(lines, line)
	}
	return lines
}
