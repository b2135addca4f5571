package sheet

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/schema"
)

// maxLabelRows is how many rows of labels and types a sheet usually has above its header, at most.
const maxLabelRows = 3

// CheckAboveHeader reports data above the header. A sort that includes the header row leaves it
// there. isValid reads an entry, and tells whether it has no fault; it must report nothing itself.
func (l *Layout) CheckAboveHeader(isValid func(*Entry) bool) {
	if l.mapping.Header > 0 || l.Faulty || l.from(l.Header) == 0 {
		return
	}
	trial := *l
	trial.faults = &Reporter{Report: new(diag.List)}
	r := newRowReader(&trial)
	row := make([]Value, len(l.Columns))
	var first diag.Pos
	valid := 0
	for i := range l.from(l.Header) {
		before := trial.faults.Count
		if !r.read(i, row) || trial.faults.Count > before || !l.startsEntry(row) || l.matchesSkip(row) || l.refusedBy(row, false) != nil || l.isTitle(i) || l.marksIn(i, []string{"client", "server"}) != nil {
			continue
		}
		entry := &Entry{Row: l.rows[i].number, Rows: [][]Value{row}}
		if l.beginEntry(row); !isValid(entry) {
			continue
		}
		if valid++; valid == 1 {
			first = l.Pos(diag.Cell{Row: entry.Row, Column: int32(l.row(i)[0].column)})
		}
		if valid > maxLabelRows || !l.mayBeLabels(row) {
			l.fault(diag.New(first, diag.Ambiguous, "this row looks like data, but it is above the header in row %d", l.Header).
				WithHelp(`if sorting has moved the header, move it back to the top; if this row is a note, start it with "#", or %s`, headerHelp(l.Header)))
			return
		}
	}
}

// isTitle reports whether the grid's i-th row is a single text above a header of several columns.
func (l *Layout) isTitle(i int) bool {
	filled := slices.DeleteFunc(slices.Clone(l.row(i)), func(c gridCell) bool { return l.cell(c).IsBlank() })
	return len(l.headings) > 1 && len(filled) == 1 && !isNumber(l.cell(filled[0]).Text)
}

// mayBeLabels reports whether a row with no fault may still be labels or types. Names cannot be
// looked up while sheets are being read, so a label such as 攻击力 passes for a formula or a
// reference. A number, a date or arithmetic shows that the row is data.
func (l *Layout) mayBeLabels(row []Value) bool {
	hasNames := false
	for slot := range row {
		v := &row[slot]
		if v.IsBlank() || v.forBlank || v.At.Row == 0 {
			continue
		}
		if _, notDate := v.Date(); isNumber(v.Text) || notDate == nil {
			return false
		}
		field := l.field(slot, v)
		if field == nil || field.Type == nil {
			continue
		}
		t := field.elementType()
		if t.Short != "" && t.Form == schema.Record {
			t = t.Field(t.Short).Type
		}
		if t.Form.TakesFormula() && strings.ContainsAny(l.At(v.At).Text, ".*+") || HoldsYAML(v.Cell, field.Type) {
			return false
		}
		hasNames = hasNames || v.own != nil || t.Refers != "" || t.Form.TakesFormula() || t.Form == schema.Map || t.Form == schema.Name || t.Form == schema.Path
	}
	return hasNames
}
