package damage

import (
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
)

// subjects names the user, what it uses, and the target.
func (d *damage) subjects() []locale.Message {
	var action results.Cell
	if d.ability != model.None {
		action = results.Name(&d.game.Abilities[d.ability].Asset)
	} else {
		action = results.Name(&d.game.Effects[d.effect].Asset)
	}
	return []locale.Message{study.LoadoutName(d.game, d.source).Message(), action.Message(), study.LoadoutName(d.game, d.target).Message()}
}

// answer gives the damage of one use, and how many uses it takes to kill.
func answer(r *results.Result) {
	rows := r.Table("summary").Rows("mean", "min", "max")
	if rows.Len() == 0 {
		return
	}
	source, action, target := r.Subject(0, locale.Msg("the source")), r.Subject(1, locale.Msg("the ability")), r.Subject(2, locale.Msg("the target"))
	if study.IsConstant(rows) {
		r.Answer.Add(locale.Msg("one {1} from {0} deals {3} damage to {2}", source, action, target, rows.Span("mean")))
	} else {
		r.Answer.Add(locale.Msg("one {1} from {0} deals {3} damage to {2} on average", source, action, target, rows.Span("mean")), study.Extent(rows))
	}
	cases, groups := r.Table("kill").Rows("uses", "probability").Cases("uses")
	r.Answer.Add(cases.Summarize(func(i int) locale.Message { return usesToKill(groups[i], len(groups) == 1) })...)
}

// usesToKill says how many uses kill more often than not.
func usesToKill(kill results.Rows, withChance bool) locale.Message {
	likely := kill.Where(func(row int) bool { return kill.Quantity("probability", row).Exceeds(results.Quantity{Value: 0.5}) })
	row := kill.Last()
	if likely.Len() > 0 {
		row = likely.First()
	}
	uses, chance := int(kill.Quantity("uses", row).Value), kill.Quantity("probability", row)
	switch {
	case chance.IsExact() && chance.Value == 1:
		return locale.Plural(uses, "{0} use is certain to kill", "{0} uses are certain to kill")
	case chance.IsExact() && chance.Value == 0:
		return locale.Plural(uses, "{0} use cannot kill", "{0} uses cannot kill")
	case withChance:
		return locale.Plural(uses, "the chance to kill with {0} use is {1}", "the chance to kill with {0} uses is {1}", chance.Quote())
	case likely.Len() > 0:
		return locale.Plural(uses, "{0} use kills more often than not", "{0} uses kill more often than not")
	}
	return locale.Plural(uses, "{0} use is not clearly enough to kill", "{0} uses are not clearly enough to kill")
}
