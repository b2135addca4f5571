package sheet

import (
	"slices"

	"gasctl/diag"
)

// A Layout says what each column of a grid holds.
type Layout struct {
	*Grid
	Header   int32             // the header's row; 0 if the mapping makes do without one
	Columns  []Column          // those of the sheet that are read, then those that `set` makes
	Keys     []int             // the key's columns, as indexes into Columns
	Ignores  bool              // other_columns skips a header or, once the entries are read, a value
	Warnings []diag.Diagnostic // warnings about cells, for the caller to report unless their asset or table allows them
	Choice   *Choice           // nil unless the mapping has `keep`
	Faulty   bool              // an error has been reported in the header or the mapping

	shape    *Shape
	mapping  *Mapping
	faults   *Reporter
	headings []heading
	headed   map[string][]heading // by loose text, once the mapping names one
	byField  map[string][]int     // see ColumnsOf
	dynamic  []int
	slots    map[int32]int // by the sheet's column: an index into Columns, or unread
	skips    []skipRule
	keeps    [][]skipRule // for each column that `keep` names
	lists    []listColumns
	reported int  // faults so far; only the first are worth a search for what was meant
	overlaps bool // two columns may fill the same value in a row
}

// A Column is a source of values for one field.
type Column struct {
	Field  *Field   // nil if only `set` or `skip` reads the column, or if each row has a field of its own
	Pos    diag.Pos // of its header, or in the mapping
	Number int32    // in the sheet; 0 if `set` makes it
	Broken bool     // its header is at fault, and Field is a guess that keeps more faults from following

	named         diag.Pos  // where its field's name is written
	value         *template // of a column that `set` makes
	path          *template // of one whose field depends on the row
	transform     *transform
	under         int32   // the sheet's column whose header is merged over this one, or 0
	span          []int   // the slots of the range of columns that it is in, which hold one packed value; or nil
	parts         *Column // the column whose packed cell `set` passes on to this one, or nil
	feedsPacked   bool    // it is such a column
	fillsElements bool    // a fixed value of `set` that only completes the list elements which other columns make
}

// unread is the slot of a column that is notes, or is skipped.
const unread = -1

// IsDynamic reports whether the column's field depends on the row.
func (c *Column) IsDynamic() bool { return c.path != nil }

// NewLayout reads the header of a grid that is not empty. It returns nil if no row can be read,
// and has then reported why.
func NewLayout(g *Grid, shape *Shape, m *Mapping, faults *Reporter) *Layout {
	l := &Layout{Grid: g, shape: shape, mapping: m, faults: faults, slots: map[int32]int{}}
	l.Header, _ = FindHeader(g, shape, m)
	l.headings = g.rowCells(l.Header)
	l.Columns = make([]Column, 0, len(l.headings)+len(m.Set))
	fault, found := l.unmetExpectation()
	if !found {
		fault, found = l.reversedColumns()
	}
	if !found && l.Header > 0 {
		fault, found = l.misplacedHeader()
	}
	if found {
		l.fault(fault)
		return nil
	}
	if l.Header == 0 && (m.keyMatcher(shape).byKey || m.First == 0) {
		l.fault(noHeader(g, shape, m, 0))
		return nil
	}
	l.bindRenamed()
	made := l.bindSet()
	l.bindSkips()
	l.keeps = l.bindKeep()
	if l.Columns = append(l.Columns, made...); l.Faulty {
		return nil
	}
	l.bindHeadings()
	l.refuseRepeats()
	for _, key := range shape.Keys {
		l.Keys = append(l.Keys, l.Find(key))
	}
	if len(shape.Keys) == 0 { // a single table gets a key that is the same in every row
		pos := l.headerPos(1)
		if len(l.headings) > 0 {
			pos = l.headerPos(l.headings[0].column)
		}
		l.Keys, l.Columns = []int{len(l.Columns)}, append(l.Columns, Column{Pos: pos, value: &template{texts: []string{""}}})
	}
	if slices.Contains(l.Keys, -1) {
		l.fault(noHeader(g, shape, m, l.Header))
		return nil
	}
	before := l.reported
	l.bindTransforms()
	l.bindSeparators()
	l.bindPackedFields()
	if l.checkJoin(); l.reported > before {
		return nil
	}
	l.findOverlaps()
	l.indexByField()
	l.lists = l.findListColumns()
	return l
}

// checkJoin reports the columns of a sheet with `join` that are no lists.
func (l *Layout) checkJoin() {
	for slot, column := range l.Columns {
		if l.mapping.Join && !slices.Contains(l.Keys, slot) && (column.IsDynamic() || column.Field != nil && !column.Field.Grows) {
			l.fault(diag.New(column.named, diag.Conflict, "`join` can only add to lists, and this column is not part of a list").
				WithHelp(`move the column to the sheet that defines the row, or leave it out with columns: {%q: "#"}`, l.columnName(column.Number)))
		}
	}
}

func (l *Layout) warn(d diag.Diagnostic) {
	// Errors are all kept, because an asset that allows one must not hide those of the next.
	if len(l.Warnings) < MaxListed || d.Severity == diag.Error {
		l.Warnings = append(l.Warnings, d)
	}
}

func (l *Layout) fault(d diag.Diagnostic) {
	l.Faulty, l.reported = true, l.reported+1
	l.faults.Report.Add(d)
}

// Find returns the index of the column that fills a field, or -1.
func (l *Layout) Find(name string) int {
	return slices.IndexFunc(l.Columns, func(c Column) bool { return c.Field != nil && c.Field.Name == name })
}

// ColumnsOf lists the indexes of the columns that may lead into one of an entry's own fields, or with
// "", into any.
func (l *Layout) ColumnsOf(field string) []int {
	if columns, found := l.byField[field]; found {
		return columns
	}
	return l.dynamic
}

func (l *Layout) indexByField() {
	l.byField = make(map[string][]int, len(l.Columns)+1)
	all := make([]int, len(l.Columns))
	for i, column := range l.Columns {
		if all[i] = i; column.IsDynamic() {
			l.dynamic = append(l.dynamic, i)
		} else if column.Field != nil {
			l.byField[column.Field.Path[0].Key] = append(l.byField[column.Field.Path[0].Key], i)
		}
	}
	for field, columns := range l.byField {
		l.byField[field] = append(columns, l.dynamic...)
	}
	l.byField[""] = all
}

// HeaderPos is the position for a fault of the header as a whole.
func (l *Layout) HeaderPos() diag.Pos { return l.Columns[l.Keys[0]].Pos }

func (l *Layout) headerPos(column int32) diag.Pos {
	return l.Pos(diag.Cell{Row: max(l.Header, 1), Column: column})
}

// findOverlaps finds the columns that lie inside another's field, or share a list element with one.
func (l *Layout) findOverlaps() {
	whole, fed := map[string]bool{}, map[string]bool{}
	for _, column := range l.Columns {
		if l.overlaps = l.overlaps || column.IsDynamic(); column.Field != nil {
			l.overlaps = l.overlaps || whole[column.Field.Name]
			whole[column.Field.Name] = true
			fed[column.Field.element()] = fed[column.Field.element()] || !column.isFixed()
		}
	}
	for i, column := range l.Columns {
		if column.Field == nil {
			continue
		}
		for n := 1; n < len(column.Field.Path); n++ {
			l.overlaps = l.overlaps || whole[pathName(column.Field.Path[:n])]
		}
		element := column.Field.element()
		l.Columns[i].fillsElements = column.isFixed() && element != "" && fed[element]
	}
}

func (c *Column) isFixed() bool {
	return c.value != nil && !slices.ContainsFunc(c.value.slots, func(slot int) bool { return slot != rowSlot })
}

// element names the list element that the field lies in, or is "".
func (f *Field) element() string {
	return pathName(f.Path[:1+slices.IndexFunc(f.Path, func(step Step) bool { return step.Index != 0 })])
}
