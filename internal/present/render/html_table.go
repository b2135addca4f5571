package render

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/results"
)

// An htmlTable is a table of a page. Its cells are written here, since a template takes twenty times as long over each.
type htmlTable struct {
	Heading string
	Rows    int
	Open    bool

	shownTable
	language locale.Language
	saved    *htmlTable // the same table without the what-if, or nil
}

func newHTMLTable(t *results.Table, exact bool, language locale.Language) *htmlTable {
	shown := readable(t, exact, language)
	// The first column stays in view, so it should be one that tells the rows apart.
	isKey := func(c shownColumn) bool { return c.source.Role == results.Key }

	if i := slices.IndexFunc(shown.columns, shownColumn.varies); i > 0 && !slices.ContainsFunc(shown.columns[:i+1], func(c shownColumn) bool { return !isKey(c) }) {
		shown.columns = slices.Concat(shown.columns[i:i+1], shown.columns[:i], shown.columns[i+1:])
	}
	return &htmlTable{Heading: t.Heading().In(language), Rows: t.Len(), shownTable: shown, language: language}
}

// Cells are tiles if the table has one row, and else a grid.
func (t *htmlTable) Cells() template.HTML {
	var out strings.Builder
	savedAt, savedTip := t.savedTexts(), t.language.Translate("saved##the value in the files")
	cell := func(element string, column *shownColumn, row int) {
		out.WriteString("<" + element + cellClass(column, row) + ">")
		if saved, known := savedAt(column.source.Name, row); known && saved != column.cells[row] {
			out.WriteString(`<del title="` + savedTip + `">` + escape(cmp.Or(saved, "–")) + "</del> ")
		}
		out.WriteString(escape(column.cells[row]))
		if column.errors != nil && column.errors[row] != "" {
			out.WriteString("<small> " + escape(column.errors[row]) + "</small>")
		}
		out.WriteString("</" + element + ">")
	}
	switch t.Rows {
	case 0:
	case 1:
		out.WriteString(`<dl class="tiles">`)
		for i := range t.columns {
			out.WriteString("<div><dt" + nameTip(&t.columns[i]) + ">" + escape(t.columns[i].name) + "</dt>")
			cell("dd", &t.columns[i], 0)
			out.WriteString("</div>")
		}
		out.WriteString("</dl>")
	default:
		t.writeHead(&out)
		for row := range t.Rows {
			if slices.ContainsFunc(t.columns, func(column shownColumn) bool { return column.startsGroup(row) }) {
				out.WriteString("</tbody>\n<tbody>\n")
			}
			if status := t.status(row); status != results.Neutral {
				out.WriteString(`<tr class="marked ` + status.String() + `">`)
			} else {
				out.WriteString("<tr>")
			}
			for i := range t.columns {
				cell("td", &t.columns[i], row)
			}
			out.WriteString("</tr>\n")
		}
		out.WriteString("</tbody></table></div>")
	}
	return template.HTML(out.String())
}

// writeHead starts a grid. Its headers are buttons, so the keyboard can reach it, scroll it and sort it.
func (t *htmlTable) writeHead(out *strings.Builder) {
	out.WriteString(`<div class="scroll"><table class="sortable" aria-label="` + escape(t.Heading) + "\">\n<thead><tr>")
	for i := range t.columns {
		column := &t.columns[i]
		if out.WriteString("<th" + nameTip(column)); column.numeric {
			out.WriteString(` class="n"`)
		}
		out.WriteString("><button>" + escape(column.name) + "</button></th>")
	}
	out.WriteString("</tr></thead>\n<tbody>\n")
}

var escape = template.HTMLEscapeString

// nameTip is the attribute that gives a labelled column's name, which is what a target calls it.
func nameTip(column *shownColumn) string {
	if column.source.Label.IsZero() {
		return ""
	}
	return ` title="` + escape(column.source.Name) + `"`
}

// cellClass is the attribute that says how a cell looks. Only a long text may wrap.
func cellClass(column *shownColumn, row int) string {
	const longText = 48
	switch text := column.cells[row]; {
	case column.source.Role == results.Verdict && text != "":
		return ` class="verdict ` + escape(column.source.Data.Value(row).Text) + `"`
	case column.numeric:
		return ` class="n"`
	case len(text) > longText && width(text) > longText:
		return ` class="long"`
	}
	return ""
}

// savedTexts returns a function that finds the saved text of a cell. That is known only if exactly one
// saved row has the same key.
func (t *htmlTable) savedTexts() func(column string, row int) (text string, known bool) {
	if t.saved == nil {
		return func(string, int) (string, bool) { return "", false }
	}
	keys, rows, cells := t.keys(), map[string][]int{}, map[string][]string{}
	for row, key := range t.saved.keys() {
		rows[key] = append(rows[key], row)
	}
	for _, column := range t.saved.columns {
		cells[column.source.Name] = column.cells
	}
	return func(column string, row int) (string, bool) {
		if same := rows[keys[row]]; len(same) == 1 && cells[column] != nil {
			return cells[column][same[0]], true
		}
		return "", false
	}
}

// keys tell the rows apart, by the first column, the key columns and the plain texts. The order of the columns does not matter.
func (t *htmlTable) keys() []string {
	keys := make([]string, t.Rows)
	columns := slices.SortedFunc(slices.Values(t.columns), func(a, b shownColumn) int { return cmp.Compare(a.source.Name, b.source.Name) })
	for _, column := range columns {
		role := column.source.Role
		isKey := column.source == t.columns[0].source || role == results.Key || role == results.Figure && !column.numeric
		for row := 0; isKey && row < t.Rows; row++ {
			keys[row] += column.cells[row] + "\x00"
		}
	}
	return keys
}
