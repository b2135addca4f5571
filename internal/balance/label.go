package balance

import (
	"fmt"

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

	title    results.Cell // Name as results show it
	rowTitle string
	column   *results.Column // what the metric means
}

var verdictColumn = results.Column{Name: "verdict", Type: table.Text, Role: results.Verdict}

// labelColumns returns the columns of a Label, the first under a name, and then some more.
func labelColumns(first string, more ...results.Column) []results.Column {
	return append([]results.Column{results.Names(first, schema.Targets), study.LevelColumn, results.Names("metric", ""), results.Names("row", "")}, more...)
}

// cells returns a row for labelColumns.
func (l *Label) cells(more ...results.Cell) []results.Cell {
	return append([]results.Cell{l.title, results.Int(l.Level), results.Text(l.Metric), {Value: table.TextOf(l.Row), Title: l.rowTitle}}, more...)
}

// hideBlankRows hides the column `row` unless some target picks several rows.
func hideBlankRows(t *results.Table) {
	if column := t.Column("row"); len(column.Data.Strings.Bytes) == 0 {
		column.Role = results.Hidden
	}
}

func (l *Label) figure() string {
	if l.Row != "" {
		return fmt.Sprintf("%s of %s at level %d", l.Metric, l.Row, l.Level)
	}
	return fmt.Sprintf("%s at level %d", l.Metric, l.Level)
}

func explainTimeouts(share float64) string {
	return fmt.Sprintf("it leaves out the %s%% of runs that time out, and at most %v%% may", results.Rounded(100*share), 100*maxTimeouts)
}

func (l *Label) timeoutNote(share float64) string {
	advice := "Give it a longer duration"
	if censoring := l.column.Censoring; censoring != nil && censoring.Waiver != "" {
		advice += ", or bound " + censoring.Waiver + " too"
	}
	return fmt.Sprintf("%s cannot pass on %s at level %d: %s. %s.", l.Name, l.Metric, l.Level, explainTimeouts(share), advice)
}
