package adopt

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A lubanBinder matches the titles of one sheet with the fields of a bean.
type lubanBinder struct {
	*mapping
	constants map[string]string
}

func bindLubanSheet(sheet *lubanSheet, bean *lubanBean, constants map[string]string) (*mapping, error) {
	b := &lubanBinder{&mapping{sheet: sheet.worksheet, header: sheet.header, lowerHeaders: sheet.lower, data: sheet.data()}, constants}
	if err := b.bindBean("", &lubanType{bean: bean}, sheet.root); err != nil {
		return nil, err
	}
	b.data = slices.DeleteFunc(b.data, func(r row) bool { return !b.hasValue(r) })
	for _, r := range b.data { // Luban's command line says which tags to exclude, and no file does
		if tag := r.text(1); tag != "" && !isNote(r.cells[0].Cell) {
			b.note(sheet.pos(r.number, 1), fmt.Sprintf("the rows tagged %q are kept; if you run Luban with --excludeTag for them, add skip: {$A: %[1]q} to this sheet", tag))
		}
	}
	slices.SortFunc(b.bindings, func(x, y *binding) int { return x.first - y.first })
	return b.mapping, nil
}

// bindValue binds the columns under a title to the value at a path.
func (b *lubanBinder) bindValue(path string, t *lubanType, title *lubanTitle) (err error) {
	switch {
	case len(title.titles) == 0:
		return b.bindCells(path, t, title)
	case title.multiRow && t.key != nil:
		err = b.bindMapRows(path, t, title)
	case title.multiRow && t.element != nil && t.element.bean != nil:
		err = b.bindBean(path, t.element, title)
	case title.multiRow:
		err = errorAt(title.pos, "only a list of beans or a map can have both several rows and sub-headers")
	case t.bean != nil:
		err = b.bindBean(path, t, title)
	case t.element != nil:
		err = b.bindElements(path, t, title)
	case t.enum != nil && t.enum.flags:
		err = b.bindFlags(path, t.enum, title)
	default:
		err = errorAt(title.pos, "%s has sub-headers, but is not a bean, a collection or flags", title.name)
	}
	if !title.nested && !slices.ContainsFunc(b.bindings, func(other *binding) bool { return other.first == title.first }) {
		b.bind(notesField, title.first) // or else the upper header would bind it to the whole value
	}
	return err
}

// bindColumn binds the first column under a title.
func (b *lubanBinder) bindColumn(path string, title *lubanTitle) *binding {
	bound := b.bind(path, title.first)
	bound.byLetter = title.nested
	return bound
}

func (b *lubanBinder) bindBean(path string, t *lubanType, title *lubanTitle) error {
	isUnion, typeTitle := len(t.bean.children) > 0, title.typeTitle()
	switch valueTitle := title.title("$value"); {
	case isUnion && typeTitle == nil:
		return errorAt(title.pos, "%s is polymorphic, but has no $type column", t.bean.original)
	case isUnion && valueTitle != nil:
		if path == "" || valueTitle.first != typeTitle.last+1 || valueTitle.multiRow {
			return errorAt(valueTitle.pos, "gasctl reads $value only in a field, and right after $type")
		}
		joined := *valueTitle
		joined.first, joined.tags = typeTitle.first, []pair{{"sep", tagValue(title.tags, "sep") + tagValue(valueTitle.tags, "sep")}}
		return b.bindStream(path, t, &joined)
	case isUnion:
		bound := b.bindColumn(subPath(path, caseField), typeTitle)
		if err := b.readCells(bound, t, typeTitle); err != nil {
			return err
		}
	case t.nullable && typeTitle != nil:
		if err := b.checkNullMarks(title, typeTitle); err != nil {
			return err
		}
	}
	shared, bound := len(t.bean.allFields()), map[string]*lubanField{}
	for i, f := range t.bean.possibleFields() {
		sub := title.title(f.name, f.alias)
		switch first := bound[f.declared.name]; {
		case sub == nil && i < shared:
			return errorAt(title.pos, "the sheet has no column for the field %s", f.name)
		case sub == nil:
			continue
		case first != nil && first.written != f.written && (!first.parsed.isScalar() || !f.parsed.isScalar()):
			return errorAt(sub.pos, "two cases of %s have a field %s, with different types", t.bean.original, f.name)
		case first == nil:
			if err := b.bindValue(subPath(path, f.declared.name), f.parsed, sub); err != nil {
				return err
			}
		}
		if bound[f.declared.name] = f; !sub.required {
			f.declared.defaultValue = f.declared.zero()
		}
	}
	for _, sub := range title.titles {
		if name, _, isVariant := strings.Cut(sub.name, "@"); isVariant {
			b.note(sub.pos, "the variants of "+name+" are not read")
		}
	}
	return nil
}

// checkNullMarks checks that the $type column of a nullable bean says no more than its other cells do.
// gasctl takes a record for null if all its cells are blank.
func (b *lubanBinder) checkNullMarks(title, typeTitle *lubanTitle) error {
	for _, r := range b.data {
		mark, others := r.text(typeTitle.first), len(r.between(title.first, title.last))-len(r.between(typeTitle.first, typeTitle.last))
		if isNull := mark == "" || mark == lubanNull; isNull != (others == 0) && !title.hasMultiRow() {
			return errorAt(b.sheet.pos(r.number, typeTitle.first), "gasctl reads %s as null when all its fields are blank, but this cell says otherwise", title.name)
		}
	}
	return nil
}

// bindElements binds a list that has a title for each element, or a map that has one for each key.
func (b *lubanBinder) bindElements(path string, t *lubanType, title *lubanTitle) error {
	for i, sub := range title.titles {
		name, before := strconv.Itoa(i+1), len(b.bindings)
		if t.key != nil {
			name = sub.name
		}
		if strings.Contains(name, ".") {
			name = `"` + name + `"`
		}
		if err := b.bindValue(subPath(path, name), t.element, sub); err != nil {
			return err
		}
		if t.key == nil && t.element.isScalar() && i > 0 && joinRange(b.bindings[before-1], b.bindings[before]) {
			b.bindings = b.bindings[:before]
			b.bindings[before-1].field = path
		}
	}
	return nil
}

// joinRange extends a binding over the next column, if the two are read alike. Luban leaves out
// a blank element, and so does a range; numbered columns would call it a gap.
func joinRange(left, right *binding) bool {
	if left.last+1 != right.first || len(left.words)+len(right.words) > 0 || !left.isRange && !strings.HasSuffix(left.field, ".1") {
		return false
	}
	left.last, left.isRange = right.last, true
	return true
}

func (b *lubanBinder) bindMapRows(path string, t *lubanType, title *lubanTitle) error {
	key := title.title("$key")
	if key == nil || t.element.bean == nil {
		return errorAt(title.pos, "a map over several rows needs a $key column, and beans as its values")
	}
	if err := b.bindValue(subPath(path, "key"), t.key, key); err != nil {
		return err
	}
	return b.bindBean(subPath(path, "value"), t.element, title)
}

func (b *lubanBinder) bindFlags(path string, enum *lubanEnum, title *lubanTitle) error {
	for _, sub := range title.titles {
		i := slices.IndexFunc(enum.items, func(item lubanItem) bool { return item.name == sub.name || item.alias == sub.name })
		if i < 0 {
			return errorAt(sub.pos, "%s has no value named %q", enum.original, sub.name)
		}
		bound := b.bindColumn(subPath(path, enum.items[i].name), sub)
		for _, r := range b.data { // any text but 0 and false sets the flag
			if text := strings.ToLower(r.text(sub.first)); !slices.Contains([]string{"", "0", "false"}, text) && !isTrue(text) {
				bound.addWord(text, "true")
			}
		}
	}
	return nil
}

// bindCells binds a title that has none under it.
func (b *lubanBinder) bindCells(path string, t *lubanType, title *lubanTitle) error {
	switch format := tagValue(title.tags, "format"); {
	case format == "json" && t.contains(func(t *lubanType) bool {
		return t.ownSep() != nil || t.key != nil || t.bean != nil && t.bean.children != nil
	}),
		!slices.Contains([]string{"", "json", "stream", "lite"}, format):
		return errorAt(title.pos, "gasctl cannot read these cells in Luban's format %q", format)
	case format == "json": // which is YAML too
		b.bindColumn(path, title)
		return nil
	case title.multiRow && t.element == nil:
		return errorAt(title.pos, "%s has several rows, but is not a collection", title.name)
	case t.isScalar():
		return b.readCells(b.bindColumn(path, title), t, title)
	case title.multiRow && t.key == nil && t.element.isScalar():
		bound := b.bindColumn(path, title)
		bound.isRange = true
		return b.readCells(bound, t.element, title)
	case t.ownSep() != nil && !title.multiRow && format != "lite":
		for _, r := range b.data {
			if cells := r.between(title.first, title.last); len(cells) > 1 || len(cells) == 1 && strings.ContainsAny(cells[0].Text, tagValue(title.tags, "sep")) {
				return errorAt(b.sheet.pos(r.number, title.first), "the type of %s has its own separator, so Luban reads only the first cell or part here", title.name)
			}
		}
	}
	return b.bindStream(path, t, title)
}

// bindStream binds a value whose parts stand in order, in one cell or several. Luban calls that a stream.
func (b *lubanBinder) bindStream(path string, t *lubanType, title *lubanTitle) error {
	bound := b.bindColumn(path, title)
	outer := lubanSep(tagValue(title.tags, "sep"))
	if outer != nil {
		bound.sep = t.separators(outer)
	}
	bound.last, bound.isRange = title.last, title.last > title.first || outer == nil && t.ownSep() == nil
	err := b.readCells(bound, t, title)
	if err == nil || outer != nil || t.ownSep() != nil || !t.hasFieldFor(title) {
		return err
	}
	// A range cannot hold an empty string or a null, but columns of their own can.
	b.bindings, err = b.bindings[:len(b.bindings)-1], nil
	for i, f := range t.bean.allFields() {
		column := &lubanTitle{name: f.name, pos: title.pos, first: title.first + i, last: title.first + i, nested: true}
		err = cmp.Or(err, b.bindCells(subPath(path, f.declared.name), f.parsed, column))
	}
	return err
}

// hasFieldFor is true for a plain bean of scalars that has as many fields as a title has columns.
func (t *lubanType) hasFieldFor(title *lubanTitle) bool {
	return t.bean != nil && t.bean.children == nil && !t.nullable && len(title.tags) == 0 && len(t.bean.allFields()) == title.last-title.first+1 &&
		!slices.ContainsFunc(t.bean.allFields(), func(f *lubanField) bool { return !f.parsed.isScalar() })
}
