package until

import (
	"fmt"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/sim/sample"
	"gasctl/table"
)

// costPercents are the percentiles of what is spent. They are among percents.
var costPercents = []float64{50, 90}

func (c *cell) Report(r *results.Result, sums *sample.Sums) {
	var f figures = sampledFigures{sums, c.triesLimit(), c.onlyTries}
	if c.solution != nil {
		f = exactFigures{c.solution, sums}
	}
	addSummary(r, f, c.solution != nil)
	addDistribution(r, f.bins())
	c.addTotals(r, f)
	c.addNotes(r, sums)
	if c.level > 0 {
		study.Level{First: c.level}.Label(0, r.Tables...)
	}
}

func figure(name string, label locale.Message) results.Column {
	column := results.Amount(name).WithLabel(label)
	column.WhyBlank = locale.Msg("the condition may never hold")
	return column
}

var triesLabel, spentLabel = locale.Msg("tries"), locale.Msg("spent")

func percentile(prefix string, label locale.Message, percent float64) results.Column {
	return study.Percentile(figure(fmt.Sprint(prefix, "p", percent), label), percent)
}

func addSummary(r *results.Result, f figures, isExact bool) {
	probability, mean, stdDev, most := f.summary()
	columns := []results.Column{
		study.MethodColumn, study.ChanceColumn.WithLabel(locale.Msg("chance of success")), figure("mean", locale.Msg("mean {0}", triesLabel)), figure("stddev", locale.Msg("std. dev.")).AsDetail(),
	}
	row := []results.Cell{study.Method(isExact), results.Estimated(probability), results.Estimated(mean), results.Estimated(stdDev)}
	for _, percent := range percents {
		columns, row = append(columns, percentile("", triesLabel, percent)), append(row, results.Estimated(f.tries(percent)))
	}
	last := figure("max", locale.Msg("max {0}", triesLabel))
	last.WhyBlank = locale.Msg("no number of tries makes the condition certain")
	r.AddTable("summary", append(columns, last)...).WithLabel(study.SummaryLabel).Add(append(row, results.Estimated(most))...)
}

func addDistribution(r *results.Result, bins []bin) {
	const drawn, drawnShare = "drawn", 0.999 // a longer tail would squeeze the rest of a chart
	cumulative := results.Sampled("cumulative", results.Probability)
	cumulative.Label = locale.Msg("chance by then")
	t := r.AddTable("distribution", results.Column{Name: "tries", Label: triesLabel, Type: table.Int, Role: results.Key, Low: "from", High: "tries"},
		study.ChanceColumn.WithLabel(locale.Msg("chance at that try")), cumulative,
		results.Column{Name: "from", Role: results.Hidden}, results.Column{Name: drawn, Type: table.Text, Role: results.Hidden})
	t.Label, t.Detail = locale.Msg("distribution"), true
	sameWidth, mark, title := true, drawn, locale.Msg("distribution of the number of tries")
	for _, b := range bins {
		if mark == "" {
			title = locale.Msg("distribution of the number of tries, without the unluckiest 0.1%")
		}
		t.Add(results.Int(int64(b.to)), results.Estimated(b.p), results.Estimated(b.cumulative), results.Float(b.from), results.Text(mark))
		if sameWidth = sameWidth && (mark == "" || b.from == b.to || bins[0].from != bins[0].to); b.cumulative.Value >= drawnShare*bins[len(bins)-1].cumulative.Value {
			mark = ""
		}
	}
	line := results.Chart{Kind: results.Lines, Table: t.Name, X: "tries", Y: []string{"cumulative"}, Series: []string{study.LevelColumn.Name}, Where: drawn, Is: drawn, Main: true, ReplacesRows: true}
	if sameWidth { // bars of different widths would mislead
		bars := line
		bars.Kind, bars.Y, bars.Title = results.Bars, []string{"probability"}, title
		line.Only, line.ReplacesRows = results.InPictures, false
		r.Charts = append(r.Charts, bars)
	}
	r.Charts = append(r.Charts, line)
}

func (c *cell) addTotals(r *results.Result, f figures) {
	columns := []results.Column{results.Names("name", "").WithLabel(locale.Msg("name")), figure("spent", locale.Msg("mean {0}", spentLabel)), figure("gained", locale.Msg("mean gained"))}
	for _, percent := range costPercents {
		columns = append(columns, percentile("spent_", spentLabel, percent).AsDetail())
	}
	t := r.AddTable("totals", columns...).WithLabel(locale.Msg("totals"))
	for i, q := range c.activity.Changes {
		spent, gained := f.total(i)
		row := []results.Cell{results.Mention(c.game.QuantityName(q), c.game.QuantityAsset(q)), results.Estimated(spent), results.Estimated(gained)}
		for _, percent := range costPercents {
			row = append(row, results.Estimated(f.spent(i, percent)))
		}
		t.Add(row...)
	}
}

func (c *cell) addNotes(r *results.Result, sums *sample.Sums) {
	if slices.Contains(c.condition.Reads, model.PlayerLevel) || slices.Contains(c.condition.Reads, model.PlayerDay) {
		r.Note(locale.Msg("The level and the day do not change in this study. Ask about xp instead, or use simulate progress."))
	}
	if c.solution == nil {
		if gaveUp(sums) {
			r.Note(locale.Msg("Some runs gave up after {0} tries, so the chance of success counts only that many tries.", results.Fixed(c.triesLimit(), 0)))
		} else if sums.Runs > 0 && !c.inTarget {
			r.Note(locale.Msg("For sampled rows, the maximum is only the highest value that came up."))
		}
		return
	}
	if c.solution.Probability == 0 {
		r.Note(locale.Msg("The condition can never hold."))
	}
	if c.wantsCosts && c.costsVary() && !c.samplesCosts() {
		r.Note(locale.Msg("The percentiles of the costs are left blank, because sampling them would be slow. To sample them, add --runs 100."))
	}
	for i, t := range c.solution.totals {
		if t.unknown {
			r.Note(locale.Msg("The totals of {0} are left blank. They depend on how much of it the player has, and that can take too many values.", c.game.QuantityName(c.activity.Changes[i])))
		}
	}
}
