package gas

import (
	"math"

	"gasctl/model/formula"
)

// A band is the commonest condition: that a variable lies between two constants, both included.
// It is tested in place, with no call.
type band struct {
	variable  int32
	low, high float64
}

func (b *band) holds(f *frame) bool {
	x := f.vars[b.variable]
	return b.low <= x && x <= b.high
}

// index is 1 if the band holds and else 0. It takes no branch, which a roll would make a poor guess.
func (b *band) index(f *frame) int {
	x, above, under := f.vars[b.variable], 0, 0
	if b.low <= x {
		above = 1
	}
	if x <= b.high {
		under = 1
	}
	return above & under
}

// sureVariable reports whether a node reads a variable that always has a value.
func (l *linker) sureVariable(n *formula.Node) bool {
	return n.Op == formula.OpVariable && int(n.ID) < len(l.scope.variables) && !l.scope.variables[n.ID].lenient
}

// band recognises a Boolean variable, a variable compared with a constant, and an `and` of those on one variable.
func (l *linker) band(i int32) (band, bool) {
	nodes := l.formula.Nodes
	n := &nodes[i]
	switch {
	case l.w.plain:
		return band{}, false
	case l.sureVariable(n):
		return band{n.ID, 1, 1}, n.Type == formula.Boolean
	case n.Op == formula.OpAnd:
		if nodes[n.A].Op == formula.OpAnd || nodes[n.B].Op == formula.OpAnd {
			return band{}, false
		}
		a, isA := l.band(n.A)
		b, isB := l.band(n.B)
		return band{a.variable, max(a.low, b.low), min(a.high, b.high)}, isA && isB && a.variable == b.variable
	case n.Op < formula.OpEqual || n.Op > formula.OpGreaterEqual || !l.sureVariable(&nodes[n.A]) || nodes[n.B].Op != formula.OpNumber:
		return band{}, false
	}
	bound := nodes[n.B].Number
	b := band{nodes[n.A].ID, math.Inf(-1), math.Inf(1)}
	switch n.Op {
	case formula.OpEqual:
		b.low, b.high = bound, bound
	case formula.OpLess:
		b.high = math.Nextafter(bound, b.low)
	case formula.OpLessEqual:
		b.high = bound
	case formula.OpGreater:
		b.low = math.Nextafter(bound, b.high)
	case formula.OpGreaterEqual:
		b.low = bound
	}
	return b, n.Op != formula.OpNotEqual
}

func (e *expr) band() (band, bool) {
	if !e.given() {
		return band{}, false
	}
	return e.linker.band(int32(len(e.linker.formula.Nodes) - 1))
}

// choose links `if`, `and` and `or`.
func (l *linker) choose(condition int32, yes, no term) func(*frame) float64 {
	o := &operation{a: yes, b: no, choices: [2]float64{no.number, yes.number}}
	var isBand bool
	switch o.test, isBand = l.band(condition); {
	case isBand && yes.run == nil && no.run == nil:
		return func(f *frame) float64 { return o.choices[o.test.index(f)&1] }
	case isBand:
		return func(f *frame) float64 {
			if o.test.holds(f) {
				return o.a.eval(f)
			}
			return o.b.eval(f)
		}
	}
	o.c = l.node(condition)
	return func(f *frame) float64 {
		if o.c.eval(f) != 0 {
			return o.a.eval(f)
		}
		return o.b.eval(f)
	}
}

// A gate is the condition and the chance of an effect or an application.
type gate struct {
	condition, chance expr
	band              band
	shape             gateShape
}

type gateShape uint8

const (
	openGate gateShape = iota
	bandGate
	anyGate
)

func newGate(condition, chance expr) gate {
	g := gate{condition: condition, chance: chance}
	if condition.given() || chance.given() {
		g.shape = anyGate
	}
	if b, isBand := condition.band(); isBand && !chance.given() {
		g.band, g.shape = b, bandGate
	}
	return g
}

// stops names the field that fails, or gives "".
func (g *gate) stops(f *frame) (field string) {
	switch {
	case g.condition.given() && g.condition.eval(f) == 0:
		return "if"
	case g.chance.given() && g.chance.eval(f) == 0:
		return "chance"
	}
	return ""
}
