package progress

import (
	"cmp"
	"math"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
)

// answer has a sentence for each of the first players.
func answer(r *results.Result) {
	describe, rows := aboutMilestones, r.Table(milestonesTable).Rows(playerColumn.Name, milestoneColumn.Name, "reached", medianDay)
	if log := r.Table(logTable).Rows(playerColumn.Name, dayColumn.Name, "level"); log.Len() > 0 {
		describe, rows = aboutLog, log
	} else if rows.Len() == 0 {
		describe, rows = aboutLastDay, r.Table(daysTable).Rows(playerColumn.Name, dayColumn.Name, nameColumn.Name, "mean")
	}
	players := rows.By(playerColumn.Name)
	for _, own := range players[:min(len(players), study.MostNamed)] {
		r.Answer.Add(describe(own, own.Text(playerColumn.Name, own.First()))...)
	}
	if rows.Len() == 0 {
		r.Answer.Add(locale.Msg("there is nothing to show for these players"))
	}
}

// aboutMilestones gives the days of the milestones that most runs reach, and names those that they do not.
func aboutMilestones(rows results.Rows, player locale.Message) (sentences []locale.Message) {
	const mostMilestones = 5
	var days []locale.Message
	reached := slices.DeleteFunc(rows.By(milestoneColumn.Name), func(own results.Rows) bool { return own.Having(medianDay).Len() == 0 })
	for _, own := range reached {
		name := own.Text(milestoneColumn.Name, own.First())
		if len(reached) == 1 {
			sentences = append(sentences, locale.Msg("the median day on which {0} reaches {1} is {2}", player, name, own.Span(medianDay)))
		}
		days = append(days, locale.Msg("{1} for {0}##a milestone and its day", name, own.Span(medianDay)))
	}
	if len(days) > 1 {
		sentences = append(sentences, locale.Msg("the median day on which {0} reaches each milestone is {1}", player, results.Few(days, mostMilestones)))
	}
	cases, groups := rows.Cases(milestoneColumn.Name)
	return append(sentences, cases.Summarize(func(i int) locale.Message {
		missed := groups[i].Where(func(row int) bool { return math.IsNaN(rows.Quantity(medianDay, row).Value) })
		if missed.Len() == 0 {
			return locale.Message{}
		}
		return locale.Msg("in at least half of the runs, {0} has not reached {1} by the last day", player, locale.Or(missed.Texts(milestoneColumn.Name)))
	})...)
}

// aboutLastDay gives the largest amounts that the player ends with.
func aboutLastDay(rows results.Rows, player locale.Message) []locale.Message {
	day := rows.Quantity(dayColumn.Name, rows.Last()).Value
	names := rows.Where(func(row int) bool { return rows.Quantity(dayColumn.Name, row).Value == day }).By(nameColumn.Name)
	slices.SortStableFunc(names, func(a, b results.Rows) int {
		return cmp.Compare(rows.Quantity("mean", b.Last()).Value, rows.Quantity("mean", a.Last()).Value)
	})
	var amounts []locale.Message
	for _, own := range names[:min(len(names), study.MostNamed)] {
		amounts = append(amounts, locale.Msg("{1} {0}##an amount of a currency", own.Text(nameColumn.Name, own.First()), own.Span("mean")))
	}
	return []locale.Message{locale.Msg("on day {1}, {0} has on average {2}", player, day, locale.And(amounts))}
}

func aboutLog(rows results.Rows, player locale.Message) []locale.Message {
	cases, groups := rows.Cases(dayColumn.Name, activityColumn.Name, eachColumn.Name)
	return cases.Summarize(func(i int) locale.Message {
		last := groups[i].Last()
		return locale.Plural(groups[i].Len(), "in this run, {1} does {0} activity by day {2}, and is then at level {3}",
			"in this run, {1} does {0} activities by day {2}, and is then at level {3}", player, rows.Text(dayColumn.Name, last), rows.Text("level", last))
	})
}
