// Package render writes results for people and for programs.
//
// Each format has a file here and a line in Formats. A format knows no study and no column name: it reads
// what a column means from the column. In every format a designer's text stays text, and is never taken
// for markup, a formula or a terminal's command.
package render

import (
	"bufio"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/results"
)

// Options describe where the output is going.
type Options struct {
	Width  int    // of a line, in columns; 0 is DefaultWidth
	Color  bool   // whether it is a terminal that shows colours
	File   bool   // whether it is a file, which a spreadsheet program may open
	Folder string // the project's folder from the root of its repository, with "/"
	Title  string // the call that the result answers, for the formats that are passed around

	Details  bool            // whether the text format shows everything, and not only the answer and the main figures
	Language locale.Language // of the formats that people read
}

// DefaultWidth is the width of a line where there is no terminal to ask.
const DefaultWidth = 100

// A Format is one way to write a result.
type Format struct {
	Name      string
	Endings   []string // of the files that it is chosen for
	Special   bool     // whether it fits only the commands that ask for it by name
	HasAnswer bool     // whether it starts with the answer, in words that a terminal can show
	Binary    bool     // whether it would garble a terminal

	// write leaves errors to the bufio.Writer, which keeps the first.
	write func(w *bufio.Writer, result *results.Result, options Options) error
}

// Formats lists them all, the default first.
var Formats = []Format{
	{Name: "text", Endings: []string{".txt", ".log", ""}, HasAnswer: true, write: writeText},
	{Name: "json", Endings: []string{".json"}, write: writeJSON},
	{Name: "csv", Endings: []string{".csv"}, write: writeCSV},
	{Name: "markdown", Endings: []string{".md", ".markdown"}, HasAnswer: true, write: writeMarkdown},
	{Name: "xlsx", Endings: []string{".xlsx"}, Binary: true, write: writeXLSX},
	{Name: "html", Endings: []string{".html", ".htm"}, write: writeHTML},
	{Name: "sarif", Endings: []string{".sarif"}, Special: true, write: writeSARIF},
	{Name: "junit", Endings: []string{".xml"}, Special: true, write: writeJUnit},
	{Name: "github", Special: true, write: writeGitHub},
}

// Suits reports whether a file's name asks for the format.
func (f Format) Suits(file string) bool {
	return slices.Contains(f.Endings, strings.ToLower(filepath.Ext(file)))
}

// Write writes a result.
func (f Format) Write(w io.Writer, result *results.Result, options Options) error {
	if options.Width <= 0 {
		options.Width = DefaultWidth
	}
	buffered := bufio.NewWriterSize(w, 64<<10)
	if err := f.write(buffered, result, options); err != nil {
		return err
	}
	return buffered.Flush()
}
