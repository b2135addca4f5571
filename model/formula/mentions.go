package formula

import "strings"

// Mentions calls visit for each name in a text that could be a curve, a magnitude, or the tag,
// effect or ability that a built-in function asks about. It only splits the text into tokens, so it
// also works on a formula that is unfinished.
func Mentions(text string, visit func(kind Kind, name string)) {
	var tokens []token
	for l := (lexer{text: text}); len(tokens) < maxTokens && l.next().kind != tokenEnd; {
		tokens = append(tokens, l.last)
	}
	calls := []string{""} // the function of each open bracket
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case t.is("("):
			calls = append(calls, strings.ToLower(tokens[max(0, i-1)].text))
		case t.is(")"):
			calls = calls[:max(1, len(calls)-1)]
		case i > 0 && tokens[i-1].is("."): // a column
		case t.isName() || t.kind == tokenText:
			name := t.text
			for ; i+2 < len(tokens) && tokens[i+1].is("."); i += 2 {
				name += "." + tokens[i+2].text
			}
			if calls[len(calls)-1] == operators[OpCharges].name {
				visit(Abilities, name)
			}
			if op := builtins[calls[len(calls)-1]].op; op < OpCount && op.Asset() != "" {
				visit(op.Asset(), name)
			} else if t.isName() {
				visit(Curves, name)
				visit(Magnitudes, name)
			}
		}
	}
}
