package table

// A record may contain itself, as a behaviour tree does. Its columns are still a finite tree: each
// level of the data has columns of its own, and the tree ends where the data does.
//
//	root: Node {name, children}
//	    children: list of Node {name, children}
//	        children: list of Node          collapsed, because no row is this deep
//
// A record inside another of the same TypeName is collapsed until it has a value: it has no Fields.
// Like any record without fields, it counts its elements, which are all null, with a 0 in Codes.

// IsCollapsed reports whether a column is a named record whose fields are left out. A record of the
// same TypeName around it has them.
func (c *Column) IsCollapsed() bool {
	return c.Type == Record && c.TypeName != "" && len(c.Fields) == 0
}

// Expand gives a collapsed record its fields, which must be empty, and a null in each for every
// element so far.
func (c *Column) Expand(fields []*Column) {
	for _, field := range fields {
		for range c.Codes {
			field.Append(Null)
		}
	}
	if len(fields) > 0 {
		c.Fields, c.Codes = fields, nil
	}
}

// enclosing lists the records around a column, from the inside out.
type enclosing struct {
	record *Column
	outer  *enclosing
}

func (e *enclosing) find(typeName string) *Column {
	for ; e != nil && typeName != ""; e = e.outer {
		if e.record.TypeName == typeName {
			return e.record
		}
	}
	return nil
}

// emptyCopies returns columns of the same types with no rows.
func emptyCopies(columns []*Column, outer *enclosing) []*Column {
	var copies []*Column
	for _, c := range columns {
		empty := *c
		empty.Ints, empty.Floats, empty.Codes, empty.Values = nil, nil, nil, nil
		empty.CaseRows, empty.Ends, empty.Nulls, empty.Fields = nil, nil, nil, nil
		if outer.find(c.TypeName) == nil {
			empty.Fields = emptyCopies(c.Fields, &enclosing{c, outer})
		}
		copies = append(copies, &empty)
	}
	return copies
}
