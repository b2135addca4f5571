package levels

import (
	"cmp"
	"math"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
)

// answer gives each unit's largest attributes, or those of them that change.
func answer(r *results.Result) {
	const mostAttributes = 3
	all := r.Table("levels").Rows("unit", "level")
	units := all.By("unit")
	for _, rows := range units[:min(len(units), study.MostNamed)] {
		unit, first, last := rows.Text("unit", rows.First()), rows.First(), rows.Last()
		attributes := chartedAttributes(r)
		changing := slices.DeleteFunc(slices.Clone(attributes), func(c *results.Column) bool { return c.Quantity(first).Value == c.Quantity(last).Value })
		if len(changing) > 0 {
			attributes = changing
		} else {
			attributes = slices.DeleteFunc(attributes, func(c *results.Column) bool { return c.Quantity(last).Value == 0 })
		}
		slices.SortStableFunc(attributes, func(a, b *results.Column) int {
			return cmp.Compare(math.Abs(b.Quantity(last).Value), math.Abs(a.Quantity(last).Value))
		})
		var parts []locale.Message
		for _, c := range attributes[:min(len(attributes), mostAttributes)] {
			if len(changing) > 0 {
				parts = append(parts, locale.Msg("from {1} to {2} {0}", c.Words(), c.Quantity(first).Quote(), c.Quantity(last).Quote()))
			} else {
				parts = append(parts, locale.Msg("{1} {0}##an attribute and its value", c.Words(), c.Quantity(last).Quote()))
			}
		}
		switch level := rows.Text("level", last); {
		case len(changing) > 0 && !rows.Name(first).IsZero():
			r.Answer.Add(locale.Msg("from {1} to {2}, {0} goes {3}", unit, rows.Name(first), rows.Name(last), locale.Clauses(parts)))
		case parts == nil:
			r.Answer.Add(locale.Msg("at level {1}, {0} has no attribute other than 0", unit, level))
		case len(changing) == 0:
			r.Answer.Add(locale.Msg("at level {1}, {0} has {2}", unit, level, locale.Clauses(parts)))
		}
	}
}

// chartedAttributes lists the columns of the attributes, without the pools that start full.
func chartedAttributes(r *results.Result) []*results.Column {
	return slices.DeleteFunc(slices.Clone(r.Table("levels").Columns), func(column *results.Column) bool {
		return !column.Label.IsZero() || !slices.ContainsFunc(r.Charts, func(c results.Chart) bool { return slices.Contains(c.Y, column.Name) })
	})
}
