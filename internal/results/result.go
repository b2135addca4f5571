// Package results describes what a command has found: an answer in words, tables, charts and notes.
//
// Each column says what it means, so that the output formats, targets and sweeps work with any
// study without knowing its name or the names of its columns.
package results

import (
	"slices"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/table"
)

// A Result is the answer of one command.
type Result struct {
	Answer Answer
	Tables []*Table // the main one first
	Charts []Chart
	Notes  []locale.Message // sentences for the reader; Markdown and pages hold them, and other formats print them on standard error

	// Subjects are the names that the answer speaks of, such as the two sides of a fight. Each study
	// decides their order. One that differs between the points of a sweep is empty.
	Subjects []locale.Message

	Exact      bool // whether the numbers are a designer's own, which no format rounds
	ChartsOnly int  // how many of the last tables a page draws charts from, but does not list

	Checks []Check // for JUnit and GitHub's annotations

	// Most formats show more of diagnostics than their table holds.
	ListsDiagnostics bool
	Diagnostics      diag.Diagnostics
}

// A Check is one thing that has passed or failed, for the formats that a CI server reads.
type Check struct {
	Group, Name string // the checks of a group follow each other
	Message     string
	Pos         diag.Pos

	Failed, Undecided bool
}

// Of returns a result of plain tables, whose columns have no special meaning. It skips nil ones.
func Of(tables ...*table.Table) *Result {
	r := new(Result)
	for _, t := range tables {
		if t != nil {
			r.Tables = append(r.Tables, Wrap(t))
		}
	}
	return r
}

// Verbatim is Of for a designer's own data, which no format rounds.
func Verbatim(tables ...*table.Table) *Result {
	r := Of(tables...)
	r.Exact = true
	return r
}

// AddTable adds an empty table.
func (r *Result) AddTable(name string, columns ...Column) *Table {
	r.Tables = append(r.Tables, NewTable(name, columns...))
	return r.Tables[len(r.Tables)-1]
}

// Note adds the notes that the result does not have yet.
func (r *Result) Note(notes ...locale.Message) {
	for _, note := range notes {
		if !slices.ContainsFunc(r.Notes, note.Equal) {
			r.Notes = append(r.Notes, note)
		}
	}
}

// Subject returns one of the Subjects, or another message if it is not known.
func (r *Result) Subject(i int, otherwise locale.Message) locale.Message {
	if i < len(r.Subjects) && !r.Subjects[i].IsZero() {
		return r.Subjects[i]
	}
	return otherwise
}

// Table returns the table of that name, or nil.
func (r *Result) Table(name string) *Table {
	if i := slices.IndexFunc(r.Tables, func(t *Table) bool { return t.Name == name }); i >= 0 {
		return r.Tables[i]
	}
	return nil
}

// TableNames lists the names of the tables.
func (r *Result) TableNames() (names []string) {
	for _, t := range r.Tables {
		names = append(names, t.Name)
	}
	return names
}

// Only returns the part of the result that is about one table, if it has that table. It has no answer.
func (r *Result) Only(name string) (*Result, bool) {
	only := *r
	only.Answer, only.Tables, only.Charts = Answer{}, []*Table{r.Table(name)}, nil
	for _, c := range r.Charts {
		if c.ReplacesRows = false; c.Table == name {
			only.Charts = append(only.Charts, c)
		}
	}
	return &only, only.Tables[0] != nil
}

// Append puts the rows of another result below those of r, and takes its notes. It takes the charts
// only if r has none. The other result must not be used again.
func (r *Result) Append(other *Result) {
	for _, from := range other.Tables {
		if to := r.Table(from.Name); to != nil {
			to.appendRows(from)
		} else {
			r.Tables = append(r.Tables, from)
		}
	}
	if r.Subjects == nil {
		r.Subjects = slices.Clone(other.Subjects)
	}
	for i := range min(len(r.Subjects), len(other.Subjects)) {
		if !r.Subjects[i].Equal(other.Subjects[i]) {
			r.Subjects[i] = locale.Message{}
		}
	}
	if r.Note(other.Notes...); r.Charts == nil {
		r.Charts = other.Charts
	}
}
