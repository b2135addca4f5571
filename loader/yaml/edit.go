package yaml

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	yamlv3 "gopkg.in/yaml.v3"

	"gasctl/diag"
	"gasctl/loader/value"
)

// An Edit replaces the text Old, which starts at Pos, with New.
type Edit struct {
	Pos      diag.Pos
	Old, New string
	NewLine  bool // New is a whole line, with its indentation, that goes in front of the line of Pos
}

// A Step leads from a map or a list to one of its values.
type Step struct {
	Key   string
	IsKey func(key string, pos diag.Pos) bool // recognizes the key as the file spells it; nil for a step into a list
	Index int                                 // in a list, from 0
	Value *value.Node                         // all that the step leads to, after the change
}

// Set returns the edits that change one value of a file and nothing else. The steps lead to it from
// the map that has a key at start. Where the file does not spell out a step, as with an alias or a
// short form, the first edit writes the whole value that holds the rest. Any further edits write the
// old value in place of the aliases that would otherwise change too. It returns nil if no key is at start.
func Set(start diag.Pos, steps []Step) []Edit {
	d := document{source: start.Source}
	d.roots, _ = parse(strings.NewReader(start.Source.Text))
	var at *yamlv3.Node
	walk(d.roots, func(n *yamlv3.Node) {
		if n.Kind == yamlv3.MappingNode && d.entry(n, func(_ string, pos diag.Pos) bool { return pos == start }) != nil {
			at = n
		}
	})
	if at == nil {
		return nil
	}
	var parent *yamlv3.Node
	var now *value.Node
	changed := map[*yamlv3.Node]bool{}
	for _, step := range steps {
		changed[at] = true
		var next *yamlv3.Node
		switch {
		case step.IsKey == nil && at.Kind == yamlv3.SequenceNode && step.Index < len(at.Content):
			next = at.Content[step.Index]
		case step.IsKey == nil && at.Kind == yamlv3.MappingNode: // a list of one, written without brackets
			now = step.Value
			continue
		case step.IsKey != nil && at.Kind == yamlv3.MappingNode:
			if next = d.entry(at, step.IsKey); next == nil && (!isFlow(at) || d.hasBraces(at)) {
				return append([]Edit{d.insert(at, step)}, d.detach(changed)...)
			}
		}
		if next == nil {
			break
		}
		parent, at, now = at, next, step.Value
	}
	walk([]*yamlv3.Node{at}, func(n *yamlv3.Node) { changed[n] = true })
	return append([]Edit{d.replace(parent, at, now)}, d.detach(changed)...)
}

// A document is the syntax tree of a file, beside its text.
type document struct {
	source *diag.Source
	roots  []*yamlv3.Node
}

func walk(nodes []*yamlv3.Node, visit func(*yamlv3.Node)) {
	for _, n := range nodes {
		visit(n)
		walk(n.Content, visit)
	}
}

func isFlow(n *yamlv3.Node) bool { return n.Style&yamlv3.FlowStyle != 0 }

// hasBraces is false for the map in [a: 1].
func (d document) hasBraces(n *yamlv3.Node) bool {
	return strings.HasPrefix(d.source.Text[d.start(n):], "{")
}

// entry returns the value of a key that is written in the map itself, and not merged into it.
func (d document) entry(mapping *yamlv3.Node, isKey func(string, diag.Pos) bool) *yamlv3.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if isKey(pair[0].Value, diag.Pos{Source: d.source, Line: int32(pair[0].Line), Column: int32(pair[0].Column)}) {
			return pair[1]
		}
	}
	return nil
}

func (d document) insert(mapping *yamlv3.Node, step Step) Edit {
	entry := quote(step.Key, true) + ": " + inline(step.Value, isFlow(mapping))
	if isFlow(mapping) {
		if len(mapping.Content) > 0 {
			entry += ", "
		}
		return Edit{Pos: d.pos(d.start(mapping) + 1), New: entry}
	}
	below, column := d.pos(d.end(mapping)), mapping.Content[0].Column
	below.Line, below.Column = below.Line+1, int32(column)
	return Edit{Pos: below, New: strings.Repeat(" ", column-1) + entry, NewLine: true}
}

func (d document) replace(parent, n *yamlv3.Node, with *value.Node) Edit {
	start, end := d.start(n), d.end(n)
	edit := Edit{Pos: d.pos(start), Old: d.source.Text[start:end], New: inline(with, isFlow(parent))}
	_, body, _ := strings.Cut(edit.Old, "\n")
	switch isText := with.Kind == value.Text; {
	case start == end: // a blank; its key is taken in, so that the space after the colon is plain to see
		if i := slices.Index(parent.Content, n); parent.Kind == yamlv3.MappingNode {
			start = min(start, d.start(parent.Content[i-1]))
		}
		edit.Pos, edit.Old = d.pos(start), d.source.Text[start:end]
		edit.New = strings.TrimRight(edit.Old, " ") + " " + edit.New
	case isText && n.Style&(yamlv3.DoubleQuotedStyle|yamlv3.SingleQuotedStyle) != 0:
		edit.New = strconv.Quote(with.Text)
	case isText && n.Style&(yamlv3.LiteralStyle|yamlv3.FoldedStyle) != 0 && body != "" && strings.Contains(with.Text, "\n"):
		body = strings.TrimLeft(body, "\n")
		lineEnd := "\n" + body[:len(body)-len(strings.TrimLeft(body, " "))]
		edit.New = "|" + lineEnd + strings.ReplaceAll(with.Text, "\n", lineEnd)
	case n.Kind == yamlv3.SequenceNode && parent.Kind == yamlv3.MappingNode && !isFlow(n) && int(edit.Pos.Column) == parent.Content[0].Column:
		edit.New = indentation + edit.New // only a dash may stand directly below its key
	}
	return edit
}

// detach writes out the aliases of the changed nodes, other than those that are replaced themselves.
func (d document) detach(changed map[*yamlv3.Node]bool) (edits []Edit) {
	tree := builder{text: d.source.Text, origin: diag.Pos{Source: d.source, Line: 1, Column: 1}, report: new(diag.List)}
	walk(d.roots, func(n *yamlv3.Node) {
		if n.Kind == yamlv3.AliasNode && changed[n.Alias] && !changed[n] {
			edits = append(edits, Edit{Pos: d.pos(d.start(n)), Old: "*" + n.Value, New: inline(tree.node(n, 0), true)})
		}
	})
	return edits
}

// pos turns a byte offset into a position.
func (d document) pos(offset int) diag.Pos {
	before := d.source.Text[:offset]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return diag.Pos{Source: d.source, Line: int32(strings.Count(before, "\n") + 1), Column: int32(column + 1)}
}

// start returns the offset of a node's first character after its anchor and its tag.
func (d document) start(n *yamlv3.Node) int {
	text := d.source.Text
	at := 0
	for range n.Line - 1 {
		at += strings.IndexByte(text[at:], '\n') + 1
	}
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	for _, has := range []bool{n.Anchor != "", n.Style&yamlv3.TaggedStyle != 0} {
		if has {
			if at += strings.IndexAny(text[at:]+" ", " \t\n,]}"); n.Kind != yamlv3.ScalarNode || n.Value != "" || n.Tag != "!!null" {
				at = d.skip(at, "")
			}
		}
	}
	return at
}

// skip skips white space, comments and some other characters.
func (d document) skip(at int, others string) int {
	for text := d.source.Text; at < len(text); at++ {
		if text[at] == '#' {
			line, _, _ := strings.Cut(text[at:], "\n")
			at += len(line) - 1
		} else if !strings.ContainsRune(" \t\n"+others, rune(text[at])) {
			break
		}
	}
	return at
}

// end returns the offset after a node's last character. The parser records only where nodes start.
func (d document) end(n *yamlv3.Node) int {
	text, at := d.source.Text, d.start(n)
	switch {
	case n.Kind == yamlv3.AliasNode:
		return at + len("*"+n.Value)
	case n.Kind != yamlv3.ScalarNode:
		inside := at + 1
		if len(n.Content) > 0 {
			inside = d.end(n.Content[len(n.Content)-1])
		}
		if isFlow(n) && (n.Kind == yamlv3.SequenceNode || d.hasBraces(n)) {
			return min(d.skip(inside, ",")+1, len(text))
		}
		return inside
	case n.Style&(yamlv3.DoubleQuotedStyle|yamlv3.SingleQuotedStyle) != 0:
		for i := at + 1; i < len(text); i++ {
			if text[at] == '"' && text[i] == '\\' || text[at] == '\'' && strings.HasPrefix(text[i:], "''") {
				i++
			} else if text[i] == text[at] {
				return i + 1
			}
		}
	case n.Style&(yamlv3.LiteralStyle|yamlv3.FoldedStyle) != 0:
		header, _, _ := strings.Cut(text[at:], "\n")
		at += len(header)
	}
	// Without quotes there are no escapes, so the file and the value differ only in white space.
	for word := range strings.FieldsFuncSeq(n.Value, unicode.IsSpace) {
		at += strings.Index(text[at:], word) + len(word)
	}
	return at
}

// Inline writes a value on one line, as it can stand in a cell or after a key.
func Inline(n *value.Node) string { return inline(n, false) }

func inline(n *value.Node, inFlow bool) string {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, inline(item, true))
	}
	for _, field := range n.Fields {
		parts = append(parts, quote(field.Key, true)+": "+inline(field.Value, true))
	}
	switch {
	case n.Kind == value.List:
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Kind == value.Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case n.Kind == value.Null && n.Text == "":
		return "null"
	case n.Kind == value.Null:
		return n.Text
	}
	return quote(n.Text, inFlow)
}

// quote puts a text in quotes, unless Read takes it back as it is.
func quote(text string, inFlow bool) string {
	trial := "k: " + text
	if inFlow {
		trial = "{" + trial + "}"
	}
	var faults diag.List
	read := ReadValue(trial, diag.InText("", trial), &faults).Get("k")
	if read.Is(value.Raw) && read.Text == text && len(faults.Sorted()) == 0 {
		return text
	}
	return strconv.Quote(text) // each of Go's escapes means the same in YAML
}
