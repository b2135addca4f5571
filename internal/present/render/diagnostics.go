package render

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/explain"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/table"
)

// Report returns diagnostics as a result, whose one table is `diagnostics`.
func Report(diagnostics diag.Diagnostics) *results.Result {
	t := table.New("diagnostics")
	for _, name := range []string{"severity", "code", "message", "help", "file", "line", "column", "sheet", "cell"} {
		of := table.Text
		if name == "line" || name == "column" {
			of = table.Int
		}
		t.Columns = append(t.Columns, table.NewColumn(name, of))
	}
	text := func(text string) table.Value { return nullUnless(table.TextOf(text), text != "") }
	for i := range diagnostics {
		d := &diagnostics[i]
		t.Append(text(string(d.Severity)), text(string(d.Code)), text(d.Message), table.TextOf(d.Help), text(d.Pos.File()),
			nullUnless(table.IntOf(d.Pos.Line), d.Pos.Line > 0), nullUnless(table.IntOf(d.Pos.Column), d.Pos.Column > 0),
			text(d.Pos.Sheet()), text(d.Pos.Cell.String()))
	}
	result := results.Of(t)
	result.ListsDiagnostics, result.Diagnostics = true, diagnostics
	return result
}

// withExplanations adds the column `explanation` to a result of Report, if the language has explanations.
// It is for the formats that show people the table. Any other result is returned as it is.
func withExplanations(result *results.Result, language locale.Language) *results.Result {
	if !result.ListsDiagnostics || language != locale.Chinese {
		return result
	}
	lines := table.NewColumn("explanation", table.Text)
	for i := range result.Diagnostics {
		lines.Append(table.TextOf(explain.Line(result.Diagnostics[i].Code, language)))
	}
	plain := result.Tables[0].Plain()
	plain.Columns = slices.Insert(plain.Columns, slices.Index(plain.ColumnNames(), "help")+1, lines)
	explained := *result
	explained.Tables = []*results.Table{results.Wrap(plain)}
	return &explained
}

func nullUnless(value table.Value, is bool) table.Value {
	if !is {
		return table.Null
	}
	return value
}

// Diagnostics writes diagnostics as text, each with the place that it is about.
func Diagnostics(w io.Writer, diagnostics diag.Diagnostics, options Options) error {
	buffered := bufio.NewWriter(w)
	writeEachDiagnostic(buffered, diagnostics, options)
	return buffered.Flush()
}

// maxPerGroup is how many faults of a group are shown, if it has over twice as many.
const maxPerGroup = 10

// A faultGroup collects faults that probably have one cause. They share a code and a column of a sheet,
// or for cells that cannot be read, a file and a help text.
type faultGroup struct {
	file, sheet, help string
	column            int32
	code              diag.Code
}

func groupOf(d *diag.Diagnostic) faultGroup {
	if d.Code == diag.CellError {
		return faultGroup{file: d.Pos.File(), help: d.Help, code: d.Code}
	}
	return faultGroup{file: d.Pos.File(), sheet: d.Pos.Sheet(), column: d.Pos.Cell.Column, code: d.Code}
}

// writeDiagnostics writes a whole list of diagnostics, and then says once where their codes are explained.
func writeDiagnostics(w *bufio.Writer, diagnostics diag.Diagnostics, options Options) {
	if len(diagnostics) == 0 {
		return
	}
	writeEachDiagnostic(w, diagnostics, options)
	firstError := max(0, slices.IndexFunc(diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }))
	w.WriteString(options.Language.Translate("For an explanation with examples, run: gasctl help {0}", diagnostics[firstError].Code) + "\n")
}

func writeEachDiagnostic(w *bufio.Writer, diagnostics diag.Diagnostics, options Options) {
	total, seen := map[faultGroup]int{}, map[faultGroup]int{}
	for i := range diagnostics {
		total[groupOf(&diagnostics[i])]++
	}
	for i := range diagnostics {
		d := &diagnostics[i]
		group := groupOf(d)
		seen[group]++
		folded := d.Pos.Cell.Column > 0 && total[group] > 2*maxPerGroup
		if folded && seen[group] > maxPerGroup {
			continue
		}
		writeDiagnostic(w, d, options)
		if folded && seen[group] == maxPerGroup {
			where := "this file"
			if group.column > 0 {
				where = "column " + diag.ColumnLetters(int(group.column))
			}
			fmt.Fprintf(w, "   note: %s has %d more like this; --format csv lists them\n", where, total[group]-maxPerGroup)
		}
		w.WriteByte('\n')
	}
}

func writeDiagnostic(w *bufio.Writer, d *diag.Diagnostic, options Options) {
	look := red
	if d.Severity == diag.Warning {
		look = yellow
	}
	if place := d.Pos.String(); place != "" {
		w.WriteString(options.paint(bold, Printable(place)+":") + " ")
	}
	fmt.Fprintf(w, "%s %s [%s]\n", options.paint(look, string(d.Severity)+":"), Printable(d.Message), d.Code)

	if label, line, at := faultyLine(d); strings.TrimSpace(line) != "" {
		shown, indent, marked := excerpt(line, at, d.Width)
		label = padLeft(label, 5)
		fmt.Fprintf(w, "%s | %s\n", label, shown)
		if at >= 0 {
			fmt.Fprintf(w, "%s | %s%s\n", spaces(len(label)), spaces(indent), options.paint(look, strings.Repeat("^", marked)))
		}
	}
	if d.Help != "" {
		fmt.Fprintf(w, "   %s %s\n", options.paint(cyan, "help:"), Printable(d.Help))
	}
	if line := explain.Line(d.Code, options.Language); line != "" {
		fmt.Fprintf(w, "   %s%s\n", options.paint(cyan, options.Language.Translate("explanation: ")), line)
	}
}

// countDiagnostics counts the errors and the warnings in one line.
func countDiagnostics(diagnostics diag.Diagnostics) locale.Message {
	if len(diagnostics) == 0 {
		return locale.Msg("no errors, no warnings")
	}
	return locale.Msg("{0}, {1}##errors and warnings",
		locale.Plural(diagnostics.Count(diag.Error), "{0} error", "{0} errors"),
		locale.Plural(diagnostics.Count(diag.Warning), "{0} warning", "{0} warnings"))
}
