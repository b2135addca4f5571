package render

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"gasctl/internal/results"
)

// widths does not follow the locale, so that the same result is the same text everywhere.
var widths = runewidth.Condition{StrictEmojiNeutral: true}

// width is how many columns of a terminal a printable text takes.
func width(text string) int {
	if isPlainASCII(text) {
		return len(text)
	}
	return widths.StringWidth(text)
}

// isPlainASCII is the quick answer for most cells, of which there may be millions.
func isPlainASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func spaces(n int) string { return strings.Repeat(" ", max(0, n)) }

func padRight(text string, to int) string { return text + spaces(to-width(text)) }

func padLeft(text string, to int) string { return spaces(to-width(text)) + text }

// Printable spells out the characters that a terminal would obey instead of showing: \n, \x1b, \u202e.
func Printable(text string) string {
	if isPlainASCII(text) || !strings.ContainsFunc(text, isTerminalControl) && utf8.ValidString(text) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if isTerminalControl(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isTerminalControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// A style is the parameters of a terminal's command to change how text looks.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	yellow style = "1;33"
	green  style = "1;32"
	cyan   style = "36"
)

var statusStyles = map[results.Status]style{results.Neutral: bold, results.Passed: green, results.Changed: bold, results.Unclear: yellow, results.Failed: red}

func (o Options) paint(look style, text string) string {
	if !o.Color || text == "" {
		return text
	}
	return "\x1b[" + string(look) + "m" + text + "\x1b[0m"
}

// Count gives "1 error" or "3 errors".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
