package validate

import (
	"math"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
)

// A site is where one of the game's formulas is written.
type site struct {
	owner     *asset
	node      *value.Node
	variables *variables // nil if its asset has none
}

// A scope compiles the formulas of one place in an asset. It is passed by value, and narrowed on the way.
type scope struct {
	formula.Scope
	owner     *asset
	variables *variables
	trigger   bool // its source is the effect's holder
}

// scope returns one that can read only curves, magnitudes and tables.
func (a *asset) scope(place string, inputs ...formula.Input) scope {
	return scope{owner: a, Scope: formula.Scope{Names: a, Texts: a.c.texts, Place: place, Inputs: formula.InputsOf(inputs...)}}
}

// unitScope is that of an attribute or a unit's stats.
func (a *asset) unitScope(place string) scope {
	s := a.scope(place)
	s.Units = formula.OwnUnit
	return s
}

// abilityScope is that of a formula which is worked out on the spot, between a source and a target.
func (a *asset) abilityScope(place string) scope {
	return scope{owner: a, Scope: onTheSpot(a, a.c.texts, place)}
}

func onTheSpot(names formula.Names, texts formula.TextIndex, place string) formula.Scope {
	return formula.Scope{
		Names: names, Texts: texts, Place: place, Units: formula.TwoUnits, Rolls: formula.InPlace, Captures: formula.InPlace,
		Inputs: formula.InputsOf(formula.InputRank, formula.InputStacks, formula.InputTime),
	}
}

// with returns the scope with an asset's variables, into which captures are then lifted.
func (s scope) with(v *variables) scope {
	s.variables, s.Captures = v, formula.Separated
	return s
}

// number compiles a magnitude. Like the methods after it, it returns None for one that is absent or at fault.
func (s scope) number(n *value.Node, path string) model.FormulaID {
	return s.add(n, s.compile(n, s.owner.expr(n), path, formula.Number))
}

// field compiles the magnitude in a field of a record.
func (s scope) field(record *value.Node, path, name string) model.FormulaID {
	if n := record.Get(name); n != nil {
		return s.number(n, loader.Below(path, name))
	}
	return model.None
}

// condition compiles something that is true or false.
func (s scope) condition(n *value.Node, path string) model.FormulaID {
	return s.add(n, s.compile(n, s.owner.expr(n), path, formula.Boolean))
}

// gates compiles the `if` and the `chance` of a record. The chance becomes the roll that decides.
func (s scope) gates(record *value.Node, path string) (condition, chance model.FormulaID) {
	condition, chance = model.None, model.None
	if n := record.Get("if"); n != nil {
		condition = s.condition(n, loader.Below(path, "if"))
	}
	n := record.Get("chance")
	if n.Is(value.Number) && (n.Number < 0 || n.Number > 1) {
		s.owner.fail(diag.New(n.Pos, diag.OutOfRange, "a chance lies between 0 and 1, and this is %s", table.FormatFloat(n.Number)).
			WithHelp("for a percentage, write its sign: %s%%", table.FormatFloat(math.Abs(n.Number))))
	} else if e := s.owner.expr(n); e != nil {
		chance = s.add(n, s.compile(n, formula.Chance(e), loader.Below(path, "chance"), formula.Boolean))
	}
	return condition, chance
}

// maxSeconds is the longest time that the runtime's clock holds.
const maxSeconds = 1e9

// seconds compiles a field that is a time, which may be 0 unless it must be positive.
func (s scope) seconds(record *value.Node, path, name string, positive bool) model.FormulaID {
	id := s.field(record, path, name)
	seconds, known := s.owner.c.constant(id)
	wanted := ""
	switch {
	case !known:
	case positive && seconds < 0.5e-9:
		wanted = "above 0"
	case seconds < 0:
		wanted = "at least 0"
	case seconds > maxSeconds:
		wanted = "at most 1000000000 seconds"
	}
	if wanted != "" {
		d := diag.New(record.Get(name).Pos, diag.OutOfRange, "%s must be %s, and is %s", name, wanted, table.FormatFloat(seconds))
		if name == "duration" {
			d.Help = "leave it out for an instant effect, or write infinite"
		}
		s.owner.fail(d)
	}
	return id
}

// compile makes a formula that is not yet part of the game, or returns nil.
func (s scope) compile(n *value.Node, e *formula.Expr, path string, wanted ...formula.Type) *formula.Formula {
	if e == nil {
		return nil
	}
	s.Path = path
	if s.variables != nil {
		s.Variables = lifter{variables: s.variables, node: n, trigger: s.trigger}
	}
	f, ok := formula.Compile(e, &s.Scope, wanted...)
	if !ok {
		s.owner.broken = true
		return nil
	}
	return &f
}

// add makes a formula part of the game.
func (s scope) add(n *value.Node, f *formula.Formula) model.FormulaID {
	if f == nil {
		return model.None
	}
	c := s.owner.c
	c.game.Formulas = append(c.game.Formulas, *f)
	c.sites = append(c.sites, site{owner: s.owner, node: n, variables: s.variables})
	return model.FormulaID(len(c.sites) - 1)
}

// constant returns the value of a formula that is there and always the same.
func (c *compiler) constant(id model.FormulaID) (float64, bool) {
	if id == model.None {
		return 0, false
	}
	return c.game.Formulas[id].Constant()
}

// expr parses a magnitude in any of its forms, or a condition. It returns nil for one that is absent or at fault.
func (a *asset) expr(n *value.Node) *formula.Expr {
	switch {
	case n.Is(value.Number):
		return formula.Literal(n.Number, a.reporter(n))
	case n.Is(value.Bool):
		return formula.Parse(table.BoolOf(n.Bool).String(), a.reporter(n))
	case n.Is(value.Text):
		if fault, found := formula.Shorthand(n.Text); found {
			a.reporter(n)(fault)
		}
		return formula.Parse(n.Text, a.reporter(n))
	case n.Is(value.Map):
		if a.refuse(n, "is only for a named magnitude", "move this one under `magnitudes`", "params") {
			return nil
		}
		return a.form(n)
	}
	return nil
}

// reporter places the faults of a formula inside the value that holds it.
func (a *asset) reporter(n *value.Node) formula.Reporter {
	return func(fault formula.Fault) {
		d := faultAt(n.Pos, n.TextOr(""), fault)
		switch {
		case d.Severity == diag.Warning:
			a.warn(d)
		case fault.Code != formula.UnknownName:
			a.fail(d)
		case len(fault.Kinds) == 1 && fault.Kinds[0] == formula.Rows:
			if a.broken = true; !a.c.byName[schema.Tables][fault.Name].broken {
				d, _ = a.c.project.Tables[fault.Name].ExplainDisabled(d, fault.Key...)
				a.fail(d)
			}
		default:
			kinds := make([]schema.Kind, len(fault.Kinds))
			for i, kind := range fault.Kinds {
				kinds[i] = schema.Kind(kind)
			}
			a.failUnknown(d, fault.Name, kinds, fault.Others)
		}
	}
}

func faultAt(pos diag.Pos, text string, fault formula.Fault) diag.Diagnostic {
	d := diag.New(pos, diag.Code(fault.Code), "%s", fault.Message)
	d.Help = fault.Help
	if text == "" {
		return d
	}
	return d.Inside(text, fault.Start, fault.End)
}

// Find is part of formula.Names.
func (a *asset) Find(kind formula.Kind, name string) (int32, bool) {
	if found := a.find(schema.Kind(kind), name); found != nil {
		return found.id, true
	}
	return model.None, false
}

// Table is part of formula.Names.
func (a *asset) Table(id int32) *table.Table {
	if int(id) >= len(a.c.game.Tables) {
		return nil
	}
	return a.c.game.Tables[id]
}
