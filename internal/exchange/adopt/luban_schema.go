package adopt

import (
	"slices"
	"strings"

	"gasctl/diag"
)

// A lubanSchema holds Luban's definitions as they are written. The maps are by full name.
type lubanSchema struct {
	tables    []*lubanTable
	beans     map[string]*lubanBean
	beanOrder []*lubanBean
	enums     map[string]*lubanEnum
	refGroups map[string]string
	constants map[string]string
}

type lubanTable struct {
	identity
	pos                                       diag.Pos
	value, index, mode, group, comment, input string
	typedBySheet                              bool
	files                                     []string // with sheet, in place of input
	sheet                                     string
}

type lubanBean struct {
	identity
	pos                             diag.Pos
	parentName, alias, sep, comment string
	fields                          []*lubanField

	parent   *lubanBean
	children []*lubanBean
	declared *namedType
}

type lubanField struct {
	name, alias, written, group, comment string
	pos                                  diag.Pos
	owner                                *lubanBean

	parsed   *lubanType
	declared *column
	err      error
}

type lubanEnum struct {
	identity
	pos      diag.Pos
	flags    bool
	comment  string
	items    []lubanItem
	declared *namedType
}

type lubanItem struct{ name, alias, value, comment string }

func newLubanSchema() *lubanSchema {
	return &lubanSchema{beans: map[string]*lubanBean{}, enums: map[string]*lubanEnum{}, refGroups: map[string]string{}, constants: map[string]string{}}
}

// candidateNames lists the full names that a name may stand for inside a module, best first.
func candidateNames(module []string, name string) []string {
	return slices.Compact([]string{strings.Join(append(slices.Clip(module), name), "."), name})
}

func lookUp[T any](byName map[string]*T, module []string, name string) *T {
	for _, full := range candidateNames(module, name) {
		if found := byName[full]; found != nil {
			return found
		}
	}
	return nil
}

func (s *lubanSchema) addBean(b *lubanBean) {
	s.beans[b.fullName()], s.beanOrder = b, append(s.beanOrder, b)
}

func (b *lubanBean) addField(f *lubanField) { f.owner, b.fields = b, append(b.fields, f) }

// linkBeans connects each bean to its parent, unless that would make a cycle.
func (s *lubanSchema) linkBeans() {
	for _, b := range s.beanOrder {
		parent := lookUp(s.beans, b.namespace, b.parentName)
		ancestor := parent
		for ancestor != nil && ancestor != b {
			ancestor = ancestor.parent
		}
		if parent != nil && ancestor == nil {
			b.parent, parent.children = parent, append(parent.children, b)
		}
	}
}

// allFields lists the fields that a bean inherits, and then its own.
func (b *lubanBean) allFields() []*lubanField {
	if b.parent == nil {
		return b.fields
	}
	return slices.Concat(b.parent.allFields(), b.fields)
}

// cases lists the beans that a value of a polymorphic bean can be: its descendants that have no children.
func (b *lubanBean) cases() (cases []*lubanBean) {
	for _, child := range b.children {
		if len(child.children) == 0 {
			cases = append(cases, child)
		}
		cases = append(cases, child.cases()...)
	}
	return cases
}

// possibleFields lists the fields of a bean and of all its cases.
func (b *lubanBean) possibleFields() []*lubanField {
	fields := slices.Clone(b.allFields())
	for _, c := range b.cases() {
		fields = append(fields, c.allFields()[len(b.allFields()):]...)
	}
	return fields
}
