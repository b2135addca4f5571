package trace

import (
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	driver "gasctl/sim/fight"
	"gasctl/sim/gas"
)

// endingsTable has a row for each run, with the sentence about its end. It is a table so that levels
// and sweeps label it. The function answer takes it out of the result.
const endingsTable = "endings"

func addEnding(r *results.Result, f fight.Experiment, played *driver.Fight) {
	sides, time := f.Sides(), results.Quantity{Value: gas.Seconds(played.World().Now()), Unit: study.TimeUnit(f.Game)}.Quote()
	sentence := locale.Msg("in this run, the time runs out after {0}, and neither side has won", time)
	switch played.Outcome() {
	case driver.Win:
		sentence = locale.Msg("in this run, {0} beats {1} after {2}", sides.Attackers, sides.Defenders, time)
	case driver.Loss:
		sentence = locale.Msg("in this run, {0} beats {1} after {2}", sides.Defenders, sides.Attackers, time)
	case driver.Draw:
		sentence = locale.Msg("this run is a draw between {0} and {1} after {2}", sides.Attackers, sides.Defenders, time)
	default:
	}
	t := r.AddTable(endingsTable, results.Texts("ending"))
	t.Add(results.Term("ending", sentence))
	f.Level.Label(0, t)
}

// answer says how each run ends.
func answer(r *results.Result) {
	rows := r.Table(endingsTable).Rows("ending")
	r.Answer.Add(rows.Summarize(func(i int) locale.Message { return rows.Text("ending", rows.Index[i]) })...)
	r.Tables = slices.DeleteFunc(r.Tables, func(t *results.Table) bool { return t.Name == endingsTable })
}
