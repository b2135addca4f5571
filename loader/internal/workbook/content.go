package workbook

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"gasctl/loader/datatable"
	"gasctl/schema"
)

// A content is what a sheet holds: assets of a kind, rows of a table, or notes.
type content struct {
	kind  schema.Kind
	table string
	notes bool
}

// A contentIndex finds a content by its exact name, or else by a loose spelling.
type contentIndex struct{ exact, loose map[string]content }

func newContentIndex(tables []datatable.Declaration) contentIndex {
	h := contentIndex{map[string]content{}, map[string]content{}}
	for _, kind := range schema.Kinds {
		if kind == schema.Types { // only YAML declares them, and a workbook's own sheet of types is common
			continue
		}
		h.exact[string(kind)], h.loose[schema.Fold(string(kind))] = content{kind: kind}, content{kind: kind}
	}
	for _, t := range tables {
		if t.Template {
			continue
		}
		this, folded := content{table: t.Name}, schema.Fold(t.Name)
		h.exact[t.Name] = this
		if other, taken := h.loose[folded]; taken && other != this && other.kind == "" {
			this = content{} // of Drop_Rate and DropRate, a loose spelling names neither
		}
		h.loose[folded] = this
	}
	return h
}

func (h contentIndex) byWholeName(name string) content {
	if found, ok := h.exact[name]; ok {
		return found
	}
	return h.loose[schema.Fold(name)]
}

// bySheetName returns what a sheet's name says that it holds. The name may go on after a "." or a space.
func (h contentIndex) bySheetName(name string) content {
	for end := len(name); end > 0; end = strings.LastIndexFunc(name[:end], func(r rune) bool { return r == '.' || unicode.IsSpace(r) }) {
		if found := h.byWholeName(name[:end]); found != (content{}) {
			return found
		}
	}
	return content{}
}

func (h contentIndex) names() []string { return slices.Sorted(maps.Keys(h.exact)) }
