package decode

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A scanner cuts the cells of a packed value into parts, from left to right. It cannot split one level after
// another, because whether a full-width twin separates depends on the type of the part before it.
type scanner struct {
	cells  []*value.Node
	index  int    // of the current cell
	text   string // of that cell, without the spaces around it
	offset int    // where the next part starts
	end    mark   // where the last part ended

	levels []level // the open ones, outermost first
	ahead  int     // the level that the next part belongs to, or -1 after the last part
}

type level struct {
	separator *schema.Separator // nil only for the outermost
	first     schema.ByteSet    // the bytes that start a separator of this level or an outer one
}

// A mark is a place in the cells.
type mark struct{ index, offset int }

func (s *scanner) begin(cells []*value.Node, outermost *schema.Separator) {
	s.cells, s.levels, s.ahead = cells, append(s.levels[:0], level{separator: outermost}), 0
	if outermost != nil {
		s.levels[0].first = outermost.First
	}
	s.enter(0)
}

func (s *scanner) enter(index int) {
	s.index, s.text, s.offset = index, cell.Trim(s.cells[index].Text), 0
}

func (s *scanner) mark() mark                   { return mark{s.index, s.offset} }
func (s *scanner) pos() diag.Pos                { return s.cells[s.index].Pos }
func (s *scanner) separator() *schema.Separator { return s.levels[len(s.levels)-1].separator }

// more reports whether the current level has another part.
func (s *scanner) more() bool { return s.ahead == len(s.levels)-1 }

// push opens a level inside the next part, and returns where it starts.
func (s *scanner) push(separator *schema.Separator) mark {
	first := s.levels[len(s.levels)-1].first
	for i := range first {
		first[i] |= separator.First[i]
	}
	s.levels, s.ahead = append(s.levels, level{separator, first}), len(s.levels)
	return s.mark()
}

func (s *scanner) pop() { s.levels = s.levels[:len(s.levels)-1] }

// match returns the level and the length of the separator at an offset. The length is 0 if there is none. The
// longest wins, and then the outermost.
func (s *scanner) match(offset int, twins bool) (depth, length int) {
	rest := s.text[offset:]
	if !s.cells[s.index].IsText() {
		return 0, 0
	}
	for i := range s.levels {
		if separator := s.levels[i].separator; separator != nil {
			for _, text := range separator.Texts {
				if len(text) > length && strings.HasPrefix(rest, text) {
					depth, length = i, len(text)
				}
			}
		}
	}
	for i := 0; twins && length == 0 && i < len(s.levels); i++ {
		if separator := s.levels[i].separator; separator != nil {
			if twin := slices.IndexFunc(separator.Twins, func(text string) bool { return strings.HasPrefix(rest, text) }); twin >= 0 {
				depth, length = i, len(separator.Twins[twin])
			}
		}
	}
	return depth, length
}

// next returns the next part, and the index of its cell. It moves past the separator that ends the part.
func (s *scanner) next(twins bool) (part cell.Cell, index int) {
	first, start, index := &s.levels[len(s.levels)-1].first, s.offset, s.index
	end, depth, length := start, 0, 0
	for ; end < len(s.text); end++ {
		if first.Has(s.text[end]) {
			if depth, length = s.match(end, twins); length > 0 {
				break
			}
		}
	}
	if text := cell.Trim(s.text[start:end]); text != "" {
		part = cell.Cell{Text: text, Form: s.cells[index].Form}
	}
	s.end, s.offset, s.ahead = mark{index, end}, end+length, depth
	switch {
	case length > 0:
		s.skipSpaces(s.text[end] <= ' ' || s.text[end] >= utf8.RuneSelf && cell.Trim(s.text[end:s.offset]) == "")
	case index+1 < len(s.cells):
		s.enter(index + 1)
	default:
		s.ahead = -1
	}
	return part, index
}

// skipSpaces moves past the spaces after a separator. If that separator is white space too, then it is no
// separator beside another: `1  2 ;3` has three parts.
func (s *scanner) skipSpaces(afterSpace bool) {
	for s.offset < len(s.text) && (afterSpace || s.text[s.offset] <= ' ' || s.text[s.offset] >= utf8.RuneSelf) {
		depth, length := s.match(s.offset, true)
		r, size := utf8.DecodeRuneInString(s.text[s.offset:])
		switch separates := length > 0 && depth <= s.ahead; {
		case separates && afterSpace:
			s.offset, s.ahead, afterSpace = s.offset+length, depth, unicode.IsSpace(r)
		case !separates && unicode.IsSpace(r):
			s.offset += size
		default:
			return
		}
	}
}

// skipBlank moves past the next part if it is blank, and reports whether it was.
func (s *scanner) skipBlank() bool { return s.skipBefore(len(s.levels)) }

// skipEnd is skipBlank for a blank that is the last part of its level, as one separator at the end of a list leaves.
func (s *scanner) skipEnd() bool { return s.skipBefore(len(s.levels) - 1) }

// skipBefore moves past the next part if it is blank, and ends at the cell's end or at one of the outermost levels.
func (s *scanner) skipBefore(levels int) bool {
	if s.offset < len(s.text) {
		if !s.levels[len(s.levels)-1].first.Has(s.text[s.offset]) {
			return false
		}
		if depth, length := s.match(s.offset, true); length == 0 || depth >= levels {
			return false
		}
	}
	s.next(true)
	return true
}

// skipLevel moves past the rest of the current level, and returns it for a message.
func (s *scanner) skipLevel() string {
	from := s.mark()
	if !s.more() {
		return ""
	}
	for s.more() {
		s.next(true)
	}
	return s.since(from)
}

// since quotes the text from a mark to the end of the last part.
func (s *scanner) since(from mark) string {
	var texts []string
	for i := from.index; i <= s.end.index; i++ {
		text := cell.Trim(s.cells[i].Text)
		if i == s.end.index {
			text = text[:s.end.offset]
		}
		if i == from.index {
			text = text[min(from.offset, len(text)):]
		}
		const longerThanShown = 300
		texts = append(texts, text[:min(len(text), longerThanShown)])
	}
	return cell.Cell{Text: strings.Join(texts, " | "), Form: cell.Typed}.Shown()
}
