package xlsx

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"
)

const (
	maxDepth = 100

	// maxToken bounds a tag or a text, in bytes. Excel's cell holds 32,767 characters, but other
	// programs write longer ones.
	maxToken = 16 << 20
)

// A scanner walks the elements of an XML part as it is inflated, so that a sheet is never in
// memory as a whole. The lexer accepts anything; the scanner is what notices broken XML.
//
// After child returns true, the caller uses that element up: by text, by skip, or by calling child
// until it returns false. The first fault stays in err, and ends every loop.
type scanner struct {
	err error

	name       []byte // of the element that child found, without its prefix
	attributes []attribute
	void       bool // the element closed itself, as in <v/>

	open   []byte // the names of the open elements, end to end
	starts []int  // where each of them starts in open

	input  io.Reader // nil once it is used up
	buffer []byte
	lexed  int // how much of buffer the lexer was given
	chunk  *parse.Input
	lexer  *xml.Lexer
}

type attribute struct{ name, value []byte }

var (
	errBrokenXML = errors.New("its XML is broken")
	errLongText  = limitError{"a cell, or another piece of the workbook, holds more than 16 MB", "a cell can hold at most 32,767 characters; keep such a long text in its own file"}
)

// newScanner returns a scanner whose chunks fill the buffer, unless a token needs a larger one.
func newScanner(input io.Reader, buffer []byte) *scanner {
	s := &scanner{input: input, buffer: buffer[:0]}
	s.refill()
	return s
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// refill gives the lexer the next chunk.
func (s *scanner) refill() {
	if s.chunk != nil {
		s.chunk.Restore()
	}
	s.buffer = s.buffer[:copy(s.buffer, s.buffer[s.lexed:])]
	for s.lexed = 0; s.lexed <= 0 && s.input != nil; {
		if len(s.buffer) > maxToken {
			s.fail(errLongText)
			s.buffer, s.input = nil, nil
		} else if len(s.buffer)+1 >= cap(s.buffer) {
			s.buffer = append(make([]byte, 0, min(2*len(s.buffer), maxToken)+2), s.buffer...)
		}
		if s.read(); s.input == nil {
			s.lexed = len(s.buffer)
		} else {
			s.lexed = wholeTokens(s.buffer)
		}
	}
	if chunk := s.buffer[:s.lexed]; !utf8.Valid(chunk) || bytes.IndexByte(chunk, 0) >= 0 {
		s.fail(errBrokenXML)
	}
	s.chunk = parse.NewInputBytes(s.buffer[:s.lexed])
	s.lexer = xml.NewLexer(s.chunk)
}

// read fills the buffer, without the one byte that the lexer borrows.
func (s *scanner) read() {
	for s.input != nil && len(s.buffer)+1 < cap(s.buffer) {
		n, err := s.input.Read(s.buffer[len(s.buffer) : cap(s.buffer)-1])
		s.buffer = s.buffer[:len(s.buffer)+n]
		if err != nil {
			s.input = nil
			if !errors.Is(err, io.EOF) {
				s.fail(errDamaged)
			}
		}
	}
}

// wholeTokens returns how much of a text can be lexed with no token cut in two: all before the last
// "<" that is not inside a comment or a CDATA section.
func wholeTokens(text []byte) int {
	done := 0 // the end of the last such section
	for from := 0; ; {
		bang := bytes.IndexByte(text[from:], '!') // by far the rarer byte of "<!"
		if bang < 0 {
			return done + max(0, bytes.LastIndexByte(text[done:], '<'))
		}
		start := from + bang - 1
		if from = start + len("<!"); start < done || text[start] != '<' {
			continue
		}
		opener, closer := "<!--", "-->"
		if bytes.HasPrefix(text[from:], []byte("[")) {
			opener, closer = "<![", "]]>"
		}
		from = min(start+len(opener), len(text))
		length := bytes.Index(text[from:], []byte(closer))
		if length < 0 {
			return start
		}
		done = from + length + len(closer)
		from = done
	}
}

// next returns the next start tag, end tag or text, or ErrorToken at the end.
func (s *scanner) next() xml.TokenType {
	if s.void {
		s.void = false
		return xml.EndTagToken
	}
	for s.err == nil {
		switch token, _ := s.lexer.Next(); token {
		case xml.StartTagToken:
			s.startTag()
			return token
		case xml.EndTagToken:
			last := len(s.starts) - 1
			if last < 0 || !bytes.Equal(s.open[s.starts[last]:], s.lexer.Text()) {
				s.fail(errBrokenXML)
				break
			}
			s.open, s.starts = s.open[:s.starts[last]], s.starts[:last]
			return token
		case xml.TextToken, xml.CDATAToken:
			return token
		case xml.DOCTYPEToken:
			s.fail(errBrokenXML)
		case xml.ErrorToken:
			if s.input != nil {
				s.refill()
				break
			}
			if len(s.starts) > 0 {
				s.fail(errors.New("its XML is cut short"))
			}
			return token
		default: // a comment, or a piece of <?xml ... ?>
		}
	}
	return xml.ErrorToken
}

func (s *scanner) startTag() {
	full := s.lexer.Text()
	s.name, s.attributes = full, s.attributes[:0]
	for i, b := range full {
		switch b {
		case ':':
			s.name = full[i+1:]
		case '<', '"', '=':
			s.fail(errBrokenXML)
		}
	}
	for {
		switch token, _ := s.lexer.Next(); token {
		case xml.AttributeToken:
			value := s.lexer.AttrVal()
			n := len(value)
			if n < 2 || value[0] != value[n-1] || value[0] != '"' && value[0] != '\'' || slices.Contains(value, '<') {
				s.fail(errBrokenXML)
				return
			}
			s.attributes = append(s.attributes, attribute{s.lexer.Text(), value[1 : n-1]})
		case xml.StartTagCloseVoidToken:
			s.void = true
			return
		case xml.StartTagCloseToken:
			s.starts = append(s.starts, len(s.open))
			s.open = append(s.open, full...)
			if len(s.starts) > maxDepth {
				s.fail(errBrokenXML)
			}
			return
		default:
			s.fail(errBrokenXML)
			return
		}
	}
}

// attribute returns an attribute of the element that child found, or nil.
func (s *scanner) attribute(name string) []byte {
	for i := range s.attributes {
		// Those of a cell have one letter, which is quicker to compare than a text.
		if a := &s.attributes[i]; len(a.name) == len(name) && a.name[0] == name[0] && (len(name) == 1 || string(a.name) == name) {
			return a.value
		}
	}
	return nil
}

// child moves to the next child of the current element, or past that element's end.
func (s *scanner) child() bool {
	for {
		switch s.next() {
		case xml.StartTagToken:
			return s.err == nil
		case xml.TextToken, xml.CDATAToken:
			if len(bytes.Trim(s.lexer.Text(), " \t\r\n\ufeff")) > 0 {
				s.fail(errBrokenXML)
			}
		default:
			return false
		}
	}
}

// root moves into the part's one element, which must have that name.
func (s *scanner) root(name string) {
	if !s.child() || string(s.name) != name {
		s.fail(errBrokenXML)
	}
}

// finish reads on from the end of the root to that of the part, where the checksum is tested.
func (s *scanner) finish() error {
	if s.child() {
		s.fail(errBrokenXML)
	}
	return s.err
}

// skip moves past the end of the current element.
func (s *scanner) skip() {
	for depth := 1; depth > 0; {
		switch s.next() {
		case xml.StartTagToken:
			depth++
		case xml.EndTagToken:
			depth--
		case xml.ErrorToken:
			return
		default:
		}
	}
}

// text appends the characters of the current element, and moves past its end.
func (s *scanner) text(to []byte) []byte {
	for {
		if len(to) > maxToken {
			s.fail(errLongText)
		}
		switch s.next() {
		case xml.TextToken:
			to = s.unescape(to, s.lexer.Text())
		case xml.CDATAToken:
			to = append(to, s.lexer.Text()...)
		case xml.EndTagToken:
			return to
		default:
			s.fail(errBrokenXML)
			return to
		}
	}
}

var entities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}

// unescape appends text with its entities decoded and its line ends as XML defines them.
func (s *scanner) unescape(to, text []byte) []byte {
	if bytes.IndexByte(text, '&') < 0 && bytes.IndexByte(text, '\r') < 0 {
		return append(to, text...)
	}
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b == '&':
			name, _, closed := bytes.Cut(text[i+1:], []byte(";"))
			r, known := entity(name)
			if !closed || !known {
				s.fail(errBrokenXML)
				return to
			}
			to = utf8.AppendRune(to, r)
			i += len(name) + 1
		case b != '\r':
			to = append(to, b)
		case i+1 == len(text) || text[i+1] != '\n':
			to = append(to, '\n')
		}
	}
	return to
}

func entity(name []byte) (rune, bool) {
	digits, numeric := bytes.CutPrefix(name, []byte("#"))
	if !numeric {
		r, known := entities[string(name)]
		return r, known
	}
	base := 10
	if hex, found := bytes.CutPrefix(digits, []byte("x")); found {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(string(digits), base, 31)
	return rune(code), err == nil && utf8.ValidRune(rune(code))
}
