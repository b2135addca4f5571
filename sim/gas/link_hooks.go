package gas

import (
	"gasctl/model/formula"
	"gasctl/sim/internal/hook"
)

// Hooks are how package exact takes part in the world. A server does not need them.
func (w *World) Hooks() *hook.Hooks { return &w.hooks }

// hookLinker implements hook.Linker. The hook knows no frames, so its functions read evaluator.folded.
type hookLinker struct{ *linker }

func (h hookLinker) Formula() *formula.Formula             { return h.formula }
func (h hookLinker) Node(i int32) func() float64           { return h.inFoldedFrame(h.node(i)) }
func (h hookLinker) Locals() []float64                     { return h.locals }
func (h hookLinker) Terms() *int                           { return &h.sumTerms }
func (h hookLinker) Relink(f *formula.Formula) hook.Linker { return hookLinker{h.newLinker(f)} }
func (h hookLinker) Failed() bool                          { return h.w.err != nil || h.w.eval.deferred.linker != nil }
func (h hookLinker) Fail(err error)                        { h.w.abort(err) }

func (h hookLinker) TakeFailure() (failed bool, err error) {
	failed, h.w.eval.deferred = h.Failed(), failure{}
	return failed, h.w.takeError()
}

func (l *linker) inFoldedFrame(t term) func() float64 {
	return func() float64 { return t.eval(l.w.eval.folded) }
}

// folds reports whether the formula is folded, and a node of it rolls.
func (l *linker) folds(node int32) bool {
	return l.folder != nil && node != formula.None && l.folder.Rolls(node)
}

// foldWhole lets the folder replace a whole formula. Formulas that roll never nest, because an
// attribute's formulas have no rolls.
func (l *linker) foldWhole(root term) term {
	whole := l.folder.Whole(l.inFoldedFrame(root))
	if whole == nil {
		return root
	}
	return term{run: func(f *frame) float64 {
		l.w.eval.folded = f
		return whole()
	}}
}

// foldPair links an operation on two operands that both roll.
func (l *linker) foldPair(i int32, n *formula.Node) func(*frame) float64 {
	ev, o, folded, apply := &l.w.eval, l.operation(i, n), l.folder.NewSeries(), n.Op.Func()
	series := hook.Series{
		Count: 2,
		Part:  func(k int) float64 { return [...]*term{&o.a, &o.b}[k].eval(ev.folded) },
		Join:  func(x, y float64) float64 { return o.checked(apply(x, y, 0), ev.folded, x, y) },
	}
	return func(*frame) float64 { return folded(series) }
}

// fixedTerm replaces a formula of an item that has not dropped.
func (l *linker) fixedTerm(fixed hook.FixedFormula, original term) term {
	if fixed.Live == nil {
		return term{number: fixed.Constant}
	}
	ev := &l.w.eval
	evaluate := func() float64 { return original.eval(ev.frames[ev.depth-1]) }
	return term{run: func(from *frame) float64 {
		defer ev.pop()
		return fixed.Live(ev.pushCopy(from, from.source, from.target).vars, evaluate)
	}}
}
