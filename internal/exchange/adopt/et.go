package adopt

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"gasctl/internal/exchange/assets"
)

// ET's sheets have their header in fixed rows, from column C on. Column B marks rows.
const (
	etMarkRow = iota + 2
	etDescriptionRow
	etNameRow
	etTypeRow
	etFirstRow

	etMarkColumn = 2
	etKeyColumn  = 3
)

var (
	etTypeName = regexp.MustCompile(`^(u?int(?:32|64)?|u?long|float|double|bool|string)((?:\[\]){0,2})$`)
	etGroups   = map[string]string{"c": "client", "s": "server"}
)

// parseETType reads a type such as int or string[]. It gives nil for any other text.
func parseETType(text string) *column {
	parts := etTypeName.FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	c := &column{builtin: scalarTypes[parts[1]], list: len(parts[2]) / len("[]")}
	c.defaultValue = c.zero()
	return c
}

func isET(s *worksheet) bool {
	names, types := s.row(etNameRow), s.row(etTypeRow)
	return parseETType(types.text(etKeyColumn)) != nil && names.text(etKeyColumn) != "" && len(names.between(1, etMarkColumn))+len(types.between(1, etMarkColumn)) == 0
}

// An etTable collects the files of one table, which may be several: UnitConfig_Hero.xlsx and UnitConfig_Monster.xlsx.
type etTable struct {
	tableDecl
	sheets []*worksheet
}

func adoptET(f *folder, p *plan) {
	var tables []*etTable
	byName := map[string]*etTable{}
	for _, file := range f.spreadsheets() {
		sheets, _ := f.sheets(file) // a file that cannot be read is left to the last layout, which says so
		if !slices.ContainsFunc(sheets, isET) {
			continue
		}
		if f.taken[file] = true; strings.Contains(path.Base(file), "#") {
			p.notes.Add(sheets[0].place(), `the file is left out, as ET leaves out one with "#" in its name`)
			continue
		}
		id := identity{namespace: split(path.Dir(file), "/."), original: etTableName(file)}
		t := byName[id.fullName()]
		if t == nil {
			t = &etTable{tableDecl: tableDecl{identity: id, pos: sheets[0].place(), row: &namedType{kind: "record"}}}
			tables, byName[id.fullName()] = append(tables, t), t
		}
		for _, s := range sheets {
			switch {
			case strings.HasPrefix(s.name, "#") || len(s.rows) == 0:
			case isET(s):
				t.sheets = append(t.sheets, s)
			default:
				p.notes.Add(s.place(), "the sheet is left out, because C4 and C5 are not a name and a type")
			}
		}
	}
	for _, t := range tables {
		p.addGroups(etGroups["c"], etGroups["s"])
		p.add(&t.tableDecl, t.read())
	}
}

// etTableName drops a file's marks, and what follows its last "_" unless that is itself the name of a table.
func etTableName(file string) string {
	name, _, _ := strings.Cut(stem(file), "@")
	if i := strings.LastIndex(name, "_"); i > 0 && !strings.HasSuffix(name, "Config") {
		return name[:i]
	}
	return name
}

// etOnly reads a mark. It gives nil for one that means both groups.
func etOnly(mark string) []string {
	mark = strings.ToLower(mark)
	switch client, server := strings.Contains(mark, "c"), strings.Contains(mark, "s"); {
	case client == server:
		return nil
	case client:
		return []string{etGroups["c"]}
	}
	return []string{etGroups["s"]}
}

// etSheetOnly reads the mark in a file's name or, where older versions of ET have it, in A1.
func etSheetOnly(s *worksheet) []string {
	if _, mark, found := strings.Cut(stem(s.file), "@"); found {
		return etOnly(mark)
	}
	if mark := s.siblings[0].row(1).text(1); len(mark) == 1 {
		return etOnly(mark)
	}
	return nil
}

func (t *etTable) read() error {
	if len(t.sheets) == 0 {
		return errors.New(`the names of all its sheets start with "#"`)
	}
	t.only = etSheetOnly(t.sheets[0])
	ignored := map[string]bool{} // the first sheet that has a column decides for all
	for _, s := range t.sheets {
		if !slices.Equal(etSheetOnly(s), t.only) {
			return errorAt(s.place(), "its files are for different groups, but in gasctl all rows of a table go to the same groups")
		}
		m := &mapping{sheet: s, header: etNameRow, first: etFirstRow}
		if err := t.bindColumns(m, ignored); err != nil {
			return err
		}
		if err := t.selectRows(m); err != nil {
			return err
		}
		t.mappings = append(t.mappings, m)
	}
	if len(t.row.columns) == 0 {
		return errors.New("none of its columns is exported")
	}
	t.key = []string{t.row.columns[0].name}
	if t.row.column("Id") != nil {
		t.key = []string{"Id"}
	}
	return nil
}

func (t *etTable) bindColumns(m *mapping, ignored map[string]bool) error {
	s := m.sheet
	for _, header := range s.row(etNameRow).cells {
		name, mark := assets.Name(textOf(header.Cell)), s.row(etMarkRow).text(header.column)
		c := t.row.column(name)
		if c == nil && (ignored[name] || strings.Contains(mark, "#") || isNote(header.Cell)) {
			ignored[name] = true
			m.bind(notesField, header.column)
			continue
		}
		if c == nil {
			written := s.row(etTypeRow).text(header.column)
			if c = parseETType(written); c == nil {
				return errorAt(s.pos(etTypeRow, header.column), "%q is not one of ET's types", written)
			}
			c.name, c.only, c.description = name, etOnly(mark), oneLine(s.row(etDescriptionRow).text(header.column))
			if c.list == 1 && c.builtin != "string" {
				c.sep = []separator{{","}}
			}
			t.row.columns = append(t.row.columns, c)
		}
		// ET puts brackets around such a cell, and reads it as JSON: "a","b" or [1,2],[3].
		m.bind(name, header.column).bracketed = c.list > 0 && c.sep == nil
	}
	return nil
}

// selectRows finds the rows that ET exports, and skips those others that gasctl would read.
func (t *etTable) selectRows(m *mapping) error {
	for _, r := range m.sheet.from(etFirstRow) {
		mark := r.text(etMarkColumn)
		skip := func(column, value string) {
			if !isNote(r.cells[0].Cell) && m.hasValue(r) && !slices.Contains(m.skip, pair{column, value}) {
				m.skip = append(m.skip, pair{column, value})
			}
		}
		switch only := etOnly(mark); {
		case strings.Contains(mark, "#"):
			skip("$B", mark)
		case r.text(etKeyColumn) == "":
			skip(m.sheet.row(etNameRow).text(etKeyColumn), "")
		case mark != "" && !strings.ContainsAny(mark, "cs") || only != nil && !slices.Equal(only, t.only):
			return errorAt(m.sheet.pos(r.number, etMarkColumn), "this row is marked %q, but in gasctl all rows of a table go to the same groups", mark)
		default:
			m.data = append(m.data, r)
		}
	}
	return nil
}
