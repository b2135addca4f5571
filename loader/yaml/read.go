// Package yaml reads YAML into raw value trees.
//
// Every scalar stays text until its field's type says what it is. Aliases and merge keys are expanded,
// and no key appears twice. A trap is text that YAML reads differently from what a designer means, such
// as {a: 1,000}. Each trap is reported with advice, and leaves an Invalid node.
package yaml

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	yamlv3 "gopkg.in/yaml.v3"

	"gasctl/diag"
	"gasctl/loader/value"
)

// A File is what a YAML file holds.
type File struct {
	Source    *diag.Source
	Documents []*value.Node
	Broken    bool // a fault stopped the reading, so Documents may lack some or all
}

// Read reads the bytes of a file.
func Read(name string, data []byte, report *diag.List) File {
	source, fault := decode(name, data)
	if fault != nil {
		report.Add(*fault)
		return File{Source: source, Broken: true}
	}
	tree := builder{text: source.Text, origin: diag.Pos{Source: source, Line: 1, Column: 1}, report: report}
	documents, ok := tree.documents()
	return File{Source: source, Documents: documents, Broken: !ok}
}

// ReadValue reads one value from a text that starts at pos, such as an argument or a cell. After a
// fault that it has reported, the value is Invalid.
func ReadValue(text string, pos diag.Pos, report *diag.List) *value.Node {
	tree := builder{text: text, origin: pos, report: report}
	documents, ok := tree.documents()
	switch {
	case !ok:
		return &value.Node{Pos: pos}
	case len(documents) > 1:
		report.Add(diag.New(pos, diag.Syntax, `"---" starts a second value, but only one is allowed here`))
		return &value.Node{Pos: pos}
	case len(documents) == 0:
		return &value.Node{Kind: value.Null, Pos: pos}
	}
	return documents[0]
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func decode(name string, data []byte) (*diag.Source, *diag.Diagnostic) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	source := &diag.Source{File: name, Text: string(decoded)}
	if strings.Contains(source.Text, "\r") {
		source.Text = lineEnds.Replace(source.Text)
	}
	bad := strings.IndexByte(source.Text, 0)
	if bad < 0 && !utf8.Valid(data) {
		bad = strings.IndexRune(source.Text, utf8.RuneError)
	}
	if bad < 0 && err == nil {
		return source, nil
	}
	line := 1 + strings.Count(source.Text[:max(bad, 0)], "\n")
	source = &diag.Source{File: name}
	fault := diag.New(diag.Pos{Source: source, Line: int32(line)}, diag.Unreadable, "the file is not UTF-8 text").
		WithHelp("save it again with the encoding UTF-8")
	return source, &fault
}

// parse returns the documents that come before the first syntax error.
func parse(text io.Reader) (documents []*yamlv3.Node, err error) {
	defer func() {
		// The library turns only the panics that it has planned into errors.
		if recover() != nil {
			err = errors.New("yaml: the parser gave up")
		}
	}()
	decoder := yamlv3.NewDecoder(text)
	for {
		document := new(yamlv3.Node)
		switch err := decoder.Decode(document); {
		case errors.Is(err, io.EOF):
			return documents, nil
		case err != nil:
			return documents, err
		}
		documents = append(documents, document.Content...)
	}
}
