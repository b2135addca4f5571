package matrix

import (
	"cmp"
	"fmt"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study/fight"
	"gasctl/sim/stats"
	"gasctl/table"
)

// A standing sums up one attacker's rows at one level and one point of a sweep.
type standing struct {
	keys         []results.Cell
	occurrence   int // how many standings of the same attacker came before it
	fights       float64
	rate, margin float64 // sums
}

// addRanking adds the table `ranking`: each attacker's mean win rate at each level, the best first.
//
// All fights are played on the same rolls, so their errors are correlated. The error of the mean is
// therefore the mean of the errors.
func addRanking(r *results.Result) {
	matrix := r.Table("matrix")
	if matrix == nil || matrix.Column("attacker") == nil || matrix.Column(fight.WinRate) == nil { // a shard file may hold any tables
		return
	}
	attackers, rates := matrix.Column("attacker"), matrix.Column(fight.WinRate)
	keys := slices.DeleteFunc(slices.Clone(matrix.Columns), func(c *results.Column) bool { return c.Role != results.Key || c.Name == "defender" })

	var standings []*standing
	byKeys, rounds := map[string]*standing{}, map[string]int{}
	for row := range matrix.Len() {
		cells := cellsOf(keys, row)
		s := byKeys[fmt.Sprintf("%q", cells)]
		if s == nil {
			attacker := attackers.Cell(row).String()
			s = &standing{keys: cells, occurrence: rounds[attacker]}
			standings, byKeys[fmt.Sprintf("%q", cells)], rounds[attacker] = append(standings, s), s, s.occurrence+1
		}
		s.fights, s.rate, s.margin = s.fights+1, s.rate+rates.Cell(row).Value.Float, s.margin+rates.Cell(row).Error.Float
	}
	mean := func(s *standing) float64 { return stats.Shorten(s.rate / s.fights) }
	slices.SortStableFunc(standings, func(a, b *standing) int {
		return cmp.Or(cmp.Compare(a.occurrence, b.occurrence), cmp.Compare(mean(b), mean(a)))
	})

	ranking := (&results.Table{Name: "ranking", Columns: append(keys, rates)}).Head(0)
	ranking.Label, ranking.Columns[len(keys)].Label = locale.Msg("ranking"), locale.Msg("mean win rate")
	for _, s := range standings {
		ranking.Add(append(s.keys, results.Cell{Value: table.FloatOf(mean(s)), Error: table.FloatOf(s.margin / s.fights)})...)
	}
	r.Tables = append(r.Tables, ranking)
}
