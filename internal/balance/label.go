package balance

import (
	"fmt"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/schema"
	"gasctl/table"
)

// A Label says which figure of which target or scenario a row is about.
type Label struct {
	Name   string
	Level  int32
	Metric string
	Row    string // which one, if the target picks several
	Base   string // the target whose figure it is divided by, or ""

	title    results.Cell // Name as results show it
	rowTitle locale.Message
	column   *results.Column // what the metric means
	subject  locale.Message  // of the study's table, such as the sides of a fight; may be empty
}

var (
	verdictColumn = results.Column{Name: "verdict", Label: locale.Msg("verdict"), Type: table.Text, Role: results.Verdict}
	minColumn     = results.Column{Name: "min", Label: locale.Msg("min##a bound")}
	maxColumn     = results.Column{Name: "max", Label: locale.Msg("max##a bound")}
)

func (v Verdict) cell() results.Cell {
	return results.Term(string(v), map[Verdict]locale.Message{Pass: locale.Msg("pass"), Fail: locale.Msg("fail"), Unclear: locale.Msg("unclear")}[v])
}

func (v Verdict) status() results.Status {
	return map[Verdict]results.Status{Pass: results.Passed, Fail: results.Failed, Unclear: results.Unclear}[v]
}

// labelColumns returns the columns of a Label, the first under a name and a label, and then some more.
func labelColumns(first string, label locale.Message, more ...results.Column) []results.Column {
	return append([]results.Column{
		results.Names(first, schema.Targets).WithLabel(label), study.LevelColumn, study.MetricColumn, results.Names("row", "").WithLabel(locale.Msg("row##of a study")),
	}, more...)
}

// cells returns a row for labelColumns.
func (l *Label) cells(more ...results.Cell) []results.Cell {
	row := results.Cell{Value: table.TextOf(l.Row), Label: new(l.rowTitle)}
	return append([]results.Cell{l.title, results.Int(l.Level), results.Term(l.Metric, l.header().Capitalized()), row}, more...)
}

// hideBlankRows hides the column `row` unless some target picks several rows.
func hideBlankRows(t *results.Table) {
	if column := t.Column("row"); len(column.Data.Strings.Bytes) == 0 {
		column.Role = results.Hidden
	}
}

// unit is that of the figure. A ratio has none.
func (l *Label) unit() results.Unit {
	if l.Base != "" {
		return results.Plain
	}
	return l.column.Unit
}

// number returns a cell with the figure's unit.
func (l *Label) number(x float64) results.Cell { return results.Float(x).In(l.unit()) }

// header is what a table calls the metric.
func (l *Label) header() locale.Message {
	if l.Base != "" {
		return locale.Msg("{0} (ratio)", l.column.Words())
	}
	return l.column.Header()
}

// words is what a sentence calls the figure.
func (l *Label) words() locale.Message {
	words := results.Remarked(l.column.Words(), l.rowTitle)
	if l.Base != "" {
		return locale.Msg("{0} relative to {1}", words, l.Base)
	}
	return words
}

// figure is what the formats of CI call it.
func (l *Label) figure() string {
	if l.Row != "" {
		return fmt.Sprintf("%s of %s at level %d", l.Metric, l.Row, l.Level)
	}
	return fmt.Sprintf("%s at level %d", l.Metric, l.Level)
}

func explainTimeouts(share float64) locale.Message {
	return locale.Msg("it leaves out the {0} of runs that time out, and at most {1} may", results.Percent(share), results.Percent(maxTimeouts))
}

func (l *Label) timeoutNote(share float64) locale.Message {
	advice := locale.Msg("Give it a longer duration.")
	if censoring := l.column.Censoring; censoring != nil && censoring.Waiver != "" {
		advice = locale.Msg("Give it a longer duration, or bound {0} too.", censoring.Waiver)
	}
	return locale.Sentences(locale.Msg("{0} cannot pass on {1} at level {2}: {3}.", l.title, l.Metric, l.Level, explainTimeouts(share)), advice)
}
