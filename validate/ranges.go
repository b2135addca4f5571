package validate

import (
	"strings"
	"unicode/utf8"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model/formula"
)

// refuseDashedRange refuses 1-3 or 1~3 where a range may stand. With spaces, 3 - 1 is a subtraction.
func (a *asset) refuseDashedRange(n *value.Node) bool {
	text := formula.Narrow(n.TextOr(""))
	i := strings.IndexAny(text, "-~–—")
	if i <= 0 {
		return false
	}
	sign, width := utf8.DecodeRuneInString(text[i:])
	before, after := strings.TrimSpace(text[:i]), strings.TrimSpace(text[i+width:])
	meant := []string{before + ".." + after}
	if sign != '-' || !strings.Contains(text, " ") {
		meant = append(meant, after+".."+before)
	}
	for _, rising := range meant {
		if _, err := formula.ParseRange(rising); err == nil {
			a.fail(diag.New(n.Pos, diag.Ambiguous, "%q looks like a range, and is not written as one", n.Text).WithHelp("write %s", rising))
			return true
		}
	}
	return false
}

// refuseComparison refuses >= 40% for a bound.
func (a *asset) refuseComparison(n *value.Node) bool {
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
	a.fail(diag.New(n.Pos, diag.WrongType, "%q is a comparison, and bounds are written as a range", n.Text).
		WithHelp("write %s; with both ends, a range looks like 40%%..60%%", meant))
	return true
}
