package render

import (
	"cmp"
	"slices"
	"strings"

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

	// ZeroAt are the values of X at which a line that has no row is 0, as what cannot drop is.
	ZeroAt []int32

	Layout *Layout           // of a Grid
	Bases  map[string]string // of Bands: by the first of Series, what its figures are divided by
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

// A series is the points of one Y column, over the rows that agree in the Series columns.
type series struct {
	name   string
	column string  // its Y
	points []point // by x, if X holds numbers
}

type point struct {
	x, y   float64
	spread float64 // the half-width of y's interval
	row    int
	label  string // of x
	named  bool   // whether x is a name
}

// series takes the chart's points from its table. Rows that lack a figure are left out.
func (c *Chart) series(t *table.Table) []series {
	x := t.Column(c.X)
	if x == nil {
		return nil
	}
	var all []series
	ys := c.yColumns(t)
	errorsOf := map[string]*table.Column{}
	for _, column := range t.Columns {
		if figure, isError := strings.CutSuffix(column.Name, table.ErrorSuffix); isError {
			errorsOf[figure] = column
		}
	}
	spreads := make([]*table.Column, len(ys))
	for i, column := range ys {
		if spreads[i] = errorsOf[column.Name]; spreads[i] == nil && (column.Name == "value" || column.Name == "change") {
			spreads[i] = t.Column("error") // a table with one figure calls it so
		}
	}
	index := map[string]int{}
	groups := c.groups(t)
	parted := slices.ContainsFunc(groups, func(group string) bool { return group != "" })
	for row, group := range groups {
		at := x.Value(row)
		for i, column := range ys {
			y, known := column.Value(row).Number()
			if !known || at.Kind == table.NullKind {
				continue
			}
			name := group
			if len(ys) > 1 || group == "" && !parted {
				name = strings.TrimSpace(group + " " + column.Name)
			}
			if _, seen := index[name]; !seen {
				index[name] = len(all)
				all = append(all, series{name: name, column: column.Name})
			}
			p := point{y: y, label: at.String(), named: true}
			if number, isNumber := at.Number(); isNumber {
				p = point{x: number, y: y, label: Rounded(number)}
			}
			p.row = row
			if spreads[i] != nil {
				p.spread, _ = spreads[i].Value(row).Number()
			}
			all[index[name]].points = append(all[index[name]].points, p)
		}
	}
	for _, s := range all {
		slices.SortStableFunc(s.points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
	}
	return all
}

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
		if t.Column(name) == nil {
			return true
		}
		cells := verbatim(t.Column(name)).cells
		return !slices.ContainsFunc(cells, func(cell string) bool { return cell != cells[0] })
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
