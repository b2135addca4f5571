package adopt

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/schema"
)

// A mapping is an item of `sheets`.
type mapping struct {
	sheet         *worksheet
	header, first int   // first is 0 if the data starts right under the header
	lowerHeaders  []row // the rows that name the columns under a merged header
	comment       string
	bindings      []*binding
	set, skip     []pair

	data          []row         // the rows that the old exporter reads
	entries       int           // how many of them start a record
	notes         []placedError // differences that do not keep the table out
	hasNoExporter bool          // the sheet has no old exporter, so gasctl's reading is the right one
}

type pair struct{ key, value string }

// A binding gives a field to one column, or to a range of columns whose cells are the parts of one value.
type binding struct {
	field       string // a path, or notesField
	first, last int
	isRange     bool
	byLetter    bool // the header row does not name the column
	bracketed   bool // the cell is the inside of a YAML list
	sep         []separator
	words       []pair
}

const notesField = "#"

func (m *mapping) bind(field string, column int) *binding {
	b := &binding{field: field, first: column, last: column}
	m.bindings = append(m.bindings, b)
	return b
}

func (b *binding) addWord(text, meaning string) {
	if !slices.ContainsFunc(b.words, func(word pair) bool { return strings.EqualFold(word.key, text) }) {
		b.words = append(b.words, pair{text, meaning})
	}
}

// note records a difference once for each column.
func (m *mapping) note(pos diag.Pos, message string) {
	if !slices.ContainsFunc(m.notes, func(other placedError) bool { return other.message == message }) {
		m.notes = append(m.notes, placedError{pos, message})
	}
}

func (m *mapping) usesRowNumber() bool {
	return slices.ContainsFunc(m.set, func(p pair) bool { return p.value == "{#row}" })
}

// byColumn returns the binding of each column that has one.
func (m *mapping) byColumn() map[int]*binding {
	bound := map[int]*binding{}
	for _, b := range m.bindings {
		for column := b.first; column <= b.last; column++ {
			bound[column] = b
		}
	}
	return bound
}

// hasValue reports whether a row has a cell that is read.
func (m *mapping) hasValue(r row) bool {
	return slices.ContainsFunc(m.bindings, func(b *binding) bool { return b.field != notesField && len(r.between(b.first, b.last)) > 0 })
}

// names returns what `sheets` calls each binding. A header is best, because it survives a new column.
func (m *mapping) names() map[*binding]string {
	header, uses := m.sheet.row(m.header), map[string]int{}
	for _, c := range header.cells {
		uses[textOf(c.Cell)]++
	}
	names := map[*binding]string{}
	for _, b := range m.bindings {
		switch text := header.text(b.first); {
		case b.isRange:
			names[b] = "$" + diag.ColumnLetters(b.first) + ":" + diag.ColumnLetters(b.last)
		case b.byLetter || uses[text] != 1 || !header.cell(b.first).IsText() && text != b.field || strings.ContainsAny(text, "${}\n"):
			names[b] = "$" + diag.ColumnLetters(b.first)
		default:
			names[b] = text
		}
	}
	return names
}

// expected returns the headers above the columns that are named by letter, each with its address. They make
// an inserted column an error, where the letters alone would read the wrong cells.
func (m *mapping) expected(names map[*binding]string) (headers []pair) {
	bound := m.byColumn()
	for _, r := range append([]row{m.sheet.row(m.header)}, m.lowerHeaders...) {
		for _, c := range r.cells {
			last, byLetter := m.sheet.lastMerged(r.number, c.column), false
			for column := c.column; column <= last; column++ {
				byLetter = byLetter || strings.HasPrefix(names[bound[column]], "$")
			}
			address := m.sheet.pos(r.number, c.column).Cell.String()
			if last > c.column {
				address += ":" + m.sheet.pos(r.number, last).Cell.String()
			}
			if byLetter {
				headers = append(headers, pair{address, textOf(c.Cell)})
			}
		}
	}
	return headers
}

// hasOtherColumns reports whether the sheet has a header or a value that is neither read nor notes.
func (m *mapping) hasOtherColumns() bool {
	bound, header := m.byColumn(), m.sheet.row(m.header)
	return slices.ContainsFunc(append([]row{header}, m.sheet.from(max(m.header+1, m.first))...), func(r row) bool {
		if r.number != m.header && isNote(r.cells[0].Cell) {
			return false
		}
		return slices.ContainsFunc(r.cells, func(c filledCell) bool { return bound[c.column] == nil && !isNote(header.cell(c.column)) })
	})
}

// check counts the entries, and refuses what gasctl's own rules for sheets would read in another way.
func (m *mapping) check(key []string) error {
	var keyColumns []int
	for _, b := range m.bindings {
		if slices.Contains(key, b.field) {
			keyColumns = append(keyColumns, b.first)
		}
	}
	starts := map[int]bool{}
	for i, r := range m.data {
		hasKey := slices.ContainsFunc(keyColumns, func(column int) bool { return !r.cell(column).IsBlank() })
		if hasKey || m.usesRowNumber() || len(key) == 0 && i == 0 {
			starts[r.number] = true
		}
	}
	m.entries = len(starts)
	for _, other := range m.sheet.siblings {
		if other.name != m.sheet.name && schema.Fold(other.name) == schema.Fold(m.sheet.name) {
			return errorAt(m.sheet.place(), "gasctl cannot tell this sheet's name from %q; rename one of them", other.name)
		}
	}
	if m.hasNoExporter || len(m.bindings) == 0 {
		return nil
	}
	if keyColumns == nil {
		keyColumns = []int{slices.MinFunc(m.bindings, func(a, b *binding) int { return a.first - b.first }).first}
	}
	for _, r := range m.data {
		if first := r.cells[0]; isNote(first.Cell) && first.column <= slices.Min(keyColumns) {
			return errorAt(m.sheet.pos(r.number, first.column), `this row is data, but gasctl reads a row that starts with "#" as a note`)
		}
	}
	return m.checkMerges(starts)
}

// checkMerges refuses a merged value that covers another field or another record. gasctl gives it to
// every cell that it covers, and the other exporters read a blank in all but the first.
func (m *mapping) checkMerges(starts map[int]bool) error {
	bound, isData := m.byColumn(), map[int]bool{}
	for _, r := range m.data {
		isData[r.number] = true
	}
	for _, merge := range m.sheet.merges {
		top, left := int(merge.First.Row), int(merge.First.Column)
		if !isData[top] || m.sheet.row(top).cell(left).IsBlank() {
			continue
		}
		spansEntries := false
		for _, r := range m.sheet.from(top + 1) {
			if r.number > int(merge.Last.Row) {
				break
			}
			spansEntries = spansEntries || starts[r.number]
		}
		for column := left; column <= int(merge.Last.Column); column++ {
			if b := bound[column]; b != nil && b.field != notesField && (spansEntries || b != bound[left]) {
				return errorAt(m.sheet.pos(top, left), "gasctl would give this merged value to every cell that it covers, but the old export has it only once; unmerge it")
			}
		}
	}
	return nil
}

func subPath(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

func tagValue(tags []pair, key string) string {
	if i := slices.IndexFunc(tags, func(tag pair) bool { return tag.key == key }); i >= 0 {
		return tags[i].value
	}
	return ""
}
