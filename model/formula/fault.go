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

	// Of an UnknownName, so that the caller can suggest another or say why this one is not there.
	Name   string
	Kinds  []Kind        // what it was looked for among
	Others []string      // and what else it might have been
	Key    []table.Value // of a row that the table Name lacks
}

// Code is a fault's diagnostic code.
type Code string

// The codes that a formula can have.
const (
	Malformed   Code = "formula"
	UnknownName Code = "unknown-name"
	Ambiguous   Code = "ambiguous"
	Limit       Code = "limit"

	// Implausible is the one warning: the formula still compiles.
	Implausible Code = "implausible"
)

// A Reporter hears the faults of one text, and knows where that text is written.
type Reporter func(Fault)

// A span is a part of a text.
type span struct {
	report     Reporter
	start, end int
}

func (s span) fault(code Code, format string, args ...any) Fault {
	return Fault{Code: code, Message: fmt.Sprintf(format, args...), Start: s.start, End: s.end}
}

// warn reports a fault as a warning.
func (s span) warn(fault Fault) {
	if fault.Code = Implausible; s.report != nil {
		s.report(fault)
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
