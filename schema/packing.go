package schema

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A Separator is what separates the parts of one level of a packed cell. Nothing changes one.
type Separator struct {
	Texts []string // any of them separates; the first is used for writing
	Twins []string // their full-width forms
	First ByteSet  // the bytes that any of those starts with
}

// A ByteSet has a bit for each byte.
type ByteSet [4]uint64

// Has reports whether a byte is in the set.
func (s *ByteSet) Has(b byte) bool { return s[b>>6]&(1<<(b&63)) != 0 }

// NewSeparator returns the separator for some texts, none of which may be empty.
func NewSeparator(texts ...string) *Separator {
	s := &Separator{Texts: texts}
	for _, text := range texts {
		if twin := width.Widen.String(text); twin != text && utf8.ValidString(text) {
			s.Twins = append(s.Twins, twin)
		}
	}
	for _, text := range slices.Concat(s.Texts, s.Twins) {
		s.First[text[0]>>6] |= 1 << (text[0] & 63)
	}
	return s
}

// Within reports whether a level with this separator has no separator of its own, inside a level with the other.
// Either may be nil.
func (s *Separator) Within(outer *Separator) bool {
	return s == nil || outer != nil && !slices.ContainsFunc(s.Texts, func(text string) bool { return !slices.Contains(outer.Texts, text) })
}

// HasParts reports whether a value is made of others, and so is a level of a packed cell.
func (t *Type) HasParts() bool { return t.Form == List || t.Form == Map || t.Form == Record }

// IsPacked reports whether a cell of this type is split by `sep`, and by nothing else.
func (t *Type) IsPacked() bool {
	return t.Separator != nil || t.Form == List && t.Element.IsPacked()
}

// partTypes returns the types that are directly inside this one.
func (t *Type) partTypes() (parts []*Type) {
	switch {
	case t.Cases != nil:
		return t.Cases
	case t.Element != nil:
		return []*Type{t.Element}
	}
	for _, field := range t.Fields {
		parts = append(parts, field.Type)
	}
	return parts
}

// SeparatesAt reports whether any level of the type has a separator with one of some characters.
func (t *Type) SeparatesAt(characters string) bool {
	has := func(s *Separator) bool {
		return s != nil && slices.ContainsFunc(s.Texts, func(text string) bool { return strings.ContainsAny(text, characters) })
	}
	return t.Contains(func(t *Type) bool { return has(t.Separator) || has(t.PairSeparator) })
}

// Contains reports whether the type, or any type of its values, passes a test.
func (t *Type) Contains(test func(*Type) bool) bool {
	seen := map[*Type]bool{}
	var search func(t *Type) bool
	search = func(t *Type) bool {
		if seen[t] {
			return false
		}
		seen[t] = true
		return test(t) || slices.ContainsFunc(t.partTypes(), search)
	}
	return search(t)
}

// WithSeparators returns a copy of the type whose levels, from the outside in, have these separators. The levels
// that they do not reach keep their own. It also returns how many of them found a level.
func (t *Type) WithSeparators(levels []*Separator) (_ *Type, used int) {
	p := packer{levels: levels, copies: map[packedCopy]*Type{}}
	return p.apply(t, 0), p.used
}

type packer struct {
	levels []*Separator
	used   int
	copies map[packedCopy]*Type // so that a type which contains itself twice does not double at each level
}

type packedCopy struct {
	of    *Type
	level int
}

func (p *packer) apply(t *Type, level int) *Type {
	if level == len(p.levels) || !t.HasParts() {
		return t
	}
	if done := p.copies[packedCopy{t, level}]; done != nil {
		return done
	}
	packed, inner := *t, level+1
	p.copies[packedCopy{t, level}], packed.Separator = &packed, p.levels[level]
	if t.Form == Map && inner < len(p.levels) {
		packed.PairSeparator, inner = p.levels[inner], inner+1
	}
	p.used = max(p.used, inner)
	if t.Element != nil {
		packed.Element = p.apply(t.Element, inner)
	}
	packed.Fields, packed.Cases = slices.Clone(t.Fields), slices.Clone(t.Cases)
	for i, field := range t.Fields {
		packed.Fields[i].Type = p.apply(field.Type, inner)
	}
	for i, own := range t.Cases {
		packed.Cases[i] = p.apply(own, level)
	}
	return &packed
}
