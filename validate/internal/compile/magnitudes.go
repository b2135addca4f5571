package compile

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/validate/internal/index"
)

// magnitudes are parsed and checked when they are first needed, since they use each other in any order.
type magnitudes struct {
	parsed     map[int32]*formula.Magnitude
	inProgress graph.Stack[*index.Definition]
	declared   map[string]bool // see suppliedNames; nil until it is needed
}

// parseMagnitude returns a named magnitude. It has no body if it has an error.
func parseMagnitude(c *compiler, id int32) *formula.Magnitude {
	m := &c.magnitudes
	if m.parsed[id] != nil {
		return m.parsed[id]
	}
	d := c.Definitions[schema.Magnitudes][id]
	a, named := c.asset(d), &formula.Magnitude{Params: d.Get("params").Texts()}
	if !c.isDue(d) {
		a = a.scratch()
	}
	if cycle := m.inProgress.Push(d); cycle != nil {
		a.fail(CycleError(a.Pos, "the magnitude", index.Names(cycle)))
	} else {
		checkDistinct(a, a.Get("params"), "parameter")
		s := a.abilityScope("a magnitude")
		s.HasIs, s.HasItem, s.IsFreeName = true, true, a.isFreeName
		c.Track(a.Definition, func() {
			if named.Body = lowerForm(a, a.Value); named.Body == nil || !named.Check(&s.Scope) || a.Broken {
				a.Broken, named.Body = true, nil
			}
		})
		m.inProgress.Pop()
	}
	if m.parsed == nil {
		m.parsed = map[int32]*formula.Magnitude{}
	}
	m.parsed[id] = named
	return named
}

// isFreeName reports whether a magnitude may read a name that it does not declare. It may if some
// asset that could use the magnitude has a variable or a column of that name, or if a player has a number of that name.
// A part of a project may lack that asset, so there a name is checked only where the magnitude is used.
func (c *compiler) isFreeName(name string) bool {
	free, known := c.freeNames[name]
	if known {
		return free
	}
	if c.magnitudes.declared == nil {
		c.magnitudes.declared = suppliedNames(c.Project, c.group())
	}
	c.freeNames[name] = c.magnitudes.declared[name] || c.Project.Incomplete[schema.Effects] || c.Project.IsPart()
	return c.freeNames[name]
}

func (a *asset) isFreeName(name string) bool {
	a.dependOnName(name)
	return a.c.isFreeName(name)
}

// ReadsFreeName reports whether a magnitude reads a name that its users must supply.
func (p *Program) ReadsFreeName(d *index.Definition) bool {
	return slices.ContainsFunc(d.Unresolved, func(name string) bool { return p.freeNames[name] })
}

// suppliedNames returns the names that some user of a magnitude could supply: variables, columns, and what a player has.
func suppliedNames(project *loader.Project, group Group) map[string]bool {
	names := map[string]bool{}
	for _, name := range formula.PlayerNames {
		names[name] = len(project.Assets[schema.Activities]) > 0
	}
	for _, kind := range schema.Kinds {
		for _, a := range group.Assets(project, kind) {
			if kind == schema.Counters || kind == schema.Items && len(project.Assets[schema.Activities]) > 0 {
				names[a.Name] = true
			}
			for _, variable := range slices.Concat(a.Value.Get("let").Entries(), a.Value.Get("params").Entries()) {
				names[variable.Key] = true
			}
			if t := project.Tables[a.Name]; t != nil && kind == schema.Tables {
				for _, column := range t.Columns {
					names[column.Name] = names[column.Name] || group.IncludesAll(column.Only)
				}
			}
		}
	}
	return names
}

func compileMagnitude(a *asset) model.Magnitude {
	named := parseMagnitude(a.c, a.ID)
	compiled := model.Magnitude{Asset: a.common(), Params: named.Params, Formula: model.None}
	if named.Body == nil {
		return compiled
	}
	compiled.Text = named.Body.String()
	s := a.abilityScope("")
	s.Path = a.Path()
	if f, ok := formula.Standalone(a.Name, named.Params, s.Scope); ok {
		compiled.Formula = s.add(a.Value, &f)
	}
	return compiled
}

// lowerForm turns a magnitude that is written as fields into the equivalent formula.
func lowerForm(a *asset, n *value.Node) *formula.Expr {
	if slices.ContainsFunc(n.Entries(), func(f value.Field) bool { return f.Value.Is(value.Invalid) }) {
		return nil
	}
	const help = "a magnitude has either a formula, or a curve, an attribute or per_level"
	switch {
	case n.Get("formula") != nil:
		if a.refuse(n, "cannot be used with formula", help, "curve", "attribute", "per_level", "from", "capture", "use", "coefficient", "pre_add", "post_add") {
			return nil
		}
		return a.expr(n.Get("formula"))
	case n.Get("per_level") != nil:
		if a.refuse(n, "cannot be used with per_level", help, "curve", "attribute") {
			return nil
		}
	case n.Get("attribute") != nil:
	case n.Get("curve") != nil:
		if a.refuse(n, "needs an `attribute`", help, "from", "capture", "use") {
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
			return formula.Name(named.Text, a.origin(named))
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
