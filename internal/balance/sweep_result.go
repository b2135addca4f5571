package balance

import (
	"slices"
	"strings"
	"unicode"

	"gasctl/internal/results"
)

// label puts a column for each sweep at the start of every table of one point.
func (ss Sweeps) label(point int, r *results.Result) *results.Result {
	for i, place := range ss.valueIndexes(point) {
		column, cell := ss[i].label(place)
		column.Short = ss.shortPath(i)
		for _, t := range r.Tables {
			t.Insert(i, column, cell)
		}
	}
	return r
}

// shortPath is the last part of a sweep's path, unless that is an index or another path ends the same way.
func (ss Sweeps) shortPath(i int) string {
	path := ss[i].Path
	end := path[max(0, strings.LastIndexByte(path, '.')):]
	if end == path || !unicode.IsLetter([]rune(end + "0")[1]) || slices.ContainsFunc(ss, func(s Sweep) bool { return s.Path != path && strings.HasSuffix(s.Path, end) }) {
		return path
	}
	return end[1:]
}

func (s Sweep) label(place int) (results.Column, results.Cell) {
	if place < len(s.Names) {
		return results.Names(s.Path, ""), results.Text(s.Names[place])
	}
	return results.Column{Name: s.Path, Role: results.Key}, results.Float(s.Values[place-len(s.Names)])
}

// redraw adds the sweeps to the charts of one point, and a chart of the main figures against them.
func (ss Sweeps) redraw(r *results.Result) {
	var paths []string
	for _, sweep := range ss {
		paths = append(paths, sweep.Path)
	}
	own := slices.DeleteFunc(r.Charts, func(c results.Chart) bool { return c.Kind == results.Picture }) // a picture shows only one point
	r.Charts = ss.overview(r.Tables[0], own, paths)
	for _, c := range own {
		c.Series = slices.Concat(paths, c.Series)
		r.Charts = append(r.Charts, c)
	}
}

// overview draws the figures of the main table against what is swept: as lines, for names as bars,
// and for a grid as a heat map.
func (ss Sweeps) overview(main *results.Table, own []results.Chart, paths []string) []results.Chart {
	last := len(paths) - 1
	c := results.Chart{Main: true, Table: main.Name, X: paths[last], Series: paths[:last]}
	if last > 0 {
		c.Kind = results.Heat
	} else if ss[last].Names != nil {
		c.Kind = results.Bars
	}
	if main.Missing == results.Zero {
		c.At = ss[last].Values
	}
	if i := slices.IndexFunc(own, func(c results.Chart) bool { return c.Table == main.Name }); i >= 0 {
		c.Y, c.Series = own[i].Y, slices.Concat(c.Series, own[i].Series, []string{own[i].X})
	} else if main.Len() > len(ss.points()) {
		return nil // nothing says what tells the rows of one point apart
	}
	return []results.Chart{c}
}
