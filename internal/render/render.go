// Package render writes results for people and for programs.
//
// A result is a set of named tables, with descriptions of the charts that suit them. A format is
// one way to write a result; each has a file here and a line in Formats. In every format a
// designer's text stays text: it is never taken for markup, a formula or a terminal's command.
package render

import (
	"bufio"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/table"
)

// A Result is what a command has found out.
type Result struct {
	Tables table.Set
	Charts []Chart

	// Exact says that the numbers are a designer's own, so that no format rounds them.
	Exact bool
	// ChartsOnly counts the last tables, which a page draws its charts from and does not list.
	ChartsOnly int

	Checks []Check  // for JUnit and GitHub's annotations
	Notes  []string // sentences for the reader; Markdown and pages hold them, and with other formats they go to standard error

	// Of a result made by Report, for the formats that show more than the table holds.
	report      bool
	diagnostics diag.Diagnostics
}

// Only returns the part of the result that is about one table, if it has that table.
func (r *Result) Only(name string) (*Result, bool) {
	chosen := r.Tables.Table(name)
	if chosen == nil {
		return nil, false
	}
	only := *r
	only.Tables, only.Charts = table.Set{chosen}, nil
	for _, chart := range r.chartsOf(chosen) {
		chart.ReplacesRows = false
		only.Charts = append(only.Charts, chart)
	}
	return &only, true
}

func (r *Result) chartsOf(t *table.Table) (charts []Chart) {
	for _, chart := range r.Charts {
		if chart.Table == t.Name {
			charts = append(charts, chart.fitted(t))
		}
	}
	return charts
}

// Options describe where the output is going.
type Options struct {
	Width  int    // of a line, in columns; 0 is DefaultWidth
	Color  bool   // whether it is a terminal that shows colours
	File   bool   // whether it is a file, which a spreadsheet program may open
	Folder string // the project's folder from the root of its repository, with "/"
	Title  string // the call that the result answers, for the formats that are passed around

	Glossary Glossary
}

// DefaultWidth is the width of a line where there is no terminal to ask.
const DefaultWidth = 100

// A Format is one way to write a result.
type Format struct {
	Name    string
	Endings []string // of the files that it is chosen for
	Special bool     // whether it fits only the commands that ask for it by name
	Binary  bool     // whether it would garble a terminal
	titled  bool     // whether it is for people, who are shown titles

	// write leaves errors to the bufio.Writer, which keeps the first.
	write func(w *bufio.Writer, result *Result, options Options) error
}

// Formats lists them all, the default first.
var Formats = []Format{
	{Name: "text", Endings: []string{".txt", ".log", ""}, titled: true, write: writeText},
	{Name: "json", Endings: []string{".json"}, write: writeJSON},
	{Name: "csv", Endings: []string{".csv"}, write: writeCSV},
	{Name: "markdown", Endings: []string{".md", ".markdown"}, titled: true, write: writeMarkdown},
	{Name: "xlsx", Endings: []string{".xlsx"}, Binary: true, titled: true, write: writeXLSX},
	{Name: "html", Endings: []string{".html", ".htm"}, titled: true, write: writeHTML},
	{Name: "sarif", Endings: []string{".sarif"}, Special: true, write: writeSARIF},
	{Name: "junit", Endings: []string{".xml"}, Special: true, write: writeJUnit},
	{Name: "github", Special: true, write: writeGitHub},
}

// Suits reports whether a file's name asks for the format.
func (f Format) Suits(file string) bool {
	return slices.Contains(f.Endings, strings.ToLower(filepath.Ext(file)))
}

// Write writes a result.
func (f Format) Write(w io.Writer, result *Result, options Options) error {
	if options.Width <= 0 {
		options.Width = DefaultWidth
	}
	if f.titled {
		result = options.Glossary.Titled(result)
	}
	buffered := bufio.NewWriterSize(w, 64<<10)
	if err := f.write(buffered, result, options); err != nil {
		return err
	}
	return buffered.Flush()
}
