package render

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/present/chart"
)

// A cellBlock is a figure's numbers as cells: a title, a header, and rows that each start with a label.
type cellBlock struct {
	top         int
	title, note string
	header      []any
	rows        [][]any
	format      string
	gaps        bool // whether a blank cell breaks a line
}

func (k cellBlock) bottom() int { return k.top + 1 + len(k.rows) }

// column refers to the cells of a column, counted from 1, without its header.
func (k cellBlock) column(n int) string {
	return fmt.Sprintf("'%s'!$%s$%d:$%[2]s$%[4]d", chartDataSheet, diag.ColumnLetters(n), k.top+2, k.bottom())
}

// blocksOf returns the numbers of each Excel chart that a figure needs. Excel spaces the columns of a
// column chart evenly, whatever their x, so a histogram is drawn as a line that goes up and down at
// each value. Each of its series gets its own chart, so that none hides another.
func blocksOf(f *chart.Figure) (blocks []cellBlock) {
	if f.Kind != chart.Histogram {
		return []cellBlock{newBlock(f)}
	}
	for _, s := range f.Series {
		k := cellBlock{title: f.Title, note: f.Note, header: []any{f.X, s.Name}, format: figureFormat(f)}
		if len(f.Series) > 1 {
			k.title += ": " + s.Name
		}
		for _, p := range s.Points {
			x := excelNumber(p.X)
			k.rows = append(k.rows, []any{x, 0}, []any{x, excelNumber(p.Y)}, []any{x, 0})
		}
		blocks = append(blocks, k)
	}
	return blocks
}

// newBlock has a row for each x and a column for each series.
func newBlock(f *chart.Figure) cellBlock {
	k, all := cellBlock{title: f.Title, note: f.Note, header: []any{f.X}, format: figureFormat(f)}, f.Series
	if f.Kind == chart.Bands {
		low, high := chart.Series{Name: f.Language.Translate("minimum")}, chart.Series{Name: f.Language.Translate("maximum")}
		for _, p := range all[0].Points {
			low.Points, high.Points = append(low.Points, chart.Point{X: p.X, Y: p.Min}), append(high.Points, chart.Point{X: p.X, Y: p.Max})
		}
		all = []chart.Series{{Name: f.Language.Translate("value"), Points: all[0].Points}, low, high}
	}
	label := func(p chart.Point) any { return excelNumber(p.X) }
	var labels []any
	if f.Kind == chart.Bars || f.Kind == chart.Shares {
		label = func(p chart.Point) any { return p.Label }
		for _, name := range f.Labels() {
			labels = append(labels, name)
		}
	} else {
		for _, x := range everyX(f) {
			labels = append(labels, x)
		}
	}
	rows := map[any][]any{}
	for _, l := range labels {
		rows[l] = slices.Concat([]any{l}, make([]any, len(all)))
		k.rows = append(k.rows, rows[l])
	}
	for i, s := range all {
		k.header = append(k.header, s.Name)
		for _, p := range s.Points {
			if !math.IsInf(p.Y, 0) {
				rows[label(p)][i+1] = excelNumber(p.Y)
			}
		}
	}
	k.addBreaks(all)
	return k
}

// addBreaks inserts the rows that keep Excel from joining two points with a slanted line: a corner
// before each jump, and a blank row in each gap that has none.
func (k *cellBlock) addBreaks(all []chart.Series) {
	before, previous := map[any][]any{}, map[any]any{} // by the x of a row: the row to insert, and the x above
	for i := 1; i < len(k.rows); i++ {
		previous[k.rows[i][0]] = k.rows[i-1][0]
	}
	for i, s := range all {
		for j, p := range s.Points {
			x := excelNumber(p.X)
			if k.gaps = k.gaps || p.Gap; !p.Jump && (!p.Gap || previous[x] != excelNumber(s.Points[j-1].X)) {
				continue
			}
			if before[x] == nil {
				before[x] = make([]any, 1+len(all))
			}
			if before[x][0] = excelNumber(s.Points[j-1].X) + 1; p.Jump {
				before[x][0], before[x][i+1] = x, excelNumber(s.Points[j-1].Y)
			}
		}
	}
	var rows [][]any
	for _, row := range k.rows {
		if inserted := before[row[0]]; inserted != nil {
			rows = append(rows, inserted)
		}
		rows = append(rows, row)
	}
	k.rows = rows
}

// everyX lists the x of all series.
func everyX(f *chart.Figure) []float64 {
	var xs []float64
	for _, s := range f.Series {
		for _, p := range s.Points {
			xs = append(xs, excelNumber(p.X))
		}
	}
	slices.Sort(xs)
	return slices.Compact(xs)
}

func (b *workbook) addBlock(sheet string, k cellBlock) {
	b.recordError(b.SetCellStr(sheet, cellName(1, k.top), strings.TrimSuffix(k.title+". "+k.note, ". ")))
	b.recordError(b.SetSheetRow(sheet, cellName(1, k.top+1), &k.header))
	b.recordError(b.SetCellStyle(sheet, cellName(1, k.top+1), cellName(len(k.header), k.top+1), b.figureHeader))
	for i := range k.rows {
		b.recordError(b.SetSheetRow(sheet, cellName(1, k.top+2+i), &k.rows[i]))
	}
	b.recordError(b.SetCellStyle(sheet, cellName(2, k.top+2), cellName(len(k.header), k.bottom()), b.style(k.format)))
}
