package render

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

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
	text := func(text string) table.Value { return known(table.TextOf(text), text != "") }
	for i := range diagnostics {
		d := &diagnostics[i]
		t.Append(text(string(d.Severity)), text(string(d.Code)), text(d.Message), table.TextOf(d.Help), text(d.Pos.File()),
			known(table.IntOf(d.Pos.Line), d.Pos.Line > 0), known(table.IntOf(d.Pos.Column), d.Pos.Column > 0),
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

func known(value table.Value, is bool) table.Value {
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

// faultyLine returns the line to show, what to put before it, and the byte offset of the fault in it, or -1.
func faultyLine(d *diag.Diagnostic) (label, line string, at int) {
	if d.Quote != "" {
		at = min(max(d.QuoteAt, 0), len(d.Quote))
		start := strings.LastIndexByte(d.Quote[:at], '\n') + 1
		line, _, _ = strings.Cut(d.Quote[start:], "\n")
		line = strings.TrimSuffix(line, "\r")
		return d.Pos.Cell.String(), line, min(at-start, len(line))
	}
	if d.Pos.Source == nil {
		return "", "", -1
	}
	line, at = d.Pos.Excerpt()
	return strconv.Itoa(int(d.Pos.Line)), line, at
}

// An excerpt of a long line has at most so many characters before the fault, and from it on.
const (
	shownBefore = 60
	shownAfter  = 80
)

// excerpt returns the printable part of a line around a fault, and the columns before and in the fault.
func excerpt(line string, at, characters int) (shown string, indent, marked int) {
	printable := func(text string) string { return Printable(strings.ReplaceAll(text, "\t", "    ")) }
	before, after := line[:max(at, 0)], line[max(at, 0):]
	room := shownBefore + shownAfter
	if len(firstRunes(line, room)) < len(line) {
		if kept := lastRunes(before, shownBefore); len(kept) < len(before) {
			before = "..." + kept
		}
		room -= utf8.RuneCountInString(before)
	}
	kept := firstRunes(after, room)
	shown = printable(before + kept)
	if len(kept) < len(after) {
		shown += "..."
	}
	return shown, width(printable(before)), max(1, width(printable(markedText(kept, characters))))
}

// markedText is so many characters of a text, or if that is 0, the word or the quotation that it starts with.
func markedText(text string, characters int) string {
	if characters > 0 || text == "" {
		return firstRunes(text, characters)
	}
	if quote := text[0]; quote == '"' || quote == '\'' {
		return text[:strings.IndexByte(text[1:], quote)+2]
	}
	end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",:;()[]{}", r) })
	if end < 0 {
		return text
	}
	return text[:end]
}

func firstRunes(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i]
		}
	}
	return text
}

func lastRunes(text string, n int) string {
	start := len(text)
	for ; n > 0 && start > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	return text[start:]
}

// Tally counts the errors and the warnings in one line.
func Tally(diagnostics diag.Diagnostics) locale.Message {
	if len(diagnostics) == 0 {
		return locale.Msg("no errors, no warnings")
	}
	return locale.Msg("{0}, {1}##errors and warnings",
		locale.Plural(diagnostics.Count(diag.Error), "{0} error", "{0} errors"),
		locale.Plural(diagnostics.Count(diag.Warning), "{0} warning", "{0} warnings"))
}
