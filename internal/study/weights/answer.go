package weights

import (
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study/fight"
)

// answer names the steps that raise the win rate the most, and those that raise the damage per second the most.
func answer(r *results.Result) {
	all, unit := r.Table("weights").Rows("metric", "change", stepLabel), r.Subject(0, locale.Msg("the first attacker"))
	if all.Len() == 0 {
		return
	}
	gains := func(rows results.Rows) results.Rows {
		return rows.Where(func(row int) bool { return rows.Quantity("change", row).Exceeds(results.Quantity{}) })
	}
	for _, metric := range []string{fight.WinRate, fight.DPSName} {
		rows := all.Where(func(row int) bool { return all.Table.Column("metric").Shown(row).Text == metric })
		if gains(rows).Len() == 0 {
			continue
		}
		cases, groups := rows.Cases("attribute", "step")
		label := fight.Label(metric)
		r.Answer.Add(cases.Summarize(func(i int) locale.Message {
			leaders := groups[i].Leaders("change")
			switch {
			case gains(groups[i]).Len() == 0:
				return locale.Msg("no step clearly raises the {0} of {1}", label, unit)
			case leaders.Len() > 1:
				return locale.Msg("{0} are too close to say which raises the {1} of {2} the most", results.Few(leaders.Texts(stepLabel), 3), label, unit)
			}
			best, change := leaders.Texts(stepLabel)[0], leaders.Quantity("change", leaders.First())
			switch {
			case groups[i].Len() == 1 && len(groups) == 1:
				return locale.Msg("{0} raises the {1} of {2} by {3}", best, label, unit, change.Quote())
			case groups[i].Len() == 1:
				return locale.Msg("{0} raises the {1} of {2}", best, label, unit)
			case len(groups) == 1:
				return locale.Msg("{0} raises the {1} of {2} the most, by {3}", best, label, unit, change.Quote())
			}
			return locale.Msg("{0} raises the {1} of {2} the most", best, label, unit)
		})...)
	}
	if r.Answer.Sentences == nil {
		r.Answer.Add(locale.Msg("no step clearly raises the win rate or the DPS of {0}", unit))
	}
}
