package diag

import "strings"

// A Part is a stretch of a value's text, in bytes, that comes from another cell than the value's own.
type Part struct {
	Start, End int
	Pos        Pos
}

// A joinedText is a value that a sheet's mapping has made of several cells.
type joinedText struct {
	cell Cell
	text string
}

// SetParts records where the parts of the text at a cell come from, so that Within can find them.
func (p Pos) SetParts(text string, parts []Part) {
	s := p.Source
	s.walking.Lock()
	defer s.walking.Unlock()
	if s.parts == nil {
		s.parts = map[joinedText][]Part{}
	}
	// Faults are located in the text without the spaces around it.
	indent := len(text) - len(strings.TrimLeft(text, " \t\r\n"))
	var shifted []Part
	for _, part := range parts {
		shifted = append(shifted, Part{part.Start - indent, part.End - indent, part.Pos})
	}
	s.parts[joinedText{p.Cell, strings.TrimSpace(text)}] = shifted
}

// partAt returns the cell that a byte of the text at p comes from.
func (p Pos) partAt(text string, offset int) Pos {
	p.Source.walking.Lock()
	defer p.Source.walking.Unlock()
	for _, part := range p.Source.parts[joinedText{p.Cell, text}] {
		if part.Start <= offset && offset < part.End {
			return part.Pos
		}
	}
	return p
}
