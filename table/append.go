package table

// Append adds a row. Some types are given in another form than Value returns:
//
//	Enum    IntOf(the index of its word)
//	Ref     IntOf(the row)
//	Flags   IntOf(the sum)
//	Record  RecordOf(a value for each of Fields)
//	Union   CaseOf(the index of its case, a value for each of the case's Fields)
//	Map     ListOf(RecordOf(key, value), ...), in the order of CompareMapKeys
//
// A collapsed record is expanded when it gets its first value.
func (c *Column) Append(v Value) { c.append(v, nil) }

func (c *Column) append(v Value, outer *enclosing) {
	if v.Kind == NullKind {
		c.SetNull(c.Len())
	}
	if !c.List {
		c.appendElement(v, outer)
		return
	}
	for _, item := range v.Items {
		c.appendElement(item, outer)
	}
	c.Ends = append(c.Ends, uint32(c.Elements()))
}

func (c *Column) appendElement(v Value, outer *enclosing) {
	switch c.Type {
	case Int, DateTime, Flags:
		c.Ints = append(c.Ints, v.Int)
	case Float:
		number, _ := v.Number()
		c.Floats = append(c.Floats, number)
	case Text:
		c.Codes = append(c.Codes, c.Strings.Add(v.Text))
	case Bool, Date, Enum, Ref:
		c.Codes = append(c.Codes, int32(v.Int))
	case Record, Map:
		c.appendRecord(v, outer)
	case Nested:
		c.Fields[0].append(v, outer)
	case Union:
		if v.Kind == NullKind {
			c.AppendCase(NoCase)
		} else {
			c.AppendCase(int(v.Int)).appendRecord(v, outer)
		}
	case Mixed:
		c.Values = append(c.Values, v)
	}
}

func (c *Column) appendRecord(v Value, outer *enclosing) {
	if c.IsCollapsed() && v.Kind != NullKind {
		if model := outer.find(c.TypeName); model != nil {
			c.Expand(emptyCopies(model.Fields, outer))
		}
	}
	if len(c.Fields) == 0 {
		c.Codes = append(c.Codes, 0)
	}
	inner := enclosing{c, outer}
	for i, field := range c.Fields {
		if v.Kind == NullKind {
			field.append(Null, &inner)
		} else {
			field.append(v.Items[i], &inner)
		}
	}
}
