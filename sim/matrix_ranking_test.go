package sim_test

import (
	"reflect"
	"testing"

	"gasctl/sim"
	"gasctl/table"
)

func TestRankingIsTheMeanOfRatesAndOfErrorsAtEachLevel(t *testing.T) {
	matrix := table.New("matrix", table.NewColumn("attacker", table.Text), table.NewColumn("defender", table.Text),
		table.NewColumn("level", table.Int), table.NewColumn("runs", table.Int),
		table.NewColumn("win_rate", table.Float), table.NewColumn("win_rate_error", table.Float))
	add := func(attacker, defender string, level int, rate, margin float64) {
		matrix.Append(table.TextOf(attacker), table.TextOf(defender), table.IntOf(level), table.IntOf(100), table.FloatOf(rate), table.FloatOf(margin))
	}
	add("A", "X", 6, 0.25, 0.125)
	add("A", "X", 1, 1, 0)
	add("A", "Y", 6, 0.5, 0.25)
	add("A", "Y", 1, 0.5, 0.25)
	add("B", "X", 6, 0.5, 0.25)
	add("B", "X", 1, 0, 0)
	add("B", "Y", 6, 0.5, 0.25)
	add("B", "Y", 1, 0, 0)

	var got []string
	ranking := sim.WithRanking(table.Set{matrix})[1]
	for row := range ranking.Len() {
		got = append(got, table.ListOf(ranking.Row(row)).String())
	}
	if want := []string{"B, 6, 0.5, 0.25", "A, 6, 0.375, 0.1875", "A, 1, 0.75, 0.125", "B, 1, 0, 0"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
