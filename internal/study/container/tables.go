package container

import (
	"image"
	"strconv"

	"gasctl/internal/locale"
	"gasctl/internal/present/chart"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/inventory"
	"gasctl/sim/stats"
	"gasctl/table"
)

// resultLabels are what people call the results of steps.
var resultLabels = map[string]locale.Message{
	"done": locale.Msg("done##a step"), inventory.Refused.String(): locale.Msg("refused##a step"), inventory.Put.String(): locale.Msg("placed##a step"),
	"stacked": locale.Msg("stacked##a step"), "swapped": locale.Msg("swapped##a step"), inventory.Partial.String(): locale.Msg("partial##a step"),
}

// answer says whether everything fits, and which step is the first that does not succeed.
func answer(r *results.Result) {
	rows, container := r.Table("summary").Rows("cells", "used", "fits"), r.Subject(0, locale.Msg("the container"))
	r.Answer.Add(rows.Summarize(func(i int) locale.Message {
		switch fits := rows.Table.Column("fits").Shown(rows.Index[i]); {
		case fits.Kind == table.NullKind:
			return locale.Msg("it is not known whether everything can fit in {0}", container)
		case fits.Int == 0:
			return locale.Msg("not everything found room in {0}", container)
		}
		return locale.Msg("everything fits in {0}", container)
	})...)
	if rows.Len() != 1 {
		return
	}
	steps := r.Table("steps").Rows("step", "reason")
	if failed := steps.Where(func(row int) bool { return !steps.Text("reason", row).IsZero() }); failed.Len() > 0 {
		r.Answer.Add(locale.Msg("step {0} is the first that does not fully succeed: {1}", steps.Text("step", failed.First()), steps.Text("reason", failed.First())))
	}
	r.Answer.Add(locale.Msg("cells in use: {0} of {1}", rows.Span("used"), rows.Span("cells")))
}

func (r *run) report(into *results.Result, fits results.Cell) error {
	ints := func(name string, label locale.Message) results.Column { return results.Ints(name).WithLabel(label) }
	item, count := study.ItemColumn, ints("count", locale.Msg("count##of items"))
	into.Subjects = []locale.Message{results.Name(&r.container.Asset).Message()}
	into.AddTable("summary", ints("cells", locale.Msg("cells##of a container")), ints("used", locale.Msg("cells used")),
		results.Column{Name: "fits", Label: locale.Msg("everything fits"), Type: table.Bool}).WithLabel(study.SummaryLabel).AsDetail().
		Add(results.Int(r.container.Shape.Area()), results.Int(r.bag.Used()), fits)

	steps := into.AddTable("steps", ints("step", locale.Msg("step##with a container")), item, results.Texts("result").WithLabel(locale.Msg("result")),
		ints("left", locale.Msg("left over")), results.Names("displaced", schema.Items).WithLabel(locale.Msg("displaced")),
		results.Texts("reason").WithLabel(locale.Msg("reason"))).WithLabel(locale.Msg("steps##with a container"))
	for i, done := range r.done {
		steps.Add(results.Int(i+1), r.name(done.item), results.Term(done.result, resultLabels[done.result]), results.Int(done.left), r.name(done.displaced),
			results.Term(done.reason.String(), done.reason))
	}

	var all []*inventory.Item
	contents := into.AddTable("contents", item, count, results.Ints("x"), results.Ints("y"), ints("width", locale.Msg("width")), ints("height", locale.Msg("height")),
		study.RarityColumn, results.Column{Name: "identified", Label: locale.Msg("identified"), Type: table.Bool}, study.AffixesColumn,
		ints("rotation", locale.Msg("rotation##of an item"))).WithLabel(locale.Msg("contents"))
	for _, p := range r.bag.Contents() {
		shape, shown := r.game.Items[p.ID].Shape.Rotated(p.Rotation), p.Affixes
		if all = append(all, p.Item); !p.Identified {
			shown = nil
		}
		contents.Add(r.name(p.Item), results.Int(p.Count), results.Int(p.X), results.Int(p.Y), results.Int(shape.Width), results.Int(shape.Height),
			study.Rarity(r.game, p.Rarity), results.Bool(p.Identified), study.Affixes(r.game, shown), results.Int(p.Rotation))
	}
	into.Charts = []results.Chart{{Kind: results.Picture, Table: contents.Name, Title: contents.Label, Figure: &chart.Figure{Kind: chart.Grid, Board: r.board()}}}

	equipped := into.AddTable("equipped", results.Texts("slot").WithLabel(locale.Msg("slot")), item).WithLabel(locale.Msg("equipped"))
	for _, worn := range r.bag.Equipped() {
		all = append(all, worn)
		equipped.Add(results.Text(r.game.Slots[r.game.Items[worn.ID].Slot].Name), r.name(worn))
	}

	held := into.AddTable("held", item, count).WithLabel(locale.Msg("held"))
	for _, each := range r.bag.Held() {
		all = append(all, each)
		held.Add(r.name(each), results.Int(each.Count))
	}

	// The rolls are what differs from one drop to the next: the modifiers of affixes, and an item's own random ones.
	rolls := into.AddTable("rolls", item, study.AffixColumn, results.Texts("attribute").WithLabel(study.AttributeColumn.Label), study.OpColumn, study.MagnitudeColumn)
	rolls.Label = locale.Msg("rolled modifiers")
	for _, each := range all {
		modifiers, err := r.dropper.Modifiers(each)
		if err != nil {
			return err
		}
		for _, m := range modifiers {
			var affix results.Cell
			if m.Affix != model.None {
				affix = results.Name(&r.game.Affixes[m.Affix].Asset)
			} else if !m.Rolled {
				continue
			}
			rolls.Add(r.name(each), affix, results.Text(r.game.Attributes[m.Attribute].Name), results.Text(m.Op.Words()[m.Op]), results.Float(stats.Shorten(m.Value)))
		}
	}
	return nil
}

func (r *run) name(item *inventory.Item) results.Cell {
	if item == nil {
		return results.Cell{}
	}
	return results.Name(&r.game.Items[item.ID].Asset)
}

func (r *run) board() *chart.Board {
	shape := &r.container.Shape
	board := &chart.Board{Size: image.Pt(int(shape.Width), int(shape.Height)), Cells: cellsOf(shape, 0, 0)}
	for _, p := range r.bag.Contents() {
		name := r.name(p.Item).String()
		piece := chart.Piece{Name: name, Tip: name, Cells: cellsOf(r.game.Items[p.ID].Shape.Rotated(p.Rotation), p.X, p.Y)}
		if p.Count != 1 {
			piece.Count = strconv.FormatInt(p.Count, 10)
			piece.Tip += " x" + piece.Count
		}
		if p.Rarity != model.None {
			piece.Tip += " (" + study.Rarity(r.game, p.Rarity).String() + ")"
		}
		board.Pieces = append(board.Pieces, piece)
	}
	return board
}

// cellsOf lists the cells that a shape covers if its top left corner is at left, top.
func cellsOf(shape *model.Shape, left, top int32) (cells []image.Point) {
	for i := range shape.Width * shape.Height {
		if x, y := i%shape.Width, i/shape.Width; shape.Has(x, y) {
			cells = append(cells, image.Pt(int(left+x), int(top+y)))
		}
	}
	return cells
}
