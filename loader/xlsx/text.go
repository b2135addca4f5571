package xlsx

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"gasctl/diag"
)

// ReadTexts reads the list of texts that cells refer to by number, unless that has been done.
// Reading a sheet does it too. An error is a diag.Diagnostic.
func (w *Workbook) ReadTexts() error {
	if part := w.textsPart; part != "" {
		w.textsPart = ""
		if err := w.readSharedTexts(part); err != nil {
			w.textsError = unreadable(diag.InFile(w.file), "the workbook", err)
		}
	}
	return w.textsError
}

func (w *Workbook) readSharedTexts(part string) error {
	var all strings.Builder
	all.Grow(w.sizeOf(part))
	var text []byte
	w.sharedEnds = []uint32{0}
	err := w.scanRoot(part, "sst", func(s *scanner) {
		for {
			var isSimple bool
			switch text, isSimple = s.simpleChild(&simpleText, text[:0]); {
			case isSimple:
			case !s.child():
				return
			case string(s.name) != "si":
				s.skipExtension()
				continue
			default:
				text = s.richText(text)
			}
			all.Write(decodeEscapes(text))
			w.sharedEnds = append(w.sharedEnds, uint32(all.Len()))
		}
	})
	w.shared = all.String()
	return err
}

// richText appends the plain text of an <si>, an <is> or one of their runs.
func (s *scanner) richText(to []byte) []byte {
	for s.child() {
		switch string(s.name) {
		case "t":
			to = s.text(to)
		case "r":
			to = s.richText(to)
		default: // fonts and phonetic guides
			s.skip()
		}
	}
	return to
}

// skipExtension skips an element that stands among cells or texts. Only an extension may: passing
// over any other could leave data out.
func (s *scanner) skipExtension() {
	if string(s.name) != "extLst" {
		s.fail(errBrokenXML)
	}
	s.skip()
}

var escapes = regexp.MustCompile(`(_x[[:xdigit:]]{4}_)+`)

// decodeEscapes turns _x000D_ and its like, which are UTF-16 code units, into their characters.
func decodeEscapes(text []byte) []byte {
	if !bytes.Contains(text, []byte("_x")) {
		return text
	}
	return escapes.ReplaceAllFunc(text, func(run []byte) []byte {
		var units []uint16
		for ; len(run) > 0; run = run[len("_x000D_"):] {
			unit, _ := strconv.ParseUint(string(run[2:6]), 16, 16)
			units = append(units, uint16(unit))
		}
		return []byte(string(utf16.Decode(units)))
	})
}
