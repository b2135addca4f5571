package results

import (
	"gasctl/internal/locale"
	"gasctl/internal/present/chart"
)

// A Chart says how to draw some columns of a table. Each format draws it in its own way, or not at all.
type Chart struct {
	Kind   ChartKind
	Table  string
	Title  locale.Message // by default it is made from the columns
	Note   locale.Message // of a Picture: what it leaves out
	X      string         // a column of numbers, or for Bars and Heat, of names
	Y      []string       // columns of numbers; nil means all that are not named here
	Series []string       // columns whose values divide the rows into series, such as unit or level

	Names []locale.Message // of Shares: what each of Y is called

	Low, High string // of Lines: columns with the edges of a band around Y, which is drawn in place of its error
	Where, Is string // if set, only the rows that have the text Is in the column Where are drawn

	Only         Medium
	Main         bool // lets the terminal show it, if it is small, although its table is a Detail
	ReplacesRows bool // lets the text format show this chart in place of a long table
	Together     bool // puts all of Y on one pair of axes; otherwise each has its own
	Scatter      bool // of Lines: draws the points, and no line between them
	Moving       bool // leaves a picture out unless one of its lines goes up or down

	At    []float64          // the values of X at which a line without a row is drawn at 0
	Steps map[string][]Range // by Y: where it stays level, up to but not including Max, and then jumps

	Figure *chart.Figure // of a Picture
}

// ChartKind is the shape of a chart.
type ChartKind uint8

// The kinds.
const (
	Lines   ChartKind = iota // Y against X
	Bars                     // how much falls on each X; neighbouring numbers may share a bar
	Heat                     // Y as a colour, with X across and the series down
	Bands                    // Lines, between the bounds of Y and marked with the verdicts
	Shares                   // a bar for each of the Series, divided between Y, which add up to 1; it has no X
	Picture                  // a figure that the study has laid out itself, such as a timeline
)

// Medium says which formats draw a chart.
type Medium uint8

// The media.
const (
	Everywhere Medium = iota
	InText
	InPictures // pages and workbooks
)
