package xlsx

import (
	"regexp"
	"strings"

	"gasctl/diag"
	"gasctl/loader/sheet"
)

// A bound is the row or the column at which an area starts or ends.
type bound struct {
	n     int32
	moves bool // with a formula that is copied: it has no $
}

// An area is a block of cells, on one sheet or on several in a row.
type area struct {
	firstSheet, lastSheet int
	rows, columns         [2]bound
}

// holds reports whether a cell is in the area, once its formula has been moved by so many rows and columns.
func (a area) holds(at, moved diag.Cell) bool {
	between := func(n int32, ends [2]bound, by int32) bool {
		for i := range ends {
			if ends[i].moves {
				ends[i].n += by
			}
		}
		return min(ends[0].n, ends[1].n) <= n && n <= max(ends[0].n, ends[1].n)
	}
	return between(at.Row, a.rows, moved.Row) && between(at.Column, a.columns, moved.Column)
}

var corner = regexp.MustCompile(`^(?:(\$?)([A-Z]{1,3}))?(?:(\$?)([0-9]{1,7}))?$`)

// parseArea reads C3, $C$3:E9, C:E or 3:9.
func parseArea(text string) (area, bool) {
	a := area{rows: [2]bound{{n: 1}, {n: maxRows}}, columns: [2]bound{{n: 1}, {n: sheet.MaxColumns}}}
	first, last, isRange := strings.Cut(strings.ToUpper(text), ":")
	if !isRange {
		last = first
	}
	for i, end := range []string{first, last} {
		parts := corner.FindStringSubmatch(end)
		if parts == nil || end == "" || !isRange && (parts[2] == "" || parts[4] == "") {
			return a, false
		}
		if column, _ := sheet.ColumnNumber([]byte(parts[2])); parts[2] != "" {
			a.columns[i] = bound{column, parts[1] == ""}
		}
		if parts[4] != "" {
			a.rows[i] = bound{int32(whole([]byte(parts[4]))), parts[3] == ""}
		}
	}
	return a, true
}

// An excelTable is a range that has been formatted as a table, whose columns formulas call by name.
type excelTable struct {
	area
	headers []string
}

// tables lists them by lower-case name. One that cannot be read is left out.
func (w *Workbook) tables() map[string]excelTable {
	found := map[string]excelTable{}
	for i, each := range w.Sheets {
		related, _ := w.relationships(each.part) // most sheets have none
		for _, r := range related {
			if r.sort == "table" {
				w.readTable(r.part, i, found)
			}
		}
	}
	return found
}

func (w *Workbook) readTable(part string, onSheet int, into map[string]excelTable) {
	var name, cells string
	var headers []string
	err := w.scanRoot(part, "table", func(s *scanner) {
		name, cells = strings.ToLower(string(s.attribute("displayName"))), string(s.attribute("ref"))
		for s.child() {
			for isList := string(s.name) == "tableColumns"; s.child(); s.skip() {
				if isList {
					headers = append(headers, strings.ToLower(string(s.unescape(nil, s.attribute("name")))))
				}
			}
		}
	})
	if a, ok := parseArea(cells); ok && err == nil {
		fixed := func(ends [2]bound) [2]bound { return [2]bound{{n: ends[0].n}, {n: ends[1].n}} }
		into[name] = excelTable{area{onSheet, onSheet, fixed(a.rows), fixed(a.columns)}, headers}
	}
}

// part gives what a formula in some row means by [Attack], or by [[#This Row],[Attack]:[Armor]].
func (t excelTable) part(brackets string, row int32) area {
	a, named := t.area, false
	for i, header := range t.headers {
		if strings.Contains(brackets, "["+header+"]") {
			if a.columns[1].n = t.columns[0].n + int32(i); !named {
				a.columns[0], named = a.columns[1], true
			}
		}
	}
	if strings.Contains(brackets, "[#this row]") {
		a.rows = [2]bound{{row, true}, {row, true}}
	}
	return a
}

// A resolver finds the areas that formulas refer to.
type resolver struct {
	book   *Workbook
	tables map[string]excelTable
	named  map[scopedName][]area
}

type scopedName struct {
	name  string // in lower case
	sheet int    // where it is used
}

const word = `[\p{L}\p{N}_.$:\\]+`

// operand matches a quotation, or else: another workbook, sheets, a word, a table's columns, and the bracket of a call.
var operand = regexp.MustCompile(`"[^"]*"|(\[\d+\])?(?:('(?:[^']|'')+'|` + word + `)!)?(` + word + `)(\[(?:[^\[\]]|\[[^\[\]]*\])*\])?(\()?`)

// areas lists what a formula refers to, given its sheet and row.
func (r *resolver) areas(formula string, home int, row int32) (all []area) {
	for _, match := range operand.FindAllStringSubmatch(formula, -1) {
		otherBook, sheets, text, brackets, call := match[1], match[2], match[3], match[4], match[5]
		if call != "" {
			text = text[:max(0, strings.LastIndexByte(text, ':'))] // of A1:INDEX(
		}
		first, last := home, home
		if sheets != "" {
			from, to, several := strings.Cut(strings.ReplaceAll(strings.Trim(sheets, "'"), "''", "'"), ":")
			if first = r.book.sheetIndex(from); several {
				last = r.book.sheetIndex(to)
			} else {
				last = first
			}
		}
		if text == "" || otherBook != "" || first < 0 {
			continue
		}
		if t, is := r.tables[strings.ToLower(text)]; is {
			all = append(all, t.part(strings.ToLower(brackets), row))
		} else if a, is := parseArea(text); is {
			a.firstSheet, a.lastSheet = first, last
			all = append(all, a)
		} else {
			all = append(all, r.defined(scopedName{strings.ToLower(text), first})...)
		}
	}
	return all
}

// defined gives the areas of a defined name. A sheet's own name hides that of the workbook.
func (r *resolver) defined(key scopedName) []area {
	if areas, known := r.named[key]; known {
		return areas
	}
	if r.named == nil {
		r.named = map[scopedName][]area{}
	}
	r.named[key] = nil // for one that refers to itself
	meaning := ""
	for _, each := range r.book.names {
		if strings.EqualFold(each.Name, key.name) && (each.Scope == r.book.Sheets[key.sheet].Name || each.Scope == "Workbook" && meaning == "") {
			meaning = each.RefersTo
		}
	}
	const most = 1000 // names that each use another twice would double it at every step
	areas := r.areas(meaning, key.sheet, 0)
	r.named[key] = areas[:min(len(areas), most)]
	return r.named[key]
}
