package gas

import (
	"gasctl/model/formula"
	"gasctl/sim/internal/hook"
)

// Hooks are how package exact takes part in the world. A server does not need them.
func (w *World) Hooks() *hook.Hooks { return &w.hooks }

// hookLinker implements hook.Linker. Its functions read the frame of the folded formula that is being evaluated.
type hookLinker struct{ l *linker }

func (h hookLinker) Formula() *formula.Formula   { return h.l.formula }
func (h hookLinker) Locals() []float64           { return h.l.locals }
func (h hookLinker) Terms() *int                 { return &h.l.terms }
func (h hookLinker) Fail(err error)              { h.l.w.abort(err) }
func (h hookLinker) Failed() bool                { return h.l.w.err != nil || h.l.w.missed.linker != nil }
func (h hookLinker) Node(i int32) func() float64 { return h.l.w.inFoldedFrame(h.l.node(i)) }

func (h hookLinker) Relink(f *formula.Formula) hook.Linker {
	return hookLinker{h.l.w.newLinker(f, h.l.scope)}
}

func (h hookLinker) TakeFailure() (failed bool, err error) {
	failed = h.Failed()
	h.l.w.missed = fault{}
	return failed, h.l.w.takeError()
}

func (w *World) inFoldedFrame(t term) func() float64 {
	return func() float64 { return t.eval(w.folded) }
}

// folds reports whether the formula is folded, and a node of it rolls.
func (l *linker) folds(node int32) bool {
	return l.folder != nil && node != formula.None && l.folder.Rolls(node)
}

// foldWhole lets the folder replace a whole formula.
func (l *linker) foldWhole(root term) term {
	w, whole := l.w, l.folder.Whole(l.w.inFoldedFrame(root))
	if whole == nil {
		return root
	}
	// No formula that another can lead to has a roll, so these never nest.
	return term{run: func(f *frame) float64 {
		w.folded = f
		return whole()
	}}
}

// foldPair links an operation on two operands that both roll.
func (l *linker) foldPair(i int32, n *formula.Node) func(*frame) float64 {
	w, roll, apply, operands := l.w, l.folder.NewSeries(), n.Op.Func(), [2]term{l.node(n.A), l.node(n.B)}
	series := hook.Series{
		Count: 2,
		Part:  func(k int) float64 { return operands[k].eval(w.folded) },
		Join:  func(x, y float64) float64 { return l.checked(apply(x, y, 0), w.folded, i, x, y) },
	}
	return func(*frame) float64 { return roll(series) }
}
