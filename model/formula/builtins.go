package formula

import (
	"maps"
	"slices"
	"strings"
)

// A builtin is a function of the language.
type builtin struct {
	op       Op
	params   []string
	variadic bool // it takes more arguments than params, as min does
}

// These built-in functions compile to other operations, and have no node of their own.
const (
	opBonus = OpCount + iota
	opOnApply
	opOnCreate
)

var builtins = func() map[string]builtin {
	all := map[string]builtin{
		"bonus":     {op: opBonus, params: []string{"source.Attribute"}},
		"on_apply":  {op: opOnApply, params: []string{"expression"}},
		"on_create": {op: opOnCreate, params: []string{"expression"}},
	}
	for op, o := range operators {
		if params, variadic := strings.CutSuffix(o.params, "..."); params != "" {
			all[o.name] = builtin{Op(op), strings.Fields(params), variadic}
		}
	}
	return all
}()

// IsBuiltin reports whether a function of the language has the name, in any letter case.
func IsBuiltin(name string) bool {
	_, found := builtins[strings.ToLower(name)]
	return found
}

// builtinNames lists the functions of the language.
func builtinNames() []string { return slices.Sorted(maps.Keys(builtins)) }

func wrongCount(e *Expr, params []string) Fault {
	plural := "s"
	if len(params) == 1 {
		plural = ""
	}
	fault := e.fault(Malformed, "%s takes %d argument%s, but is given %d", e.name, len(params), plural, len(e.args))
	return fault.withHelp("write %s(%s)", Quote(e.name), strings.Join(params, ", "))
}

func (c *compiler) call(e *Expr) *term {
	if id, found := c.resolve(Curves, e.name, e.span); found {
		if len(e.args) != 1 {
			return c.fail(e.span, wrongCount(e, []string{"x"}))
		}
		t := apply(OpCurve, Number, c.typed(e.args[0], Number))
		t.ID = id
		return t
	}
	if e.op == OpCurve {
		c.term(e.args[0])
		return c.fail(e.span, c.notFound(e, "no curve is named %q", Curves))
	}
	if id, found := c.resolve(Magnitudes, e.name, e.span); found {
		return c.inline(e, c.Names.Magnitude(id))
	}
	if _, found := c.Names.Find(Tables, e.name); found {
		return c.fail(e.span, e.fault(Malformed, "a row of %q is not a value", e.name).withHelp("name a column: %s(key).column", Quote(e.name)))
	}
	if c.callsOwned(e) {
		return c.owned(e)
	}
	b, found := builtins[strings.ToLower(e.name)]
	switch {
	case columnFunctions[strings.ToLower(e.name)] != "":
		return c.columnFunction(e)
	case slices.Contains(sideFunctions, strings.ToLower(e.name)):
		return c.sideFunction(e)
	case strings.EqualFold(e.name, "charges"): // It is not a builtin, so that a project may have the name.
		if len(e.args) != 1 {
			return c.fail(e.span, wrongCount(e, []string{"Ability"}))
		}
		return c.state(e, OpCharges)
	case !found:
		fault := c.notFound(e, "no curve, magnitude or function is named %q", Curves, Magnitudes)
		fault.Others = append(builtinNames(), slices.Sorted(maps.Keys(columnFunctions))...)
		fault.Others = slices.Concat(fault.Others, sideFunctions, []string{"charges"})
		return c.fail(e.span, fault)
	case len(e.args) < len(b.params), len(e.args) > len(b.params) && !b.variadic:
		return c.fail(e.span, wrongCount(e, b.params))
	}
	return c.builtin(e, b.op)
}

func (c *compiler) builtin(e *Expr, op Op) *term {
	switch op {
	case OpMin, OpMax:
		operands := c.numbers(e.args)
		result := operands[0]
		for _, next := range operands[1:] {
			result = apply(op, Number, result, next)
		}
		c.terms += len(operands) - 2
		return result
	case OpIf:
		return c.conditional(e)
	case OpSum:
		return c.sum(e)
	case OpChance:
		return c.roll(e, op, Boolean)
	case OpRoll, OpRandInt, OpRandom:
		return c.roll(e, op, Number)
	case OpBase, opBonus:
		return c.base(e, op)
	case opOnApply:
		return c.capture(e, LiftedOnApply)
	case opOnCreate:
		return c.capture(e, LiftedOnCreate)
	case OpHas, OpIs, OpStackCount, OpRemaining, OpCooldown:
		return c.state(e, op)
	default:
		return apply(op, Number, c.numbers(e.args)...)
	}
}

func (c *compiler) conditional(e *Expr) *term {
	condition := c.typed(e.args[0], Boolean)
	yes := c.guarded(e.args[1], anyType, condition, true)
	no := c.guarded(e.args[2], yes.Type, condition, false)
	return apply(OpIf, min(yes.Type, no.Type), condition, yes, no)
}

func (c *compiler) sum(e *Expr) *term {
	counter := e.args[0]
	if counter.kind != exprName {
		return c.fail(e.span, counter.whole().fault(Malformed, "the first argument of sum must be the name of its counter").
			withHelp("write sum(i, 1, 10, i * i); to add a few values, write a + b"))
	}
	from, to := c.typed(e.args[1], Number), c.typed(e.args[2], Number)
	l := c.newLocal(counter.name, counter.span, nil)
	c.sums++
	body := c.within(counter, l, func() *term { return c.branch(e.args[3], Number) })
	c.sums--
	t := apply(OpSum, Number, from, to, body)
	t.local = l
	if knownTerms(t) > MaxSumTerms {
		return c.fail(e.span, e.fault(Limit, "this sum has more than %d terms", MaxSumTerms))
	}
	return c.sumOfRolls(e, t)
}

// knownTerms is the least number of terms that a sum adds, counting the nested sums that always run.
func knownTerms(t *term) float64 {
	if t == nil || t.Op == OpIf || t.Op == OpAnd || t.Op == OpOr {
		return 0
	}
	from, to, body := t.operands[0], t.operands[1], t.operands[2]
	if t.Op != OpSum {
		return max(knownTerms(from), knownTerms(to), knownTerms(body))
	}
	if from.Op != OpNumber || to.Op != OpNumber {
		return 0
	}
	return max(0, Floor(to.Number-from.Number)+1) * max(1, knownTerms(body))
}

func (c *compiler) base(e *Expr, op Op) *term {
	value := c.term(e.args[0])
	if value.Type == anyType {
		return value
	}
	if value.Op != OpAttribute {
		return c.fail(e.span, e.args[0].whole().fault(Malformed, "%s takes an attribute", e.name))
	}
	base := leaf(OpBase, Number, value.Side, value.ID)
	if op == opBonus {
		c.terms++
		return apply(OpSubtract, Number, value, base)
	}
	return base
}

// state compiles a question about tags, effects or cooldowns.
func (c *compiler) state(e *Expr, op Op) *term {
	t, kind := leaf(op, Number, Source, 0), op.Asset()
	noun := map[Kind]string{Tags: "tag", Effects: "effect", Abilities: "ability"}[kind]
	if kind == Tags {
		t.Type = Boolean
	}
	ok := true
	switch owner := e.args[0]; {
	case op == OpIs && !c.HasIs:
		return c.fail(e.span, e.fault(Malformed, "is(...) can only be used in a damage type or a heal type").withHelp("to ask about a unit, write has(target, Tag)"))
	case op == OpHas && c.HasItem && owner.kind == exprName && owner.name == "item":
		t.Side = Item
	case c.Units != TwoUnits:
		return c.outOfScope(e, e.name+"(...)")
	case len(e.args) == 2:
		t.Side, ok = c.side(owner)
	}
	asset := e.args[len(e.args)-1]
	name, named := asset.dotted()
	if !named {
		return c.fail(e.span, asset.whole().fault(Malformed, "the name of the %s is expected here", noun).
			withHelp("put a name in back-quotes if it contains a - or is a number"))
	}
	id, found := c.resolve(kind, name, asset.whole())
	if !found {
		whole := &Expr{span: asset.whole(), name: name}
		return c.fail(e.span, c.notFound(whole, "no "+noun+" is named %q", kind))
	}
	if t.ID = id; !ok {
		return unknown()
	}
	return t
}
