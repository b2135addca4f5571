package render

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gasctl/diag"
)

// faultyLine returns the line to show, what to put before it, and the byte offset of the fault in it, or -1.
func faultyLine(d *diag.Diagnostic) (label, line string, at int) {
	if d.Quote != "" {
		at = min(max(d.QuoteAt, 0), len(d.Quote))
		start := strings.LastIndexByte(d.Quote[:at], '\n') + 1
		line, _, _ = strings.Cut(d.Quote[start:], "\n")
		line = strings.TrimSuffix(line, "\r")
		return d.Pos.Cell.String(), line, min(at-start, len(line))
	}
	if d.Pos.Source == nil {
		return "", "", -1
	}
	line, at = d.Pos.Excerpt()
	return strconv.Itoa(int(d.Pos.Line)), line, at
}

// An excerpt of a long line has at most so many characters before the fault, and from it on.
const (
	shownBefore = 60
	shownAfter  = 80
)

// excerpt returns the printable part of a line around a fault, and the columns before and in the fault.
func excerpt(line string, at, characters int) (shown string, indent, marked int) {
	printable := func(text string) string { return Printable(strings.ReplaceAll(text, "\t", "    ")) }
	before, after := line[:max(at, 0)], line[max(at, 0):]
	room := shownBefore + shownAfter
	if len(firstRunes(line, room)) < len(line) {
		if kept := lastRunes(before, shownBefore); len(kept) < len(before) {
			before = "..." + kept
		}
		room -= utf8.RuneCountInString(before)
	}
	kept := firstRunes(after, room)
	shown = printable(before + kept)
	if len(kept) < len(after) {
		shown += "..."
	}
	return shown, width(printable(before)), max(1, width(printable(markedText(kept, characters))))
}

// markedText is so many characters of a text, or if that is 0, the word or the quotation that it starts with.
func markedText(text string, characters int) string {
	if characters > 0 || text == "" {
		return firstRunes(text, characters)
	}
	if quote := text[0]; quote == '"' || quote == '\'' {
		return text[:strings.IndexByte(text[1:], quote)+2]
	}
	end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",:;()[]{}", r) })
	if end < 0 {
		return text
	}
	return text[:end]
}

func firstRunes(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i]
		}
	}
	return text
}

func lastRunes(text string, n int) string {
	start := len(text)
	for ; n > 0 && start > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	return text[start:]
}
