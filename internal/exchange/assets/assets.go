// Package assets collects the curves, tables and tags that are read from an engine's files, gives them
// valid and unique names, and writes them as YAML.
//
// An asset's original is its name in the engine. If gasctl cannot use that name, the asset keeps it in
// `extra`, so that an export can restore it. A note reports something that could not be converted
// exactly. Unlike a fault, it does not stop an import.
package assets

import (
	"fmt"
	"math"
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
	"gasctl/table"
)

// The keys of `extra` that lead back to Unreal's names.
const (
	OriginalKey = "unreal_name"  // of the asset; with a dot and a column's path after it, of that column
	TableKey    = "unreal_table" // the CurveTable that a curve is a row of
)

// A Set holds everything that has been read so far. The zero Set is empty.
type Set struct {
	Faults diag.List
	Notes  Notes

	tagRoot         tagNode
	tags            []*tagNode // in the order in which they were declared
	curvesAndTables []Asset
}

// An Asset is a curve, a table or a tag. Curves and tables share one namespace.
type Asset struct {
	Kind          schema.Kind
	Original      string
	Pos           diag.Pos
	Fields        []value.Field
	Extra         []value.Field
	KeepsOriginal bool // whether it can be exported again, and so must keep its original
}

// Add takes a curve or a table.
func (s *Set) Add(asset Asset) { s.curvesAndTables = append(s.curvesAndTables, asset) }

// Fail reports a fault of a file.
func (s *Set) Fail(pos diag.Pos, code diag.Code, format string, args ...any) {
	s.Faults.Add(diag.New(pos, code, format, args...))
}

// Float32 reads a number that must fit in the engines' 32-bit floats, or reports a fault about the
// subject. It does not round to 32 bits, so 0.1 stays 0.1.
func (s *Set) Float32(n *value.Node, subject string) (float64, bool) {
	x, fault := n.Float()
	switch {
	case fault != nil:
	case n.IsPercent():
		fault = cell.Faultf(diag.Ambiguous, "is %s, but the engine does not read percentages", n.Shown()).WithHelp("write it as a plain number")
	case math.IsInf(float64(float32(x)), 0):
		fault = cell.Faultf(diag.OutOfRange, "is %s, which is too large for the engine", n.Shown())
	case float32(x) == 0:
		x = 0
	}
	if fault != nil {
		s.Faults.Add(fault.At(n.Pos, subject))
	}
	return x, fault == nil
}

// YAML names the assets and writes them. It also returns the table `imported`, which lists them.
func (s *Set) YAML() ([]byte, *table.Table) {
	listed := table.New("imported")
	for _, name := range []string{"kind", "name", "original", "file"} {
		listed.Columns = append(listed.Columns, table.NewColumn(name, table.Text))
	}
	byKind := map[schema.Kind][]value.Field{}
	add := func(name string, asset Asset) {
		if asset.KeepsOriginal && name != asset.Original {
			asset.Extra = slices.Insert(asset.Extra, 0, Field(OriginalKey, Text(asset.Original)))
		}
		if len(asset.Extra) > 0 {
			asset.Fields = slices.Insert(asset.Fields, 0, Field("extra", Map(asset.Extra...)))
		}
		byKind[asset.Kind] = append(byKind[asset.Kind], Field(name, Map(asset.Fields...)))
		listed.Append(table.TextOf(string(asset.Kind)), table.TextOf(name), table.TextOf(asset.Original), table.TextOf(asset.Pos.File()))
	}
	s.tagRoot.nameChildren("")
	for _, tag := range s.tags {
		if tag.name != tag.asset.Original {
			s.Notes.Add(tag.asset.Pos, "the tag %q is renamed to %s", tag.asset.Original, tag.name)
		}
		add(tag.name, *tag.asset)
	}
	for i, name := range s.curveAndTableNames() {
		add(name, s.curvesAndTables[i])
	}
	root := Map()
	for _, kind := range []schema.Kind{schema.Tags, schema.Curves, schema.Tables} {
		if fields := byKind[kind]; len(fields) > 0 {
			root.Fields = append(root.Fields, Field(string(kind), shortForm(fields)))
		}
	}
	return yaml.Write(root), listed
}

// shortForm writes assets as a list of names if none has any fields, which is usual for tags.
func shortForm(fields []value.Field) *value.Node {
	names := &value.Node{Kind: value.List}
	for _, asset := range fields {
		if len(asset.Value.Fields) > 0 {
			return Map(fields...)
		}
		names.Items = append(names.Items, Text(asset.Key))
	}
	return names
}

// Text makes a value that is written as text.
func Text(text string) *value.Node {
	return &value.Node{Kind: value.Text, Cell: cell.Cell{Text: text, Form: cell.Typed}}
}

// Bare makes a value that is written without quotes: a number or a boolean.
func Bare(text string) *value.Node {
	return &value.Node{Kind: value.Raw, Cell: cell.Cell{Text: text, Form: cell.Typed}}
}

// Map makes a map.
func Map(fields ...value.Field) *value.Node { return &value.Node{Kind: value.Map, Fields: fields} }

// Field makes an entry of a map.
func Field(key string, of *value.Node) value.Field { return value.Field{Key: key, Value: of} }

// A Note names something that was not carried over as it was.
type Note struct{ Place, Message string }

// Notes are in the order in which they were made.
type Notes []Note

// Add makes a note about a place in a file.
func (n *Notes) Add(pos diag.Pos, format string, args ...any) {
	*n = append(*n, Note{pos.String(), fmt.Sprintf(format, args...)})
}

// Table returns the table `notes`.
func (n Notes) Table() *table.Table {
	t := table.New("notes", table.NewColumn("place", table.Text), table.NewColumn("message", table.Text))
	for _, note := range n {
		t.Append(table.TextOf(note.Place), table.TextOf(note.Message))
	}
	return t
}
