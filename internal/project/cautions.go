package project

import (
	"strconv"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/loader"
	"gasctl/table"
)

// Cautions says how a what-if on some paths relates to the cells that hold their values: a mapping
// changes the number, or Excel's formulas are involved.
func (f *Folder) Cautions(paths ...string) (sentences []locale.Message) {
	if f == nil || len(paths) == 0 {
		return nil
	}
	values := f.Values()
	for _, path := range paths {
		if node, _ := values.Find(path); node != nil {
			for _, transform := range values.CellTransforms(node.Pos) {
				sentences = append(sentences, describeTransform(node.Pos, transform))
			}
		}
		cells, own, dependents := values.Formulas(path)
		for _, pos := range own {
			sentences = append(sentences, locale.Msg("{0} holds a formula, which a number would replace.", pos))
		}
		if len(dependents) == 0 {
			continue
		}
		place := cells[0]
		effect := locale.Msg("A what-if recalculates such formulas.")
		if f.keepsSaved {
			effect = locale.Msg("With --keep-saved no formula is recalculated, so editing the cell can change more than is shown here.")
		}
		sentences = append(sentences, locale.Sentences(locale.Msg("{0} is read by a formula in {1}.", place, listCells(dependents, place)), effect))
	}
	return sentences
}

func describeTransform(cell diag.Pos, t loader.CellTransform) locale.Message {
	if t.Template != "" {
		return locale.Msg("{0} goes through {1} in `set`, so a number written there is not the field's value.", cell, strconv.Quote(t.Template))
	}
	return locale.Msg("{0} is divided by {1} when it is read, so write {1} times the value there.", cell, table.FormatFloat(t.Scale))
}

// listCells names the first few cells, as they are seen from another.
func listCells(cells []diag.Pos, from diag.Pos) locale.Message {
	const most = 8
	var names []string
	for _, pos := range cells[:min(len(cells), most)] {
		name := pos.Cell.String()
		if pos.File() != from.File() {
			name = pos.String()
		} else if pos.Sheet() != from.Sheet() {
			name = "[" + pos.Sheet() + "]" + name
		}
		names = append(names, name)
	}
	if more := len(cells) - most; more > 0 {
		return locale.Msg("{0} and {1}", locale.List(names), locale.Msg("{0} more##after a list of names", more))
	}
	return locale.List(names)
}
