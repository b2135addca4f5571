package bundle

import (
	"fmt"
	"slices"

	"gasctl/model/formula"
	"gasctl/table"
)

// The first and the last second of the years 1 to 9999, which every language's type can hold.
const minDateTime, maxDateTime = -62135596800, 253402300799

// anyRows is the count of rows for the cases of a union, which each have their own.
const anyRows = -1

// checkColumns checks the columns of a table, or the fields of a column. Its error starts with the column's name.
func checkColumns(tables table.Set, columns []*table.Column, rows int, inOptional bool) error {
	seen := make(map[string]bool, len(columns))
	for _, c := range columns {
		optional := c.Optional || inOptional
		switch {
		case seen[c.Name]:
			return fmt.Errorf("%s appears twice", c.Name)
		case !hasShape(c) || !hasWords(c) || rows != anyRows && c.Len() != rows || c.List && !coversExactly(c.Ends, c.Elements()):
			return fmt.Errorf("%s does not have the values that it should", c.Name)
		case len(c.Nulls) > 0 && !optional:
			return fmt.Errorf("%s has a blank, and is not optional", c.Name)
		case !inRange(tables, c):
			return fmt.Errorf("%s has a value that is out of range", c.Name)
		}
		seen[c.Name] = true
		fieldRows, fieldsOptional := c.Elements(), optional && !c.List
		if c.Type == table.Union {
			fieldRows, fieldsOptional = anyRows, false
		}
		if err := checkColumns(tables, c.Fields, fieldRows, fieldsOptional); err != nil {
			return fmt.Errorf("%s.%w", c.Name, err)
		}
		switch {
		case c.Type == table.Union && !c.IndexCases():
			return fmt.Errorf("%s has a case with too few or too many rows", c.Name)
		case c.Type == table.Map && !keysRise(c):
			return fmt.Errorf("%s has keys that are out of order", c.Name)
		}
	}
	return nil
}

// hasShape reports whether a column has only the vectors that its type uses, and the fields that it needs.
func hasShape(c *table.Column) bool {
	used, fits := len(c.Fields), true
	switch c.Type {
	case table.Int, table.DateTime, table.Flags:
		used = len(c.Ints)
	case table.Float:
		used = len(c.Floats)
	case table.Bool, table.Text, table.Date, table.Enum, table.Ref:
		used = len(c.Codes)
	case table.Record:
		if len(c.Fields) == 0 {
			used = len(c.Codes)
		}
	case table.Nested:
		fits = c.List && len(c.Fields) == 1 && c.Fields[0].List && !c.Fields[0].Optional
	case table.Map:
		fits = c.List && len(c.Fields) == 2 && isPlain(c.Fields[0]) && !c.Fields[0].Optional && !c.Fields[1].Optional
	case table.Union:
		used += len(c.Codes)
		fits = !c.List && slices.EqualFunc(c.Fields, c.Words, func(record *table.Column, word string) bool {
			return record.Name == word && record.Type == table.Record && !record.List && !record.Optional
		})
	default:
		return false
	}
	return fits && used == len(c.Ints)+len(c.Floats)+len(c.Codes)+len(c.Fields) && (c.List || len(c.Ends) == 0)
}

// isPlain reports whether a column can be a key: it has one simple value in every row.
func isPlain(c *table.Column) bool { return c.Type.CanBeKey() && !c.List && len(c.Nulls) == 0 }

// hasWords reports whether a column's numbers and descriptions suit its words.
func hasWords(c *table.Column) bool {
	if len(c.WordDescriptions) > 0 && len(c.WordDescriptions) != len(c.Words) {
		return false
	}
	switch {
	case c.Type == table.Flags:
		return len(c.Numbers) == len(c.Words) && !slices.ContainsFunc(c.Numbers, func(n int64) bool { return n < 0 })
	case c.Type == table.Enum && len(c.Numbers) == len(c.Words):
		return !slices.ContainsFunc(c.Numbers, func(n int64) bool { return n != int64(int32(n)) })
	}
	return len(c.Numbers) == 0
}

func inRange(tables table.Set, c *table.Column) bool {
	var limit int
	switch c.Type {
	case table.Record:
		limit = 1
	case table.Bool:
		limit = 2
	case table.Text:
		limit = c.Strings.Len()
	case table.Enum:
		limit = len(c.Words)
	case table.Union:
		if slices.ContainsFunc(c.Codes, func(code int32) bool { return code < table.NoCase || int(code) >= len(c.Words) }) {
			return false
		}
		limit = len(c.Words)
	case table.Ref:
		target := findTable(tables, c.To)
		if target == nil {
			return false
		}
		if limit = target.Len(); len(target.Key) == 1 {
			c.Keys = target.Columns[target.Key[0]]
		}
	case table.DateTime:
		return !slices.ContainsFunc(c.Ints, func(seconds int64) bool { return seconds < minDateTime || seconds > maxDateTime })
	case table.Flags:
		var declared int64
		for _, number := range c.Numbers {
			declared |= number
		}
		return !slices.ContainsFunc(c.Ints, func(sum int64) bool { return sum&^declared != 0 })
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

// keysRise reports whether the entries of each row of a map rise strictly by their keys.
func keysRise(c *table.Column) bool {
	for row := range c.Len() {
		for i, end := c.Span(row); i+1 < end; i++ {
			if table.CompareMapKeys(c.Fields[0], i, i+1) >= 0 {
				return false
			}
		}
	}
	return true
}
