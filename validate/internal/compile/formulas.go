package compile

import (
	"math"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

// A scope compiles the formulas of one place in an asset. It is passed by value, so a caller can change its own copy.
type scope struct {
	formula.Scope
	owner     *asset
	variables *variables
	trigger   bool // in a trigger, the source is the effect's holder
}

// scope returns a scope that can read only curves, magnitudes and tables.
func (a *asset) scope(place string, inputs ...formula.Input) scope {
	return scope{owner: a, Scope: formula.Scope{Names: formulaNames{a}, Texts: a.c.texts, Place: place, Inputs: formula.InputsOf(inputs...)}}
}

// unitScope is the scope of an attribute or a unit's stats.
func (a *asset) unitScope(place string) scope {
	s := a.scope(place)
	s.Units = formula.OwnUnit
	return s
}

// abilityScope is the scope of a formula that has a source and a target.
func (a *asset) abilityScope(place string) scope {
	return scope{owner: a, Scope: AbilityScope(formulaNames{a}, a.c.texts, place)}
}

// AbilityScope returns a scope with a source and a target, whose rolls and captures are evaluated in place.
func AbilityScope(names formula.Names, texts formula.TextIndex, place string) formula.Scope {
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

// number compiles a magnitude. Like the methods after it, it returns None for one that is absent or has an error.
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

// conditions compiles the `if` and the `chance` of a record. The chance becomes the roll that decides.
func (s scope) conditions(record *value.Node, path string) (condition, chance model.FormulaID) {
	condition, chance = model.None, model.None
	if n := record.Get("if"); n != nil {
		condition = s.condition(n, loader.Below(path, "if"))
	}
	n := record.Get("chance")
	if n.Is(value.Number) && (n.Number < 0 || n.Number > 1) {
		s.owner.fail(diag.New(n.Pos, diag.OutOfRange, "a chance must be between 0 and 1, but this is %s", table.FormatFloat(n.Number)).
			WithHelp("for a percentage, add a %% sign: %s%%", table.FormatFloat(math.Abs(n.Number))))
	} else if e := s.owner.expr(n); e != nil {
		chance = s.add(n, s.compile(n, formula.Chance(e), loader.Below(path, "chance"), formula.Boolean))
	}
	return condition, chance
}

// maxSeconds is the longest time that the runtime's clock holds.
const maxSeconds = 1e9

// seconds compiles a field that is a time. It may be 0, unless positive is set.
func (s scope) seconds(record *value.Node, path, name string, positive bool) model.FormulaID {
	id := s.field(record, path, name)
	seconds, known := s.owner.c.Constant(id)
	wanted := ""
	switch {
	case !known:
	case positive && seconds < 0.5e-9:
		wanted = "above 0"
	case seconds < 0:
		wanted = "at least 0"
	case seconds > maxSeconds:
		wanted = "at most 1000000000 " + s.owner.c.timeUnit()
	}
	if wanted != "" {
		d := diag.New(record.Get(name).Pos, diag.OutOfRange, "%s must be %s, but is %s", name, wanted, table.FormatFloat(seconds))
		if name == "duration" {
			d.Help = "for an instant effect, remove it; for an effect that never ends, write infinite"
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
		s.owner.Broken = true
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
	c.Game.Formulas = append(c.Game.Formulas, *f)
	id, at := model.FormulaID(len(c.Game.Formulas)-1), site{Node: n}
	if s.variables != nil {
		at.variables = s.variables.variableList
	}
	c.sites, s.owner.Formulas = append(c.sites, at), append(s.owner.Formulas, id)
	return id
}

// expr parses a magnitude in any of its forms, or a condition. It returns nil for one that is absent or has an error.
func (a *asset) expr(n *value.Node) *formula.Expr {
	switch {
	case n.Is(value.Number):
		return formula.Literal(n.Number, a.origin(n))
	case n.Is(value.Bool):
		return formula.ParseAt(table.BoolOf(n.Bool).String(), a.origin(n))
	case n.Is(value.Text):
		if fault, found := formula.Shorthand(n.Text); found {
			a.origin(n).Report(fault)
		}
		return formula.ParseAt(n.Text, a.origin(n))
	case n.Is(value.Map):
		if a.refuse(n, "can only be used in a named magnitude", "move this one under `magnitudes`", "params") {
			return nil
		}
		return lowerForm(a, n)
	}
	return nil
}
