package matrix

import (
	"reflect"
	"testing"

	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/table"
)

func TestRankingIsTheMeanOfRatesAndOfErrorsAtEachLevel(t *testing.T) {
	r := new(results.Result)
	matrix := r.AddTable("matrix", results.Names("attacker", ""), results.Names("defender", ""), study.LevelColumn, study.RunsColumn, results.Sampled("win_rate", results.Probability))
	add := func(attacker, defender string, level int, rate, margin float64) {
		matrix.Add(results.Text(attacker), results.Text(defender), results.Int(level), results.Int(100), results.Cell{Value: table.FloatOf(rate), Error: table.FloatOf(margin)})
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
	addRanking(r)
	ranking := r.Table("ranking").Plain()
	for row := range ranking.Len() {
		got = append(got, table.ListOf(ranking.Row(row)).String())
	}
	if want := []string{"B, 6, 0.5, 0.25", "A, 6, 0.375, 0.1875", "A, 1, 0.75, 0.125", "B, 1, 0, 0"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
