package render

import (
	"cmp"
	"fmt"
	"slices"

	"gasctl/internal/chart"
	"gasctl/model"
	"gasctl/table"
)

const (
	maxTimelines = 4    // one for each level
	maxEvents    = 1500 // on one timeline
)

// An event is a row of a trace.
type event struct {
	time, amount               float64
	kind, source, target, name string
}

func eventAt(t *table.Table, row int) event {
	text := func(column string) string { return t.Column(column).Value(row).String() }
	e := event{kind: text("event"), source: text("source"), target: text("target"), name: text("name")}
	e.time, _ = t.Column("time").Value(row).Number()
	e.amount, _ = t.Column("amount").Value(row).Number()
	return e
}

// timelines draws the events of a trace. Rows that agree in the columns before `time` are one run.
func (c *Chart) timelines(t *table.Table) []chart.Figure {
	runs := Chart{Series: t.ColumnNames()[:slices.Index(t.Columns, t.Column("time"))]}
	var titles []string
	events, counts := map[string][]event{}, map[string]int{}
	for row, title := range runs.groups(t) {
		if counts[title]++; counts[title] == 1 {
			titles = append(titles, title)
		}
		if counts[title] <= maxEvents {
			events[title] = append(events[title], eventAt(t, row))
		}
	}
	var all []chart.Figure
	for _, title := range titles[:min(len(titles), maxTimelines)] {
		f := chart.Figure{Kind: chart.Timeline, Title: "one run, event by event", Lanes: lanes(events[title], c.Lasting)}
		if title != "" {
			f.Title += ", at " + title
		}
		if counts[title] > maxEvents {
			f.Note = fmt.Sprintf("The first %d of %d events are drawn. ", maxEvents, counts[title])
		}
		if len(titles) > maxTimelines {
			f.Note += fmt.Sprintf("The first %d of %d runs are drawn.", maxTimelines, len(titles))
		}
		if len(f.Lanes) > 0 {
			all = append(all, f)
		}
	}
	return all
}

// lanes puts what happens under the unit that causes it, and what lasts under the unit that has it.
func lanes(events []event, lasting map[string]model.StackBy) []chart.Lane {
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
	ends := endings(events, lasting)
	for i, e := range events {
		at := Rounded(e.time) + " s: "
		switch e.kind {
		case "use":
			add(e.source, e.name, chart.Mark{Kind: chart.Use, From: e.time, Tip: at + e.source + " uses " + e.name})
		case "damage":
			add(e.source, e.name, chart.Mark{Kind: chart.Damage, From: e.time, Amount: e.amount, Tip: at + Rounded(e.amount) + " damage to " + e.target})
		case "heal":
			if e.amount > 0 {
				add(e.source, e.name, chart.Mark{Kind: chart.Heal, From: e.time, Amount: e.amount, Tip: at + Rounded(e.amount) + " healing to " + e.target})
			}
		case "death":
			add(e.target, "(dies)", chart.Mark{Kind: chart.Death, From: e.time, Tip: at + e.target + " dies"})
		case "apply":
			if end := ends[i]; end > e.time {
				tip := fmt.Sprintf("%s to %s s: %s on %s, from %s", Rounded(e.time), Rounded(end), e.name, e.target, e.source)
				add(e.target, e.name, chart.Mark{Kind: chart.Lasts, From: e.time, To: end, Tip: tip})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b chart.Lane) int { return cmp.Compare(units[a.Unit], units[b.Unit]) })
	return all
}

// endings gives, by the index of an application, when its effect ends, or else when the events do.
// One that only renews or stacks an effect has none, and nor has an instant one.
func endings(events []event, lasting map[string]model.StackBy) map[int]float64 {
	ends, open := map[int]float64{}, map[[3]string][]int{}
	for i, e := range events {
		by, lasts := lasting[e.name]
		key := [3]string{e.source, e.target, e.name}
		if by == model.ByTarget {
			key[0] = ""
		}
		switch copies := open[key]; {
		case e.kind == "apply" && lasts && (by == model.NoStacking || len(copies) == 0):
			ends[i], open[key] = events[len(events)-1].time, append(copies, i)
		case len(copies) > 0 && (e.kind == "remove" || e.kind == "expire" && e.amount == 0):
			ends[copies[0]], open[key] = e.time, copies[1:]
		}
	}
	return ends
}
