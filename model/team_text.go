package model

import (
	"strings"
	"unicode/utf8"
)

// CutTeam cuts the first loadout off a team such as Tank,Hunter@40+Bow,Bard.
func CutTeam(text string) (first, rest string, more bool) {
	i := strings.IndexAny(text, ",，、")
	if i < 0 {
		return text, "", false
	}
	_, size := utf8.DecodeRuneInString(text[i:])
	return text[:i], text[i+size:], true
}

// SplitTeam lists the loadouts of a team, without the spaces around them.
func SplitTeam(text string) (members []string) {
	for more := true; more; {
		var first string
		first, text, more = CutTeam(text)
		members = append(members, strings.TrimSpace(first))
	}
	return members
}
