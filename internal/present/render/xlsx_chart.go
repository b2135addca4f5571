package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/xuri/excelize/v2"

	"gasctl/diag"
	"gasctl/internal/present/chart"
	"gasctl/model/formula"
)

// The sheets that follow the tables. A chart of Excel's needs each series in one range of cells,
// which a table with several series does not have, so their numbers are laid out again.
const (
	chartSheet     = "charts"
	chartDataSheet = "chart data"
	heatSheet      = "heat maps"
)

// excelColours are those of a page's light theme.
var excelColours = [chart.Colours]string{"2F6FDB", "E0692B", "13996B", "C73E7C", "7C5CD6", "B88A00", "1497B5", "6B7280"}

// addFigures adds those that Excel can draw: as its own charts, or as cells with a colour scale.
func (b *workbook) addFigures(figures []chart.Figure) {
	const rowsEach, columnsEach = 19, 9 // that a chart covers
	charts := slices.DeleteFunc(slices.Clone(figures), func(f chart.Figure) bool { return f.Kind == chart.Heat || len(f.Series) == 0 })
	if len(charts) > 0 {
		b.addSheet(chartSheet)
		b.addSheet(chartDataSheet)
		b.recordError(b.SetSheetView(chartSheet, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
		b.recordError(b.SetPageLayout(chartSheet, &excelize.PageLayoutOptions{Orientation: new("portrait")}))
		b.recordError(b.SetColWidth(chartDataSheet, "A", "Q", 18))
	}
	top, placed := 1, 0
	for _, f := range charts {
		for _, block := range blocksOf(&f) {
			block.top = top
			b.addBlock(chartDataSheet, block)
			b.recordError(b.AddChart(chartSheet, cellName(1+placed%2*columnsEach, 1+placed/2*rowsEach), excelChart(&f, block)))
			top, placed = block.bottom()+2, placed+1
		}
	}

	top = 1
	for _, f := range figures {
		if f.Kind == chart.Heat {
			top = b.addHeat(&f, top, false) + 2
		}
		if f.Sides {
			top = b.addHeat(&f, top, true) + 2
		}
	}
}

// scaleAxes keeps Excel from extending the axes to levels that do not exist, or to chances above 100%.
func scaleAxes(c *excelize.Chart, f *chart.Figure) {
	if f.Kind != chart.Bars && f.Kind != chart.Shares {
		xs := everyX(f)
		low, high, step := f.XRange()
		if first, last := xs[0], xs[len(xs)-1]; f.Kind != chart.Histogram && first == math.Trunc(first) && step >= 1 && first < last {
			low, high = first, last
		} else { // Excel counts its ticks from the end
			low, high = math.Floor(low/step)*step, math.Ceil(high/step)*step
			if f.Kind == chart.Bands { // of one level
				low = max(low, 1)
			} else if first >= 0 {
				low = max(low, 0)
			}
		}
		c.XAxis.Minimum, c.XAxis.Maximum, c.XAxis.MajorUnit = new(excelNumber(low)), new(excelNumber(high)), excelNumber(step)
	}
	if !f.Percent {
		return
	}
	c.YAxis.NumFmt.CustomNumFmt, c.YAxis.Minimum = "0%", new(0.0)
	if f.Changes {
		c.YAxis.Minimum = nil
	}
	greatest := 0.0
	for _, s := range f.Series {
		for _, p := range s.Points {
			if greatest = max(greatest, p.Y, p.Min); !math.IsInf(p.Max, 0) {
				greatest = max(greatest, p.Max)
			}
		}
	}
	if greatest > 0.8 && greatest <= 1+formula.Epsilon {
		c.YAxis.Maximum = new(1.0)
	} else if greatest < 0.1 {
		c.YAxis.NumFmt.CustomNumFmt = "0.0#%"
	}
}

func figureFormat(f *chart.Figure) string {
	if f.Percent {
		return "0.0%"
	}
	return ""
}

func excelChart(f *chart.Figure, k cellBlock) *excelize.Chart {
	words := func(text string, size float64) excelize.ChartTitle {
		return excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: text, Font: &excelize.Font{Size: size, Color: "1C2330", Bold: size > 10}}}}
	}
	ticks := excelize.Font{Color: "5F6878"}
	c := &excelize.Chart{
		Type: excelize.Scatter, Title: words(k.title, 12), VaryColors: new(false), ShowBlanksAs: "span",
		Dimension: excelize.ChartDimension{Width: 540, Height: 320}, Legend: excelize.ChartLegend{Position: "bottom"},
		XAxis: excelize.ChartAxis{Title: words(f.X, 10), Font: ticks},
		YAxis: excelize.ChartAxis{MajorGridLines: true, Font: ticks},
	}
	if scaleAxes(c, f); k.gaps {
		c.ShowBlanksAs = "gap"
	}
	if k.note != "" {
		c.XAxis.Title = words(f.X+". "+k.note, 10)
	}
	if f.Kind == chart.Bars || f.Kind == chart.Shares {
		c.Type, c.GapWidth, c.Overlap, c.ShowBlanksAs = excelize.BarStacked, new(uint(40)), new(100), "gap"
		c.XAxis.ReverseOrder, c.XAxis.Title = true, excelize.ChartTitle{}
		if len(f.Series) > 1 && f.Kind == chart.Bars {
			c.Type, c.Overlap = excelize.Bar, nil
		}
	}
	if len(k.header) == 2 {
		c.Legend.Position = "none"
	}
	for i := range len(k.header) - 1 {
		fill := solid(excelColours[i%chart.Colours])
		s := excelize.ChartSeries{
			Name:       fmt.Sprintf("'%s'!$%s$%d", chartDataSheet, diag.ColumnLetters(i+2), k.top+1),
			Categories: k.column(1), Values: k.column(i + 2), Fill: fill,
			Line:   excelize.LineOptions{Type: excelize.LineSolid, Width: 2},
			Marker: excelize.ChartMarker{Symbol: "circle", Size: 5, Fill: fill},
		}
		if len(k.rows) > maxColumns && !k.gaps || f.Kind == chart.Histogram {
			s.Marker.Symbol = "none"
		}
		if f.Kind == chart.Bands && i > 0 {
			s.Line.Dash, s.Line.Width, s.Marker.Symbol = excelize.LineDashDash, 1.25, "dash"
		}
		if slices.ContainsFunc(k.rows, func(row []any) bool { return row[i+1] != nil }) {
			c.Series = append(c.Series, s)
		}
	}
	return c
}

// addHeat writes a heat map's values, or with leads, wins minus losses. It returns the last row that it used.
func (b *workbook) addHeat(f *chart.Figure, top int, leads bool) int {
	if top == 1 {
		b.addSheet(heatSheet)
		b.recordError(b.SetColWidth(heatSheet, "A", "A", 36))
		b.recordError(b.SetColWidth(heatSheet, "B", diag.ColumnLetters(1+maxAcross), 17))
	}
	labels := f.Labels()
	k := cellBlock{top: top, title: f.Title, header: []any{f.X + " →"}, format: cmp.Or(figureFormat(f), "#,##0.00")}
	if leads {
		k.title = f.Language.Translate("The same, as wins minus losses")
	}
	if leads == f.Sides {
		k.note = f.Note
	}
	for _, label := range labels {
		k.header = append(k.header, label)
	}
	for _, s := range f.Series {
		row := slices.Concat([]any{s.Name}, make([]any, len(labels)))
		for _, p := range s.Points {
			if leads {
				p.Y = p.Lead
			}
			row[1+slices.Index(labels, p.Label)] = excelNumber(p.Y)
		}
		k.rows = append(k.rows, row)
	}
	b.addBlock(heatSheet, k)
	scale := excelize.ConditionalFormatOptions{Type: "2_color_scale", Criteria: "=", MinType: "min", MaxType: "max", MinColor: "FFFFFF", MaxColor: "7FA6E9"}
	if leads {
		scale = excelize.ConditionalFormatOptions{
			Type: "3_color_scale", Criteria: "=", MinType: "num", MidType: "num", MaxType: "num",
			MinValue: "-1", MidValue: "0", MaxValue: "1", MinColor: "EDA27C", MidColor: "FFFFFF", MaxColor: "7FA6E9",
		}
	}
	cells := cellName(2, top+2) + ":" + cellName(len(k.header), k.bottom())
	b.recordError(b.SetConditionalFormat(heatSheet, cells, []excelize.ConditionalFormatOptions{scale}))
	return k.bottom()
}
