package render

import (
	"math"
	"slices"
	"strings"

	"gasctl/internal/chart"
	"gasctl/table"
)

// bands gives a figure for each series, with the bounds and the verdict of each row.
func (c *Chart) bands(t, saved *table.Table) []chart.Figure {
	bound := func(name string, row int, otherwise float64) float64 {
		if x, known := t.Column(name).Value(row).Number(); known {
			return x
		}
		return otherwise
	}
	var all []chart.Figure
	for _, s := range c.series(t) {
		var title []string
		f, suffix := chart.Figure{Kind: chart.Bands, X: c.X}, ""
		for _, name := range c.Series {
			if column := t.Column(name); column != nil && column.Value(s.points[0].row).Text != "" {
				word := column.Value(s.points[0].row).Text
				if name == "metric" {
					word, suffix, f.Percent = subject(c.Table, word), unit(c.Table, word), slices.Contains(shares, word)
				}
				title = append(title, word)
			}
		}
		if len(title) > 0 && c.Bases[title[0]] != "" {
			suffix, f.Percent = ", divided by that of "+c.Bases[title[0]], false
		}
		f.Title, f.Series = strings.Join(title, ": ")+suffix, c.drawn([]series{s}, f.Percent)
		for i, p := range s.points {
			marked := &f.Series[0].Points[i]
			marked.Min, marked.Max = bound("min", p.row, math.Inf(-1)), bound("max", p.row, math.Inf(1))
			marked.Verdict = t.Column("verdict").Value(p.row).String()
		}
		all = append(all, f)
	}
	if saved != nil {
		before := c.bands(saved, nil)
		for i := range all {
			if j := slices.IndexFunc(before, func(f chart.Figure) bool { return f.Title == all[i].Title }); j >= 0 {
				all[i].Saved = []chart.Series{{Name: all[i].Series[0].Name, Points: before[j].Series[0].Points}}
			}
		}
	}
	return all
}
