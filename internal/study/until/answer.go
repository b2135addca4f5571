package until

import (
	"math"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
)

// subjects names what is repeated, and the condition.
func subjects(name string, activity *model.Activity, condition string) []locale.Message {
	return []locale.Message{results.Mention(name, &activity.Asset).Message(), locale.Verbatim(condition)}
}

// answer gives the mean number of tries, how many an unlucky player needs, and the mean cost.
func answer(r *results.Result) {
	rows := r.Table("summary").Rows("probability", "mean", "p90", "max")
	name, condition := r.Subject(0, locale.Msg("the activity")), r.Subject(1, locale.Msg("the condition"))
	if mean := rows.Span("mean"); !mean.IsZero() {
		r.Answer.Add(locale.Msg("on average, it takes {2} tries of {0} until {1}", name, condition, mean))
	}
	endless := rows.Where(func(row int) bool { return math.IsNaN(rows.Quantity("mean", row).Value) })
	if sampled := endless.Where(func(row int) bool { return !study.IsExact(rows, row) }); sampled.Len() > 0 {
		r.Answer.Add(locale.Msg("the chance of {1} within the limit on tries of {0} is {2}", name, condition, endless.Span("probability")))
	} else if endless.Len() > 0 {
		r.Answer.Add(rows.Qualify(locale.Msg("the chance that tries of {0} ever lead to {1} is {2}", name, condition, endless.Span("probability")), endless))
	}
	if rows.Len() != 1 || endless.Len() > 0 {
		return
	}
	unlucky, most := rows.Quantity("p90", rows.First()), rows.Quantity("max", rows.First())
	switch {
	case study.IsExact(rows, rows.First()) && most.Value == rows.Quantity("mean", rows.First()).Value:
		r.Answer.Add(locale.Msg("every player needs the same number of tries"))
	case study.IsExact(rows, rows.First()) && !math.IsNaN(most.Value):
		r.Answer.Add(locale.Msg("90% of players need at most {0}, and nobody needs more than {1}", unlucky.Quote(), most.Quote()))
	case !math.IsNaN(unlucky.Value):
		r.Answer.Add(locale.Msg("90% of players need at most {0}", unlucky.Quote()))
	}
	totals := r.Table("totals").Rows("name", "spent")
	var costs []locale.Message
	for _, row := range totals.Index {
		if spent := totals.Quantity("spent", row); spent.Value > 0 {
			costs = append(costs, locale.Msg("{1} {0}##an amount of a currency", totals.Text("name", row), spent.Quote()))
		}
	}
	if costs != nil {
		r.Answer.Add(locale.Msg("on average, the tries spend {0}", results.Few(costs, study.MostNamed)))
	}
}
