package formula

import "strings"

// Parse reads a formula. If it has a syntax error, Parse reports the first one and returns nil.
// Compile reports to the same Reporter, which may be nil.
func Parse(text string, report Reporter) *Expr { return ParseAt(text, report) }

// ParseAt is like Parse, but Compile also tells the origin of each reference to an asset.
func ParseAt(text string, origin Origin) *Expr {
	p := parser{lexer: lexer{text: text, origin: origin}}
	p.advance()
	e := p.steps()
	if p.token.kind != tokenEnd {
		p.unexpected()
	}
	if p.fault != nil {
		p.from(0).report(*p.fault)
		return nil
	}
	return e
}

// No node takes more than a few tokens, so a text with more is too big whatever it says.
const maxTokens = 8 * MaxNodes

// After a fault a parser sees only the end of the text, so every loop in it ends.
type parser struct {
	lexer
	token    token
	previous token
	nesting  int
	tokens   int
	hasStep  bool
}

// The precedences, loosest first.
const (
	precSteps = iota
	precOr
	precAnd
	precNot
	precCompare
	precSum
	precProduct
	precNegate
	precPower
	precFallback
	precAtom
)

// infixes gives the binary operation of each symbol.
var infixes = func() map[string]Op {
	all := map[string]Op{}
	for op, o := range operators {
		if o.symbol != "" && o.signature[1] != '>' {
			all[o.symbol] = Op(op)
		}
	}
	return all
}()

// isKeyword reports whether a formula reads the word as something other than a name.
func isKeyword(word string) bool {
	switch strings.ToLower(word) {
	case "and", "or", "not", "true", "false":
		return true
	}
	return false
}

func (t token) isWord(word string) bool {
	return t.kind == tokenName && strings.EqualFold(t.text, word)
}

func (p *parser) advance() token {
	p.previous = p.token
	if p.tokens++; p.tokens > maxTokens {
		p.fail(tooBig(p.token.span))
	}
	p.token = p.next()
	return p.previous
}

func (p *parser) stop(fault Fault) *Expr {
	p.fail(fault)
	p.token.kind = tokenEnd
	return &Expr{}
}

func (p *parser) skipBreaks() (skipped bool) {
	for p.token.kind == tokenLineEnd || p.token.is(";") {
		p.advance()
		skipped = true
	}
	return skipped
}

func (p *parser) atClose() bool { return p.token.kind == tokenEnd || p.token.is(")") }

// atStep looks one token ahead, on a copy of the lexer.
func (p *parser) atStep() bool {
	ahead := p.lexer
	return p.token.isName() && ahead.next().is("=")
}

// steps reads any number of `name = expression`, and then the value.
func (p *parser) steps() *Expr {
	var result *Expr
	var last *Expr
	rest := &result
	for p.skipBreaks(); p.atStep(); {
		name := p.advance()
		p.advance()
		p.hasStep = true
		last = &Expr{span: name.span, kind: exprStep, name: name.text, args: []*Expr{p.expression(precOr), nil}}
		*rest, rest = last, &last.args[1]
		if !p.skipBreaks() && !p.atClose() {
			return p.unexpected()
		}
		if p.atClose() {
			return p.stop(name.fault(Malformed, "the formula ends with the step %q, and has no value", name.text).
				withHelp("end it with an expression; to compare, write =="))
		}
	}
	first, afterLineEnd := p.token, p.previous.kind == tokenLineEnd
	*rest = p.expression(precOr)
	if p.skipBreaks() && !p.atClose() {
		return p.stop((*rest).whole().fault(Malformed, "only the last line of a formula can be a value").
			withHelp(continuationHelp))
	}
	if last != nil && afterLineEnd && (first.is("-") || first.is("+")) && !(*rest).reads(last.name) {
		return p.stop(first.fault(Ambiguous, "this line could be the formula's value, or could continue the step %q", last.name).
			withHelp(continuationHelp))
	}
	return result
}

const continuationHelp = "to continue on the next line, put the expression in brackets or end the line with the operator"

func (e *Expr) reads(name string) bool {
	for _, arg := range e.args {
		if arg != nil && arg.reads(name) {
			return true
		}
	}
	return e.kind == exprName && e.name == name
}

// nested parses something that lies one level deeper.
func (p *parser) nested(parse func() *Expr) *Expr {
	if p.nesting++; p.nesting > maxNesting {
		return p.stop(p.token.fault(Limit, "the formula is nested more than %d deep", maxNesting))
	}
	e := parse()
	p.nesting--
	return e
}

func (p *parser) operand(precedence int) *Expr {
	return p.nested(func() *Expr { return p.expression(precedence) })
}

// expression reads operators of at least the precedence.
func (p *parser) expression(precedence int) *Expr {
	left := p.prefixed(precedence)
	for compared := false; ; {
		op, ok := infixes[strings.ToLower(p.token.text)]
		next := &operators[op]
		if !ok || next.precedence < precedence || (p.token.kind != tokenSymbol && p.token.kind != tokenName) {
			return left
		}
		if compared && next.precedence == precCompare {
			return p.stop(p.token.fault(Malformed, "comparisons cannot be chained").withHelp("write a < b and b < c"))
		}
		compared = next.precedence == precCompare
		at := p.advance().span
		if op == OpPow {
			left = operation(OpPow, at, left, p.operand(precPower))
		} else {
			left = operation(op, at, left, p.expression(next.precedence+1))
		}
	}
}

func (p *parser) prefixed(precedence int) *Expr {
	for p.token.kind == tokenLineEnd {
		p.advance()
	}
	switch {
	case p.token.isWord("not") && precedence <= precNot:
		at := p.advance().span
		return operation(OpNot, at, p.operand(precNot))
	case p.token.is("-"):
		at := p.advance().span
		return operation(OpNegate, at, p.operand(max(precedence, precNegate)))
	case p.token.is("+"):
		p.advance()
		return p.operand(max(precedence, precNegate))
	}
	value := p.atom()
	for steps := 0; p.token.is(".") || p.token.is("[") && (value.kind == exprName || value.kind == exprMember || value.kind == exprIndex); steps++ {
		if steps == maxNesting {
			return p.stop(p.token.fault(Limit, "the formula is nested more than %d deep", maxNesting))
		}
		if open := p.advance(); open.is("[") {
			value = &Expr{span: open.span, kind: exprIndex, args: []*Expr{value, p.operand(precOr)}}
			p.closeBracket(open, "]")
			continue
		}
		if !p.token.isName() {
			fault := p.previous.fault(Malformed, "a name must follow this dot")
			if value.IsLiteral() {
				fault.Help = foreignSymbols["~"]
			}
			return p.stop(fault)
		}
		name := p.advance()
		value = &Expr{span: name.span, kind: exprMember, args: []*Expr{value, {span: name.span, kind: exprName, name: name.text, dashed: name.dashed}}}
	}
	if p.token.is("??") {
		at := p.advance().span
		value = &Expr{span: at, kind: exprFallback, args: []*Expr{value, p.operand(precFallback)}}
	}
	return value
}

func (p *parser) atom() *Expr {
	t := p.token
	e := &Expr{span: t.span, name: t.text, dashed: t.dashed, number: t.number}
	switch {
	case t.kind == tokenNumber:
		e.kind = exprNumber
	case t.kind == tokenPercent:
		e.kind = exprPercent
	case t.kind == tokenText:
		e.kind = exprText
	case t.kind == tokenDice:
		e.kind, e.args = exprDice, []*Expr{{span: t.span, number: t.number}, {span: t.span, number: t.sides}}
	case t.isWord("true"), t.isWord("false"):
		e.kind, e.number = exprBoolean, Truth(t.isWord("true"))
	case t.kind == tokenQuotedName, t.kind == tokenName && !isKeyword(t.text):
		e.kind = exprName
	case t.is("("):
		p.advance()
		inner := p.nested(p.steps)
		p.closeBracket(t, ")")
		return inner
	default:
		return p.missingValue()
	}
	p.advance()
	if e.kind == exprName && p.token.is("(") {
		e.kind, e.args = exprCall, p.arguments(e.name)
	}
	return e
}

func (p *parser) arguments(function string) []*Expr {
	open := p.advance()
	var args []*Expr
	var commas []comma
	for !p.atClose() {
		args = append(args, p.operand(precOr))
		if !p.token.is(",") {
			break
		}
		before, sign := p.previous, p.token
		p.advance()
		commas = append(commas, comma{before, sign, p.token})
		if p.token.is(")") {
			p.missingValue()
		}
	}
	p.closeBracket(open, ")")
	p.refuseThousands(function, commas)
	return args
}

func (p *parser) closeBracket(open token, closing string) {
	switch {
	case p.token.is(closing):
		p.advance()
	case p.token.kind == tokenEnd:
		p.stop(open.fault(Malformed, "this bracket is never closed"))
	default:
		p.unexpected()
	}
}
