package sheet

import (
	"slices"

	"gasctl/diag"
)

// A Choice records which rows of a sheet a mapping with `keep` is for. It is complete once the entries are read.
type Choice struct {
	Kept   map[int32]bool // by the number of the row
	Passed []PassedRow
}

// A PassedRow is a row that is for another mapping, or for none.
type PassedRow struct {
	Row int32
	Pos diag.Pos // of the cell that decided so
}

// bindKeep returns the rules of each column that `keep` names.
func (b binder) bindKeep() (columns [][]skipRule) {
	for i, entry := range b.mapping.Keep {
		if i == 0 || entry.Key != b.mapping.Keep[i-1].Key {
			columns = append(columns, nil)
		}
		rule := skipRule{slot: b.slotOrBlank(entry.Key, entry.Pos), value: typedCell(entry.Value.TextOr(""))}
		columns[len(columns)-1] = append(columns[len(columns)-1], rule)
	}
	if columns != nil {
		b.Choice = &Choice{Kept: map[int32]bool{}}
	}
	return columns
}

// refusedBy returns the value for which `keep` passes over a row, or nil. A row that adds to the lists of another
// may leave its cells blank.
func (l *Layout) refusedBy(row []Value, adds bool) *Value {
	for _, rules := range l.keeps {
		v := &row[rules[0].slot]
		if adds && (v.IsBlank() || v.forBlank) {
			continue
		}
		if !slices.ContainsFunc(rules, func(rule skipRule) bool { return rule.matches(v.Cell) }) {
			return v
		}
	}
	return nil
}

// keepsRow reports whether a row is for this mapping. A row that adds to the lists of another is only if that one is.
func (r *rowReader) keepsRow(row []Value, number int32, adds bool) bool {
	if r.Choice == nil {
		return true
	}
	v, quiet := r.refusedBy(row, adds), r.matchesSkip(row)
	if !adds {
		r.passing = v != nil
	} else if v == nil && r.passing { // the row above has the warning, unless this one names its own item
		v = &row[r.keeps[0][0].slot]
		quiet = quiet || v.IsBlank() || v.repeated
	}
	switch {
	case v == nil:
		r.Choice.Kept[number] = true
	case quiet:
	case v.Broken() != nil:
		r.faults.Add(r.Pos(v.At), v.Broken(), "the cell that says whether to keep this row")
	default:
		r.Choice.Passed = append(r.Choice.Passed, PassedRow{number, r.Pos(diag.Cell{Row: number, Column: max(1, v.At.Column)})})
	}
	return v == nil
}
