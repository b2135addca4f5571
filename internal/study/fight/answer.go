package fight

import (
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
)

// Sides are what people call the two sides of a fight.
type Sides struct{ Attackers, Defenders locale.Message }

// Sides names the sides of the fight.
func (e Experiment) Sides() Sides {
	s := Sides{sideName(e.Game, e.Scenario.Attackers), sideName(e.Game, e.Scenario.Defenders)}
	if waves := len(e.Scenario.Waves); waves > 1 {
		s.Defenders = locale.Msg("the enemy ({0} waves)", waves)
	}
	if s.Attackers.Equal(s.Defenders) {
		return Sides{locale.Msg("{0} (attacking)", s.Attackers), locale.Msg("{0} (defending)", s.Defenders)}
	}
	return s
}

// sideName names some loadouts that fight together: "Sable@6", "Footman ×3" or "Brann's team".
func sideName(game *model.Game, team []model.Loadout) locale.Message {
	if len(team) == 0 {
		return locale.Msg("the empty side")
	}
	first := study.LoadoutName(game, team[0]).Message()
	switch {
	case len(team) == 1:
		return first
	case slices.ContainsFunc(team, func(l model.Loadout) bool { return l.Text != team[0].Text || l.Unit != team[0].Unit }):
		return locale.Msg("{0}'s team", results.Name(&game.Units[team[0].Unit].Asset))
	}
	return locale.Msg("{0} ×{1}", first, len(team))
}

// subjects are the sides as those of a result.
func (s Sides) subjects() []locale.Message { return []locale.Message{s.Attackers, s.Defenders} }

// subject is that of a table about the fight.
func (s Sides) subject() locale.Message {
	return locale.Msg("{0} against {1}", s.Attackers, s.Defenders)
}

// sidesOf returns the Sides whose Subjects a result has. A side that a sweep changes has no one name.
func sidesOf(r *results.Result) Sides {
	return Sides{r.Subject(0, locale.Msg("the attacking side")), r.Subject(1, locale.Msg("the defending side"))}
}

// mostCommon returns the index in rateNames of the way in which a row's fights clearly tend to end, or -1.
// A side beats the other if it wins more often than it loses, by more than the errors, and no other ending is more common.
func mostCommon(rows results.Rows, row int) int {
	var rates [len(rateNames)]results.Quantity
	for i, name := range rateNames {
		rates[i] = rows.Quantity(name, row)
	}
	win, loss, draw, timeout := rates[0], rates[1], rates[2], rates[3]
	undecided, half := max(draw.Value, timeout.Value), results.Quantity{Value: 0.5}
	return slices.Index([]bool{
		win.Exceeds(loss) && win.Value > undecided, loss.Exceeds(win) && loss.Value > undecided, draw.Exceeds(half), timeout.Exceeds(half),
	}, true)
}

// Beats reports whether the attackers clearly beat the defenders in a row of a table that AddSummary has made.
func Beats(rows results.Rows, row int) bool { return mostCommon(rows, row) == 0 }

// verdict says who wins in a row of the summary.
func (s Sides) verdict(rows results.Rows, row int) locale.Message {
	always := func(rate string) bool { return rows.Quantity(rate, row).Value == 1 }
	switch ending := mostCommon(rows, row); {
	case ending == 0:
		return locale.Msg("{0} beats {1}", s.Attackers, s.Defenders)
	case ending == 1:
		return locale.Msg("{0} beats {1}", s.Defenders, s.Attackers)
	case ending == 2 && always(drawRate):
		return locale.Msg("every fight between {0} and {1} is a draw", s.Attackers, s.Defenders)
	case ending == 2:
		return locale.Msg("most fights between {0} and {1} are draws", s.Attackers, s.Defenders)
	case ending == 3 && always(timeoutRate):
		return locale.Msg("every fight between {0} and {1} runs out of time", s.Attackers, s.Defenders)
	case ending == 3:
		return locale.Msg("most fights between {0} and {1} run out of time", s.Attackers, s.Defenders)
	}
	return locale.Msg("the runs show no clear winner between {0} and {1}", s.Attackers, s.Defenders)
}

// verdicts says who wins in which rows. The rows that have no clear winner come last.
func (s Sides) verdicts(rows results.Rows) (sentences []locale.Message) {
	for _, decided := range []bool{true, false} {
		sentences = append(sentences, rows.Summarize(func(i int) (verdict locale.Message) {
			if row := rows.Index[i]; decided == (mostCommon(rows, row) >= 0) {
				verdict = s.verdict(rows, row)
			}
			return verdict
		})...)
	}
	return sentences
}

// Summary returns the rows of a table that AddSummary has made.
func Summary(t *results.Table) results.Rows {
	return t.Rows(append(rateNames[:], TimeToKill, damageName, DPSName)...)
}

// isHitBack reports whether the first attacker takes damage.
func isHitBack(r *results.Result) bool {
	units := r.Table("units").Rows(takenName)
	return units.Len() > 0 && units.Quantity(takenName, units.First()).Value > 0
}

// answer says who wins, how often and how soon, and adds the chart of how the fights end.
func answer(r *results.Result) {
	rows, sides := Summary(r.Table("summary")), sidesOf(r)
	if rows.Len() == 0 {
		return
	}
	every := func(rate string, value float64) bool {
		return rows.Where(func(row int) bool { return rows.Quantity(rate, row).Value != value }).Len() == 0
	}
	if every(timeoutRate, 1) && !every(damageName, 0) { // as against a training dummy
		perTime := locale.Msg("{0} deals {1} damage per second to {2}", sides.Attackers, rows.Span(DPSName), sides.Defenders)
		if rows.Table.Column(TimeToKill).Unit != results.Seconds {
			perTime = locale.Msg("{0} deals {1} damage in all to {2}", sides.Attackers, rows.Span(damageName), sides.Defenders)
		}
		if isHitBack(r) { // a stalemate, in which one side's damage would read as a lead
			r.Answer.Add(append(sides.verdicts(rows), perTime)...)
		} else {
			r.Answer.Add(perTime, locale.Msg("neither side wins before the time runs out"))
		}
	} else {
		r.Answer.Add(sides.verdicts(rows)...)
		switch {
		case every(WinRate, 1):
			r.Answer.Add(locale.Msg("{0} won every fight that was played", sides.Attackers))
		case every(LossRate, 1):
			r.Answer.Add(locale.Msg("{0} won every fight that was played", sides.Defenders))
		case !every(WinRate, 0):
			r.Answer.Add(locale.Msg("the win rate of {0} is {1}", sides.Attackers, rows.Span(WinRate)))
		}
		if time := rows.Span(TimeToKill); !time.IsZero() {
			if rows.Table.Column(TimeToKill).Unit == results.Plain {
				time = locale.Msg("{0} units of time", time)
			}
			r.Answer.Add(locale.Msg("on average, a win takes {0} {1}", sides.Attackers, time))
		}
	}
	r.Charts = slices.Insert(r.Charts, 0, results.Chart{
		Kind: results.Shares, Table: rows.Table.Name, Title: locale.Msg("how the fights end"), Only: results.InPictures, Y: rateNames[:], Series: rows.KeyNames(),
		Names: []locale.Message{locale.Msg("{0} wins", sides.Attackers), locale.Msg("{0} wins", sides.Defenders), locale.Msg("draw##fight"), locale.Msg("timeout")},
	})
}
