package writeback

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
)

// packedText writes a value as a packed cell of a column. It fails unless the text reads back as the same value.
func packedText(c sheet.Conversion, n *value.Node) (string, error) {
	if c.Scale != 1 || c.Field.Type.Contains(func(t *schema.Type) bool { return t.Scale > 0 && !t.InTable }) {
		return "", errors.New("its packed cells have a `scale`")
	}
	t, want, got := c.Field.Type, map[string]string{}, map[string]string{}
	text := packer{c}.pack(n, t, nil, decode.AsElement)
	if _, isWord := c.Words[strings.ToLower(text)]; isWord {
		return "", fmt.Errorf("its column's `words` read %s as something else", text)
	}
	d := decode.Quiet()
	written := &value.Node{Kind: value.Raw, Cell: cell.Cell{Text: text, Form: cell.Typed}}
	read := d.Unpack([]*value.Node{written}, t, decode.Subject{}, func(part cell.Cell, t *schema.Type, role decode.Role, _ int) cell.Cell {
		return c.ReadPart(part, t, role)
	})
	collectLeaves(want, "", n)
	if collectLeaves(got, "", read); d.Faulty || text == "" || !maps.Equal(want, got) {
		return "", errors.New("its column's separators cannot express it")
	}
	return text, nil
}

// collectLeaves gives the text of each single value that is not blank, by its path.
func collectLeaves(leaves map[string]string, path string, n *value.Node) {
	if n.Text != "" && n.Kind != value.Null {
		leaves[path] = n.Text
	}
	for i, item := range n.Items {
		collectLeaves(leaves, path+"."+strconv.Itoa(i), item)
	}
	for _, field := range n.Fields {
		collectLeaves(leaves, path+"."+schema.Fold(field.Key), field.Value)
	}
}

type packer struct{ sheet.Conversion }

// pack writes a value inside a level with the separator outer, which may be nil.
func (p packer) pack(n *value.Node, t *schema.Type, outer *schema.Separator, role decode.Role) string {
	if n == nil || n.Kind == value.Null {
		return ""
	}
	if !t.HasParts() || n.Kind != value.List && n.Kind != value.Map {
		return p.spelling(n.Text, t, role)
	}
	separator, inline := outer, t.Separator.Within(outer)
	if !inline {
		separator = t.Separator
	}
	var parts []string
	switch t.Form {
	case schema.List:
		for _, item := range n.Items {
			parts = append(parts, p.pack(item, t.Element, separator, decode.AsElement))
		}
	case schema.Map:
		inPair := separator
		if t.PairSeparator != nil {
			inPair = t.PairSeparator
		}
		for _, entry := range n.Fields {
			parts = append(parts, join(inPair, p.spelling(entry.Key, t.Key, decode.AsKey), p.pack(entry.Value, t.Element, inPair, decode.AsValue)))
		}
	default:
		for _, field := range decode.RecordType(t, n).Fields {
			parts = append(parts, p.pack(n.Get(field.Name), field.Type, separator, decode.AsField))
		}
		for !inline && len(parts) > 1 && parts[len(parts)-1] == "" {
			parts = parts[:len(parts)-1]
		}
	}
	return join(separator, parts...)
}

// spelling returns the word that the column has for a text, such as 1000 for MaxHealth, or else the text.
func (p packer) spelling(text string, t *schema.Type, role decode.Role) string {
	for _, word := range slices.Sorted(maps.Keys(p.Words)) {
		if p.Words[word] == text && word != "" && t.Refers != "" && p.ReadPart(cell.Cell{Text: word, Form: cell.Typed}, t, role).Text == text {
			return word
		}
	}
	return text
}

func join(separator *schema.Separator, parts ...string) string {
	if separator == nil { // several parts then fail to read back
		return strings.Join(parts, "")
	}
	return strings.Join(parts, separator.Texts[0])
}

// adviseJoined gives the advice for a value that sheets with `join` have a part in. It reports whether they have.
func adviseJoined(sheets sheet.Conversions, changes []change) (Advice, bool) {
	depth := len(changes) - 1
	for changes[depth].before == nil {
		depth--
	}
	var joined diag.Pos
	var conversions []sheet.Conversion
	cells := map[diag.Pos]bool{}
	changes[depth].before.Leaves(func(leaf *value.Node) {
		cells[leaf.Pos] = true
		if own := sheets.At(leaf.Pos, true); slices.ContainsFunc(own, func(c sheet.Conversion) bool { return c.Reads(leaf.Pos) && c.Field.Holds(pathOf(changes, c)) }) {
			joined, conversions = leaf.Pos, own
		}
	})
	switch {
	case depth == 0 || conversions == nil:
		return Advice{}, false
	case len(cells) == 1 && depth > 1 && changes[depth].before.Kind != value.List:
		return adviseCell(conversions, joined, changes), true
	}
	return Advice{Place: joined, Notes: []string{fmt.Sprintf("A sheet with `join` adds to this value, as at %s, so no single place can be named.", joined)}}, true
}

// pathOf returns the keys of some changes. If they end above a column's field, the field's own path goes on.
func pathOf(changes []change, c sheet.Conversion) []string {
	path := keysOf(changes)
	for i := len(path); c.Field != nil && i < len(c.Field.Path); i++ {
		path = append(path, c.Field.Path[i].Key)
	}
	return c.Field.Renumber(path)
}

func keysOf(changes []change) []string {
	path := make([]string, len(changes)-1)
	for i := range path {
		path[i] = changes[i+1].key
	}
	return path
}

// cellsReplaced counts the cells that have a part of a list or a map which a change does not keep.
func cellsReplaced(changed change) int {
	kept, cells := map[*value.Node]bool{}, map[diag.Pos]bool{}
	changed.after.Leaves(func(leaf *value.Node) { kept[leaf] = true })
	changed.before.Leaves(func(leaf *value.Node) {
		if !kept[leaf] {
			cells[leaf.Pos] = true
		}
	})
	return len(cells)
}
