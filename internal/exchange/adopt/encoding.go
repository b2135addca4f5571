package adopt

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"gasctl/loader/csv"
)

// guessEncoding returns the `encoding` that a text file needs, or "" if it needs none. Luban guesses
// at every export. Here the guess is made once, and is written down where it can be corrected.
func guessEncoding(data []byte) string {
	if utf8.Valid(data) || bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) || bytes.HasPrefix(data, []byte("\ufeff")) {
		return ""
	}
	decoded := func(encoding string) string {
		if source, err := csv.Decode("", data, encoding); err == nil {
			return source.Text
		}
		return ""
	}
	// Both bytes of a common character are 0xA1 or more in GBK. In Big5 about half of the second bytes
	// are, and in European text an accented letter is mostly followed by a plain one.
	pairs, high := 0, 0
	for i := 0; i+1 < len(data); i++ {
		if data[i] >= utf8.RuneSelf {
			if pairs++; data[i] >= 0xA1 && data[i+1] >= 0xA1 {
				high++
			}
			i++
		}
	}
	isKana := func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) && r < 0xFF00 }
	switch {
	case high*10 >= pairs*9 && decoded("gbk") != "":
		return "gbk"
	case strings.ContainsFunc(decoded("shift_jis"), isKana):
		return "shift_jis"
	case high*5 >= pairs && decoded("big5") != "":
		return "big5"
	case high*5 >= pairs && decoded("gb18030") != "":
		return "gb18030"
	}
	return "windows-1252"
}
