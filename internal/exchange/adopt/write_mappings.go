package adopt

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"gasctl/loader/sheet"
	"gasctl/loader/yaml"
)

func mappingNode(m *mapping, table string) object {
	names, everywhere := m.names(), m.sharedWords()
	columns, set, seps, words, skip := flow(), flow(), flow(), block(), flow()
	words.put("*", wordsNode(everywhere))
	var comments []string
	for _, b := range m.bindings {
		name := names[b]
		switch {
		case b.bracketed:
			set.text(b.field, "[{"+name+"}]")
		case name != b.field:
			columns.text(name, b.field)
		}
		seps.put(name, sepNode(b.sep))
		words.put(name, wordsNode(slices.DeleteFunc(slices.Clone(b.words), func(word pair) bool { return slices.Contains(everywhere, word) })))
	}
	for _, p := range m.set {
		set.value(p.key, p.value)
	}
	skipped := map[string][]string{}
	for _, p := range m.skip {
		skipped[p.key] = append(skipped[p.key], p.value)
	}
	for _, name := range slices.Sorted(maps.Keys(skipped)) {
		skip.put(name, texts(skipped[name]))
	}
	expect := flow()
	for _, header := range m.expected(names) {
		expect.text(header.key, header.value)
	}
	columns.Flow, expect.Flow = len(columns.Content) <= 8, len(expect.Content) <= 16
	if m.comment != "" {
		comments = append(comments, m.comment)
	}
	if m.sheet.encoding != "" {
		comments = append(comments, "guess: the encoding")
	}
	sheetName := m.sheet.name
	if sheetName == "" && sheet.MarksNotes(stem(m.sheet.file)) { // #Item.csv is notes unless an item names it as a sheet
		sheetName = stem(m.sheet.file)
	}
	node := block().text("file", literalGlob(m.sheet.file)).text("sheet", sheetName).text("as", table).text("encoding", m.sheet.encoding)
	if m.sheet.transposed {
		node.bare("transpose", "true")
	}
	node.bare("header", strconv.Itoa(m.header))
	if m.first > m.header+1 {
		node.bare("first", strconv.Itoa(m.first))
	}
	plain := len(node.Content)
	node.put("columns", columns.Element).put("expect", expect.Element).put("set", set.Element)
	node.put("sep", seps.Element).put("words", words.Element).put("skip", skip.Element)
	if len(node.Content) == plain {
		node.Flow = true
	}
	if m.hasOtherColumns() {
		node.text("other_columns", "ignore")
	}
	node.HeadComment = strings.Join(comments, "\n")
	return node
}

// sharedWords returns the words that several columns have and no other column mentions. They are written once, under "*".
func (m *mapping) sharedWords() (shared []pair) {
	uses := map[pair]int{}
	for _, b := range m.bindings {
		for _, word := range b.words {
			if uses[word]++; uses[word] == 2 && word.key != "" && !m.hasOtherMeaning(word) {
				shared = append(shared, word)
			}
		}
	}
	return shared
}

func (m *mapping) hasOtherMeaning(word pair) bool {
	text := strings.ToLower(word.key)
	return slices.ContainsFunc(m.bindings, func(b *binding) bool {
		return !slices.Contains(b.words, word) && slices.ContainsFunc(m.data, func(r row) bool {
			return slices.ContainsFunc(r.between(b.first, b.last), func(c filledCell) bool { return strings.Contains(strings.ToLower(c.Text), text) })
		})
	})
}

func wordsNode(words []pair) *yaml.Element {
	node := flow()
	for _, word := range words {
		node.Content = append(node.Content, scalar(word.key), literal(word.value))
	}
	return node.Element
}
