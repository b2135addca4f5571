package unreal

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"gasctl/internal/exchange/assets"
	"gasctl/internal/output"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/table"
)

// A property is a column as a member of a struct.
type property struct {
	*table.Column
	member  string      // in C++
	field   string      // in JSON
	kind    schema.Kind // that it refers to, if any
	members []property  // of a record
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
		e.note(w.file, "Unreal cannot have some of the keys as row names, so one row, for instance, is called %s", names[renamed])
	} else if key := t.Columns[t.Key[0]]; len(t.Key) == 1 && key.Name == keyColumn {
		columns = slices.Delete(slices.Clone(columns), t.Key[0], t.Key[0]+1)
	}
	properties := w.properties(columns, "")
	keyField := nameField
	if slices.ContainsFunc(properties, func(p property) bool { return strings.EqualFold(p.field, nameField) }) {
		keyField = dashField
		e.note(w.file, "a column is called %s, so in the editor set Import Key Field to %s", nameField, dashField)
	}
	if t.Len() == 0 {
		e.note(w.file, "the table has no rows, and the editor imports none that is empty")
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
		if names[row] = taken.take(wanted); names[row] != wanted {
			renamed = row
		}
	}
	return names, renamed
}

func (w *tableWriter) properties(columns []*table.Column, path string) []property {
	taken := assets.Names{}
	properties := make([]property, len(columns))
	for i, column := range columns {
		p := property{Column: column, member: taken.Take(memberIdentifier(column.Name))}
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
		if len(column.Nulls) > 0 && column.Optional && !column.List && column.Type != table.Text {
			w.note(w.file, "Unreal has no blanks, so those of %s are zero, false or None there", path+column.Name)
		}
		p.members = w.properties(column.Fields, path+column.Name+".")
		properties[i] = p
	}
	return properties
}

// members writes the fields of a row or of a record. A blank is left out, since the editor refuses a null.
func (w *tableWriter) members(properties []property, row int) {
	for i := range properties {
		p := &properties[i]
		if p.IsNull(row) {
			continue
		}
		w.key(p.field)
		if !p.List {
			w.element(p, row)
			continue
		}
		start, end := p.Span(row)
		if p.kind == schema.Tags {
			w.tagContainer(p, start, end)
			continue
		}
		w.WriteByte('[')
		for element := start; element < end; element++ {
			w.comma()
			w.element(p, element)
		}
		w.WriteByte(']')
	}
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
	case p.Type == table.Record:
		w.WriteByte('{')
		w.members(p.members, i)
		w.WriteByte('}')
	case p.kind == schema.Tags:
		w.tag(w.tagName(p, i))
	case p.kind == schema.Curves:
		w.text(original(w.game.Curves[model.Find[model.CurveID](w.game.Curves, p.Element(i).Text)].Asset))
	default:
		w.scalar(p.Element(i))
	}
}

func (w *tableWriter) scalar(v table.Value) {
	const exactInDouble = 1 << 53 // Unreal reads a JSON number as a double, and a string of digits exactly
	text := v.String()
	switch {
	case v.Kind == table.DateKind:
		w.text(time.Unix(v.Int*24*60*60, 0).UTC().Format(dateLayout))
	case v.Kind == table.TextKind, v.Int > exactInDouble, v.Int < -exactInDouble:
		w.text(text)
	case v.Kind == table.FloatKind && !strings.ContainsAny(text, ".e"):
		w.WriteString(text + ".0")
	default:
		w.WriteString(text)
	}
}
