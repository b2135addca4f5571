package formula

import (
	"fmt"

	"gasctl/table"
)

// A Fault is something wrong with a formula's text.
type Fault struct {
	Code       Code
	Message    string
	Help       string
	Start, End int // bytes of the text

	// These are set for UnknownName, so that the caller can suggest a name or explain why this one is missing.
	Name   string
	Kinds  []Kind        // the kinds that were searched
	Others []string      // further candidates, such as built-in names
	Key    []table.Value // the key that the table Name has no row for
}

// Code is a fault's diagnostic code.
type Code string

// The codes that a formula can have.
const (
	Malformed   Code = "formula"
	UnknownName Code = "unknown-name"
	Ambiguous   Code = "ambiguous"
	Limit       Code = "limit"

	// These are warnings: the formula still compiles.
	numberShorthand Code = "number-shorthand"
	dashedName      Code = "dashed-name"
	unlikelyKey     Code = "unlikely-key"
)

// An Origin knows where one text is written. It is told what parsing and compiling find in the text.
type Origin interface {
	Report(Fault)
	// Refer says that the bytes from start to end refer to an asset.
	Refer(kind Kind, id int32, start, end int)
}

// A Reporter is an Origin that only wants the faults.
type Reporter func(Fault)

// Report calls r, unless it is nil.
func (r Reporter) Report(fault Fault) {
	if r != nil {
		r(fault)
	}
}

// Refer does nothing.
func (Reporter) Refer(Kind, int32, int, int) {}

// A span is a part of a text.
type span struct {
	origin     Origin // may be nil
	start, end int
}

func (s span) fault(code Code, format string, args ...any) Fault {
	return Fault{Code: code, Message: fmt.Sprintf(format, args...), Start: s.start, End: s.end}
}

func (s span) report(fault Fault) {
	if s.origin != nil {
		s.origin.Report(fault)
	}
}

// to returns the span from the start of s to the end of last.
func (s span) to(last span) span {
	s.end = last.end
	return s
}

func (f Fault) withHelp(format string, args ...any) Fault {
	f.Help = fmt.Sprintf(format, args...)
	return f
}
