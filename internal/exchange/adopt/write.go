package adopt

import (
	"path"
	"slices"
	"strings"

	"gasctl/internal/files/output"
	"gasctl/loader"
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
