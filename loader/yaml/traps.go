package yaml

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	yamlv3 "gopkg.in/yaml.v3"

	"gasctl/diag"
)

func isPlain(n *yamlv3.Node) bool { return n.Kind == yamlv3.ScalarNode && n.Style == 0 }

// gap is the number of characters between two scalars, or -1 if they are on different lines.
func gap(a, b *yamlv3.Node) int {
	if a.Line != b.Line {
		return -1
	}
	width := utf8.RuneCountInString(a.Value)
	if a.Style&(yamlv3.SingleQuotedStyle|yamlv3.DoubleQuotedStyle) != 0 {
		width += len(`""`)
	}
	return b.Column - a.Column - width
}

// loneBangs finds each "!" that is followed by a space. The library drops one that starts a value
// without a trace, which would turn `if: ! crit` into its opposite.
func loneBangs(text string) map[[2]int]bool {
	if !strings.Contains(text, "! ") && !strings.Contains(text, "!\t") {
		return nil
	}
	bangs := map[[2]int]bool{}
	line, column := 1, 1
	for i, r := range text {
		if strings.HasPrefix(text[i:], "! ") || strings.HasPrefix(text[i:], "!\t") {
			bangs[[2]int{line, column}] = true
		}
		if column++; r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			line, column = line+1, 1
		}
	}
	return bangs
}

var standardTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!timestamp", "!!seq", "!!map"}

const tagHelp = "in a formula, write `not`; put other text that starts with \"!\" in quotes"

func (b *builder) tagTrap(n *yamlv3.Node) (diag.Diagnostic, bool) {
	tagged := n.Style&yamlv3.TaggedStyle != 0 && !slices.Contains(standardTags, n.Tag)
	if !tagged && (b.bangs == nil || !b.bangs[[2]int{n.Line, n.Column}]) {
		return diag.Diagnostic{}, false
	}
	return diag.New(b.pos(n), diag.Syntax, `YAML reads a value that starts with "!" as a type tag`).WithHelp(tagHelp), true
}

func (b *builder) keyTrap(key *yamlv3.Node) (diag.Diagnostic, bool) {
	if key.Kind != yamlv3.ScalarNode {
		return diag.New(b.pos(key), diag.Syntax, "a key is expected here, but this is a list or a map").
			WithHelp(`put a key that starts with "[" or "{" in quotes`), true
	}
	return b.tagTrap(key)
}

// indentTrap finds a line that starts with a space which YAML takes for a letter. What stands
// around such a line is then nested otherwise than it looks.
func (b *builder) indentTrap(n *yamlv3.Node) (diag.Diagnostic, bool) {
	if !isPlain(n) || !strings.HasPrefix(n.Value, "\u3000") && !strings.HasPrefix(n.Value, "\u00a0") || b.origin.Column == 0 {
		return diag.Diagnostic{}, false
	}
	if line := b.line(n.Line); strings.Trim(string(line[:min(len(line), n.Column-1)]), " ") != "" {
		return diag.Diagnostic{}, false
	}
	return diag.New(b.pos(n), diag.Syntax, wideIndent).WithHelp(wideIndentHelp), true
}

var colour = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s+(#[[:xdigit:]]{6}(?:[[:xdigit:]]{2})?)(?:\s|$)`) })

// colourTrap finds a value that is blank because YAML has taken a colour, such as #ff8800, for a comment.
func (b *builder) colourTrap(n *yamlv3.Node) (diag.Diagnostic, bool) {
	if !isPlain(n) || n.Value != "" {
		return diag.Diagnostic{}, false
	}
	line := b.line(n.Line)
	after := line[min(len(line), max(n.Column-1, 0)):]
	const enough = 40 // for the spaces and the colour
	match := colour().FindStringSubmatch(string(after[:min(len(after), enough)]))
	if match == nil {
		return diag.Diagnostic{}, false
	}
	return diag.New(b.pos(n), diag.ColorComment, "YAML reads %s as a comment, so the value is blank", match[1]).
		WithHelp(`write "%s" in quotes; if it is a comment, put a space after the "#"`, match[1]), true
}

// cutFormula finds a formula that the comma after it has cut off inside its brackets.
func (b *builder) cutFormula(n *yamlv3.Node) (diag.Diagnostic, bool) {
	if !isPlain(n) || strings.Count(n.Value, "(")+strings.Count(n.Value, "（") <= strings.Count(n.Value, ")")+strings.Count(n.Value, "）") {
		return diag.Diagnostic{}, false
	}
	return diag.New(b.pos(n), diag.Syntax, "inside {...} or [...] a comma ends the value, which leaves only %q", n.Value).
		WithHelp("put the whole formula in quotes"), true
}

var (
	// A number that could be the front of 1,000 or 1,5, and one that could be the back.
	frontDigits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?\d{1,3}$`) })
	backDigits  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d+(\.\d+)?%?$`) })
)

// cutNumber reports whether two scalars are digits with nothing but a comma between them.
func cutNumber(front, back *yamlv3.Node) bool {
	return isPlain(front) && isPlain(back) && gap(front, back) == 1 &&
		frontDigits().MatchString(front.Value) && backDigits().MatchString(back.Value)
}

func (b *builder) ambiguousNumber(front, back *yamlv3.Node) diag.Diagnostic {
	fault := diag.New(b.pos(front), diag.Ambiguous, "%s,%s may be one number or two", front.Value, back.Value).
		WithHelp("write a number with no comma, as in 1000 or 1.5, and put a space after a comma that separates two")
	fault.Width = len(front.Value) + 1 + len(back.Value)
	return fault
}

// listTrap looks for commas in [...] that were not meant to separate items. A list whose commas are all
// alike, such as [100,200], is read as a list unless a number in it starts with 0.
func (b *builder) listTrap(list *yamlv3.Node) (diag.Diagnostic, bool) {
	if list.Style&yamlv3.FlowStyle == 0 {
		return diag.Diagnostic{}, false
	}
	spaced, cut := false, 0
	for i := 1; i < len(list.Content); i++ {
		front, back := list.Content[i-1], list.Content[i]
		if fault, found := b.cutFormula(front); found {
			return fault, true
		}
		if cutNumber(front, back) {
			if len(back.Value) >= 3 && back.Value[0] == '0' && back.Value[1] != '.' {
				return b.ambiguousNumber(front, back), true
			}
			if cut == 0 {
				cut = i
			}
		}
		spaced = spaced || gap(front, back) > 1
	}
	if spaced && cut > 0 {
		return b.ambiguousNumber(list.Content[cut-1], list.Content[cut]), true
	}
	return diag.Diagnostic{}, false
}

// mapTrap looks in {...} for keys that have no value, and that are the rest of the value before
// them or lack the space after their colon.
func (b *builder) mapTrap(m *yamlv3.Node) (diag.Diagnostic, bool) {
	if m.Style&yamlv3.FlowStyle == 0 {
		return diag.Diagnostic{}, false
	}
	for i := 0; i < len(m.Content); i += 2 {
		key, own := m.Content[i], m.Content[i+1]
		if !isPlain(own) || own.Value != "" || key.Kind != yamlv3.ScalarNode {
			continue
		}
		if i > 0 {
			if fault, found := b.cutValue(m.Content[i-1], key); found {
				return fault, true
			}
		}
		if isPlain(key) && strings.ContainsAny(key.Value, ":：") {
			name, rest, _ := strings.Cut(strings.Replace(key.Value, "：", ":", 1), ":")
			return diag.New(b.pos(key), diag.Syntax, "YAML reads %q as one word, not as a key and its value", key.Value).
				WithHelp("put an English colon and a space after the key: %s: %s", name, strings.TrimSpace(rest)), true
		}
	}
	return diag.Diagnostic{}, false
}

// cutValue reports a key with no value that is the rest of the value before it.
func (b *builder) cutValue(front, key *yamlv3.Node) (diag.Diagnostic, bool) {
	if fault, found := b.cutFormula(front); found {
		return fault, true
	}
	if cutNumber(front, key) {
		return b.ambiguousNumber(front, key), true
	}
	if !isPlain(front) || front.Value == "" || strings.ContainsAny(key.Value, ":：") || b.hasColon(key) {
		return diag.Diagnostic{}, false
	}
	return diag.New(b.pos(key), diag.Syntax, "%q has no value; inside {...} a comma ends the value before it", key.Value).
		WithHelp("put a value that has a comma in quotes, or write %s: and a value", key.Value), true
}

// hasColon tells `{a: 1, b: }`, which leaves b blank, from `{a: 1, b}`. The library gives both the
// same nodes, so it looks at the text.
func (b *builder) hasColon(key *yamlv3.Node) bool {
	line := b.line(key.Line)
	for _, r := range line[min(len(line), key.Column-1+utf8.RuneCountInString(key.Value)):] {
		if r == ':' || r == ',' || r == '}' {
			return r == ':'
		}
	}
	return false
}

func (b *builder) line(number int) []rune {
	if b.lines == nil {
		b.lines = map[int][]rune{}
		b.source = &diag.Source{Text: b.text}
	}
	if b.lines[number] == nil {
		b.lines[number] = []rune(b.source.Line(number))
	}
	return b.lines[number]
}
