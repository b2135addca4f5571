package sheet

import (
	"slices"
	"strings"
	"unicode"

	"gasctl/diag"
	"gasctl/loader/cell"
)

// maxComparisons limits the search for near misses in one sheet, which compares every ignored
// header with every field.
const maxComparisons = 1_000_000

// looseDuplicates returns the columns whose header names the same field as another header that is
// spelt more exactly, as `_name` does beside `name`.
func (b binder) looseDuplicates() map[int32]bool {
	type match struct {
		column    int32
		field     string
		exactness int
	}
	var matches []match
	best := map[string]int{}
	for _, h := range b.headings {
		if slot, known := b.slots[h.column]; h.mergedLeft || known && (slot == unread || b.Columns[slot].Field != nil) {
			continue
		}
		if field, fault := b.shape.resolve(h.Cell); fault == nil {
			m := match{h.column, field.Name, b.shape.exactness(h.text(), field)}
			matches, best[m.field] = append(matches, m), max(best[m.field], m.exactness)
		}
	}
	duplicates := map[int32]bool{}
	for _, m := range matches {
		if m.exactness < best[m.field] {
			duplicates[m.column] = true
		}
	}
	return duplicates
}

// exactness is 2 for a header that is a name of its field, 1 if only the letter case differs, and else 0.
func (s *Shape) exactness(header string, field *Field) int {
	names := append([]string{field.Name, field.Path[len(field.Path)-1].Key}, s.KeyAliases...)
	switch {
	case slices.Contains(names, header):
		return 2
	case slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, header) }):
		return 1
	}
	return 0
}

// refuseNearMisses reports each ignored header that looks like the name of a field with no column.
// Otherwise every row would get that field's default, although the sheet has values for it.
func (b binder) refuseNearMisses(ignored []heading) {
	search := nearMissSearch{shape: b.shape, filled: map[string]bool{}}
	for _, column := range b.Columns {
		if column.Field != nil {
			search.markFilled(column.Field)
		}
	}
	for _, h := range ignored {
		for _, name := range namesInHeader(h.text()) {
			field := search.find(name)
			if field == nil {
				continue
			}
			b.fault(diag.New(b.headerPos(h.column), diag.MissingField, "%q has no column, and the similar header %q is ignored", field.Name, h.text()).
				WithHelp(`fix the header, or add to this sheet's item of `+"`sheets`"+` either columns: {%q: %s} to read it, or columns: {%[1]q: "#"} to leave it out`, h.text(), field.Name))
			slot := b.slot(h.column)
			b.Columns[slot].Field, b.Columns[slot].Broken = field, true
			search.markFilled(field)
			break
		}
	}
}

// namesInHeader lists the parts of a header that may be a field's name. Studios add options, units
// and translations to a name: `upkeep#default=1`, `upkeep (gold)`, `*stages`, `维护费upkeep`.
func namesInHeader(header string) []string {
	header, _, _ = strings.Cut(header, "#")
	isPunctuation := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && !strings.ContainsRune("_-. ", r)
	}
	isPunctuationOrCJK := func(r rune) bool {
		return isPunctuation(r) || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
	}
	return slices.Compact(slices.Concat(strings.FieldsFunc(header, isPunctuation), strings.FieldsFunc(header, isPunctuationOrCJK)))
}

// A nearMissSearch matches misspelt names with the fields that no column fills.
type nearMissSearch struct {
	shape       *Shape
	filled      map[string]bool // by field name: true if a column has the whole field, false if only a part
	comparisons int
}

func (s *nearMissSearch) markFilled(field *Field) {
	for n := 1; n < len(field.Path); n++ {
		if name := pathName(field.Path[:n]); !s.filled[name] {
			s.filled[name] = false
		}
	}
	s.filled[field.Name] = true
}

// unfilled returns the field with that name, unless a column has all or part of it.
func (s *nearMissSearch) unfilled(name string) *Field {
	field, fault := s.shape.resolve(cell.Cell{Text: name, Form: cell.Typed})
	if fault != nil {
		return nil
	}
	if _, found := s.filled[field.Name]; found {
		return nil
	}
	for n := 1; n < len(field.Path); n++ {
		if s.filled[pathName(field.Path[:n])] {
			return nil
		}
	}
	return field
}

// numberedHeader matches a header that may be meant for one element of a list: price2, price.2x or cost2_item.
var numberedHeader = lazily(`^(.*?[^\d._ ])[._ ]?(\d+)[._ ]?(.*)$`)

// find returns the unfilled field that a name is, or is a misspelling of. It returns nil if there is none.
func (s *nearMissSearch) find(name string) *Field {
	if _, fault := s.shape.resolve(cell.Cell{Text: name, Form: cell.Typed}); fault == nil {
		return s.unfilled(name)
	}
	if match := numberedHeader().FindStringSubmatch(name); match != nil {
		element := match[1] + "." + match[2]
		for _, meant := range []string{element + "." + match[3], element} {
			if field := s.unfilled(meant); field != nil && isLeaf(field.Type) && strings.EqualFold(field.element(), element) {
				return field
			}
		}
	}
	parts := splitPath(name)
	known, rest := s.shape.follow(parts)
	if len(rest) == 0 || s.comparisons > maxComparisons {
		return nil
	}
	before := parts[:len(parts)-len(rest)]
	candidates := s.shape.candidates(before, known.Type)
	for s.comparisons <= maxComparisons {
		s.comparisons += len(candidates)
		nearest, found := diag.Nearest(rest[0], candidates)
		if !found {
			break
		}
		// Names of two letters, such as hp and mp, are all one letter apart.
		if max(len([]rune(nearest)), len([]rune(rest[0]))) > 2 {
			if field := s.unfilled(strings.Join(slices.Concat(before, []string{nearest}, rest[1:]), ".")); field != nil {
				return field
			}
		}
		candidates = slices.DeleteFunc(candidates, func(candidate string) bool { return candidate == nearest })
	}
	return nil
}
