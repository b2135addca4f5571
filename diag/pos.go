package diag

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// A Source is a text file, one sheet of a workbook, or text from the command line.
type Source struct {
	File  string // from the project's root, with "/"; or a label such as "--set"
	Sheet string // empty unless File is a workbook
	Text  string // the decoded text, for showing a faulty line; empty for a workbook

	index      sync.Once
	lineStarts []lineStart
	milestones []int // the byte offset of each character whose number is a multiple of stride

	walking  sync.Mutex
	lastWalk walk
	parts    map[joinedText][]Part // see SetParts
}

// A lineStart is how much of the text lies before a line.
type lineStart struct{ bytes, characters int }

// stride is the most characters that are read to find a column, however long its line is.
const stride = 256

func (s *Source) makeIndex() {
	characters, starts := 0, true
	for offset, r := range s.Text {
		if starts {
			s.lineStarts = append(s.lineStarts, lineStart{offset, characters})
		}
		if characters%stride == 0 {
			s.milestones = append(s.milestones, offset)
		}
		characters, starts = characters+1, r == '\n'
	}
	s.lineStarts = append(s.lineStarts, lineStart{len(s.Text), characters})
}

// Line returns line n (1-based) of the text without its line end, or "" if there is none.
func (s *Source) Line(n int) string {
	if s.index.Do(s.makeIndex); n < 1 || n >= len(s.lineStarts) {
		return ""
	}
	line := s.Text[s.lineStarts[n-1].bytes:s.lineStarts[n].bytes]
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

// offset returns the byte offset of a place, or the length of the text if it has no such place.
func (s *Source) offset(line, column int) int {
	if s.index.Do(s.makeIndex); line < 1 || line >= len(s.lineStarts) {
		return len(s.Text)
	}
	character := s.lineStarts[line-1].characters + max(column, 1) - 1
	if character/stride >= len(s.milestones) {
		return len(s.Text)
	}
	offset := s.milestones[character/stride]
	for range character % stride {
		_, size := utf8.DecodeRuneInString(s.Text[offset:])
		offset += size
	}
	return offset
}

// A Cell is a place in a sheet. Both numbers are 1-based, and the zero Cell is no cell.
type Cell struct{ Row, Column int32 }

// String gives the cell as Excel names it: "C7".
func (c Cell) String() string {
	if c.Row == 0 || c.Column == 0 {
		return ""
	}
	return ColumnLetters(int(c.Column)) + strconv.Itoa(int(c.Row))
}

// ColumnLetters names a 1-based column as Excel does: A, B, ... Z, AA.
func ColumnLetters(column int) string {
	letters := ""
	for ; column > 0; column = (column - 1) / 26 {
		letters = string(rune('A'+(column-1)%26)) + letters
	}
	return letters
}

// A Pos is where something is written. What is not known is zero: a place in YAML has a line and
// a column, one in a workbook has a cell, and one in CSV has a line and a cell.
type Pos struct {
	Source *Source
	Line   int32 // 1-based
	Column int32 // 1-based, in characters
	Cell   Cell
}

// InFile is the position of a file as a whole.
func InFile(file string) Pos { return Pos{Source: &Source{File: file}} }

// InText is the start of a text that is in no file, such as an argument. The label stands for its file.
func InText(label, text string) Pos {
	return Pos{Source: &Source{File: label, Text: text}, Line: 1, Column: 1}
}

// File is the name of the file, or "".
func (p Pos) File() string {
	if p.Source == nil {
		return ""
	}
	return p.Source.File
}

// Sheet is the name of the workbook's sheet, or "".
func (p Pos) Sheet() string {
	if p.Source == nil {
		return ""
	}
	return p.Source.Sheet
}

// String gives "data/effects.yaml:14:20", "data/heroes.xlsx[units]C7" or "data/units.csv:7:C7".
func (p Pos) String() string {
	switch {
	case p.Sheet() != "":
		return fmt.Sprintf("%s[%s]%s", p.File(), p.Sheet(), p.Cell)
	case p.Line == 0:
		return p.File()
	case p.Cell.String() != "":
		return fmt.Sprintf("%s:%d:%s", p.File(), p.Line, p.Cell)
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File(), p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File(), p.Line, p.Column)
}

// Excerpt returns the line of a position in a text, and the byte offset of its column in that line, or -1.
func (p Pos) Excerpt() (line string, at int) {
	s := p.Source
	if line = s.Line(int(p.Line)); line == "" || p.Column == 0 {
		return line, -1
	}
	return line, min(s.offset(int(p.Line), int(p.Column))-s.lineStarts[p.Line-1].bytes, len(line))
}

// Compare orders positions by file and sheet, and then in reading order.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(
		strings.Compare(p.File(), q.File()),
		strings.Compare(p.Sheet(), q.Sheet()),
		cmp.Compare(p.Line, q.Line),
		cmp.Compare(p.Cell.Row, q.Cell.Row),
		cmp.Compare(p.Cell.Column, q.Cell.Column),
		cmp.Compare(p.Column, q.Column),
	)
}

// Within returns the position of a byte offset in the text of a value that starts at p.
//
// The value's text is the source's less its quotes, indentation and line folding, so the two are
// walked together and what only the source has is skipped. If they part for good, as they do at an
// escape, the answer is p.
func (p Pos) Within(text string, offset int) Pos {
	if p.Source == nil || offset > len(text) {
		return p
	}
	if p.Column == 0 {
		return p.partAt(text, offset)
	}
	s := p.Source
	s.walking.Lock()
	defer s.walking.Unlock()
	w := &s.lastWalk
	if w.start != p || w.text != text || w.done > offset {
		*w = newWalk(p, text)
	}
	lastLine := p.Line + int32(len(text)) + 1
	for w.done < len(text) {
		r, size := utf8.DecodeRuneInString(text[w.done:])
		if r != ' ' && r != '\n' && r != '\t' {
			for !strings.HasPrefix(w.rest, text[w.done:w.done+size]) {
				if w.rest == "" || w.pos.Line > lastLine {
					return p
				}
				if w.rest[0] == '{' { // the text has something else in place of {each} or {level}
					return w.pos
				}
				w.step()
			}
			if w.done >= offset {
				break
			}
			w.step()
		}
		w.done += size
	}
	return w.pos
}

// A walk is how far Within has come through a value. The next fault in it goes on from there.
type walk struct {
	walker
	start Pos
	text  string
	done  int // bytes of text
}

func newWalk(start Pos, text string) walk {
	s := start.Source
	at := walker{rest: s.Text[s.offset(int(start.Line), int(start.Column)):], pos: Pos{Source: s, Line: start.Line, Column: start.Column}}
	if strings.HasPrefix(at.rest, "|") || strings.HasPrefix(at.rest, ">") {
		for at.pos.Line == start.Line && at.rest != "" {
			at.step()
		}
	}
	return walk{walker: at, start: start, text: text}
}

// A walker steps through a source's text a character at a time.
type walker struct {
	rest string
	pos  Pos
}

func (w *walker) step() {
	r, size := utf8.DecodeRuneInString(w.rest)
	w.rest = w.rest[size:]
	w.pos.Column++
	if r == '\n' {
		w.pos.Line, w.pos.Column = w.pos.Line+1, 1
	}
}
