package csv

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gasctl/diag"
)

// KnowsEncoding reports whether a name can be a file's `encoding`.
func KnowsEncoding(name string) bool { return encodingNamed(name) != nil }

// windowsNames are the names that Windows and Python give to encodings which the web calls otherwise.
var windowsNames = map[string]string{
	"": "utf-8", "utf-8-sig": "utf-8", "cp936": "gbk", "cp932": "shift_jis", "cp949": "euc-kr", "cp950": "big5", "latin-1": "latin1",
}

func encodingNamed(name string) encoding.Encoding {
	if other, found := windowsNames[strings.ToLower(name)]; found {
		name = other
	}
	found, _ := htmlindex.Get(name)
	return found
}

// Decode makes text of a file's bytes; name is that of its encoding, or "". An error is a diag.Diagnostic.
func Decode(file string, data []byte, name string) (*diag.Source, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, diag.New(diag.InFile(file), diag.Unreadable, "this is a workbook, not text").
			WithHelp("save it as .xlsx, or as CSV")
	}
	declared := encodingNamed(name)
	if declared == nil {
		return nil, diag.New(diag.InFile(file), diag.Unreadable, "no encoding is named %q", name)
	}
	if isMistakenUTF8(data, declared) {
		return nil, diag.New(diag.InFile(file), diag.Unreadable, "the file is UTF-8 text, but its `encoding` is %s", name).
			WithHelp("remove `encoding` from this file's entry in `sheets` in gasctl.yaml")
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(declared.NewDecoder()), data)
	text := string(decoded)
	if first, _, _ := strings.Cut(text, "\n"); strings.Contains(strings.TrimRight(first, "\r"), "\r") || first == text {
		// Old Macs end a line with a carriage return alone.
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	// The decoder turns bad bytes into U+FFFD, which only a file in UTF-8 is believed to hold as it is.
	bad := strings.IndexByte(text, 0)
	if bad < 0 && (!utf8.Valid(data) || declared != unicode.UTF8) {
		bad = strings.IndexRune(text, utf8.RuneError)
	}
	if bad < 0 && err == nil {
		return &diag.Source{File: file, Text: text}, nil
	}
	pos := diag.InFile(file)
	pos.Line = 1 + int32(strings.Count(text[:max(bad, 0)], "\n"))
	if name == "" {
		name = "UTF-8"
	}
	return nil, diag.New(pos, diag.Unreadable, "the file is not %s text, and needs the right `encoding`", name).
		WithHelp("save it as CSV UTF-8, or add to gasctl.yaml a line such as: sheets: [{file: %s, encoding: gbk}]", file)
}

// isMistakenUTF8 returns true for UTF-8 that another encoding would garble without a fault. A few letters
// of an East Asian encoding can pass for UTF-8's two-byte ones, so there only longer ones count.
func isMistakenUTF8(data []byte, declared encoding.Encoding) bool {
	telling := rune(0x800)
	if _, singleByte := declared.(*charmap.Charmap); singleByte {
		telling = utf8.RuneSelf
	}
	return declared != unicode.UTF8 && !bytes.HasPrefix(data, []byte("\ufeff")) && utf8.Valid(data) &&
		bytes.ContainsFunc(data, func(r rune) bool { return r >= telling })
}
