package search

import (
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/model"
)

// answer names the best choice, or those that are tied with it.
func answer(r *results.Result) {
	r.Answer = results.Answer{}
	best, searches := r.Table("best").Rows("choice", "value", "tied"), r.Table("summary").Rows("method")
	climbed := searches.Where(func(row int) bool { return searches.Table.Column("method").Shown(row).Text == climbedMethod }).Len() > 0
	cases, groups := best.Cases("rank", "choice")
	r.Answer.Add(cases.Summarize(func(i int) locale.Message {
		first := groups[i].First()
		choice := best.Text("choice", first)
		tied := groups[i].Where(func(row int) bool { return row != first && best.Table.Column("tied").Shown(row).Int != 0 })
		switch {
		case tied.Len() > 0 && len(groups) == 1:
			return locale.Plural(tied.Len(), "{1} is tied with {0} other choice for the best that was found", "{1} is tied with {0} other choices for the best that was found", choice)
		case tied.Len() > 0:
			return locale.Msg("{0} is one of the best choices that were found", choice)
		case climbed || groups[i].Len() == 1: // with --top 1, a tie would not show
			return locale.Msg("the best choice that was found is {0}", choice)
		}
		return locale.Msg("the best choice is {0}", choice)
	})...)
	if value := cases.Span("value"); !value.IsZero() {
		label := best.Table.Column("value").Words()
		if len(groups) == 1 {
			r.Answer.Add(locale.Msg("its {0} is {1}", label, value))
		} else {
			r.Answer.Add(locale.Msg("the {0} of the best is {1}", label, value))
		}
	}
	if best.Len() > 0 && len(model.SplitTeam(best.Table.Column("choice").Shown(best.First()).Text)) > 1 {
		r.Answer.Add(locale.Msg("each team was tried only with its members in the order shown"))
	}
}
