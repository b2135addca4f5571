package recalc

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// maxNodes limits a formula with its defined names written out. Excel's own formulas have at most 8,192 characters.
const maxNodes = 10_000

// A node is a part of a parsed formula: a constant, a reference, or a call. An operator is a call
// whose name is its sign.
type node struct {
	constant  operand
	reference *reference
	name      string // in upper case
	args      []*node
}

// The names of the calls that have no name in a formula.
const (
	negation   = "unary -"
	rangeCall  = ":"            // A1:INDEX(...)
	unionCall  = "union"        // (A1,B2), or the intersection A1:C3 B2:D4
	missingArg = "missing"      // the second in IF(A1,,2)
	unreadable = "(unreadable)" // a whole formula that cannot be parsed
)

// walk calls visit for the node and all below it.
func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, arg := range n.args {
		arg.walk(visit)
	}
}

// A parser reads a formula as a workbook stores it: in English, with commas between arguments.
// excelize's own tokenizer splits Table[[#This Row],[Attack]] at the comma, so it cannot be used.
type parser struct {
	scope
	rest   string
	nodes  *int // made so far, for this formula and the names in it
	failed bool
}

func parse(text string, in scope, nodes *int) *node {
	p := parser{scope: in, rest: strings.TrimPrefix(strings.TrimSpace(text), "="), nodes: nodes}
	if root := p.binary(0); !p.failed && strings.TrimSpace(p.rest) == "" {
		return root
	}
	return &node{name: unreadable}
}

func (p *parser) fail() *node {
	p.failed, p.rest = true, ""
	return &node{name: unreadable}
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace) }

// take moves past a sign, if it comes next.
func (p *parser) take(sign string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeftFunc(p.rest, unicode.IsSpace), sign)
	if found {
		p.rest = rest
	}
	return found
}

// precedence lists the binary operators, loosest first. All group from the left, ^ too.
var precedence = [][]string{{"<>", "<=", ">=", "=", "<", ">"}, {"&"}, {"+", "-"}, {"*", "/"}, {"^"}}

func (p *parser) binary(level int) *node {
	if level == len(precedence) {
		return p.unary()
	}
	left := p.binary(level + 1)
	for {
		i := slices.IndexFunc(precedence[level], p.take)
		if i < 0 {
			return left
		}
		left = &node{name: precedence[level][i], args: []*node{left, p.binary(level + 1)}}
	}
}

// unary binds more tightly than ^, so that -2^2 is 4, as in Excel.
func (p *parser) unary() *node {
	if *p.nodes++; *p.nodes > maxNodes {
		return p.fail()
	}
	switch {
	case p.take("+"):
		return p.unary()
	case p.take("-"):
		return &node{name: negation, args: []*node{p.unary()}}
	case p.take("@"):
		return &node{name: "SINGLE", args: []*node{p.unary()}}
	}
	n := p.primary()
	for {
		switch next := strings.TrimLeftFunc(p.rest, unicode.IsSpace); {
		case p.take("%"):
			n = &node{name: "/", args: []*node{n, {constant: operand{value: numberOf(100)}}}}
		case p.take(":"):
			n = &node{name: rangeCall, args: []*node{n, p.primary()}}
		case next != p.rest && (wordAt(next) != "" || strings.HasPrefix(next, "'")):
			n = &node{name: unionCall, args: []*node{n, p.primary()}}
		default:
			return n
		}
		if *p.nodes++; *p.nodes > maxNodes {
			return p.fail()
		}
	}
}

func (p *parser) primary() *node {
	switch p.skipSpace(); {
	case p.take("("):
		args := p.arguments()
		if len(args) == 1 {
			return args[0]
		}
		return &node{name: unionCall, args: args}
	case p.take("{"):
		return p.array()
	case strings.HasPrefix(p.rest, `"`):
		return &node{constant: operand{value: textOf(p.quoted())}}
	case strings.HasPrefix(p.rest, "#"):
		return p.errorValue()
	}
	if word := wordAt(p.rest); word != "" && strings.HasPrefix(p.rest[len(word):], "(") {
		p.rest = p.rest[len(word)+1:]
		return call(strings.TrimPrefix(strings.TrimPrefix(strings.ToUpper(word), "_XLFN."), "_XLWS."), p.arguments())
	}
	if digits := numberAt(p.rest); digits != "" && wordAt(p.rest[len(digits):]) == "" && !strings.HasPrefix(p.rest[len(digits):], ":") {
		x, err := strconv.ParseFloat(digits, 64)
		if err != nil {
			return p.fail()
		}
		p.rest = p.rest[len(digits):]
		return &node{constant: operand{value: numberOf(x)}}
	}
	return p.reference()
}

// call makes a call's node. In SUMIF(A1:A9,1,B1), Excel reads B1:B9, so the reference is made that large.
func call(name string, args []*node) *node {
	if (name == "SUMIF" || name == "AVERAGEIF") && len(args) == 3 && args[0].reference != nil && args[2].reference != nil {
		like, sized := args[0].reference, *args[2].reference
		grow := func(ends *[2]bound, like [2]bound) {
			if like[0].relative == like[1].relative && ends[0].relative == ends[1].relative {
				ends[1].n = ends[0].n + like[1].n - like[0].n
			}
		}
		grow(&sized.rows, like.rows)
		grow(&sized.columns, like.columns)
		args[2] = &node{reference: &sized}
	}
	return &node{name: name, args: args}
}

// arguments reads up to the closing bracket.
func (p *parser) arguments() (args []*node) {
	if p.take(")") {
		return nil
	}
	for !p.failed {
		if p.skipSpace(); strings.HasPrefix(p.rest, ",") || strings.HasPrefix(p.rest, ")") {
			args = append(args, &node{name: missingArg})
		} else {
			args = append(args, p.binary(0))
		}
		if p.take(")") {
			break
		}
		if !p.take(",") {
			p.fail()
		}
	}
	return args
}

// array reads a constant such as {1,2;3,4}, after its opening brace.
func (p *parser) array() *node {
	a := new(array)
	for !p.failed {
		negative, item := p.take("-"), p.unary()
		v := item.constant.value
		if item.name != "" || item.reference != nil || v.kind == blankKind {
			return p.fail()
		}
		if negative {
			v.number = -v.number
		}
		if a.values = append(a.values, v); p.take(",") {
			continue
		}
		if a.height++; a.height == 1 {
			a.width = len(a.values)
		}
		switch {
		case len(a.values) != a.height*a.width:
			return p.fail()
		case p.take("}"):
			return &node{constant: operand{array: a}}
		case !p.take(";"):
			return p.fail()
		}
	}
	return p.fail()
}

// quoted reads a text between the quotation marks that come next. A doubled mark stands for one.
func (p *parser) quoted() string {
	mark := p.rest[:1]
	var parts []string
	for strings.HasPrefix(p.rest, mark) {
		part, rest, closed := strings.Cut(p.rest[1:], mark)
		if parts, p.rest = append(parts, part), rest; !closed {
			p.fail()
		}
	}
	return strings.Join(parts, mark)
}

func (p *parser) errorValue() *node {
	for _, v := range []value{errDivision, errName, errNotAvailable, errNumber, errReference, errValue} {
		if p.take(v.text) {
			if v == errReference && wordAt(p.rest) != "" { // #REF!A1, whose sheet was deleted
				p.cellRange()
			}
			return &node{constant: operand{value: v}}
		}
	}
	return p.fail()
}

// wordAt returns the name, address or number that a text starts with.
func wordAt(text string) string {
	end := strings.IndexFunc(text, func(r rune) bool {
		return r < unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`_.$\`, r)
	})
	if end < 0 {
		return text
	}
	return text[:end]
}

// numberAt returns the number that a text starts with, such as 1.5E-3.
func numberAt(text string) string {
	rest := strings.TrimLeft(text, "0123456789.")
	if rest != text && rest != "" && rest[0]|0x20 == 'e' {
		exponent := rest[1:]
		if exponent != "" && (exponent[0] == '+' || exponent[0] == '-') {
			exponent = exponent[1:]
		}
		if after := strings.TrimLeft(exponent, "0123456789"); after != exponent {
			rest = after
		}
	}
	return text[:len(text)-len(rest)]
}
