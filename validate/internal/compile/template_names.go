package compile

import (
	"regexp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
	"gasctl/validate/internal/index"
)

// The index must know every asset that a placeholder can name, or `diff` would miss a change to it.
// So a pattern is expanded to all its texts. These wildcards stand for values that cannot be listed.
const (
	anyNumber = "\x00"
	anyText   = "\x01"
)

// maxExpansions limits the texts of one pattern. Past it, a placeholder counts as anyText.
const maxExpansions = 100_000

// expand lists the texts that a pattern can produce.
func (p pattern) expand(c *compiler) []string {
	texts := p.literals[:1]
	for i, f := range p.placeholders {
		values := possibleTexts(c, &f.Formula, int32(len(f.Nodes)-1))
		if values = slices.Compact(slices.Sorted(slices.Values(values))); len(texts)*len(values) > max(maxExpansions, len(values)) {
			values = []string{anyText}
		}
		var longer []string
		for _, text := range texts {
			for _, v := range values {
				longer = append(longer, text+v+p.literals[i+1])
			}
		}
		texts = longer
	}
	return texts
}

// possibleTexts lists the values that a node of a formula can have.
func possibleTexts(c *compiler, f *formula.Formula, node int32) (texts []string) {
	if node == formula.None {
		return nil
	}
	switch n := &f.Nodes[node]; {
	case n.Op == formula.OpText:
		return []string{n.Text}
	case n.Op == formula.OpNumber:
		return []string{table.FormatFloat(formula.Snap(n.Number))}
	case n.Op == formula.OpIf:
		return append(possibleTexts(c, f, n.B), possibleTexts(c, f, n.C)...)
	case n.Op == formula.OpStep:
		return possibleTexts(c, f, n.B)
	case n.Op == formula.OpLookup && columnAt(c.Game.Tables[n.ID], n.Path()) != nil:
		column := columnAt(c.Game.Tables[n.ID], n.Path())
		for row := range column.Len() {
			for i, end := column.Span(row); i < end && !column.IsNull(row); i++ { // a row is null if it names something unknown
				texts = append(texts, column.Element(i).String())
			}
		}
		return append(texts, possibleTexts(c, f, n.B)...)
	case n.Type == formula.Number:
		return []string{anyNumber}
	}
	return []string{anyText}
}

// columnAt returns the column that holds the values at a path, or nil if they are calculated or lie in the cases of a union.
func columnAt(t *table.Table, path formula.Path) *table.Column {
	column := &table.Column{Fields: t.Columns}
	for _, step := range path {
		field := slices.IndexFunc(column.Fields, func(c *table.Column) bool { return c.Name == step })
		switch {
		case step == formula.StepEntry && (column.Type == table.Map || column.Type == table.Nested):
			column = column.Fields[len(column.Fields)-1]
		case step == formula.StepEntry, step == "":
		case field < 0:
			return nil
		default:
			column = column.Fields[field]
		}
	}
	return column
}

// referToMatches records a reference to each asset of some kinds that one of the names can stand
// for, and returns those assets. The names may have wildcards.
func (p pattern) referToMatches(a *asset, names []string, kinds ...schema.Kind) (matches []*index.Definition) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		name = strings.TrimSpace(name)
		if !strings.ContainsAny(name, anyNumber+anyText) {
			for _, kind := range kinds {
				if d := a.c.Lookup(kind, name); d != nil {
					matches = append(matches, d)
				}
			}
			continue
		}
		expression := strings.NewReplacer(anyNumber, `-?[0-9.]+`, anyText, `.*`).Replace(regexp.QuoteMeta(strings.ToValidUTF8(name, "")))
		wildcard := regexp.MustCompile("^" + expression + "$")
		for _, kind := range kinds {
			matches = append(matches, slices.DeleteFunc(slices.Clone(a.c.Definitions[kind]), func(d *index.Definition) bool { return !wildcard.MatchString(d.Name) })...)
		}
	}
	matches = distinct(matches)
	for _, d := range matches {
		a.refer(index.Reference{To: d.Key(), Span: index.SpanOf(p.node.Pos, p.node.Text)})
	}
	return matches
}

// requireMatches is referToMatches, and reports a pattern that can never name an asset.
func (p pattern) requireMatches(a *asset, names []string, kinds ...schema.Kind) []*index.Definition {
	matches := p.referToMatches(a, names, kinds...)
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	if len(matches) == 0 && len(names) > 0 {
		var nouns []string
		for _, kind := range kinds {
			nouns = append(nouns, kind.Noun())
		}
		name := strings.NewReplacer(anyNumber, "{...}", anyText, "{...}").Replace(names[0])
		a.failUnknown(diag.New(p.node.Pos, diag.UnknownName, "no %s is named %q, so %q cannot work, whatever its formula gives",
			diag.Series(nouns, "or"), name, p.node.Text), name, kinds, nil)
	}
	return matches
}

// split divides a pattern at each sign in its literals.
func (p pattern) split(sign string) []pattern {
	parts := []pattern{{node: p.node}}
	for i, literal := range p.literals {
		for more := true; more; {
			var before string
			last := &parts[len(parts)-1]
			before, literal, more = formula.Cut(literal, sign)
			if last.literals = append(last.literals, before); more {
				parts = append(parts, pattern{node: p.node})
			} else if i < len(p.placeholders) {
				last.placeholders = append(last.placeholders, p.placeholders[i])
			}
		}
	}
	return parts
}
