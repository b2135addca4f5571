package formula

import "strings"

// A Chinese or Japanese keyboard types full-width signs and digits. Wherever gasctl parses a
// formula, a range or an argument, each reads as its ASCII equivalent.

// narrow returns the ASCII equivalent of a character, or else the character.
func narrow(r rune) rune {
	switch {
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == '−':
		return '-'
	}
	return r
}

// Narrow gives a text with ASCII equivalents throughout. It is for one that holds no names.
func Narrow(text string) string { return strings.Map(narrow, text) }

// NarrowSigns is Narrow for a text with names in it, which keep their letters and digits.
func NarrowSigns(text string) string {
	return strings.Map(func(r rune) rune {
		if isNamePart(r) {
			return r
		}
		return narrow(r)
	}, text)
}

// Cut is strings.Cut for an ASCII sign that may be written full-width. Both parts stay as they are
// written, so that a fault in one can be placed in the text.
func Cut(text, sign string) (before, after string, found bool) {
	for start := range text {
		matched := 0
		for offset, r := range text[start:] {
			if narrow(r) != rune(sign[matched]) {
				break
			}
			if matched++; matched == len(sign) {
				return text[:start], text[start+offset+len(string(r)):], true
			}
		}
	}
	return text, "", false
}
