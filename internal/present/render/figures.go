package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"

	"gasctl/internal/present/chart"
	"gasctl/internal/results"
)

// How much one figure shows. The tables hold the rest.
const (
	maxLines   = 16
	maxColumns = 60  // of a histogram; more values share them
	maxRows    = 60  // of bars and histograms
	maxAcross  = 200 // the columns of a heat map, and its rows
)

// figures turns a result's charts into the pictures that pages and workbooks show. If the result is
// a what-if, saved is the same study without it, and otherwise nil.
func figures(result, saved *results.Result) (all []chart.Figure) {
	now, before := newTableFinder(result), newTableFinder(saved)
	for _, c := range result.Charts {
		switch t := now(c); {
		case t == nil || c.Only == results.InText:
		case c.Kind == results.Picture:
			all = append(all, *c.Figure)
		case c.Together:
			p := newPlot(c, t)
			all = append(all, p.figure(newPlot(c, before(c)), p.ys()...)...)
		default:
			p, saved := newPlot(c, t), newPlot(c, before(c))
			for _, y := range p.ys() {
				all = append(all, p.figure(saved, y)...)
			}
		}
	}
	return all
}

// newTableFinder returns a function that finds the rows that a chart draws, or nil. It indexes each
// column of Where once, because there may be a chart for each of thousands of values.
func newTableFinder(result *results.Result) func(results.Chart) *results.Table {
	indexes := map[*results.Column]map[string][]int{}
	return func(c results.Chart) *results.Table {
		if result == nil {
			return nil
		}
		t := result.Table(c.Table)
		if t == nil || c.Where == "" {
			return t
		}
		column := t.Column(c.Where)
		if indexes[column] == nil {
			indexes[column] = map[string][]int{}
			for row := range t.Len() {
				indexes[column][column.Shown(row).Text] = append(indexes[column][column.Shown(row).Text], row)
			}
		}
		return t.Select(indexes[column][c.Is])
	}
}

// figure draws some Y columns on one pair of axes. It returns nothing if that would show no more than a number does.
func (p *plot) figure(saved *plot, ys ...string) []chart.Figure {
	now, before := p.series(ys...), saved.series(ys...)
	if len(now) == 0 {
		return nil
	}
	y := p.columns[ys[0]]
	if p.Together {
		y = &results.Column{Name: "value"}
	}
	percent, rows := p.Percent || y.Unit.IsPercent(), maxRows
	f := chart.Figure{X: p.x.Header(), XUnit: p.x.UnitSuffix(), Percent: percent, Changes: y.Unit == results.Change}
	if f.Title = cmp.Or(p.Title, y.Subject()+" by "+p.x.Words()+y.UnitSuffix()); p.Together && len(now) == 1 {
		f.Title = now[0].name
	}
	switch {
	case p.Kind == results.Bands:
		f.Kind = chart.Bands
	case p.Kind == results.Heat:
		var axes []string
		for _, column := range append(slices.Clip(p.varying), p.x) {
			axes = append(axes, column.Header())
		}
		f.Kind, f.Title, rows = chart.Heat, y.Subject()+" by "+strings.Join(axes, " and ")+y.UnitSuffix(), maxAcross
	case p.Kind == results.Lines:
		f.Kind, rows = chart.Lines, maxLines
		if !changes(now) && !changes(before) || p.Moving && !slices.ContainsFunc(slices.Concat(now, before), moves) {
			return nil
		}
	case now[0].points[0].named:
		f.Kind, now = chart.Bars, ranked(now)
		if len(now) > 2 && pointCount(now) > maxRows/2 {
			f.Kind, f.Percent = chart.Heat, false
			p.gather(now)
		}
	default:
		f.Kind, f.Note = chart.Histogram, histogramNote(now, before)
	}
	if pointCount(now) == 0 || pointCount(now) == 1 && f.Kind != chart.Histogram && f.Kind != chart.Bands {
		return nil
	}
	if len(now) > rows {
		f.Note, now = strings.TrimSpace(fmt.Sprintf("%s The first %d of %d are drawn.", f.Note, rows, len(now))), now[:rows]
	}
	p.shorten(now, before)
	f.Series, f.Saved = p.drawn(now, percent), saved.drawn(before, percent)
	if f.Kind == chart.Heat {
		writeCells(&f, percent)
		colourByLead(&f, p.columns[y.Opposite], now)
	}
	narrow(&f)
	return []chart.Figure{f}
}

// gather brings together the series that agree in the last of the Series columns, such as one unit's levels.
func (p *plot) gather(all []series) {
	if p.varying == nil {
		return
	}
	order := map[string]int{}
	last := func(s series) string { return p.varying[len(p.varying)-1].Shown(s.points[0].row).String() }
	for i, s := range all {
		order[last(s)] = cmp.Or(order[last(s)], i+1)
	}
	slices.SortStableFunc(all, func(a, b series) int { return cmp.Compare(order[last(a)], order[last(b)]) })
}

// shorten calls each path in the series' names by its last part, unless another ends the same way.
func (p *plot) shorten(lists ...[]series) {
	var pairs []string
	for _, column := range p.varying {
		path := column.Name
		end := path[max(0, strings.LastIndexByte(path, '.')):]
		endsAlike := func(other string) bool { return other != path && strings.HasSuffix(other, end) }
		if end != path && unicode.IsLetter([]rune(end + "0")[1]) && !endsAlike(p.X) && !slices.ContainsFunc(p.Series, endsAlike) {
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

func (p *plot) drawn(all []series, percent bool) (out []chart.Series) {
	for _, s := range all {
		points := make([]chart.Point, len(s.points))
		for i, at := range s.points {
			points[i] = at.drawn(percent)
			points[i].Jump = i > 0 && p.isOnStep(s.column, s.points[i-1].x)
			if p.Low != "" {
				points[i].Low, points[i].High = p.bounds(&results.Column{Low: p.Low, High: p.High}, at.row, at.y, at.y)
				points[i].HasBand = true
			}
			if p.Kind == results.Bands {
				points[i].Min, points[i].Max = p.bounds(p.columns[s.column], at.row, math.Inf(-1), math.Inf(1))
				points[i].Verdict = p.verdict(at.row)
			}
		}
		out = append(out, chart.Series{Name: s.name, Points: points})
	}
	return out
}

func (p *plot) verdict(row int) string {
	if i := slices.IndexFunc(p.table.Columns, func(c *results.Column) bool { return c.Role == results.Verdict }); i >= 0 {
		return p.table.Columns[i].Shown(row).Text
	}
	return ""
}

// isOnStep reports whether a Y column stays level from x to its next jump. The steps are sorted.
func (p *plot) isOnStep(column string, x float64) bool {
	steps := p.Steps[column]
	i := sort.Search(len(steps), func(i int) bool { return steps[i].Max > x })
	return i < len(steps) && steps[i].Min <= x
}

func (p point) drawn(percent bool) chart.Point {
	scale, unit := 1.0, ""
	if percent {
		scale, unit = 100, "%"
	}
	text, margin := withMargin(scale*p.y, scale*p.margin)
	if percent && margin == "" && text == "100" && p.y < 1 {
		text = "over 99.99" // nearly certain must not read as certain
	}
	if text += unit; margin != "" {
		text += " ± " + margin + unit
	}
	return chart.Point{X: p.x, Y: p.y, Label: p.label, Text: text, Error: p.margin, Gap: p.gap}
}
