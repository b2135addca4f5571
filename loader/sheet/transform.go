package sheet

import (
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A transform is what a mapping does to the cells of one column before anything else reads them:
// first `words`, then `scale`.
type transform struct {
	words map[string]string // by text in lower case
	scale float64           // 0 if there is none
}

// bindTransforms comes last, so that naming a column here does not make it count as read.
func (l *Layout) bindTransforms() {
	for _, entry := range l.mapping.Words {
		r := l.transformOf(entry, "words")
		r.words = map[string]string{}
		for _, word := range entry.Value.Entries() {
			text := strings.ToLower(word.Key)
			if _, twice := r.words[text]; twice {
				l.fault(diag.New(word.Pos, diag.Duplicate, "%q appears twice in these words, where letter case does not count", word.Key))
			}
			r.words[text] = word.Value.TextOr("")
		}
	}
	for _, entry := range l.mapping.Scale {
		l.transformOf(entry, "scale").scale = max(0, entry.Value.NumberOr(0))
	}
	for i := 1; i < len(l.Columns); i++ {
		if column := &l.Columns[i]; column.under > 0 && column.transform == nil {
			column.transform = l.Columns[l.slots[column.under]].transform
		}
	}
}

func (l *Layout) transformOf(entry value.Field, setting string) *transform {
	read := len(l.Columns)
	slot, found := l.slotNamed(entry.Key, entry.Pos)
	if !found {
		return new(transform)
	}
	if slot >= read && !l.Faulty {
		l.fault(diag.New(entry.Pos, diag.Conflict, "`%s` names the column %q, which fills no field", setting, entry.Key).
			WithHelp("give it a field in `columns`, or use it in `set`"))
	}
	if l.Columns[slot].transform == nil {
		l.Columns[slot].transform = new(transform)
	}
	return l.Columns[slot].transform
}

// Scale returns what the mapping divides the column's numbers by, or 0.
func (c *Column) Scale() float64 {
	if c.transform == nil {
		return 0
	}
	return c.transform.scale
}

// apply transforms one value. field is the column's field, or nil.
func (r *transform) apply(v *Value, field *Field) {
	if v.IsBlank() {
		if word := r.words[""]; word != "" && !v.covered {
			v.Cell, v.forBlank, v.repeated = r.divide(cell.Cell{Text: word, Form: cell.Typed}), true, true
		}
		return
	}
	c, known := r.translate(v.Cell)
	if known || field == nil || !field.isList() || r.scale == 0 && HoldsYAML(c, field.Type) {
		v.Cell = r.divide(c)
		return
	}
	items, fault := c.AppendSplit(nil, r.scale > 0 || field.Type.Element.Form == schema.Number)
	texts := make([]string, 0, len(items))
	for _, item := range items {
		item, _ = r.translate(item)
		text, itemFault := plainText(r.divide(item))
		if fault == nil {
			fault = itemFault
		}
		if text != "" {
			texts = append(texts, text)
		}
	}
	if v.Cell = (cell.Cell{Text: strings.Join(texts, "\n"), Form: cell.Typed}); fault != nil {
		v.Cell = fault.AsCell()
	}
}

func (r *transform) translate(c cell.Cell) (_ cell.Cell, known bool) {
	text, fault := c.Name()
	word, known := r.words[strings.ToLower(text)]
	switch {
	case !known || fault != nil:
		return c, false
	case word == "":
		return cell.Cell{}, true
	}
	return cell.Cell{Text: word, Form: cell.Typed}, true
}

func (r *transform) divide(c cell.Cell) cell.Cell {
	if r.scale == 0 || c.IsBlank() || c.IsText() && schema.Fold(c.Text) == "infinite" {
		return c
	}
	x, fault := c.Scaled(r.scale)
	if fault != nil {
		return fault.AsCell()
	}
	return cell.Cell{Text: table.FormatFloat(x), Form: cell.Divided}
}
