package render

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"gasctl/internal/results"
)

// An htmlTable is a table of a page. Its cells are written here, since a template takes twenty times as long over each.
type htmlTable struct {
	Name, Size string
	Open       bool

	rows    int
	columns []shownColumn
	saved   *htmlTable // the same table without the what-if, or nil
}

func newHTMLTable(t *results.Table, exact bool) *htmlTable {
	return &htmlTable{Name: t.Name, Size: Count(t.Len(), "row"), rows: t.Len(), columns: readable(t, exact)}
}

// Cells are tiles if the table has one row, and else a grid.
func (t *htmlTable) Cells() template.HTML {
	var out strings.Builder
	savedAt := t.savedTexts()
	cell := func(element string, column *shownColumn, row int) {
		t.open(&out, element, column, column.cells[row])
		if saved, known := savedAt(column.name, row); known && saved != column.cells[row] {
			out.WriteString(`<del title="saved">` + template.HTMLEscapeString(cmp.Or(saved, "none")) + "</del> ")
		}
		out.WriteString(template.HTMLEscapeString(column.cells[row]))
		if column.errors != nil && column.errors[row] != "" {
			out.WriteString("<small> ± " + column.errors[row] + "</small>")
		}
		out.WriteString("</" + element + ">")
	}
	switch t.rows {
	case 0:
	case 1:
		out.WriteString(`<dl class="tiles">`)
		for i := range t.columns {
			out.WriteString("<div><dt>" + template.HTMLEscapeString(t.columns[i].name) + "</dt>")
			cell("dd", &t.columns[i], 0)
			out.WriteString("</div>")
		}
		out.WriteString("</dl>")
	default:
		out.WriteString("<div class=\"scroll\"><table>\n<thead><tr>")
		for i := range t.columns {
			t.open(&out, "th", &t.columns[i], "")
			out.WriteString(template.HTMLEscapeString(t.columns[i].name) + "</th>")
		}
		out.WriteString("</tr></thead>\n<tbody>\n")
		for row := range t.rows {
			if slices.ContainsFunc(t.columns, func(column shownColumn) bool { return column.startsGroup(row) }) {
				out.WriteString("</tbody>\n<tbody>\n")
			}
			out.WriteString("<tr>")
			for i := range t.columns {
				cell("td", &t.columns[i], row)
			}
			out.WriteString("</tr>\n")
		}
		out.WriteString("</tbody></table></div>")
	}
	return template.HTML(out.String())
}

// open starts the element that holds a text of a column.
func (t *htmlTable) open(out *strings.Builder, element string, column *shownColumn, text string) {
	switch {
	case column.source.Role == results.Verdict && text != "":
		out.WriteString("<" + element + ` class="verdict ` + template.HTMLEscapeString(text) + `">`)
	case column.numeric:
		out.WriteString("<" + element + ` class="n">`)
	default:
		out.WriteString("<" + element + ">")
	}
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
		cells[column.name] = column.cells
	}
	return func(column string, row int) (string, bool) {
		if same := rows[keys[row]]; len(same) == 1 && cells[column] != nil {
			return cells[column][same[0]], true
		}
		return "", false
	}
}

// keys tell the rows apart, by the first column, the key columns and the plain texts.
func (t *htmlTable) keys() []string {
	keys := make([]string, t.rows)
	for i, column := range t.columns {
		role := column.source.Role
		isKey := i == 0 || role == results.Key || role == results.Figure && !column.numeric
		for row := 0; isKey && row < t.rows; row++ {
			keys[row] += column.cells[row] + "\x00"
		}
	}
	return keys
}
