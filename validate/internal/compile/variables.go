package compile

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/model/graph"
)

// variables collects the variables of one asset. A `let` is compiled when it is first read and is appended
// when it is done, so each variable comes after all that it reads.
type variables struct {
	*variableList
	named      map[string]variable
	lets       map[string]*value.Field
	scope      scope // of the lets
	inProgress graph.Stack[string]
	ofItem     bool
}

// A variableList is the part of variables that outlives the compiler.
type variableList struct{ list []model.Variable }

type variable struct {
	id int32 // None if it has an error
	of formula.Type
}

// declareVariables compiles an asset's `params` and `let`, and returns the scope that has them.
func (s scope) declareVariables() scope {
	a := s.owner
	v := &variables{variableList: new(variableList), ofItem: s.Inputs.Has(formula.InputItemLevel)}
	v.scope = s.with(v)
	lets := sortedEntries(a.Get("let"))
	if len(lets) == 0 && a.Get("params") == nil {
		return v.scope
	}
	v.named, v.lets = map[string]variable{}, map[string]*value.Field{}
	for i := range lets {
		v.lets[lets[i].Key] = &lets[i]
	}

	defaults := s
	defaults.Place, defaults.Captures = "a parameter's default", formula.Never
	for _, param := range sortedEntries(a.Get("params")) {
		of, path := paramType(param.Value), loader.Below(a.Path()+".params", param.Key)
		f := defaults.compile(param.Value, a.expr(param.Value), path, of)
		v.named[param.Key] = variable{id: v.append(param.Key, model.Param, defaults.add(param.Value, f)), of: of}
	}
	for _, let := range lets {
		if param := a.Get("params").Field(let.Key); param != nil {
			a.fail(diag.New(fieldPos(&let), diag.Duplicate, "%q is also a parameter, at %s", let.Key, fieldPos(param)))
		}
		v.Variable(let.Key)
	}
	return v.scope
}

// paramType is Boolean for a parameter whose default is true or false.
func paramType(fallback *value.Node) formula.Type {
	if text := strings.ToLower(fallback.TextOr("")); text == "true" || text == "false" || fallback.Is(value.Bool) {
		return formula.Boolean
	}
	return formula.Number
}

func (v *variables) append(name string, when model.When, f model.FormulaID) int32 {
	v.list = append(v.list, model.Variable{Name: name, When: when, Formula: f})
	return int32(len(v.list) - 1)
}

// definition returns a variable's formula, or nil for a parameter that has no default.
func (v *variables) definition(variable int32) *formula.Formula {
	if id := v.list[variable].Formula; id != model.None {
		return &v.scope.owner.c.Game.Formulas[id]
	}
	return nil
}

// Variable is part of formula.Variables.
func (v *variables) Variable(name string) (int32, formula.Type, bool) {
	if known, found := v.named[name]; found {
		return known.id, known.of, true
	}
	a, let := v.scope.owner, v.lets[name]
	if let == nil {
		// If the whole of `let` or `params` has an error, any name may have been in it.
		return model.None, formula.Number, a.Get("let").Is(value.Invalid) || a.Get("params").Is(value.Invalid)
	}
	made := variable{id: model.None}
	if cycle := v.inProgress.Push(name); cycle != nil {
		a.fail(CycleError(fieldPos(let), "the `let`", cycle))
	} else {
		f := v.scope.compile(let.Value, a.expr(let.Value), loader.Below(a.Path()+".let", name), formula.Number, formula.Boolean)
		v.inProgress.Pop()
		if f != nil {
			when := model.Let
			if v.ofItem && v.knownAtDrop(f) {
				when = model.OnDrop
			}
			made = variable{id: v.append(name, when, v.scope.add(let.Value, f)), of: f.Root().Type}
		}
	}
	v.named[name] = made
	return made.id, made.of, true
}

// VariableNames is part of formula.Variables.
func (v *variables) VariableNames() []string {
	var names []string
	for _, entry := range slices.Concat(v.scope.owner.Get("let").Entries(), v.scope.owner.Get("params").Entries()) {
		names = append(names, entry.Key)
	}
	return names
}

// readsOtherThan reports whether a formula reads a variable that gets its value at some other moment.
func (v *variables) readsOtherThan(f *formula.Formula, moments ...model.When) bool {
	return slices.ContainsFunc(f.Nodes, func(n formula.Node) bool {
		return n.Op == formula.OpVariable && !slices.Contains(moments, v.list[n.ID].When)
	})
}

func (v *variables) knownAtDrop(f *formula.Formula) bool {
	return !v.readsOtherThan(f, model.OnDrop) && !slices.ContainsFunc(f.Nodes, formula.Node.ReadsUnit)
}

// A lifter is an asset's variables as one formula sees them. It turns captures and rolls into variables.
type lifter struct {
	*variables
	node    *value.Node
	trigger bool
}

// Lift is part of formula.Variables.
func (l lifter) Lift(why formula.Lifted, part formula.Formula) (int32, string) {
	when := model.OnApply
	switch {
	case l.ofItem && why == formula.LiftedRoll:
		if when = model.OnDrop; !l.knownAtDrop(&part) {
			return model.None, "an item's rolls are made when it drops, so they cannot depend on who wears it"
		}
	case why == formula.LiftedOnCreate && !l.ofItem:
		if when = model.OnCreate; l.readsOtherThan(&part, model.Param, model.OnCreate) {
			return model.None, "on_create cannot read a `let` or an on_apply, because they are calculated later"
		}
	}
	for i := range part.Nodes {
		n := &part.Nodes[i]
		switch {
		case n.Op == formula.OpInput && outcomeInputs.Has(formula.Input(n.ID)):
			return model.None, formula.Input(n.ID).String() + " is not known yet when a value is captured"
		case n.Side == formula.Candidate:
		case l.trigger && n.Op.ReadsUnit() && (n.Side == formula.Target || n.Side == formula.Subject || n.Op.Asset() == formula.Abilities):
			return model.None, "a capture in a trigger can read only the holder's attributes, tags and effects"
		case l.trigger && n.Op.ReadsUnit():
			n.Side = formula.Target // the holder is the target when the effect is applied
		}
	}
	return l.append("", when, l.scope.add(l.node, &part)), ""
}

// outcomeInputs are what `then` and `triggers` know of the damage before them.
var outcomeInputs = formula.InputsOf(formula.InputDealt, formula.InputAbsorbed, formula.InputOverkill)
