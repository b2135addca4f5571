package unreal

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A tableReader infers the column types of a DataTable from its values, because the file does not hold
// the struct. It also rewrites each value in place, into the form that gasctl's YAML uses.
type tableReader struct {
	*assets.Set
	originals []value.Field // of the columns that had to be renamed
	isJSON    bool          // then a text or a list that is left out differs from an empty one
}

func readDataTable(source *diag.Source, headings []value.Field, rows []row, isJSON bool, into *assets.Set) {
	t := tableReader{Set: into, isJSON: isJSON}
	var records, names []*value.Node
	first := map[string]diag.Pos{}
	for _, r := range namedRows(rows, into) {
		if pos, twice := first[r.name]; twice {
			into.Faults.Add(diag.New(r.pos, diag.Duplicate, "the row %s appears twice; the first is at %s", r.name, pos).
				WithHelp("rename or delete one of them; the Unreal editor keeps only the first"))
			continue
		}
		first[r.name] = r.pos
		records, names = append(records, assets.Map(r.cells...)), append(names, assets.Text(r.name))
	}
	taken := assets.Names{}
	taken.Take(keyColumn)
	columns := t.columns(headings, records, taken, "")

	// An int key sorts numbered rows in order, and lets a formula look one up by a number such as the level.
	keyType := "string"
	if len(names) > 0 && all(names, isPlainInteger) {
		keyType = "int"
	}
	for i, record := range records {
		if keyType == "int" {
			names[i].Kind = value.Raw
		}
		record.Fields = slices.Insert(record.Fields, 0, assets.Field(keyColumn, names[i]))
	}
	into.Add(assets.Asset{
		Kind: schema.Tables, Original: sheet.FileStem(source.File), Pos: diag.Pos{Source: source}, KeepsOriginal: true, Extra: t.originals,
		Fields: []value.Field{
			textField("key", keyColumn),
			assets.Field("columns", assets.Map(slices.Insert(columns, 0, textField(keyColumn, keyType))...)),
			assets.Field("rows", &value.Node{Kind: value.List, Items: records}),
		},
	})
}

func isPlainInteger(n *value.Node) bool {
	i, err := strconv.ParseInt(n.Text, 10, 64)
	return err == nil && strconv.FormatInt(i, 10) == n.Text
}

func textField(key, text string) value.Field { return assets.Field(key, assets.Text(text)) }

func all(cells []*value.Node, holds func(*value.Node) bool) bool {
	return !slices.ContainsFunc(cells, func(n *value.Node) bool { return !holds(n) })
}

// A column is the values under one heading, or of one member of a struct.
type column struct {
	name, original string
	pos            diag.Pos
	cells          []*value.Node
}

// columns declares the members of some records, those of the headings first. path leads to the records.
func (t *tableReader) columns(headings []value.Field, records []*value.Node, taken assets.Names, path string) []value.Field {
	var columns []*column
	byOriginal := map[string]*column{}
	columnOf := func(field value.Field) *column {
		if byOriginal[field.Key] == nil {
			byOriginal[field.Key] = &column{original: field.Key, pos: field.Pos}
			columns = append(columns, byOriginal[field.Key])
		}
		return byOriginal[field.Key]
	}
	for _, heading := range headings {
		columnOf(heading)
	}
	for _, record := range records {
		for _, field := range record.Fields {
			if c := columnOf(field); !isAbsent(field.Value) {
				c.cells = append(c.cells, field.Value)
			}
		}
	}
	t.nameColumns(columns, taken, path)
	declared := make([]value.Field, len(columns))
	for i, c := range columns {
		declared[i] = assets.Field(c.name, t.declare(c, len(records), path+c.name))
	}
	for _, record := range records {
		record.Fields = slices.DeleteFunc(record.Fields, func(f value.Field) bool { return isAbsent(f.Value) })
		for i, field := range record.Fields {
			record.Fields[i].Key = byOriginal[field.Key].name
		}
	}
	return declared
}

func isAbsent(n *value.Node) bool { return n.Kind == value.Null || n.Kind == value.Raw && n.Text == "" }

func (t *tableReader) nameColumns(columns []*column, taken assets.Names, path string) {
	wanted := make([]string, len(columns))
	for i, c := range columns {
		wanted[i] = assets.Name(fromIdentifier(c.original))
	}
	names := slices.Clone(wanted)
	taken.TakeAll(names, func(i int) bool { return wanted[i] == columns[i].original })
	for i, c := range columns {
		if c.name = names[i]; c.name != wanted[i] {
			t.Notes.Add(c.pos, "the name %s is already used, so the column %q is renamed to %s", wanted[i], c.original, c.name)
		}
		if !strings.EqualFold(memberIdentifier(c.name), c.original) {
			t.originals = append(t.originals, textField(assets.OriginalKey+"."+path+c.name, c.original))
		}
	}
}

// declare returns a column's declaration. The column is optional if it has fewer values than rows.
func (t *tableReader) declare(c *column, rows int, path string) *value.Node {
	fields := t.typeOf(c, path)
	hasEmpty := fields[0].Value.Text == "string" || fields[len(fields)-1].Key == "list"
	if lacksSome := len(c.cells) < rows || slices.ContainsFunc(c.cells, isAbsent); lacksSome && (t.isJSON || !hasEmpty) {
		fields = append(fields, trueField("optional"))
	}
	if len(fields) == 1 {
		return fields[0].Value
	}
	return assets.Map(fields...)
}

func trueField(key string) value.Field { return assets.Field(key, assets.Bare("true")) }

// typeOf returns the fields of a declaration that say what its cells hold: `type` first, and `list` last.
func (t *tableReader) typeOf(c *column, path string) []value.Field {
	if t.isJSON {
		parseTagStrings(c.cells)
	}
	isEmpty := func(n *value.Node) bool { return n.Kind == value.List && len(n.Items) == 0 }
	each := func(is func(*value.Node) bool) bool {
		return slices.ContainsFunc(c.cells, is) && all(c.cells, func(n *value.Node) bool { return is(n) || isEmpty(n) })
	}
	switch {
	case all(c.cells, isScalar):
		return []value.Field{textField("type", t.narrowestType(c))}
	case each(isTag):
		return t.tags(c.cells)
	case each(isContainer):
		for _, n := range c.cells {
			n.Kind, n.Items = value.List, member(n, "GameplayTags").Elements()
		}
		return t.lists(c, t.tags)
	case each(func(n *value.Node) bool { return n.Kind == value.List }) && fitsListColumn(c.cells):
		return t.lists(c, func(elements []*value.Node) []value.Field {
			return t.typeOf(&column{original: c.original, pos: c.pos, cells: elements}, path)
		})
	case each(isStruct) && slices.ContainsFunc(c.cells, func(n *value.Node) bool { return len(n.Fields) > 0 }):
		for _, n := range c.cells {
			n.Kind = value.Map
		}
		return []value.Field{textField("type", "record"), assets.Field("columns", assets.Map(t.columns(nil, c.cells, assets.Names{}, path+".")...))}
	}
	t.Notes.Add(c.pos, "no single column type fits the values of %s, so they are kept as text", c.original)
	for _, n := range c.cells {
		n.Kind = value.Text
	}
	return []value.Field{textField("type", "string")}
}

// isStruct reports whether a value is a Map without duplicate members.
func isStruct(n *value.Node) bool {
	fields := value.NewFields(len(n.Fields))
	return n.Kind == value.Map && !slices.ContainsFunc(n.Fields, func(f value.Field) bool { return fields.Add(f) != nil })
}

// fitsListColumn reports whether lists can be the cells of a list column, which allows no nested lists
// and no blanks. Among structs, "()" is an empty struct and not a nested list.
func fitsListColumn(lists []*value.Node) bool {
	return all(lists, func(list *value.Node) bool {
		hasStructs := slices.ContainsFunc(list.Items, func(n *value.Node) bool { return len(n.Fields) > 0 })
		return all(list.Items, func(n *value.Node) bool {
			return n.Kind != value.Null && !isContainer(n) && (n.Kind != value.List || len(n.Items) == 0 && hasStructs)
		})
	})
}

func (t *tableReader) lists(c *column, typeOf func(elements []*value.Node) []value.Field) []value.Field {
	var elements []*value.Node
	for _, n := range c.cells {
		elements = append(elements, n.Items...)
	}
	fields := typeOf(elements)
	if slices.ContainsFunc(elements, isAbsent) {
		t.Notes.Add(c.pos, "the empty tags in the lists of %s are left out", c.original)
		for _, n := range c.cells {
			n.Items = slices.DeleteFunc(n.Items, isAbsent)
		}
	}
	return append(fields, trueField("list"))
}
