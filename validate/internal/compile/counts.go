package compile

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

// lootCount compiles a field that is a whole number, a range of them, or a formula.
func lootCount(s scope, record *value.Node, path, field string, limit float64) model.FormulaID {
	a, n := s.owner, record.Get(field)
	e := countExpr(a, n, field, limit)
	id := refuseContinuousRolls(a, s.add(n, s.compile(n, e, loader.Below(path, field), formula.Number)))
	switch count, _ := a.c.Constant(id); {
	case count < 0:
		a.fail(diag.New(n.Pos, diag.OutOfRange, "%s must be at least 0, but is %s", field, table.FormatFloat(count)))
	case formula.Snap(count) != math.Trunc(formula.Snap(count)):
		a.fail(diag.New(n.Pos, diag.WrongType, "%s must be a whole number, but is %s", field, table.FormatFloat(count)))
	case count > limit:
		a.fail(tooMuchLoot(n.Pos, field, limit))
	}
	return id
}

func tooMuchLoot(pos diag.Pos, field string, limit float64) diag.Diagnostic {
	return diag.New(pos, diag.Limit, "%s can be at most %.0f", field, limit)
}

// countExpr parses a count. A range becomes the equivalent roll.
func countExpr(a *asset, n *value.Node, field string, limit float64) *formula.Expr {
	text := n.TextOr("")
	if _, _, isRange := formula.Cut(text, ".."); !isRange {
		if refuseDashedRange(a, n) {
			return nil
		}
		return a.expr(n)
	}
	r, err := formula.ParseRange(text)
	switch {
	case errors.Is(err, formula.ErrNotRange):
		a.fail(diag.New(n.Pos, diag.WrongType, "%s is %q, which is not a range of whole numbers", field, text).
			WithHelp("write 1..3; if an end is a formula, write randint(1, level)"))
	case err != nil:
		a.fail(diag.New(n.Pos, diag.OutOfRange, "the range %s %s", text, err))
	case r.Low < 0:
		a.fail(diag.New(n.Pos, diag.OutOfRange, "%s must be at least 0, but this range starts at %s", field, table.FormatFloat(r.Low)))
	case r.Low != math.Trunc(r.Low) || r.High != math.Trunc(r.High) || r.At(1) != math.Trunc(r.At(1)):
		a.fail(diag.New(n.Pos, diag.WrongType, "%s must be whole numbers, but the range %s includes fractions", field, text))
	case r.High > limit:
		a.fail(tooMuchLoot(n.Pos, field, limit))
	case r.HasStep:
		return formula.ParseAt(fmt.Sprintf("%.0f + %.0f * randint(0, %d)", r.Low, r.At(1)-r.Low, r.Len()-1), a.origin(n))
	default:
		return formula.ParseAt(fmt.Sprintf("randint(%.0f, %.0f)", r.Low, r.High), a.origin(n))
	}
	return nil
}

// refuseDashedRange refuses 1-3 or 1~3 where a range may stand. With spaces, 3 - 1 is a subtraction.
func refuseDashedRange(a *asset, n *value.Node) bool {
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
			a.fail(diag.New(n.Pos, diag.Ambiguous, "%q looks like a range, but a range is written with two dots", n.Text).WithHelp("write %s", rising))
			return true
		}
	}
	return false
}
