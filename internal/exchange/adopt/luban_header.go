package adopt

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/sheet"
)

// A lubanSheet is a sheet whose A1 starts with "##". Column A holds the tags of the rows.
type lubanSheet struct {
	*worksheet
	header int
	lower  []row // the ##var rows after the first
	root   *lubanTitle
}

// A lubanTitle is a name in a ##var row, with the names that the next such row has under it.
type lubanTitle struct {
	name        string
	tags        []pair
	pos         diag.Pos
	first, last int  // columns
	multiRow    bool // "*name": each row adds an element
	required    bool // "!name"
	nested      bool // it is not in the first ##var row
	titles      []*lubanTitle
}

func isLuban(s *worksheet) bool { return strings.HasPrefix(s.row(1).text(1), "##") }

// rowTags returns what follows "##" in a row's first cell. It reports false for a row of data.
func rowTags(r row) ([]string, bool) {
	text, found := strings.CutPrefix(strings.ToLower(r.text(1)), "##")
	return split(text, "#&"), found
}

func hasAny(tags []string, wanted ...string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(wanted, tag) })
}

func readLubanSheet(s *worksheet) (*lubanSheet, error) {
	if tags, _ := rowTags(s.row(1)); hasAny(tags, "column", "vertical") {
		s = s.transpose()
	}
	var names []row
	for number := 1; ; number++ {
		tags, isHeader := rowTags(s.row(number))
		if !isHeader {
			break
		}
		// The first row needs no "var".
		if hasAny(tags, "var", "field", "+") || number == 1 && !hasAny(tags, "comment", "desc", "type", "group") {
			names = append(names, s.row(number))
		}
	}
	if names == nil {
		return nil, errorAt(s.pos(1, 1), "the sheet has no ##var row")
	}
	ls := &lubanSheet{worksheet: s, header: names[0].number, lower: names[1:], root: &lubanTitle{first: 2, last: sheet.MaxColumns, pos: s.pos(names[0].number, 1)}}
	return ls, ls.readTitles(ls.root, names)
}

func (s *lubanSheet) readTitles(parent *lubanTitle, rows []row) error {
	if len(rows) == 0 {
		return nil
	}
	cells := rows[0].between(parent.first, parent.last)
	for i := 0; i < len(cells); i++ {
		text, column := textOf(cells[i].Cell), cells[i].column
		if strings.HasPrefix(text, "#") {
			continue
		}
		title := parseTitle(text)
		title.pos, title.nested = s.pos(rows[0].number, column), parent != s.root
		title.first, title.last = column, s.lastMerged(rows[0].number, column)
		if name, opens := strings.CutPrefix(title.name, "["); opens { // "[name" and "name]" do the work of a merge
			if i++; i == len(cells) || textOf(cells[i].Cell) != name+"]" {
				return errorAt(title.pos, "the next header is not %q", name+"]")
			}
			title.name, title.last = name, cells[i].column
		}
		if parent.title(title.name) != nil {
			return errorAt(title.pos, "the header %q appears twice", title.name)
		}
		if err := s.readTitles(title, rows[1:]); err != nil {
			return err
		}
		parent.titles = append(parent.titles, title)
	}
	return nil
}

// parseTitle reads "*name#sep=,#default=1".
func parseTitle(text string) *lubanTitle {
	const escaped = "\x00"
	parts := strings.Split(strings.ReplaceAll(text, `\#`, escaped), "#")
	title := new(lubanTitle)
	for _, part := range parts[1:] {
		title.tags = append(title.tags, parseTag(strings.ReplaceAll(part, escaped, "#")))
	}
	title.name, title.multiRow = strings.CutPrefix(strings.TrimSpace(parts[0]), "*")
	title.name, title.required = strings.CutPrefix(title.name, "!")
	title.multiRow = title.multiRow || isTrue(tagValue(title.tags, "multi_rows"))
	title.required = title.required || isTrue(tagValue(title.tags, "non_empty"))
	return title
}

// title returns the title under this one that has the first of the names, or nil.
func (t *lubanTitle) title(names ...string) *lubanTitle {
	for _, name := range names {
		if i := slices.IndexFunc(t.titles, func(sub *lubanTitle) bool { return sub.name == name }); i >= 0 && name != "" {
			return t.titles[i]
		}
	}
	return nil
}

func (t *lubanTitle) typeTitle() *lubanTitle { return t.title("$type", "__type__") }

func (t *lubanTitle) hasMultiRow() bool {
	return t.multiRow || slices.ContainsFunc(t.titles, (*lubanTitle).hasMultiRow)
}

// text returns what a row has under one of the titles.
func (t *lubanTitle) text(r row, names ...string) string {
	if sub := t.title(names...); sub != nil {
		return r.text(sub.first)
	}
	return ""
}

// data returns the rows that are not tagged "##".
func (s *lubanSheet) data() []row {
	return slices.DeleteFunc(slices.Clone(s.rows), func(r row) bool {
		_, isHeader := rowTags(r)
		return isHeader
	})
}

// tagged returns the first row of the header, under the names, whose first cell is one of the tags.
func (s *lubanSheet) tagged(tags ...string) row {
	for _, tag := range tags {
		for number := 1; strings.HasPrefix(s.row(number).text(1), "##"); number++ {
			if number != s.header && strings.EqualFold(s.row(number).text(1), tag) {
				return s.row(number)
			}
		}
	}
	return row{}
}
