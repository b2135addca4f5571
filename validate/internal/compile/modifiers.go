package compile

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

// A modifierMode says how an asset's modifiers act.
type modifierMode uint8

const (
	changesBase  modifierMode = iota // an instant effect
	holds                            // a lasting effect, or an item
	holdsOrTicks                     // a periodic effect
	unknownMode
)

// A writtenModifier is one entry of `set`, `add`, `percent` or `modifiers`.
type writtenModifier struct {
	attribute model.AttributeID
	pos       diag.Pos // of the attribute
	op        model.Op
	magnitude *value.Node
	path      string      // of the magnitude
	record    *value.Node // nil except in `modifiers`
}

// compileModifiers compiles `set`, `add`, `percent` and `modifiers`, in that order.
func compileModifiers(s scope, how modifierMode, layer model.LayerID) []model.Modifier {
	a := s.owner
	layer = resolveLayer(a, a.Get("layer"), layer)
	var compiled []model.Modifier
	add := func(w writtenModifier) {
		if m := compileModifier(s, w, how, layer); m.Attribute != model.None && m.Magnitude != model.None {
			compiled = append(compiled, m)
		}
	}
	for i, op := range [...]model.Op{model.Override, model.Add, model.Percent} {
		field := [...]string{"set", "add", "percent"}[i]
		for _, entry := range sortedEntries(a.Get(field)) {
			add(writtenModifier{
				attribute: model.AttributeID(a.resolve(schema.Attributes, entry.Key, entry.Pos)), pos: fieldPos(&entry),
				op: op, magnitude: entry.Value, path: loader.Below(a.Path()+"."+field, entry.Key),
			})
		}
	}
	for i, record := range a.Get("modifiers").Elements() {
		w := writtenModifier{
			attribute: ref[model.AttributeID](a, schema.Attributes, record.Get("attribute")), op: enum(record.Get("op"), model.Add),
			magnitude: record.Get("magnitude"), path: elementPath(a.Path()+".modifiers", i) + ".magnitude", record: record,
		}
		if w.attribute != model.None {
			w.pos = record.Get("attribute").Pos
		}
		add(w)
	}
	return compiled
}

func compileModifier(s scope, w writtenModifier, how modifierMode, layer model.LayerID) model.Modifier {
	a := s.owner
	m := model.Modifier{Attribute: w.attribute, Op: w.op, Layer: resolveLayer(a, w.record.Get("layer"), layer)}
	valid := w.attribute != model.None && !a.c.Definitions[schema.Attributes][w.attribute].Broken
	if valid {
		m.Held, valid = isHeld(a, w, how)
	}
	if m.Held {
		s.Rolls = formula.Separated
	}
	m.Magnitude = s.number(w.magnitude, w.path)
	if valid && m.Op == model.Percent && a.c.Game.Attributes[w.attribute].IsPool() {
		a.fail(diag.New(w.pos, diag.Ambiguous, "a percent of a pool could mean a percent of its current value, or of its maximum").
			WithHelp("use add, with a formula such as 20%% * target.%s", maximumName(a.c.Game, w.attribute)))
	} else if amount, constant := a.c.Constant(m.Magnitude); constant {
		checkPercentSign(a, w, amount)
	}
	return m
}

// isHeld decides whether a modifier is held or changes the base, if that can be decided.
func isHeld(a *asset, w writtenModifier, how modifierMode) (held, ok bool) {
	attribute, eachTick := &a.c.Game.Attributes[w.attribute], w.record.Get("each_tick")
	switch {
	case how == unknownMode, eachTick.Is(value.Invalid):
		return false, false
	case how != holdsOrTicks && eachTick.BoolOr(false):
		a.fail(diag.New(eachTick.Pos, diag.Conflict, "each_tick needs a period"))
		return false, false
	case how == holdsOrTicks && eachTick == nil && !attribute.IsPool():
		a.fail(diag.New(w.pos, diag.Ambiguous, "in a periodic effect, the change to %s could end with the effect, or could be made permanently at each tick", attribute.Name).
			WithHelp("list it under `modifiers`; write each_tick: false to end it with the effect, or each_tick: true to make it permanent"))
		return false, false
	}
	held = how == holds || (how == holdsOrTicks && !eachTick.BoolOr(true))
	if held && attribute.IsPool() {
		a.fail(diag.New(w.pos, diag.Conflict, "%s is a pool, so it cannot have a lasting modifier", attribute.Name).
			WithHelp("modify its maximum, %s; to change its current value, use an instant or a periodic effect", maximumName(a.c.Game, w.attribute)))
		return false, false
	}
	return held, true
}

// checkPercentSign refuses a constant that is ambiguous for its operation, such as a percent of 20.
func checkPercentSign(a *asset, w writtenModifier, amount float64) {
	if w.op != model.Percent && w.op != model.Compound && w.op != model.Divide {
		return
	}
	literal, percent := a.c.Literal(w.magnitude)
	plain, hundredfold := table.FormatFloat(amount), table.FormatFloat(formula.Round(amount*1e8)/1e6)
	switch {
	case literal && !percent && w.op == model.Percent && math.Abs(amount) >= 1:
		a.fail(diag.New(w.magnitude.Pos, diag.Ambiguous, "a percent of %s could be %[1]s%% or %s%%", plain, hundredfold).
			WithHelp("add a %% sign: %s%%", plain))
	case literal && percent && w.op != model.Percent:
		a.fail(diag.New(w.magnitude.Pos, diag.Ambiguous, "%s takes a factor, and %s%% could mean the factor itself or an increase", w.op.Words()[w.op], hundredfold).
			WithHelp("write the factor as a plain number: %s or %s", plain, table.FormatFloat(formula.Round(amount*1e8+1e8)/1e8)))
	}
}
