package adopt

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"gasctl/diag"
)

// A lubanProject reads the tables of a Luban project.
type lubanProject struct {
	lubanDeclarer
	folder *folder
	plan   *plan
}

var (
	schemaKinds = map[string]string{"__tables__": "table", "__beans__": "bean", "__enums__": "enum"}

	// autoImported matches #Item, #item.Item and #Item-a comment. Luban makes the table TbItem of such a file.
	autoImported = regexp.MustCompile(`^#([\w.]+)(?:-(.*))?$`)
)

func adoptLuban(f *folder, p *plan) {
	config, err := readLubanConfig(f)
	if err != nil {
		p.notes.Add(diag.InFile(lubanConfigFile), "the file cannot be read, so gasctl looks for the definitions without it: %v", err)
	}
	if !config.found && !config.guess(f) {
		return
	}
	project := &lubanProject{lubanDeclarer{newLubanSchema(), config, &p.notes}, f, p}
	project.readSchema()
	project.importFiles()
	for _, group := range config.Groups {
		p.addGroups(group.Names[:min(1, len(group.Names))]...)
	}
	for _, t := range project.schema.tables {
		project.adopt(t)
	}
	project.adoptRest()
}

func (p *lubanProject) readSchema() {
	for _, listed := range p.config.SchemaFiles {
		name, sheetName := splitSheetName(listed.FileName)
		files := p.folder.under(name)
		if len(files) == 0 && path.Ext(name) != "" {
			p.notes.Add(diag.InFile(name), "these definitions are left out, because the file is not in the folder")
		}
		for _, file := range files {
			if err := p.readSchemaFile(file, sheetName, cmp.Or(listed.Type, schemaKinds[stem(file)])); err != nil && (p.config.found || listed.Type != "") {
				p.notes.Add(diag.InFile(file), "these definitions are left out: %v", err)
			}
		}
	}
	for size := 2; size <= 4; size++ { // older versions of Luban have these built in
		if name := fmt.Sprint("vector", size); p.schema.beans[name] == nil {
			vector := &lubanBean{identity: identity{original: name}, sep: ","}
			for _, axis := range "xyzw"[:size] {
				vector.addField(&lubanField{name: string(axis), written: "float"})
			}
			p.schema.addBean(vector)
		}
	}
	p.schema.linkBeans()
}

func (p *lubanProject) readSchemaFile(file, sheetName, kind string) error {
	if hasEnding(file, []string{".xml"}) {
		text, err := p.folder.text(file)
		if err != nil {
			return err
		}
		return p.schema.readXML(file, text)
	}
	if kind == "" {
		return nil
	}
	sheets, err := p.sheetsOf(file, sheetName)
	for _, sheet := range sheets {
		err = errors.Join(err, p.schema.readSheet(kind, sheet))
	}
	return err
}

// splitSheetName reads "sheet@folder/file.xlsx" and "folder/sheet@file.xlsx".
func splitSheetName(input string) (file, sheet string) {
	before, after, found := strings.Cut(strings.ReplaceAll(input, `\`, "/"), "@")
	if !found {
		return before, ""
	}
	folder, sheet := path.Split(before)
	return folder + after, sheet
}

// sheetsOf takes a file, and returns the sheet of that name or, for "", all that Luban reads.
func (p *lubanProject) sheetsOf(file, name string) (found []*lubanSheet, err error) {
	if !hasEnding(file, workbookEndings, csvEndings, unreadEndings) {
		return nil, errorAt(diag.InFile(file), "it has rows in %s files, but gasctl reads rows only from workbooks and CSV files", path.Ext(file))
	}
	p.folder.taken[file] = true
	sheets, err := p.folder.sheets(file)
	for _, s := range sheets {
		if (name == "" || s.name == name || s.name == "") && isLuban(s) {
			sheet, err := readLubanSheet(s)
			if err != nil {
				return nil, err
			}
			found = append(found, sheet)
		}
	}
	if err == nil && name != "" && found == nil {
		err = errorAt(diag.InFile(file), `the file has no sheet %q that starts with "##"`, name)
	}
	return found, err
}

// isIgnored is true for the files that Luban passes over in a folder.
func isIgnored(folder, file string) bool {
	return slices.ContainsFunc(append(foldersBelow(folder, file), path.Base(file)), func(name string) bool {
		return strings.HasPrefix(name, "_") || strings.HasPrefix(name, "~")
	})
}

// importFiles adds a table for each file such as #Item.xlsx.
func (p *lubanProject) importFiles() {
	for _, file := range p.folder.under(p.config.DataDir) {
		parts := autoImported.FindStringSubmatch(stem(file))
		if parts == nil || !hasEnding(file, workbookEndings, csvEndings, unreadEndings) || isIgnored(p.config.DataDir, file) {
			continue
		}
		id := identityOf(parts[1])
		t := &lubanTable{pos: diag.InFile(file), value: id.original, comment: parts[2], typedBySheet: true, files: []string{file}}
		t.namespace, t.original = slices.Concat(foldersBelow(p.config.DataDir, file), id.namespace), "Tb"+id.original
		if i := slices.IndexFunc(p.schema.tables, func(other *lubanTable) bool { return other.fullName() == t.fullName() }); i < 0 {
			p.schema.tables = append(p.schema.tables, t)
		} else if other := p.schema.tables[i]; other.files != nil {
			other.files = append(other.files, file)
		}
	}
}

// foldersBelow lists the folders between a folder and a file in it.
func foldersBelow(folder, file string) []string {
	parts := strings.Split(file, "/")
	if folder = path.Clean(folder); folder != "." {
		parts = parts[min(len(parts)-1, strings.Count(folder, "/")+1):]
	}
	return parts[:len(parts)-1]
}

// adoptRest deals with the workbooks that no table reads. With no luban.conf, a sheet that has its types is a table.
func (p *lubanProject) adoptRest() {
	inData := p.folder.under(p.config.DataDir)
	for _, file := range p.folder.spreadsheets() {
		if p.config.found {
			if slices.Contains(inData, file) {
				p.folder.taken[file] = true
				p.notes.Add(diag.InFile(file), "the file is left out, because none of Luban's tables reads it")
			}
		} else if sheets, _ := p.folder.sheets(file); slices.ContainsFunc(sheets, hasLubanTypes) {
			p.adoptSheets(file, slices.DeleteFunc(slices.Clone(sheets), func(s *worksheet) bool { return !isLuban(s) }))
		}
	}
}

// adoptSheets makes one table of a file whose sheets have the same header, and otherwise one of each sheet.
func (p *lubanProject) adoptSheets(file string, sheets []*worksheet) {
	whole := lubanTable{pos: diag.InFile(file), typedBySheet: true, files: []string{file}}
	whole.namespace, whole.original = foldersBelow(".", file), strings.TrimPrefix(stem(file), "#")
	if !slices.ContainsFunc(sheets, func(s *worksheet) bool { return !slices.Equal(s.row(1).cells, sheets[0].row(1).cells) }) {
		p.adopt(&whole)
		return
	}
	for _, s := range sheets {
		t := whole
		t.namespace, t.original, t.sheet = append(slices.Clip(whole.namespace), whole.original), s.name, s.name
		p.adopt(&t)
	}
}

func (p *lubanProject) adopt(t *lubanTable) {
	decl := &tableDecl{identity: t.identity, pos: t.pos, description: oneLine(t.comment), only: p.config.tableOnly(t.group)}
	p.plan.add(decl, p.read(t, decl))
}

// inputs returns all the sheets of a table.
func (p *lubanProject) inputs(t *lubanTable) (sheets []*lubanSheet, err error) {
	add := func(file, sheetName string) {
		found, fileErr := p.sheetsOf(file, sheetName)
		sheets, err = append(sheets, found...), cmp.Or(err, fileErr)
	}
	for _, file := range t.files {
		add(file, t.sheet)
	}
	for _, input := range split(t.input, ",") {
		name, sheetName := splitSheetName(input)
		name = path.Join(p.config.DataDir, name)
		files := p.folder.under(name)
		if len(files) == 0 {
			err = cmp.Or(err, fmt.Errorf("its input %s is not in the folder", name))
		}
		for _, file := range files {
			if strings.EqualFold(file, name) || !isIgnored(name, file) && path.Ext(file) != ".meta" {
				add(file, sheetName)
			}
		}
	}
	if err == nil && len(sheets) == 0 {
		err = errors.New(`none of its sheets starts with "##"`)
	}
	return sheets, err
}

func (p *lubanProject) read(t *lubanTable, decl *tableDecl) error {
	sheets, err := p.inputs(t)
	if err != nil {
		return err
	}
	bean := lookUp(p.schema.beans, t.namespace, t.value)
	if t.typedBySheet {
		id := identity{namespace: t.namespace, original: identityOf(cmp.Or(t.value, t.original)).original}
		if bean, err = beanOfSheet(id, sheets[0]); err != nil {
			return err
		}
	} else if bean == nil {
		return fmt.Errorf("its bean %s is not defined", t.value)
	}
	decl.row = p.bean(bean)
	if err := p.check(bean); err != nil {
		return err
	}
	for _, sheet := range sheets {
		m, err := bindLubanSheet(sheet, bean, p.schema.constants)
		if err != nil {
			return err
		}
		decl.mappings = append(decl.mappings, m)
	}
	return setLubanKey(t, decl, slices.ContainsFunc(sheets, func(s *lubanSheet) bool { return s.root.hasMultiRow() }))
}

// setLubanKey reads a table's mode and index: "a+b" is one key of two columns, and "a,b" are two keys.
func setLubanKey(t *lubanTable, decl *tableDecl, multiRow bool) error {
	keys := split(t.index, ",|")
	switch mode := strings.ToLower(t.mode); {
	case mode == "one" || mode == "single" || mode == "singleton":
		return nil
	case keys == nil && mode == "list" && (multiRow || decl.row.kind == "union"):
		return errors.New("it has no index, and row numbers cannot be the key of polymorphic records or of records over several rows")
	case keys == nil && mode == "list":
		decl.keyByRow()
		return nil
	case keys == nil && len(decl.row.columns) > 0:
		keys = []string{decl.row.columns[0].name}
	case keys == nil:
		return errors.New("its cases share no field that could be the key")
	}
	decl.key = split(keys[0], "+&")
	for _, name := range slices.Concat(decl.key, keys[1:]) {
		if c := decl.row.column(name); c == nil || c.isCollection() || c.optional {
			return fmt.Errorf("its index %s cannot be a key", name)
		}
	}
	if len(keys) > 1 { // on a copy, since another table may have the same bean
		row := *decl.row
		decl.row, row.columns = &row, slices.Clone(row.columns)
		for i, c := range row.columns {
			if slices.Contains(keys[1:], c.name) {
				unique := *c
				row.columns[i], unique.unique, unique.defaultValue = &unique, "true", ""
			}
		}
	}
	return nil
}
