package render

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"unicode/utf8"

	"gasctl/internal/results"
	"gasctl/table"
)

// writeCSV writes the first table at full precision.
func writeCSV(w *bufio.Writer, result *results.Result, options Options) error {
	if len(result.Tables) == 0 {
		return nil
	}
	t := result.Tables[0].Plain()
	var text bytes.Buffer
	out := csv.NewWriter(&text)
	fields := t.ColumnNames()
	for i := range fields {
		fields[i] = escapeFormula(fields[i])
	}
	if err := out.Write(fields); err != nil {
		return err
	}
	for row := range t.Len() {
		for i, column := range t.Columns {
			value := column.Value(row)
			fields[i] = value.String()
			if value.Kind == table.TextKind || value.Kind == table.ListKind {
				fields[i] = escapeFormula(fields[i])
			}
		}
		if err := out.Write(fields); err != nil {
			return err
		}
	}
	out.Flush()

	// Without the mark, Excel reads a file in the computer's own code page, which garbles all but ASCII.
	if options.File && slices.ContainsFunc(text.Bytes(), func(b byte) bool { return b >= utf8.RuneSelf }) {
		w.WriteString("\uFEFF")
	}
	w.Write(text.Bytes())
	return out.Error()
}

// escapeFormula puts an apostrophe before a text that a spreadsheet program would run as a formula.
func escapeFormula(text string) string {
	first, size := utf8.DecodeRuneInString(strings.TrimLeft(text, " "))
	if size == 0 || !strings.ContainsRune("=+-@\t\r\n＝＋－＠", first) {
		return text
	}
	if first == '-' && strings.Trim(text[1:], "0123456789.") == "" {
		return text
	}
	return "'" + text
}
