package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
	when                 string        // for tips: "2.5 s"
	isExtra              bool          // of a turn
	effect               *model.Effect // nil unless it names an effect that lasts
}

// timeline draws events. It shows how long effects last only if the events are complete enough to tell.
// In turns, it has the number of the turn in place of the time, since a whole round has one time.
func timeline(game *model.Game, title string, logged []gas.Event, showsLasting bool) *chart.Figure {
	const maxDrawn = 1500
	f := &chart.Figure{Kind: chart.Timeline, Title: title}
	if len(logged) > maxDrawn {
		f.Note, logged = fmt.Sprintf("The first %d of %d events are drawn. ", maxDrawn, len(logged)), logged[:maxDrawn]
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
			f.X, events[i].time = "turns", cmp.Or(float64(e.Turn), turn+0.5)
		}
		if id := model.Find[int32](game.Effects, e.Name); showsLasting && id != model.None && game.Effects[id].Lasts != model.Instant {
			events[i].effect = &game.Effects[id]
		}
	}
	f.Lanes = lanes(events)
	return f
}

func when(game *model.Game, e gas.Event) string {
	time := results.Rounded(gas.Seconds(e.Time))
	switch game.Turns.Order {
	case model.RealTime:
		return time + " s"
	case model.Gauge:
		return "time " + time
	default:
		return "round " + time
	}
}

// lanes puts what happens under the unit that causes it, and what lasts under the unit that has it.
// The order of turns comes first, with a lane for each unit.
func lanes(events []event) []chart.Lane {
	var all []chart.Lane
	const order = "order of turns"
	index, units := map[[2]string]int{}, map[string]int{order: -1}
	add := func(unit, name string, mark chart.Mark) {
		if _, seen := index[[2]string{unit, name}]; !seen {
			index[[2]string{unit, name}], all = len(all), append(all, chart.Lane{Unit: unit, Name: name})
			units[unit] = cmp.Or(units[unit], len(all))
		}
		lane := &all[index[[2]string{unit, name}]]
		lane.Marks = append(lane.Marks, mark)
	}
	ends := endings(events)
	for i, e := range events {
		at := e.when + ": "
		switch e.kind {
		case gas.EventTurn:
			mark := chart.Mark{Kind: chart.Turn, From: e.time, Tip: at + "the turn of " + e.source}
			if e.isExtra {
				mark.Kind, mark.Tip = chart.ExtraTurn, at+"an extra turn of "+e.source
			}
			add(order, e.source, mark)
		case gas.EventUse:
			add(e.source, e.name, chart.Mark{Kind: chart.Use, From: e.time, Tip: at + e.source + " uses " + e.name})
		case gas.EventDamage:
			add(e.source, e.name, chart.Mark{Kind: chart.Damage, From: e.time, Amount: e.amount, Tip: at + results.Rounded(e.amount) + " damage to " + e.target})
		case gas.EventHeal:
			if e.amount > 0 {
				add(e.source, e.name, chart.Mark{Kind: chart.Heal, From: e.time, Amount: e.amount, Tip: at + results.Rounded(e.amount) + " healing to " + e.target})
			}
		case gas.EventDeath:
			add(e.target, "(dies)", chart.Mark{Kind: chart.Death, From: e.time, Tip: at + e.target + " dies"})
		case gas.EventApply:
			if end, starts := ends[i]; starts && end.time > e.time {
				tip := fmt.Sprintf("%s to %s: %s on %s, from %s", strings.TrimSuffix(e.when, " s"), end.when, e.name, e.target, e.source)
				add(e.target, e.name, chart.Mark{Kind: chart.Lasts, From: e.time, To: end.time, Tip: tip})
			}
		default:
		}
	}
	slices.SortStableFunc(all, func(a, b chart.Lane) int { return cmp.Compare(units[a.Unit], units[b.Unit]) })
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
