package balance

import (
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
		prefix := name + "."
		if key != "" { // a single table has no key
			prefix += key + "."
		}
		for _, pair := range columns {
			if was >= 0 && before.Faulty && pair.before != nil && pair.before.Data.IsNull(was) {
				continue // its fault may hide it
			}
			if !sameNumbers(pair, was, is) && !sameValue(cellAt(pair.before, was), cellAt(pair.after, is)) {
				t, column, at := after, pair.after, is
				if is < 0 || column == nil {
					t, column, at = before, pair.before, was
				}
				c.add(prefix+pair.path, cellAt(pair.before, was), cellAt(pair.after, is), cellPos(t, column, at))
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

// columnsOf lists a table's columns. If its rows are a union, it adds one for each name among the
// fields of the cases, which has only its Data.
func columnsOf(t *datatable.Table) []*datatable.Column {
	if t == nil {
		return nil
	}
	var plain table.Table
	for _, column := range t.Columns {
		plain.Columns = append(plain.Columns, column.Data)
	}
	columns := slices.Clone(t.Columns)
	for _, data := range plain.WithCaseFields().Columns[len(columns):] {
		columns = append(columns, &datatable.Column{Data: data})
	}
	return columns
}

// cellPos returns where a row's value is written, or if that is nowhere, where its key is.
func cellPos(t *datatable.Table, column *datatable.Column, row int) diag.Pos {
	at := row
	if !slices.Contains(t.Columns, column) {
		union := t.Columns[0]
		record, caseRow := union.Data.Case(row)
		if record == nil || record.Field(column.Data.Name) == nil {
			return t.RowPos(row)
		}
		own := union.Fields[union.Data.Codes[row]]
		column, at = own.Fields[slices.Index(record.Fields, record.Field(column.Data.Name))], caseRow
	}
	for inside := false; ; inside = true {
		start, end := column.Data.Span(at)
		switch {
		case start == end, inside && column.IsDefault(start) && !column.Data.Type.HasFields(), column.Data.Type == table.Record && len(column.Fields) == 0:
			return t.RowPos(row)
		case !column.Data.Type.HasFields():
			return t.Pos(column, start)
		}
		column, at = column.Fields[0], start
	}
}

func pairColumns(before, after *datatable.Table) (pairs []columnPair) {
	for _, column := range columnsOf(after) {
		pairs = append(pairs, columnPair{path: loader.FormatPath(column.Data.Name), after: column})
	}
	for _, column := range columnsOf(before) {
		path := loader.FormatPath(column.Data.Name)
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

// sameNumbers is a fast path for numeric cells, of which there may be millions. If it is false, they may still be equal.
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
