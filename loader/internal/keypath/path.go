// Package keypath parses paths such as units.Mage.stats.Attack, and reads or replaces the value at
// one in a typed tree.
package keypath

import (
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
)

// A Step is one part of a path.
type Step struct {
	Text string
	Pos  diag.Pos
}

// Parse splits a path that is written at pos. A part in quotes may contain dots.
func Parse(path string, pos diag.Pos) ([]Step, *diag.Diagnostic) {
	fail := func(problem string) ([]Step, *diag.Diagnostic) {
		fault := diag.New(pos, diag.Syntax, "the path %q %s", path, problem).
			WithHelp(`a path looks like units.Mage.stats.Attack or curves.Ease.keys."0.5"`)
		return nil, &fault
	}
	var steps []Step
	for rest := path; ; {
		var text, after string
		var more bool
		if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
			var closed bool
			if text, after, closed = cutQuoted(rest); !closed {
				return fail("has a quote that is not closed")
			}
			if after, more = strings.CutPrefix(after, "."); !more && after != "" {
				return fail("needs a dot after its closing quote")
			}
		} else {
			text, after, more = strings.Cut(rest, ".")
			if text = cell.Trim(text); text == "" {
				return fail("has a part that is blank")
			}
		}
		steps = append(steps, Step{text, pos})
		if !more {
			return steps, nil
		}
		if pos.Column > 0 {
			pos.Column += int32(len([]rune(rest[:len(rest)-len(after)])))
		}
		rest = after
	}
}

// cutQuoted reads the quoted text that s starts with.
func cutQuoted(s string) (text, after string, closed bool) {
	quote := s[:1]
	for i := 1; i < len(s); i++ {
		if s[i] != s[0] {
			continue
		}
		if i++; !strings.HasPrefix(s[i:], quote) {
			return strings.ReplaceAll(s[1:i-1], quote+quote, quote), s[i:], true
		}
	}
	return "", "", false
}

// Texts returns the text of each step.
func Texts(steps []Step) []string {
	texts := make([]string, len(steps))
	for i, step := range steps {
		texts[i] = step.Text
	}
	return texts
}

// Join makes one step of the first n, for a key that has dots of its own.
func Join(steps []Step, n int) []Step {
	return append([]Step{{strings.Join(Texts(steps[:n]), "."), steps[0].Pos}}, steps[n:]...)
}

// index reads the step as a place in a list of some length, and returns it counted from 0.
func (s Step) index(length int) (int, bool) {
	place, err := strconv.Atoi(s.Text)
	return place - 1, err == nil && 1 <= place && place <= length
}
