package balance

import (
	"fmt"
	"math"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/table"
)

// Findings are sorted by target, and then by level.
type Findings []Finding

// Count returns how many have a verdict.
func (fs Findings) Count(verdict Verdict) (n int) {
	for i := range fs {
		if fs[i].Verdict == verdict {
			n++
		}
	}
	return n
}

// Missed reports whether some figure has failed. If it is strict, an unclear one has.
func (fs Findings) Missed(strict bool) bool {
	return fs.Count(Fail) > 0 || strict && fs.Count(Unclear) > 0
}

// Chart returns the answer, the table `targets`, a chart for each figure, and the notes that help to read them.
func (fs Findings) Chart() *results.Result {
	r := &results.Result{Answer: fs.answer()}
	t := r.AddTable("targets", labelColumns("target", locale.Msg("target##of balance"),
		results.Column{Name: "value", Label: locale.Msg("value"), Error: "error", Low: "min", High: "max"}, minColumn, maxColumn, verdictColumn, study.RunsColumn,
		results.Column{Name: chartColumn, Type: table.Text, Role: results.Hidden}, results.MarkColumn)...).WithLabel(locale.Msg("checks"))
	timedOut := map[string]bool{}
	for i := range fs {
		f, runs, value := &fs[i], results.Cell{}, fs[i].number(fs[i].Value)
		if f.Runs > 0 {
			runs = results.Int(f.Runs)
		}
		if !math.IsNaN(f.Value) {
			value.Error = table.FloatOf(f.Error)
		}
		t.Add(f.cells(value, f.number(f.Min), f.number(f.Max), f.Verdict.cell(), runs, results.Text(f.chartKey()), results.Marked(f.Verdict.status()))...)
		if f.Base != "" {
			r.Note(locale.Msg("The figures of {0} are ratios: each is divided by that of {1}.", f.title, f.Base))
		}
		if f.Timeouts > 0 && !timedOut[f.Name] {
			timedOut[f.Name] = true
			r.Note(f.timeoutNote(f.Timeouts))
		}
		for _, note := range f.Notes {
			r.Note(locale.Msg("{0}: {1}", f.title, note))
		}
	}
	hideBlankRows(t)
	r.Charts = fs.charts(t)
	return r
}

// chartColumn is a hidden column that says which chart a row belongs to.
const chartColumn = "chart"

func (f *Finding) chartKey() string { return f.Name + "\n" + f.Metric + "\n" + f.Row }

// charts draws each figure by level, starting with those that have not passed.
func (fs Findings) charts(t *results.Table) (all []results.Chart) {
	charted := map[string]bool{}
	for _, verdict := range []Verdict{Fail, Unclear, Pass} {
		for i := range fs {
			f := &fs[i]
			if f.Verdict != verdict || charted[f.chartKey()] || math.IsNaN(f.Value) {
				continue
			}
			figure := results.Remarked(f.header(), f.rowTitle)
			if f.Base != "" {
				figure = f.words()
			} else if !f.subject.IsZero() {
				figure = locale.List([]locale.Message{figure, f.subject})
			}
			charted[f.chartKey()], all = true, append(all, results.Chart{
				Kind: results.Bands, Table: t.Name, Title: locale.Msg("{0}: {1}", f.title, figure), X: study.LevelColumn.Name, Y: []string{"value"},
				Where: chartColumn, Is: f.chartKey(), Only: results.InPictures,
			})
		}
	}
	return all
}

// Result is Chart with a tally, and a check for each finding.
func (fs Findings) Result(strict bool) *results.Result {
	r := fs.Chart()
	if fs.Missed(strict) {
		r.Answer.Status = results.Failed
	}
	if len(fs) > 0 {
		r.Note(locale.Msg("{0} passed, {1} failed, {2} unclear.", fs.Count(Pass), fs.Count(Fail), fs.Count(Unclear)))
	}
	for i := range fs {
		f := &fs[i]
		r.Checks = append(r.Checks, results.Check{
			Group: f.Name, Name: f.figure(), Message: f.explain(), Pos: f.Place,
			Failed: fs[i : i+1].Missed(strict), Undecided: f.Verdict == Unclear && !strict,
		})
		if !f.Reason.IsZero() {
			r.Note(locale.Msg("{0} has no value for {1}: {2}.", f.title, f.Metric, f.Reason))
		}
	}
	return r
}

// explain gives the figure and its bounds as the target writes them, for the formats of CI.
func (f *Finding) explain() string {
	low, high := table.FormatFloat(f.Min), table.FormatFloat(f.Max)
	wanted := "from " + low + " to " + high
	switch {
	case f.Min == f.Max:
		wanted = low
	case math.IsInf(f.Max, 1):
		wanted = "at least " + low
	case math.IsInf(f.Min, -1):
		wanted = "at most " + high
	}
	found := "is " + table.FormatFloat(f.Value)
	if math.IsNaN(f.Value) {
		found = "cannot be calculated"
	} else if f.Error > 0 {
		found = "is " + results.Rounded(f.Value) + " ± " + results.Rounded(f.Error)
	}
	subject := f.figure()
	if f.Base != "" {
		subject += ", relative to " + f.Base + ","
	}
	text := fmt.Sprintf("%s %s, and must be %s", subject, found, wanted)
	if !f.Reason.IsZero() {
		text += "; " + f.Reason.String()
	}
	if f.Timeouts > 0 {
		text += "; " + explainTimeouts(f.Timeouts).String()
	}
	if f.Verdict == Unclear {
		text += fmt.Sprintf("; %d runs did not settle it", f.Runs)
	}
	return text
}
