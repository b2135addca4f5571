package formula

import "gasctl/table"

// A Cell is a look-up of a whole cell, which may be a list or a record.
type Cell struct {
	Table  *table.Table
	Column *table.Column
	Key    []Formula // one for each key column
}

// IsLookup reports whether the expression has the form Table(key).column or Table.column.
func (e *Expr) IsLookup() bool {
	return e.kind == exprMember && (e.args[0].kind == exprCall || e.args[0].kind == exprName)
}

// CompileCell compiles an expression for which IsLookup holds. It reports faults as Compile does.
func CompileCell(e *Expr, scope *Scope) (cell Cell, ok bool) {
	c, row, name := &compiler{Scope: scope}, e.args[0], e.args[1]
	a := &access{compiler: c, term: new(term)}
	a.lastKey = &a.term.operands[0]
	if cell.Table = a.row(row, false); cell.Table == nil {
		return cell, false
	}
	if cell.Column = cell.Table.Column(name.name); cell.Column == nil {
		fault := c.notFound(name, "the table has no column %q", Columns)
		fault.Others = cell.Table.ColumnNames()
		c.fail(name.span, fault)
	}
	if cell.Table.Single {
		return cell, !c.failed
	}
	c.checkRow(row, a.term, cell.Table)
	for link := a.term.operands[0]; link != nil && !c.failed; link = link.operands[1] {
		key, _, _ := flatten(link.operands[0], c.Path)
		cell.Key = append(cell.Key, key)
	}
	return cell, !c.failed
}
