package adopt

import (
	"maps"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gasctl/internal/files/output"
	"gasctl/loader"
	"gasctl/loader/sheet"
	"gasctl/loader/yaml"
)

const (
	typesFile  = "gasctl.types.yaml"
	tablesFile = "gasctl.tables.yaml"
)

func (p *plan) files(f *folder) ([]output.File, error) {
	types, tables := block(), block()
	for _, t := range p.declaredTypes() {
		types.put(t.name, typeNode(t).Element)
	}
	parents := map[string][]*tableDecl{} // by the name of the first column
	for _, t := range p.tables {
		tables.put(t.name, tableNode(t, parents).Element)
	}
	var files []output.File
	for _, document := range []struct {
		path string
		root object
	}{{typesFile, block().put("types", types.Element)}, {tablesFile, block().put("tables", tables.Element)}, {loader.SettingsFile, p.settings(f, len(types.Content) > 0)}} {
		if len(document.root.Content) == 0 {
			continue
		}
		text, err := yaml.Format(document.root.Element)
		if err != nil {
			return nil, err
		}
		files = append(files, output.File{Name: document.path, Data: text})
	}
	return files, nil
}

func (p *plan) settings(f *folder, hasTypes bool) object {
	sources, items := []string{tablesFile}, &yaml.Element{Kind: yaml.List}
	if hasTypes {
		sources = []string{typesFile, tablesFile}
	}
	byLetter := false
	read := map[string][]string{}    // the names of the sheets, by file
	endings := map[string][]string{} // by the first folder of a path
	for _, t := range p.tables {
		for _, m := range t.mappings {
			items.Content = append(items.Content, mappingNode(m, t.name).Element)
			for _, name := range m.names() {
				byLetter = byLetter || strings.HasPrefix(name, "$")
			}
			read[m.sheet.file] = append(read[m.sheet.file], m.sheet.name)
			// A glob, so that a workbook which is added later gets a warning until it is declared.
			top, ending := topFolder(m.sheet.file), path.Ext(m.sheet.file)
			if !slices.Contains(endings[top], ending) {
				endings[top] = append(endings[top], ending)
				sources = append(sources, sourceGlob(top, ending))
			}
		}
	}
	var excluded []string
	for _, file := range f.files {
		if read[file] == nil {
			if slices.Contains(endings[topFolder(file)], path.Ext(file)) {
				excluded = append(excluded, literalGlob(file))
			}
			continue
		}
		for _, s := range f.books[file].sheets {
			if !slices.Contains(read[file], s.name) && !strings.HasPrefix(s.name, "#") {
				items.Content = append(items.Content, flow().text("file", literalGlob(file)).text("sheet", s.name).text("as", notesField).Element)
			}
		}
	}
	root := block().bare("gasctl", "1")
	if p.usesGroups() {
		root.put("groups", texts(p.groups))
	}
	exclude := texts(excluded)
	exclude.Flow = false
	root.put("sources", texts(sources)).put("exclude", exclude).put("sheets", items)
	if byLetter {
		root.Content[len(root.Content)-2].HeadComment = "$F names a column by its letter. `expect` gives an error if such a column moves; then correct both."
	}
	return root
}

// topFolder returns the first folder of a path, or "".
func topFolder(file string) string {
	if top, _, found := strings.Cut(file, "/"); found {
		return top
	}
	return ""
}

func sourceGlob(top, ending string) string {
	if top == "" {
		return "*" + ending
	}
	return literalGlob(top) + "/**/*" + ending
}

var literalGlob = strings.NewReplacer("[", "[[]", "{", "[{]", "}", "[}]", "*", "[*]", "?", "[?]").Replace

func (p *plan) usesGroups() bool {
	types, _ := p.usedTypes()
	return slices.ContainsFunc(p.tables, func(t *tableDecl) bool { return t.only != nil }) || slices.ContainsFunc(types, func(t *namedType) bool {
		return slices.ContainsFunc(t.allColumns(), func(c *column) bool { return c.only != nil })
	})
}

// tableNode declares a table, through `extends` if an earlier one has the same key and columns.
func tableNode(t *tableDecl, parents map[string][]*tableDecl) object {
	node := block()
	if t.row.name == "" {
		columns, first := columnsNode(t.row.columns), t.row.columns[0].name
		for _, parent := range parents[first] {
			if slices.Equal(parent.key, t.key) && slices.Equal(parent.only, t.only) && (parent.description == "" || t.description != "") &&
				len(t.row.columns) > 2 && reflect.DeepEqual(columnsNode(parent.row.columns), columns) {
				return node.text("extends", parent.name).text("description", t.description)
			}
		}
		parents[first] = append(parents[first], t)
	}
	node.text("description", t.description)
	key := texts(t.key)
	switch len(t.key) {
	case 0:
		node.bare("single", "true")
	case 1:
		key = key.Content[0]
	}
	key.LineComment = t.keyComment
	node.put("key", key).put("only", texts(t.only))
	if t.row.name != "" {
		return node.text("type", t.row.name)
	}
	return node.put("columns", columnsNode(t.row.columns))
}

func typeNode(t *namedType) object {
	if t.collection != nil {
		return declaration(t.collection)
	}
	values, cases := block(), block()
	for _, v := range t.values {
		number := strconv.FormatInt(v.number, 10)
		if len(v.aliases) == 0 && v.description == "" {
			values.bare(v.name, number)
		} else {
			values.put(v.name, flow().bare("number", number).put("aliases", texts(v.aliases)).text("description", v.description).Element)
		}
	}
	for _, c := range t.cases {
		cases.Content = append(cases.Content, scalar(c.name), block().put("aliases", texts(c.aliases)).put("columns", columnsNode(c.columns)).Element)
	}
	node := block().text("type", t.kind).text("description", t.description)
	if t.sep != nil {
		node.put("sep", sepNode([]separator{t.sep}))
	}
	return node.put("values", values.Element).put("columns", columnsNode(t.columns)).put("cases", cases.Element)
}

func columnsNode(columns []*column) *yaml.Element {
	node := block()
	for _, c := range columns {
		value := shortest(declaration(c))
		value.LineComment = c.comment
		node.put(c.name, value)
	}
	return node.Element
}

// shortest gives the type alone for a declaration that says nothing else.
func shortest(declared object) *yaml.Element {
	if len(declared.Content) == 2 {
		return declared.Content[1]
	}
	return declared.Element
}

func declaration(c *column) object {
	node := flow()
	switch {
	case c.ref != nil && c.ref.table != nil:
		node.text("type", "ref").text("to", c.ref.table.name)
	case c.named == nil:
		node.text("type", c.builtin)
	case c.named.name == "":
		node = typeNode(c.named)
	default:
		node.text("type", c.named.name)
	}
	if c.list == 1 {
		node.bare("list", "true")
	} else if c.list > 1 {
		node.bare("list", strconv.Itoa(c.list))
	}
	if c.mapKey != nil {
		node.put("map", shortest(declaration(c.mapKey)))
	}
	node.put("sep", sepNode(c.sep))
	if c.optional {
		node.bare("optional", "true")
	}
	node.value("default", c.fallback).bare("min", c.min).bare("max", c.max).text("pattern", c.pattern).text("root", c.root)
	return node.bare("unique", c.unique).put("only", texts(c.only)).text("description", c.description)
}

func sepNode(levels []separator) *yaml.Element {
	node := texts(nil)
	for _, level := range levels {
		choices := texts(level)
		if len(level) == 1 {
			choices = choices.Content[0]
		}
		node.Content = append(node.Content, choices)
	}
	if len(levels) == 1 && len(levels[0]) == 1 {
		return node.Content[0]
	}
	return node
}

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
			return slices.ContainsFunc(r.between(b.first, b.last), func(c filled) bool { return strings.Contains(strings.ToLower(c.Text), text) })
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
