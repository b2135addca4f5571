package bundle

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gasctl/model/formula"
	"gasctl/table"
)

// checkTables makes sure that every method of the tables is safe to call and gives the right
// answer. It also gives each reference its Keys.
func checkTables(tables table.Set) error {
	for i, t := range tables {
		if i > 0 && tables[i-1].Name >= t.Name {
			return errors.New("its tables are out of order")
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

// checkColumns checks the columns of a table or a record. Its error starts with the column's name.
func checkColumns(tables table.Set, columns []*table.Column, rows int, inOptional bool) error {
	seen := make(map[string]bool, len(columns))
	for _, c := range columns {
		optional := c.Optional || inOptional
		switch {
		case seen[c.Name]:
			return fmt.Errorf("%s stands twice", c.Name)
		case !hasShape(c) || c.Len() != rows || c.List && !coversExactly(c.Ends, c.Elements()):
			return fmt.Errorf("%s does not have the values that it should", c.Name)
		case len(c.Nulls) > 0 && !optional:
			return fmt.Errorf("%s has a blank, and is not optional", c.Name)
		case !inRange(tables, c):
			return fmt.Errorf("%s has a value that is out of range", c.Name)
		}
		seen[c.Name] = true
		if err := checkColumns(tables, c.Fields, c.Elements(), optional && !c.List); err != nil {
			return fmt.Errorf("%s.%w", c.Name, err)
		}
	}
	return nil
}

// hasShape reports whether a column has only the vectors that its type uses.
func hasShape(c *table.Column) bool {
	unused := len(c.Ints) + len(c.Floats) + len(c.Codes) + len(c.Fields)
	switch c.Type {
	case table.Int:
		unused -= len(c.Ints)
	case table.Float:
		unused -= len(c.Floats)
	case table.Bool, table.Text, table.Date, table.Enum, table.Ref:
		unused -= len(c.Codes)
	case table.Record:
		unused -= len(c.Fields)
	default:
		return false
	}
	return unused == 0 && (c.List || len(c.Ends) == 0)
}

func inRange(tables table.Set, c *table.Column) bool {
	var limit int
	switch c.Type {
	case table.Bool:
		limit = 2
	case table.Text:
		limit = c.Strings.Len()
	case table.Enum:
		limit = len(c.Words)
	case table.Ref:
		target := findTable(tables, c.To)
		if target == nil {
			return false
		}
		if limit = target.Len(); len(target.Key) == 1 {
			c.Keys = target.Columns[target.Key[0]]
		}
	default:
		return !slices.ContainsFunc(c.Floats, func(x float64) bool { return !formula.Finite(x) })
	}
	for i, code := range c.Codes {
		if (code < 0 || int(code) >= limit) && (c.List || !c.IsNull(i)) {
			return false
		}
	}
	return true
}

// checkKey makes sure that a table's rows rise strictly by its key, which look-ups rely on.
func checkKey(t *table.Table) error {
	if len(t.Key) == 0 {
		return nil
	}
	for _, index := range t.Key {
		c := t.Columns[index]
		if c.List || c.Type == table.Record || len(c.Nulls) > 0 {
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
