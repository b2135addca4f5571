package whatif

import (
	"slices"

	"gasctl/internal/render"
	"gasctl/sim"
	"gasctl/table"
)

// A stack joins the tables of several points or cells, each behind a column for each sweep.
type stack struct {
	sweeps Sweeps
	tables table.Set
}

func (s *stack) add(point int, tables table.Set) {
	places := s.sweeps.places(point)
	for _, from := range tables {
		to := s.table(from)
		filled, rows := to.Len(), from.Len()
		for i, place := range places {
			for range rows {
				to.Columns[i].Append(table.FloatOf(s.sweeps[i].Values[place]))
			}
		}
		for i, column := range from.Columns {
			into := s.column(to, i, column, filled)
			for row := range rows {
				into.Append(column.Value(row))
			}
		}
		for _, column := range to.Columns {
			padColumn(column, filled+rows)
		}
	}
}

func (s *stack) table(like *table.Table) *table.Table {
	if t := s.tables.Table(like.Name); t != nil {
		return t
	}
	t := table.New(like.Name)
	for _, sweep := range s.sweeps {
		t.Columns = append(t.Columns, table.NewColumn(sweep.Path, table.Float))
	}
	for _, column := range like.Columns {
		t.Columns = append(t.Columns, render.BlankColumn(column))
	}
	s.tables = append(s.tables, t)
	return t
}

// column finds the one that takes the i-th column of a point's table, whose rows start after so many.
// A study may have a column at some points only.
func (s *stack) column(t *table.Table, i int, like *table.Column, filled int) *table.Column {
	own := t.Columns[len(s.sweeps):]
	takes := func(c *table.Column) bool { return c.Name == like.Name && c.Len() == filled }
	if i < len(own) && takes(own[i]) {
		return own[i]
	}
	if i = slices.IndexFunc(own, takes); i >= 0 {
		return own[i]
	}
	column := render.BlankColumn(like)
	padColumn(column, filled)
	t.Columns = append(t.Columns, column)
	return column
}

func padColumn(column *table.Column, rows int) {
	for column.Len() < rows {
		column.Append(table.Null)
	}
}

// result gives the tables, with those that are worked out from all their rows, and the study's
// charts as the sweeps change them.
func (s *stack) result(charts []render.Chart) *render.Result {
	result := &render.Result{Tables: sim.WithRanking(s.tables), Charts: charts}
	if len(s.sweeps) == 0 || len(s.tables) == 0 {
		return result
	}
	var paths []string
	for _, sweep := range s.sweeps {
		paths = append(paths, sweep.Path)
	}
	// Any other kind is a picture of one run or one container, and would mix the points.
	charts = slices.DeleteFunc(slices.Clone(charts), func(c render.Chart) bool {
		return c.Kind != render.Lines && c.Kind != render.Bars && c.Kind != render.Heat
	})
	result.Charts = s.overview(charts, paths)
	for _, chart := range charts {
		chart.Series = slices.Concat(paths, chart.Series)
		result.Charts = append(result.Charts, chart)
	}
	return result
}

// overview draws the study's main figures against what is swept: as lines, or for a grid, as a heat map.
func (s *stack) overview(charts []render.Chart, paths []string) []render.Chart {
	main, last := s.tables[0], len(paths)-1
	chart := render.Chart{Kind: render.Lines, Table: main.Name, X: paths[last], Series: paths[:last]}
	if last > 0 {
		chart.Kind = render.Heat
	}
	if i := slices.IndexFunc(charts, func(c render.Chart) bool { return c.Table == main.Name }); i >= 0 {
		chart.Y, chart.Series = charts[i].Y, slices.Concat(chart.Series, charts[i].Series, []string{charts[i].X})
		if chart.Sparse = charts[i].Sparse; chart.Sparse {
			chart.At = s.sweeps[last].Values
		}
	} else if main.Len() > len(s.sweeps.points()) {
		return nil // nothing says what tells the rows of a point apart
	}
	return []render.Chart{chart}
}
