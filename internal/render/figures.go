package render

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"

	"gasctl/internal/chart"
	"gasctl/table"
)

// How much one figure shows. The tables hold the rest.
const (
	maxLines   = 16
	maxColumns = 60  // of a histogram; more values share them
	maxRows    = 60  // of bars and histograms
	maxAcross  = 200 // the columns of a heat map, and its rows
)

// shares are the columns of a study whose figures lie between 0 and 1.
var shares = []string{"probability", "uptime", "win_rate", "loss_rate", "draw_rate", "timeout_rate", "death_rate"}

// figures turns the result's charts into the pictures that pages and workbooks show. If the result
// is a what-if, saved is the same study without it, and otherwise nil.
func (r *Result) figures(saved *Result) []chart.Figure {
	var all []chart.Figure
	for _, c := range r.Charts {
		t := r.Tables.Table(c.Table)
		if t == nil || t.Len() == 0 && c.Kind != Grid {
			continue
		}
		var before *table.Table
		if saved != nil {
			before = saved.Tables.Table(c.Table)
		}
		all = append(all, c.fitted(t).figures(t, before)...)
	}
	return all
}

func (c Chart) figures(t, saved *table.Table) []chart.Figure {
	switch {
	case c.Kind == Timeline:
		return c.timelines(t)
	case c.Kind == Grid:
		return []chart.Figure{c.board(t)}
	case c.Kind == Bands:
		return c.bands(t, saved)
	case c.Each != "" && t.Column(c.Each) != nil:
		return c.eachApart(t)
	}
	now, before := c.plot(t), c.plot(saved)
	if c.Together {
		return c.figure("", now, now.series(c.yNames(t)...), before.series(c.yNames(t)...))
	}
	var all []chart.Figure
	for _, y := range c.yNames(t) {
		all = append(all, c.figure(y, now, now.series(y), before.series(y))...)
	}
	return all
}

func (c Chart) eachApart(t *table.Table) []chart.Figure {
	var parts table.Set
	for row := range t.Len() {
		name := t.Column(c.Each).Value(row).String()
		if parts.Table(name) == nil {
			parts = append(parts, blank(name, t))
		}
		cells := t.Row(row)
		if at := slices.Index(t.Columns, t.Column(c.Step)); at > 0 {
			amount := strings.Replace("+"+cells[at].String(), "+-", "-", 1)
			cells[at-1], cells[at] = table.TextOf(cells[at-1].String()+" "+amount), table.Null
		}
		parts.Table(name).Append(cells...)
	}
	var all []chart.Figure
	c.Each = ""
	for _, part := range parts {
		for _, f := range c.figures(part, nil) {
			f.Title = subject(t.Name, part.Name) + ": " + f.Title + unit(t.Name, part.Name)
			all = append(all, f)
		}
	}
	return all
}

// figure returns one figure, or none if it would show no more than a number does.
func (c *Chart) figure(y string, t *plot, now, before []series) []chart.Figure {
	if len(now) == 0 {
		return nil
	}
	f := chart.Figure{X: c.X, XUnit: unit("", c.X), Percent: slices.Contains(shares, y), Changes: y == "change"}
	f.Title = cmp.Or(c.Title, subject(c.Table, cmp.Or(y, "value"))+" by "+spaced(c.X)+unit(c.Table, y))
	if y == "" && len(now) == 1 {
		f.Title = now[0].name
	}
	rows := maxRows
	switch {
	case c.Kind == Heat:
		f.Kind, rows = chart.Heat, maxAcross
		f.Title = subject(c.Table, y) + " by " + strings.Join(append(slices.Clip(t.varying), c.X), " and ") + unit(c.Table, y)
	case c.Kind == Lines:
		f.Kind, rows = chart.Lines, maxLines
		if !changes(now) && !changes(before) || c.Moving && !slices.ContainsFunc(slices.Concat(now, before), moves) {
			return nil
		}
	case now[0].points[0].named:
		f.Kind, now = chart.Bars, ranked(now)
		if len(now) > 2 && pointCount(now) > maxRows/2 {
			f.Kind, f.Percent = chart.Heat, false
			t.gather(now)
		}
	default:
		f.Kind = chart.Histogram
		both := slices.Concat(now, before)
		if width := shareColumns(both); width > 0 {
			f.Note = "Each bar sums the values in a range of " + Rounded(width) + "."
		} else if hasRanges(t.Table) {
			f.Note = "A bar sums values that lie close together."
		}
		now, before = both[:len(now)], both[len(now):]
	}
	if pointCount(now) == 0 || pointCount(now) == 1 && f.Kind != chart.Histogram {
		return nil
	}
	if len(now) > rows {
		f.Note, now = strings.TrimSpace(fmt.Sprintf("%s The first %d of %d are drawn.", f.Note, rows, len(now))), now[:rows]
	}
	c.shorten(t, now, before)
	percent := slices.Contains(shares, y)
	f.Series, f.Saved = c.drawn(now, percent), c.drawn(before, percent)
	if f.Kind == chart.Heat {
		if writeCells(&f, percent); y == "win_rate" {
			takeSides(&f, t.Table, now)
		}
	}
	narrow(&f)
	return []chart.Figure{f}
}

// gather puts together the series that agree in the last of the Series columns: a unit's levels.
func (p *plot) gather(all []series) {
	columns, order := p.varying, map[string]int{}
	if len(columns) == 0 {
		return
	}
	last := func(s series) string { return p.Column(columns[len(columns)-1]).Value(s.points[0].row).String() }
	for i, s := range all {
		order[last(s)] = cmp.Or(order[last(s)], i+1)
	}
	slices.SortStableFunc(all, func(a, b series) int { return cmp.Compare(order[last(a)], order[last(b)]) })
}

// shorten calls each path in the series' names by its last part, unless another ends the same way.
func (c *Chart) shorten(t *plot, lists ...[]series) {
	var pairs []string
	for _, path := range t.varying {
		end := path[max(0, strings.LastIndexByte(path, '.')):]
		isAlike := func(other string) bool { return other != path && strings.HasSuffix(other, end) }
		if end != path && unicode.IsLetter([]rune(end + "0")[1]) && !isAlike(c.X) && !slices.ContainsFunc(c.Series, isAlike) {
			pairs = append(pairs, path+" ", end[1:]+" ")
		}
	}
	names := strings.NewReplacer(pairs...)
	for _, all := range lists {
		for i := range all {
			all[i].name = cmp.Or(names.Replace(all[i].name), "(none)")
		}
	}
}

// narrow keeps a figure to as many labels as can be read.
func narrow(f *chart.Figure) {
	most := map[chart.Kind]int{chart.Bars: maxRows, chart.Heat: maxAcross}[f.Kind]
	if most == 0 {
		return
	}
	if labels := f.Labels(); len(labels) > most {
		f.Note = strings.TrimSpace(fmt.Sprintf("%s Of %d values of %s, %d are drawn.", f.Note, len(labels), f.X, most))
		kept := map[string]bool{}
		for _, label := range labels[:most] {
			kept[label] = true
		}
		for i, s := range f.Series {
			f.Series[i].Points = slices.DeleteFunc(s.Points, func(p chart.Point) bool { return !kept[p.Label] })
		}
	}
}

// changes reports whether there is a line to draw, and the lines are not all one flat line.
func changes(all []series) bool {
	long, differs := false, false
	for _, s := range all {
		long = long || s.points[0].x != s.points[len(s.points)-1].x
		differs = differs || slices.ContainsFunc(s.points, func(p point) bool { return p.y != all[0].points[0].y })
	}
	return long && differs
}

func moves(s series) bool { return changes([]series{s}) }

func pointCount(all []series) (n int) {
	for _, s := range all {
		n += len(s.points)
	}
	return n
}

// ranked puts the greatest of each series first, and leaves out what is 0.
func ranked(all []series) []series {
	for i := range all {
		all[i].points = slices.DeleteFunc(all[i].points, func(p point) bool { return p.y == 0 })
		slices.SortStableFunc(all[i].points, func(a, b point) int { return cmp.Compare(b.y, a.y) })
	}
	return slices.DeleteFunc(all, func(s series) bool { return len(s.points) == 0 })
}

func (c *Chart) drawn(all []series, percent bool) []chart.Series {
	var out []chart.Series
	for _, s := range all {
		points := make([]chart.Point, len(s.points))
		for i, p := range s.points {
			points[i] = p.drawn(percent)
			points[i].Jump = i > 0 && c.X == "x" && c.isLevel(s.column, s.points[i-1].x)
		}
		out = append(out, chart.Series{Name: s.name, Points: points})
	}
	return out
}

// isLevel needs the stretches to be in order.
func (c *Chart) isLevel(column string, x float64) bool {
	stretches := c.Level[column]
	i := sort.Search(len(stretches), func(i int) bool { return stretches[i].To > x })
	return i < len(stretches) && stretches[i].From <= x
}

func (p point) drawn(percent bool) chart.Point {
	scale, unit := 1.0, ""
	if percent {
		scale, unit = 100, "%"
	}
	text, spread := withSpread(scale*p.y, scale*p.spread)
	if percent && spread == "" && text == "100" && p.y < 1 {
		text = "over 99.99" // nearly certain must not read as certain
	}
	if text += unit; spread != "" {
		text += " ± " + spread + unit
	}
	return chart.Point{X: p.x, Y: p.y, Label: p.label, Text: text, Error: p.spread, Gap: p.gap}
}
