package unreal

import (
	"slices"
	"strings"
	"time"

	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/table"
)

// A scalarType is a column type. Its read function returns a value's YAML text, and whether it has that type.
type scalarType struct {
	name string
	read func(n *value.Node) (string, bool)
}

var scalarTypes = []scalarType{{"bool", readBool}, {"int", readInt}, {"float", readFloat}, {"date", readDate}}

// narrowestType finds the narrowest type that loses nothing of a column's values, and rewrites them in it.
func (t *tableReader) narrowestType(c *column) string {
	// A column whose values are all quoted is text. A mixed one may be numbers, because JSON quotes long integers.
	quoted := all(c.cells, func(n *value.Node) bool { return n.Kind == value.Text })
	for _, scalar := range scalarTypes {
		fits := func(n *value.Node) bool { _, ok := scalar.read(n); return ok }
		if len(c.cells) == 0 || quoted && scalar.name != "date" || !all(c.cells, fits) {
			continue
		}
		for _, n := range c.cells {
			n.Text, _ = scalar.read(n)
			n.Kind = value.Raw
		}
		return scalar.name
	}
	if !quoted {
		t.noteNumbersAsText(c)
	}
	t.texts(c)
	return "string"
}

// noteNumbersAsText points out the odd value in a column that is mostly numbers.
func (t *tableReader) noteNumbersAsText(c *column) {
	others := slices.DeleteFunc(slices.Clone(c.cells), func(n *value.Node) bool { _, ok := readFloat(n); return ok })
	if len(others) == 0 {
		return
	}
	words := slices.DeleteFunc(slices.Clone(others), func(n *value.Node) bool { return wholeNumber().MatchString(cell.Trim(n.Text)) })
	switch {
	case len(words) == 0:
		// Prefer to name an integer that overflows 64 bits. Otherwise, the column mixes fractions with an
		// integer that a float cannot hold exactly.
		long := others[max(0, slices.IndexFunc(others, func(n *value.Node) bool { _, ok := readInt(n); return !ok }))]
		t.Notes.Add(long.Pos, "%s has too many digits for this column to hold exactly, so all of %s is kept as text", long.Shown(), c.original)
	case len(words) <= len(c.cells)/2:
		t.Notes.Add(words[0].Pos, "%s is not a plain number, so all of %s is kept as text", words[0].Shown(), c.original)
	}
}

func (t *tableReader) texts(c *column) {
	anyKeyed, anyInStringTable := false, false
	for _, n := range c.cells {
		n.Kind = value.Text
		if shown, keyed, ok := shownText(n.Text); ok {
			n.Text, anyKeyed = shown, anyKeyed || keyed
		}
		anyInStringTable = anyInStringTable || strings.HasPrefix(n.Text, "LOCTABLE(")
	}
	if anyKeyed {
		t.Notes.Add(c.pos, "%s keeps the text that is shown, and not the keys of its translations", c.original)
	}
	if anyInStringTable {
		t.Notes.Add(c.pos, "%s names entries of a string table, whose text is not in this file", c.original)
	}
}

func readBool(n *value.Node) (string, bool) {
	text := strings.ToLower(cell.Trim(n.Text))
	return text, text == "true" || text == "false"
}

// These reject numbers that must stay text: codes with a leading zero, such as 007, and ids too long for a float.
var (
	wholeNumber = lazyRegexp(`^[-+]?(0|[1-9]\d*)$`)
	anyNumber   = lazyRegexp(`^[-+]?((0|[1-9]\d{0,14})|(0|[1-9]\d*)?[.,]\d*)([eE][-+]?\d+)?$`)
)

func readInt(n *value.Node) (string, bool) {
	i, fault := n.Int()
	return table.IntOf(i).String(), fault == nil && wholeNumber().MatchString(cell.Trim(n.Text))
}

func readFloat(n *value.Node) (string, bool) {
	x, fault := n.Float()
	return table.FormatFloat(x), fault == nil && anyNumber().MatchString(cell.Trim(n.Text))
}

func readDate(n *value.Node) (string, bool) {
	day, err := time.Parse(dateLayout, n.Text)
	if err != nil {
		return "", false
	}
	text := day.Format(time.DateOnly)
	_, fault := cell.Cell{Text: text, Form: cell.Typed}.Date()
	return text, fault == nil
}

func isTag(n *value.Node) bool {
	name := member(n, "TagName")
	return name != nil && len(n.Fields) == 1 && isScalar(name)
}

// isContainer reports whether a value is an FGameplayTagContainer. Its ParentTags follow from its tags.
func isContainer(n *value.Node) bool {
	tags := member(n, "GameplayTags")
	return tags != nil && (len(n.Fields) == 1 || len(n.Fields) == 2 && member(n, "ParentTags") != nil) &&
		(isAbsent(tags) || tags.Kind == value.List && all(tags.Items, isTag))
}

// tags declares the tags that some cells name, and makes the cells references to them.
func (t *tableReader) tags(cells []*value.Node) []value.Field {
	for _, n := range cells {
		name := member(n, "TagName")
		if name == nil || name.IsBlank() || name.Text == "" || strings.EqualFold(name.Text, "None") {
			n.Kind = value.Null
		} else {
			n.Kind = value.Text
			t.Tag(cell.Trim(name.Text), "", n.Pos, n)
		}
	}
	return []value.Field{textField("type", "ref"), textField("to", "tags")}
}

// parseTagStrings reads a column of JSON strings that are all tags, or all containers, in property text.
func parseTagStrings(cells []*value.Node) {
	var parsed []*value.Node
	for _, n := range cells {
		tag := parseProperty(n.Text, n.Pos)
		if n.Kind != value.Text || tag == nil {
			return
		}
		parsed = append(parsed, tag)
	}
	if all(parsed, isTag) || all(parsed, isContainer) {
		for i, n := range cells {
			*n = *parsed[i]
		}
	}
}
