package formula

import (
	"math"
	"slices"
	"strings"

	"gasctl/table"
)

// CellType is the type that a formula reads a column's cells as. A reference is the key that it points to.
func CellType(column *table.Column) (Type, bool) {
	if column.List {
		return anyType, false
	}
	switch column.Type {
	case table.Int, table.Float:
		return Number, true
	case table.Bool:
		return Boolean, true
	case table.Text, table.Enum:
		return Text, true
	case table.Ref:
		if column.Keys != nil {
			return CellType(column.Keys)
		}
	default:
	}
	return anyType, false
}

func (c *compiler) cell(e *Expr, op Op, column *table.Column) *term {
	of, ok := CellType(column)
	if !ok {
		return c.fail(e.span, e.fault(Malformed, "a formula cannot read %q: it reads numbers, true or false and text, but no lists, records or dates", column.Name))
	}
	t := &term{Node: Node{Op: op, Type: of}}
	if column.Type == table.Enum || column.Type == table.Ref {
		t.names = column
	}
	return t
}

// column reads a cell of the row that a check is asked about.
func (c *compiler) column(e *Expr) *term {
	index := slices.Index(c.Row.ColumnNames(), e.name)
	t := c.cell(e, OpColumn, c.Row.Columns[index])
	t.ID = int32(index)
	return t
}

// lookup compiles Table(key, ...).column.
func (c *compiler) lookup(e *Expr) *term {
	t := c.lookupOrMiss(e, false)
	if t.Op == OpLookup && c.deadBranches == 0 {
		c.checkRow(e, t)
	}
	return t
}

func (c *compiler) lookupOrMiss(e *Expr, mayMiss bool) *term {
	row, name := e.args[0], e.args[1]
	id, found := c.resolve(Tables, row.name, row.span)
	if !found {
		return c.fail(row.span, c.notFound(row, "no table is named %q", Tables))
	}
	data := c.Names.Table(id)
	if data == nil {
		return c.failQuietly()
	}
	keys := c.keys(row, data, mayMiss)
	column := data.Column(name.name)
	if column == nil {
		fault := c.notFound(name, "the table has no column %q", Columns)
		fault.Others = data.ColumnNames()
		return c.fail(name.span, fault)
	}
	t := c.cell(name, OpLookup, column)
	t.ID, t.Text, t.operands[0] = id, column.Name, keys
	return t
}

func (c *compiler) keys(row *Expr, data *table.Table, mayMiss bool) *term {
	names := make([]string, len(data.Key))
	for i, index := range data.Key {
		names[i] = data.Columns[index].Name
	}
	if len(row.args) != len(names) {
		return c.fail(row.span, wrongCount(row, names))
	}
	var first *term
	next := &first
	for i, arg := range row.args {
		wanted := c.cell(arg, OpKey, data.Columns[data.Key[i]])
		if wanted.Type == Text && arg.kind == exprNumber { // the number 1001 is the name 1001
			arg = &Expr{span: arg.span, kind: exprText, name: table.FormatFloat(arg.number)}
		}
		key := c.typed(arg, wanted.Type)
		c.checkKey(arg, key, data.Columns[data.Key[i]], mayMiss)
		c.terms++
		*next = &term{Node: Node{Op: OpKey, Type: key.Type}, operands: [3]*term{key}}
		next = &(*next).operands[1]
	}
	return first
}

// checkKey reports a constant key that looks like a typo. With ?? a missing row is legal, so there
// it is only a warning.
func (c *compiler) checkKey(e *Expr, key *term, column *table.Column, mayMiss bool) {
	unlikely := func(fault Fault) {
		if mayMiss {
			fault.Code = unlikelyKey
			e.report(fault)
		} else {
			c.fail(e.span, fault)
		}
	}
	switch {
	case key.Op == OpText && column.Type == table.Text && c.deadBranches == 0:
		if known := c.Texts.of(column); !known.exact[key.Text] && known.folded[strings.ToLower(key.Text)] != "" {
			unlikely(e.fault(UnknownName, "%s has no key %q", column.Name, key.Text).withHelp("did you mean %q?", known.folded[strings.ToLower(key.Text)]))
		}
	case key.Op != OpNumber:
		c.checkText(e, key, column)
	case column.Type != table.Int || c.deadBranches > 0:
	case Snap(key.Number) != Floor(key.Number):
		unlikely(e.whole().fault(Malformed, "%s holds whole numbers, so this key is in no row", column.Name))
	case math.Abs(key.Number) >= 1<<53:
		c.fail(e.span, e.whole().fault(Malformed, "this key has more digits than a formula holds exactly, so it could find another row"))
	}
}

// checkRow refuses a look-up whose key is constant and not in the table, because every run would fail there.
func (c *compiler) checkRow(e *Expr, lookup *term) {
	var key []table.Value
	var shown []string
	for link := lookup.operands[0]; link != nil; link = link.operands[1] {
		switch part := link.operands[0]; {
		case link.Op != OpKey:
			return
		case part.Op == OpText:
			key = append(key, table.TextOf(part.Text))
		case part.Op == OpNumber && part.Type == Number:
			key = append(key, table.FloatOf(Snap(part.Number)))
		default:
			return
		}
		shown = append(shown, key[len(key)-1].String())
	}
	if _, found := c.Names.Table(lookup.ID).Find(key...); !found && !c.failed {
		row := e.args[0]
		fault := row.whole().fault(UnknownName, "%s has no row with the key %s", row.name, strings.Join(shown, ", ")).
			withHelp("to stand in for a missing row, put ?? and a value after the look-up")
		fault.Name, fault.Kinds, fault.Key = row.name, []Kind{Rows}, key
		c.fail(row.span, fault)
	}
}

func (c *compiler) fallback(e *Expr) *term {
	left := e.args[0]
	if left.kind != exprMember || left.args[0].kind != exprCall {
		return c.fail(e.span, e.fault(Malformed, "?? goes straight after a look-up").withHelp("write Table(key).column ?? 1"))
	}
	t := c.lookupOrMiss(left, true)
	t.operands[1] = c.branch(e.args[1], t.Type)
	t.names = nil
	return t
}
