package yaml

import (
	"strings"

	"gasctl/diag"
	"gasctl/schema"
)

// An Entry is a key on the second level of a file, such as the name of an asset below its kind.
type Entry struct {
	Parent, Key string
	Pos         diag.Pos
}

// Outline lists the keys on the second level of a file without parsing it, which is many times faster. It takes only
// the usual layout: each key of the first two levels is a plain name at the start of its line, and those of the first
// level have nothing after them. For any other file it returns false. It does not find syntax errors in the values.
func Outline(name string, data []byte) (entries []Entry, ok bool) {
	source, fault := decode(name, data)
	if fault != nil || strings.Contains(source.Text, "\u0085") || strings.Contains(source.Text, "\u2028") || strings.Contains(source.Text, "\u2029") {
		return nil, false // YAML takes those for line ends too
	}
	parent, childIndent, number := "", 0, int32(0)
	for line := range strings.Lines(source.Text) {
		number++
		text := strings.TrimLeft(line, " ")
		indent := len(line) - len(text)
		if childIndent > 0 && indent > childIndent || isBlankOrComment(text) {
			continue
		}
		key, rest, isKey := cutKey(text)
		switch {
		case isKey && indent == 0 && isBlankOrComment(rest):
			parent, childIndent = key, 0
		case isKey && indent > 0 && parent != "" && (childIndent == 0 || indent == childIndent):
			entries, childIndent = append(entries, Entry{parent, key, diag.Pos{Source: source, Line: number, Column: int32(indent + 1)}}), indent
		default:
			return nil, false
		}
	}
	return entries, true
}

func isBlankOrComment(text string) bool {
	text = strings.TrimLeft(text, " \t\n")
	return text == "" || text[0] == '#'
}

// cutKey takes a name and its colon from the start of a line.
func cutKey(line string) (key, rest string, found bool) {
	key, rest, found = strings.Cut(line, ":")
	isName := key != "" && !strings.ContainsFunc(key, func(r rune) bool { return !schema.IsNameRune(r) })
	return key, rest, found && isName && (rest == "" || rest[0] == ' ' || rest[0] == '\n')
}
