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

// HeaderPos is the position for a fault of the header as a whole.
func (l *Layout) HeaderPos() diag.Pos { return l.Columns[l.Keys[0]].Pos }

func (l *Layout) headerPos(column int32) diag.Pos {
	return l.Pos(diag.Cell{Row: max(l.Header, 1), Column: column})
}

func (c *Column) isFixed() bool {
	return c.value != nil && !slices.ContainsFunc(c.value.slots, func(slot int) bool { return slot != rowSlot })
}
