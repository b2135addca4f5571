package container

import (
	"image"
	"strconv"

	"gasctl/internal/present/chart"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/inventory"
	"gasctl/sim/stats"
	"gasctl/table"
)

func (r *run) report(into *results.Result, fits results.Cell) error {
	ints, item := results.Ints, results.Names("item", schema.Items)
	into.AddTable("summary", ints("cells"), ints("used"), results.Column{Name: "fits", Type: table.Bool}).
		Add(results.Int(r.container.Shape.Area()), results.Int(r.bag.Used()), fits)

	steps := into.AddTable("steps", ints("step"), item, results.Texts("result"), ints("left"), results.Names("displaced", schema.Items), results.Texts("reason"))
	for i, done := range r.done {
		steps.Add(results.Int(i+1), r.name(done.item), results.Text(done.result), results.Int(done.left), r.name(done.displaced), results.Text(done.reason))
	}

	var all []*inventory.Item
	contents := into.AddTable("contents", item, ints("count"), ints("x"), ints("y"), ints("width"), ints("height"),
		results.Names("rarity", schema.Rarities), results.Column{Name: "identified", Type: table.Bool}, study.AffixesColumn, ints("rotation"))
	for _, p := range r.bag.Contents() {
		shape, shown := r.game.Items[p.ID].Shape.Rotated(p.Rotation), p.Affixes
		if all = append(all, p.Item); !p.Identified {
			shown = nil
		}
		contents.Add(r.name(p.Item), results.Int(p.Count), results.Int(p.X), results.Int(p.Y), results.Int(shape.Width), results.Int(shape.Height),
			study.Rarity(r.game, p.Rarity), results.Bool(p.Identified), study.Affixes(r.game, shown), results.Int(p.Rotation))
	}
	into.Charts = []results.Chart{{Kind: results.Picture, Table: contents.Name, Figure: &chart.Figure{Kind: chart.Grid, Title: contents.Name, Board: r.board()}}}

	equipped := into.AddTable("equipped", results.Texts("slot"), item)
	for _, worn := range r.bag.Equipped() {
		all = append(all, worn)
		equipped.Add(results.Text(r.game.Slots[r.game.Items[worn.ID].Slot].Name), r.name(worn))
	}

	held := into.AddTable("held", item, ints("count"))
	for _, each := range r.bag.Held() {
		all = append(all, each)
		held.Add(r.name(each), results.Int(each.Count))
	}

	// The rolls are what differs from one drop to the next: the modifiers of affixes, and an item's own random ones.
	rolls := into.AddTable("rolls", item, results.Names("affix", schema.Affixes), results.Texts("attribute"), results.Texts("op"), results.Column{Name: "magnitude"})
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
