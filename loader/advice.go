package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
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

// Instruction words the edit as a sentence. The parts at odd indexes are places and texts, to be shown as code.
func (e Edit) Instruction() []string {
	switch {
	case e.Action == InsertLine:
		return []string{fmt.Sprintf("below line %d of ", e.Place.Line-1), e.Place.File(), ", add the line ", e.New}
	case e.Action == WriteCell:
		return []string{"write ", e.New, " in the cell ", e.Place.String()}
	case e.Action == AddColumn:
		whole := diag.Pos{Source: e.Place.Source}
		return []string{"add a column headed ", e.Header, " to ", whole.String(), fmt.Sprintf(", and in its row %d write ", e.Place.Cell.Row), e.New}
	case e.Old != "":
		return []string{"at ", e.Place.String(), ", replace ", e.Old, " with ", e.New}
	}
	line, at := e.Place.Excerpt()
	return []string{"at ", e.Place.String(), ", after ", lastWords(line[:max(at, 0)]), ", insert ", e.New}
}

// lastWords returns the end of a line, from its last key on.
func lastWords(line string) string {
	head := strings.TrimRight(line, "{: ")
	return line[strings.LastIndexAny(head, " {[")+1:]
}

// A change is one level of the way from an asset, or a row, down to what an override changes.
type change struct {
	key           string // a field, a map's key, or an entry's number from 1
	keyPos        diag.Pos
	before, after *value.Node // before is nil where the asset or the row writes nothing
	shape         *schema.Type
}

// Advise says how to write the value of an override into the files. The advice is empty for the value
// null, and for a path that leads nowhere. It does not check that the project accepts the value.
func (p *Project) Advise(o Override) Advice {
	var faults diag.List
	steps, fault := parseSteps(o.Path, diag.Pos{})
	if fault != nil {
		return Advice{}
	}
	root, fault := rootOf(steps, p.Tables)
	e := editor{typer: typer{report: &faults}, raw: yaml.ReadValue(o.Value, diag.InText(o.Flag, o.Value), &faults)}
	switch {
	case fault != nil || len(faults.Sorted()) > 0 || isBlankNode(e.raw):
		return Advice{}
	case root.isTable:
		return p.adviseRow(stepTexts(steps), e.raw)
	case root.kind != "":
		return p.adviseAsset(root.kind, steps[1:], &e)
	}
	changes := changesOf(p.Settings, e.edit(p.Settings, nil, schema.Settings(), steps, subject{}), schema.Settings())
	if e.faulty || len(changes) < 2 {
		return Advice{}
	}
	return adviseYAML(p.Settings.Fields[0].Pos, yamlSteps(changes))
}

func (p *Project) adviseAsset(kind schema.Kind, steps []pathStep, e *editor) Advice {
	f, shape := p.sources.kinds[kind], schema.Of(kind)
	i, rest, found := assetAt(f.declared, steps)
	if !found {
		return Advice{}
	}
	asset, parent := f.declared[i], f.extended[f.declared[i]].parent
	var inherited *value.Node
	if parent != nil {
		inherited = parent.Value
	}
	changes := changesOf(asset.Value, e.edit(asset.Value, inherited, shape, rest, subject{}), shape)
	if e.faulty {
		return Advice{}
	}
	var advice Advice
	if isInSheet(asset.Value) {
		advice = p.adviseCell(asset.Value.Pos, changes)
	} else {
		name := yaml.Step{IsKey: func(_ string, pos diag.Pos) bool { return pos == asset.Pos }, Value: asWritten(changes[0].after, shape)}
		advice = adviseYAML(asset.Pos, append([]yaml.Step{name}, yamlSteps(changes)...))
	}
	if inherited != nil && changes[len(changes)-1].before == nil {
		if theirs, _, _ := followValue(inherited, parent.Pos, shape, rest, typer{}); theirs != nil {
			advice.Notes = append(advice.Notes, fmt.Sprintf("The value is inherited through %s, and this changes %s alone. "+
				"To change all that inherit it, edit %s instead.", parent.Name, asset.Name, theirs.Pos))
		}
	}
	return advice
}

func (p *Project) adviseRow(path []string, raw *value.Node) Advice {
	t := p.Tables[path[0]]
	row, index, rest, fault := t.locate(path[1:])
	if fault != nil || p.Tables.At(path) == nil {
		return Advice{}
	}
	c, rowPos := t.Columns[index], t.RowPos(row)
	withDefaults := beforeScale(c, t.node(c, row, rowPos))
	own := withoutDefaults(c, row, beforeScale(c, t.node(c, row, rowPos)))
	edited := replaced(c, own, withDefaults, rest, beforeScale(p.Tables.column(path), raw))
	rowOf := func(n *value.Node) *value.Node {
		return withEntry(&value.Node{Kind: value.Map}, value.Field{Key: c.Name, Value: n})
	}
	changes := changesOf(rowOf(own), rowOf(edited), t.sheetShape().Type)
	if rowPos.Column == 0 {
		return p.adviseCell(rowPos, changes)
	}
	rows := t.Asset.Value.Field("rows")
	if rows == nil {
		return Advice{}
	}
	all := slices.Clone(rows.Value.Items)
	if rows.Value.Kind != value.List {
		all = []*value.Node{rows.Value}
	}
	at := slices.IndexFunc(all, func(row *value.Node) bool {
		return slices.ContainsFunc(row.Fields, func(f value.Field) bool { return f.Value.Pos == rowPos && slices.Contains(t.Key, t.columnIndex(f.Key)) })
	})
	if at < 0 {
		return Advice{}
	}
	steps := yamlSteps(changes)
	key := c.Name
	for _, field := range all[at].Fields {
		if t.columnIndex(field.Key) == index {
			key = field.Key
		}
	}
	all[at] = withEntry(all[at], value.Field{Key: key, Value: steps[0].Value})
	return adviseYAML(rows.Pos, append([]yaml.Step{
		{IsKey: func(_ string, pos diag.Pos) bool { return pos == rows.Pos }, Value: &value.Node{Kind: value.List, Items: all}},
		{Index: at, Value: all[at]},
	}, steps...))
}

func (t *Table) columnIndex(name string) int {
	if i, fault := columnNamed(t.Columns, name); fault == nil {
		return i
	}
	return -1
}

// withoutDefaults takes out of a column's value what the row does not write itself. It changes n.
func withoutDefaults(c *Column, row int, n *value.Node) *value.Node {
	start, end := c.Data.Span(row)
	if n.Kind == value.Null || start == end || c.IsDefault(start) {
		return nil
	}
	records := n.Items
	if !c.List {
		records = []*value.Node{n}
	}
	for i, record := range records {
		for f, field := range c.Fields {
			record.Fields[f].Value = withoutDefaults(field, start+i, record.Fields[f].Value)
		}
		record.Fields = slices.DeleteFunc(record.Fields, func(f value.Field) bool { return f.Value == nil })
	}
	return n
}

// replaced returns a row's own value with another at a path in it. A default is copied whole.
func replaced(c *Column, own, withDefaults *value.Node, path []string, with *value.Node) *value.Node {
	own = cmp.Or(own, withDefaults)
	if len(path) == 0 {
		return with
	}
	if own.Kind == value.List {
		n, _ := strconv.Atoi(path[0])
		list := &value.Node{Kind: value.List, Pos: own.Pos, Items: slices.Clone(own.Items)}
		list.Items[n-1] = replaced(c, own.Items[n-1], withDefaults.Items[n-1], path[1:], with)
		return list
	}
	i, _ := columnNamed(c.Fields, path[0])
	name := c.Fields[i].Name
	return withEntry(own, value.Field{Key: name, Value: replaced(c.Fields[i], own.Get(name), withDefaults.Get(name), path[1:], with)})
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
		next.shape = entryShape(shape, next.key)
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
		written.Fields = append(written.Fields, value.Field{Key: field.Key, Value: asWritten(field.Value, entryShape(shape, field.Key))})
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
		advice.Notes = []string{fmt.Sprintf("The place is under a YAML anchor, so the first edit alone changes %d %s too. The rest prevent that.", others, values)}
	}
	return advice
}
