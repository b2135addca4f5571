package formula

import (
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"
)

// Compile resolves and checks a formula that must evaluate to one of the wanted types. It reports
// every fault to the Origin of the text that has it, and then returns false.
func Compile(e *Expr, scope *Scope, wanted ...Type) (Formula, bool) {
	c := compiler{Scope: scope}
	f, _, ok := c.formula(e, wanted)
	return f, ok
}

// A Step is a named step of a formula, which can be read from its slot after a run.
type Step struct {
	Name string // "raw", or "Fireball.raw" for a step of a magnitude that the formula uses
	Type Type
	Slot int32
}

// CompileWithSteps is like Compile, but also keeps and lists the steps that are evaluated exactly
// once in each run, so that their values can be shown.
func CompileWithSteps(e *Expr, scope *Scope, wanted ...Type) (Formula, []Step, bool) {
	c := compiler{Scope: scope, keepSteps: true}
	f, slots, ok := c.formula(e, wanted)
	var steps []Step
	for _, l := range c.locals {
		if slot, used := slots[l]; used && l.kept {
			steps = append(steps, Step{Name: l.name, Type: l.value.Type, Slot: slot})
		}
	}
	return f, steps, ok
}

type compiler struct {
	*Scope
	mode      mode
	keepSteps bool
	failed    bool

	visible  map[string]*local // in the text that is being compiled
	locals   []*local
	inlining []string // the magnitudes that are being inlined, outermost first
	badName  span     // a dashed name that has been reported, so that its later parts are not
	use      *Expr    // where the formula itself uses the outermost of them

	terms, inlined int // counted against MaxNodes
	longest        int // chain of magnitudes, counted against maxChain
	rolls          int // so far, which gives each its place in the formula
	branches       int // how many ifs and sums lie around this part
	deadBranches   int // how many of those a constant condition rules out
	sums           int
	lifting        int // how many captures lie around this part
}

func (c *compiler) formula(e *Expr, wanted []Type) (Formula, map[*local]int32, bool) {
	root := c.term(e)
	if root.Type != anyType && !slices.Contains(wanted, root.Type) {
		for e.kind == exprStep {
			e = e.args[1]
		}
		c.mismatch(e, root.Type, wanted[0])
	}
	if c.failed {
		return Formula{}, nil, false
	}
	f, slots, _ := flatten(root, c.Path)
	countCopies(slots)
	for _, l := range c.locals {
		if l.copies > 1 && l.value != nil && l.value.rolls() {
			c.fail(l.at, l.at.fault(Malformed, "the roll in %q would be made twice, because it is read both inside a capture and outside it", l.name).
				withHelp("capture the roll itself: %s = on_apply(...)", l.name))
		}
	}
	return f, slots, !c.failed
}

// fail reports a fault, and returns a term that fits anywhere. A named magnitude has been checked
// alone, so a fault inside one is the fault of the place that uses it.
func (c *compiler) fail(at span, fault Fault) *term {
	if c.use != nil {
		at = c.use.span
		fault.Start, fault.End = at.start, at.end
		if fault.Code != Limit {
			fault.Message = "the magnitude " + strconv.Quote(c.use.name) + " cannot be used here: " + fault.Message
		}
	}
	if !c.exhausted() {
		at.report(fault)
	}
	return c.failQuietly()
}

// resolve looks up an asset, and records the reference. Like a fault, a reference inside an inlined
// magnitude is placed where the formula uses that magnitude.
func (c *compiler) resolve(kind Kind, name string, at span) (id int32, found bool) {
	if c.use != nil {
		at = c.use.span
	}
	if id, found = c.Names.Find(kind, name); found && at.origin != nil {
		at.origin.Refer(kind, id, at.start, at.end)
	}
	return id, found
}

// failQuietly is for a part whose fault has been reported elsewhere.
func (c *compiler) failQuietly() *term {
	c.failed = true
	return unknown()
}

func unknown() *term { return &term{Node: Node{Op: OpVariable, Type: anyType}} }

func (c *compiler) exhausted() bool { return c.terms > MaxNodes+1 || c.inlined > MaxNodes+1 }

// countNode counts one more node against the limit on a formula's size.
func (c *compiler) countNode(count *int, at span) bool {
	if *count++; *count > MaxNodes {
		c.fail(at, tooBig(at))
		*count = MaxNodes + 2
	}
	return !c.exhausted()
}

func (c *compiler) mismatch(e *Expr, got, want Type) *term {
	fault := e.whole().fault(Malformed, "this is %s, but %s is needed here", got, want)
	switch {
	case got == Boolean && want == Number:
		fault.Help = "write if(condition, 1, 0)"
	case got == Number && want == Boolean:
		fault.Help = "compare it with something, as in x > 0; for a probability, write chance(x)"
	case got == Number && want == Text:
		fault.Help = "attributes and parameters hold only numbers; use a table whose key is a number, or look up the name, as in Elements(target.Element).name"
	case got == Text && want == Number && c.isAccess(e):
		fault.Help = "declare the column as int or float; if it is an enum, put the look-up in number(...)"
	case got == Text && want == Number:
		fault.Help = "attributes and parameters hold only numbers; to give a number a name, define it under magnitudes"
	}
	return c.fail(e.span, fault)
}

// typed compiles a part that must have a type.
func (c *compiler) typed(e *Expr, want Type) *term {
	t := c.term(e)
	if t.Type != want && t.Type != anyType && want != anyType {
		return c.mismatch(e, t.Type, want)
	}
	return t
}

// branch compiles a part that is not evaluated exactly once.
func (c *compiler) branch(e *Expr, want Type) *term {
	c.branches++
	defer func() { c.branches-- }()
	return c.typed(e, want)
}

// guarded compiles a branch that is taken if a condition evaluates to a value. Where it never does, the
// constants in the branch are not a fault: if(n > 0, randint(1, n), 0) is valid when n is 0.
func (c *compiler) guarded(e *Expr, want Type, condition *term, taken bool) *term {
	if condition.is(!taken) {
		c.deadBranches++
		defer func() { c.deadBranches-- }()
	}
	return c.branch(e, want)
}

func (c *compiler) term(e *Expr) *term {
	if !c.countNode(&c.terms, e.span) {
		return unknown()
	}
	switch e.kind {
	case exprNumber, exprPercent:
		return constant(Number, e.number+0)
	case exprBoolean:
		return constant(Boolean, e.number)
	case exprText:
		return &term{Node: Node{Op: OpText, Type: Text, Text: e.name}}
	case exprDice:
		return c.roll(e, OpRoll, Number)
	case exprMember, exprIndex:
		return c.memberOrIndex(e)
	case exprCall:
		return c.call(e)
	case exprOperator:
		return c.operator(e)
	case exprFallback:
		return c.fallback(e)
	case exprStep:
		return c.step(e)
	case exprCurveInput:
		return c.curveInput(e)
	default:
		if c.isColumn(e.name) && c.Row.Column(e.name) == nil { // a field of a case
			return c.access(e, "", false)
		}
		return c.name(e)
	}
}

func (c *compiler) operator(e *Expr) *term {
	switch e.op {
	case OpNot:
		a := c.typed(e.args[0], Boolean)
		t := apply(e.op, Boolean, a)
		t.always, t.never = a.is(false), a.is(true)
		return t
	case OpAnd, OpOr:
		a := c.typed(e.args[0], Boolean)
		b := c.guarded(e.args[1], Boolean, a, e.op == OpAnd)
		t := apply(e.op, Boolean, a, b)
		if e.op == OpAnd {
			t.always, t.never = a.is(true) && b.is(true), a.is(false) || b.is(false)
		} else {
			t.always, t.never = a.is(true) || b.is(true), a.is(false) && b.is(false)
		}
		return t
	case OpEqual, OpNotEqual:
		left := c.term(e.args[0])
		right := c.typed(e.args[1], left.Type)
		c.checkText(e.args[1], right, left.names)
		c.checkText(e.args[0], left, right.names)
		return apply(e.op, Boolean, left, right)
	case OpLess, OpLessEqual, OpGreater, OpGreaterEqual:
		return apply(e.op, Boolean, c.numbers(e.args)...)
	default:
		return apply(e.op, Number, c.numbers(e.args)...)
	}
}

func (c *compiler) numbers(args []*Expr) []*term {
	terms := make([]*term, len(args))
	for i, arg := range args {
		terms[i] = c.typed(arg, Number)
	}
	return terms
}

// apply returns an operation on operands, or its value if they are all constant. One that has no
// answer is left for the run to refuse, since it may stand in a branch that is never taken.
func apply(op Op, result Type, operands ...*term) *term {
	t := &term{Node: Node{Op: op, Type: result}}
	copy(t.operands[:], operands)
	var values [3]float64
	for i, operand := range operands {
		if operand == nil || operand.Op != OpNumber {
			return t
		}
		values[i] = operand.Number
	}
	if eval := op.Func(); eval != nil {
		if value := eval(values[0], values[1], values[2]); Finite(value) {
			return constant(result, value+0)
		}
	}
	return t
}

// stream keys a roll by its path and its place in the formula, so that a change elsewhere does not alter its random numbers.
func (c *compiler) stream() uint64 {
	c.rolls++
	return xxhash.Sum64String(c.Path + "#" + strconv.Itoa(c.rolls))
}
