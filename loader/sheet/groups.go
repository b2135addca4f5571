package sheet

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
)

// CheckGroups holds Luban's ##group row, which is otherwise notes, to what the project says.
// shipsTo gives the groups whose bundles get a field, and all is those that get the sheet at all.
func (l *Layout) CheckGroups(all []string, shipsTo func(*Field) []string) {
	for i := 0; i < len(l.rows) && len(all) > 0; i++ {
		if marker := l.cell(l.row(i)[0]); !marker.IsText() || !strings.EqualFold(cell.Trim(marker.Text), "##group") {
			continue
		}
		row, fed := l.rows[i].number, l.fieldsFed()
		for _, h := range l.rowCells(row) {
			slot, found := l.slots[h.column]
			if !found || slot == unread || isNote(h.Cell) {
				continue
			}
			stated := groupsNamed(h.Cell, all)
			for _, field := range fed[slot] {
				if actual := shipsTo(field); !slices.Equal(stated, actual) {
					l.fault(diag.New(l.Pos(diag.Cell{Row: row, Column: h.column}), diag.Conflict,
						"the ##group row gives %s to %s, but it is built for %s", field.Name, h.Shown(), strings.Join(actual, " and ")).
						WithHelp("gasctl goes by `only`: make the two agree, or clear this cell"))
				}
			}
		}
		return
	}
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

// groupsNamed returns the groups that a cell lists, in full or by how they start: "c,s" or "cs".
func groupsNamed(c cell.Cell, groups []string) []string {
	items, _ := c.Split()
	words := map[string]bool{}
	for _, item := range items {
		word := strings.ToLower(item.Text)
		if words[word] = true; len(word) == 2 && strings.Trim(word, "cs") == "" {
			words[word[:1]], words[word[1:]] = true, true
		}
	}
	return slices.DeleteFunc(slices.Clone(groups), func(group string) bool {
		for word := range words {
			if strings.HasPrefix(strings.ToLower(group), word) {
				return false
			}
		}
		return true
	})
}
