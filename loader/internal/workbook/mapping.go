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

func (r *reader) readMappings() {
	r.byFile = map[string][]int{}
	var suggester diag.Suggester
	for _, item := range r.declared.Settings.Get("sheets").Elements() {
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
			r.report.Add(d)
		}
		if as := item.Get("as"); sheet.MarksNotes(as.TextOr("")) {
			m.as.notes = true
		} else if as.Is(value.Text) {
			if m.as = r.contents.whole(as.Text); m.as == (content{}) && r.declared.Partial {
				m.faulty = true
			} else if m.as == (content{}) {
				fail(suggester.Suggest(diag.New(as.Pos, diag.UnknownName, "no kind or table is named %q", as.Text), as.Text, r.contents.names))
			}
		}
		if !csv.KnowsEncoding(m.encoding) {
			fail(diag.New(item.Get("encoding").Pos, diag.UnknownName, "no encoding is named %q", m.encoding).
				WithHelp("some that are: utf-8, utf-16le, gbk, gb18030, big5, shift_jis, euc-kr, windows-1252"))
		}
		if m.First > 0 && m.First <= m.Header {
			fail(diag.New(item.Get("first").Pos, diag.OutOfRange, "first is %d, but must be below the header in row %d", m.First, m.Header))
		}
		if source.HasWildcards(m.file) {
			r.patterns = append(r.patterns, len(r.mappings))
		} else {
			r.byFile[m.file] = append(r.byFile[m.file], len(r.mappings))
		}
		r.mappings = append(r.mappings, m)
	}
}

func globMatches(pattern, name string) bool {
	matches, _ := doublestar.Match(pattern, name) // a faulty pattern matches nothing, which is reported
	return matches || pattern == name
}

func (r *reader) mappingsOf(file string) []*sheetMapping {
	candidates := slices.Concat(r.byFile[file], r.patterns)
	slices.Sort(candidates)
	var matching []*sheetMapping
	for _, i := range candidates {
		if globMatches(r.mappings[i].file, file) {
			matching = append(matching, r.mappings[i])
		}
	}
	return matching
}

// usesOf decides how a sheet is read. called is the name that says what it holds: its own, or its file's. Mappings
// that name the sheet win over those for every sheet. A sheet may hold several kinds or tables, and each is read
// by its first mapping, and by those that read alongside that one.
func (r *reader) usesOf(file *sheetFile, name, called string, hidden bool, mappings []*sheetMapping) []sheetUse {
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
			use.content = r.contents.named(called)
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

// readable leaves out the uses that have a fault of their own, notes, and those of tables that cannot be read.
func (r *reader) readable(file *sheetFile, uses []sheetUse) []sheetUse {
	return slices.DeleteFunc(uses, func(use sheetUse) bool {
		if use.faulty {
			file.unreadable = append(file.unreadable, use.content)
			file.allUnreadable = file.allUnreadable || use.content == content{}
		}
		return use.faulty || use.kind == "" && (r.table(use) == nil || r.table(use).Key == nil)
	})
}

// table returns the table that a sheet has the rows of, which may be disabled; or nil.
func (r *reader) table(use sheetUse) *datatable.Table {
	if t := r.tables[use.table]; t != nil {
		return t
	}
	if i := slices.IndexFunc(r.disabled, func(t *datatable.Table) bool { return t.Name == use.table }); i >= 0 {
		return r.disabled[i]
	}
	return nil
}

// isDisabled reports whether a sheet is only read for the names in it, so that its faults do not count.
func (r *reader) isDisabled(use sheetUse) bool { return use.kind == "" && r.tables[use.table] == nil }

// turned returns a grid as a mapping speaks of it.
func (m *sheetMapping) turned(grid *sheet.Grid) (*sheet.Grid, error) {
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
