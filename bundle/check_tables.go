package bundle

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gasctl/table"
)

// checkTables makes sure that every method of the tables is safe to call and gives the right
// answer. It also gives each reference its Keys, and each union its CaseRows.
func checkTables(tables table.Set) error {
	for i, t := range tables {
		if i > 0 && tables[i-1].Name >= t.Name {
			return errors.New("its tables are out of order")
		}
		if t.Single && (t.Len() != 1 || len(t.Key) > 0) {
			return fmt.Errorf("%s is not one row without a key", t.Name)
		}
		for _, index := range t.Key {
			if index < 0 || index >= len(t.Columns) || len(t.Key) > len(t.Columns) {
				return fmt.Errorf("the key of %s is a column that it does not have", t.Name)
			}
		}
	}
	for _, t := range tables {
		if err := checkColumns(tables, t.Columns, t.Len(), false); err != nil {
			return fmt.Errorf("%s.%w", t.Name, err)
		}
	}
	for _, t := range tables {
		if err := checkKey(t); err != nil {
			return fmt.Errorf("the key of %s %w", t.Name, err)
		}
	}
	return nil
}

// findTable finds a table in a set that is sorted by name.
func findTable(tables table.Set, name string) *table.Table {
	i, found := slices.BinarySearchFunc(tables, name, func(t *table.Table, name string) int { return strings.Compare(t.Name, name) })
	if !found {
		return nil
	}
	return tables[i]
}

// checkKey makes sure that a table's rows rise strictly by its key, which look-ups rely on.
func checkKey(t *table.Table) error {
	if len(t.Key) == 0 {
		return nil
	}
	for _, index := range t.Key {
		c := t.Columns[index]
		if !isPlain(c) {
			return errors.New("is not a plain value in every row")
		}
		for links := 0; c != nil; c, links = c.Keys, links+1 {
			if links > table.MaxKeyChain {
				return errors.New("refers to itself")
			}
		}
	}
	for row, rows := 1, t.Len(); row < rows; row++ {
		order := 0
		for i := 0; i < len(t.Key) && order == 0; i++ {
			c := t.Columns[t.Key[i]]
			order = table.Compare(c, row-1, c, row)
		}
		if order >= 0 {
			return fmt.Errorf("is out of order at row %d", row)
		}
	}
	return nil
}
