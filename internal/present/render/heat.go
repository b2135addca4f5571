package render

import (
	"math"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/present/chart"
	"gasctl/internal/results"
	"gasctl/model/formula"
)

// colourByLead colours a map of win rates by who is ahead. By the rate alone, a draw would look like a loss.
func colourByLead(f *chart.Figure, losses *results.Column, all []series) {
	if losses == nil {
		return
	}
	f.Sides = true
	addNote(f, locale.Msg("The colour is wins minus losses, so draws and timeouts count for neither side."))
	for i, s := range all {
		for j, p := range s.points {
			lost, _ := losses.Shown(p.row).Number()
			if f.Series[i].Points[j].Lead = p.y - lost; p.y == 0 && lost == 0 && !f.Compact {
				f.Series[i].Points[j].Cell = f.Language.Translate("no winner")
			}
		}
	}
}

// writeCells gives all cells of a heat map the decimals of its least precise figure. A figure keeps its
// own if it would otherwise wrongly read as 0 or as 100%. A compact map has about two digits and no % signs.
func writeCells(f *chart.Figure) {
	scale, unit := 1.0, ""
	if f.Percent {
		scale, unit = 100, "%"
	}
	if f.Compact && f.Percent {
		unit = ""
		addNote(f, locale.Msg("The numbers are percentages. An empty cell is 0."))
	}
	decimals := sharedDecimals(f, scale)
	for _, s := range f.Series {
		for i := range s.Points {
			p, decimals := &s.Points[i], decimals
			if size := math.Abs(scale * p.Y); f.Compact && size > 0 {
				decimals = min(decimals, results.DecimalsFor(max(size, 1), 2))
			}
			text := results.Fixed(scale*p.Y, decimals)
			switch p.Cell = text + unit; {
			case f.Compact && text == results.Fixed(0, decimals) && p.Y > 0:
				p.Cell = "<" + results.Fixed(math.Pow10(-decimals), decimals)
			case f.Compact && f.Percent && text == "100" && p.Y < 1:
				p.Cell = ">99"
			case text == results.Fixed(0, decimals) && p.Y != 0, f.Percent && text == results.Fixed(100, decimals) && p.Y != 1, math.Abs(p.Y) >= 1e15:
				p.Cell, _, _ = strings.Cut(p.Text, " ")
			}
		}
	}
}

func sharedDecimals(f *chart.Figure, scale float64) int {
	needed, sure, greatest := 0, math.MaxInt, formula.Epsilon
	for _, s := range f.Series {
		for _, p := range s.Points {
			text, margin := results.Quantity{Value: scale * p.Y, Margin: scale * p.Error}.Parts()
			_, fraction, _ := strings.Cut(text, ".")
			if needed, greatest = max(needed, len(fraction)), max(greatest, math.Abs(p.Y)); margin != "" {
				sure = min(sure, len(fraction))
			}
		}
	}
	return min(needed, sure, max(2, results.DecimalsFor(greatest, 3)))
}
