package sheet

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"gasctl/diag"
	"gasctl/loader/cell"
)

// CheckGroups compares a sheet's own marks of which group gets which column with what the project
// says. The marks are in Luban's ##group row, or in a row of c, s and cs near the header.
// shipsTo gives the groups whose bundles get a field or, for the zero Field, any of the sheet.
func (l *Layout) CheckGroups(groups []string, shipsTo func(*Field) []string) {
	all := shipsTo(new(Field))
	if len(all) == 0 {
		return
	}
	l.checkSheetMark(groups, all)
	var fed map[int][]*Field
	for i, row := range l.rows {
		marks := l.marksIn(i, groups)
		if marks != nil && fed == nil {
			fed = l.fieldsFed()
		}
		// An asset goes to a group as a whole, so it cannot follow marks that differ. It must only keep secrets from players.
		onlySecrets := !l.shape.Type.InTable && l.marksDiffer(marks, fed, groups)
		for _, mark := range marks {
			slot, found := l.slots[mark.column]
			if !found {
				continue
			}
			stated := groupsNamed(mark.Cell, all, groups)
			for _, field := range fed[slot] {
				actual := shipsTo(field)
				if slices.Equal(stated, actual) || onlySecrets && !leaks(stated, actual) {
					continue
				}
				fault := groupConflict(l.Pos(diag.Cell{Row: row.number, Column: mark.column}), field.Name, mark.Cell, actual)
				if onlySecrets {
					fault.Help = "an asset goes to a group as a whole; add set: {only: server} to this sheet's mapping, or read this column only into a table"
				}
				l.fault(fault)
			}
		}
	}
}

// marksDiffer reports whether the columns that are read are not all marked for the same groups.
func (l *Layout) marksDiffer(marks []heading, fed map[int][]*Field, groups []string) bool {
	kinds := map[string]bool{}
	for _, mark := range marks {
		if slot, found := l.slots[mark.column]; found && len(fed[slot]) > 0 {
			kinds[strings.Join(groupsNamed(mark.Cell, groups, groups), ",")] = true
		}
	}
	return len(kinds) > 1
}

// leaks reports whether a group other than the server gets a column that is not marked for it.
func leaks(stated, actual []string) bool {
	return slices.ContainsFunc(actual, func(group string) bool { return !slices.Contains(stated, group) && !marksGroup("s", group) })
}

// checkSheetMark checks a mark in A1 that is above no column. ET's workbooks mark a whole table so.
func (l *Layout) checkSheetMark(groups, actual []string) {
	corner := diag.Cell{Row: 1, Column: 1}
	_, headed := l.slots[corner.Column]
	if mark := l.At(corner); !headed && l.Header > 1 && isMark(mark, groups) && !slices.Equal(groupsNamed(mark, actual, groups), actual) {
		l.fault(groupConflict(l.Pos(corner), "the sheet", mark, actual))
	}
}

func groupConflict(pos diag.Pos, subject string, mark cell.Cell, actual []string) diag.Diagnostic {
	return diag.New(pos, diag.Conflict, "%s is marked %s here, but is built for %s", subject, mark.Shown(), strings.Join(actual, " and ")).
		WithHelp("gasctl uses `only`, not this mark; make the two agree, or clear this cell")
}

// marksIn returns the group marks in the grid's i-th row, or nil if it is not a row of marks.
func (l *Layout) marksIn(i int, groups []string) []heading {
	number := l.rows[i].number
	switch strings.ToLower(cell.Trim(l.cell(l.row(i)[0]).Text)) {
	case "##group":
		return slices.DeleteFunc(l.rowCells(number), func(h heading) bool { return isNote(h.Cell) })
	case "##var", "##field", "##+": // Luban's lower headers, where C may be the name of a field or a flag
		return nil
	}
	firstData := max(l.Header+1, l.mapping.First)
	if number == l.Header || number >= firstData+rowsToSearch || number < l.Header-rowsToSearch {
		return nil
	}
	cells := l.rowCells(number)
	if len(cells) == 0 || number >= firstData && !l.looksUnlikeData(number, cells[0], groups) {
		return nil
	}
	var marks []heading
	others := 0 // the row may have a label, and marks of other kinds
	for _, h := range cells {
		if slot, found := l.slots[h.column]; isMark(h.Cell, groups) {
			marks = append(marks, h)
		} else if found && slot != unread && h.text() != "#" {
			others++
		}
	}
	if len(marks) <= others {
		return nil
	}
	return marks
}

// looksUnlikeData reports whether a row among the data is notes, is skipped, or has a mark such as cs for a key.
// Any other row there is data, in which S and C may be grades.
func (l *Layout) looksUnlikeData(row int32, first heading, groups []string) bool {
	cellOf := func(slot int) cell.Cell { return l.At(diag.Cell{Row: row, Column: l.Columns[slot].Number}) }
	key := cellOf(l.Keys[0])
	return isNote(first.Cell) || isMark(key, groups) && MarksSeveral(key) ||
		slices.ContainsFunc(l.skips, func(rule skipRule) bool { return rule.matches(cellOf(rule.slot)) })
}

// fieldsFed lists, for each column, the fields that it fills, itself or through `set`.
func (l *Layout) fieldsFed() map[int][]*Field {
	fed := map[int][]*Field{}
	for i, column := range l.Columns {
		field, slots := column.Field, []int{i}
		if column.IsDynamic() {
			field = &Field{Name: "this column"}
		}
		if column.value != nil {
			slots = column.value.slots
		}
		for _, slot := range slots {
			if field != nil {
				fed[slot] = append(fed[slot], field)
			}
		}
	}
	return fed
}

// commonMarks gives the words that studios use for the client, the server and both.
var commonMarks = map[string][]string{
	"c": {"c"}, "client": {"c"}, "客户端": {"c"}, "客戶端": {"c"}, "前端": {"c"},
	"s": {"s"}, "server": {"s"}, "服务器": {"s"}, "服务端": {"s"}, "服务器端": {"s"}, "伺服器": {"s"}, "后端": {"s"}, "後端": {"s"},
	"cs": {"c", "s"}, "sc": {"c", "s"}, "前后端": {"c", "s"}, "前後端": {"c", "s"}, "双端": {"c", "s"},
}

// marksOfAll are the words that stand for every group, unless a group's name starts with one.
var marksOfAll = []string{"a", "all", "b", "both", "全部", "所有", "通用"}

// markWords returns the words of a mark in lower case. "c,s" and "C/S" both give c and s.
func markWords(c cell.Cell) []string {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|/+&、", r) }
	return strings.FieldsFunc(strings.ToLower(width.Fold.String(cell.Trim(c.Text))), isSeparator)
}

// marksGroup reports whether a word is a group's name, or a common mark for the side that the group is.
func marksGroup(word, group string) bool {
	group = strings.ToLower(group)
	return word == group || slices.ContainsFunc(commonMarks[word], func(side string) bool {
		return strings.HasPrefix(group, side) || slices.Contains(commonMarks[group], side)
	})
}

// isMark reports whether each word of a cell marks some of the groups.
func isMark(c cell.Cell, groups []string) bool {
	words := markWords(c)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		return !slices.Contains(marksOfAll, word) && !slices.ContainsFunc(groups, func(group string) bool { return marksGroup(word, group) })
	})
}

// MarksSeveral reports whether a mark is clearly for more than one group, and so is no grade such as A or S.
func MarksSeveral(c cell.Cell) bool {
	words := markWords(c)
	return len(words) > 1 || len(words) == 1 && (len(commonMarks[words[0]]) > 1 || len(words[0]) > 1 && slices.Contains(marksOfAll, words[0]))
}

// MarkedGroups returns the groups that a cell such as "cs" marks a column for, or nil if it is no mark.
func MarkedGroups(c cell.Cell, groups []string) []string {
	if !isMark(c, groups) {
		return nil
	}
	return groupsNamed(c, groups, groups)
}

// groupsNamed returns those of some groups that a cell lists. A word may also be the start of a group's name.
func groupsNamed(c cell.Cell, some, groups []string) []string {
	words := markWords(c)
	return slices.DeleteFunc(slices.Clone(some), func(group string) bool {
		return !slices.ContainsFunc(words, func(word string) bool {
			starts := func(group string) bool { return strings.HasPrefix(strings.ToLower(group), word) }
			return starts(group) || marksGroup(word, group) || slices.Contains(marksOfAll, word) && !slices.ContainsFunc(groups, starts)
		})
	})
}
