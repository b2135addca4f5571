package lump

import (
	"math"
	"slices"

	"gasctl/model/curve"
	"gasctl/model/formula"
)

// An Interval is the numbers from Min to Max. Either may be infinite.
type Interval struct{ Min, Max float64 }

// unbounded is the interval of a number of which nothing is known.
var unbounded = Interval{math.Inf(-1), math.Inf(1)}

// Exactly returns the interval of one number.
func Exactly(x float64) Interval { return Interval{x, x} }

func hull(numbers ...float64) Interval {
	if slices.ContainsFunc(numbers, math.IsNaN) {
		return unbounded
	}
	return Interval{slices.Min(numbers), slices.Max(numbers)}
}

// An abstractValue is what is known of a node while one slot has any value from some point on.
type abstractValue struct {
	Interval
	depends bool // whether it may change with the slot
	shifts  bool // whether it is the slot plus something that does not depend on it

	// varies is nil, or holds any two values that differ only because the slot does. min(slot, other) can
	// be small, for example, but then it is the other, whatever the slot is.
	varies *Interval
}

// varying returns an interval that holds any two values that differ only because the slot does.
func (v abstractValue) varying() Interval {
	if v.varies != nil {
		return *v.varies
	}
	return v.Interval
}

func truth(always, never bool) Interval {
	return Interval{formula.Truth(always), formula.Truth(!never)}
}

// An evaluator evaluates formulas over intervals.
type evaluator struct {
	*Analysis
	slot   int
	from   float64
	period float64 // the values that do not depend on the slot may still repeat with this period

	f      Formula
	locals []abstractValue
}

// formula takes an absent formula as 0.
func (e *evaluator) formula(f Formula) abstractValue {
	if f.Formula == nil {
		return abstractValue{}
	}
	e.f, e.locals = f, slices.Repeat([]abstractValue{{Interval: unbounded}}, int(f.Locals))
	return e.node(int32(len(f.Nodes) - 1))
}

func (e *evaluator) node(index int32) abstractValue {
	if index == formula.None {
		return abstractValue{}
	}
	v := e.operation(&e.f.Nodes[index])
	// A chain of keys has the interval of only its first key, so it may still depend on the slot.
	if v.Min == v.Max && formula.Finite(v.Min) && e.f.Nodes[index].Op != formula.OpKey {
		return abstractValue{Interval: v.Interval}
	}
	return v
}

func (e *evaluator) operation(n *formula.Node) abstractValue {
	a := e.node(n.A)
	switch n.Op {
	case formula.OpNumber:
		return abstractValue{Interval: Exactly(n.Number)}
	case formula.OpVariable:
		return e.variable(e.f.Variable(n.ID))
	case formula.OpInput:
		if formula.Input(n.ID) == formula.InputLevel {
			return abstractValue{Interval: e.f.Level}
		}
	case formula.OpLocal:
		return e.locals[n.ID]
	case formula.OpStep:
		e.locals[n.ID] = a
		return e.node(n.B)
	case formula.OpIf:
		return choose(a, e.node(n.B), e.node(n.C))
	case formula.OpAnd:
		return choose(a, e.node(n.B), abstractValue{})
	case formula.OpOr:
		return choose(a, abstractValue{Interval: Exactly(1)}, e.node(n.B))
	case formula.OpCurve:
		return abstractValue{Interval: curveRange(&e.game.Curves[n.ID].Curve, a.Interval), depends: a.depends}
	case formula.OpKey:
		return abstractValue{Interval: a.Interval, depends: a.depends || e.node(n.B).depends}
	case formula.OpLookup:
		return e.lookup(n, a)
	default:
	}
	return e.arithmetic(n.Op, a, e.node(n.B), e.node(n.C))
}

func (e *evaluator) variable(b Binding) abstractValue {
	switch b.Slot {
	case NoSlot:
		return abstractValue{Interval: b.Range}
	case e.slot:
		return abstractValue{Interval: Interval{e.from, math.Inf(1)}, depends: true, shifts: true}
	}
	return abstractValue{Interval: e.slots[b.Slot].bounds}
}

func choose(condition, yes, no abstractValue) abstractValue {
	switch {
	case condition.Min > 0:
		return yes
	case condition.Max == 0:
		return no
	}
	return abstractValue{Interval: hull(yes.Min, yes.Max, no.Min, no.Max), depends: condition.depends || yes.depends || no.depends}
}

func (e *evaluator) arithmetic(op formula.Op, a, b, c abstractValue) abstractValue {
	v, f := abstractValue{Interval: unbounded, depends: a.depends || b.depends || c.depends}, op.Func()
	switch op {
	case formula.OpNot, formula.OpEqual, formula.OpNotEqual, formula.OpLess, formula.OpLessEqual, formula.OpGreater, formula.OpGreaterEqual:
		v.Interval = compare(op, a.Interval, b.Interval)
		if result := compare(op, a.varying(), b.varying()); a.depends != b.depends && result.Min == result.Max {
			v.depends = false
		}
	case formula.OpAdd:
		v.Interval, v.shifts = hull(a.Min+b.Min, a.Max+b.Max), a.shifts && !b.depends || b.shifts && !a.depends
	case formula.OpSubtract:
		v.Interval, v.shifts = hull(a.Min-b.Max, a.Max-b.Min), a.shifts && !b.depends
	case formula.OpMultiply:
		v.Interval = hull(product(a.Min, b.Min), product(a.Min, b.Max), product(a.Max, b.Min), product(a.Max, b.Max))
	case formula.OpDivide:
		if b.Min > 0 || b.Max < 0 {
			v.Interval = hull(a.Min/b.Min, a.Min/b.Max, a.Max/b.Min, a.Max/b.Max)
		}
	case formula.OpPow:
		v.Interval = power(a.Interval, b.Interval)
	case formula.OpNegate, formula.OpFloor, formula.OpCeil, formula.OpRound, formula.OpTrunc, formula.OpSqrt, formula.OpExp, formula.OpLn, formula.OpLog10:
		v.Interval = hull(f(a.Min, 0, 0), f(a.Max, 0, 0))
	case formula.OpAbs:
		v.Interval = Interval{max(0, a.Min, -a.Max), max(-a.Min, a.Max)}
	case formula.OpMin:
		return lesser(a, b)
	case formula.OpMax:
		return greater(a, b)
	case formula.OpClamp:
		return lesser(greater(a, b), c)
	case formula.OpMod:
		return e.mod(a, b)
	case formula.OpChance:
		v.Interval = truth(a.Min >= 1, a.Max <= 0)
	case formula.OpRandInt, formula.OpRandom:
		v.Interval = hull(a.Min, b.Max)
	case formula.OpRoll:
		v.Interval = hull(max(0, a.Min), product(a.Max, b.Max))
	default:
	}
	if f != nil && a.Min == a.Max && b.Min == b.Max && c.Min == c.Max {
		v.Interval = hull(f(a.Min, b.Min, c.Min))
	}
	return v
}

// power gives bounds only where the function is monotonic in each operand.
func power(a, b Interval) Interval {
	if f := formula.OpPow.Func(); a.Min > 0 || a.Min == 0 && b.Min > 0 {
		return hull(f(a.Min, b.Min, 0), f(a.Min, b.Max, 0), f(a.Max, b.Min, 0), f(a.Max, b.Max, 0))
	}
	return unbounded
}

func compare(op formula.Op, a, b Interval) Interval {
	apart, f := a.Max < b.Min || b.Max < a.Min, op.Func()
	switch op {
	case formula.OpNot:
		return truth(a.Max == 0, a.Min > 0)
	case formula.OpEqual:
		return truth(false, apart)
	case formula.OpNotEqual:
		return truth(apart, false)
	case formula.OpLess, formula.OpLessEqual:
		return Interval{f(a.Max, b.Min, 0), f(a.Min, b.Max, 0)}
	default:
		return Interval{f(a.Min, b.Max, 0), f(a.Max, b.Min, 0)}
	}
}

// product takes 0 times an infinite end as 0, because the numbers in an interval are finite.
func product(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return a * b
}

func lesser(a, b abstractValue) abstractValue {
	return pick(a, b, a.Max <= b.Min, b.Max <= a.Min, Interval{min(a.Min, b.Min), min(a.Max, b.Max)})
}

func greater(a, b abstractValue) abstractValue {
	return pick(a, b, a.Min >= b.Max, b.Min >= a.Max, Interval{max(a.Min, b.Min), max(a.Max, b.Max)})
}

func pick(a, b abstractValue, alwaysA, alwaysB bool, either Interval) abstractValue {
	switch {
	case alwaysA:
		return a
	case alwaysB:
		return b
	case a.depends && !b.depends:
		return abstractValue{Interval: either, depends: true, varies: new(a.varying())}
	case b.depends && !a.depends:
		return abstractValue{Interval: either, depends: true, varies: new(b.varying())}
	}
	return abstractValue{Interval: either, depends: a.depends || b.depends}
}

// mod recognises mod(Pulls + 1, 10), which repeats.
func (e *evaluator) mod(a, b abstractValue) abstractValue {
	const longest = 1e6
	v := abstractValue{Interval: hull(0, b.Min, b.Max), depends: a.depends || b.depends}
	if divisor := b.Min; a.shifts && divisor == b.Max && divisor >= 1 && divisor == math.Trunc(divisor) {
		period := max(1, e.period)
		multiple := period
		for multiple <= longest && math.Mod(multiple, divisor) != 0 {
			multiple += period
		}
		if multiple <= longest {
			e.period, v.depends = multiple, false
		}
	}
	return v
}

func curveRange(c *curve.Curve, at Interval) Interval {
	first, last := c.Keys[0], c.Keys[len(c.Keys)-1]
	switch {
	case at.Min == at.Max:
		return hull(c.At(at.Min))
	case at.Min >= last.X && c.After == curve.Clamp:
		return Exactly(last.Value)
	case at.Min < first.X && c.Before != curve.Clamp, at.Max > last.X && c.After != curve.Clamp:
		return unbounded
	}
	all := Exactly(first.Value)
	for _, key := range c.Keys {
		if all = hull(all.Min, all.Max, key.Value); key.Interp == curve.Cubic {
			return unbounded
		}
	}
	return all
}

// lookup knows that past the last row, the value after ?? stands in.
func (e *evaluator) lookup(n *formula.Node, firstKey abstractValue) abstractValue {
	t, fallback := e.game.Tables[n.ID], e.node(n.B)
	if t.Len() > 0 && n.B != formula.None && len(t.Key) > 0 {
		if highest, isNumber := t.Columns[t.Key[0]].Value(t.Len() - 1).Number(); isNumber && firstKey.Min >= highest+1 {
			return fallback
		}
	}
	v, column := abstractValue{Interval: fallback.Interval, depends: firstKey.depends || fallback.depends}, t.Column(n.Text)
	if column == nil || column.List { // the path leads into a list, a record or a map
		v.Interval = unbounded
		return v
	}
	for row := range t.Len() {
		if x, isNumber := column.Value(row).Number(); isNumber {
			v.Interval = hull(v.Min, v.Max, x)
		} else if !column.IsNull(row) {
			v.Interval = unbounded
		}
	}
	return v
}
