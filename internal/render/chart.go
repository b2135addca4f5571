package render

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/model"
	"gasctl/sim"
	"gasctl/table"
)

// A Chart says how to draw some columns of a table. Each format draws it in its own way, or not at all.
type Chart struct {
	Kind   ChartKind
	Table  string
	Title  string   // of a chart that has one Y; by default it is made of the columns' names
	X      string   // a column of numbers, or for Bars, of names
	Y      []string // columns of numbers; nil is all that are not named here, less the errors
	Series []string // columns whose values part the rows into series, such as unit or level

	// ReplacesRows lets the text format leave out the rows of a long table and show only this chart.
	ReplacesRows bool
	// Together puts all of Y on one pair of axes. Otherwise each has its own.
	Together bool
	// Each is a column whose values each get a picture of their own, as figures in different units need.
	Each string
	// Step is a column of amounts that Each's pictures show after the name in the column before it: "Attack +5".
	Step string
	// Moving leaves a picture out unless one of its lines goes up or down.
	Moving bool
	// Level lists, by the name of a Y, the stretches of X over which it stays level and then jumps.
	Level map[string][]Stretch

	// Sparse says that what is 0 has no row, as an item that cannot drop has none. A line is then
	// drawn at 0 for each value of At that it lacks.
	Sparse bool
	At     []float64

	Layout  *Layout                  // of a Grid
	Lasting map[string]model.StackBy // of a Timeline: the effects that are not instant
	Bases   map[string]string        // of Bands: by the first of Series, what its figures are divided by
}

// A Stretch holds its start and not its end.
type Stretch struct{ From, To float64 }

// ChartKind is the shape of a chart.
type ChartKind uint8

// The kinds.
const (
	Lines    ChartKind = iota // how Y goes with X
	Bars                      // how much falls on each X; neighbouring numbers may share a bar
	Heat                      // each Y as a colour, with X across and the Series down; X holds names or numbers
	Bands                     // as Lines, between the columns min and max, and marked by the column verdict
	Timeline                  // the table events of a trace; it names no columns
	Grid                      // the rows in a Layout, each with its name in X, its count in Y and its class in Series
)

// fitted turns a chart by level to the column sim.OtherLevel, where a table has one: it is then the
// level that was asked for, and `level` stays the same.
func (c Chart) fitted(t *table.Table) Chart {
	if t.Column(sim.OtherLevel) == nil {
		return c
	}
	if c.X == "level" {
		c.X = sim.OtherLevel
	}
	if at := slices.Index(c.Series, "level"); at >= 0 {
		c.Series = slices.Concat(c.Series[:at], []string{sim.OtherLevel}, c.Series[at+1:])
	}
	return c
}

// A series is the points of one Y column, over the rows that agree in the Series columns.
type series struct {
	name   string
	column string  // its Y
	points []point // by x, if X holds numbers
}

type point struct {
	x, y     float64
	spread   float64 // the half-width of y's interval
	row      int
	label    string // of x
	from, to string // the labels of the least and the greatest value that a row of a histogram stands for
	gap      bool   // whether nothing is known between the point before and this one
	named    bool   // whether x is a name
}

// A plot is what all of a chart's Y columns share in a table. It is worked out once, since there may be thousands.
type plot struct {
	*table.Table
	x       []point   // of each row; one that has no x has no label
	xs      []float64 // the distinct numbers among them, rising
	groups  []string  // the name of each row's series
	varying []string  // the Series columns that those names are made of
	columns map[string]*table.Column
	chart   *Chart
}

// plot takes nil for a table that there is not, and then has no series.
func (c *Chart) plot(t *table.Table) *plot {
	p := &plot{Table: t, columns: map[string]*table.Column{}, chart: c}
	if t == nil || t.Column(c.X) == nil {
		return p
	}
	for _, column := range slices.Backward(t.Columns) {
		p.columns[column.Name] = column
	}
	p.varying, p.groups, p.x = c.varying(t), c.groups(t), make([]point, t.Len())
	for row := range p.x {
		at := p.columns[c.X].Value(row)
		if number, isNumber := at.Number(); isNumber {
			from, to := Rounded(number), Rounded(number)
			if least, most := p.columns["min"], p.columns["max"]; c.Kind == Bars && least != nil && most != nil {
				from, to = Rounded(least.Value(row).Float), Rounded(most.Value(row).Float)
			}
			p.x[row] = point{x: number, from: from, to: to, row: row}
			p.x[row].label, p.xs = between(p.x[row], p.x[row]), append(p.xs, number)
		} else if at.Kind != table.NullKind {
			p.x[row] = point{label: at.String(), named: true, row: row}
		}
	}
	p.xs = slices.Compact(slices.Sorted(slices.Values(p.xs)))
	return p
}

// series takes the points of some Y columns. Rows that lack a figure are left out.
func (p *plot) series(ys ...string) []series {
	type key struct{ group, y string }
	var all []series
	index, parted := map[key]int{}, slices.ContainsFunc(p.groups, func(group string) bool { return group != "" })
	for row, at := range p.x {
		for _, y := range ys {
			var known bool
			if column := p.columns[y]; column != nil {
				at.y, known = column.Value(row).Number()
			}
			if !known || at.label == "" && !at.named {
				continue
			}
			at.spread = p.spread(y, row)
			i, seen := index[key{p.groups[row], y}]
			if !seen {
				name := p.groups[row]
				if len(ys) > 1 || !parted {
					name = strings.TrimSpace(name + " " + y)
				}
				i, all = len(all), append(all, series{name: name, column: y})
				index[key{p.groups[row], y}] = i
			}
			all[i].points = append(all[i].points, at)
		}
	}
	for _, s := range all {
		slices.SortStableFunc(s.points, byX)
	}
	if p.chart.Kind == Lines || p.chart.Kind == Bands {
		p.chart.addZeros(all[:min(len(all), maxSeries)]) // no format draws more
		p.markGaps(all)
	}
	return all
}

func byX(a, b point) int { return cmp.Compare(a.x, b.x) }

// addZeros gives each series of a sparse chart a point at each of At.
func (c *Chart) addZeros(all []series) {
	for i := range all {
		given := all[i].points
		for _, x := range c.At {
			if _, found := slices.BinarySearchFunc(given, point{x: x}, byX); !found {
				all[i].points = append(all[i].points, point{x: x, label: Rounded(x), from: Rounded(x), to: Rounded(x)})
			}
		}
		slices.SortStableFunc(all[i].points, byX)
	}
}

// markGaps finds where a line must not be drawn: over a level or a rank that was not played, and
// over an x at which the series has no value.
func (p *plot) markGaps(all []series) {
	counted := slices.Contains([]string{"level", sim.OtherLevel, "rank"}, p.chart.X)
	for _, s := range all {
		for i := 1; i < len(s.points); i++ {
			from, _ := slices.BinarySearch(p.xs, s.points[i-1].x)
			to, _ := slices.BinarySearch(p.xs, s.points[i].x)
			s.points[i].gap = to-from > 1 || counted && s.points[i].x-s.points[i-1].x > 1
		}
	}
}

func (p *plot) spread(y string, row int) (spread float64) {
	column := p.columns[y+table.ErrorSuffix]
	if column == nil && (y == "value" || y == "change") {
		column = p.columns["error"] // a table with one figure calls it so
	}
	if column != nil {
		spread, _ = column.Value(row).Number()
	}
	return spread
}

// series takes the points of all the chart's Y columns.
func (c *Chart) series(t *table.Table) []series { return c.plot(t).series(c.yNames(t)...) }

func (c *Chart) yNames(t *table.Table) []string { return table.New("", c.yColumns(t)...).ColumnNames() }

func (c *Chart) yColumns(t *table.Table) []*table.Column {
	wanted := map[string]bool{}
	for _, name := range c.Y {
		wanted[name] = true
	}
	return slices.DeleteFunc(slices.Clone(t.Columns), func(column *table.Column) bool {
		if c.Y != nil {
			return !wanted[column.Name]
		}
		return column.Name == c.X || slices.Contains(c.Series, column.Name) || strings.HasSuffix(column.Name, table.ErrorSuffix)
	})
}

// varying lists the Series columns that the table has, less those that never change.
func (c *Chart) varying(t *table.Table) []string {
	return slices.DeleteFunc(slices.Clone(c.Series), func(name string) bool {
		column := t.Column(name)
		for row := 1; column != nil && row < t.Len(); row++ {
			if column.Value(row).String() != column.Value(0).String() {
				return false
			}
		}
		return true
	})
}

// groups names the series of each row: "Mage" or "level 6 rank 2". A column that never changes is not mentioned.
func (c *Chart) groups(t *table.Table) []string {
	groups := make([]string, t.Len())
	for _, name := range c.varying(t) {
		shown := verbatim(t.Column(name))
		for row, cell := range shown.cells {
			if shown.numeric {
				cell = name + " " + cell
			}
			groups[row] = strings.TrimSpace(groups[row] + " " + cell)
		}
	}
	return groups
}
