package adopt

import (
	"regexp"
	"slices"
	"strings"

	"gasctl/loader/cell"
)

var (
	arrayTypeName = regexp.MustCompile(`^(?:(?:list|array|vector)<(.+)>|(.+)\[\])$`)
	mapTypeName   = regexp.MustCompile(`^(?:map|dict|dictionary)<(\w+),(\w+)>$`)

	// usualSeparators starts with those that are more often the outer one of two.
	usualSeparators = []string{"|", ";", ",", ":", "=", "#", "*", "_"}
)

// parsePlainType reads a cell of a row of types: int, int[], list<int[]> or map<int,float>. It gives nil for any other text.
func parsePlainType(text string) *column {
	text = strings.ToLower(strings.Join(strings.Fields(text), ""))
	if parts := mapTypeName.FindStringSubmatch(text); parts != nil {
		if key, value := scalarTypes[parts[1]], scalarTypes[parts[2]]; (key == "int" || key == "string") && value != "" {
			return &column{builtin: value, mapKey: &column{builtin: key}}
		}
		return nil
	}
	c := new(column)
	for parts := arrayTypeName.FindStringSubmatch(text); parts != nil && c.list < 2; parts = arrayTypeName.FindStringSubmatch(text) {
		text = parts[1] + parts[2]
		c.list++
	}
	if c.builtin = scalarTypes[text]; c.builtin == "" {
		return nil
	}
	return c
}

// guessSeparators gives a list or a map the separators that split all its cells. It reports whether there are any.
func (c *column) guessSeparators(cells []cell.Cell) bool {
	var texts []string
	for _, filled := range cells {
		if filled.Broken() == nil { // validate reports the others
			texts = append(texts, textOf(filled))
		}
	}
	candidates := usualSeparators
	if c.builtin == "string" && c.mapKey == nil {
		candidates = candidates[:3] // the others are common inside names
	}
	c.comment = "guess: the separators"
	if c.list == 1 {
		return c.guessListSeparator(texts, candidates)
	}
	// 1;2|3;4 could also be three lists, if ; were the outer separator. Lists of one length are more likely.
	for _, even := range []bool{true, false} {
		for _, outer := range candidates {
			for _, inner := range candidates {
				if outer != inner && c.splitsTwice(texts, outer, inner, even) {
					c.sep = []separator{{outer}, {inner}}
					return true
				}
			}
		}
	}
	return false
}

func (c *column) guessListSeparator(texts, candidates []string) bool {
	used := slices.DeleteFunc(slices.Clone(candidates), func(sep string) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, sep) })
	})
	if len(used) > 1 {
		return false
	}
	if c.comment = ""; len(used) == 1 {
		c.sep, c.comment = []separator{used}, "guess: the separator"
	}
	return !slices.ContainsFunc(texts, func(text string) bool { return !c.takesAll(split(text, strings.Join(used, ""))) })
}

// splitsTwice reports whether two separators split every text into pairs or lists of the column's type.
// With even, all those lists must have the same length, above 1.
func (c *column) splitsTwice(texts []string, outer, inner string, even bool) bool {
	length := 0
	for _, text := range texts {
		for _, entry := range split(text, outer) {
			parts := split(entry, inner)
			if length == 0 {
				length = len(parts)
			}
			switch {
			case even && (len(parts) != length || length < 2):
				return false
			case c.mapKey == nil && !c.takesAll(parts):
				return false
			case c.mapKey != nil && (len(parts) != 2 || !c.mapKey.takesAll(parts[:1]) || !c.takesAll(parts[1:])):
				return false
			}
		}
	}
	return true
}

// takesAll reports whether some parts of a packed cell are single values of the column's type.
func (c *column) takesAll(parts []string) bool {
	fits := func(part cell.Cell) bool { return !strings.ContainsAny(part.Text, `[]{}"`) }
	for _, t := range narrowestFirst {
		if t.name == c.builtin {
			fits = t.fits
		}
	}
	return !slices.ContainsFunc(parts, func(part string) bool {
		return strings.ContainsAny(part, "|;,") || !fits(cell.Cell{Text: part, Form: cell.Typed})
	})
}
