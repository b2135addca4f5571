package formula

import "slices"

// An Expr is a formula as it was written, before its names mean anything.
type Expr struct {
	span
	kind   exprKind
	op     Op
	name   string
	dashed string // if a - directly follows a name: the whole run, such as "Fire-1", which could be another name
	number float64
	args   []*Expr
}

type exprKind uint8

const (
	exprNumber   exprKind = iota // number
	exprPercent                  // number, written with %
	exprBoolean                  // number
	exprText                     // name
	exprDice                     // args: count, sides
	exprName                     // name
	exprMember                   // args[0].args[1]
	exprIndex                    // args[0][args[1]]
	exprCall                     // name(args...); the span is the name's
	exprOperator                 // op on args; the span is the operator's
	exprFallback                 // args[0] ?? args[1]
	exprStep                     // name = args[0]; args[1]

	// Only a Form makes these. In a unit's own formulas they refer to that unit and its level.
	exprSide       // name is "source" or "target"
	exprCurveInput // where a curve is read: at the rank, or else at the level

	exprVerbatim // name is printed as it is; only Format makes it
)

// Literal returns a number as an Expr.
func Literal(number float64, origin Origin) *Expr {
	return &Expr{span: span{origin: origin}, kind: exprNumber, number: number}
}

// Name returns a whole text as a name, whatever characters it has.
func Name(name string, origin Origin) *Expr {
	return &Expr{span: span{origin: origin, end: len(name)}, kind: exprName, name: name}
}

// HasPercentSign reports whether any number in it is written with %.
func (e *Expr) HasPercentSign() bool {
	return e.kind == exprPercent || slices.ContainsFunc(e.args, (*Expr).HasPercentSign)
}

// IsLiteral reports whether it is one number, with or without a sign.
func (e *Expr) IsLiteral() bool {
	if e.kind == exprOperator && e.op == OpNegate {
		return e.args[0].IsLiteral()
	}
	return e.kind == exprNumber || e.kind == exprPercent
}

// Name returns the name, if the expression is only a name.
func (e *Expr) Name() (string, bool) { return e.name, e.kind == exprName }

// whole is the span of the expression with its operands.
func (e *Expr) whole() span {
	all := e.span
	for first := e; len(first.args) > 0; first = first.args[0] {
		all.start = min(all.start, first.args[0].start)
	}
	for last := e; len(last.args) > 0; last = last.args[len(last.args)-1] {
		all.end = max(all.end, last.args[len(last.args)-1].end)
	}
	return all
}

// dotted gives A.B.C as one name.
func (e *Expr) dotted() (string, bool) {
	if e.kind == exprMember {
		parent, ok := e.args[0].dotted()
		return parent + "." + e.args[1].name, ok
	}
	return e.name, e.kind == exprName || e.kind == exprText
}

// ReadsNothing reports whether the expression is made only of literals and operators.
func (e *Expr) ReadsNothing() bool {
	isOwn := e.kind == exprName || e.kind == exprCall && !IsBuiltin(e.name)
	return !isOwn && !slices.ContainsFunc(e.args, func(arg *Expr) bool { return !arg.ReadsNothing() })
}

// ComparedLiterals lists the numbers in those comparisons that read nothing, such as 1001 >= 1.
func (e *Expr) ComparedLiterals() (numbers []float64) {
	if e.kind == exprOperator && e.op >= OpEqual && e.op <= OpGreaterEqual && e.ReadsNothing() {
		return e.literals()
	}
	for _, arg := range e.args {
		numbers = append(numbers, arg.ComparedLiterals()...)
	}
	return numbers
}

func (e *Expr) literals() (numbers []float64) {
	if e.kind == exprNumber {
		return []float64{e.number}
	}
	for _, arg := range e.args {
		numbers = append(numbers, arg.literals()...)
	}
	return numbers
}
