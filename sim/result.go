package sim

import (
	"math"
	"slices"

	"gasctl/table"
)

// A Result is a study's tables, and the estimates behind their figures.
type Result struct {
	Tables table.Set

	estimates  map[*table.Column][]Estimate
	otherLevel int32 // of the cell that is being reported; unless it is 0, it follows each row's level
}

// Estimate returns what is known of the number in a row of one of the result's columns.
func (r *Result) Estimate(column *table.Column, row int) Estimate {
	if estimates, isFigure := r.estimates[column]; isFigure {
		return estimates[row]
	}
	if x, isNumber := column.Value(row).Number(); isNumber {
		return exactly(x)
	}
	return exactly(math.NaN())
}

// A sheet is a table that is being filled. Each of its rows is some labels and then some figures.
type sheet struct {
	result *Result
	*table.Table
}

// sheet returns the result's table of a name, and makes it if it is not there.
func (r *Result) sheet(name string, labels []*table.Column, figures ...string) sheet {
	if t := r.Tables.Table(name); t != nil {
		return sheet{r, t}
	}
	t := table.New(name, labels...)
	if r.otherLevel > 0 {
		t.Columns = slices.Insert(t.Columns, slices.Index(t.Columns, t.Column("level"))+1, wholeColumn(OtherLevel))
	}
	for _, figure := range figures {
		t.Columns = append(t.Columns, numberColumn(figure), numberColumn(figure+table.ErrorSuffix))
	}
	r.Tables = append(r.Tables, t)
	if r.estimates == nil {
		r.estimates = map[*table.Column][]Estimate{}
	}
	return sheet{r, t}
}

func (s sheet) add(labels []table.Value, figures ...Estimate) {
	row := slices.Clip(labels)
	if level := s.result.otherLevel; level > 0 {
		row = slices.Insert(row, slices.Index(s.Columns, s.Column(OtherLevel)), table.IntOf(level))
	}
	for _, e := range figures {
		column := s.Columns[len(row)]
		s.result.estimates[column] = append(s.result.estimates[column], e)
		row = append(row, table.FloatOf(e.Value), table.FloatOf(e.Margin(Confidence)))
	}
	s.Append(row...)
}

func wholeColumn(name string) *table.Column  { return table.NewColumn(name, table.Int) }
func numberColumn(name string) *table.Column { return table.NewColumn(name, table.Float) }
func textColumn(name string) *table.Column   { return table.NewColumn(name, table.Text) }

// assetColumns adds a column for each name of an asset. One that is taken gives way to the asset's path.
func assetColumns(t *table.Table, kind string, names []string) {
	taken := map[string]bool{}
	for _, column := range t.Columns {
		taken[column.Name] = true
	}
	for _, name := range names {
		if taken[name] {
			name = kind + "." + name
		}
		taken[name] = true
		t.Columns = append(t.Columns, numberColumn(name))
	}
}
