package adopt

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
)

const tableauMetasheet = "@TABLEAU"

// A tableauSheet is a sheet with its row of the metasheet.
type tableauSheet struct {
	*worksheet
	called  string            // its alias, or else its name
	options map[string]string // by header
}

func (s *tableauSheet) number(option string, fallback int) int {
	n, _ := strconv.Atoi(s.options[option])
	return cmp.Or(max(n, 0), fallback)
}

// tableauTypes holds the predefined types, by name. A struct is the names and types of its fields.
type tableauTypes struct {
	enums    map[string]*namedType
	structs  map[string][]pair
	declared map[string]*namedType // structs, by name and separator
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
					types.structs[s.called] = append(types.structs[s.called], pair{field["Name"], field["Type"]})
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
		t := &tableDecl{identity: identity{original: s.called}, pos: s.place()}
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
				p.add(&tableDecl{identity: identity{original: s.called}}, err)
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

var wordStart = regexp.MustCompile(`([a-z\d])([A-Z])`)

// readEnum reads a sheet of Name, Alias and Number. Numbers start at 1, and tableau adds a value for 0.
func (t *tableauTypes) readEnum(s *tableauSheet) {
	enum := &namedType{identity: identity{original: s.called}, kind: "enum"}
	for i, record := range readRecords(s.worksheet) {
		number, err := parseInteger(record["Number"])
		if err != nil {
			number = int64(i + 1)
		}
		enum.addValue(enumValue{name: record["Name"], number: number, aliases: []string{record["Alias"]}})
	}
	if (&column{named: enum}).zero() == "" {
		enum.values = slices.Insert(enum.values, 0, enumValue{name: strings.ToUpper(wordStart.ReplaceAllString(s.called, "${1}_$2")) + "_INVALID"})
	}
	t.enums[s.called] = enum
}

var (
	protoComment = regexp.MustCompile(`(?s)("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/`)
	protoBlock   = regexp.MustCompile(`\b(enum|message)\s+(\w+)\s*\{((?:[^{}]|[=:]\s*\{(?:[^{}]|\{[^{}]*\})*\})*)\}`)
	protoMember  = regexp.MustCompile(`(?:^|;)\s*(?:optional\s+)?([\w.<>, ]+\s)?\s*(\w+)\s*=\s*(-?\w+)\s*(\[[^\]]*\])?`)
	protoName    = regexp.MustCompile(`\bname\s*[=:]\s*"([^"]*)"`)
)

// readProto reads the enums of a .proto file, and the messages that have no declarations inside them.
func (t *tableauTypes) readProto(text string) {
	for _, block := range protoBlock.FindAllStringSubmatch(protoComment.ReplaceAllString(text, "$1"), -1) {
		enum, fields := &namedType{identity: identity{original: block[2]}, kind: "enum"}, []pair(nil)
		for _, member := range protoMember.FindAllStringSubmatch(block[3], -1) {
			memberType, name := strings.TrimSpace(member[1]), ""
			if named := protoName.FindStringSubmatch(member[4]); named != nil {
				name = named[1]
			}
			if number, err := parseInteger(member[3]); err == nil && memberType != "option" {
				enum.addValue(enumValue{name: member[2], number: number, aliases: []string{name}})
				fields = append(fields, pair{cmp.Or(name, member[2]), memberType})
			}
		}
		if block[1] == "message" {
			t.structs[block[2]] = fields
		} else if len(enum.values) > 0 {
			t.enums[block[2]] = enum
		}
	}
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
