package sheet

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/schema"
)

// A Field is where in an entry a column's values go.
type Field struct {
	Name  string // the path in its standard spelling: "stats.Attack"
	Path  []Step
	Type  *schema.Type // nil for a key that is no field
	Grows bool         // it is a list or lies in one, so further rows may add to it

	inPair   bool // see IsInPair
	hasPaths bool // the mapping's `fields` has given its records fields whose names are paths
}

// Overlaps reports whether the field is another field, a part of it, or contains it. The other is
// named without the numbers of list elements: cost.2.count overlaps cost.count.
func (f *Field) Overlaps(other string) bool {
	name := pathName(slices.DeleteFunc(slices.Clone(f.Path), func(step Step) bool { return step.Index != 0 }))
	return strings.HasPrefix(other+".", name+".") || strings.HasPrefix(name, other+".")
}

// IsInside reports whether the field is only a part of another, which is named as for Overlaps.
func (f *Field) IsInside(other string) bool {
	return strings.HasPrefix(pathName(slices.DeleteFunc(slices.Clone(f.Path), func(step Step) bool { return step.Index != 0 })), other+".")
}

// elementType is the type of the field or, if that is a list, of its elements.
func (f *Field) elementType() *schema.Type {
	if f.isList() {
		return f.Type.Element
	}
	return f.Type
}

// IsInPair reports whether the field is in the key or the value of a map that has a row or a number for each pair.
func (f *Field) IsInPair() bool { return f != nil && f.inPair }

// Holds reports whether the value at a path, which starts below the row's key, is the field or lies
// in it. The path numbers the entries of lists as the headers do.
func (f *Field) Holds(path []string) bool {
	if f == nil || len(path) < len(f.Path) {
		return false
	}
	for i, step := range f.Path {
		if step.Index == 0 && schema.Fold(step.Key) != schema.Fold(path[i]) ||
			step.Index != 0 && step.Index != eachRow && strconv.Itoa(step.Index) != path[i] {
			return false
		}
	}
	return true
}

// Renumber returns a path with the numbers that the field's header has for the entries of lists, as
// far as the two run together. They differ where an entry's cells are all blank. An entry that takes
// a row of its own has no number in a header, and gets "".
func (f *Field) Renumber(path []string) []string {
	renumbered := append([]string(nil), path...)
	for i := 0; f != nil && i < min(len(path), len(f.Path)); i++ {
		switch step := f.Path[i]; {
		case step.Index == eachRow:
			renumbered[i] = ""
		case step.Index != 0:
			renumbered[i] = strconv.Itoa(step.Index)
		case schema.Fold(step.Key) != schema.Fold(path[i]):
			return renumbered
		}
	}
	return renumbered
}

// isNumbered reports whether the field is one element of a list, as price.2 is.
func (f *Field) isNumbered() bool {
	index := f.Path[len(f.Path)-1].Index
	return index != 0 && index != eachRow
}

// element names the list element that the field lies in, or is "".
func (f *Field) element() string {
	return pathName(f.Path[:1+slices.IndexFunc(f.Path, func(step Step) bool { return step.Index != 0 })])
}

// takesNumbers returns true for a field whose value is a number or a formula.
func (f *Field) takesNumbers() bool {
	return f != nil && f.Type != nil && (f.Type.Form.TakesFormula() || f.Type.Form == schema.Number || f.Type.Form == schema.Integer)
}

// isList reports whether the field is a list as a whole.
func (f *Field) isList() bool { return f.Type != nil && f.Type.Form == schema.List }
