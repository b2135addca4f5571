package sheet

import (
	"cmp"
	"strconv"

	"gasctl/schema"
)

// A Conversion says how the cells of one column of a sheet become the values of one field.
type Conversion struct {
	Column   int32             // in the sheet
	Field    *Field            // nil if each row names its own field
	Scale    float64           // what the mapping divides the numbers by; 1 if it has no scale
	Words    map[string]string // what the mapping's `words` put for a text, by that text in lower case
	Template string            // the text of `set` that the cell is a part of; "" if the cell is the whole value
}

// Conversions lists one for each column and each field that the column feeds.
func (l *Layout) Conversions() []Conversion {
	conversions := make([]Conversion, 0, len(l.Columns))
	add := func(from *Column, to *Field, template string) {
		c := Conversion{Column: from.Number, Field: to, Scale: cmp.Or(from.Scale(), 1), Template: template}
		if from.rework != nil {
			c.Words = from.rework.words
		}
		conversions = append(conversions, c)
	}
	for i := range l.Columns {
		switch column := &l.Columns[i]; {
		case column.value == nil && column.Field != nil:
			add(column, column.Field, "")
		case column.value == nil:
		case column.value.isWholeCell():
			add(&l.Columns[column.value.slots[0]], column.Field, "")
		default:
			for _, slot := range column.value.slots {
				if slot != rowSlot {
					add(&l.Columns[slot], column.Field, column.value.written)
				}
			}
		}
	}
	return conversions
}

// Holds reports whether the value at a path, which starts below the row's key, is the field or lies in it.
func (f *Field) Holds(path []string) bool {
	if f == nil || len(path) < len(f.Path) {
		return false
	}
	for i, step := range f.Path {
		if step.Index == 0 && schema.Fold(step.Key) != schema.Fold(path[i]) ||
			step.Index != 0 && step.Index != eachRow && strconv.Itoa(step.Index) != path[i] {
			return false
		}
	}
	return true
}
