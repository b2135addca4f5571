package compile

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/validate/internal/index"
)

// An asset is a definition that is being compiled.
type asset struct {
	*index.Definition
	c *compiler
}

// fail reports an error in the asset.
func (a *asset) fail(d diag.Diagnostic) {
	a.Broken = true
	a.c.Fail(a.Definition, d)
}

// scratch returns a copy of the asset, whose references and errors are not recorded in the index.
func (a *asset) scratch() *asset { return a.c.asset(&index.Definition{Asset: a.Asset, ID: a.ID}) }

// common compiles the fields that every kind has.
func (a *asset) common() model.Asset {
	common := model.Asset{Name: a.Name, Title: a.Get("title").TextOr(""), Description: a.Get("description").TextOr("")}
	for _, entry := range sortedEntries(a.Get("extra")) {
		common.Extra = append(common.Extra, model.Extra{Key: entry.Key, Text: entry.Value.TextOr("")})
	}
	return common
}

// refuse reports a conflict if the record has any of the fields, and returns whether it did. It
// reports only the first, since they have the same cause.
func (a *asset) refuse(record *value.Node, why, help string, fields ...string) bool {
	for _, entry := range record.Entries() {
		if slices.Contains(fields, entry.Key) && isSet(entry.Value) {
			a.fail(diag.New(fieldPos(&entry), diag.Conflict, "%s %s", entry.Key, why).WithHelp("%s", help))
			return true
		}
	}
	return false
}

// isSet reports whether a value differs from leaving its field out. An empty list, 0 and false do not.
func isSet(n *value.Node) bool {
	switch {
	case n == nil, n.Is(value.Invalid), n.Is(value.Null):
		return false
	case n.Is(value.Bool):
		return n.Bool
	case n.Is(value.Number):
		return n.Number != 0
	case n.Is(value.List):
		return len(n.Items) > 0
	}
	return true
}

// fieldPos is where to report a fault of a field as a whole. In a sheet the key is a header, which
// all rows share, so the value's cell is more useful.
func fieldPos(field *value.Field) diag.Pos {
	if field.Pos.Column == 0 {
		return field.Value.Pos
	}
	return field.Pos
}

// sortedEntries returns a map's entries by key, so that the order of keys or columns does not change the bundle.
func sortedEntries(n *value.Node) []value.Field {
	entries := n.Entries()
	if len(entries) > 1 {
		entries = slices.Clone(entries)
		slices.SortFunc(entries, func(a, b value.Field) int { return strings.Compare(a.Key, b.Key) })
	}
	return entries
}

// enum returns the value of an enum that a node names.
func enum[E interface {
	~uint8
	Words() []string
}](n *value.Node, fallback E) E {
	if i := slices.Index(fallback.Words(), n.TextOr("")); i >= 0 {
		return E(i)
	}
	return fallback
}

// integer returns a whole number that the schema has bounded.
func integer(n *value.Node, fallback int32) int32 {
	return int32(max(0, min(n.NumberOr(float64(fallback)), 1e9)))
}

// elementPath returns the path of a list's element, given its 0-based index.
func elementPath(path string, index int) string { return path + "." + strconv.Itoa(index+1) }

// distinct removes repeated elements, and keeps the order.
func distinct[T comparable](all []T) []T {
	seen := make(map[T]bool, len(all))
	return slices.DeleteFunc(all, func(one T) bool {
		again := seen[one]
		seen[one] = true
		return again
	})
}
