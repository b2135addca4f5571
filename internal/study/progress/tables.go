package progress

import (
	"fmt"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/player"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
	"gasctl/table"
)

const milestonesTable, daysTable, flowsTable, blockedTable = "milestones", "days", "flows", "blocked"

const logTable, medianDay = "log", "day_p50"

var (
	playerColumn    = results.Names("player", schema.Players).WithLabel(locale.Msg("player"))
	activityColumn  = results.Names("activity", schema.Activities).WithLabel(locale.Msg("activity"))
	eachColumn      = results.Names("each", "").WithLabel(locale.Msg("for##each of an activity"))
	milestoneColumn = results.Names("milestone", "").WithLabel(locale.Msg("milestone"))
	nameColumn      = results.Names("name", "").WithLabel(locale.Msg("name"))
	reasonColumn    = results.Names("reason", "").WithLabel(locale.Msg("reason"))
	dayColumn       = results.Column{Name: "day", Label: locale.Msg("day"), Type: table.Int, Role: results.Key}

	flowLabels = map[string]locale.Message{"gained": locale.Msg("gained"), "spent": locale.Msg("spent"), "wasted": locale.Msg("wasted")}
	percents   = [...]int{10, 50, 90}
	flowNames  = [...]string{"gained", "spent", "wasted"}
	reasons    = [player.Cost]results.Cell{
		player.If: results.Term("if", locale.Msg("its `if` is false")), player.Limit: results.Term("limit", locale.Msg("its limit is reached")),
		player.Lost: results.Term("lost", locale.Msg("the fight is lost")), player.Minutes: results.Term("minutes", locale.Msg("no time is left")),
	}
)

func reachedKey(milestone int) sample.Key   { return sample.Key{Name: "reached", Item: milestone} }
func milestoneKey(milestone int) sample.Key { return sample.Key{Name: "milestone", Item: milestone} }
func finalKey(name int) sample.Key          { return sample.Key{Name: "final", Item: name} }
func dayKey(day, name int) sample.Key       { return sample.Key{Name: "day", Place: day, Item: name} }

func flowKey(flow, activity, change int) sample.Key {
	return sample.Key{Name: flowNames[flow], Place: activity, Item: change}
}

func blockedKey(activity, obstacle int) sample.Key {
	return sample.Key{Name: blockedTable, Place: activity, Item: obstacle}
}

// A reporter has all that the tables of one player need besides the sums. A shard file holds it.
type reporter struct {
	Player     model.Asset
	Days       int
	Milestones []string
	Activities []activity
	HasEach    bool // whether the tables have the column `each`

	// What is recorded, besides the milestones.
	Names                []label // in the table `days`
	FirstDay, LastDay    int
	HasFlows, HasBlocked bool
	OnlyNames            nameFilter
}

type activity struct {
	model.Asset
	Each    results.Cell
	Changes []label
}

// A label is a quantity with the words for it.
type label struct {
	model.Quantity
	Text, Title string
}

func labelsOf(game *model.Game, quantities []model.Quantity) (labels []label) {
	for _, q := range quantities {
		name := game.QuantityName(q)
		labels = append(labels, label{q, name, results.Mention(name, game.QuantityAsset(q)).Title})
	}
	return labels
}

func (l label) cell() results.Cell { return results.Cell{Value: table.TextOf(l.Text), Title: l.Title} }

// activityColumns and activityCells say which activity a row is about.
func (r *reporter) activityColumns() []results.Column {
	if r.HasEach {
		return []results.Column{activityColumn, eachColumn}
	}
	return []results.Column{activityColumn}
}

func (r *reporter) activityCells(a *activity) []results.Cell {
	return []results.Cell{results.Name(&a.Asset), a.Each}[:len(r.activityColumns())]
}

// Report is part of study.Reporter.
func (r *reporter) Report(result *results.Result, sums *sample.Sums) {
	if r.OnlyNames == nil {
		r.addMilestones(result, sums)
	}
	r.addDays(result, sums)
	r.addFlows(result, sums)
	if r.OnlyNames == nil {
		r.addBlocked(result, sums)
	}
}

func percentileColumns(prefix string, label, whyBlank locale.Message) (columns []results.Column) {
	for _, percent := range percents {
		c := results.Sampled(fmt.Sprint(prefix, percent), results.Plain)
		c.Label, c.WhyBlank = label, whyBlank
		columns = append(columns, study.Percentile(c, float64(percent)))
	}
	return columns
}

func percentileCells(sums *sample.Sums, key sample.Key) (cells []results.Cell) {
	for _, percent := range percents {
		cells = append(cells, results.Estimated(sums.Quantile(key, float64(percent)/100)))
	}
	return cells
}

func (r *reporter) addMilestones(result *results.Result, sums *sample.Sums) {
	days := percentileColumns("day_p", dayColumn.Label, locale.Msg("too few of the runs reach the milestone by day {0}", r.Days))
	reached := results.Sampled("reached", results.Probability).WithLabel(locale.Msg("reached by day {0}", r.Days))
	t := result.AddTable(milestonesTable, slices.Concat([]results.Column{playerColumn, milestoneColumn, reached}, days)...).WithLabel(locale.Msg("milestones"))
	for i := 0; sums.Runs > 0 && i < len(r.Milestones); i++ {
		row := []results.Cell{results.Name(&r.Player), results.Text(r.Milestones[i]), results.Estimated(sums.Rate(reachedKey(i)))}
		t.Add(append(row, percentileCells(sums, milestoneKey(i))...)...)
	}
}

func (r *reporter) addDays(result *results.Result, sums *sample.Sums) {
	amount := locale.Msg("amount")
	mean := results.Sampled("mean", results.Plain).WithLabel(locale.Msg("mean {0}", amount))
	t := result.AddTable(daysTable, slices.Concat([]results.Column{playerColumn, dayColumn, nameColumn, mean}, percentileColumns("p", amount, locale.Message{}))...)
	t.Label, t.Detail = locale.Msg("each day"), r.OnlyNames == nil && len(r.Milestones) > 0
	for day := r.FirstDay; sums.Runs > 0 && day <= r.LastDay; day++ {
		for i, name := range r.Names {
			row := []results.Cell{results.Name(&r.Player), results.Int(day), name.cell(), results.Estimated(sums.Mean(dayKey(day, i)))}
			t.Add(append(row, percentileCells(sums, dayKey(day, i))...)...)
		}
	}
}

// addFlows has a row for each name and each activity that has changed it.
func (r *reporter) addFlows(result *results.Result, sums *sample.Sums) {
	columns := slices.Concat([]results.Column{playerColumn, nameColumn}, r.activityColumns())
	for _, name := range flowNames {
		columns = append(columns, results.Amount(name).WithLabel(flowLabels[name]))
	}
	t := result.AddTable(flowsTable, columns...)
	t.Label, t.Detail, t.Missing = locale.Msg("sources and sinks"), r.OnlyNames == nil, results.Zero
	type flow struct{ activity, change int }
	var flows []flow
	for i := 0; r.HasFlows && sums.Runs > 0 && i < len(r.Activities); i++ {
		for j, change := range r.Activities[i].Changes {
			if r.OnlyNames.allows(change.Text) {
				flows = append(flows, flow{i, j})
			}
		}
	}
	name := func(f flow) label { return r.Activities[f.activity].Changes[f.change] }
	slices.SortStableFunc(flows, func(a, b flow) int { return name(a).Compare(name(b).Quantity) })
	for _, f := range flows {
		row, flowed := slices.Concat([]results.Cell{results.Name(&r.Player), name(f).cell()}, r.activityCells(&r.Activities[f.activity])), false
		for k := range flowNames {
			mean := sums.Mean(flowKey(k, f.activity, f.change))
			row, flowed = append(row, results.Estimated(mean)), flowed || mean.Value != 0
		}
		if flowed {
			t.Add(row...)
		}
	}
}

func (r *reporter) addBlocked(result *results.Result, sums *sample.Sums) {
	days := results.Amount("days").WithLabel(locale.Msg("days blocked"))
	days.Limits = &results.Range{Max: float64(r.Days)}
	t := result.AddTable(blockedTable, slices.Concat([]results.Column{playerColumn}, r.activityColumns(), []results.Column{reasonColumn, days})...)
	t.Label, t.Detail, t.Missing = locale.Msg("what blocks each activity"), true, results.Zero
	for i := 0; r.HasBlocked && sums.Runs > 0 && i < len(r.Activities); i++ {
		a := &r.Activities[i]
		add := func(reason results.Cell, mean stats.Estimate) {
			if mean.Value != 0 {
				t.Add(slices.Concat([]results.Cell{results.Name(&r.Player)}, r.activityCells(a), []results.Cell{reason, results.Estimated(mean)})...)
			}
		}
		for j, reason := range reasons {
			add(reason, sums.Mean(blockedKey(i, j)))
		}
		for j, cost := range a.Changes {
			add(cost.cell(), sums.Mean(blockedKey(i, len(reasons)+j)))
		}
	}
}

// eachCell gives a name in an activity's `each` the title of the unit, item or ability that has it, if only one has.
func eachCell(game *model.Game, name string) results.Cell {
	var titled []results.Cell
	for _, kind := range []schema.Kind{schema.Units, schema.Items, schema.Abilities} {
		if cell := study.Mention(name, game, kind, name); cell.Title != "" {
			titled = append(titled, cell)
		}
	}
	if len(titled) == 1 {
		return titled[0]
	}
	return results.Text(name)
}
