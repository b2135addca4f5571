package formula

import (
	"slices"
	"strings"
	"unicode"
)

// This file has the messages for the parser's faults, with advice for the habits that designers bring from Excel
// and from programming languages.

var foreignSymbols = map[string]string{
	"and": "it goes between two conditions: a and b",
	"or":  "it goes between two conditions: a or b",
	"&&":  "write and",
	"&":   "write and",
	"||":  "write or",
	"|":   "write or",
	"!":   "write not",
	"<>":  "write !=",
	"**":  "write ^",
	"=":   "to compare, write ==",
	"?":   "write if(condition, a, b)",
	"%":   "% means a percentage, and must come directly after a number; for a remainder, write mod(a, b)",
	"[":   "formulas use round brackets",
	"{":   "formulas use round brackets",
	"#":   "a formula cannot contain comments; put the comment in `description`",
	"。":   "write an English full stop: .",
	"、":   "write an English comma between arguments",
	"‰":   "write a percentage: 15‰ is 1.5%",
	"‱":   "write a percentage: 150‱ is 1.5%",
	"~":   "for a roll between two numbers, write randint(low, high) or random(low, high)",
}

// unexpected reports a token that follows a complete value.
func (p *parser) unexpected() *Expr {
	t, before := p.token, p.previous
	fault := t.fault(Malformed, "an operator is missing before %q", p.text[t.start:t.end])
	switch {
	case t.is(",") && before.kind == tokenNumber && isDigit(p.peek(0)):
		fault = before.to(t.span).fault(Ambiguous, "a comma in a number could be a decimal point or a thousands separator").
			withHelp("write 1.5 or 1500")
	case t.is(")"):
		fault = t.fault(Malformed, "this bracket was never opened")
	case (t.is("|") || t.is("、")) && before.isNumber() && isDigit(p.peek(0)):
		fault = p.misplaced().withHelp("for a value at each rank, " + valuesByRank)
	case t.kind == tokenName && isDie(t.text):
		fault.Help = "if the number of dice is a formula, write roll(count, " + t.text[1:] + ")"
	case t.kind == tokenSymbol && !t.is("("):
		fault = p.misplaced()
	case before.kind == tokenPercent && t.kind == tokenNumber:
		fault.Help = foreignSymbols["%"]
	case p.hasStep && !strings.ContainsAny(strings.TrimSpace(p.text), ";\n"):
		fault.Help = "end each step with ;, or write | after the field's colon in YAML and put each step on its own line"
	}
	return p.stop(fault)
}

// missingValue reports a token that stands where a value should.
func (p *parser) missingValue() *Expr {
	switch {
	case p.token.kind != tokenEnd:
		fault := p.misplaced()
		if p.token.is("=") && p.tokens == 1 {
			fault.Help = "remove the =; only an Excel formula in a cell starts with one"
		}
		return p.stop(fault)
	case p.tokens == 1:
		return p.stop(p.token.fault(Malformed, "the formula is empty"))
	case p.tokens == 2:
		return p.stop(p.previous.fault(Malformed, "%q is neither a number nor a formula", strings.TrimSpace(p.text)).
			withHelp("for no value, leave it blank"))
	}
	return p.stop(p.previous.fault(Malformed, "the formula ends where a value should follow"))
}

func (p *parser) misplaced() Fault {
	fault := p.token.fault(Malformed, "%q is not expected here", p.text[p.token.start:p.token.end])
	fault.Help = foreignSymbols[strings.ToLower(p.token.text)]
	return fault
}

// isDie reports whether a word is dice without their count: d20.
func isDie(word string) bool {
	return len(word) > 1 && (word[0] == 'd' || word[0] == 'D') && strings.Trim(word[1:], "0123456789") == ""
}

// nonNameAdvice returns help for a word that was not meant as a name at all, such as one that starts like a number or dice.
func nonNameAdvice(word string, known []string) string {
	rest := strings.TrimLeft(word, "0123456789.")
	dice := len(rest) > 1 && unicode.ToLower(rune(rest[0])) == 'd' && isDigit(rune(rest[1]))
	switch {
	case isDie(word):
		return "dice need a count: 1" + word
	case slices.Contains([]string{"permanent", "forever", "infinity", "inf", "永久", "无限"}, strings.ToLower(word)):
		return "for a duration without end, write infinite"
	case rest == word:
		return ""
	case dice:
		return "dice are written as 2d20; to keep the higher of two, write max(1d20, 1d20)"
	case slices.Contains(known, rest):
		return "to multiply, write " + strings.TrimSuffix(word, rest) + " * " + rest
	}
	return "write a number without a unit or a thousands separator; times are in seconds"
}

// A comma is one between two arguments, with the tokens beside it.
type comma struct{ before, sign, after token }

// refuseThousands catches min(x, 1,500), which would be the least of three numbers. Such a comma
// is told from a plain one by the zero that follows it, or by the space that the others have.
func (p *parser) refuseThousands(function string, commas []comma) {
	spaced := false
	for _, c := range commas {
		spaced = spaced || c.after.start > c.sign.end
	}
	variadic := builtins[strings.ToLower(function)].variadic
	for _, c := range commas {
		group, _, _ := strings.Cut(c.after.text, ".")
		tight := c.before.end == c.sign.start && c.sign.end == c.after.start
		numbers := c.before.kind == tokenNumber && c.after.isNumber()
		if tight && numbers && len(group) == 3 && (group[0] == '0' || spaced && variadic) {
			p.stop(c.before.to(c.after.span).fault(Ambiguous, "this could be one number or two").
				withHelp("leave the comma out, or put a space after it"))
		}
	}
}

func tooBig(at span) Fault {
	return at.fault(Limit, "the formula has more than %d parts, including those of the magnitudes that it uses", MaxNodes)
}
