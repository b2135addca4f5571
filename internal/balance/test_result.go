package balance

import (
	"fmt"
	"math"
	"strings"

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

// Chart returns the table `targets`, a chart for each figure, and the notes that help to read them.
func (fs Findings) Chart() *results.Result {
	const series = "series" // a hidden column with the title of each row's chart
	r := new(results.Result)
	t := r.AddTable("targets", labelColumns("target",
		results.Column{Name: "value", Unit: results.Various, Error: "error", ErrorApart: true, Low: "min", High: "max"},
		results.Column{Name: "min"}, results.Column{Name: "max"}, verdictColumn, study.RunsColumn, results.Column{Name: series, Type: table.Text, Role: results.Hidden})...)
	charted, timedOut := map[string]bool{}, map[string]bool{}
	for i := range fs {
		f, runs, value := &fs[i], results.Cell{}, results.Float(fs[i].Value)
		if f.Runs > 0 {
			runs = results.Int(f.Runs)
		}
		if !math.IsNaN(f.Value) {
			value.Error = table.FloatOf(f.Error)
		}
		title, unit := strings.TrimSuffix(f.title.String()+": "+f.column.Subject()+": "+f.rowTitle, ": "), f.column.UnitSuffix()
		if f.Base != "" {
			unit = ", divided by that of " + f.Base
			r.Note(fmt.Sprintf("The figures of %s are ratios: each is divided by that of %s.", f.Name, f.Base))
		}
		t.Add(f.cells(value, results.Float(f.Min), results.Float(f.Max), results.Text(string(f.Verdict)), runs, results.Text(title))...)
		if !charted[title] && !math.IsNaN(f.Value) {
			charted[title], r.Charts = true, append(r.Charts, results.Chart{
				Kind: results.Bands, Table: t.Name, Title: title + unit, X: study.LevelColumn.Name, Y: []string{"value"},
				Where: series, Is: title, Percent: f.Base == "" && f.column.Unit.IsPercent(), Only: results.InPictures,
			})
		}
		if f.Timeouts > 0 && !timedOut[f.Name] {
			timedOut[f.Name] = true
			r.Note(f.timeoutNote(f.Timeouts))
		}
		for _, note := range f.Notes {
			r.Note(f.Name + ": " + note)
		}
	}
	hideBlankRows(t)
	return r
}

// Result is Chart with a tally, and a check for each finding.
func (fs Findings) Result(strict bool) *results.Result {
	r := fs.Chart()
	if len(fs) == 0 {
		r.Note("The project has no targets.")
	} else {
		r.Note(fmt.Sprintf("%d passed, %d failed, %d unclear.", fs.Count(Pass), fs.Count(Fail), fs.Count(Unclear)))
	}
	for i := range fs {
		f := &fs[i]
		r.Checks = append(r.Checks, results.Check{
			Group: f.Name, Name: f.figure(), Message: f.explain(), Pos: f.Place,
			Failed: fs[i : i+1].Missed(strict), Undecided: f.Verdict == Unclear && !strict,
		})
		if f.Reason != "" {
			r.Note(fmt.Sprintf("%s has no value for %s: %s.", f.Name, f.Metric, f.Reason))
		}
	}
	return r
}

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
		found = "cannot be worked out"
	} else if f.Error > 0 {
		found = "is " + results.Rounded(f.Value) + " ± " + results.Rounded(f.Error)
	}
	subject := f.figure()
	if f.Base != "" {
		subject += ", relative to " + f.Base + ","
	}
	text := fmt.Sprintf("%s %s, and must be %s", subject, found, wanted)
	if f.Reason != "" {
		text += "; " + f.Reason
	}
	if f.Timeouts > 0 {
		text += "; " + explainTimeouts(f.Timeouts)
	}
	if f.Verdict == Unclear {
		text += fmt.Sprintf("; %d runs did not settle it", f.Runs)
	}
	return text
}
