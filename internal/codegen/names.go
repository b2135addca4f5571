package codegen

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"
)

// portable is the letters and digits that every compiler takes in an identifier.
var portable = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: '0', Hi: '9', Stride: 1},
	{Lo: 'A', Hi: 'Z', Stride: 1},
	{Lo: 'a', Hi: 'z', Stride: 1},
	{Lo: 0x00C0, Hi: 0x017E, Stride: 1}, // Latin
	{Lo: 0x0391, Hi: 0x03CE, Stride: 1}, // Greek
	{Lo: 0x0400, Hi: 0x045F, Stride: 1}, // Cyrillic
	{Lo: 0x3041, Hi: 0x3096, Stride: 1}, // hiragana
	{Lo: 0x30A1, Hi: 0x30FC, Stride: 1}, // katakana
	{Lo: 0x4E00, Hi: 0x9FA5, Stride: 1}, // Han
	{Lo: 0xAC00, Hi: 0xD7A3, Stride: 1}, // Hangul
}}

// identifier turns any text into an identifier in Pascal case. That avoids keywords, which are in lower
// case, and macros, which are in upper case. It has no underscore after its first character, so it
// cannot collide with a suffix that scope.name adds.
func (l *Language) identifier(text string) string {
	var out strings.Builder
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		word = capitalised(word)
		if l.isGo && (word == "Id" || word == "Xp") {
			word = strings.ToUpper(word)
		}
		for _, r := range word {
			if unicode.Is(portable, r) {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, "U%04x", r)
			}
		}
	}
	name := out.String()
	switch first := []rune(name + "0")[0]; {
	case l.isGo && !unicode.IsUpper(first), name == "":
		return "X" + name
	case l.isGo:
		return name
	case unicode.IsDigit(first):
		return "_" + name
	}
	return capitalised(name)
}

// capitalised makes Hp of hp and of HP, and MaxHP of maxHP.
func capitalised(word string) string {
	if !strings.ContainsFunc(word, unicode.IsLower) {
		word = strings.ToLower(word)
	}
	letters := []rune(word)
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

// A nameRequest asks for an identifier to be made of a text.
type nameRequest struct {
	prefix string // of an enum's word in Go, where all the words share one scope
	text   string
	target *string
}

// A scope is the identifiers that are taken in one place, and in the scope around it.
type scope struct {
	*Language
	taken map[string]bool
	outer *scope
}

func (l *Language) scope(outer *scope, reserved ...string) *scope {
	s := &scope{l, map[string]bool{}, outer}
	for _, name := range reserved {
		s.taken[name] = true
	}
	return s
}

func (s *scope) has(name string) bool { return s != nil && (s.taken[name] || s.outer.has(name)) }

// name assigns the requested identifiers. If several requests give the same one, they all get a suffix,
// so that code which used the plain identifier stops compiling instead of reading something else. The
// suffix is a hash of the text, so adding or removing other names does not change it.
func (s *scope) name(requests []nameRequest) {
	requests = slices.SortedStableFunc(slices.Values(requests), func(a, b nameRequest) int { return strings.Compare(a.text, b.text) })
	wanted := map[string]int{}
	for _, w := range requests {
		*w.target = s.identifier(w.prefix + w.text)
		wanted[*w.target]++
	}
	for _, w := range requests {
		for clashes := wanted[*w.target] > 1; clashes || s.has(*w.target); clashes = false {
			*w.target += fmt.Sprintf("_%06x", xxhash.Sum64String(w.text)>>40)
		}
		s.taken[*w.target] = true
	}
}
