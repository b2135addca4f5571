package validate

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

// magnitudes are checked when they are first asked for, since they use each other in any order.
type magnitudes struct {
	named    map[*asset]*formula.Magnitude
	checking trail[*asset]
	lenders  map[string]bool // of each variable and column, whether this game has it
}

// Magnitude is part of formula.Names.
func (a *asset) Magnitude(id int32) *formula.Magnitude {
	return a.c.assets[schema.Magnitudes][id].checked()
}

// checked returns a named magnitude, which has no body if it is at fault.
func (a *asset) checked() *formula.Magnitude {
	m := &a.c.magnitudes
	if named := m.named[a]; named != nil {
		return named
	}
	named := &formula.Magnitude{Params: a.get("params").Texts()}
	if loop := m.checking.enter(a); loop != nil {
		a.fail(cycleAt(a.Pos, "the magnitude", assetNames(loop)))
	} else {
		a.checkDistinct(a.get("params"), "parameter")
		s := a.abilityScope("a magnitude")
		s.HasIs, s.HasItem, s.IsFreeName = true, true, a.c.borrowed
		if named.Body = a.form(a.Value); named.Body == nil || !named.Check(&s.Scope) || a.broken {
			a.broken, named.Body = true, nil
		}
		m.checking.leave()
	}
	if m.named == nil {
		m.named = map[*asset]*formula.Magnitude{}
	}
	m.named[a] = named
	return named
}

// borrowed reports whether any asset of this game has a variable or a column of that name to lend to a magnitude.
func (c *compiler) borrowed(name string) bool {
	m := &c.magnitudes
	if m.lenders == nil {
		m.lenders = map[string]bool{}
		for _, assets := range c.project.Assets {
			for _, a := range assets {
				for _, field := range []string{"let", "params", "columns"} {
					for _, entry := range a.Value.Get(field).Entries() {
						m.lenders[entry.Key] = m.lenders[entry.Key] || c.includes(a.Value.Get("only")) && (field != "columns" || c.includes(entry.Value.Get("only")))
					}
				}
			}
		}
	}
	return m.lenders[name] || c.project.Incomplete[schema.Effects]
}

func (a *asset) magnitude() model.Magnitude {
	named := a.checked()
	compiled := model.Magnitude{Asset: a.common(), Params: named.Params, Formula: model.None}
	if named.Body == nil {
		return compiled
	}
	compiled.Text = named.Body.String()
	s := a.standIn().abilityScope("")
	s.Path, s.owner = a.Path(), a
	if f, ok := formula.Standalone(a.Name, named.Params, s.Scope); ok {
		compiled.Formula = s.add(a.Value, &f)
	}
	return compiled
}

// form lowers a magnitude that is written as fields.
func (a *asset) form(n *value.Node) *formula.Expr {
	if slices.ContainsFunc(n.Entries(), func(f value.Field) bool { return f.Value.Is(value.Invalid) }) {
		return nil
	}
	const help = "a magnitude is a formula, or is made of a curve, an attribute or per_level"
	switch {
	case n.Get("formula") != nil:
		if a.refuse(n, "cannot go with formula", help, "curve", "attribute", "per_level", "from", "capture", "use", "coefficient", "pre_add", "post_add") {
			return nil
		}
		return a.expr(n.Get("formula"))
	case n.Get("per_level") != nil:
		if a.refuse(n, "cannot go with per_level", help, "curve", "attribute") {
			return nil
		}
	case n.Get("attribute") != nil:
	case n.Get("curve") != nil:
		if a.refuse(n, "needs an attribute to be about", help, "from", "capture", "use") {
			return nil
		}
	default:
		if !a.Faulty {
			a.fail(diag.New(n.Pos, diag.MissingField, "this magnitude has no formula, curve, attribute or per_level"))
		}
		return nil
	}

	ok := true
	name := func(field string) *formula.Expr {
		if named := n.Get(field); named != nil {
			return formula.Name(named.Text, a.reporter(named))
		}
		return nil
	}
	part := func(field string) *formula.Expr {
		e := a.expr(n.Get(field))
		ok = ok && (e != nil || n.Get(field) == nil)
		return e
	}
	form := formula.Form{
		Curve: name("curve"), Attribute: name("attribute"), PerLevel: name("per_level"),
		From: n.Get("from").TextOr("source"), Capture: n.Get("capture").TextOr("live"), Use: n.Get("use").TextOr("value"),
		Coefficient: part("coefficient"), PreAdd: part("pre_add"), PostAdd: part("post_add"),
	}
	if !ok {
		return nil
	}
	return form.Lower()
}

// literal looks through named magnitudes for a number that stands alone, and says whether it has a % sign.
func (a *asset) literal(n *value.Node) (found, percent bool) {
	switch {
	case n.Is(value.Number):
		return n.Form != cell.Divided, n.IsPercent() // a scale says what its numbers mean
	case n.Is(value.Map):
		return a.literal(n.Get("formula"))
	case !n.Is(value.Text):
		return false, false
	}
	e := formula.Parse(n.Text, func(formula.Fault) {})
	if e == nil {
		return false, false
	}
	if name, bare := e.Name(); bare {
		if named := a.c.byName[schema.Magnitudes][name]; named != nil && named.checked().Body != nil {
			return a.literal(named.Value)
		}
	}
	return e.IsLiteral(), e.HasPercentSign()
}
