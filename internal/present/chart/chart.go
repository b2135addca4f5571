// Package chart draws figures as SVG, for a page.
//
// A figure is one picture with its title. It holds plain numbers and text, and knows nothing of
// tables. The SVG names classes and no colours or fonts: Style gives those, so one drawing suits
// light and dark, and the browser finds the letters of any script.
//
// A figure's saved series are what the project's files give, when its own are a what-if.
package chart

import (
	_ "embed"
	"html/template"
	"strings"

	"gasctl/internal/locale"
)

// Style is the CSS that figures need. The page defines --ink, --faint, --rule, --card, --good,
// --bad and --doubt.
//
//go:embed chart.css
var Style string

// A Figure is a picture that has yet to be drawn.
type Figure struct {
	Language locale.Language // of its texts, and of those that drawing adds

	Kind    Kind
	Title   string
	X       string // what runs across
	Sides   bool   // whether a heat map is coloured by Lead
	Compact bool   // whether a heat map stands in for many lines: its cells are narrow, and those of 0 are empty
	Changes bool   // whether values are differences, which are read against 0
	Percent bool   // whether values are shares, to be shown as percentages
	Series  []Series
	Saved   []Series
	Note    string // what was left out

	Lanes   []Lane // of a Timeline
	InTurns bool   // whether its times are the numbers of turns, and not seconds
	Board   *Board // of a Grid
}

// Kind is the shape of a figure.
type Kind uint8

// The kinds.
const (
	Lines     Kind = iota // Y by X
	Bands                 // as Lines, with the bounds and verdict of each point
	Histogram             // a column at each X, and a row for each series
	Bars                  // a bar for each label
	Heat                  // a cell for each point, and a row for each series
	Shares                // a bar for each label, which the series divide between them
	Timeline              // Lanes
	Grid                  // Board
)

// A Series is some points under one name.
type Series struct {
	Name   string
	Points []Point
}

// A Point is one value.
type Point struct {
	X, Y  float64
	Label string  // of X, or the name that stands in its place
	Text  string  // Y as it is read, with its error
	Error float64 // how far Y may be from the truth

	// Of Lines: the edges of a band that is drawn in place of the error, if HasBand is set.
	Low, High float64
	HasBand   bool

	Gap  bool // of Lines and Bands: whether nothing is drawn between the point before and this one
	Jump bool // of Lines: whether the line stays level up to this point, and then jumps to it

	// Of Heat and Shares.
	Cell string  // Y as it is written in its cell
	Lead float64 // wins minus losses, from -1 to 1

	// Of Bands. A bound that there is not is infinite.
	Min, Max float64
	Verdict  string
}

// A Drawing is a figure as a page shows it.
type Drawing struct {
	Title, Note string
	Width       string // the class that says how much of the page's row it needs
	Legend      []Key
	SVG         template.HTML
}

// A Key is one entry of a legend.
type Key struct{ Class, Name string }

// Draw draws a figure, which must have something to show.
func (f *Figure) Draw() Drawing {
	c := &canvas{language: f.Language}
	[]func(*canvas, *Figure){
		Lines: drawLines, Bands: drawLines, Histogram: drawHistogram, Bars: drawBars,
		Heat: drawHeat, Shares: drawShares, Timeline: drawTimeline, Grid: drawGrid,
	}[f.Kind](c, f)
	d := Drawing{Title: f.Title, Note: f.Note, Width: "single", Legend: c.legend, SVG: c.svg(f.Title)}
	if c.width > maxWidth || f.Kind == Timeline {
		d.Width = "whole"
	} else if c.width > 1.2*defaultWidth || f.Kind == Grid {
		d.Width = "double"
	}
	return d
}

// saved returns the saved points of a series.
func (f *Figure) saved(name string) []Point {
	for _, s := range f.Saved {
		if s.Name == name {
			return s.Points
		}
	}
	return nil
}

// extent finds the range of the points, saved ones included, across and up.
func (f *Figure) extent() (xs, ys span) {
	xs, ys = emptySpan, emptySpan
	for _, all := range [][]Series{f.Series, f.Saved} {
		for _, s := range all {
			for _, p := range s.Points {
				xs, ys = xs.with(p.X), ys.with(p.Y)
				if p.HasBand {
					ys = ys.with(p.Low).with(p.High)
				}
				if f.Kind == Bands {
					ys = ys.with(p.Min).with(p.Max)
				}
			}
		}
	}
	return xs, ys
}

// XRange gives the ends of the x axis of Lines, Bands or a Histogram, and the step between its ticks.
func (f *Figure) XRange() (low, high, step float64) {
	x := f.xAxis()
	return x.low, x.high, x.step
}

// xAxis leaves room for the marks at its ends, and has no tick between whole numbers.
func (f *Figure) xAxis() axis {
	xs, _ := f.extent()
	margin, ticks := 0.0, 7.0
	switch f.Kind {
	case Bands:
		margin = 0.5
	case Histogram:
		if margin, ticks = leastGap(f.Series), 6; xs.low < xs.high {
			margin = max(min(margin, xs.high/12-xs.low/12), xs.high/50-xs.low/50)
		}
	default:
	}
	x := newAxis(xs.with(xs.low-margin).with(xs.high+margin), ticks)
	if allWhole(f.Series) {
		x.step = max(x.step, 1)
	}
	return x
}

// tip says what a point is.
func (f *Figure) tip(series string, p Point) string {
	var about []string
	if len(f.Series) > 1 {
		about = append(about, series)
	}
	if p.Label != "" {
		about = append(about, strings.TrimSpace(f.X+" "+p.Label))
	}
	tip := f.Language.Translate("{0}: {1}", locale.List(about), p.Text)
	if p.Verdict != "" {
		tip = f.Language.Translate("{0} ({1})", tip, verdicts[p.Verdict])
	}
	return tip
}

// savedTip says what a point is without the what-if.
func (f *Figure) savedTip(p Point) string { return f.Language.Translate("saved: {0}", p.Text) }

var (
	verdicts   = map[string]locale.Message{"pass": locale.Msg("pass"), "fail": locale.Msg("fail"), "unclear": locale.Msg("unclear")}
	savedLabel = locale.Msg("saved##the value in the files")
	noChange   = locale.Msg("no change")
)

// yAxis has room for some values. That of a rate ends at 0 and 100%.
func (f *Figure) yAxis(values span) axis {
	y := newAxis(values, 4).rounded()
	if _, data := f.extent(); f.Percent && !f.Changes && data.low >= 0 && data.high <= 1 {
		y.span = span{max(y.low, 0), min(y.high, 1)}
	}
	y.percent = f.Percent
	return y
}
