package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
	"gasctl/sim/internal/hook"
	"gasctl/table"
)

// A term is a linked node: a closure, or without one a constant. Every term comes to a finite
// number. A Boolean is 0 or 1, and a text is its number in the world's list of texts.
type term struct {
	run    func(*frame) float64
	number float64
}

func (t *term) eval(f *frame) float64 {
	if t.run == nil {
		return t.number
	}
	return t.run(f)
}

// An expr is a linked formula. One that is absent comes to 0.
type expr struct {
	term
	linker *linker
	span   Time // a constant, as seconds; else never
	reads  facts.Reads
}

func (e *expr) given() bool { return e.linker != nil }

// A scope is what the formulas of one asset share.
type scope struct {
	variables []variable
	fixed     map[model.FormulaID]hook.FixedFormula
	ownUnit   bool // whether attributes go by their bare names
	atCreate  bool // whether units and the time are read as they were when the use began
}

// A linker turns one formula into closures, and stays with them to explain a failure.
type linker struct {
	w       *World
	formula *formula.Formula
	scope   scope

	locals  []float64
	terms   int // of sums, in this evaluation
	running bool
	keys    map[int32][]table.Value // the last key of each lookup
	folder  hook.Folder
}

func (w *World) link(id model.FormulaID, in scope) expr {
	if id == model.None {
		return expr{}
	}
	e := w.linkFormula(&w.game.Formulas[id], in)
	if fixed, isFixed := in.fixed[id]; isFixed {
		e.term = w.fixedTerm(fixed, e.term)
	}
	return e
}

func (w *World) fixedTerm(fixed hook.FixedFormula, original term) term {
	if fixed.Live == nil {
		return term{number: fixed.Constant}
	}
	evaluate := func() float64 { return original.eval(w.frames[w.depth-1]) }
	return term{run: func(from *frame) float64 {
		defer w.pop()
		return fixed.Live(w.pushCopy(from, from.source, from.target).vars, evaluate)
	}}
}

func (w *World) newLinker(f *formula.Formula, in scope) *linker {
	l := &linker{w: w, formula: f, scope: in}
	if f.Locals > 0 {
		l.locals = make([]float64, f.Locals)
	}
	if w.hooks.Fold != nil && f.HasRoll() {
		l.folder = w.hooks.Fold(hookLinker{l})
	}
	return l
}

func (w *World) linkFormula(f *formula.Formula, in scope) expr {
	l := w.newLinker(f, in)
	root := l.node(int32(len(f.Nodes) - 1))
	if l.folder != nil {
		root = l.foldWhole(root)
	}
	if f.Locals > 0 {
		root = l.withLocals(root)
	}
	e := expr{term: root, linker: l, span: FromSeconds(root.number), reads: facts.Of(f)}
	if root.run != nil || e.span > MaxTime {
		e.span = never
	}
	return e
}

// withLocals guards a formula's slots: through an attribute of another unit, it may be entered again.
func (l *linker) withLocals(body term) term {
	w := l.w
	return term{run: func(f *frame) float64 {
		if !l.running {
			l.running, l.terms = true, 0
			x := body.eval(f)
			l.running = false
			return x
		}
		mark, terms := len(w.numbers), l.terms
		w.numbers = append(w.numbers, l.locals...)
		l.terms = 0
		x := body.eval(f)
		copy(l.locals, w.numbers[mark:])
		w.numbers, l.terms = w.numbers[:mark], terms
		return x
	}}
}

func (l *linker) node(i int32) term {
	if i == formula.None {
		return term{}
	}
	n := &l.formula.Nodes[i]
	if _, isBand := l.band(i); isBand {
		return term{run: l.choose(i, term{number: 1}, term{})}
	}
	switch {
	case n.Op == formula.OpNumber:
		return term{number: n.Number}
	case n.Op == formula.OpText:
		return term{number: l.w.textNumber(n.Text)}
	case n.Op.IsRoll():
		return term{run: l.roll(i, n)}
	case n.Op >= formula.OpNot && n.C == formula.None && l.folds(n.A) && l.folds(n.B):
		return term{run: l.foldPair(i, n)}
	case n.Op >= formula.OpNot:
		return term{run: l.arithmetic(i, n)}
	case l.scope.atCreate && isRemembered(n):
		return term{run: l.remembered(n)}
	}
	return term{run: l.closure(i, n)}
}

func (l *linker) closure(i int32, n *formula.Node) func(*frame) float64 {
	switch n.Op {
	case formula.OpVariable:
		id := n.ID
		return func(f *frame) float64 {
			if x := f.vars[id]; !failed(x) {
				return x
			}
			return l.readFailed(i, f)
		}
	case formula.OpLocal:
		slot := &l.locals[n.ID]
		return func(*frame) float64 { return *slot }
	case formula.OpStep:
		slot, value, rest := &l.locals[n.ID], l.node(n.A), l.node(n.B)
		return func(f *frame) float64 {
			*slot = value.eval(f)
			return rest.eval(f)
		}
	case formula.OpIf:
		return l.choose(n.A, l.node(n.B), l.node(n.C))
	case formula.OpAnd:
		return l.choose(n.A, l.node(n.B), term{})
	case formula.OpOr:
		return l.choose(n.A, term{number: 1}, l.node(n.B))
	case formula.OpSum:
		return l.sum(i, n)
	case formula.OpCurve:
		curve, at := &l.w.game.Curves[n.ID].Curve, l.node(n.A)
		return func(f *frame) float64 {
			x := at.eval(f)
			return l.checked(curve.At(x), f, i, x, 0)
		}
	case formula.OpLookup:
		return l.lookup(i, n)
	case formula.OpColumn:
		return l.column(i, n)
	}
	return l.leaf(n)
}

// Terms is how many terms the sums of the last Eval had.
func (e *Formula) Terms() int { return e.linker.terms }

func (l *linker) sum(i int32, n *formula.Node) func(*frame) float64 {
	w, slot, first, last, body := l.w, &l.locals[n.ID], l.node(n.A), l.node(n.B), l.node(n.C)
	var fo func(hook.Series) float64
	if l.folds(n.C) {
		fo = l.folder.NewSeries()
	}
	return func(f *frame) float64 {
		from, to := formula.Snap(first.eval(f)), formula.Snap(last.eval(f))
		count := max(formula.Floor(to-from)+1, 0)
		if !(count <= float64(formula.MaxSumTerms-l.terms)) {
			return w.raise(fault{l, i, tooManyTerms, from, to}, f)
		}
		l.terms += int(count)
		if fo != nil && count > 0 {
			return fo(hook.Series{
				Count: int(count),
				Part:  func(k int) float64 { *slot = from + float64(k); return body.eval(f) },
				Join:  func(x, y float64) float64 { return l.checked(x+y, f, i, from, to) },
			})
		}
		total := 0.0
		for k := 0.0; k < count && w.err == nil; k++ {
			*slot = from + k
			total += body.eval(f)
		}
		return l.checked(total, f, i, from, to)
	}
}

// leaf links a node that reads an input or a unit.
func (l *linker) leaf(n *formula.Node) func(*frame) float64 {
	w, op, id, side := l.w, n.Op, n.ID, n.Side
	switch {
	case op == formula.OpInput && formula.Input(id) == formula.InputTime:
		return func(*frame) float64 { return Seconds(w.now) }
	case op == formula.OpInput:
		return func(f *frame) float64 { return f.in[id] }
	case op == formula.OpAttribute && side == formula.Source:
		return func(f *frame) float64 { return f.source.value(model.AttributeID(id)) }
	case op == formula.OpAttribute:
		return func(f *frame) float64 { return f.target.value(model.AttributeID(id)) }
	case op == formula.OpIs:
		query := []model.TagID{model.TagID(id)}
		return func(f *frame) float64 { return formula.Truth(f.effect != nil && w.executionIs(f, query)) }
	case side == formula.Item:
		query := []model.TagID{model.TagID(id)}
		return func(*frame) float64 { return formula.Truth(w.game.AnyTagMatches(w.itemTags, query)) }
	}
	return func(f *frame) float64 { return f.unit(side).read(op, id) }
}

// read is the value of a node that reads a unit.
func (u *Unit) read(op formula.Op, id int32) float64 {
	switch op {
	case formula.OpAttribute:
		return u.value(model.AttributeID(id))
	case formula.OpBase:
		return u.base(model.AttributeID(id))
	case formula.OpLevel:
		return float64(u.level)
	case formula.OpXP:
		return u.xp
	case formula.OpPoints:
		return float64(u.points())
	case formula.OpHas:
		return formula.Truth(u.Has(model.TagID(id)))
	case formula.OpStackCount:
		return float64(u.Stacks(model.EffectID(id)))
	case formula.OpRemaining:
		return Seconds(u.Remaining(model.EffectID(id)))
	}
	return Seconds(u.Cooldown(model.AbilityID(id)))
}
