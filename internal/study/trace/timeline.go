package trace

import (
	"cmp"
	"fmt"
	"slices"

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
	effect               *model.Effect // nil unless it names an effect that lasts
}

func timeline(game *model.Game, title string, logged []gas.Event) *chart.Figure {
	const maxDrawn = 1500
	f := &chart.Figure{Kind: chart.Timeline, Title: title}
	if len(logged) > maxDrawn {
		f.Note, logged = fmt.Sprintf("The first %d of %d events are drawn. ", maxDrawn, len(logged)), logged[:maxDrawn]
	}
	events := make([]event, len(logged))
	for i, e := range logged {
		events[i] = event{e.Kind, gas.Seconds(e.Time), e.Amount, unitName(game, e.Source).String(), unitName(game, e.Target).String(), eventName(game, e).String(), nil}
		if id := model.Find[int32](game.Effects, e.Name); id != model.None && game.Effects[id].Lasts != model.Instant {
			events[i].effect = &game.Effects[id]
		}
	}
	f.Lanes = lanes(events)
	return f
}

// lanes puts what happens under the unit that causes it, and what lasts under the unit that has it.
func lanes(events []event) []chart.Lane {
	var all []chart.Lane
	index, units := map[[2]string]int{}, map[string]int{}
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
		at := results.Rounded(e.time) + " s: "
		switch e.kind {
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
			if end := ends[i]; end > e.time {
				tip := fmt.Sprintf("%s to %s s: %s on %s, from %s", results.Rounded(e.time), results.Rounded(end), e.name, e.target, e.source)
				add(e.target, e.name, chart.Mark{Kind: chart.Lasts, From: e.time, To: end, Tip: tip})
			}
		default:
		}
	}
	slices.SortStableFunc(all, func(a, b chart.Lane) int { return cmp.Compare(units[a.Unit], units[b.Unit]) })
	return all
}

// endings returns, by the index of each application that starts an effect, when that effect ends, or
// else when the events do. An application that only renews or stacks an effect has no entry.
func endings(events []event) map[int]float64 {
	ends, open := map[int]float64{}, map[[3]string][]int{}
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
			ends[i], open[key] = events[len(events)-1].time, append(copies, i)
		case len(copies) > 0 && (e.kind == gas.EventRemove || e.kind == gas.EventExpire && e.amount == 0):
			ends[copies[0]], open[key] = e.time, copies[1:]
		}
	}
	return ends
}
