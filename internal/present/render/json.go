package render

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"strings"

	"gasctl/internal/results"
	"gasctl/table"
)

// writeJSON writes {"table": [{"column": value}]} with a line for each row. It streams the values,
// because a map would lose the order of the columns and hold a large table twice.
func writeJSON(w *bufio.Writer, result *results.Result, _ Options) error {
	out := newJSONWriter(w)
	w.WriteByte('{')
	for i, t := range result.Tables {
		out.comma(i, ",")
		w.WriteString("\n  ")
		out.key(t.Name)
		out.rows(t.Plain())
	}
	w.WriteString("\n}\n")
	return nil
}

type jsonWriter struct {
	*bufio.Writer
	texts  *json.Encoder
	quoted bytes.Buffer
}

func newJSONWriter(w *bufio.Writer) *jsonWriter {
	out := &jsonWriter{Writer: w}
	out.texts = json.NewEncoder(&out.quoted)
	out.texts.SetEscapeHTML(false)
	return out
}

// JSONRows writes one table as a JSON list, with a line for each row.
func JSONRows(w io.Writer, t *table.Table) error {
	out := newJSONWriter(bufio.NewWriter(w))
	out.rows(t.WithCaseFields())
	out.WriteByte('\n')
	return out.Flush()
}

func (w *jsonWriter) rows(t *table.Table) {
	record := table.Value{Kind: table.RecordKind, Names: t.ColumnNames(), Items: make([]table.Value, len(t.Columns))}
	w.WriteByte('[')
	for row := range t.Len() {
		w.comma(row, ",")
		w.WriteString("\n    ")
		for i, column := range t.Columns {
			record.Items[i] = column.Value(row)
		}
		w.value(&record)
	}
	if t.Len() > 0 {
		w.WriteString("\n  ")
	}
	w.WriteByte(']')
}

func (w *jsonWriter) value(v *table.Value) {
	switch v.Kind {
	case table.NullKind:
		w.WriteString("null")
	case table.TextKind, table.DateKind, table.DateTimeKind:
		w.text(v.String())
	case table.ListKind:
		w.items('[', v, ']')
	case table.RecordKind:
		w.items('{', v, '}')
	default:
		w.WriteString(v.String())
	}
}

func (w *jsonWriter) items(opening byte, v *table.Value, closing byte) {
	w.WriteByte(opening)
	for i := range v.Items {
		w.comma(i, ", ")
		if v.Kind == table.RecordKind {
			w.key(v.Names[i])
		}
		w.value(&v.Items[i])
	}
	w.WriteByte(closing)
}

func (w *jsonWriter) comma(index int, comma string) {
	if index > 0 {
		w.WriteString(comma)
	}
}

func (w *jsonWriter) key(name string) {
	w.text(name)
	w.WriteString(": ")
}

func (w *jsonWriter) text(text string) {
	if isPlainASCII(text) && strings.IndexByte(text, '"') < 0 && strings.IndexByte(text, '\\') < 0 {
		w.WriteByte('"')
		w.WriteString(text)
		w.WriteByte('"')
		return
	}
	w.quoted.Reset()
	_ = w.texts.Encode(text) // any string can be encoded, and a buffer takes it
	w.Write(bytes.TrimSuffix(w.quoted.Bytes(), []byte("\n")))
}
