package sheet

import (
	"gasctl/diag"
	"gasctl/loader/cell"
)

// slot returns the index in Columns of a column of the sheet, and adds it if need be.
func (l *Layout) slot(column int32) int {
	if slot, found := l.slots[column]; found && slot != unread {
		return slot
	}
	l.slots[column] = len(l.Columns)
	l.Columns = append(l.Columns, Column{Pos: l.headerPos(column), named: l.headerPos(column), Number: column})
	return len(l.Columns) - 1
}

// slotNamed is slot for a column that the mapping names at pos, by its header or its letter.
func (l *Layout) slotNamed(name string, pos diag.Pos) (int, bool) {
	if l.headed == nil {
		l.headed = byLooseText(l.headings)
	}
	var exact, loose []int32
	for _, h := range l.headed[looseText(name)] {
		switch {
		case h.mergedLeft:
		case h.text() == name:
			exact = append(exact, h.column)
		default:
			loose = append(loose, h.column)
		}
	}
	if exact == nil {
		exact = loose
	}
	switch letter := columnLetter(name); {
	case letter > 0 && exact == nil:
		return l.slot(letter), true
	case exact == nil:
		// A similar header that would be ignored is more likely a typo than another column.
		if fault := l.noColumn(name, pos); l.shape.Absent == nil || fault.Help != "" && l.mapping.IgnoreOthers {
			l.fault(fault)
		} else {
			l.shape.Absent[pos] = fault
		}
		return 0, false
	case len(exact) > 1:
		l.fault(diag.New(l.headerPos(exact[1]), diag.Duplicate, "the header %q appears twice; it is also in %s", name, l.headerPos(exact[0]).Cell).
			WithHelp("name the one you mean by its letter, such as $%s", diag.ColumnLetters(int(exact[0]))))
	}
	return l.slot(exact[0]), true
}

// slotOrBlank is slotNamed, with a column of blanks for one that the sheet lacks.
func (b binder) slotOrBlank(name string, pos diag.Pos) int {
	slot, found := b.slotNamed(name, pos)
	if !found {
		slot, b.Columns = len(b.Columns), append(b.Columns, Column{Pos: pos})
	}
	return slot
}

// mappedField resolves a field that the mapping names at pos.
func (b binder) mappedField(name string, pos diag.Pos) *Field {
	field, meant, fault := b.shape.resolveOrGuess(cell.Cell{Text: name, Form: cell.Typed}, true)
	if b.mayBeUnreadAttribute(fault) {
		b.Faulty = true
	} else if fault != nil {
		if meant == "" {
			fault.Help = ""
		}
		b.fault(fault.At(pos, "the field"))
	}
	return field
}

// mayBeUnreadAttribute returns true for an unknown field that may only follow from a fault elsewhere.
func (b binder) mayBeUnreadAttribute(fault *cell.Fault) bool {
	return fault != nil && fault.Code == diag.UnknownField && b.shape.Partial
}

func (b binder) bindRenamed() {
	for _, entry := range b.mapping.Columns {
		var field *Field
		slots, name := b.slotsNamed(entry.Key, entry.Pos), entry.Value.TextOr("#")
		if !MarksNotes(name) && (slots != nil || b.shape.Absent != nil) {
			field = b.mappedField(name, entry.Value.Pos)
		}
		for _, slot := range slots {
			column := &b.Columns[slot]
			if column.Field != nil {
				b.fault(diag.New(entry.Pos, diag.Duplicate, "`columns` names the column %s twice", diag.ColumnLetters(int(column.Number))))
			}
			if MarksNotes(name) {
				b.slots[column.Number] = unread
				continue
			}
			column.Field, column.named = field, entry.Value.Pos
			if first, _ := columnRange(entry.Key); first > 0 && field != nil && field.Type != nil {
				column.span = slots
			} else if first > 0 && field != nil && len(slots) > 1 {
				b.fault(diag.New(entry.Pos, diag.Conflict, "%s is the key, so it takes one column", field.Name))
			}
		}
	}
}

// bindSet returns the columns that `set` makes.
func (b binder) bindSet() (made []Column) {
	for _, entry := range b.mapping.Set {
		column := Column{Pos: entry.Value.Pos, named: entry.Pos, value: b.template(entry.Value.Text, entry.Value.Pos)}
		if placeholder.MatchString(entry.Key) {
			column.path = b.template(entry.Key, entry.Pos)
		} else {
			column.Field = b.mappedField(entry.Key, entry.Pos)
		}
		made = append(made, column)
	}
	return made
}

func (b binder) template(text string, pos diag.Pos) *template {
	t := &template{written: text, texts: placeholder.Split(text, -1)}
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		slot := rowSlot
		if name := cell.Trim(match[1]); name != rowPlaceholder {
			slot = b.slotOrBlank(name, pos)
		}
		t.slots = append(t.slots, slot)
	}
	return t
}

// bindHeadings gives a field to each column that the mapping has not.
func (b binder) bindHeadings() {
	mapped := map[string]bool{}
	for _, column := range b.Columns {
		if column.Field != nil {
			mapped[column.Field.Name] = true
		}
	}
	var ignored []heading
	var duplicates map[int32]bool
	if b.mapping.IgnoreOthers {
		duplicates = b.looseDuplicates()
	}
	guesses := map[int32]string{}
	for _, h := range b.headings {
		slot, known := b.slots[h.column]
		if known && (slot == unread || b.Columns[slot].Field != nil) {
			continue
		}
		if !known {
			b.slots[h.column] = unread
		}
		if h.mergedLeft {
			b.bindMerged(h.column, known)
			continue
		}
		if isNote(h.Cell) {
			continue
		}
		field, meant, fault := b.shape.resolveOrGuess(h.Cell, !b.mapping.IgnoreOthers && !known)
		unusable := fault != nil || mapped[field.Name] || duplicates[h.column]
		switch {
		case unusable && known:
		case unusable && b.mapping.IgnoreOthers:
			b.Ignores, ignored = true, append(ignored, h)
		case fault == nil:
			slot := b.slot(h.column)
			b.Columns[slot].Field = field
		case b.mayBeUnreadAttribute(fault):
			b.Faulty = true
		default:
			if row := b.lowerHeader(h); row > 0 {
				fault.Help = "the header is several rows high; " + headerHelp(row)
			} else if meant == "" && fault.Code == diag.UnknownField && len(b.mapping.headers()) > 0 {
				fault.Help = "in this sheet's entry in `sheets`, give it a field under `columns`, or write `other_columns: ignore`"
			}
			b.fault(fault.At(b.headerPos(h.column), "the header"))
			guesses[h.column] = meant
		}
	}
	for _, h := range b.headings {
		if meant := guesses[h.column]; meant != "" {
			if field, fault := b.shape.resolve(cell.Cell{Text: meant, Form: cell.Typed}); fault == nil && b.Find(field.Name) < 0 {
				slot := b.slot(h.column)
				b.Columns[slot].Field, b.Columns[slot].Broken = field, true
			}
		}
	}
	if ignored != nil {
		b.refuseNearMisses(ignored)
	}
}

// bindMerged binds a column whose header is merged with the one on its left. A list or a map takes all such columns. Any
// other field takes only the first, and the rest have no header.
func (b binder) bindMerged(column int32, known bool) {
	left, headed := b.slots[column-1]
	switch {
	case known || headed && left == unread:
	case headed && b.Columns[left].Field != nil && grows(b.Columns[left].Field.Type) && b.Columns[left].span == nil:
		field, slot := b.Columns[left].Field, b.slot(column)
		b.Columns[slot].Field, b.Columns[slot].under = field, column-1
	default:
		delete(b.slots, column)
	}
}

func (b binder) refuseRepeats() {
	first := map[string]*Column{}
	for i := range b.Columns {
		column := &b.Columns[i]
		if column.Field == nil {
			continue
		}
		switch other := first[column.Field.Name]; {
		case other == nil:
			first[column.Field.Name] = column
		case other.Field != column.Field: // the same only under a merged header
			b.fault(diag.New(column.Pos, diag.Duplicate, "%q has two columns; the other is at %s", column.Field.Name, other.Pos))
			column.Field = nil
		}
	}
}
