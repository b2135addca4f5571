package formula

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	tokenEnd     tokenKind = iota
	tokenLineEnd           // outside brackets
	tokenNumber
	tokenPercent
	tokenDice
	tokenText
	tokenName
	tokenQuotedName // in back-quotes, so never a keyword
	tokenSymbol
)

type token struct {
	span
	kind   tokenKind
	text   string
	dashed string  // see Expr
	number float64 // of dice, how many
	sides  float64
}

func (t token) is(symbol string) bool { return t.kind == tokenSymbol && t.text == symbol }

func (t token) isNumber() bool { return t.kind == tokenNumber || t.kind == tokenPercent }

func (t token) isName() bool { return t.kind == tokenName || t.kind == tokenQuotedName }

// A lexer cuts a text into tokens. It stops at the first fault.
type lexer struct {
	text   string
	origin Origin
	at     int // bytes
	depth  int // of open brackets
	last   token
	fault  *Fault
}

// asciiSymbols maps the symbols that input methods and word processors insert to their ASCII spelling.
var asciiSymbols = map[rune]string{'×': "*", '÷': "/", '≤': "<=", '≥': ">=", '≠': "!="}

var closingQuotes = map[rune]string{'"': `"`, '\'': `'`, '`': "`", '“': "”", '‘': "’"}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isNamePart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// peek returns the character n characters ahead, narrowed, or 0 at the end.
func (l *lexer) peek(n int) rune {
	for _, r := range l.text[l.at:] {
		if n == 0 {
			return narrow(r)
		}
		n--
	}
	return 0
}

func (l *lexer) skip() {
	_, size := utf8.DecodeRuneInString(l.text[l.at:])
	l.at += size
}

func (l *lexer) skipWhile(wanted func(rune) bool) {
	for l.at < len(l.text) && wanted(l.peek(0)) {
		l.skip()
	}
}

func (l *lexer) from(start int) span { return span{l.origin, start, l.at} }

func (l *lexer) fail(fault Fault) {
	if l.fault == nil {
		l.fault = &fault
	}
}

func (l *lexer) next() token {
	l.skipWhile(func(r rune) bool { return unicode.IsSpace(r) && (r != '\n' || l.depth > 0) })
	start := l.at
	t := l.scan(start)
	if l.fault != nil {
		t.kind = tokenEnd
	}
	t.span = l.from(start)
	l.last = t
	return t
}

func (l *lexer) scan(start int) token {
	r := l.peek(0)
	afterOperand := l.last.end == start && (l.last.isName() || l.last.is(")") || l.last.is("]"))
	switch {
	case l.at == len(l.text):
		return token{kind: tokenEnd}
	case r == '\n':
		l.skip()
		return token{kind: tokenLineEnd}
	case isDigit(r) && !l.last.is("."), r == '.' && isDigit(l.peek(1)) && !afterOperand:
		return l.number(start)
	case isNamePart(r):
		return l.name(start)
	case closingQuotes[r] != "":
		return l.quoted(start, r)
	}
	return l.symbol(r)
}

// name reads the rest of a name.
func (l *lexer) name(start int) token {
	const longest = 100 // bytes; without a bound, a-a-a-... would be read again for each a
	l.skipWhile(isNamePart)
	t := token{kind: tokenName, text: l.text[start:l.at]}
	if rest := l.text[l.at:min(len(l.text), l.at+longest)]; strings.HasPrefix(rest, "-") {
		beyond := strings.TrimLeftFunc(rest, func(r rune) bool { return r == '-' || isNamePart(r) })
		t.dashed = l.text[start : l.at+len(rest)-len(beyond)]
	}
	return t
}

func (l *lexer) symbol(r rune) token {
	l.skip()
	symbol := string(r)
	switch pair := symbol + string(l.peek(0)); {
	case pair == "==", pair == "!=", pair == "<=", pair == ">=", pair == "??", pair == "&&", pair == "||", pair == "**", pair == "<>":
		l.skip()
		symbol = pair
	case asciiSymbols[r] != "":
		symbol = asciiSymbols[r]
	case r == '(', r == '[':
		l.depth++
	case r == ')', r == ']':
		l.depth--
	}
	return token{kind: tokenSymbol, text: symbol}
}

func (l *lexer) quoted(start int, quote rune) token {
	l.skip()
	closing := closingQuotes[quote]
	if opening := l.text[start:l.at]; opening != string(quote) && quote != '`' { // a full-width quote is closed by its like
		closing = opening
	}
	text, _, closed := strings.Cut(l.text[l.at:], closing)
	if !closed {
		l.fail(l.from(start).fault(Malformed, "this quote is never closed"))
		return token{}
	}
	l.at += len(text) + len(closing)
	if quote == '`' {
		return token{kind: tokenQuotedName, text: text}
	}
	return token{kind: tokenText, text: text}
}

// number reads 12, 1.5, 1e-3, 120% or 2d6, or a name that starts with a digit.
func (l *lexer) number(start int) token {
	l.skipWhile(isDigit)
	if unicode.ToLower(l.peek(0)) == 'd' && isDigit(l.peek(1)) {
		return l.dice(start)
	}
	if l.peek(0) == '.' && isDigit(l.peek(1)) {
		l.skip()
		l.skipWhile(isDigit)
	}
	digits, exponent := l.narrowed(start), 0
	if sign := l.peek(1); unicode.ToLower(l.peek(0)) == 'e' && (isDigit(sign) || (sign == '-' || sign == '+') && isDigit(l.peek(2))) {
		l.skip()
		from := l.at
		l.skip()
		l.skipWhile(isDigit)
		huge, _ := strconv.ParseInt(l.narrowed(from), 10, 16) // ParseInt clamps a longer exponent, which is still out of range
		exponent = int(huge)
	}
	if isNamePart(l.peek(0)) {
		return l.name(start)
	}
	t := token{kind: tokenNumber, text: digits}
	if l.peek(0) == '%' {
		l.skip()
		t.kind, exponent = tokenPercent, exponent-2 // moving the point keeps 1.1% at exactly 0.011
	}
	if exponent != 0 {
		digits += "e" + strconv.Itoa(exponent)
	}
	t.number = l.value(digits, start)
	return t
}

func (l *lexer) dice(start int) token {
	count := l.narrowed(start)
	l.skip()
	from := l.at
	l.skipWhile(isDigit)
	if isNamePart(l.peek(0)) {
		return l.name(start)
	}
	return token{kind: tokenDice, number: l.value(count, start), sides: l.value(l.narrowed(from), start)}
}

func (l *lexer) narrowed(start int) string { return Narrow(l.text[start:l.at]) }

func (l *lexer) value(digits string, start int) float64 {
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		l.fail(l.from(start).fault(Malformed, "this number is too large"))
	}
	return number
}
