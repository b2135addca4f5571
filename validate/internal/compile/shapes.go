package compile

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
)

var oneCell = model.Shape{Width: 1, Height: 1}

// compileShape compiles an asset's `size` or `shape`.
func compileShape(a *asset) model.Shape {
	size, rows := a.Get("size"), a.Get("shape")
	switch {
	case size != nil && a.refuse(a.Value, "cannot be used with size", "remove `size`; the shape already gives the size", "shape"):
		return oneCell
	case size.Is(value.Map):
		return rectangle(a, size, size.Get("width").NumberOr(1), size.Get("height").NumberOr(1))
	case rows.Is(value.List) && len(rows.Texts()) == len(rows.Items):
		return drawnShape(a, rows)
	}
	return oneCell
}

func rectangle(a *asset, at *value.Node, across, down float64) model.Shape {
	switch {
	case max(across, down) > model.MaxGridSide:
		a.fail(diag.New(at.Pos, diag.Limit, "a grid can be at most %d by %[1]d", model.MaxGridSide))
	case min(across, down) >= 1:
		return model.Shape{Width: int32(across), Height: int32(down)}
	}
	return oneCell // the schema has reported a side below 1
}

func drawnShape(a *asset, rows *value.Node) model.Shape {
	var cells []bool
	across := 0
	for i, row := range rows.Items {
		text := strings.ToUpper(formula.Narrow(strings.TrimSpace(row.Text)))
		if strings.Trim(text, "X.") != "" {
			a.fail(diag.New(row.Pos, diag.WrongType, "a row of a shape may contain only X for a cell and . for a gap, but this row is %q", row.Text))
			return oneCell
		}
		if i > 0 && len(text) != across {
			a.fail(diag.New(row.Pos, diag.WrongType, "this row of the shape is %d wide, and the first is %d", len(text), across).
				WithHelp("fill the gaps with ."))
			return oneCell
		}
		across = len(text)
		for _, mark := range text {
			cells = append(cells, mark == 'X')
		}
	}
	if !slices.Contains(cells, true) {
		a.fail(diag.New(rows.Pos, diag.OutOfRange, "a shape needs at least one X"))
		return oneCell
	}
	shape := rectangle(a, rows, float64(across), float64(len(rows.Items)))
	if slices.Contains(cells, false) && len(cells) == int(shape.Width*shape.Height) {
		shape.Cells = cells
	}
	return shape
}
