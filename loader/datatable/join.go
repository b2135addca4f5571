package datatable

import (
	"maps"
	"slices"
	"sort"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A joinedRow is a row of a sheet with `join`. It adds to the lists of the row that has its key.
type joinedRow struct {
	key   []cell.Cell
	pos   diag.Pos
	value *value.Node // a raw Map
}

// join adds the joined rows to the sorted ones.
func (t *Table) join(rows []joinedRow, faults *sheet.Reporter) {
	var row int
	w := newWriter(t, faults.Report, func() string { return t.RowName(row) })
	w.faults = faults
	added, wanted := map[int]map[int][]*value.Node{}, newColumns(t.Columns, 0) // by column and row
	for _, joined := range rows {
		key, fault := t.appendKey(wanted, func(i int) cell.Cell { return joined.key[i] })
		if fault != nil {
			faults.Add(joined.pos, fault, "the key")
			continue
		}
		var found bool
		if row, found = t.findLast(wanted); !found {
			t.reportUnjoined(joined, key, faults)
			continue
		}
		for _, field := range joined.value.Fields {
			index, _ := t.rowType.Index.Index(field.Key)
			if index >= len(t.Columns) {
				index = 0 // a field of a case
			}
			typed := w.decoder.Optional(field.Value, t.Columns[index].Type, decode.Subject{Name: field.Key})
			if added[index] == nil {
				added[index] = map[int][]*value.Node{}
			}
			added[index][row] = append(added[index][row], typed)
		}
	}
	for _, index := range slices.Sorted(maps.Keys(added)) {
		old := t.Columns[index]
		column := newColumn(old.columnDecl, t.Len(), nil)
		for row = range t.Len() {
			if more := added[index][row]; more == nil {
				column.appendRow(old, row, 0)
			} else {
				whole := beforeScale(old.Type, treeReader{Table: t}.row(old, row, t.RowPos(row)))
				w.putRaw(column, Joined(old.Type, whole, more...), whole.Pos)
			}
		}
		t.Columns[index] = column
	}
}

// reportUnjoined reports a joined row whose key no row has. It is disabled with a row that `skip` disables.
func (t *Table) reportUnjoined(joined joinedRow, key []table.Value, faults *sheet.Reporter) {
	shown := table.ListOf(key).String()
	if omitted, found := t.omitted[shown]; found && omitted.First == 0 {
		t.Mentions = t.appendMentions(t.Mentions, joined.value)
	} else if !t.Incomplete {
		faults.Add(joined.pos, cell.Faultf(diag.UnknownName, "has no row %s to add to", shown), t.Name)
	}
}

// findLast finds the row whose key is the last one in some columns like the table's.
func (t *Table) findLast(keys []*Column) (row int, found bool) {
	return sort.Find(t.Len(), func(i int) int {
		for _, key := range t.Key {
			if order := table.Compare(keys[key].Data, keys[key].Data.Len()-1, t.Columns[key].Data, i); order != 0 {
				return order
			}
		}
		return 0
	})
}

// Joined returns a typed value whose lists and maps go on with those of others. Any of them may be nil.
func Joined(t *schema.Type, n *value.Node, others ...*value.Node) *value.Node {
	all := slices.DeleteFunc(append([]*value.Node{n}, others...), func(n *value.Node) bool { return n == nil || n.Kind == value.Null })
	if len(all) == 0 {
		return n
	}
	if i := slices.IndexFunc(all, func(n *value.Node) bool { return n.Kind != value.List && n.Kind != value.Map }); i >= 0 || len(all) == 1 {
		return all[max(i, 0)]
	}
	joined := &value.Node{Kind: all[0].Kind, Pos: all[0].Pos}
	values := map[string][]*value.Node{}
	for _, n := range all {
		joined.Items = append(joined.Items, n.Items...)
		for _, field := range n.Fields {
			if values[field.Key] == nil || t.Form == schema.Map && t.InTable { // decoding such a map reports a repeated key
				joined.Fields = append(joined.Fields, field)
			}
			values[field.Key] = append(values[field.Key], field.Value)
		}
	}
	for i, field := range joined.Fields {
		if same := values[field.Key]; t.Form != schema.Map || !t.InTable {
			joined.Fields[i].Value = Joined(decode.EntryType(t, joined, field.Key), same[0], same[1:]...)
		}
	}
	return joined
}
