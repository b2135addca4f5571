package unreal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"gasctl/internal/exchange/assets"
	"gasctl/internal/files/output"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/table"
)

// A property is a column as a member of a struct.
type property struct {
	*table.Column
	member  string        // in C++
	field   string        // in JSON
	kind    schema.Kind   // that it refers to, if any
	members []property    // of a record, a list of lists or a map
	union   *table.Column // that it is a case of, if any
	blank   string        // the bool member that is true if it is blank, if it needs one
}

// keys is the column that a reference leads to, or else the column itself.
func (p *property) keys() *table.Column {
	c := p.Column
	for c.Type == table.Ref && c.Keys != nil {
		c = c.Keys
	}
	return c
}

// needsBlankFlag reports whether a blank would look like a value, such as 0 or false. Unreal's structs have no null.
func (p *property) needsBlankFlag() bool {
	return p.Optional && !p.List && slices.Contains([]table.Type{table.Int, table.Float, table.Bool, table.Flags, table.Record}, p.keys().Type)
}

// isTMap reports whether a map has keys that a TMap can have. Any other is an array of entries.
func (p *property) isTMap() bool {
	return p.Type == table.Map && slices.Contains([]table.Type{table.Int, table.Text, table.Enum}, p.members[0].keys().Type)
}

// A tableWriter writes one DataTable.
type tableWriter struct {
	*exporter
	*jsonFile
	file string
	info model.Asset // has the names that the table and its columns were imported with
}

func (e *exporter) dataTable(t *table.Table, info model.Asset) {
	w := tableWriter{e, newJSONFile(), e.fileName(cmp.Or(extraOf(info, assets.OriginalKey), t.Name)), info}
	names, renamed := rowNamesOf(t)
	columns := t.Columns
	if renamed >= 0 {
		e.note(w.file, "some of the keys are not valid row names in Unreal, so they are renamed, for example to %s", names[renamed])
	} else if len(t.Key) == 1 && t.Columns[t.Key[0]].Name == keyColumn {
		columns = slices.Delete(slices.Clone(columns), t.Key[0], t.Key[0]+1)
	}
	properties := w.properties(columns, "")
	keyField := nameField
	if slices.ContainsFunc(properties, func(p property) bool { return strings.EqualFold(p.field, nameField) }) {
		keyField = dashField
		e.note(w.file, "a column is called %s, so in the editor set Import Key Field to %s", nameField, dashField)
	}
	if t.Len() == 0 {
		e.note(w.file, "the table has no rows, and the editor does not import an empty table")
	}
	for row, name := range names {
		w.startRow(keyField, name)
		w.members(properties, row)
		w.WriteByte('}')
	}
	e.header.addRow(strings.TrimSuffix(w.file, ".json"), t.Description, properties)
	e.files = append(e.files, output.File{Name: w.file, Data: w.end()})
}

// rowNamesOf names each row after its key. It also returns a row for which that could not be done, or -1.
func rowNamesOf(t *table.Table) (names []string, renamed int) {
	taken, parts := newRowNames(), make([]string, len(t.Key))
	names, renamed = make([]string, t.Len()), -1
	for row := range names {
		for i, key := range t.Key {
			parts[i] = t.Columns[key].Value(row).String()
		}
		wanted := strings.Join(parts, "_")
		if t.Single {
			wanted = t.Name
		}
		if names[row] = taken.take(wanted); names[row] != wanted {
			renamed = row
		}
	}
	return names, renamed
}

func (w *tableWriter) properties(columns []*table.Column, path string) []property {
	taken := assets.Names{}
	var properties []property
	var union *table.Column
	own := len(columns)
	if own > 0 && columns[0].Type == table.Union { // each case is one more member
		union = columns[0]
		columns = slices.Concat(columns, union.Fields)
	}
	for i, column := range columns {
		if endsRecursion(column) || i >= own && len(column.Fields) == 0 {
			continue
		}
		p := property{Column: column, member: taken.Take(memberIdentifier(column.Name))}
		if i >= own {
			p.union = union
		}
		if p.field = p.member; strings.EqualFold(p.member, column.Name) {
			p.field = column.Name
		}
		if was := extraOf(w.info, assets.OriginalKey+"."+path+column.Name); was != "" && !strings.EqualFold(was, p.member) {
			p.field = was
			w.note(w.file, "the column %q keeps the name that it was imported with, so it fits the struct that it came from and not the generated one", was)
		}
		if column.Type == table.Ref && slices.Contains(schema.Kinds, schema.Kind(column.To)) && w.game.Tables.Table(column.To) == nil {
			p.kind = schema.Kind(column.To)
		}
		if column.Type == table.Record && column.TypeName != "" { // so that each level of a recursive type has the same names
			p.members = w.properties(column.Fields, column.TypeName+".")
		} else if column.Type.HasFields() {
			p.members = w.properties(column.Fields, path+column.Name+".")
		}
		properties = append(properties, p)
	}
	for i := range properties { // after the columns, which keep their names
		if p := &properties[i]; p.needsBlankFlag() {
			p.blank = taken.Take(p.member + "IsBlank")
		}
	}
	return properties
}

// endsRecursion reports whether a column holds a level of a recursive type that no row reaches.
func endsRecursion(c *table.Column) bool {
	if c.Type == table.Nested || c.Type == table.Map {
		return endsRecursion(c.Fields[len(c.Fields)-1])
	}
	return c.IsCollapsed()
}

// members writes the fields of a row or of a record. A blank is left out, since the editor refuses a null.
func (w *tableWriter) members(properties []property, row int) {
	for i := range properties {
		p, row := &properties[i], row
		if p.union != nil {
			var own *table.Column
			if own, row = p.union.Case(row); own != p.Column {
				continue
			}
		}
		if p.IsNull(row) {
			if p.blank != "" {
				w.key(p.blank)
				w.WriteString("true")
			}
			continue
		}
		w.key(p.field)
		switch start, end := p.Span(row); {
		case !p.List:
			w.element(p, row)
		case p.kind == schema.Tags:
			w.tagContainer(p, start, end)
		case p.isTMap():
			w.entries(p, start, end)
		default:
			w.WriteByte('[')
			for element := start; element < end; element++ {
				w.comma()
				w.element(p, element)
			}
			w.WriteByte(']')
		}
	}
}

// entries writes a TMap. No container can hold another, so a value that is one is wrapped in a struct.
func (w *tableWriter) entries(p *property, start, end int) {
	keys, values := &p.members[0], &p.members[1]
	taken := assets.Names{}
	w.WriteByte('{')
	for i := start; i < end; i++ {
		key := w.name(keys, i).String()
		if taken.Take(key) != key && w.err == nil {
			w.err = fmt.Errorf("%s: a cell of %s has the key %q twice in different letter case, which Unreal ignores; rename one", w.file, p.Name, key)
		}
		if w.key(key); values.List {
			w.record(p.members[1:], i)
		} else {
			w.element(values, i)
		}
	}
	w.WriteByte('}')
}

func (w *tableWriter) record(members []property, row int) {
	w.WriteByte('{')
	w.members(members, row)
	w.WriteByte('}')
}

// tagContainer writes an FGameplayTagContainer. The editor's JSON import does not calculate
// ParentTags, and without them HasTag("A") is false for a container that holds A.B.
func (w *tableWriter) tagContainer(p *property, start, end int) {
	var parents []string
	listed := assets.Names{}
	w.WriteString(`{"GameplayTags": [`)
	for element := start; element < end; element++ {
		name := w.tagName(p, element)
		w.comma()
		w.tag(name)
		for dot := strings.LastIndex(name, "."); dot >= 0; dot = strings.LastIndex(name[:dot], ".") {
			if !listed.Has(name[:dot]) {
				parents = append(parents, listed.Take(name[:dot]))
			}
		}
	}
	w.WriteString(`], "ParentTags": [`)
	for _, name := range parents {
		w.comma()
		w.tag(name)
	}
	w.WriteString("]}")
}

func (w *tableWriter) tagName(p *property, element int) string {
	return original(w.game.Tags[model.Find[model.TagID](w.game.Tags, p.Element(element).Text)].Asset)
}

func (w *tableWriter) tag(name string) {
	w.WriteString(`{"TagName": `)
	w.text(name)
	w.WriteByte('}')
}

func (w *tableWriter) element(p *property, i int) {
	switch {
	case p.Type.HasFields():
		w.record(p.members, i)
	case p.Type == table.Flags:
		w.scalar(table.IntOf(p.Ints[i]))
	case p.kind == schema.Tags:
		w.tag(w.tagName(p, i))
	default:
		w.scalar(w.name(p, i))
	}
}

// name returns an element, with a tag or a curve under the name that it has in Unreal.
func (w *tableWriter) name(p *property, i int) table.Value {
	switch p.kind {
	case schema.Tags:
		return table.TextOf(w.tagName(p, i))
	case schema.Curves:
		return table.TextOf(original(w.game.Curves[model.Find[model.CurveID](w.game.Curves, p.Element(i).Text)].Asset))
	default:
		return p.Element(i)
	}
}

func (w *tableWriter) scalar(v table.Value) {
	const exactInDouble = 1 << 53 // Unreal reads a JSON number as a double, and a string of digits exactly
	text := v.String()
	switch {
	case v.Kind == table.DateKind:
		w.text(time.Unix(v.Int*24*60*60, 0).UTC().Format(dateLayout))
	case v.Kind == table.DateTimeKind:
		w.text(time.Unix(v.Int, 0).UTC().Format(dateTimeLayout))
	case v.Kind == table.TextKind, v.Int > exactInDouble, v.Int < -exactInDouble:
		w.text(text)
	case v.Kind == table.FloatKind && !strings.ContainsAny(text, ".e"):
		w.WriteString(text + ".0")
	default:
		w.WriteString(text)
	}
}
