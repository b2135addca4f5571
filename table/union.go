package table

import "slices"

// A project's union is a Record, or a whole Table, whose first field is a Union column. The fields
// that all cases share follow it as ordinary columns:
//
//	actions: Record
//	    type: Union, with the Words Damage and Buff
//	        Damage: Record {amount}      a row for each element that is a Damage
//	        Buff: Record {id, turns}
//	    delay: Float

// CaseColumn is the name of every Union column.
const CaseColumn = "type"

// NoCase is the code of a Union's null row.
const NoCase = -1

// NewUnion returns an empty Union column. Each case is a Record column that has the case's name.
func NewUnion(cases ...*Column) *Column {
	union := &Column{Name: CaseColumn, Type: Union, Fields: cases}
	union.Words = (&Table{Columns: cases}).ColumnNames()
	return union
}

// CaseOf returns an element of a Union, as Append takes it.
func CaseOf(index int, fields ...Value) Value {
	return Value{Kind: RecordKind, Int: int64(index), Items: fields}
}

// Case returns the record column that has the own fields of a Union's element, and its row there.
// The column is nil for a null element.
func (c *Column) Case(i int) (record *Column, row int) {
	if c.Codes[i] == NoCase {
		return nil, 0
	}
	return c.Fields[c.Codes[i]], int(c.CaseRows[i])
}

// AppendCase adds an element to a Union, and returns the column of its case, to which the caller
// must then add one row. For NoCase it returns nil.
func (c *Column) AppendCase(index int) *Column {
	c.Codes = append(c.Codes, int32(index))
	if index == NoCase {
		c.CaseRows = append(c.CaseRows, 0)
		return nil
	}
	c.CaseRows = append(c.CaseRows, int32(c.Fields[index].Len()))
	return c.Fields[index]
}

// IndexCases sets CaseRows from Codes: a case's rows are in the order of the elements. It reports
// whether each case has exactly the rows that the elements need.
func (c *Column) IndexCases() bool {
	counts := make([]int32, len(c.Fields))
	c.CaseRows = make([]int32, len(c.Codes))
	for i, code := range c.Codes {
		if code != NoCase {
			c.CaseRows[i] = counts[code]
			counts[code]++
		}
	}
	return slices.EqualFunc(c.Fields, counts, func(record *Column, count int32) bool { return record.Len() == int(count) })
}

// Record returns a row as a record. That of a union ends with the fields of its case.
func (t *Table) Record(row int) Value { return recordOf(t.Columns, row) }

func recordOf(fields []*Column, row int) Value {
	record := Value{Kind: RecordKind}
	add := func(fields []*Column, row int) {
		for _, field := range fields {
			record.Names = append(record.Names, field.Name)
			record.Items = append(record.Items, field.Value(row))
		}
	}
	add(fields, row)
	if len(fields) > 0 && fields[0].Type == Union {
		if own, row := fields[0].Case(row); own != nil {
			add(own.Fields, row)
		}
	}
	return record
}

// WithCaseFields returns a table for showing. If the rows are a union, it has one more column for
// each name among the cases' fields, which is null in the rows of the other cases.
func (t *Table) WithCaseFields() *Table {
	if len(t.Columns) == 0 || t.Columns[0].Type != Union {
		return t
	}
	union, shown := t.Columns[0], *t
	shown.Columns = slices.Clone(t.Columns)
	added := map[string]*Column{}
	for _, record := range union.Fields {
		for _, field := range record.Fields {
			if added[field.Name] == nil {
				added[field.Name] = &Column{Name: field.Name, Description: field.Description, Type: Mixed, Values: make([]Value, t.Len())}
				shown.Columns = append(shown.Columns, added[field.Name])
			}
		}
	}
	for i := range t.Len() {
		if record, row := union.Case(i); record != nil {
			for _, field := range record.Fields {
				added[field.Name].Values[i] = field.Value(row)
			}
		}
	}
	return &shown
}
