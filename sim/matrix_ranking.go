package sim

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/table"
)

// A standing is one attacker's rows of a matrix at one level.
type standing struct {
	labels       []table.Value
	round        int // how many of the same attacker came before it, at other levels or points of a sweep
	fights       float64
	rate, margin float64 // sums
}

// WithRanking adds the table ranking to those of a whole Matrix, and leaves any others as they are.
// It has each attacker's mean win rate at each level, the best first. Columns that stand before
// attacker, as a sweep's do, are kept.
//
// All fights are played on the same rolls, so their errors may well fall the same way. The error of
// the mean is therefore the mean of the errors.
func WithRanking(tables table.Set) table.Set {
	matrix := tables.Table("matrix")
	if matrix == nil {
		return tables
	}
	attackers, rates, margins := matrix.Column("attacker"), matrix.Column("win_rate"), matrix.Column("win_rate"+table.ErrorSuffix)
	runs := slices.Index(matrix.Columns, matrix.Column("runs"))
	if attackers == nil || rates == nil || margins == nil || runs < 0 { // a shard's file may hold any table
		return tables
	}
	labels := slices.DeleteFunc(slices.Clone(matrix.Columns[:runs]), func(c *table.Column) bool { return c.Name == "defender" })

	var standings []*standing
	byLabels, rounds := map[string]*standing{}, map[string]int{}
	for row := range matrix.Len() {
		var key strings.Builder
		for _, column := range labels {
			key.WriteString(column.Value(row).String() + "\n")
		}
		s := byLabels[key.String()]
		if s == nil {
			attacker := attackers.Value(row).Text
			s = &standing{labels: table.New("", labels...).Row(row), round: rounds[attacker]}
			standings, byLabels[key.String()], rounds[attacker] = append(standings, s), s, s.round+1
		}
		s.fights, s.rate, s.margin = s.fights+1, s.rate+rates.Value(row).Float, s.margin+margins.Value(row).Float
	}
	mean := func(s *standing) float64 { return Tidy(s.rate / s.fights) }
	slices.SortStableFunc(standings, func(a, b *standing) int { return cmp.Or(cmp.Compare(a.round, b.round), cmp.Compare(mean(b), mean(a))) })

	ranking := table.New("ranking")
	for _, column := range append(labels, rates, margins) {
		ranking.Columns = append(ranking.Columns, table.NewColumn(column.Name, column.Type))
	}
	for _, s := range standings {
		ranking.Append(append(s.labels, table.FloatOf(mean(s)), table.FloatOf(s.margin/s.fights))...)
	}
	return append(slices.Clip(tables), ranking)
}
