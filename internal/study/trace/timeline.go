package trace

import (
	"cmp"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/present/chart"
	"gasctl/internal/results"
	"gasctl/model"
	"gasctl/sim/gas"
)

// An event is one of a run, with its names as people see them.
type event struct {
	kind                 gas.EventKind
	time, amount         float64
	source, target, name string
	when                 locale.Message // for tips: "2.5 s"
	isExtra              bool           // of a turn
	effect               *model.Effect  // nil unless it names an effect that lasts
}

// timeline draws events. It shows how long effects last only if the events are complete enough to tell.
// In turns, it has the number of the turn in place of the time, since a whole round has one time.
func timeline(game *model.Game, title locale.Message, logged []gas.Event, showsLasting bool) results.Chart {
	const maxDrawn = 1500
	f := &chart.Figure{Kind: chart.Timeline, InTurns: game.TurnBased()}
	picture := results.Chart{Kind: results.Picture, Table: "events", Title: title, Figure: f}
	if len(logged) > maxDrawn {
		picture.Note, logged = locale.Msg("The first {0} of {1} events are drawn.", maxDrawn, len(logged)), logged[:maxDrawn]
	}
	events := make([]event, len(logged))
	turn := 0.0
	for i, e := range logged {
		events[i] = event{
			kind: e.Kind, time: gas.Seconds(e.Time), amount: e.Amount, when: when(game, e), isExtra: e.Kind == gas.EventTurn && e.Reason != "",
			source: unitName(game, e.Source).String(), target: unitName(game, e.Target).String(), name: eventName(game, e).String(),
		}
		if game.TurnBased() {
			turn = max(turn, float64(e.Turn))
			events[i].time = cmp.Or(float64(e.Turn), turn+0.5)
		}
		if id := model.Find[int32](game.Effects, e.Name); showsLasting && id != model.None && game.Effects[id].Lasts != model.Instant {
			events[i].effect = &game.Effects[id]
		}
	}
	f.Lanes = lanes(events)
	return picture
}

func when(game *model.Game, e gas.Event) locale.Message {
	time := results.Rounded(gas.Seconds(e.Time))
	switch game.Turns.Order {
	case model.RealTime:
		return locale.Msg("{0} s", time)
	case model.Gauge:
		return locale.Msg("time {0}", time)
	default:
		return locale.Msg("round {0}", time)
	}
}

// lanes puts what happens under the unit that causes it, and what lasts under the unit that has it.
// The order of turns comes first, with a lane for each unit.
func lanes(events []event) []chart.Lane {
	var all []chart.Lane
	order := locale.Msg("order of turns")
	index, units := map[[2]string]int{}, map[string]int{order.String(): -1}
	add := func(unit, name locale.Message, mark chart.Mark) {
		key := [2]string{unit.String(), name.String()}
		if _, seen := index[key]; !seen {
			index[key], all = len(all), append(all, chart.Lane{Unit: unit, Name: name})
			units[key[0]] = cmp.Or(units[key[0]], len(all))
		}
		lane := &all[index[key]]
		lane.Marks = append(lane.Marks, mark)
	}
	ends := endings(events)
	for i, e := range events {
		source, target, name := locale.Verbatim(e.source), locale.Verbatim(e.target), locale.Verbatim(e.name)
		mark := func(kind chart.MarkKind, what locale.Message) chart.Mark {
			return chart.Mark{Kind: kind, From: e.time, Amount: e.amount, Tip: locale.Msg("{0}: {1}", e.when, what)}
		}
		switch {
		case e.isExtra:
			add(order, source, mark(chart.ExtraTurn, locale.Msg("an extra turn of {0}", source)))
		case e.kind == gas.EventTurn:
			add(order, source, mark(chart.Turn, locale.Msg("the turn of {0}", source)))
		case e.kind == gas.EventUse:
			add(source, name, mark(chart.Use, locale.Msg("{0} uses {1}", source, name)))
		case e.kind == gas.EventDamage:
			add(source, name, mark(chart.Damage, locale.Msg("{0} damage to {1}", results.Rounded(e.amount), target)))
		case e.kind == gas.EventHeal && e.amount > 0:
			add(source, name, mark(chart.Heal, locale.Msg("{0} healing to {1}", results.Rounded(e.amount), target)))
		case e.kind == gas.EventDeath:
			add(target, locale.Msg("(dies)"), mark(chart.Death, locale.Msg("{0} dies", target)))
		case ends[i] != nil && ends[i].time > e.time:
			tip := locale.Msg("{0} to {1}: {2} on {3}, from {4}", e.when, ends[i].when, name, target, source)
			add(target, name, chart.Mark{Kind: chart.Lasts, From: e.time, To: ends[i].time, Tip: tip})
		}
	}
	slices.SortStableFunc(all, func(a, b chart.Lane) int { return cmp.Compare(units[a.Unit.String()], units[b.Unit.String()]) })
	return all
}

// endings returns, by the index of each application that starts an effect, the event that ends it, or
// else the last one. An application that only renews or stacks an effect has no entry.
func endings(events []event) map[int]*event {
	ends, open := map[int]*event{}, map[[3]string][]int{}
	for i, e := range events {
		if e.effect == nil {
			continue
		}
		by := e.effect.Stacking.By
		key := [3]string{e.source, e.target, e.name}
		if by == model.ByTarget {
			key[0] = ""
		}
		switch copies := open[key]; {
		case e.kind == gas.EventApply && (by == model.NoStacking || len(copies) == 0):
			ends[i], open[key] = &events[len(events)-1], append(copies, i)
		case len(copies) > 0 && (e.kind == gas.EventRemove || e.kind == gas.EventExpire && e.amount == 0):
			ends[copies[0]], open[key] = &events[i], copies[1:]
		}
	}
	return ends
}
