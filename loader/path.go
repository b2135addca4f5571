package loader

import (
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
)

// A pathStep is one part of a path.
type pathStep struct {
	text string
	pos  diag.Pos
}

// ParsePath takes a path apart at its dots. A part in quotes may have dots of its own, and a quote
// in it is doubled: curves.Ease.keys."0.5". The error is a diag.Diagnostic.
func ParsePath(path string) ([]string, error) {
	steps, fault := parseSteps(path, diag.Pos{})
	if fault != nil {
		return nil, *fault
	}
	return stepTexts(steps), nil
}

// FormatPath is the reverse of ParsePath.
func FormatPath(parts ...string) string {
	written := make([]string, len(parts))
	for i, part := range parts {
		written[i] = quotePart(part)
	}
	return strings.Join(written, ".")
}

// Below returns the path of a key under another path.
func Below(path, key string) string { return path + "." + quotePart(key) }

func quotePart(part string) string {
	if part != "" && !strings.ContainsFunc(part, func(r rune) bool { return !IsNameRune(r) }) {
		return part
	}
	return `"` + strings.ReplaceAll(part, `"`, `""`) + `"`
}

// parseSteps parses a path that starts at pos.
func parseSteps(path string, pos diag.Pos) ([]pathStep, *diag.Diagnostic) {
	fail := func(problem string) ([]pathStep, *diag.Diagnostic) {
		fault := diag.New(pos, diag.Syntax, "the path %q %s", path, problem).
			WithHelp(`a path looks like units.Mage.stats.Attack or curves.Ease.keys."0.5"`)
		return nil, &fault
	}
	var steps []pathStep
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
		steps = append(steps, pathStep{text, pos})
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

func stepTexts(steps []pathStep) []string {
	texts := make([]string, len(steps))
	for i, step := range steps {
		texts[i] = step.text
	}
	return texts
}

// joinSteps makes one step of the first n, for a key that has dots of its own.
func joinSteps(steps []pathStep, n int) []pathStep {
	return append([]pathStep{{strings.Join(stepTexts(steps[:n]), "."), steps[0].pos}}, steps[n:]...)
}

// index reads the step as a place in a list of some length, and returns it counted from 0.
func (s pathStep) index(length int) (int, bool) {
	place, err := strconv.Atoi(s.text)
	return place - 1, err == nil && 1 <= place && place <= length
}
