package formula

import (
	"cmp"
	"strings"

	"gasctl/table"
)

// String spells the formula in one standard way, which reads back as the same formula.
func (e *Expr) String() string {
	var p printer
	p.print(e, precSteps)
	return p.String()
}

// Quote spells a name as a formula must: in back-quotes, if it would read as something else.
func Quote(name string) string {
	l := lexer{text: name}
	if t := l.next(); t.kind == tokenName && t.text == name && !isKeyword(name) {
		return name
	}
	return "`" + name + "`"
}

type printer struct{ strings.Builder }

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		p.WriteString(part)
	}
}

func (e *Expr) precedence() int {
	switch {
	case e.kind == exprStep:
		return precSteps
	case e.kind == exprFallback:
		return precFallback
	case e.kind == exprOperator:
		return operators[e.op].precedence
	case e.number < 0:
		return precNegate
	}
	return precAtom
}

// print writes e, in brackets if it binds more loosely than its place needs.
func (p *printer) print(e *Expr, needed int) {
	if e.precedence() < needed {
		p.write("(")
		defer p.write(")")
	}
	switch e.kind {
	case exprNumber, exprPercent:
		p.write(table.FormatFloat(e.number))
	case exprBoolean:
		p.write(table.BoolOf(e.number != 0).String())
	case exprText:
		p.text(e.name)
	case exprDice:
		p.list("roll", e.args)
	case exprName, exprSide:
		p.write(Quote(e.name))
	case exprVerbatim:
		p.write(e.name)
	case exprCurveInput:
		p.write("rank")
	case exprCall:
		name := e.name
		if IsBuiltin(name) {
			name = strings.ToLower(name)
		}
		p.list(Quote(name), e.args)
	case exprMember:
		p.pair(e, precAtom, ".", precAtom)
	case exprIndex:
		p.pair(e, precAtom, "[", precOr)
		p.write("]")
	case exprFallback:
		p.pair(e, precAtom, " ?? ", precFallback)
	case exprStep:
		p.write(Quote(e.name), " = ")
		p.pair(e, precOr, "; ", precSteps)
	case exprOperator:
		p.operator(e)
	}
}

func (p *printer) operator(e *Expr) {
	sign, precedence := operators[e.op].symbol, operators[e.op].precedence
	switch {
	case len(e.args) == 1:
		p.write(sign)
		p.print(e.args[0], precedence)
	case e.op == OpPow:
		p.pair(e, precedence+1, sign, precedence)
	case precedence == precCompare:
		p.pair(e, precedence+1, " "+sign+" ", precedence+1)
	default:
		p.pair(e, precedence, " "+sign+" ", precedence+1)
	}
}

func (p *printer) pair(e *Expr, left int, between string, right int) {
	p.print(e.args[0], left)
	p.write(between)
	p.print(e.args[1], right)
}

func (p *printer) list(name string, args []*Expr) {
	p.write(name, "(")
	for i, arg := range args {
		if i > 0 {
			p.write(", ")
		}
		p.print(arg, precOr)
	}
	p.write(")")
}

// text writes a text in quotes that it does not contain. There always are some: those that it was written in.
func (p *printer) text(text string) {
	for _, quote := range []rune{'"', '\'', '“', '‘', '＂', '＇'} {
		if closing := cmp.Or(closingQuotes[quote], string(quote)); !strings.Contains(text, closing) {
			p.write(string(quote), text, closing)
			return
		}
	}
}
