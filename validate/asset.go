package validate

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
)

// An asset is one that is being compiled.
type asset struct {
	*loader.Asset
	c       *compiler
	id      int32
	uses    []*asset // what it refers to; some may stand twice
	broken  bool
	tainted bool
}

func (a *asset) get(field string) *value.Node { return a.Value.Get(field) }

// standIn returns an asset of the same source, whose uses and faults are kept apart from those of a.
func (a *asset) standIn() *asset { return &asset{Asset: a.Asset, c: a.c, id: a.id} }

// fail reports an error. A message about a value leaves the asset's name out, so that a fault in a
// template reads the same for all that extend it, and is shown once.
func (a *asset) fail(d diag.Diagnostic) {
	a.broken = true
	// What an asset would have inherited is not known if its parent could not be read.
	if !a.Partial || (d.Code != diag.Conflict && d.Code != diag.MissingField) {
		a.c.report.Add(d)
	}
}

// warn reports a warning unless the asset, a magnitude that it uses or one of the others allows it.
func (a *asset) warn(d diag.Diagnostic, others ...*asset) {
	if a.tainted || a.Allows(d.Code) || slices.ContainsFunc(others, func(o *asset) bool { return o.Allows(d.Code) }) {
		return
	}
	if !slices.ContainsFunc(a.uses, func(u *asset) bool { return u.Kind == schema.Magnitudes && u.Allows(d.Code) }) {
		a.c.report.Add(d)
	}
}

// common compiles the fields that every kind has.
func (a *asset) common() model.Asset {
	common := model.Asset{Name: a.Name, Title: a.get("title").TextOr(""), Description: a.get("description").TextOr("")}
	for _, entry := range sorted(a.get("extra")) {
		common.Extra = append(common.Extra, model.Extra{Key: entry.Key, Text: entry.Value.TextOr("")})
	}
	return common
}

// refuse reports the first of the fields that the record has, as one that cannot go with something else.
// One is enough, since they share their cause.
func (a *asset) refuse(record *value.Node, why, help string, fields ...string) bool {
	for _, entry := range record.Entries() {
		if slices.Contains(fields, entry.Key) && says(entry.Value) {
			a.fail(diag.New(place(&entry), diag.Conflict, "%s %s", entry.Key, why).WithHelp("%s", help))
			return true
		}
	}
	return false
}

// says reports whether a value is more than a way of leaving its field out, such as an empty list.
func says(n *value.Node) bool {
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

// place is where to report a fault of a field as a whole. In a sheet the key is a header, which
// all rows share, so the value's cell says more.
func place(field *value.Field) diag.Pos {
	if field.Pos.Column == 0 {
		return field.Value.Pos
	}
	return field.Pos
}

// sorted returns a map's entries by key, since the order of keys or of columns must change nothing.
func sorted(n *value.Node) []value.Field {
	entries := n.Entries()
	if len(entries) > 1 {
		entries = slices.Clone(entries)
		slices.SortFunc(entries, func(a, b value.Field) int { return strings.Compare(a.Key, b.Key) })
	}
	return entries
}

// word returns the value of an enum that a node names.
func word[E interface {
	~uint8
	Words() []string
}](n *value.Node, fallback E) E {
	if i := slices.Index(fallback.Words(), n.TextOr("")); i >= 0 {
		return E(i)
	}
	return fallback
}

// whole returns a whole number that the schema has bounded.
func whole(n *value.Node, fallback int32) int32 {
	return int32(max(0, min(n.NumberOr(float64(fallback)), 1e9)))
}

// nth returns the path of a list's element, given its 0-based index.
func nth(path string, index int) string { return path + "." + strconv.Itoa(index+1) }
