package render

import (
	"math"
	"strings"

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
	f.Note = strings.TrimSpace(f.Note + " The colour is wins less losses, so draws and timeouts count for neither side.")
	for i, s := range all {
		for j, p := range s.points {
			lost, _ := losses.Shown(p.row).Number()
			f.Series[i].Points[j].Lead = p.y - lost
		}
	}
}

// writeCells gives all cells of a heat map the decimals of its least precise figure. A figure keeps its
// own if it would otherwise wrongly read as 0 or as 100%.
func writeCells(f *chart.Figure, percent bool) {
	scale, unit := 1.0, ""
	if percent {
		scale, unit = 100, "%"
	}
	needed, sure, greatest := 0, math.MaxInt, formula.Epsilon
	for _, s := range f.Series {
		for _, p := range s.Points {
			text, margin := withMargin(scale*p.Y, scale*p.Error)
			_, fraction, _ := strings.Cut(text, ".")
			if needed, greatest = max(needed, len(fraction)), max(greatest, math.Abs(p.Y)); margin != "" {
				sure = min(sure, len(fraction))
			}
		}
	}
	decimals := min(needed, sure, max(2, results.DecimalsFor(greatest, 3)))
	for _, s := range f.Series {
		for i := range s.Points {
			p := &s.Points[i]
			text := results.Fixed(scale*p.Y, decimals)
			if p.Cell = text + unit; text == results.Fixed(0, decimals) && p.Y != 0 || percent && text == results.Fixed(100, decimals) && p.Y != 1 || math.Abs(p.Y) >= 1e15 {
				p.Cell, _, _ = strings.Cut(p.Text, " ±")
			}
		}
	}
}
