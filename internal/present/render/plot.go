package render

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/table"
)

// A plot is a chart joined to its table. It holds what all the Y columns share, since there may be thousands.
type plot struct {
	results.Chart
	language locale.Language
	table    *results.Table
	columns  map[string]*results.Column
	x        *results.Column   // nil if there is nothing to draw
	rows     []point           // the x of each row; one that has none has no label
	xs       []float64         // the distinct numbers among them, rising
	varying  []*results.Column // the Series columns that are not the same in all rows
	groups   []string          // the name of each row's series: "Mage", or "level 6 rank 2"
}

// A series is the points of one Y column, over the rows that agree in the Series columns.
type series struct {
	name     string
	column   string           // its Y
	merged   bool             // whether it stands for several that are equal
	template results.Quantity // that of its first point, for the unit and the limits
	points   []point          // sorted by x, if X holds numbers
}

type point struct {
	x, y     float64
	margin   float64 // the half-width of y's interval
	row      int
	label    string // of x
	from, to string // the labels of the edges of x's bin
	named    bool   // whether x is a name
	gap      bool   // whether nothing is known between the point before and this one
}

// newPlot takes nil for a table that does not exist, and then has no series.
func newPlot(c results.Chart, t *results.Table, language locale.Language) *plot {
	p := &plot{Chart: c, language: language, table: t, columns: map[string]*results.Column{}}
	if t == nil || t.Column(c.X) == nil && c.Kind != results.Shares {
		return p
	}
	for _, column := range slices.Backward(t.Columns) {
		p.columns[column.Name] = column
	}
	p.x, p.rows, p.groups = p.columns[c.X], make([]point, t.Len()), make([]string, t.Len())
	for row := 0; p.x != nil && row < t.Len(); row++ {
		at := shownValue(p.x, row, language)
		if x, isNumber := at.Number(); isNumber {
			low, high := p.bounds(p.x, row, x, x)
			p.rows[row], p.xs = p.numberPoint(x, low, high), append(p.xs, x)
		} else if at.Kind != table.NullKind {
			p.rows[row] = point{label: at.String(), named: true}
		}
		p.rows[row].row = row
	}
	if c.Kind == results.Heat {
		numberNames(p.rows)
	}
	p.xs = slices.Compact(slices.Sorted(slices.Values(p.xs)))
	for _, name := range c.Series {
		if column := p.columns[name]; column != nil {
			p.addToGroups(verbatim(column, language))
		}
	}
	return p
}

// numberNames gives each name an x, in the order of the table. All heat maps of a table then have
// their columns in the same order, whichever of their cells are blank.
func numberNames(points []point) {
	order := map[string]int{}
	for i, at := range points {
		if at.named {
			order[at.label] = cmp.Or(order[at.label], len(order)+1)
			points[i].x = float64(order[at.label])
		}
	}
}

func (p *plot) numberPoint(x, low, high float64) point {
	at := point{x: x, from: results.Rounded(low), to: results.Rounded(high)}
	at.label = between(at, at, p.language)
	return at
}

// bounds returns the Low and High of a column in a row, or the defaults where it has none.
func (p *plot) bounds(c *results.Column, row int, low, high float64) (float64, float64) {
	if x, known := p.columns[c.Low].Shown(row).Number(); known {
		low = x
	}
	if x, known := p.columns[c.High].Shown(row).Number(); known {
		high = x
	}
	return low, high
}

func (p *plot) addToGroups(column shownColumn) {
	if !column.varies() {
		return
	}
	p.varying = append(p.varying, column.source)
	named := map[string]string{}
	for row, cell := range column.cells {
		if column.numeric {
			if named[cell] == "" {
				named[cell] = column.source.Naming(locale.Verbatim(cell), 1).In(p.language)
			}
			cell = named[cell]
		}
		p.groups[row] = strings.TrimSpace(p.groups[row] + " " + cell)
	}
}

// title names a Y column and what it is drawn against.
func (p *plot) title(y locale.Message, axes ...*results.Column) locale.Message {
	var against []locale.Message
	for _, column := range axes {
		against = append(against, column.Words())
	}
	if !p.Title.IsZero() {
		return p.table.Titled(p.Title)
	}
	return p.table.Titled(locale.Msg("{0} by {1}", y, locale.And(against)))
}

// quantity returns a value of the series, such as that of a point.
func (s series) quantity(y, margin float64) results.Quantity {
	s.template.Value, s.template.Margin = y, margin
	return s.template
}

// ys names the Y columns, in the order of the table.
func (p *plot) ys() (names []string) {
	wanted := map[string]bool{}
	for _, name := range p.Y {
		wanted[name] = true
	}
	for _, c := range p.table.Visible() {
		if wanted[c.Name] || p.Y == nil && c != p.x && !slices.Contains(p.Series, c.Name) {
			names = append(names, c.Name)
		}
	}
	return names
}

// series collects the points of some Y columns. It skips the rows that have no value.
func (p *plot) series(ys ...string) []series {
	type key struct{ group, y string }
	var all []series
	index := map[key]int{}
	for row, at := range p.rows {
		for _, y := range ys {
			var known bool
			column := p.columns[y]
			if at.y, known = column.Shown(row).Number(); !known || at.label == "" && !at.named {
				continue
			}
			at.margin = column.Cell(row).Error.Float
			i, seen := index[key{p.groups[row], y}]
			if !seen {
				name := p.groups[row]
				if len(ys) > 1 || p.varying == nil {
					name = strings.TrimSpace(name + " " + column.Header().In(p.language))
				}
				i, all = len(all), append(all, series{name: name, column: y, template: column.Quantity(row)})
				index[key{p.groups[row], y}] = i
			}
			all[i].points = append(all[i].points, at)
		}
	}
	for i := range all {
		slices.SortStableFunc(all[i].points, byX)
		if (p.Kind == results.Lines || p.Kind == results.Bands) && i < maxAcross { // no format draws more
			all[i].points = p.withGaps(p.withZeros(all[i].points))
		}
	}
	return all
}

func byX(a, b point) int { return cmp.Compare(a.x, b.x) }

// withZeros adds a point at 0 for each of At that is missing.
func (p *plot) withZeros(given []point) []point {
	points := given
	for _, x := range p.At {
		if _, found := slices.BinarySearchFunc(given, point{x: x}, byX); !found {
			points = append(points, p.numberPoint(x, x, x))
		}
	}
	slices.SortStableFunc(points, byX)
	return points
}

// withGaps marks where a line must not be drawn: over a level that was not played, and over an x at
// which the series has no value.
func (p *plot) withGaps(points []point) []point {
	for i := 1; i < len(points); i++ {
		from, _ := slices.BinarySearch(p.xs, points[i-1].x)
		to, _ := slices.BinarySearch(p.xs, points[i].x)
		if before := points[i-1].x; p.Scatter && points[i].x <= before { // a workbook has one row for each x, and would lose the point
			points[i].x = before + 1e-12*max(1, before, -before)
		}
		points[i].gap = p.Scatter || to-from > 1 || p.x.Unit == results.Level && points[i].x-points[i-1].x > 1
	}
	return points
}
