// Package diag holds positions and diagnostics: what is wrong with a project, and where.
//
// A diagnostic is plain data. Its message is in a designer's words, starts in lower case and has
// no full stop; its help says what to do about it.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Severity says whether a diagnostic stops a build.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Diagnostic is one fault, or one thing that is legal and probably not meant.
type Diagnostic struct {
	Severity Severity
	Code     Code
	Message  string
	Help     string
	Pos      Pos
	Width    int // how many characters to mark from Pos; 0 marks the word that starts there

	// A cell has no line to show, so a fault inside one quotes the cell's text.
	Quote   string
	QuoteAt int // byte offset of the fault in Quote
}

// New returns a diagnostic with the severity that its code has by default.
func New(pos Pos, code Code, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: code.Severity(), Code: code, Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// WithHelp returns d with advice on fixing it.
func (d Diagnostic) WithHelp(format string, args ...any) Diagnostic {
	d.Help = fmt.Sprintf(format, args...)
	return d
}

// Suggesting returns d with the candidate that is nearest to a misspelled name as its help, if one is near.
func (d Diagnostic) Suggesting(name string, candidates []string) Diagnostic {
	if nearest, ok := Nearest(name, candidates); ok {
		d.Help = DidYouMean(nearest)
	}
	return d
}

// Inside moves d from the start of a value to a part of that value's text, given in bytes.
func (d Diagnostic) Inside(text string, start, end int) Diagnostic {
	start, end = min(start, len(text)), min(end, len(text))
	d.Width = max(1, len([]rune(text[start:max(start, end)])))
	if d.Pos.Column == 0 {
		d.Quote, d.QuoteAt = text, start
	}
	d.Pos = d.Pos.Within(text, start)
	return d
}

// Error gives the diagnostic's first line, so that one can be returned as an error.
func (d Diagnostic) Error() string {
	text := fmt.Sprintf("%s: %s [%s]", d.Severity, d.Message, d.Code)
	if place := d.Pos.String(); place != "" {
		return place + ": " + text
	}
	return text
}

// Diagnostics is a sorted list. As an error, it means that the content has an error.
type Diagnostics []Diagnostic

// Count returns how many have the severity.
func (ds Diagnostics) Count(severity Severity) int {
	n := 0
	for i := range ds {
		if ds[i].Severity == severity {
			n++
		}
	}
	return n
}

func (ds Diagnostics) Error() string {
	lines := make([]string, len(ds))
	for i := range ds {
		lines[i] = ds[i].Error()
	}
	return strings.Join(lines, "\n")
}

// Of returns the diagnostics that an error is or wraps, be it one or a list.
func Of(err error) (found Diagnostics, ok bool) {
	if one, ok := errors.AsType[Diagnostic](err); ok {
		return Diagnostics{one}, true
	}
	return errors.AsType[Diagnostics](err)
}

// A List collects diagnostics. The zero List is empty, and goroutines may share one.
type List struct {
	mutex sync.Mutex
	items Diagnostics
}

// Add appends diagnostics.
func (l *List) Add(ds ...Diagnostic) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.items = append(l.items, ds...)
}

// Len is the number of diagnostics that have been added.
func (l *List) Len() int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return len(l.items)
}

// HasErrors reports whether any diagnostic is an error.
func (l *List) HasErrors() bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.items.Count(Error) > 0
}

// Sorted returns the diagnostics by place. A fault that was found twice, as one in a template is
// for each asset that extends it, is there once.
func (l *List) Sorted() Diagnostics {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	order := func(a, b Diagnostic) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.QuoteAt, b.QuoteAt),
			cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	}
	sorted := slices.Clone(l.items)
	slices.SortStableFunc(sorted, order)
	return slices.CompactFunc(sorted, func(a, b Diagnostic) bool { return order(a, b) == 0 })
}
