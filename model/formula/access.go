package formula

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/table"
)

// This file compiles an access: a value in a table's row, such as Skills(1).rewards[i].count, Rules.max_level or, in
// a check, cost.1.item.

// A columnRef is a column that a part of an access may lead to. There are several if cases of a union share a field's name.
type columnRef struct {
	column  *table.Column
	isWhole bool       // it is a row of a list or a map, and not an element
	outer   *columnRef // the record around it
}

// fields returns the columns of a record. For a collapsed one, they are those of the same type around it.
func (p *columnRef) fields() []*table.Column {
	for outer := p.outer; outer != nil && p.column.IsCollapsed(); outer = outer.outer {
		if outer.column.TypeName == p.column.TypeName && !outer.column.IsCollapsed() {
			return outer.column.Fields
		}
	}
	return p.column.Fields
}

// fieldsWithCases returns the fields of a record, and then those of its cases.
func fieldsWithCases(fields []*table.Column) []*table.Column {
	for i := 0; len(fields) > 0 && fields[0].Type == table.Union && i < len(fields[0].Fields); i++ {
		fields = append(slices.Clip(fields), fields[0].Fields[i].Fields...)
	}
	return fields
}

// An access is one that is being compiled.
type access struct {
	*compiler
	term    *term
	path    Path
	columns []*columnRef
	lastKey **term // where the next link of the chain of keys goes
	isDone  bool   // the last step has made a value that has no parts
}

// rootOf returns what an access starts with, and its steps in order.
func rootOf(e *Expr) (root *Expr, steps []*Expr) {
	for root = e; root.kind == exprMember || root.kind == exprIndex; root = root.args[0] {
		steps = append(steps, root)
	}
	slices.Reverse(steps)
	return root, steps
}

// isColumn reports whether a name is a column of the row that a check is asked about, or a field of one of its cases.
func (c *compiler) isColumn(name string) bool {
	return c.Row != nil && c.visible[name] == nil &&
		slices.ContainsFunc(fieldsWithCases(c.Row.Columns), func(column *table.Column) bool { return column.Name == name })
}

// isAccess reports whether an expression reads a table.
func (c *compiler) isAccess(e *Expr) bool {
	root, steps := rootOf(e)
	switch {
	case root.kind == exprCall:
		return len(steps) > 0
	case root.kind != exprName:
		return false
	case c.isColumn(root.name):
		return true
	case root.name == "source" || root.name == "target":
		return false
	}
	_, isTable := c.Names.Find(Tables, root.name)
	return isTable && len(steps) > 0 || c.IsFreeName != nil && c.visible[root.name] == nil && c.IsFreeName(root.name)
}

// memberOrIndex compiles anything that ends with a dot and a name, or with an index.
func (c *compiler) memberOrIndex(e *Expr) *term {
	switch {
	case c.isAccess(e):
		return c.access(e, "", false)
	case e.kind == exprIndex:
		return c.fail(e.span, e.fault(Malformed, "[...] can only follow a list or a map from a table").withHelp("%s", foreignSymbols["["]))
	}
	return c.member(e)
}

// access compiles an expression for which isAccess holds. last is stepLength, stepNumber or "". With mayMiss, a row
// that is not there is no error.
func (c *compiler) access(e *Expr, last string, mayMiss bool) *term {
	root, steps := rootOf(e)
	a, data := &access{compiler: c, term: &term{Node: Node{Op: OpColumn}}}, c.Row
	a.lastKey = &a.term.operands[0]
	_, isTable := c.Names.Find(Tables, root.name)
	switch {
	case root.kind == exprName && c.isColumn(root.name):
		steps = slices.Insert(steps, 0, &Expr{span: root.span, kind: exprMember, args: []*Expr{nil, root}})
		a.term.ID = int32(max(0, slices.Index(data.ColumnNames(), root.name)))
	case root.kind == exprName && (!isTable || len(steps) == 0): // a column of whichever table's check uses this magnitude
		return unknown()
	default:
		if data = a.row(root, mayMiss); data == nil {
			return unknown()
		}
	}
	a.columns = []*columnRef{{column: &table.Column{Name: data.Name, Type: table.Record, Fields: data.Columns}}}
	for _, step := range steps {
		if !a.step(step) {
			return unknown()
		}
	}
	if !a.finish(steps[len(steps)-1].args[1], last) {
		return unknown()
	}
	if a.term.Text = strings.Join(a.path, "."); a.term.Op == OpLookup && !data.Single && !mayMiss && c.deadBranches == 0 {
		c.checkRow(root, a.term, data)
	}
	return a.term
}

// row compiles the table and the key that an access starts with. It returns nil after a fault.
func (a *access) row(e *Expr, mayMiss bool) *table.Table {
	id, found := a.resolve(Tables, e.name, e.span)
	if !found {
		a.fail(e.span, a.notFound(e, "no table is named %q", Tables))
		return nil
	}
	data := a.Names.Table(id)
	a.term.Op, a.term.ID = OpLookup, id
	switch {
	case data == nil:
		a.failQuietly()
	case data.Single && len(e.args) > 0:
		a.fail(e.span, e.fault(Malformed, "%s has one row, so it takes no key", e.name).withHelp("write %s.column", Quote(e.name)))
	case data.Single:
		a.path = Path{""}
		a.addKey(constant(Number, 0))
		return data
	case len(e.args) != len(data.Key):
		names := make([]string, len(data.Key))
		for i, index := range data.Key {
			names[i] = data.Columns[index].Name
		}
		a.fail(e.span, wrongCount(e, names))
	default:
		for i, arg := range e.args {
			a.addKey(a.key(arg, data.Columns[data.Key[i]], mayMiss))
		}
		return data
	}
	return nil
}

func (a *access) addKey(key *term) {
	a.terms++
	*a.lastKey = &term{Node: Node{Op: OpKey, Type: key.Type}, operands: [3]*term{key}}
	a.lastKey = &(*a.lastKey).operands[1]
}

func (a *access) refuse(e *Expr, format, help string) bool {
	a.fail(e.span, e.fault(Malformed, format, a.columns[0].column.Name).withHelp("%s", help))
	return false
}

// step compiles one dot and name, or one index.
func (a *access) step(e *Expr) bool {
	first, part := a.columns[0], e.args[1]
	if slices.ContainsFunc(a.columns, func(p *columnRef) bool { return p.isWhole != first.isWhole }) {
		return a.refuse(part, "%q is a list in only some of the cases", "give it another name in those cases")
	}
	switch {
	case first.isWhole:
		return a.entry(e)
	case e.kind == exprIndex || a.isDone:
		return a.refuse(part, "%q is not a list or a map, so it has no entries", "")
	case first.column.Type == table.Flags:
		if a.path, a.isDone = append(a.path, part.name), true; !slices.Contains(first.column.Words, part.name) {
			fault := part.fault(UnknownName, "%s has no flag %q", first.column.Name, part.name)
			fault.Name, fault.Others = part.name, first.column.Words
			a.fail(part.span, fault)
			return false
		}
		return true
	case first.column.Type == table.Ref:
		return a.refuse(part, "%q is a key, and has no fields", "look up its row: "+Quote(first.column.To)+"(key)."+Quote(part.name))
	case first.column.Type != table.Record:
		return a.refuse(part, "%q is a single value, and has no fields", "")
	}
	var inner []*columnRef
	var names []string
	for _, p := range a.columns {
		for _, field := range fieldsWithCases(p.fields()) {
			isNew := !slices.ContainsFunc(inner, func(other *columnRef) bool { return other.column == field })
			if names = append(names, field.Name); field.Name == part.name && isNew {
				inner = append(inner, &columnRef{field, field.List, p})
			}
		}
	}
	if inner == nil {
		fault := a.notFound(part, "the table has no column %q", Columns)
		if fault.Others = names; first.outer != nil {
			fault.Message = first.column.Name + " has no field " + strconv.Quote(part.name)
		}
		a.fail(part.span, fault)
		return false
	}
	a.path, a.columns = append(a.path, part.name), inner
	return true
}

// entry compiles a step into a list or a map. After a dot, the index or the key is written as a name.
func (a *access) entry(e *Expr) bool {
	c, part := a.columns[0].column, e.args[1]
	wanted := Number
	if c.Type == table.Map {
		wanted, _ = CellType(c.Fields[0])
	}
	if e.kind == exprMember {
		number, err := strconv.ParseUint(Narrow(part.name), 10, 53)
		switch {
		case wanted == Text:
			part = &Expr{span: part.span, kind: exprText, name: part.name}
		case err == nil:
			part = &Expr{span: part.span, kind: exprNumber, number: float64(number)}
		default:
			return a.refuse(part, "%q has several entries, and the formula does not say which one", "put its number or key first, as in "+Quote(c.Name)+"[i]."+Quote(part.name))
		}
	}
	if c.Type == table.Map {
		a.addKey(a.key(part, c.Fields[0], true))
	} else {
		index := a.typed(part, Number)
		if x := Snap(index.Number); index.Op == OpNumber && a.deadBranches == 0 && (x < 1 || x != Floor(x)) {
			return a.refuse(part, "the entries of %q are numbered 1, 2, 3 and so on", "")
		}
		a.addKey(index)
	}
	for i, p := range a.columns {
		inner := &columnRef{p.column, false, p.outer}
		if p.column.Type == table.Nested || p.column.Type == table.Map {
			inner.column = p.column.Fields[len(p.column.Fields)-1]
			inner.isWhole = inner.column.List
		}
		a.columns[i] = inner
	}
	a.path = append(a.path, StepEntry)
	return true
}

// finish gives the access its type.
func (a *access) finish(e *Expr, last string) bool {
	t := a.term
	for i, p := range a.columns {
		of, readable := elementType(p.column)
		switch {
		case last == stepLength && !p.isWhole:
			return a.refuse(e, "len takes a list or a map, and %q is neither", "")
		case last == stepNumber && (p.isWhole || a.isDone || !hasNumber(p.column)):
			return a.refuse(e, "number takes an enum, flags, a date or a datetime, and %q is none of those", "")
		case last != "":
			of = Number
		case a.isDone:
			of = Boolean
		case p.isWhole:
			return a.refuse(e, "a formula cannot read all of %q at once", "name one entry, as in "+Quote(p.column.Name)+"[1], or count them with len(...)")
		case p.column.Type == table.Record:
			return a.refuse(e, "a formula cannot read all of %q at once", "name one of its fields after a dot")
		case !readable:
			return a.refuse(e, "a formula cannot read %q as it is", "put it in number(...); for flags, you can also name one after a dot")
		}
		if i > 0 && of != t.Type {
			return a.refuse(e, "%q has different types in different cases", "give it another name in some of them")
		}
		t.Type = of
	}
	if last != "" {
		a.path = append(a.path, last)
	} else if column := a.columns[0].column; len(a.columns) == 1 && column.Type != table.Text && (t.Type == Text || column.Type == table.Ref) {
		t.names = column
	}
	return true
}

// columnFunctions gives the last step for each function that reads a cell in a way of its own. Unlike the other built-in
// functions, these give way to a project's own curve, magnitude or table of the same name.
var columnFunctions = map[string]string{"len": stepLength, "number": stepNumber}

// columnFunctionOf returns the last step and the argument of a call of one of the columnFunctions. Otherwise the step is "".
func (c *compiler) columnFunctionOf(e *Expr) (last string, arg *Expr) {
	isOwn := func(kind Kind) bool {
		_, found := c.Names.Find(kind, e.name)
		return found
	}
	if e.kind != exprCall || len(e.args) != 1 || columnFunctions[strings.ToLower(e.name)] == "" || slices.ContainsFunc([]Kind{Curves, Magnitudes, Tables}, isOwn) {
		return "", e
	}
	return columnFunctions[strings.ToLower(e.name)], e.args[0]
}

// columnFunction compiles a call of one of the columnFunctions.
func (c *compiler) columnFunction(e *Expr) *term {
	last, arg := c.columnFunctionOf(e)
	switch {
	case last == "":
		return c.fail(e.span, wrongCount(e, []string{"column"}))
	case c.isAccess(arg):
		return c.access(arg, last, false)
	case c.term(arg).Type == anyType:
		return unknown()
	}
	return c.fail(e.span, e.fault(Malformed, "the argument of %s must be a table's column", e.name).withHelp("write %s(Table(key).column)", e.name))
}

// fallback compiles an access, with ?? and what stands in for it where its value is not there.
func (c *compiler) fallback(e *Expr) *term {
	last, left := c.columnFunctionOf(e.args[0])
	if !c.isAccess(left) {
		return c.fail(e.span, e.fault(Malformed, "?? must come directly after a table look-up").withHelp("write Table(key).column ?? 1"))
	}
	t := c.access(left, last, true)
	t.operands[1] = c.branch(e.args[1], t.Type)
	t.names = nil
	return t
}
