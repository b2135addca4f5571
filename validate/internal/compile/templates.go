package compile

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A pattern is a text with placeholders, such as "Knight@{level}". It has one more literal than placeholders.
type pattern struct {
	node         *value.Node
	literals     []string
	placeholders []*model.PlayerFormula
}

// pattern parses a text. A placeholder that always has the same value becomes part of the literal around it.
func (s playerScope) pattern(n *value.Node, path string) (p pattern, ok bool) {
	a := s.owner
	p = pattern{node: n, literals: []string{""}}
	for rest := n.Text; ; {
		literal, inside, opens := formula.Cut(rest, "{")
		if p.literals[len(p.literals)-1] += literal; !opens {
			return p, true
		}
		text, after, closes := formula.Cut(inside, "}")
		offset := len(n.Text) - len(inside)
		if !closes {
			a.fail(diag.New(n.Pos, diag.Formula, "this { is not closed").Inside(n.Text, len(n.Text)-len(rest)+len(literal), offset).
				WithHelp(`write a formula in braces, as in "Knight@{level}"`))
			return p, false
		}
		f := s.formula(n, formula.ParseAt(text, &origin{a, n, offset}), path, formula.Number, formula.Text)
		if f == nil {
			return p, false
		}
		if constant, is := constantText(a.c, f); is {
			p.literals[len(p.literals)-1] += constant
		} else {
			p.literals, p.placeholders = append(p.literals, ""), append(p.placeholders, f)
		}
		rest = after
	}
}

// constantText evaluates a placeholder that does not depend on the player, such as {Stages(3).boss}.
func constantText(c *compiler, f *model.PlayerFormula) (string, bool) {
	if len(f.Reads) > 0 || f.HasRoll() || c.Report.HasErrors() { // after an error, a curve or a table may be incomplete
		return "", false
	}
	w := gas.NewWorld(c.Game)
	x, err := w.Link(&f.Formula).Eval(new(gas.Inputs))
	if f.Root().Type == formula.Text {
		return w.Text(x), err == nil
	}
	return table.FormatFloat(formula.Snap(x)), err == nil
}

// fill returns the pattern's node with a text in place of each placeholder.
func (p pattern) fill(texts []string) *value.Node {
	text := p.literals[0]
	for i, literal := range p.literals[1:] {
		text += texts[i] + literal
	}
	return withText(p.node, text)
}

func withText(n *value.Node, text string) *value.Node {
	if text == n.Text {
		return n
	}
	changed := *n
	changed.Text = text
	return &changed
}

// mapTexts returns a tree in which each text is replaced.
func mapTexts(n *value.Node, replace func(*value.Node) *value.Node) *value.Node {
	if n.Is(value.Text) {
		return replace(n)
	}
	changed := *n
	changed.Items, changed.Fields = slices.Clone(n.Items), slices.Clone(n.Fields)
	for i, item := range n.Items {
		changed.Items[i] = mapTexts(item, replace)
	}
	for i, field := range n.Fields {
		changed.Fields[i].Value = mapTexts(field.Value, replace)
	}
	return &changed
}

// fillEach replaces {each} in a text, unless each is "".
func fillEach(text, each string) string {
	if each == "" {
		return text
	}
	return strings.NewReplacer("{each}", each, "｛each｝", each).Replace(text)
}

// joinPlaceholders returns a tree in which the elements of a list that a comma inside braces has
// separated are one again. In a sheet, the cell `{Drops(world, stage).table}` is read as two.
func joinPlaceholders(n *value.Node) *value.Node {
	joined := *n
	joined.Items, joined.Fields = nil, slices.Clone(n.Fields)
	for _, item := range n.Items {
		last := len(joined.Items) - 1
		if last >= 0 && item.Is(value.Text) && item.InSheet() && isUnclosed(joined.Items[last].TextOr("")) {
			joined.Items[last] = withText(joined.Items[last], joined.Items[last].Text+", "+item.Text)
		} else {
			joined.Items = append(joined.Items, joinPlaceholders(item))
		}
	}
	for i, field := range n.Fields {
		joined.Fields[i].Value = joinPlaceholders(field.Value)
	}
	return &joined
}

func isUnclosed(text string) bool {
	text = formula.NarrowSigns(text)
	return strings.Count(text, "{") > strings.Count(text, "}")
}

// compileTemplate compiles a value whose texts may have placeholders. compile reads the value once
// they are filled in. For a text that has placeholders, standIn records what it can name, and
// returns the node to check the rest of the value with, which may be Invalid.
func compileTemplate[T any](s playerScope, n *value.Node, path string, standIn func(pattern) *value.Node, compile func(*asset, *value.Node) T) *model.Template[T] {
	a, t := s.owner, &model.Template[T]{Path: path}
	var patterns []pattern
	t.Known = compile(a, mapTexts(n, func(text *value.Node) *value.Node {
		p, ok := s.pattern(text, path)
		patterns, t.Placeholders = append(patterns, p), append(t.Placeholders, p.placeholders...)
		switch {
		case !ok:
			return &value.Node{Pos: text.Pos}
		case p.placeholders == nil:
			return p.fill(nil)
		}
		return standIn(p)
	}))
	program, owner := a.c.Program, a.Asset
	t.Fill = func(texts []string) (T, error) {
		rest := patterns
		filled := mapTexts(n, func(*value.Node) *value.Node {
			p, own := rest[0], texts
			rest, texts = rest[1:], texts[len(p.placeholders):]
			return p.fill(own)
		})
		compiled, err := compileLater(program, owner, func(a *asset) T { return compile(a, filled) })
		if faults, _ := diag.Of(err); faults != nil {
			err = gas.Errorf(string(faults[0].Code), path, "%s", faults[0].Message)
		}
		return compiled, err
	}
	return t
}
