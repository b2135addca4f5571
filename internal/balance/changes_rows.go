package balance

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/datatable"
	"gasctl/table"
)

// A columnPair is the two versions of a column. One of them may be nil.
type columnPair struct {
	path          string
	before, after *datatable.Column
}

// rows compares two versions of one of the project's own tables, of which one may be nil.
func (c changes) rows(name string, before, after *datatable.Table) {
	if before != nil && before.Faulty {
		c.add(name, unreadable, table.Null, diag.Pos{})
	}
	columns := pairColumns(before, after)
	wasKeys, isKeys := rowKeys(before), rowKeys(after)
	unmatched := make(map[string]int, len(wasKeys))
	for row, key := range wasKeys {
		unmatched[key] = row
	}
	row := func(key string, was, is int) {
		for _, pair := range columns {
			if was >= 0 && before.Faulty && pair.before != nil && pair.before.Data.IsNull(was) {
				continue // its fault may hide it
			}
			if !sameNumbers(pair, was, is) && !sameValue(cellAt(pair.before, was), cellAt(pair.after, is)) {
				t, column, at := after, pair.after, is
				if is < 0 || column == nil {
					t, column, at = before, pair.before, was
				}
				pos := t.RowPos(at)
				if start, end := column.Data.Span(at); start < end && column.Data.Type != table.Record {
					pos = t.Pos(column, start)
				}
				c.add(name+"."+key+"."+pair.path, cellAt(pair.before, was), cellAt(pair.after, is), pos)
			}
		}
	}
	for is, key := range isKeys {
		if was, found := unmatched[key]; found {
			delete(unmatched, key)
			row(key, was, is)
		} else if before == nil || !before.Incomplete {
			row(key, -1, is)
		}
	}
	for was, key := range wasKeys {
		if at, gone := unmatched[key]; gone && at == was {
			row(key, was, -1)
		}
	}
}

func pairColumns(before, after *datatable.Table) (pairs []columnPair) {
	for _, column := range cmp.Or(after, new(datatable.Table)).Columns {
		pairs = append(pairs, columnPair{path: loader.FormatPath(column.Name), after: column})
	}
	for _, column := range cmp.Or(before, new(datatable.Table)).Columns {
		path := loader.FormatPath(column.Name)
		if i := slices.IndexFunc(pairs, func(p columnPair) bool { return p.path == path }); i >= 0 {
			pairs[i].before = column
		} else {
			pairs = append(pairs, columnPair{path: path, before: column})
		}
	}
	return pairs
}

// rowKeys gives each row's key as it stands in a path.
func rowKeys(t *datatable.Table) []string {
	if t == nil {
		return nil
	}
	keys, parts := make([]string, t.Len()), make([]string, len(t.Key))
	for row := range keys {
		for i, column := range t.Key {
			parts[i] = t.Columns[column].Data.Value(row).String()
		}
		keys[row] = loader.FormatPath(parts...)
	}
	return keys
}

func cellAt(column *datatable.Column, row int) table.Value {
	if column == nil || row < 0 {
		return table.Null
	}
	return column.Data.Value(row)
}

// sameNumbers is the quick answer for the common cells, of which there may be millions. False says nothing.
func sameNumbers(pair columnPair, was, is int) bool {
	if pair.before == nil || pair.after == nil || was < 0 || is < 0 {
		return false
	}
	a, b := pair.before.Data, pair.after.Data
	if a.Type != b.Type || a.IsNull(was) != b.IsNull(is) {
		return false
	}
	from, to := a.Span(was)
	start, end := b.Span(is)
	switch a.Type {
	case table.Int:
		return slices.Equal(a.Ints[from:to], b.Ints[start:end])
	case table.Float:
		return slices.Equal(a.Floats[from:to], b.Floats[start:end])
	default:
		return false
	}
}

// sameValue goes by the text, so that a column of whole numbers may become one of any numbers, and
// line ends may be those of Windows.
func sameValue(a, b table.Value) bool {
	if len(a.Items) > 0 && len(b.Items) > 0 {
		return slices.Equal(a.Names, b.Names) && slices.EqualFunc(a.Items, b.Items, sameValue)
	}
	if a.Kind == b.Kind && len(a.Items) == len(b.Items) && a.Int == b.Int && a.Float == b.Float && a.Text == b.Text {
		return true
	}
	return strings.ReplaceAll(a.String(), "\r\n", "\n") == strings.ReplaceAll(b.String(), "\r\n", "\n")
}
