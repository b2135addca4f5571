package yaml

import (
	"bytes"
	"io"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"gasctl/diag"
)

// syntaxError turns the library's error into a diagnostic.
func (b *builder) syntaxError(err error) diag.Diagnostic {
	line, problem := b.locate(err)
	source := &diag.Source{Text: b.text}
	// A first key with a faulty colon passes for text, and it is the next key that does not fit.
	if strings.Contains(problem, "mapping values") && regexp.MustCompile(faultyFirstKey).MatchString(source.Line(line-1)) {
		line--
	}
	text := source.Line(line)
	message, help, offset := explain(problem, text)
	pos := b.at(line, 1+utf8.RuneCountInString(text[:offset]))
	if strings.Contains(problem, "exceeded max depth") {
		return tooDeep(pos)
	}
	return diag.New(pos, diag.Syntax, "%s", message).WithHelp("%s", help)
}

// split takes the library's error apart. Its line is 0 if it gives none.
func split(err error) (line int, problem string) {
	problem = strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, ok := strings.CutPrefix(problem, "line "); ok {
		number, after, _ := strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
		return line, after
	}
	return 0, problem
}

// A lineReader hands out no more than a line at a time, and so shows how far a parser has come.
type lineReader struct{ rest string }

func (r *lineReader) Read(buffer []byte) (int, error) {
	if r.rest == "" {
		return 0, io.EOF
	}
	n := copy(buffer, r.rest)
	if end := bytes.IndexByte(buffer[:n], '\n'); end >= 0 {
		n = end + 1
	}
	r.rest = r.rest[n:]
	return n, nil
}

// locate finds the line of a fault. The library names the line where the enclosing map starts,
// the one before that, or none, so the fault is looked for as the first line at which the text
// can be cut off and still give the same error.
func (b *builder) locate(err error) (line int, problem string) {
	// With a line in front, the library always names the start of what it was reading.
	text := "\n" + b.text
	reader := &lineReader{text}
	if _, again := parse(reader); again != nil {
		err = again
	}
	_, problem = split(err)
	ends := []int{1} // of each line that the parser has seen
	for line := range strings.Lines(text[1:max(1, len(text)-len(reader.rest))]) {
		ends = append(ends, ends[len(ends)-1]+len(line))
	}
	errorUpTo := func(line int) error {
		_, cut := parse(&lineReader{text[:ends[line]]})
		return cut
	}
	isSame := func(line int) bool {
		cut := errorUpTo(line)
		return cut != nil && cut.Error() == err.Error()
	}
	// The parser stops soon after the fault, so the search goes back from there.
	line, stride := len(ends)-1, 1
	for ; line > stride && isSame(line-stride); stride *= 2 {
		line -= stride
	}
	low := max(1, line-stride+1)
	line = low + sort.Search(max(0, line-low), func(n int) bool { return isSame(low + n) })

	// A quote that is left open shows only when something later does not fit into it.
	if before := errorUpTo(line - 1); before != nil {
		if start, open := split(before); strings.Contains(open, "end of stream") {
			return max(start-1, 1), open
		}
	}
	return line, problem
}

// An explanation says what a problem of the library's means on a line of a certain look.
type explanation struct {
	problem string // a part of the library's text; empty matches all
	line    string // a regular expression, whose group marks the place; empty matches all
	message string
	help    string
}

const (
	faultyFirstKey = `^[\s-]*[^\s"':#\[{]+(：|:\S)`
	quoteHelp      = "put the whole value in quotes"
	wideIndent     = "the line is indented with a full-width or no-break space"
	wideIndentHelp = "indent with plain spaces"
	valueStart     = `(?:^\s*|:\s+|-\s+|[\[{,]\s*)`
)

// explanations are tried in order.
var explanations = []explanation{
	{"end of stream", valueStart + `("[^"]*|'[^']*)$`, "a quote is opened and never closed", "close it with the same kind of quote"},
	{"end of stream", "", "a quote is opened and never closed", "close it with the same kind of quote"},
	{"document indicator", "", "a quote is opened and never closed", "close it with the same kind of quote"},
	{"control characters", `([\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f])`, "the line has an invisible control character", "delete it, or type the line again"},
	{"", `^ *(\t)`, "the line is indented with a tab", "indent with spaces"},
	{"escape", `(\\)`, `inside double quotes, "\" starts an escape`, `use single quotes, or write "/" in a path`},
	{"hexdecimal", `(\\)`, `inside double quotes, "\" starts an escape`, `use single quotes, or write "/" in a path`},
	{"unknown anchor", `(\*)`, `"*" starts an alias, and no anchor of that name comes before it`, `mark the value with &name first; put text or a glob that starts with "*" in quotes`},
	{"alphabetic or numeric", valueStart + `([*&])`, `YAML reads a value that starts with "*" or "&" as an alias or an anchor`, quoteHelp},
	{"", valueStart + `(!)`, `YAML reads a value that starts with "!" as a type tag`, tagHelp},
	{"expected ','", `(\?)`, `inside {...} or [...], YAML does not allow "?" or "??" in a value`, "put the whole formula in quotes"},
	{"", "^(```)", "the line is a Markdown code fence, not YAML", "delete it, and the one that closes it"},
	{"cannot start any token", valueStart + "([`@%])", "in YAML, a value cannot start with `, @ or %", quoteHelp},
	{"", `^[^"':#]*(：)`, "the colon after the key is a full-width one", `write ": ", an English colon and a space`},
	{"", `^[\s-]*[^\s"':#\[{]+(:)\S`, "the colon after the key has no plain space after it", `write "key: value"`},
	{"", `^ *([\x{3000}\x{a0}])`, wideIndent, wideIndentHelp},
	{"did not find expected", `:\s+("[^"]*"|'[^']*')\s*[^\s#,\]}]`, "the value continues after its closing quote", "put the whole value in the other kind of quotes: ' or \""},
	{"expected ','", `[\[{].*(，)`, "a full-width comma does not separate items", `write ", "`},
	{"expected ',' or '}'", `(\{)[^}]*$`, `a "{" is not closed`, `add the "}"`},
	{"expected ',' or ']'", `(\[)[^\]]*$`, `a "[" is not closed`, `add the "]"`},
	{"expected ',' or '}'", "", `a "," or the closing "}" is missing`, `separate the fields with commas, and put a value that has : , [ ] { } or ? in quotes`},
	{"expected ',' or ']'", "", `a "," or the closing "]" is missing`, `separate the items with commas, and put a value that has : , [ ] { } or ? in quotes`},
	{"mapping values are not allowed", `:\s.*?(:)(?:\s|$)`, `the value contains a second ": "`, "put the value in quotes, or start the inner key on a line of its own"},
	{"mapping values are not allowed", "", "a key is not allowed here", `indent it like the keys next to it, and check that the line above has ": " after its key`},
	{"expected ':'", "", `the line has no ": " after its key`, `write "key: value"; start a value of several lines with "|", and indent them`},
	{"sequence entries are not allowed", `:\s+(-)`, `"- " starts an item of a list, which must be on a line of its own`, "write a negative number with no space after its sign"},
	{"comment or line break", `:\s+([|>])`, `"|" and ">" start a value that is on the lines below`, "move the text to the next line and indent it, or put it in quotes"},
	{"node content", "", "a value is missing, or a bracket is not closed", `check the commas and brackets; if a value starts with a symbol, put it in quotes`},
	{"did not find expected", `[\]}]\s*([^\s#,\]}])`, "the value continues after its closing bracket", `put text that starts with "[" or "{" in quotes`},
	{"did not find expected", "", "the indentation of this line does not match the lines above it", "indent it like the keys or items that it belongs with, and check its brackets"},
	{"", "", "the line cannot be read as YAML", "check its indentation, quotes and brackets"},
}

// explain returns a problem in a designer's words, and the byte offset in the line to point at.
func explain(problem, line string) (message, help string, offset int) {
	for _, e := range explanations {
		if !strings.Contains(problem, e.problem) {
			continue
		}
		if e.line == "" {
			return e.message, e.help, len(line) - len(strings.TrimLeft(line, " "))
		}
		if match := regexp.MustCompile(e.line).FindStringSubmatchIndex(line); match != nil {
			return e.message, e.help, match[2]
		}
	}
	return "", "", 0
}
