package xlsx

import "bytes"

// A simpleElement is the form that nearly every cell and every shared text has: an element that holds one
// other, which holds only text. The scanner takes such an element in one step, several times faster than the lexer.
type simpleElement struct{ start, middle, end []byte }

var (
	simpleCell = simpleElement{[]byte("<c"), []byte("><v>"), []byte("</v></c>")}
	simpleText = simpleElement{[]byte("<si"), []byte("><t>"), []byte("</t></si>")}
)

// simpleChild is child for an element of that form, and also moves past its end. It appends the element's text,
// and sets the attributes. If the next child has any other form, it stays where it is and returns false.
func (s *scanner) simpleChild(form *simpleElement, to []byte) (text []byte, found bool) {
	if s.void || s.err != nil {
		return to, false
	}
	ahead := s.buffer[s.chunk.Offset():s.lexed]
	rest, found := bytes.CutPrefix(ahead, form.start)
	if !found {
		return to, false
	}
	s.attributes = s.attributes[:0]
	const valueAt = len(` r="`) // the names of a cell's attributes have one letter
	for len(rest) > valueAt && rest[0] == ' ' && isAlphanumeric(rest[1]) && rest[2] == '=' && rest[3] == '"' {
		end := valueAt
		for end < len(rest) && isAlphanumeric(rest[end]) {
			end++
		}
		if end == len(rest) || rest[end] != '"' {
			return to, false
		}
		s.attributes, rest = append(s.attributes, attribute{rest[1:2], rest[valueAt:end]}), rest[end+1:]
	}
	rest, found = bytes.CutPrefix(rest, form.middle)
	length := bytes.IndexByte(rest, '<')
	if !found || length < 0 || !bytes.HasPrefix(rest[length:], form.end) {
		return to, false
	}
	s.chunk.Move(len(ahead) - len(rest) + length + len(form.end))
	s.chunk.Skip()
	return s.unescape(to, rest[:length]), true
}

func isAlphanumeric(b byte) bool { return '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z' }
