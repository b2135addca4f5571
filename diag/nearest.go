package diag

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that a misspelt name most likely stands for. Letter case does not
// count, two swapped letters are one slip, and about a third of the name may be wrong.
func Nearest(name string, candidates []string) (string, bool) {
	if name != "" && strings.Trim(name, "0123456789") == "" {
		return "", false // one id is as near as the next
	}
	lower := strings.ToLower(name)
	length := utf8.RuneCountInString(lower)
	best, bestSlips := "", (length+1)/3+1
	for _, candidate := range candidates {
		gap := utf8.RuneCountInString(candidate) - length
		if candidate == name || max(gap, -gap) > bestSlips {
			continue
		}
		other := strings.ToLower(candidate)
		slips := levenshtein.ComputeDistance(lower, other)
		if slips == 2 && swapped([]rune(lower), []rune(other)) {
			slips = 1
		}
		// Of two that are as near, one that the name is the start of is likelier.
		if slips < bestSlips || slips == bestSlips && best != "" && strings.HasPrefix(other, lower) {
			best, bestSlips = candidate, slips
		}
	}
	return best, best != ""
}

// DidYouMean is the help that offers a name in place of one that is misspelt.
func DidYouMean(name string) string { return "did you mean " + strconv.Quote(name) + "?" }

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
