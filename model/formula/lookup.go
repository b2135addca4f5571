package formula

import (
	"math"
	"strings"

	"gasctl/table"
)

// CellType is the type that a formula reads a column's cells as. A reference is the key that it points to.
func CellType(column *table.Column) (Type, bool) {
	if column.List {
		return anyType, false
	}
	return elementType(column)
}

func elementType(column *table.Column) (Type, bool) {
	switch column.Type {
	case table.Int, table.Float:
		return Number, true
	case table.Bool:
		return Boolean, true
	case table.Text, table.Enum, table.Union:
		return Text, true
	case table.Ref:
		if column.Keys != nil {
			return CellType(column.Keys)
		}
	default:
	}
	return anyType, false
}

// key compiles one part of the key of a table or a map.
func (c *compiler) key(e *Expr, column *table.Column, mayMiss bool) *term {
	wanted, readable := CellType(column)
	if !readable {
		return c.fail(e.span, e.fault(Malformed, "a formula cannot look up a row by %q, because formulas have no dates", column.Name))
	}
	if wanted == Text && e.kind == exprNumber { // the number 1001 is the name 1001
		e = &Expr{span: e.span, kind: exprText, name: table.FormatFloat(e.number)}
	}
	key := c.typed(e, wanted)
	c.checkKey(e, key, column, mayMiss)
	return key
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
		unlikely(e.whole().fault(Malformed, "%s holds whole numbers, so no row can have this key", column.Name))
	case math.Abs(key.Number) >= 1<<53:
		c.fail(e.span, e.whole().fault(Malformed, "this key has too many digits for a formula to keep exactly, so it could find the wrong row"))
	}
}

// checkRow refuses a look-up whose key is constant and not in the table, because every run would fail there.
func (c *compiler) checkRow(row *Expr, lookup *term, data *table.Table) {
	var key []table.Value
	var shown []string
	for link := lookup.operands[0]; len(key) < len(data.Key); link = link.operands[1] {
		switch part := link.operands[0]; {
		case part.Op == OpText:
			key = append(key, table.TextOf(part.Text))
		case part.Op == OpNumber && part.Type == Number:
			key = append(key, table.FloatOf(Snap(part.Number)))
		default:
			return
		}
		shown = append(shown, key[len(key)-1].String())
	}
	if _, found := data.Find(key...); !found && !c.failed {
		fault := row.whole().fault(UnknownName, "%s has no row with the key %s", row.name, strings.Join(shown, ", ")).
			withHelp("to use another value when the row is missing, write ?? and that value after the look-up")
		fault.Name, fault.Kinds, fault.Key = row.name, []Kind{Rows}, key
		c.fail(row.span, fault)
	}
}
