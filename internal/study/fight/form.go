package fight

import (
	"math"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/sim/stats"
)

var form = &study.Form{
	Title:    locale.Msg("Fight"),
	Question: locale.Msg("Who wins, and how soon?"),
	Inputs: []study.Input{
		{Label: locale.Msg("Attackers##form"), Entry: study.LoadoutEntry, Count: study.Joined, Mode: twoSides, Choices: study.UnitChoices},
		{Label: locale.Msg("Defenders##form"), Entry: study.LoadoutEntry, Count: study.Joined, Mode: twoSides, Choices: study.UnitChoices},
		{Label: locale.Msg("Scenario##form"), Entry: study.NameEntry, Mode: locale.Msg("Use a scenario"), Choices: study.ScenarioChoices},
	},
	Expect: expect,
}

var twoSides = locale.Msg("Choose two sides")

// expect bounds the win rate, and the time to kill if the attackers win often enough to measure it. If
// they do not, it bounds their damage per second.
func expect(r *results.Result) []study.Bound {
	// A target cannot pass on a time to kill that leaves out many runs.
	const fewestWins, mostTimeouts = 0.1, 0.02
	summary := r.Table("summary")
	wins, pace := span(summary, WinRate, 0.05, 0), span(summary, DPSName, 0, 0.1)
	if wins.Min >= fewestWins && span(summary, timeoutRate, 0, 0).Max <= mostTimeouts {
		pace = span(summary, TimeToKill, 0, 0.1)
	}
	return []study.Bound{wins, pace}
}

// span returns the range of a column's values. Each is widened by an amount, by a share of itself, or by
// twice its margin of error, whichever is most. The range is NaN if a row has no value.
func span(t *results.Table, name string, amount, share float64) study.Bound {
	b := study.Bound{Column: t.Column(name), Range: results.Range{Min: math.Inf(1), Max: math.Inf(-1)}}
	for row := range t.Len() {
		e := b.Column.Estimate(row)
		room := max(amount, share*math.Abs(e.Value), 2*e.Margin(stats.Confidence))
		b.Min, b.Max = min(b.Min, e.Value-room), max(b.Max, e.Value+room)
	}
	return b
}
