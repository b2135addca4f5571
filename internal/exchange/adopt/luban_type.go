package adopt

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxTypeDepth bounds how deep the types of a type row may nest.
const maxTypeDepth = 16

var errTypeTooDeep = errors.New("the type is nested too deeply")

// A lubanType is a type as Luban's definitions write it: "int?", "(list#sep=;),Reward", "int#range=[1,9]".
type lubanType struct {
	name         string // of a scalar, an enum or a bean; or array, list, set or map
	nullable     bool
	tags         []pair
	key, element *lubanType

	bean *lubanBean // set when the type is declared
	enum *lubanEnum
}

func parseLubanType(text string) (*lubanType, error) { return parseNestedLubanType(text, 0) }

func parseNestedLubanType(text string, depth int) (*lubanType, error) {
	if depth > maxTypeDepth {
		return nil, errTypeTooDeep
	}
	text = trimParentheses(text)
	head, rest, found := cutOutsideBrackets(text, ",;")
	t := parseTaggedName(head)
	if !slices.Contains([]string{"array", "list", "set", "map"}, t.name) {
		if t = parseTaggedName(text); t.name == "" {
			return nil, errors.New("the type is missing")
		}
		return t, nil
	}
	var err error
	if t.name == "map" && found {
		if head, rest, found = cutOutsideBrackets(rest, ",;"); found {
			t.key, err = parseNestedLubanType(head, depth+1)
		}
	}
	if !found {
		return nil, fmt.Errorf("%q does not say what the %s holds", text, t.name)
	}
	if err == nil {
		t.element, err = parseNestedLubanType(rest, depth+1)
	}
	return t, err
}

// parseTaggedName reads "int?#ref=TbItem#range=[1,9]".
func parseTaggedName(text string) *lubanType {
	name, rest, more := cutOutsideBrackets(trimParentheses(text), "#")
	t := new(lubanType)
	name, t.nullable = strings.CutSuffix(strings.TrimSpace(name), "?")
	name, notDefault := strings.CutSuffix(name, "!")
	if t.name = name; notDefault {
		t.tags = append(t.tags, pair{"not-default", "1"})
	}
	for more {
		var tag string
		tag, rest, more = cutOutsideBrackets(rest, "#")
		t.tags = append(t.tags, parseTag(trimParentheses(tag)))
	}
	return t
}

var unescapeTag = strings.NewReplacer(`\#`, "#", `\&`, "&").Replace

func parseTag(text string) pair {
	i := strings.IndexAny(text, "=:")
	if i < 0 {
		return pair{key: strings.TrimSpace(text)}
	}
	return pair{strings.TrimSpace(text[:i]), unescapeTag(strings.TrimSpace(text[i+1:]))}
}

// cutOutsideBrackets cuts a text at the first of the separators that is in no brackets and follows no backslash.
// Any bracket closes any other, because a range may be written [1,9).
func cutOutsideBrackets(text, separators string) (before, after string, found bool) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b == '\\':
			i++
		case depth == 0 && strings.IndexByte(separators, b) >= 0:
			return text[:i], text[i+1:], true
		case b == '(' || b == '[' || b == '{':
			depth++
		case b == ')' || b == ']' || b == '}':
			depth--
		}
	}
	return text, "", false
}

// trimParentheses drops the spaces around a text, and the parentheses that enclose all of it.
func trimParentheses(text string) string {
	for range maxTypeDepth {
		inner, opens := strings.CutPrefix(strings.TrimSpace(text), "(")
		inner, rest, closes := cutOutsideBrackets(inner, ")")
		if !opens || !closes || rest != "" {
			break
		}
		text = inner
	}
	return strings.TrimSpace(text)
}

// ownSep returns the separator of a type's outermost level. Each character of Luban's `sep` separates.
func (t *lubanType) ownSep() separator {
	switch {
	case t.bean != nil && t.bean.sep != "":
		return lubanSep(t.bean.sep)
	case t.isScalar():
		return nil
	}
	return lubanSep(tagValue(t.tags, "sep"))
}

func lubanSep(characters string) separator {
	if strings.TrimSpace(characters) == "" {
		return nil
	}
	return strings.Split(characters, "")
}

func (t *lubanType) isScalar() bool { return t.bean == nil && t.element == nil }

// separators returns gasctl's `sep` for a type whose parts come from a text that outer has split.
// In Luban, a level without a separator takes its parts from the level outside it.
func (t *lubanType) separators(outer separator) []separator {
	var levels []separator
	for ; t != nil && !t.isScalar(); t = t.element {
		if t.bean != nil && t.bean.sep != "" {
			break // the type has it
		}
		if own := t.ownSep(); own != nil {
			outer = own
		}
		if levels = append(levels, outer); t.key != nil {
			levels = append(levels, outer)
		}
	}
	if outer == nil {
		return nil
	}
	// An outer level with no separator has a cell for each element. `sep` must name one for it all the same.
	for i := 0; levels != nil && levels[i] == nil; i++ {
		levels[i] = separator{"\n"}
	}
	return levels
}

// contains reports whether the type, or any type inside it, passes a test.
func (t *lubanType) contains(test func(*lubanType) bool) bool {
	seen := map[*lubanBean]bool{}
	var search func(*lubanType) bool
	search = func(t *lubanType) bool {
		if t == nil {
			return false
		}
		if test(t) || search(t.key) || search(t.element) {
			return true
		}
		if t.bean == nil || seen[t.bean] {
			return false
		}
		seen[t.bean] = true
		return slices.ContainsFunc(t.bean.possibleFields(), func(f *lubanField) bool { return search(f.parsed) })
	}
	return search(t)
}
