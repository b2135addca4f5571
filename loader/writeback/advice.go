// Package writeback tells a designer how to write the value of a what-if into the YAML or the cell
// that holds it. It changes no file.
package writeback

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/datatable"
	"gasctl/loader/internal/decode"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
	"gasctl/table"
)

// Advice says how to change the files so that they give what an override gives.
type Advice struct {
	Place diag.Pos // of the first edit or, if there is none, of what stands in the way
	Edits []Edit   // all of them are needed; if there are none, a note says why
	Notes []string // whole sentences
}

// An Edit is one change to a file.
type Edit struct {
	Action   Action
	Place    diag.Pos
	Old, New string
	Header   string // of a new column
}

// An Action is the kind of an edit.
type Action uint8

// The actions.
const (
	ReplaceText Action = iota // New takes the place of Old, which starts at Place and may be empty
	InsertLine                // New, with its indentation, becomes the line of Place
	WriteCell                 // New becomes all that the cell at Place holds
	AddColumn                 // the sheet gets a column under Header, with New in the row of Place
)

// Instruction describes the edit in a sentence. The parts at odd indexes are positions and texts, to be shown as
// code.
func (e Edit) Instruction() []string {
	switch {
	case e.Action == InsertLine:
		return []string{fmt.Sprintf("below line %d of ", e.Place.Line-1), e.Place.File(), ", add the line ", e.New}
	case e.Action == WriteCell:
		return []string{"write ", e.New, " in the cell ", e.Place.String()}
	case e.Action == AddColumn:
		whole := diag.Pos{Source: e.Place.Source}
		return []string{"add a column with the header ", e.Header, " to ", whole.String(), fmt.Sprintf(", and in its row %d write ", e.Place.Cell.Row), e.New}
	case e.Old != "":
		return []string{"at ", e.Place.String(), ", replace ", e.Old, " with ", e.New}
	}
	return []string{"at ", e.Place.String(), ", after ", e.Preceding(), ", insert ", e.New}
}

// Preceding returns the text before the edit's place, from the last key on.
func (e Edit) Preceding() string {
	line, at := e.Place.Excerpt()
	line = line[:max(at, 0)]
	head := strings.TrimRight(line, "{: ")
	return line[strings.LastIndexAny(head, " {[")+1:]
}

// A change is one step on the path from an asset or a row to the value that an override changes.
type change struct {
	key           string // a field, a map's key, or an entry's number from 1
	keyPos        diag.Pos
	before, after *value.Node // before is nil where the asset or the row writes nothing
	shape         *schema.Type
}

// ForSettings gives the advice that turns the typed settings into their edited copy.
func ForSettings(before, after *value.Node) Advice {
	changes := changesOf(before, after, schema.Settings())
	if len(changes) < 2 {
		return Advice{}
	}
	return adviseYAML(before.Fields[0].Pos, yamlSteps(changes))
}

// ForAsset gives the advice that turns the typed value of the asset at pos into its edited copy, and
// reports whether that adds a value which the asset does not have yet.
func ForAsset(pos diag.Pos, before, after *value.Node, shape *schema.Type, sheets sheet.Conversions) (advice Advice, adds bool) {
	changes := changesOf(before, after, shape)
	adds = changes[len(changes)-1].before == nil
	if advice, joined := adviseJoined(sheets, changes); joined {
		return advice, adds
	}
	if before.InSheet() {
		return adviseCell(sheets.At(before.Pos, false), before.Pos, changes), adds
	}
	name := yaml.Step{IsKey: keyAt(pos), Value: asWritten(after, shape)}
	return adviseYAML(pos, append([]yaml.Step{name}, yamlSteps(changes)...)), adds
}

// ForRow gives the advice for an edit of a table's row.
func ForRow(edit datatable.RowEdit, sheets sheet.Conversions) Advice {
	changes := changesOf(edit.Before, edit.After, edit.Type)
	if advice, joined := adviseJoined(sheets, changes); joined {
		return advice
	}
	if len(changes) == 1 { // a new case, which takes the fields of the old one away
		return Advice{Place: edit.Pos, Notes: []string{"Several columns of the row at " + edit.Pos.String() + " change, so no single place can be named."}}
	}
	if edit.Rows == nil {
		return adviseCell(sheets.At(edit.Pos, false), edit.Pos, changes)
	}
	steps, rows := yamlSteps(changes), edit.Rows.Value
	rows.Items[edit.Index] = rows.Items[edit.Index].With(value.Field{Key: edit.Key, Value: steps[0].Value})
	toRow := []yaml.Step{{IsKey: keyAt(edit.Rows.Pos), Value: rows}, {Index: edit.Index, Value: rows.Items[edit.Index]}}
	return adviseYAML(edit.Rows.Pos, append(toRow, steps...))
}

func keyAt(at diag.Pos) func(string, diag.Pos) bool {
	return func(_ string, pos diag.Pos) bool { return pos == at }
}

// changesOf follows two trees down as long as they differ in just one branch. The first change is their roots.
func changesOf(before, after *value.Node, shape *schema.Type) []change {
	changes := []change{{before: before, after: after, shape: shape}}
	for after != nil && (before == nil || before.Kind == after.Kind) {
		var differing []change
		for i, item := range after.Items {
			if len(before.Elements()) == len(after.Items) && before.Items[i] != item {
				differing = append(differing, change{key: strconv.Itoa(i + 1), before: before.Items[i], after: item})
			}
		}
		for _, field := range after.Fields {
			if was := before.Get(field.Key); was != field.Value {
				differing = append(differing, change{key: field.Key, keyPos: field.Pos, before: was, after: field.Value})
			}
		}
		if len(differing) != 1 || slices.ContainsFunc(before.Entries(), func(f value.Field) bool { return after.Get(f.Key) == nil }) {
			break
		}
		next := differing[0]
		next.shape = entryShape(decode.RecordType(shape, after), next.key)
		changes, before, after, shape = append(changes, next), next.before, next.after, next.shape
	}
	return changes
}

// entryShape returns the type of what is under a key. An override of a table is not typed yet, and
// so may have any key.
func entryShape(shape *schema.Type, key string) *schema.Type {
	if shape.Element == nil && shape.Field(key) == nil {
		return &schema.Type{Form: schema.Raw}
	}
	return shape.Entry(key)
}

// asWritten returns a typed value as a designer would write it: in its short forms, with a text for each leaf.
func asWritten(n *value.Node, shape *schema.Type) *value.Node {
	written := &value.Node{Kind: n.Kind, Cell: cell.Cell{Text: strings.TrimSpace(n.Text), Form: cell.Typed}}
	switch {
	case shape.Form == schema.Raw:
		return n
	case n.Kind == value.Bool:
		written.Text = strconv.FormatBool(n.Bool)
	case n.Kind == value.Number && n.Form != cell.Typed && n.IsPercent():
		written.Text = table.FormatPercent(n.Number)
	case n.Kind == value.Number && n.Form != cell.Typed:
		written.Text = table.FormatFloat(n.Number)
	case n.Kind == value.Text && shape.Form == schema.Text:
		written.Text = n.Text
	case n.Kind == value.Map && shape.Form == schema.Size && len(n.Fields) == len(shape.Fields):
		sides := make([]string, len(shape.Fields))
		for i, side := range shape.Fields {
			sides[i] = table.FormatFloat(n.Get(side.Name).Number)
		}
		return &value.Node{Kind: value.Text, Cell: cell.Cell{Text: strings.Join(sides, "x"), Form: cell.Typed}}
	case n.Kind == value.Map && shape.Form == schema.Record && len(n.Fields) == 1 && n.Fields[0].Key == shape.Short && n.Fields[0].Value.Kind != value.Map:
		return asWritten(n.Fields[0].Value, shape.Entry(shape.Short))
	}
	for _, item := range n.Items {
		written.Items = append(written.Items, asWritten(item, cmp.Or(shape.Element, shape)))
	}
	for _, field := range n.Fields {
		written.Fields = append(written.Fields, value.Field{Key: field.Key, Value: asWritten(field.Value, entryShape(decode.RecordType(shape, n), field.Key))})
	}
	return written
}

// yamlSteps turns the changes below the root into steps through a YAML file.
func yamlSteps(changes []change) (steps []yaml.Step) {
	for i, c := range changes[1:] {
		step := yaml.Step{Key: c.key, Value: asWritten(c.after, c.shape)}
		if holder := changes[i]; holder.after.Kind == value.List {
			n, _ := strconv.Atoi(c.key)
			step.Index = n - 1
		} else {
			// A blank leaves no typed field, and so no position. A record's fields are spelt loosely.
			step.IsKey = func(key string, pos diag.Pos) bool {
				if holder.shape.Fields != nil {
					field := holder.shape.Field(key)
					return field != nil && field.Name == c.key
				}
				return pos == c.keyPos || key == c.key
			}
		}
		steps = append(steps, step)
	}
	return steps
}

func adviseYAML(start diag.Pos, steps []yaml.Step) (advice Advice) {
	for _, edit := range yaml.Set(start, steps) {
		action := ReplaceText
		if edit.NewLine {
			action = InsertLine
		}
		advice.Edits = append(advice.Edits, Edit{Action: action, Place: edit.Pos, Old: edit.Old, New: edit.New})
	}
	if advice.Edits == nil {
		return Advice{Place: start, Notes: []string{"What is written at " + start.String() + " has no place for this value."}}
	}
	advice.Place = advice.Edits[0].Place
	if others := len(advice.Edits) - 1; others > 0 {
		values := "other values"
		if others == 1 {
			values = "other value"
		}
		advice.Notes = []string{fmt.Sprintf("This place is under a YAML anchor, so the first edit alone would also change %d %s. The other edits prevent that.", others, values)}
	}
	return advice
}
