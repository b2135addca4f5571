package formula

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// The patterns are for a formula's outline, in which each number is an n.
var (
	dashed  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[ (,])(n-n)(?:$|[ ),;])`) })
	slashed = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[^/])(n(?:/-?n){2,})`) })
)

// Shorthand finds what is arithmetic to gasctl, and something else in a design document: 10-20 for
// a roll, or 10/20/30 for three ranks. Spaces around the signs say that arithmetic is meant. It is
// an error if that is the whole text, which nobody means as arithmetic, and otherwise a warning.
func Shorthand(text string) (Fault, bool) {
	if !joinsNumbers(text) {
		return Fault{}, false
	}
	outline, tokens := outlineOf(text)
	code, whole := numberShorthand, strings.Trim(outline, "n/-") == ""
	if whole {
		code = Ambiguous
	}
	for _, match := range dashed().FindAllStringSubmatchIndex(outline, -1) {
		low, high := tokens[match[2]], tokens[match[3]-1]
		complement := low.number == 1 && high.kind == tokenPercent && len(outline) > len("n-n") // as in x * (1-30%)
		if low.digits() < high.digits() && !complement {
			roll := "random"
			if low.number == Floor(low.number) && high.number == Floor(high.number) {
				roll = "randint"
			}
			return low.to(high.span).fault(code, "%s looks like a range, but is calculated as a subtraction", text[low.start:high.end]).
				withHelp("write %s(%s, %s) for a roll, or %[2]s - %[3]s with spaces", roll, text[low.start:low.end], text[high.start:high.end]), true
		}
	}
	for _, match := range slashed().FindAllStringSubmatchIndex(outline, -1) {
		run := tokens[match[2]:match[3]]
		// Standalone, the numbers need not be in steps; but a first divisor as small as in 100/10/2 is one.
		if whole && (!run[2].isNumber() || run[2].digits() >= run[0].digits()/2) || looksLikeRanks(run) {
			at := run[0].to(run[len(run)-1].span)
			return at.fault(code, "%s looks like a value for each rank, but is calculated as a division", text[at.start:at.end]).
				withHelp(valuesByRank + "; to divide, put spaces around each /"), true
		}
	}
	return Fault{}, false
}

const valuesByRank = "put the values in a curve and write {curve: Name}, or in a formula, Name(rank)"

// joinsNumbers is a quick look for a - or a / straight between two numbers, which few formulas have.
func joinsNumbers(text string) bool {
	var before, sign rune
	for _, r := range text {
		if r = narrow(r); (sign == '-' || sign == '/') && (isDigit(before) || before == '%') && (isDigit(r) || r == '.' || r == '-') {
			return true
		}
		before, sign = sign, r
	}
	return false
}

// outlineOf gives a byte for each token and for each gap between two, with the token of each byte.
func outlineOf(text string) (string, []token) {
	var outline []byte
	var tokens []token
	l := lexer{text: text}
	for t := l.next(); t.kind != tokenEnd && len(tokens) <= maxTokens; t = l.next() {
		if len(tokens) > 0 && tokens[len(tokens)-1].end < t.start {
			outline, tokens = append(outline, ' '), append(tokens, token{})
		}
		mark := byte('?')
		switch {
		case t.isNumber():
			mark = 'n'
		case t.kind == tokenLineEnd:
			mark = ' '
		case t.kind == tokenSymbol && t.text[0] <= unicode.MaxASCII:
			mark = t.text[0]
		}
		outline, tokens = append(outline, mark), append(tokens, t)
	}
	return strings.TrimRight(string(outline), " "), tokens
}

// digits is a number as it is written, ignoring a % sign, because 10-20% has one only at its end.
func (t token) digits() float64 {
	if t.kind == tokenPercent {
		return Snap(100 * t.number)
	}
	return t.number
}

// looksLikeRanks reports whether each number is near the one before, as the values of ranks are, and the
// divisors of 3600/60/60 are not.
func looksLikeRanks(run []token) bool {
	before := run[0].digits()
	for _, t := range run[1:] {
		if !t.isNumber() {
			continue
		}
		if before != 0 && (t.digits() <= before/2 || t.digits() > before*4) {
			return false
		}
		before = t.digits()
	}
	return true
}
