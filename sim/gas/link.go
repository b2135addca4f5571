package gas

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
	"gasctl/sim/internal/hook"
	"gasctl/table"
)

// A term is a linked node. Every term gives a finite number. A Boolean is 0 or 1, and a text is its
// index in the world's textTable.
type term struct {
	run        func(*frame) float64 // nil for a constant, and for a variable that always has a value
	number     float64
	variable   int32
	isVariable bool
}

func (t *term) eval(f *frame) float64 {
	if t.run != nil {
		return t.run(f)
	}
	if t.isVariable {
		return f.vars[t.variable]
	}
	return t.number
}

func (t *term) isConstant() bool { return t.run == nil && !t.isVariable }

// An expr is a linked formula. One that is not given is the constant 0.
type expr struct {
	term
	linker   *linker
	constant Time // its value as a time, or never if that must be calculated
	reads    facts.Reads
}

func (e *expr) given() bool { return e.linker != nil }

// seconds evaluates a formula of seconds, or of turns.
func (e *expr) seconds(f *frame) Time {
	if e.constant != never {
		return e.constant
	}
	return e.calculateSeconds(f)
}

func (e *expr) calculateSeconds(f *frame) Time {
	seconds := e.eval(f)
	if seconds > 1e9 {
		e.fail(f, Limit, "%s %s is longer than the limit of 1e9", show(seconds), e.linker.w.timeUnit())
		return 0
	}
	return e.linker.w.span(seconds)
}

// A scope is what the formulas of one asset share.
type scope struct {
	w         *World
	variables variables
	fixed     map[model.FormulaID]hook.FixedFormula // of an item that has not dropped
	ownUnit   bool                                  // whether attributes go by their bare names
	topLevel  bool                                  // whether no other formula can lead to these, as one can to those of an attribute
	onCreate  bool                                  // whether units and the time are read from captures
}

// A linker turns one formula into closures, and stays with them to explain a failure.
type linker struct {
	scope
	formula *formula.Formula
	folder  hook.Folder // or nil

	locals   []float64
	sumTerms int // in this evaluation
	running  bool
	keys     map[int32][]table.Value // the last key of each lookup
}

func (in scope) link(id model.FormulaID) expr {
	if id == model.None {
		return expr{}
	}
	e := in.linkFormula(&in.w.game.Formulas[id])
	if fixed, isFixed := in.fixed[id]; isFixed {
		e.term = e.linker.fixedTerm(fixed, e.term)
	}
	return e
}

func (in scope) newLinker(f *formula.Formula) *linker {
	l := &linker{scope: in, formula: f, locals: make([]float64, f.Locals)}
	if in.w.hooks.Fold != nil && f.HasRoll() {
		l.folder = in.w.hooks.Fold(hookLinker{l})
	}
	return l
}

func (in scope) linkFormula(f *formula.Formula) expr {
	in.w.noteComparisons(f)
	l := in.newLinker(f)
	root := l.node(int32(len(f.Nodes) - 1))
	if l.folder != nil {
		root = l.foldWhole(root)
	}
	if f.Locals > 0 && (!in.topLevel || slices.ContainsFunc(f.Nodes, func(n formula.Node) bool { return n.Op == formula.OpSum })) {
		root = l.withLocals(root)
	}
	e := expr{term: root, linker: l, constant: in.w.span(root.number), reads: facts.Of(f)}
	if !root.isConstant() || e.constant > MaxTime {
		e.constant = never
	}
	return e
}

// withLocals saves a formula's slots if it is entered again, as it may be through an attribute of another unit.
func (l *linker) withLocals(body term) term {
	ev := &l.w.eval
	return term{run: func(f *frame) float64 {
		mark, terms, nested := len(ev.numbers), l.sumTerms, l.running
		if l.running, l.sumTerms = true, 0; nested {
			ev.numbers = append(ev.numbers, l.locals...)
		}
		x := body.eval(f)
		if l.running = nested; nested {
			copy(l.locals, ev.numbers[mark:])
			ev.numbers, l.sumTerms = ev.numbers[:mark], terms
		}
		return x
	}}
}

func (l *linker) node(i int32) term {
	if i == formula.None {
		return term{}
	}
	switch n := &l.formula.Nodes[i]; {
	case n.Op == formula.OpNumber:
		return term{number: n.Number}
	case n.Op == formula.OpText:
		return term{number: l.w.eval.texts.number(n.Text)}
	case n.Op == formula.OpVariable && l.alwaysHasValue(n.ID):
		return term{isVariable: true, variable: n.ID}
	case n.Op.IsRoll():
		return term{run: l.roll(i, n)}
	case n.Op == formula.OpCountUnits:
		return term{run: l.countUnits(n)}
	case n.Op == formula.OpCharges && l.onCreate:
		return term{run: l.captured(n)}
	case n.Op == formula.OpPosition, n.Op == formula.OpCharges:
		return term{run: l.leaf(n)}
	case n.Op >= formula.OpNot && n.C == formula.None && l.folds(n.A) && l.folds(n.B):
		return term{run: l.foldPair(i, n)}
	case n.Op >= formula.OpNot:
		return term{run: l.arithmetic(i, n)}
	case l.onCreate && isCapturable(n):
		return term{run: l.captured(n)}
	default:
		return term{run: l.closure(i, n)}
	}
}

// alwaysHasValue reports whether a variable can be read with no test.
func (l *linker) alwaysHasValue(id int32) bool {
	return int(id) < len(l.variables) && l.variables[id].alwaysSet && !l.w.plain
}

func (l *linker) closure(i int32, n *formula.Node) func(*frame) float64 {
	switch id := n.ID; n.Op {
	case formula.OpVariable:
		return func(f *frame) float64 {
			if x := f.vars[id]; !math.IsNaN(x) {
				return x
			}
			return l.failUnset(i, f)
		}
	case formula.OpLocal:
		return func(*frame) float64 { return l.locals[id] }
	case formula.OpStep:
		o := l.operation(i, n)
		return func(f *frame) float64 {
			l.locals[id] = o.a.eval(f)
			return o.b.eval(f)
		}
	case formula.OpIf, formula.OpAnd: // `a and b` is already if(a, b, 0).
		return l.choice(n.A).between(l.node(n.B), l.node(n.C))
	case formula.OpOr:
		return l.choice(n.A).between(term{number: 1}, l.node(n.B))
	case formula.OpSum:
		return l.sum(i, n)
	case formula.OpCurve:
		curve, o := &l.w.game.Curves[id].Curve, l.operation(i, n)
		return func(f *frame) float64 {
			x := o.a.eval(f)
			return o.checked(curve.At(x), f, x, 0)
		}
	case formula.OpLookup, formula.OpColumn:
		return l.access(i, n)
	}
	return l.leaf(n)
}

func (l *linker) sum(i int32, n *formula.Node) func(*frame) float64 {
	slot, o := &l.locals[n.ID], l.operation(i, n)
	var folded func(hook.Series) float64
	if l.folds(n.C) {
		folded = l.folder.NewSeries()
	}
	return func(f *frame) float64 {
		from, to := formula.Snap(o.a.eval(f)), formula.Snap(o.b.eval(f))
		count := max(formula.Floor(to-from)+1, 0)
		if !(count <= float64(formula.MaxSumTerms-l.sumTerms)) {
			return failure{l, i, tooManyTerms, from, to}.raise(f)
		}
		if l.sumTerms += int(count); folded != nil && count > 0 {
			return folded(hook.Series{
				Count: int(count),
				Part:  func(k int) float64 { *slot = from + float64(k); return o.c.eval(f) },
				Join:  func(x, y float64) float64 { return o.checked(x+y, f, from, to) },
			})
		}
		total := 0.0
		for k := 0.0; k < count && l.w.err == nil; k++ {
			*slot = from + k
			total += o.c.eval(f)
		}
		return o.checked(total, f, from, to)
	}
}

// leaf links a node that reads an input or a unit. The commonest reads have closures of their own.
func (l *linker) leaf(n *formula.Node) func(*frame) float64 {
	w, op, id, side := l.w, n.Op, n.ID, n.Side
	switch {
	case isTime(n):
		return func(*frame) float64 { return Seconds(w.now) }
	case op == formula.OpInput:
		return func(f *frame) float64 { return f.in[id] }
	case (op == formula.OpAttribute || op == formula.OpBase) && w.game.Attributes[id].Shared:
		return func(f *frame) float64 { return read{op, id}.of(f.unit(side).sharedPoolHolder()) }
	case op == formula.OpAttribute && side == formula.Source:
		return func(f *frame) float64 { return f.source.attributes.value(model.AttributeID(id)) }
	case op == formula.OpAttribute && side == formula.Target:
		return func(f *frame) float64 { return f.target.attributes.value(model.AttributeID(id)) }
	case op == formula.OpHas && side == formula.Target:
		return func(f *frame) float64 { return formula.Truth(f.target.Has(model.TagID(id))) }
	case op == formula.OpStackCount && side == formula.Target:
		return func(f *frame) float64 { return float64(f.target.Stacks(model.EffectID(id))) }
	case op == formula.OpRemaining && side == formula.Target:
		return func(f *frame) float64 { return Seconds(f.target.Remaining(model.EffectID(id))) }
	case op == formula.OpLevel && side == formula.Source:
		return func(f *frame) float64 { return float64(f.source.experience.level) }
	case op == formula.OpIs:
		return func(f *frame) float64 { return formula.Truth(f.executionIs([]model.TagID{model.TagID(id)})) }
	case side == formula.Item:
		return func(*frame) float64 {
			return formula.Truth(w.game.AnyTagMatches(w.eval.itemTags, []model.TagID{model.TagID(id)}))
		}
	}
	return func(f *frame) float64 { return read{op, id}.of(f.unit(side)) }
}
