package codegen

import (
	"fmt"
	"slices"

	"gasctl/bundle"
	"gasctl/table"
)

// Lua and TypeScript carry data only, in the form that export json gives it: a reference is the key
// that it leads to, a formula is a number or its text, and a union is one record with a type.

// formulasTable is left out of both, because nothing there could run its nodes.
const formulasTable = bundle.BuiltIn + "formulas"

// Data is the field whose type a reference has as data. It is nil for a formula or a row's number.
func (f *field) Data() *field {
	switch {
	case f.Target == nil:
		return f
	case len(f.Target.Key) == 1:
		return f.Target.Key[0].field
	}
	return nil
}

// IsFormula reports whether a field refers to a formula.
func (f *field) IsFormula() bool { return f.Target != nil && f.Target.Stored == formulasTable }

// DataTables lists the tables that Lua and TypeScript get.
func (p tableGroup) DataTables() []*tableType {
	return slices.DeleteFunc(slices.Clone(p.Tables), func(t *tableType) bool { return t.Stored == formulasTable })
}

// Cases lists the cases of a union, and is empty for any other record.
func (r *record) Cases() []*unionCase {
	if len(r.Fields) == 0 {
		return nil
	}
	return r.Fields[0].Cases
}

// dataTypes lists the records and the enums that some tables use, each once, and adds them to seen.
// The cases of a union are not listed apart from it.
func dataTypes(tables []*tableType, seen map[any]bool) (records []*record, enums []*enum) {
	var addRecord func(*record)
	var addFields func([]*field)
	addRecord = func(r *record) {
		if !seen[r] {
			seen[r], records = true, append(records, r)
			addFields(r.Fields)
		}
	}
	addFields = func(fields []*field) {
		for _, f := range fields {
			if f.Enum != nil && !seen[f.Enum] {
				seen[f.Enum], enums = true, append(enums, f.Enum)
			}
			if f.Kind == "record" {
				addRecord(f.Record)
			}
			addFields(f.Parts)
			for _, c := range f.Cases {
				addFields(c.Record.Fields)
			}
		}
	}
	for _, t := range tables {
		addRecord(t.Row)
	}
	return records, enums
}

// checkWholeNumbers refuses the first whole number that a language would round.
func (l *Language) checkWholeNumbers(tables table.Set) error {
	var check func(path string, columns []*table.Column) error
	check = func(path string, columns []*table.Column) error {
		for _, c := range columns {
			numbers, holds := c.Numbers, fitsInDouble
			if c.Type == table.Int {
				numbers, holds = c.Ints, l.holdsExactly
			}
			if i := slices.IndexFunc(numbers, func(n int64) bool { return !holds(n) }); i >= 0 {
				return fmt.Errorf("%s.%s has the number %d, which %s cannot hold exactly; make the column a string, or use `only` to keep it from this group",
					path, c.Name, numbers[i], l.title)
			}
			if err := check(path+"."+c.Name, c.Fields); err != nil {
				return err
			}
		}
		return nil
	}
	for _, t := range tables {
		if err := check(t.Name, t.Columns); err != nil && t.Name != formulasTable {
			return err
		}
	}
	return nil
}

// fitsInDouble reports whether a 64-bit floating-point number can be exactly n.
func fitsInDouble(n int64) bool {
	x := float64(n)
	return x < 1<<63 && int64(x) == n
}

// isSafeInteger is JavaScript's Number.isSafeInteger: no other whole number is rounded to n.
func isSafeInteger(n int64) bool { return n > -1<<53 && n < 1<<53 }
