package render

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"gasctl/internal/locale"
	"gasctl/internal/present/chart"
	"gasctl/internal/results"
)

// How much one figure shows. The tables hold the rest.
const (
	maxLines   = 2 * chart.Colours // more become a heat map
	maxColumns = 60                // of a histogram; more values share them
	maxRows    = 60                // of bars and histograms
	maxAcross  = 200               // the columns of a heat map, and its rows
)

// figures turns a result's charts into the pictures that pages and workbooks show. If the result is
// a what-if, saved is the same study without it, and otherwise nil.
func figures(result, saved *results.Result, language locale.Language) (all []chart.Figure) {
	now, before := newTableFinder(result), newTableFinder(saved)
	for _, c := range result.Charts {
		t := now(c)
		if t == nil || c.Only == results.InText {
			continue
		}
		switch p, saved := newPlot(c, t, language), newPlot(c, before(c), language); {
		case c.Kind == results.Picture:
			f := *c.Figure
			f.Language, f.Title, f.Note = language, c.Title.Capitalized().In(language), c.Note.In(language)
			all = append(all, f)
		case c.Kind == results.Shares:
			all = append(all, p.shares()...)
		case c.Together:
			all = append(all, p.figure(saved, p.ys()...)...)
		default:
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
		y = &results.Column{Label: locale.Msg("value")}
	}
	f := chart.Figure{Language: p.language, X: header(p.x, p.language), Percent: now[0].template.Unit.IsPercent(), Changes: y.Unit == results.Change}
	title, rows := p.title(y.Header(), p.x), maxRows
	switch {
	case p.Kind == results.Bands:
		f.Kind = chart.Bands
	case p.Kind == results.Heat:
		f.Kind, title, rows = chart.Heat, p.title(y.Header(), append(slices.Clip(p.varying), p.x)...), maxAcross
	case p.Kind == results.Lines:
		if !p.showsChange(now, before) {
			return nil
		}
		if f.Kind, rows = chart.Lines, maxLines; p.hasTooManyLines(now) {
			f.Kind, f.Compact, rows, now = chart.Heat, true, maxAcross, changingFirst(now)
		} else if before == nil && !p.Scatter {
			now = mergeEqual(now, p.language)
		}
	case now[0].points[0].named:
		f.Kind, now = chart.Bars, ranked(now)
		if len(now) > 2 && pointCount(now) > maxRows/2 {
			f.Kind = chart.Heat
			p.groupByLastSeries(now)
		}
	default:
		f.Kind, f.Note = chart.Histogram, histogramNote(now, before, p.language)
	}
	if pointCount(now) == 0 || pointCount(now) == 1 && f.Kind != chart.Histogram && f.Kind != chart.Bands {
		return nil
	}
	if f.Title = title.In(p.language); len(now) == 1 && (p.Together && p.Title.IsZero() || now[0].merged) {
		f.Title = p.language.Translate("{0}: {1}", now[0].name, title)
	}
	now = keepFirst(&f, now, rows)
	f.Series, f.Saved = p.drawn(now), saved.drawn(before)
	if f.Kind == chart.Heat {
		writeCells(&f)
		colourByLead(&f, p.columns[y.Opposite], now)
	}
	limitLabels(&f)
	return []chart.Figure{f}
}

// keepFirst returns at most so many of some things, and has the figure say so if there are more.
func keepFirst[T any](f *chart.Figure, all []T, most int) []T {
	if len(all) > most {
		addNote(f, locale.Msg("The first {0} of {1} are drawn.", most, len(all)))
	}
	return all[:min(most, len(all))]
}

func addNote(f *chart.Figure, note locale.Message) {
	f.Note = locale.Sentences(locale.Verbatim(f.Note), note).In(f.Language)
}

// shares draws a bar for each row, which the Y columns divide between them.
func (p *plot) shares() []chart.Figure {
	if p.table.Rows(p.Y...).Len() == 0 || len(p.Names) != len(p.Y) {
		return nil
	}
	f := chart.Figure{Kind: chart.Shares, Language: p.language, Title: p.title(locale.Message{}).In(p.language), Percent: true}
	rows := keepFirst(&f, p.table.Rows().Index, maxRows)
	for i, y := range p.Y {
		s := chart.Series{Name: p.Names[i].Capitalized().In(p.language)}
		for _, row := range rows {
			q := p.columns[y].Quantity(row)
			s.Points = append(s.Points, chart.Point{Y: q.Value, Label: p.groups[row], Text: q.String(), Cell: q.Short()})
		}
		f.Series = append(f.Series, s)
	}
	return []chart.Figure{f}
}

// showsChange reports whether some lines are worth drawing.
func (p *plot) showsChange(now, before []series) bool {
	return (anyVaries(now) || anyVaries(before)) && (!p.Moving || slices.ContainsFunc(slices.Concat(now, before), varies))
}

// hasTooManyLines reports whether lines are too many to tell apart. Where a line may drop to 0, as the
// chance of an item does, they cross more, and each needs a colour of its own.
func (p *plot) hasTooManyLines(lines []series) bool {
	return !p.Scatter && (len(lines) > maxLines || len(lines) > chart.Colours && p.At != nil)
}

// changingFirst starts with the series that are 0 only in part, such as an item that unlocks at a
// level. The others that change come next, and the flat ones last.
func changingFirst(all []series) []series {
	var groups [3][]series
	for _, s := range all {
		switch {
		case !varies(s):
			groups[2] = append(groups[2], s)
		case slices.ContainsFunc(s.points, func(at point) bool { return at.y == 0 }):
			groups[0] = append(groups[0], s)
		default:
			groups[1] = append(groups[1], s)
		}
	}
	return slices.Concat(groups[:]...)
}

// mergeEqual makes one line, with all their names, of those that would hide each other.
func mergeEqual(all []series, language locale.Language) (merged []series) {
	for _, s := range all {
		i := slices.IndexFunc(merged, func(other series) bool {
			return slices.EqualFunc(s.points, other.points, func(a, b point) bool { return a.x == b.x && a.y == b.y && a.gap == b.gap })
		})
		if i < 0 {
			merged = append(merged, s)
		} else {
			merged[i].name, merged[i].merged = locale.List([]string{merged[i].name, s.name}).In(language), true
		}
	}
	return merged
}

// groupByLastSeries brings together the series that agree in the last of the Series columns, such as one unit's levels.
func (p *plot) groupByLastSeries(all []series) {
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

// limitLabels keeps a figure to as many labels as can be read.
func limitLabels(f *chart.Figure) {
	most := map[chart.Kind]int{chart.Bars: maxRows, chart.Heat: maxAcross}[f.Kind]
	if most == 0 {
		return
	}
	if labels := f.Labels(); len(labels) > most {
		addNote(f, locale.Msg("{0}: the first {1} of {2} values are drawn.", f.X, most, len(labels)))
		kept := map[string]bool{}
		for _, label := range labels[:most] {
			kept[label] = true
		}
		for i, s := range f.Series {
			f.Series[i].Points = slices.DeleteFunc(s.Points, func(p chart.Point) bool { return !kept[p.Label] })
		}
	}
}

// anyVaries reports whether there is a line to draw, and the lines are not all one flat line.
func anyVaries(all []series) bool {
	long, differs := false, false
	for _, s := range all {
		long = long || s.points[0].x != s.points[len(s.points)-1].x
		differs = differs || slices.ContainsFunc(s.points, func(p point) bool { return p.y != all[0].points[0].y })
	}
	return long && differs
}

func varies(s series) bool { return anyVaries([]series{s}) }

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

func (p *plot) drawn(all []series) (out []chart.Series) {
	for _, s := range all {
		points := make([]chart.Point, len(s.points))
		for i, at := range s.points {
			points[i] = chart.Point{X: at.x, Y: at.y, Label: at.label, Text: s.quantity(at.y, at.margin).String(), Error: at.margin, Gap: at.gap}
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
		out = append(out, chart.Series{Name: cmp.Or(s.name, p.language.Translate("(none)")), Points: points})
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
