package sheet

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/schema"
)

// columnRange reads "$F:H" or "$F:$H". It gives 0 for anything else.
func columnRange(name string) (first, last int32) {
	from, to, _ := strings.Cut(name, ":")
	if first, last = columnLetter(from), columnLetter("$"+strings.TrimPrefix(to, "$")); first == 0 || last < first {
		return 0, 0
	}
	return first, last
}

// slotsNamed is slotNamed for a name that may be a range of columns.
func (b binder) slotsNamed(name string, pos diag.Pos) (slots []int) {
	first, last := columnRange(name)
	if first == 0 {
		if slot, found := b.slotNamed(name, pos); found {
			return []int{slot}
		}
	}
	for column := first; column <= last && first > 0; column++ {
		slots = append(slots, b.slot(column))
	}
	return slots
}

// bindSeparators gives the fields of some columns the separators of the mapping's `sep`, in place of their own.
func (b binder) bindSeparators() {
	decoder := &decode.Decoder{Report: b.fault}
	for _, entry := range b.mapping.Sep {
		slots := b.slotsNamed(entry.Key, entry.Pos)
		if slots == nil {
			continue
		}
		fields := b.fieldsFed()[slots[0]]
		if len(fields) == 0 || fields[0].Type == nil {
			b.fault(diag.New(entry.Pos, diag.Conflict, "`sep` names the column %q, but that column is not read into a list, a map or a record", entry.Key).
				WithHelp("give it such a field in `columns`"))
			continue
		}
		for _, field := range fields {
			if field.Type == nil {
				continue
			}
			if packed := decoder.Packed(field.Type, entry.Value, field.Name); packed != nil {
				field.Type = packed
			}
		}
	}
	for i := range b.Columns { // `set` passes a cell on whole, so its parts are still to be transformed
		if to := &b.Columns[i]; to.value != nil && to.value.isWholeCell() && to.isPacked() {
			from := &b.Columns[to.value.slots[0]]
			to.parts, from.feedsPacked = from, true
		}
	}
}

// isPacked reports whether the column's cells are unpacked, alone or together with others.
func (c *Column) isPacked() bool {
	return c.Field != nil && c.Field.Type != nil && (c.span != nil || c.Field.Type.IsPacked())
}

// NeedsUnpacking reports whether only Layout.Tree can read the column, because the mapping has a part in how its
// cells are unpacked.
func (c *Column) NeedsUnpacking() bool {
	return c.isPacked() && (c.span != nil || c.transform != nil || c.parts != nil && c.parts.transform != nil)
}

// unpack returns the packed value that starts at a column of the current row.
func (b *treeBuilder) unpack(slot int, field *Field) *value.Node {
	slots := b.Columns[slot].span
	if slots == nil {
		slots = []int{slot}
	}
	var cells []*value.Node
	var changes []*transform
	for _, slot := range slots {
		v, from := &b.row[slot], &b.Columns[slot]
		if from.parts != nil {
			from = from.parts
		}
		if !v.IsBlank() {
			change := from.transform
			if v.translated {
				change = &transform{scale: change.scale}
			}
			cells, changes = append(cells, &value.Node{Kind: value.Raw, Pos: b.ValuePos(slot, v), Cell: v.Cell}), append(changes, change)
		}
	}
	if b.decoder == nil {
		b.decoder = &decode.Decoder{Report: b.faults.AddBuilt, Row: func() string {
			if b.shape.Type.InTable {
				return strings.TrimSpace(b.shape.Name + " " + b.Name(b.entry))
			}
			return strconv.Quote(b.Name(b.entry))
		}}
	}
	n := b.decoder.Unpack(cells, field.Type, decode.Subject{Name: field.Name}, func(part cell.Cell, t *schema.Type, role decode.Role, i int) cell.Cell {
		if field.hasPaths && t.Scale > 0 {
			return changes[i].withScale(t.Scale).applyToPart(part, t, role, t)
		}
		return changes[i].applyToPart(part, t, role, field.Type)
	})
	if field.hasPaths {
		nestPaths(n)
	}
	return n
}

// applyToPart transforms one part of a packed cell, whose type is whole.
//
// The words are for the elements of lists and the keys of maps. Elsewhere they must not touch an amount that happens
// to be the number of an attribute, as the second 1000 is in 1000:1000. Likewise the scale is not for ids.
func (r *transform) applyToPart(part cell.Cell, t *schema.Type, role decode.Role, whole *schema.Type) cell.Cell {
	if r == nil {
		return part
	}
	if role == decode.AsElement || role == decode.AsKey || role == decode.AsField && !isAmount(t) || isAmount(t) && !isNumber(part.Text) {
		part, _ = r.translate(part)
	}
	if isAmount(t) && role != decode.AsKey && (t.Form != schema.Integer || role != decode.AsField || !whole.Contains(takesFractions)) {
		return r.divide(part)
	}
	return part
}

// withScale returns a transform that has the same words, and another scale. r may be nil.
func (r *transform) withScale(scale float64) *transform {
	if r == nil {
		return &transform{scale: scale}
	}
	return &transform{r.words, scale}
}

func isAmount(t *schema.Type) bool {
	return t.Refers == "" && (t.Form == schema.Number || t.Form == schema.Integer || t.Form.TakesFormula())
}

func takesFractions(t *schema.Type) bool { return t.Form == schema.Number || t.Form.TakesFormula() }

// startsSpan reports whether a value stands for its range of columns in the current row: it is the first new one or,
// if there is none, the first.
func (b *treeBuilder) startsSpan(slot int) bool {
	span := b.Columns[slot].span
	onlyNew := b.hasNewValue(span)
	return slot == span[slices.IndexFunc(span, func(slot int) bool { return !b.row[slot].IsBlank() && (!onlyNew || !b.row[slot].repeated) })]
}

func (b *treeBuilder) hasNewValue(slots []int) bool {
	for _, slot := range slots {
		if v := &b.row[slot]; !v.IsBlank() && !v.repeated {
			return true
		}
	}
	return false
}

func typedCell(text string) cell.Cell { return cell.Cell{Text: text, Form: cell.Typed} }
