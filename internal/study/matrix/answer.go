package matrix

import (
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study/fight"
)

// answer names the strongest attackers, or says whom a lone attacker beats.
func answer(r *results.Result) {
	fights, ranking := fight.Summary(r.Table("matrix")), r.Table("ranking").Rows("attacker", fight.WinRate)
	if fights.Len() == 0 || ranking.Len() == 0 || fights.Table.Column("defender") == nil {
		return
	}
	if len(ranking.By("attacker")) == 1 {
		cases, groups := fights.Cases("defender")
		r.Answer.Add(cases.Summarize(func(i int) locale.Message { return beaten(groups[i]) })...)
	} else {
		cases, groups := ranking.Cases("attacker")
		r.Answer.Add(cases.Summarize(func(i int) locale.Message { return strongest(groups[i], len(groups) == 1) })...)
	}
	if agreement := r.Table("predictor").Rows("agreement").Span("agreement"); !agreement.IsZero() {
		r.Answer.Add(locale.Msg("the side with the higher rating won more often in {0} of the pairs", agreement))
	}
}

func beaten(fights results.Rows) locale.Message {
	attacker, wins := fights.Text("attacker", fights.First()), fights.Where(func(row int) bool { return fight.Beats(fights, row) })
	switch {
	case fights.Len() == 1 && fights.Text("defender", fights.First()).Equal(attacker):
		return locale.Msg("{0} fights only itself; to compare several, put spaces between them, because commas make one team", attacker)
	case wins.Len() == 0:
		return locale.Msg("{0} clearly beats no opponent", attacker)
	case wins.Len() == fights.Len() && wins.Len() > 1:
		return locale.Msg("{0} beats all {1} opponents", attacker, wins.Len())
	}
	return locale.Msg("{0} beats {1}", attacker, results.Few(wins.Texts("defender"), 4))
}

func strongest(ranking results.Rows, withFigure bool) locale.Message {
	leaders := ranking.Leaders(fight.WinRate)
	switch {
	case leaders.Len() == 0 || ranking.Quantity(fight.WinRate, leaders.First()).Value == 0:
		return locale.Msg("no attacker won a fight")
	case leaders.Len() == ranking.Len():
		return locale.Msg("no attacker has a clearly higher mean win rate than another")
	case leaders.Len() > 1:
		return locale.Msg("{0} have the highest mean win rates, too close to tell apart", results.Few(leaders.Texts("attacker"), 3))
	case withFigure:
		return locale.Msg("{0} has the highest mean win rate, {1}", leaders.Texts("attacker")[0], ranking.Quantity(fight.WinRate, leaders.First()).Quote())
	}
	return locale.Msg("{0} has the highest mean win rate", leaders.Texts("attacker")[0])
}
