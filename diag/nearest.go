package diag

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that a misspelled name most likely means. Letter case does not
// count, two swapped letters count as one edit, and about a third of the name may be wrong.
func Nearest(name string, candidates []string) (string, bool) {
	if name != "" && strings.Trim(name, "0123456789") == "" {
		return "", false // similar numbers are unrelated ids
	}
	lower := strings.ToLower(name)
	length := utf8.RuneCountInString(lower)
	best, bestDistance := "", (length+1)/3+1
	for _, candidate := range candidates {
		gap := utf8.RuneCountInString(candidate) - length
		if candidate == name || max(gap, -gap) > bestDistance {
			continue
		}
		other := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(lower, other)
		if distance == 2 && swapped([]rune(lower), []rune(other)) {
			distance = 1
		}
		// In a tie, prefer the candidate that starts with the name.
		if distance < bestDistance || distance == bestDistance && best != "" && strings.HasPrefix(other, lower) {
			best, bestDistance = candidate, distance
		}
	}
	return best, best != ""
}

// DidYouMean is the help that offers a name in place of one that is misspelled.
func DidYouMean(name string) string { return "did you mean " + strconv.Quote(name) + "?" }

// SuggestingToo is Suggesting for further candidates. A name that d suggests already stays if it is nearer.
func (d Diagnostic) SuggestingToo(name string, more []string) Diagnostic {
	if start := strings.IndexByte(d.Help, '"'); start >= 0 {
		if earlier, err := strconv.Unquote(strings.TrimSuffix(d.Help[start:], "?")); err == nil && d.Help == DidYouMean(earlier) && !slices.Contains(more, earlier) {
			more = append([]string{earlier}, more...)
		}
	}
	return d.Suggesting(name, more)
}

// A Suggester helps with the first hundred unknown names that it is given. Each search reads all
// the candidates, so more would take quadratic time. The zero Suggester is ready, and serves one goroutine.
type Suggester struct{ searches int }

// Allows counts a search, and reports whether it is to be made.
func (s *Suggester) Allows() bool {
	s.searches++
	return s.searches <= 100
}

// Suggest is Diagnostic.Suggesting, while searches are left.
func (s *Suggester) Suggest(d Diagnostic, name string, candidates func() []string) Diagnostic {
	if !s.Allows() {
		return d
	}
	return d.Suggesting(name, candidates())
}

// swapped reports whether a is b with two neighbouring letters exchanged.
func swapped(a, b []rune) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && string(a[i+2:]) == string(b[i+2:])
		}
	}
	return false
}
