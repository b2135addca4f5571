package adopt

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
)

const tableauMetasheet = "@TABLEAU"

// A tableauSheet is a sheet with its row of the metasheet.
type tableauSheet struct {
	*worksheet
	tableName string            // its alias, or else its name
	options   map[string]string // by header
}

func (s *tableauSheet) number(option string, fallback int) int {
	n, _ := strconv.Atoi(s.options[option])
	return cmp.Or(max(n, 0), fallback)
}

func adoptTableau(f *folder, p *plan) {
	types := &tableauTypes{enums: map[string]*namedType{}, structs: map[string][]pair{}, declared: map[string]*namedType{}}
	var data []*tableauSheet
	for _, file := range f.spreadsheets() {
		for _, s := range listTableauSheets(f, p, file) {
			switch mode := s.options["Mode"]; mode {
			case "", "MODE_DEFAULT":
				data = append(data, s)
			case "MODE_ENUM_TYPE", "MODE_TYPE_ENUM":
				types.readEnum(s)
			case "MODE_STRUCT_TYPE":
				for _, field := range readRecords(s.worksheet) {
					types.structs[s.tableName] = append(types.structs[s.tableName], pair{field["Name"], field["Type"]})
				}
			default:
				p.notes.Add(s.place(), "the sheet is left out, because gasctl does not read %s", mode)
			}
		}
	}
	for _, file := range f.files {
		if len(data) > 0 && path.Ext(file) == ".proto" {
			text, _ := f.text(file) // a type that is missing gets a note where it is used
			types.readProto(text)
		}
	}
	for _, s := range data {
		t := &tableDecl{identity: identity{original: s.tableName}, pos: s.place()}
		p.add(t, readTableau(f, types, t, s))
	}
}

// tableauBook returns the sheets of a workbook by name. For CSV, tableau calls the files Book#Sheet.csv one workbook.
func tableauBook(f *folder, file string) (names []string, sheets map[string]*worksheet) {
	sheets = map[string]*worksheet{}
	files := []string{file}
	if i := strings.LastIndex(file, "#"); i >= 0 && hasEnding(file, csvEndings) {
		files = slices.DeleteFunc(slices.Clone(f.files), func(other string) bool { return !strings.HasPrefix(other, file[:i+1]) || !hasEnding(other, csvEndings) })
	}
	for _, part := range files {
		found, _ := f.sheets(part)
		if hasEnding(part, csvEndings) && found == nil { // a metasheet may be an empty file
			found = []*worksheet{{file: part}}
		}
		for _, s := range found {
			name := cmp.Or(s.name, stem(part)[strings.LastIndex(stem(part), "#")+1:])
			names, sheets[name] = append(names, name), s
		}
	}
	return names, sheets
}

// listTableauSheets takes a workbook that has a metasheet, and returns the sheets that it lists, or all if it lists none.
func listTableauSheets(f *folder, p *plan, file string) (listed []*tableauSheet) {
	names, sheets := tableauBook(f, file)
	if f.taken[file] || sheets[tableauMetasheet] == nil {
		return nil
	}
	options := map[string]map[string]string{}
	for _, record := range readRecords(sheets[tableauMetasheet]) {
		options[record["Sheet"]] = record
	}
	shared := options["#"] // the options of the whole workbook
	delete(options, "#")
	for _, name := range names {
		s := &tableauSheet{sheets[name], cmp.Or(options[name]["Alias"], name), map[string]string{}}
		f.taken[s.file] = true
		maps.Copy(s.options, shared)
		maps.Copy(s.options, options[name])
		switch {
		case name == tableauMetasheet:
		case len(s.rows) == 0:
			if _, err := f.sheets(s.file); err != nil {
				p.add(&tableDecl{identity: identity{original: s.tableName}}, err)
			}
		case len(options) > 0 && options[name] == nil:
			p.notes.Add(s.place(), "the sheet is not a table, because %s does not list it", tableauMetasheet)
		default:
			listed = append(listed, s)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if name != "" && sheets[name] == nil {
			p.notes.Add(sheets[tableauMetasheet].place(), "%s is left out: the workbook has no such sheet", name)
		}
	}
	return listed
}

// readRecords reads a sheet that has one row of names. A record lacks its blank cells.
func readRecords(s *worksheet) (records []map[string]string) {
	for _, r := range s.from(2) {
		record := map[string]string{}
		for _, c := range r.cells {
			record[s.row(1).text(c.column)] = textOf(c.Cell)
		}
		records = append(records, record)
	}
	return records
}

func readTableau(f *folder, types *tableauTypes, t *tableDecl, s *tableauSheet) error {
	if patch := s.options["Patch"]; patch != "" && patch != "PATCH_NONE" {
		return errors.New("gasctl does not apply tableau's patches")
	}
	sheets, err := mergedSheets(f, s)
	if err != nil {
		return err
	}
	var first *tableauBinder
	for _, sheet := range sheets {
		b, err := bindTableauSheet(sheet, s, types)
		if err != nil {
			return err
		}
		if first = cmp.Or(first, b); !slices.EqualFunc(b.columns, first.columns, func(x, y *column) bool { return x.name == y.name }) {
			return errorAt(sheet.place(), "this sheet is merged into it, but has other columns")
		}
		t.mappings = append(t.mappings, b.mapping)
	}
	if s.options["Scatter"] != "" {
		first.note(s.place(), "the sheets that Scatter names are not part of it")
	}
	t.row, t.key = &namedType{kind: "record", columns: first.columns}, first.key
	if first.keyless {
		t.keyByRow()
	} else if t.key == nil && (len(first.data) != 1 || len(sheets) > 1) {
		return errors.New("it has no map or list in its first column, so gasctl needs exactly one row of data")
	}
	return nil
}

// mergedSheets returns a sheet and those that its Merger names: "Shop*.xlsx", or "Shop.xlsx#Sheet".
func mergedSheets(f *folder, s *tableauSheet) ([]*worksheet, error) {
	sheets := []*worksheet{s.worksheet}
	for _, merger := range split(s.options["Merger"], ",") {
		glob, sheetGlob, found := strings.Cut(merger, "#")
		if !found || hasEnding(merger, csvEndings) {
			glob, sheetGlob = merger, s.name
		}
		before := len(sheets)
		for _, file := range f.files {
			if matches, _ := path.Match(path.Join(path.Dir(s.file), glob), file); !matches {
				continue
			}
			others, err := f.sheets(file)
			if err != nil {
				return nil, err
			}
			for _, other := range others {
				if matches, _ := path.Match(sheetGlob, other.name); matches && !slices.Contains(sheets, other) {
					sheets, f.taken[file] = append(sheets, other), true
				}
			}
		}
		if len(sheets) == before && !strings.Contains(merger, "*") {
			return nil, errorAt(diag.InFile(s.file), "its Merger %s is not in the folder", merger)
		}
	}
	return sheets, nil
}
