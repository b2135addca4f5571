package schema

import (
	"slices"
	"unicode"
)

// Names is Match for a list that is long or is asked often. Nothing changes one, and a nil one has no names.
type Names struct {
	list         []string
	exact, loose map[string]int // indexes into list
}

// several is the index of a loose spelling that two names share.
const several = -1

// NewNames indexes a list, which must not change afterwards.
func NewNames(list []string) *Names {
	n := &Names{list, make(map[string]int, len(list)), make(map[string]int, len(list))}
	for i, name := range slices.Backward(list) {
		n.exact[name] = i
		folded := Fold(name)
		if _, taken := n.loose[folded]; taken {
			i = several
		}
		n.loose[folded] = i
	}
	return n
}

// List returns the names in their order.
func (n *Names) List() []string {
	if n == nil {
		return nil
	}
	return n.list
}

// Index returns the place of the name that a text stands for, unless it could stand for several.
func (n *Names) Index(text string) (int, bool) {
	if n == nil {
		return 0, false
	}
	if i, found := n.exact[text]; found {
		return i, true
	}
	i, found := n.loose[Fold(text)]
	return i, found && i != several
}

// Has reports whether a text is one of the names, spelt exactly.
func (n *Names) Has(text string) bool {
	if n == nil {
		return false
	}
	_, found := n.exact[text]
	return found
}

// Match is Index for one who wants the name.
func (n *Names) Match(text string) (string, bool) {
	if i, found := n.Index(text); found {
		return n.list[i], true
	}
	return "", false
}

// IsNameRune reports whether a name may have a character.
func IsNameRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' || r == '-' || unicode.IsMark(r)
}
