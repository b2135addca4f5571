package adopt

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"gasctl/loader/cell"
)

// Texts that mean something of their own in Luban's cells.
const (
	lubanNull      = "null"
	lubanEmpty     = `""`
	lubanNotNull   = "{}"
	lubanEndOfList = "}"
)

// A lubanCellReader finds the `words` that the cells of one binding need, and the cells that no words can save.
type lubanCellReader struct {
	*lubanBinder
	bound      *binding
	of         *lubanType
	separators string            // of every level
	cases      map[string]string // the names of cases, by their full names

	hasText, hasNumber, hasBool, hasBean, hasEscapes, hasNull, hasNullText, hasNullBean bool
}

func (b *lubanBinder) readCells(bound *binding, t *lubanType, title *lubanTitle) error {
	r := &lubanCellReader{lubanBinder: b, bound: bound, of: t, cases: map[string]string{}}
	if !t.isScalar() {
		r.separators = tagValue(title.tags, "sep")
	}
	t.contains(func(inner *lubanType) bool { r.noteType(inner); return false })
	if t.nullable {
		bound.addWord(lubanNull, "")
	}
	if fallback := tagValue(title.tags, "default"); fallback != "" {
		if bound.last > bound.first {
			return errorAt(title.pos, "gasctl cannot give a default to each blank cell of %s", title.name)
		}
		bound.addWord("", cmp.Or(b.constants[fallback], fallback))
	}
	return r.readRows(title)
}

// maxWrittenOutCells is how many different cells of a column may have their values written out under `words`.
const maxWrittenOutCells = 20

func (r *lubanCellReader) readRows(title *lubanTitle) error {
	var unusual []string
	var refusal, spaces placedError
	for _, row := range r.data {
		cells := row.between(r.bound.first, r.bound.last)
		for i, c := range cells {
			pos, err := r.sheet.pos(row.number, c.column), errLite
			if tagValue(title.tags, "format") != "lite" {
				err = r.readCell(c.Cell, i == 0, len(cells) == 1)
			}
			switch {
			case err != nil && !c.IsText():
				return errorAt(pos, "%v", err)
			case err != nil:
				refusal = cmp.Or(refusal, errorAt(pos, "%v", err))
			case r.losesSpaces(c.Text):
				spaces = cmp.Or(spaces, errorAt(pos, "gasctl drops the spaces around the parts of %s, and Luban keeps them in a string", title.name))
			default:
				continue
			}
			unusual = append(unusual, c.Text)
		}
	}
	switch {
	case unusual == nil:
	case r.writeOutValues(unusual, title):
		r.note(cmp.Or(refusal, spaces).pos, "the values of some cells of "+title.name+" are written out under `words`, because gasctl "+
			"has no rule for their quotes, escapes, braces or spaces; a new cell of that kind needs a word too")
	case refusal.message != "":
		return refusal
	default:
		r.note(spaces.pos, spaces.message)
	}
	return nil
}

var errLite = errors.New(`gasctl cannot read cells in Luban's format "lite"`)

// writeOutValues adds a word for each of a few cells, with the value that Luban reads in it. It reports false if it cannot.
func (r *lubanCellReader) writeOutValues(texts []string, title *lubanTitle) bool {
	if r.bound.last > r.bound.first || title.multiRow {
		return false
	}
	var words []pair
	for _, text := range texts {
		key := cell.Trim(text) // as `words` matches it, in any letter case
		value, ok := lubanValue(text, r.of, title, r.constants)
		i := slices.IndexFunc(words, func(word pair) bool { return strings.EqualFold(word.key, key) })
		if i < 0 {
			i, words = len(words), append(words, pair{key, value})
		}
		if !ok || words[i].value != value || len(words) > maxWrittenOutCells || key != text && r.losesSpaces(text) && !r.losesSpaces(key) {
			return false
		}
	}
	for _, word := range words {
		r.bound.words = slices.DeleteFunc(r.bound.words, func(other pair) bool { return strings.EqualFold(other.key, word.key) })
	}
	r.bound.words = append(r.bound.words, words...)
	return true
}

func (r *lubanCellReader) noteType(t *lubanType) {
	builtin := ""
	if t.isScalar() && t.enum == nil {
		builtin = scalarTypes[t.name]
	}
	r.separators += strings.Join(t.ownSep(), "")
	r.hasText = r.hasText || builtin == "string"
	r.hasNumber = r.hasNumber || builtin == "int" || builtin == "float"
	r.hasBool = r.hasBool || builtin == "bool"
	r.hasBean = r.hasBean || t.bean != nil
	r.hasEscapes = r.hasEscapes || isTrue(tagValue(t.tags, "escape"))
	r.hasNull = r.hasNull || t.nullable
	r.hasNullText = r.hasNullText || t.nullable && builtin == "string"
	r.hasNullBean = r.hasNullBean || t.nullable && t.bean != nil && t != r.of
	if t.bean != nil {
		for i, c := range t.bean.cases() {
			if declared := t.bean.declared.cases[i]; declared.name != c.fullName() && !slices.Contains(declared.aliases, c.fullName()) {
				r.cases[c.fullName()] = declared.name
			}
		}
	}
}

func (r *lubanCellReader) parts(text string) []string {
	const mark = "\x00"
	return strings.Split(strings.Map(func(c rune) rune {
		if strings.ContainsRune(r.separators, c) {
			return 0
		}
		return c
	}, text), mark)
}

func (r *lubanCellReader) losesSpaces(text string) bool {
	return r.hasText && !r.of.isScalar() && r.separators != "" && slices.ContainsFunc(r.parts(text), func(part string) bool {
		trimmed := cell.Trim(part)
		return trimmed != part && trimmed != "" && (!r.hasNumber || !isNumber(cell.Cell{Text: trimmed, Form: cell.Typed}))
	})
}

func (r *lubanCellReader) readCell(c cell.Cell, isFirst, isAlone bool) error {
	switch {
	case r.of.isScalar() && r.hasText && (c.Form == cell.Percent || c.Form == cell.Bool || c.Form == cell.Date):
		return errors.New("gasctl and Luban would turn this cell into different texts; format it as text and retype it")
	case !c.IsText() || r.of.nullable && c.Text == lubanNull && isAlone:
		return nil
	case r.hasEscapes && strings.Contains(c.Text, `\`):
		return errors.New("gasctl does not replace backslash escapes, as `escape=1` does")
	}
	parts := r.parts(c.Text)
	if b := r.of.bean; isFirst && r.of.nullable && b != nil && b.children == nil && (parts[0] == lubanNotNull || parts[0] == b.original) {
		_, rest, _ := strings.Cut(c.Text, parts[0]) // the mark only says that the bean is not null
		r.bound.addWord(cell.Trim(c.Text), cell.Trim(strings.TrimLeft(rest, r.separators)))
		parts = parts[1:]
	}
	for i, part := range parts {
		if cell.Trim(part) == "" && r.hasBean && i < len(parts)-1 {
			return errors.New("gasctl would read a blank part as a blank field, but Luban skips it; remove the extra separator")
		}
		if err := r.readPart(cell.Trim(part), isAlone || len(parts) > 1); err != nil {
			return err
		}
	}
	return nil
}

// readPart adds the words for one part. A part that is a whole cell of a range cannot be blank, because it would be left out.
func (r *lubanCellReader) readPart(part string, canBeBlank bool) error {
	packed, lower := !r.of.isScalar(), strings.ToLower(part)
	constant, isConstant := r.constants[part]
	switch {
	case part == lubanNull && r.hasNull && canBeBlank && !r.hasNullBean, part == lubanEmpty && r.hasText && canBeBlank && !r.hasNullText:
		r.bound.addWord(part, "")
	case lower == lubanNull && r.hasNull, part == lubanEmpty, packed && (part == lubanEndOfList || part == lubanNotNull):
		return errors.New("gasctl cannot read " + part + " here as Luban does")
	case packed && r.hasText && (strings.HasPrefix(part, "'") || strings.HasSuffix(part, `\`)):
		return errors.New("gasctl does not read quotes or escapes inside a packed cell")
	case isConstant && r.hasNumber && r.hasText:
		return errors.New("the constant " + part + " could mean a number or a text; write its value")
	case isConstant && r.hasNumber:
		r.bound.addWord(part, constant)
	case r.cases[part] != "":
		r.bound.addWord(part, r.cases[part])
	case r.hasBool && !r.hasText && (lower == "y" || lower == "n"):
		r.bound.addWord(lower, map[string]string{"y": "true", "n": "false"}[lower])
	}
	return nil
}
