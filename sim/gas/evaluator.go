package gas

import (
	"cmp"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

// A frame is what a formula reads.
type frame struct {
	source, target *Unit
	vars           []float64 // unset for one that is not given, or has failed
	in             [formula.InputCount]float64
	effect         *effect // that is executing
	tagged         uint64  `state:"derived"` // which of its tags_if hold in this execution, a bit each
}

// hit is what the last hit has dealt, had absorbed, and done beyond the life that was left.
func (f *frame) hit() *[3]float64 {
	return (*[3]float64)(f.in[formula.InputDealt : formula.InputOverkill+1])
}

func (f *frame) unit(side formula.Side) *Unit {
	switch side {
	case formula.Target:
		return f.target
	case formula.Subject: // A part of a formula may be evaluated alone, with no subject or candidate.
		return cmp.Or(f.source.w.eval.subject, f.source)
	case formula.Candidate:
		return cmp.Or(f.source.w.eval.candidate, f.source)
	default:
		return f.source
	}
}

// An evaluator is the working memory of the formulas that are being evaluated.
type evaluator struct {
	frames     []*frame // Closures make a frame escape to the heap, so frames are reused.
	depth      int      // how many of them are in use
	numbers    []float64
	attributes []attributeRef // those being calculated, outermost first; it detects cycles

	// While deferring, the first failure is kept here in place of becoming the world's error.
	deferring bool
	deferred  failure

	subject, applier *Unit   // of the trigger that is firing
	candidate        *Unit   // whom a count is asking about
	counted          []*Unit // a stack of the lists that counts go through
	countedInAll     int     // since the outermost count began

	texts    textTable
	itemTags []model.TagID // of Inputs
	table    *table.Table  // of Inputs
	row      int
	folded   *frame // of the folded formula that is being evaluated; see hookLinker
}

// push lends a frame until pop.
func (ev *evaluator) push(source, target *Unit, rank float64, variables int) *frame {
	if ev.depth == len(ev.frames) {
		ev.frames = append(ev.frames, new(frame))
	}
	f := ev.frames[ev.depth]
	if ev.depth++; variables > cap(f.vars) {
		f.vars = make([]float64, variables)
	}
	f.source, f.target, f.vars, f.in[formula.InputRank], f.in[formula.InputStacks] = source, target, f.vars[:variables], rank, 1
	return f
}

// pushCopy lends a frame that reads as another does, but between other units.
func (ev *evaluator) pushCopy(from *frame, source, target *Unit) *frame {
	f := ev.push(source, target, 0, len(from.vars))
	for i, x := range from.vars { //nolint:staticcheck // There are few, so this is faster than copy.
		f.vars[i] = x
	}
	f.in, f.effect, f.tagged = from.in, from.effect, from.tagged
	return f
}

func (ev *evaluator) pop() { ev.depth-- }

func (ev *evaluator) pushNumber(x float64) { ev.numbers = append(ev.numbers, x) }

// try evaluates a formula whose failure is no error yet. If it fails, try gives unset and stores why.
func (ev *evaluator) try(e *expr, f *frame, why *failure) float64 {
	ev.deferring = true
	x := e.eval(f)
	if ev.deferring = false; ev.deferred.linker != nil {
		x, *why, ev.deferred = unset, ev.deferred, failure{}
	}
	return x
}
