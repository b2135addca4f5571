package loader

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"gasctl/schema"
)

// A holding is what a sheet holds: assets of a kind, rows of a table, or notes.
type holding struct {
	kind  schema.Kind
	table string
	notes bool
}

// holdings finds them by name: as it is spelt, or else loosely.
type holdings struct{ exact, loose map[string]holding }

func newHoldings(tables []*Asset) holdings {
	h := holdings{map[string]holding{}, map[string]holding{}}
	for _, kind := range schema.Kinds {
		h.exact[string(kind)], h.loose[schema.Fold(string(kind))] = holding{kind: kind}, holding{kind: kind}
	}
	for _, t := range tables {
		if t.Template {
			continue
		}
		this, folded := holding{table: t.Name}, schema.Fold(t.Name)
		h.exact[t.Name] = this
		if other, taken := h.loose[folded]; taken && other != this && other.kind == "" {
			this = holding{} // of Drop_Rate and DropRate, a loose spelling names neither
		}
		h.loose[folded] = this
	}
	return h
}

func (h holdings) whole(name string) holding {
	if found, ok := h.exact[name]; ok {
		return found
	}
	return h.loose[schema.Fold(name)]
}

// named returns what a sheet's name says that it holds. The name may go on after a "." or a space.
func (h holdings) named(name string) holding {
	for end := len(name); end > 0; end = strings.LastIndexFunc(name[:end], func(r rune) bool { return r == '.' || unicode.IsSpace(r) }) {
		if found := h.whole(name[:end]); found != (holding{}) {
			return found
		}
	}
	return holding{}
}

func (h holdings) names() []string { return slices.Sorted(maps.Keys(h.exact)) }
