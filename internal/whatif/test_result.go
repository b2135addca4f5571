package whatif

import (
	"fmt"
	"math"
	"slices"

	"gasctl/internal/render"
	"gasctl/table"
)

// Findings stand by target, and then by level.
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

// Table is the table `targets`.
func (fs Findings) Table() *table.Table {
	t := table.New("targets", figureLabels("target")...)
	t.Columns = append(t.Columns, floatColumns("value", "error", "min", "max")...)
	t.Columns = append(t.Columns, table.NewColumn("verdict", table.Text), table.NewColumn("runs", table.Int))
	for i := range fs {
		f, runs, margin := &fs[i], table.Null, table.Null
		if f.Runs > 0 {
			runs = table.IntOf(f.Runs)
		}
		if !math.IsNaN(f.Value) {
			margin = table.FloatOf(f.Error)
		}
		t.Append(table.TextOf(f.Target), table.IntOf(f.Level), table.TextOf(f.Metric), table.TextOf(f.Row),
			table.FloatOf(f.Value), margin, table.FloatOf(f.Min), table.FloatOf(f.Max), table.TextOf(string(f.Verdict)), runs)
	}
	return withoutBlankRow(t)
}

// Charts draw the table.
func (fs Findings) Charts() []render.Chart {
	bases := map[string]string{}
	for i := range fs {
		bases[fs[i].Target] = fs[i].Base
	}
	return render.TargetCharts(bases)
}

// Notes say what each target's figures are divided by, and where too many of its runs time out.
func (fs Findings) Notes() (notes []string) {
	timedOut := map[string]bool{}
	for i := range fs {
		f := &fs[i]
		if f.Base != "" && (i == 0 || fs[i-1].Target != f.Target) {
			notes = append(notes, fmt.Sprintf("The figures of %s are ratios: each is divided by that of %s.", f.Target, f.Base))
		}
		if f.Timeouts > 0 && !timedOut[f.Target] {
			timedOut[f.Target], notes = true, append(notes, timeoutNote(f.Target, f.Metric, f.Level, f.Timeouts))
		}
	}
	return notes
}

// figureLabels are the columns that say which figure a row is about.
func figureLabels(first string) []*table.Column {
	return []*table.Column{
		table.NewColumn(first, table.Text), table.NewColumn("level", table.Int),
		table.NewColumn("metric", table.Text), table.NewColumn("row", table.Text),
	}
}

func floatColumns(names ...string) []*table.Column {
	columns := make([]*table.Column, len(names))
	for i, name := range names {
		columns[i] = table.NewColumn(name, table.Float)
	}
	return columns
}

// withoutBlankRow takes out the column `row` unless some target picks several rows.
func withoutBlankRow(t *table.Table) *table.Table {
	column := t.Column("row")
	for row := range t.Len() {
		if column.Value(row).Text != "" {
			return t
		}
	}
	t.Columns = slices.DeleteFunc(t.Columns, func(other *table.Column) bool { return other == column })
	return t
}

// Missed reports whether some figure has failed. If it is strict, an unclear one has.
func (fs Findings) Missed(strict bool) bool {
	return fs.Count(Fail) > 0 || strict && fs.Count(Unclear) > 0
}

// Result is the table, and a check for each finding.
func (fs Findings) Result(strict bool) *render.Result {
	tally := fmt.Sprintf("%d passed, %d failed, %d unclear.", fs.Count(Pass), fs.Count(Fail), fs.Count(Unclear))
	if len(fs) == 0 {
		tally = "The project has no targets."
	}
	result := &render.Result{Tables: table.Set{fs.Table()}, Charts: fs.Charts(), Notes: append(fs.Notes(), tally)}
	noted := map[string]bool{}
	for i := range fs {
		f := &fs[i]
		check := render.Check{Group: f.Target, Name: f.name(), Message: f.explain(), Pos: f.Place}
		check.Failed = fs[i : i+1].Missed(strict)
		check.Undecided = f.Verdict == Unclear && !strict
		result.Checks = append(result.Checks, check)
		if note := fmt.Sprintf("%s has no value for %s: %s.", f.Target, f.Metric, f.Reason); f.Reason != "" && !noted[note] {
			noted[note], result.Notes = true, append(result.Notes, note)
		}
	}
	return result
}

func (f *Finding) name() string {
	if f.Row != "" {
		return fmt.Sprintf("%s of %s at level %d", f.Metric, f.Row, f.Level)
	}
	return fmt.Sprintf("%s at level %d", f.Metric, f.Level)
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
		found = "is " + render.Rounded(f.Value) + " ± " + render.Rounded(f.Error)
	}
	subject := f.name()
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
