package unreal

import (
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
)

// maxNesting keeps the columns of nested structs well within the depth that YAML may have.
const maxNesting = 30

// parseProperty reads a struct as a Map and an array as a List; "()" may be either, and is a List.
// A scalar is a Text if it was in quotes, and otherwise Raw. A Map or List keeps in its Text how it was
// written. The result is nil if the text is neither.
func parseProperty(text string, pos diag.Pos) *value.Node {
	p := propertyParser{rest: cell.Trim(text), pos: pos}
	if !strings.HasPrefix(p.rest, "(") {
		return nil
	}
	if n := p.value(0); p.rest == "" {
		return n
	}
	return nil
}

type propertyParser struct {
	rest string
	pos  diag.Pos
}

func (p *propertyParser) skip(token string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " \t\r\n"), token)
	return found
}

func (p *propertyParser) value(depth int) *value.Node {
	p.skip("")
	start := p.rest
	n := &value.Node{Kind: value.Raw, Pos: p.pos, Cell: cell.Cell{Form: cell.Typed}}
	var ok bool
	switch {
	case p.skip("("):
		ok = depth < maxNesting && p.members(n, depth+1)
	case strings.HasPrefix(p.rest, `"`):
		n.Kind = value.Text
		if n.Text, ok = p.quoted(); ok {
			return n
		}
	default:
		ok = p.bare()
	}
	if !ok {
		return nil
	}
	n.Text = strings.TrimSpace(start[:len(start)-len(p.rest)])
	return n
}

// A Blueprint's struct has its members' names in quotes, and a fixed array an index after each.
var memberName = lazyRegexp(`^\s*(?:"([^"]*)"|([^\s=,()"][^=,()"]*?))\s*=`)

func (p *propertyParser) members(n *value.Node, depth int) bool {
	n.Kind = value.List
	for !p.skip(")") {
		name := memberName().FindStringSubmatch(p.rest)
		if name != nil {
			p.rest = p.rest[len(name[0]):]
		}
		member := &value.Node{Kind: value.Raw, Pos: p.pos} // an empty array is written as nothing: (A=,B=1)
		if p.skip(""); name == nil || !p.atEnd() {
			member = p.value(depth)
		}
		switch {
		case member == nil:
			return false
		case name == nil:
			n.Items = append(n.Items, member)
		default:
			n.Kind, n.Fields = value.Map, append(n.Fields, value.Field{Key: name[1] + name[2], Pos: p.pos, Value: member})
		}
		if !p.skip(",") && !p.atEnd() {
			return false
		}
	}
	return n.Items == nil || n.Fields == nil
}

func (p *propertyParser) atEnd() bool {
	return strings.HasPrefix(p.rest, ",") || strings.HasPrefix(p.rest, ")")
}

// bare skips an unquoted value, which may have brackets and quotes inside: NSLOCTEXT("a", "b", "c").
func (p *propertyParser) bare() bool {
	start := len(p.rest)
	for open := 0; p.rest != "" && (open > 0 || !p.atEnd()); {
		switch p.rest[0] {
		case '"':
			if _, ok := p.quoted(); !ok {
				return false
			}
			continue
		case '(':
			open++
		case ')':
			open--
		}
		p.rest = p.rest[1:]
	}
	return len(p.rest) < start
}

var (
	escape   = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
	unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, `\n`, "\n", `\r`, "\r", `\t`, "\t")
)

// quote writes a string as property text.
func quote(text string) string { return `"` + escape.Replace(text) + `"` }

func (p *propertyParser) quoted() (string, bool) {
	for i := 1; i < len(p.rest); i++ {
		switch p.rest[i] {
		case '\\':
			i++
		case '"':
			text := unescape.Replace(p.rest[1:i])
			p.rest = p.rest[i+1:]
			return text, true
		}
	}
	return "", false
}

// textMacros gives the number of arguments of each way to write an FText. The last is the text.
var textMacros = map[string]int{"INVTEXT": 1, "LOCTEXT": 2, "NSLOCTEXT": 3}

// shownText returns what a player sees of an FText, and whether it had a key for its translations.
func shownText(text string) (shown string, keyed, ok bool) {
	macro, _, _ := strings.Cut(text, "(")
	count := textMacros[macro]
	if count == 0 {
		return "", false, false
	}
	arguments := parseProperty(text[len(macro):], diag.Pos{}).Elements()
	if len(arguments) != count || !arguments[count-1].Is(value.Text) {
		return "", false, false
	}
	return arguments[count-1].Text, count > 1, true
}
