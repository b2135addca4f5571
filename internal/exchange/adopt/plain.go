package adopt

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
)

var defaultSheetName = regexp.MustCompile(`^(?i:sheet|工作表|シート|tabelle|feuil|hoja) ?\d*$`)

// adoptPlain takes every sheet that is left.
func adoptPlain(f *folder, p *plan) {
	for _, file := range f.spreadsheets() {
		sheets, err := f.sheets(file)
		if err != nil {
			p.add(&tableDecl{identity: identity{original: path.Base(file)}, pos: diag.InFile(file)}, err)
		}
		for _, s := range sheets {
			if len(s.rows) == 0 || sheet.MarksNotes(s.name) {
				continue
			}
			t := &tableDecl{identity: identity{namespace: split(path.Dir(file), "/."), original: stem(file)}, pos: s.place()}
			if s.name != "" && !defaultSheetName.MatchString(s.name) {
				t.namespace, t.original = append(t.namespace, t.original), s.name
			}
			p.add(t, readPlain(t, s, p))
		}
	}
}

// A plainSheet is a sheet whose columns are known, and whose types are not.
type plainSheet struct {
	*mapping
	headerRows
	taken assets.Names
}

func readPlain(t *tableDecl, s *worksheet, project *plan) error {
	if s.hidden {
		return errors.New("the sheet is hidden")
	}
	read := readPlainHeader
	if isLuban(s) {
		read = readUntypedLubanHeader
	}
	p, err := read(s)
	if err != nil {
		return err
	}
	p.data = slices.DeleteFunc(p.data, func(r row) bool { return !p.hasValue(r) || isNote(r.cells[0].Cell) })
	if len(p.data) == 0 {
		return errNoHeader
	}
	t.row, t.mappings = &namedType{kind: "record"}, []*mapping{p.mapping}
	for _, b := range p.bindings {
		t.row.columns = append(t.row.columns, p.declare(b))
	}
	if len(p.marks.cells) > 0 {
		if len(project.groups) == 0 {
			project.addGroups(clientAndServer...)
		}
		p.applyMarks(t, project.groups)
	}
	bound, header := p.byColumn(), p.sheet.row(p.header)
	for _, r := range p.data {
		if i := slices.IndexFunc(r.cells, func(c filledCell) bool { return bound[c.column] == nil && header.cell(c.column).IsBlank() }); i >= 0 {
			p.note(p.sheet.pos(r.number, r.cells[i].column), "values in columns that have no header are not read")
		}
	}
	if p.sheet.transposed && len(p.data) == 1 {
		return nil
	}
	if t.key, t.keyComment = guessKey(p.mapping, t.row.columns), "guess"; t.key == nil {
		t.keyByRow()
	}
	return nil
}

var errNoHeader = errors.New("it has no row of names with data under it")

func readPlainHeader(s *worksheet) (*plainSheet, error) {
	rows := slices.DeleteFunc(slices.Clone(s.rows), func(r row) bool { return isNote(r.cells[0].Cell) && !isHeaderWithNotes(r) })
	head, data := splitHeader(rows)
	if len(head) == 0 || len(data) == 0 {
		return nil, errNoHeader
	}
	roles := headerRoles(head)
	names, labels := roles.names, roles.labels
	m := &mapping{sheet: s, header: names.number, first: head[len(head)-1].number + 1, data: data, hasNoExporter: true}
	p := &plainSheet{m, roles, assets.Names{}}
	if len(head) > 1 || names.number != rows[0].number {
		m.comment = "guess: the rows of the header and the first row of data"
		m.note(s.pos(data[0].number, data[0].cells[0].column), "gasctl assumes that the data starts in this row, and does not read the rows above it")
	}
	for _, header := range names.cells {
		name, last := textOf(header.Cell), s.lastMerged(names.number, header.column)
		switch parts := labels.between(header.column, last); {
		case isNote(header.Cell):
		case len(parts) > 1: // a heading over several columns that have names of their own
			m.lowerHeaders = []row{labels}
			for _, part := range parts {
				p.add(name+"_"+textOf(part.Cell), part.column).byLetter = true
			}
		default:
			p.add(name, header.column).last = last
		}
	}
	return p, nil
}

// readUntypedLubanHeader reads a sheet of Luban's whose definitions are not in the folder.
func readUntypedLubanHeader(s *worksheet) (*plainSheet, error) {
	sheet, err := readLubanSheet(s)
	if err != nil {
		return nil, err
	}
	p := &plainSheet{&mapping{sheet: sheet.worksheet, header: sheet.header, data: sheet.data()}, headerRows{labels: sheet.tagged("##")}, assets.Names{}}
	p.note(s.place(), "Luban's definitions for this sheet are not in the folder, so its types are guessed")
	for _, title := range sheet.root.titles {
		if title.multiRow || len(title.titles) > 0 || len(title.tags) > 0 {
			return nil, errorAt(title.pos, "this header cannot be read without Luban's definitions; adopt the folder that has luban.conf")
		}
		b := p.add(title.name, title.first)
		b.last, b.isRange = title.last, title.last > title.first
	}
	return p, nil
}

var notInName = regexp.MustCompile(`[^\pL\pN\pM_]+`)

func (p *plainSheet) add(header string, column int) *binding {
	name := strings.Join(strings.Fields(notInName.ReplaceAllString(header, " ")), "_")
	return p.bind(p.taken.Take(assets.Name(name)), column)
}

// declare guesses the declaration of a binding's column.
func (p *plainSheet) declare(b *binding) *column {
	var cells []cell.Cell
	for _, r := range p.data {
		for _, c := range r.between(b.first, b.last) {
			cells = append(cells, c.Cell)
		}
	}
	hasBlanks := len(cells) < len(p.data)
	for _, merge := range p.sheet.merges { // a merged value counts in every column that it covers
		top, left := int(merge.First.Row), int(merge.First.Column)
		if shown := p.sheet.row(top).cell(left); top >= p.data[0].number && left < b.first && b.first <= int(merge.Last.Column) && !shown.IsBlank() && !isNote(shown) {
			cells = append(cells, shown)
		}
	}
	values := slices.DeleteFunc(slices.Clone(cells), func(c cell.Cell) bool { return strings.EqualFold(c.Text, lubanNull) })
	c := p.typeOf(b, values)
	if len(values) < len(cells) && c.builtin != "string" {
		b.addWord(lubanNull, "")
		hasBlanks = true
	}
	if b.last > b.first {
		c.list = 1
	}
	if c.builtin == "string" && c.comment != "" && !c.isCollection() {
		p.noteStrayText(b)
	}
	c.name, c.description, c.optional = b.field, oneLine(p.labels.text(b.first)), hasBlanks && c.builtin != "string" && !c.isCollection()
	return c
}

// typeOf returns the type that the sheet states for a column, or else a guess.
func (p *plainSheet) typeOf(b *binding, values []cell.Cell) *column {
	written := p.types.text(b.first)
	switch stated := parsePlainType(written); {
	case stated == nil || stated.isCollection() && b.last > b.first:
		return guessColumn(values)
	case !stated.isCollection() || stated.guessSeparators(values):
		return stated
	}
	p.note(p.sheet.pos(p.types.number, b.first), b.field+" is read as text, because no usual separators split all its cells as "+written+"; declare its type and `sep`")
	return &column{builtin: "string"}
}

// noteStrayText names the cell that makes text of a column which is mostly numbers, as a row of totals does.
func (p *plainSheet) noteStrayText(b *binding) {
	var numbers, others []int // rows
	grouped := 0              // of the others, such as 1,500
	for _, r := range p.data {
		if c := r.cell(b.first); isNumber(c) {
			numbers = append(numbers, r.number)
		} else if !c.IsBlank() {
			if others = append(others, r.number); groupedNumber.MatchString(cell.Trim(c.Text)) {
				grouped++
			}
		}
	}
	if len(others) > 0 && len(numbers)+grouped > len(others)-grouped {
		p.note(p.sheet.pos(others[0], b.first), b.field+" is mostly numbers, but is read as text because of this cell")
	}
}

// isHeaderWithNotes is true for a row of names whose first column is notes: "#", id, name.
func isHeaderWithNotes(r row) bool {
	return r.number == 1 && len(r.cells) > 1 && isIdentifiers(row{cells: r.cells[1:]}) && cell.Trim(r.cells[0].Text) == "#"
}

// guessKey returns the column called id or else the first few columns, if they tell all rows apart.
func guessKey(m *mapping, columns []*column) []string {
	const longestKey = 3
	identifies := func(first, end int) (key []string) {
		for _, c := range columns[first:end] {
			if c.isCollection() || c.builtin != "int" && c.builtin != "string" && c.builtin != "date" {
				return nil
			}
			key = append(key, c.name)
		}
		seen := map[[longestKey]string]bool{}
		for _, r := range m.data {
			var parts [longestKey]string
			for i, b := range m.bindings[first:end] {
				if parts[i] = r.text(b.first); parts[i] == "" {
					return nil
				}
			}
			if seen[parts] {
				return nil
			}
			seen[parts] = true
		}
		return key
	}
	if i := slices.IndexFunc(columns, func(c *column) bool { return strings.EqualFold(c.name, "id") }); i >= 0 {
		if key := identifies(i, i+1); key != nil {
			return key
		}
	}
	for end := 1; end <= min(len(columns), longestKey); end++ {
		if key := identifies(0, end); key != nil {
			return key
		}
	}
	return nil
}
