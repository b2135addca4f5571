package adopt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A lubanStream reads the parts of one cell as Luban does, and writes the value as YAML. It is for
// the few cells that use quotes, escapes or the format "lite", which gasctl has no rules for.
type lubanStream struct {
	parts     []string
	lite      bool // every list and bean is in braces
	constants map[string]string
	depth     int
	failed    *bool
}

// lubanValue returns what Luban reads in a cell: the text of a string, or else YAML.
func lubanValue(text string, t *lubanType, title *lubanTitle, constants map[string]string) (value string, ok bool) {
	s := &lubanStream{parts: splitKeepingSpaces(text, tagValue(title.tags, "sep")), constants: constants, failed: new(bool)}
	if t.isScalar() {
		value = s.unescape(t, text)
		return value, !*s.failed
	}
	if s.lite = tagValue(title.tags, "format") == "lite"; s.lite {
		s.parts = liteParts(text)
	}
	value = s.value(t)
	return value, !*s.failed
}

// splitKeepingSpaces splits at each of the separators, and leaves out the blank parts.
func splitKeepingSpaces(text, separators string) []string {
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
	return slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" })
}

// liteParts splits {1,{2,3}} into its braces and values. A backslash escapes the next character.
func liteParts(text string) (parts []string) {
	var part strings.Builder
	escaped := false
	for _, r := range text {
		switch {
		case escaped:
			part.WriteRune(cmp.Or(map[rune]rune{'n': '\n', 't': '\t', 'r': '\r'}[r], r))
		case r == '{' || r == '}' || r == ',':
			parts = append(parts, strings.TrimSpace(part.String()), strings.Trim(string(r), ","))
			part.Reset()
		case r != '\\' && r != '\n' && r != '\r':
			part.WriteRune(r)
		}
		escaped = r == '\\' && !escaped
	}
	return slices.DeleteFunc(append(parts, strings.TrimSpace(part.String())), func(part string) bool { return part == "" })
}

func (s *lubanStream) require(condition bool) { *s.failed = *s.failed || !condition }

func (s *lubanStream) next() string {
	if s.require(len(s.parts) > 0); *s.failed {
		return ""
	}
	part := s.parts[0]
	s.parts = s.parts[1:]
	return part
}

// skip takes the next part if it is one of the texts.
func (s *lubanStream) skip(texts ...string) bool {
	found := len(s.parts) > 0 && slices.Contains(texts, s.parts[0])
	if found {
		s.parts = s.parts[1:]
	}
	return found
}

func (s *lubanStream) value(t *lubanType) string {
	if s.require(s.depth < maxTypeDepth); *s.failed || t.nullable && s.skip(lubanNull) {
		return "null"
	}
	if t.isScalar() {
		return strconv.Quote(s.scalar(t))
	}
	if s.lite {
		s.require(s.skip("{") && t.key == nil && (t.bean == nil || t.bean.children == nil))
	} else if sep := t.ownSep(); sep != nil && len(s.parts) > 0 {
		inner := *s
		inner.parts = splitKeepingSpaces(s.next(), strings.Join(sep, ""))
		s = &inner
	}
	s.depth++
	defer func() { s.depth-- }()
	if t.bean != nil {
		return s.record(t)
	}
	var items []string
	for len(s.parts) > 0 && !s.skip(lubanEndOfList) && !*s.failed {
		before, item := len(s.parts), ""
		if t.key != nil {
			item = s.value(t.key) + ": "
		}
		items = append(items, item+s.value(t.element))
		s.require(len(s.parts) < before)
	}
	if t.key != nil {
		return "{" + strings.Join(items, ", ") + "}"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (s *lubanStream) record(t *lubanType) string {
	var fields []string
	bean := t.bean
	if cases := bean.cases(); cases != nil {
		name := strings.TrimSpace(s.next())
		i := slices.IndexFunc(cases, func(c *lubanBean) bool { return name == c.original || name == c.alias || name == c.fullName() })
		if s.require(i >= 0); *s.failed {
			return ""
		}
		fields, bean = []string{caseField + ": " + strconv.Quote(bean.declared.cases[i].name)}, cases[i]
	} else if t.nullable {
		s.skip(lubanNotNull, bean.original)
	}
	for _, f := range bean.allFields() {
		fields = append(fields, strconv.Quote(f.declared.name)+": "+s.value(f.parsed))
	}
	if s.lite {
		s.require(s.skip("}"))
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

func (s *lubanStream) scalar(t *lubanType) string {
	part := s.next()
	switch {
	case scalarTypes[t.name] != "string" || t.enum != nil:
		return cmp.Or(s.constants[strings.TrimSpace(part)], strings.TrimSpace(part))
	case part == lubanEmpty:
		part = ""
	case len(part) > 1 && part[0] == '\'' && part[len(part)-1] == '\'':
		part = part[1 : len(part)-1]
	default:
		s.require(!strings.HasPrefix(part, "'") && !strings.HasSuffix(part, `\`)) // perhaps meant to hide a separator
	}
	return s.unescape(t, part)
}

// unescape replaces the escapes of a string that has escape=1. An empty one would be null in gasctl, if it can be.
func (s *lubanStream) unescape(t *lubanType, text string) string {
	s.require(!t.nullable || text != "" && text != lubanEmpty && !strings.EqualFold(text, lubanNull))
	if !isTrue(tagValue(t.tags, "escape")) {
		return text
	}
	var plain strings.Builder
	for text != "" && !*s.failed {
		r, _, rest, err := strconv.UnquoteChar(text, 0)
		s.require(err == nil)
		plain.WriteRune(r)
		text = rest
	}
	return plain.String()
}
