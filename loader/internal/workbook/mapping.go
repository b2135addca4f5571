package workbook

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"gasctl/diag"
	"gasctl/loader/csv"
	"gasctl/loader/datatable"
	"gasctl/loader/internal/source"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A sheetMapping is an item of `sheets`.
type sheetMapping struct {
	*sheet.Mapping
	item                  *value.Node
	file, sheet, encoding string
	looseSheet            string
	anySheet              bool // `sheet` has wildcards
	as                    content
	faulty                bool // so its sheets cannot be read
	files                 int  // how many sources match it
}

// A sheetUse is one way in which a sheet is read.
type sheetUse struct {
	content
	*sheetMapping

	absent map[diag.Pos]diag.Diagnostic // see sheet.Shape.Absent
}

// A mappingIndex says what each sheet holds. It does not change once it is made.
type mappingIndex struct {
	contents contentIndex
	mappings []*sheetMapping
	byFile   map[string][]int // indexes into mappings, by the file that they spell out
	patterns []int            // those whose file is a pattern
	found    diag.Diagnostics // in the mappings
}

func newMappingIndex(declared *Declarations, files []string) *mappingIndex {
	x := &mappingIndex{contents: newContentIndex(declared.Tables.Tables), byFile: map[string][]int{}}
	x.readMappings(declared)
	for _, file := range files {
		for _, m := range x.mappingsOf(file) {
			m.files++
		}
	}
	return x
}

func (x *mappingIndex) readMappings(declared *Declarations) {
	var suggester diag.Suggester
	for _, item := range declared.Settings.Get("sheets").Elements() {
		if !item.Get("file").Is(value.Text) {
			continue
		}
		m := &sheetMapping{
			Mapping: sheet.NewMapping(item), item: item, faulty: item.HasInvalid(),
			file:  path.Clean(strings.ReplaceAll(item.Get("file").Text, `\`, "/")),
			sheet: item.Get("sheet").TextOr(""), encoding: item.Get("encoding").TextOr(""),
		}
		m.looseSheet, m.anySheet = schema.Fold(m.sheet), source.HasWildcards(m.sheet)
		fail := func(d diag.Diagnostic) {
			m.faulty = true
			x.found = append(x.found, d)
		}
		if as := item.Get("as"); sheet.MarksNotes(as.TextOr("")) {
			m.as.notes = true
		} else if as.Is(value.Text) {
			if m.as = x.contents.byWholeName(as.Text); m.as == (content{}) && declared.Partial {
				m.faulty = true
			} else if m.as == (content{}) {
				fail(suggester.Suggest(diag.New(as.Pos, diag.UnknownName, "no kind or table is named %q", as.Text), as.Text, x.contents.names))
			}
		}
		if !csv.KnowsEncoding(m.encoding) {
			fail(diag.New(item.Get("encoding").Pos, diag.UnknownName, "no encoding is named %q", m.encoding).
				WithHelp("for example, use utf-8, utf-16le, gbk, gb18030, big5, shift_jis, euc-kr or windows-1252"))
		}
		if m.First > 0 && m.First <= m.Header {
			fail(diag.New(item.Get("first").Pos, diag.OutOfRange, "first is %d, but must be below the header in row %d", m.First, m.Header))
		}
		if source.HasWildcards(m.file) {
			x.patterns = append(x.patterns, len(x.mappings))
		} else {
			x.byFile[m.file] = append(x.byFile[m.file], len(x.mappings))
		}
		x.mappings = append(x.mappings, m)
	}
}

func globMatches(pattern, name string) bool {
	matches, _ := doublestar.Match(pattern, name) // a faulty pattern matches nothing, which is reported
	return matches || pattern == name
}

func (x *mappingIndex) mappingsOf(file string) []*sheetMapping {
	candidates := slices.Concat(x.byFile[file], x.patterns)
	slices.Sort(candidates)
	var matching []*sheetMapping
	for _, i := range candidates {
		if globMatches(x.mappings[i].file, file) {
			matching = append(matching, x.mappings[i])
		}
	}
	return matching
}

// usesOf decides how a sheet is read. called is the name that says what it holds: its own, or its file's. Mappings
// that name the sheet win over those for every sheet. A sheet may hold several kinds or tables, and each is read
// by its first mapping, and by those that read alongside that one.
func (x *mappingIndex) usesOf(file *sheetFile, name, called string, hidden bool, mappings []*sheetMapping) []sheetUse {
	var naming, general []*sheetMapping
	notes, loose := sheet.MarksNotes(name), schema.Fold(name)
	for _, m := range mappings {
		switch {
		case m.sheet == "" && (!hidden && !notes || m.as.notes):
			general = append(general, m)
		case m.sheet == "" || notes && !sheet.MarksNotes(m.sheet):
		case m.looseSheet == loose || m.anySheet && (globMatches(m.sheet, name) || globMatches(m.looseSheet, loose)):
			naming, file.matched[m] = append(naming, m), true
		}
	}
	if naming == nil {
		naming = general
	} else {
		for _, m := range general {
			file.overriddenBy[m] = naming[0]
		}
	}
	if naming == nil && !hidden && !notes {
		naming = []*sheetMapping{{Mapping: new(sheet.Mapping)}}
	}
	var uses []sheetUse
	for _, m := range naming {
		use := sheetUse{content: m.as, sheetMapping: m}
		if m.item.Get("as") == nil {
			use.content = x.contents.bySheetName(called)
		}
		if winner := slices.IndexFunc(uses, func(u sheetUse) bool { return u.excludes(use) }); winner >= 0 {
			file.overriddenBy[m] = uses[winner].sheetMapping
		} else if m.faulty || use.content != (content{}) {
			uses, file.used[m] = append(uses, use), true
		}
	}
	return uses
}

// excludes reports whether this use of a sheet rules out a later one.
func (u sheetUse) excludes(later sheetUse) bool {
	return u.notes || later.notes || u.content == later.content && !later.readsAlongside(u.sheetMapping)
}

// readsAlongside reports whether a mapping has the same `file` and `sheet` as an earlier one, but reads the sheet
// differently. Both are then used. A mapping with a wider pattern would only be a fallback.
func (m *sheetMapping) readsAlongside(earlier *sheetMapping) bool {
	return m.file == earlier.file && m.sheet == earlier.sheet && !m.Equal(earlier.Mapping)
}

// table returns the table of a name, which may be disabled; or nil.
func (r *reader) table(name string) *datatable.Table {
	if t := r.tables[name]; t != nil {
		return t
	}
	if i := slices.IndexFunc(r.disabled, func(t *datatable.Table) bool { return t.Name == name }); i >= 0 {
		return r.disabled[i]
	}
	return nil
}

// oriented returns the grid, transposed if the mapping says so.
func (m *sheetMapping) oriented(grid *sheet.Grid) (*sheet.Grid, error) {
	if m.Transpose {
		return grid.Transposed()
	}
	return grid, nil
}

// allowAbsent lets the sheets of a mapping that covers several each lack some of the columns that it names.
func allowAbsent(sheets ...[]sheetUse) {
	counts := map[*sheetMapping]int{}
	for _, use := range slices.Concat(sheets...) {
		counts[use.sheetMapping]++
	}
	for _, uses := range sheets {
		for i, use := range uses {
			if use.files > 1 || counts[use.sheetMapping] > 1 {
				uses[i].absent = map[diag.Pos]diag.Diagnostic{}
			}
		}
	}
}
