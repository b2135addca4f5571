package compile

import (
	"strings"
	"unicode/utf8"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
)

// expectation lets the later field win, so that a `min` narrows a range that is inherited, and the reverse.
func expectation(a *asset, entry *value.Field) model.Expectation {
	e, s := model.Expectation{Metric: entry.Key}, a.scope("a target's bounds", formula.InputLevel)
	path := loader.Below(a.Path()+".expect", entry.Key)
	if len(entry.Value.Entries()) == 0 && !a.Faulty {
		a.fail(diag.New(fieldPos(entry), diag.MissingField, "%s has no bounds", entry.Key).WithHelp("write 4..8, or {min: 4}"))
	}
	for _, field := range entry.Value.Entries() {
		switch n := field.Value; field.Key {
		case "min":
			e.Min = s.compile(n, a.expr(n), path+".min", formula.Number)
		case "max":
			e.Max = s.compile(n, a.expr(n), path+".max", formula.Number)
		default:
			e.Min, e.Max = compileBounds(s, n, path)
		}
	}
	return e
}

// compileBounds compiles LOW..HIGH, of which either may be a formula or be left out, or one value for both.
func compileBounds(s scope, n *value.Node, path string) (low, high *formula.Formula) {
	a := s.owner
	before, after, isRange := formula.Cut(n.TextOr(""), "..")
	if !isRange && (refuseDashedRange(a, n) || refuseComparison(a, n)) {
		return nil, nil
	}
	if !isRange {
		only := s.compile(n, a.expr(n), path, formula.Number)
		return only, only
	}
	if strings.TrimSpace(before+after) == "" || strings.Contains("."+formula.Narrow(after), "..") {
		a.fail(diag.New(n.Pos, diag.WrongType, "%q is not a range", n.Text).WithHelp("write 4..8, or {min: 4, max: 8}"))
		return nil, nil
	}
	end := func(text string, offset int) *formula.Formula {
		if strings.TrimSpace(text) == "" {
			return nil
		}
		return s.compile(n, formula.ParseAt(text, &origin{a, n, offset}), path, formula.Number)
	}
	return end(before, 0), end(after, len(n.Text)-len(after))
}

// refuseComparison refuses >= 40% for a bound.
func refuseComparison(a *asset, n *value.Node) bool {
	text := formula.NarrowSigns(n.TextOr(""))
	meant := strings.TrimLeft(text, "<>≤≥= ")
	switch sign, _ := utf8.DecodeRuneInString(text); sign {
	case '>', '≥':
		meant += ".."
	case '<', '≤':
		meant = ".." + meant
	default:
		return false
	}
	a.fail(diag.New(n.Pos, diag.WrongType, "%q is a comparison, but bounds must be written as a range", n.Text).
		WithHelp("write %s; with both ends, a range looks like 40%%..60%%", meant))
	return true
}
