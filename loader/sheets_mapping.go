package loader

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"gasctl/diag"
	"gasctl/loader/csv"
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
	as                    holding
	faulty                bool // so its sheets cannot be read
}

// A sheetUse is one way in which a sheet is read.
type sheetUse struct {
	holding
	*sheetMapping
}

func (r *sheetReader) readMappings() {
	r.byFile = map[string][]int{}
	var suggester diag.Suggester
	for _, item := range r.declared.settings.Get("sheets").Elements() {
		if !item.Get("file").Is(value.Text) {
			continue
		}
		m := &sheetMapping{
			Mapping: sheet.NewMapping(item), item: item, faulty: holdsInvalid(item),
			file:  path.Clean(strings.ReplaceAll(item.Get("file").Text, `\`, "/")),
			sheet: item.Get("sheet").TextOr(""), encoding: item.Get("encoding").TextOr(""),
		}
		m.looseSheet, m.anySheet = schema.Fold(m.sheet), hasWildcards(m.sheet)
		fail := func(d diag.Diagnostic) {
			m.faulty = true
			r.report.Add(d)
		}
		if as := item.Get("as"); sheet.MarksNotes(as.TextOr("")) {
			m.as.notes = true
		} else if as.Is(value.Text) {
			if m.as = r.holdings.whole(as.Text); m.as == (holding{}) && r.declared.partial {
				m.faulty = true
			} else if m.as == (holding{}) {
				fail(suggester.Suggest(diag.New(as.Pos, diag.UnknownName, "no kind or table is named %q", as.Text), as.Text, r.holdings.names))
			}
		}
		if !csv.KnowsEncoding(m.encoding) {
			fail(diag.New(item.Get("encoding").Pos, diag.UnknownName, "no encoding is named %q", m.encoding).
				WithHelp("some that are: utf-8, utf-16le, gbk, gb18030, big5, shift_jis, euc-kr, windows-1252"))
		}
		if m.First > 0 && m.First <= m.Header {
			fail(diag.New(item.Get("first").Pos, diag.OutOfRange, "first is %d, but must be below the header in row %d", m.First, m.Header))
		}
		if hasWildcards(m.file) {
			r.patterns = append(r.patterns, len(r.mappings))
		} else {
			r.byFile[m.file] = append(r.byFile[m.file], len(r.mappings))
		}
		r.mappings = append(r.mappings, m)
	}
}

func holdsInvalid(node *value.Node) bool {
	return node.Is(value.Invalid) || slices.ContainsFunc(node.Elements(), holdsInvalid) ||
		slices.ContainsFunc(node.Entries(), func(f value.Field) bool { return holdsInvalid(f.Value) })
}

func globMatches(pattern, name string) bool {
	matches, _ := doublestar.Match(pattern, name) // a faulty pattern matches nothing, which is reported
	return matches || pattern == name
}

func (r *sheetReader) mappingsOf(file string) []*sheetMapping {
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

// usesOf decides how a sheet is read. called is its name, or its file's if it goes by that.
// Mappings that name the sheet come before those that take every sheet. Of several that hold the
// same thing the first counts, with those that read beside it; and a sheet may hold several things.
func (r *sheetReader) usesOf(file *sheetFile, name, called string, hidden bool, mappings []*sheetMapping) []sheetUse {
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
			file.beaten[m] = naming[0]
		}
	}
	if naming == nil && !hidden && !notes {
		naming = []*sheetMapping{{Mapping: new(sheet.Mapping)}}
	}
	var uses []sheetUse
	for _, m := range naming {
		use := sheetUse{m.as, m}
		if m.item.Get("as") == nil {
			use.holding = r.holdings.named(called)
		}
		if rival := slices.IndexFunc(uses, func(u sheetUse) bool { return u.excludes(use) }); rival >= 0 {
			file.beaten[m] = uses[rival].sheetMapping
		} else if m.faulty || use.holding != (holding{}) {
			uses, file.used[m] = append(uses, use), true
		}
	}
	return uses
}

// excludes reports whether a use of a sheet leaves no room for a later one.
func (u sheetUse) excludes(later sheetUse) bool {
	return u.notes || later.notes || u.holding == later.holding && !later.readsBeside(u.sheetMapping)
}

// readsBeside is true of an item that names just what an earlier one does, and reads it in another
// way. It cannot be meant as a fallback, as one with a wider pattern is.
func (m *sheetMapping) readsBeside(earlier *sheetMapping) bool {
	return m.file == earlier.file && m.sheet == earlier.sheet && !m.Equal(earlier.Mapping)
}

// readable leaves out the uses that have a fault of their own, notes, and those of disabled tables.
func (r *sheetReader) readable(file *sheetFile, uses []sheetUse) []sheetUse {
	return slices.DeleteFunc(uses, func(use sheetUse) bool {
		if use.faulty {
			file.lost = append(file.lost, use.holding)
			file.lostAll = file.lostAll || use.holding == holding{}
		}
		return use.faulty || use.kind == "" && (r.tables[use.table] == nil || r.tables[use.table].Key == nil)
	})
}
