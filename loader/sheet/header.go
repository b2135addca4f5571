package sheet

import (
	"cmp"
	"slices"

	"gasctl/loader/cell"
	"gasctl/schema"
)

// A heading is one cell of the header.
type heading struct {
	cell.Cell
	column     int32
	mergedLeft bool // it is merged with the heading on its left
}

func (h heading) text() string {
	text, _ := h.Name()
	return text
}

func textsOf(headings []heading) []string {
	texts := make([]string, len(headings))
	for i, h := range headings {
		texts[i] = h.text()
	}
	return texts
}

// rowCells returns the filled cells of a row, merged ones included, from left to right.
func (g *Grid) rowCells(row int32) []heading {
	headings := make([]heading, 0, len(g.numbered(row)))
	merged := map[int32]bool{}
	for _, merge := range g.Merges {
		if merge.First.Row > row || merge.Last.Row < row {
			continue
		}
		for column := merge.First.Column; column <= merge.Last.Column && !merged[column]; column++ {
			merged[column] = true
			headings = append(headings, heading{g.At(merge.First), column, column > merge.First.Column})
		}
	}
	for _, c := range g.numbered(row) {
		if !merged[int32(c.column)] {
			headings = append(headings, heading{Cell: g.cell(c), column: int32(c.column)})
		}
	}
	slices.SortFunc(headings, func(a, b heading) int { return int(a.column - b.column) })
	return slices.DeleteFunc(headings, func(h heading) bool { return h.IsBlank() })
}

// looseText is the same for all spellings of a header. One that is all dashes, as Unreal's is, has only one.
func looseText(header string) string { return cmp.Or(schema.Fold(header), header) }

func byLooseText(headings []heading) map[string][]heading {
	index := make(map[string][]heading, len(headings))
	for _, h := range headings {
		text := looseText(h.text())
		index[text] = append(index[text], h)
	}
	return index
}

// FindHeader returns the number of the header's row, or 0, and how many cells that row fills.
func FindHeader(g *Grid, shape *Shape, m *Mapping) (row int32, width int) {
	if row = m.Header; row == 0 {
		row = g.firstRowWith(m.headerMatcher(shape), m)
	}
	return row, len(g.numbered(row))
}

// KeyRow returns the number of the row that heads a shape's key, or 0. It tells which of two shapes
// a sheet has.
func KeyRow(g *Grid, shape *Shape, m *Mapping) int32 {
	wanted := m.headerMatcher(shape)
	if !wanted.byKey { // the mapping itself gives this key
		return 1
	}
	return g.firstRowWith(wanted, m)
}

func (g *Grid) firstRowWith(wanted *matcher, m *Mapping) int32 {
	var texts []string
	for i := g.from(m.Header); i < len(g.rows) && (m.First == 0 || g.rows[i].number < m.First); i++ {
		texts = texts[:0]
		for _, c := range g.row(i) {
			if c := g.cell(c); c.IsText() {
				texts = append(texts, cell.Trim(c.Text))
			}
		}
		if found := wanted.countIn(texts); found > 0 && (found == wanted.count || !wanted.byKey) {
			return g.rows[i].number
		}
	}
	return 0
}

// A matcher recognizes the header row by the columns that it must have.
type matcher struct {
	shape  *Shape
	byText map[string][]wantedColumn // by loose text
	count  int
	byKey  bool // they are the key's, so the header has them all
}

type wantedColumn struct {
	number int
	key    int // the part of the shape's key that the header must stand for, or -1
}

// add adds one column, which may go by several names.
func (s *matcher) add(key int, names ...string) {
	for _, name := range names {
		text := looseText(name)
		s.byText[text] = append(s.byText[text], wantedColumn{s.count, key})
	}
	s.count++
}

// addNamed adds a column for each name, except for column letters such as $F.
func (s *matcher) addNamed(names []string) {
	for _, name := range names {
		if !isByLetter(name) {
			s.add(-1, name)
		}
	}
}

// countIn returns how many of the wanted columns are among some texts.
func (s *matcher) countIn(texts []string) int {
	found := map[int]bool{}
	for _, text := range texts {
		if len(s.shape.Keys) == 0 && s.byText[looseText(text)] == nil { // any of its columns may be the only one
			text = splitPath(text)[0]
		}
		for _, want := range s.byText[looseText(text)] {
			if want.key < 0 || s.shape.key(text) == want.key {
				found[want.number] = true
			}
		}
	}
	return len(found)
}

// keyMatcher returns the key's columns. There are none if the mapping gives it by letter or by row number.
func (m *Mapping) keyMatcher(shape *Shape) *matcher {
	s := &matcher{shape: shape, byText: map[string][]wantedColumn{}}
	for key, name := range shape.Keys {
		if sources, mapped := m.keySources(shape, key); mapped {
			s.addNamed(sources)
		} else {
			s.add(key, append([]string{name}, shape.KeyAliases...)...)
		}
	}
	s.byKey = s.count > 0
	return s
}

// headerMatcher returns the key's columns or, failing those, every other.
func (m *Mapping) headerMatcher(shape *Shape) *matcher {
	s := m.keyMatcher(shape)
	if !s.byKey {
		s.addNamed(slices.Concat(m.headers(), shape.Keys, shape.Type.FieldNames(), shape.Shorthands))
	}
	return s
}

// keySources returns the columns from which the mapping takes a key, if it says.
func (m *Mapping) keySources(shape *Shape, key int) (sources []string, mapped bool) {
	for _, entry := range m.Set {
		if shape.key(entry.Key) == key {
			return placeholders(entry.Value.TextOr("")), true
		}
	}
	for _, entry := range m.Columns {
		if shape.key(entry.Value.TextOr("")) == key {
			return []string{entry.Key}, true
		}
	}
	return nil, false
}
