package unreal

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/loader/cell"
	"gasctl/loader/value"
)

// ReadJSON adds a CurveTable if the fields beside the name are numbers, and otherwise a DataTable.
// An error is a diag.Diagnostic.
func ReadJSON(source *diag.Source, interps Interps, into *assets.Set) error {
	root, err := parseJSON(source, into)
	if err != nil {
		return err
	}
	if !root.Is(value.List) {
		return diag.New(root.Pos, diag.WrongType, "the file is not a list of rows").WithHelp(`Unreal writes a table as [{"Name": "Row", ...}]`)
	}
	var headings []value.Field
	var rows []row
	seen := map[string]bool{}
	for _, object := range root.Items {
		at := slices.IndexFunc(object.Fields, func(f value.Field) bool { return f.Key == dashField })
		if at < 0 {
			at = slices.IndexFunc(object.Fields, func(f value.Field) bool { return strings.EqualFold(f.Key, nameField) })
		}
		if at < 0 || !isScalar(object.Fields[at].Value) {
			into.Fail(object.Pos, diag.MissingField, "this row has no %q", nameField)
			continue
		}
		r := row{name: cell.Trim(object.Fields[at].Value.Text), pos: object.Pos}
		r.cells = slices.Delete(object.Fields, at, at+1)
		for _, field := range r.cells {
			if !seen[field.Key] {
				seen[field.Key], headings = true, append(headings, field)
			}
		}
		rows = append(rows, r)
	}
	if isCurveTable(headings) {
		longest := slices.MaxFunc(rows, func(a, b row) int { return len(a.cells) - len(b.cells) })
		for _, r := range rows {
			if r.name != "" && len(r.cells) < len(longest.cells) {
				noteShortRow(r, into)
			}
		}
		readCurves(source, rows, interps, into)
	} else {
		readDataTable(source, headings, rows, true, into)
	}
	return nil
}

func isScalar(n *value.Node) bool { return n.Kind == value.Raw || n.Kind == value.Text }

// A jsonParser builds the same kind of tree as parseProperty. Unlike json.Unmarshal, it keeps positions,
// the order of fields and the exact digits of numbers.
type jsonParser struct {
	*json.Decoder
	into *assets.Set
	text string
	pos  diag.Pos // the line and column of the offset below
	at   int
}

func parseJSON(source *diag.Source, into *assets.Set) (*value.Node, error) {
	p := jsonParser{Decoder: json.NewDecoder(strings.NewReader(source.Text)), into: into, text: source.Text, pos: diag.Pos{Source: source, Line: 1, Column: 1}}
	p.UseNumber()
	if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(p.text), new(json.RawMessage))); ok {
		return nil, diag.New(p.moveTo(int(fault.Offset)-1), diag.Syntax, "the JSON is broken here, or cut short").
			WithHelp("look for a missing or extra comma, quote or bracket")
	}
	return p.value(0)
}

func (p *jsonParser) moveTo(offset int) diag.Pos {
	for _, r := range p.text[p.at:max(offset, p.at)] {
		if p.pos.Column++; r == '\n' {
			p.pos.Line, p.pos.Column = p.pos.Line+1, 1
		}
	}
	p.at = max(offset, p.at)
	return p.pos
}

// next returns a token and its position. parseJSON has checked the syntax, so it cannot fail.
func (p *jsonParser) next() (json.Token, diag.Pos) {
	pos := p.moveTo(len(p.text) - len(strings.TrimLeft(p.text[p.InputOffset():], " \t\r\n,:")))
	token, _ := p.Token()
	return token, pos
}

func (p *jsonParser) value(depth int) (*value.Node, error) {
	token, pos := p.next()
	n, start := &value.Node{Kind: value.Raw, Pos: pos, Cell: cell.Cell{Form: cell.Typed}}, p.at
	switch token := token.(type) {
	case nil:
		n.Kind = value.Null
	case string:
		n.Kind, n.Text = value.Text, token
	case json.Delim:
		if depth > maxNesting {
			return nil, diag.New(pos, diag.Limit, "lists and objects are nested more than %d deep", maxNesting)
		}
		if n.Kind = value.List; token == '{' {
			n.Kind = value.Map
		}
		if err := p.members(n, depth+1); err != nil {
			return nil, err
		}
		n.Text = p.text[start:p.InputOffset()]
	default:
		n.Text = fmt.Sprint(token)
	}
	return n, nil
}

func (p *jsonParser) members(n *value.Node, depth int) error {
	fields := value.NewFields(0)
	for p.More() {
		var key json.Token
		var pos diag.Pos
		if n.Kind == value.Map {
			key, pos = p.next()
		}
		member, err := p.value(depth)
		if err != nil {
			return err
		}
		if name, namedRows := key.(string); !namedRows {
			n.Items = append(n.Items, member)
		} else if first := fields.Add(value.Field{Key: name, Pos: pos, Value: member}); first != nil {
			p.into.Fail(pos, diag.Duplicate, "%q appears twice; the first is at %s", name, first.Pos)
		}
	}
	n.Fields = fields.List
	p.next()
	return nil
}
