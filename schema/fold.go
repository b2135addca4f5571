package schema

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Fold gives the same text for all spellings of a field name or a fixed word: letter case, full
// width, spaces, "-" and "_" do not count.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf {
			r = cmp.Or(width.LookupRune(r).Folded(), r)
		}
		if r == '-' || r == '_' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Match returns the word that a text stands for, however loosely it is spelt, unless it could
// stand for several.
func Match[W ~string](text string, words []W) (W, bool) {
	if i, found := match(text, len(words), func(i int) string { return string(words[i]) }); found {
		return words[i], true
	}
	return "", false
}

func match(text string, words int, word func(int) string) (index int, found bool) {
	for i := range words {
		if word(i) == text {
			return i, true
		}
	}
	folded, matches := Fold(text), 0
	for i := range words {
		if Fold(word(i)) == folded {
			index, matches = i, matches+1
		}
	}
	return index, matches == 1
}
