package sheet

import (
	"maps"
	"slices"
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
func (b binder) bindTransforms() {
	var common map[string]string
	for _, entry := range b.mapping.Words {
		words := map[string]string{}
		for _, word := range entry.Value.Entries() {
			text := strings.ToLower(word.Key)
			if _, twice := words[text]; twice {
				b.fault(diag.New(word.Pos, diag.Duplicate, "%q appears twice in these `words`; upper and lower case count as the same", word.Key))
			}
			words[text] = word.Value.TextOr("")
		}
		if entry.Key == everyColumn {
			common = words
			continue
		}
		for _, r := range b.transformsOf(entry, "words") {
			r.words = words
		}
	}
	for _, entry := range b.mapping.columnScales() {
		for _, r := range b.transformsOf(entry, "scale") {
			r.scale = max(0, entry.Value.NumberOr(0))
		}
	}
	for i := 1; i < len(b.Columns); i++ {
		if column := &b.Columns[i]; column.under > 0 && column.transform == nil {
			column.transform = b.Columns[b.slots[column.under]].transform
		}
	}
	for i := 0; i < len(b.Columns) && common != nil; i++ {
		if column := &b.Columns[i]; column.Number > 0 {
			column.transform = column.transform.withCommon(common)
		}
	}
}

// withCommon returns a transform that also has the words for every column. Its own words win. r may be nil.
func (r *transform) withCommon(common map[string]string) *transform {
	if r == nil {
		return &transform{words: common}
	}
	words := maps.Clone(common)
	maps.Copy(words, r.words)
	return &transform{words, r.scale}
}

// transformsOf returns the transform of each column that an entry of a setting names.
func (b binder) transformsOf(entry value.Field, setting string) (transforms []*transform) {
	read := len(b.Columns)
	for _, slot := range b.slotsNamed(entry.Key, entry.Pos) {
		if slot >= read && !b.Faulty {
			b.fault(diag.New(entry.Pos, diag.Conflict, "`%s` names the column %q, but that column is not read into any field", setting, entry.Key).
				WithHelp("give it a field in `columns`, or use it in `set`"))
		}
		if b.Columns[slot].transform == nil {
			b.Columns[slot].transform = new(transform)
		}
		transforms = append(transforms, b.Columns[slot].transform)
	}
	return transforms
}

// Scale returns what the mapping divides the column's numbers by, or 0.
func (c *Column) Scale() float64 {
	if c.transform == nil {
		return 0
	}
	return c.transform.scale
}

// apply transforms one value of a column. The parts of a packed cell are left for applyToPart.
func (r *transform) apply(v *Value, column *Column) {
	field := column.Field
	if column.isPacked() || column.feedsPacked {
		blank := v.IsBlank()
		if c, known := r.translate(v.Cell); known && !v.covered {
			v.Cell, v.translated, v.forBlank, v.repeated = c, true, blank, v.repeated || blank
		}
		return
	}
	if v.IsBlank() {
		if word := r.words[""]; word != "" && !v.covered {
			v.Cell, v.forBlank, v.repeated = r.divide(cell.Cell{Text: word, Form: cell.Typed}), true, true
		}
		return
	}
	c, known := r.translate(v.Cell)
	isFlags := field != nil && field.Type != nil && field.Type.Form == schema.Flags
	if known || field == nil || !field.isList() && !isFlags || r.scale == 0 && HoldsYAML(c, field.Type) {
		v.Cell = r.divide(c)
		return
	}
	items, fault := c.AppendSplit(nil, r.scale > 0 || field.elementType().Form == schema.Number)
	if r.scale == 0 && fault == nil && !slices.ContainsFunc(items, r.knows) {
		return
	}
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

func (r *transform) knows(c cell.Cell) bool {
	_, known := r.translate(c)
	return known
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
