package recalc

import "fmt"

const (
	maxChain = 20_000      // formulas that are being calculated, each for the one before
	maxReads = 500_000_000 // of cells, in one calculation
)

// A calculation finds new values for some cells. It marks each with a result, and calculates a
// formula when its value is first read.
type calculation struct {
	books  *workbooks
	marked []*storedCell

	// checksSaved is set if the saved results themselves are being checked. A formula's result is then
	// taken as it is calculated.
	checksSaved bool

	depth, reads int
}

type result struct {
	state   resultState
	value   value
	failure *failure
}

type resultState uint8

const (
	pending resultState = iota
	running
	done
)

// mark reports whether the cell was not marked yet.
func (c *calculation) mark(cell *storedCell) bool {
	if cell.result != nil {
		return false
	}
	cell.result, c.marked = new(result), append(c.marked, cell)
	return true
}

// close takes the marks off, for the next calculation.
func (c *calculation) close() {
	for _, cell := range c.marked {
		cell.result = nil
	}
}

// resolve returns the result of a marked cell.
func (c *calculation) resolve(cell *storedCell) *result {
	r, f := cell.result, cell.formula
	switch {
	case r.state == done:
	case r.state == running:
		return &result{failure: &failure{f.pos(), "depends on itself"}}
	case c.depth == maxChain:
		return &result{failure: &failure{f.pos(), fmt.Sprintf("is in a chain of more than %d formulas, each of which reads a later one", maxChain)}}
	default:
		r.state = running
		c.depth++
		r.value, r.failure = c.calculate(f)
		c.depth--
		r.state = done
	}
	return r
}

func (c *calculation) calculate(f *formula) (value, *failure) {
	e := evaluator{calculation: c, formula: f}
	v := e.run()
	switch {
	case c.checksSaved:
		return v, e.failure
	case e.failure == nil && !e.readChange && agrees(v, f.cell.saved):
		return f.cell.saved, nil
	case e.failure == nil:
		e.failure = c.check(f)
	}
	if e.failure != nil && !c.mayHaveChanged(f) {
		return f.cell.saved, nil
	}
	if agrees(v, f.cell.saved) {
		v = f.cell.saved
	}
	return v, e.failure
}

// check returns nil if a formula gives its saved result from the saved values. Only then is it
// known that gasctl understands the formula as Excel does.
func (c *calculation) check(f *formula) *failure {
	if !f.checked {
		e := evaluator{calculation: c, formula: f, original: true}
		switch v := e.run(); {
		case f.cell.saved == unsaved:
			e.fail("has no saved value")
		case !agrees(v, f.cell.saved):
			e.fail("gives %s even without the what-if, but its saved result is %s", v.quoted(), f.cell.saved.quoted())
		}
		f.checked, f.mismatch = c.reads <= maxReads, e.failure
	}
	return f.mismatch
}

// mayHaveChanged reports whether any input of a formula may have a new value.
func (c *calculation) mayHaveChanged(f *formula) (changed bool) {
	dynamic := f.inputs(func(a area) {
		for _, cell := range a.cells {
			if c.reads++; changed || c.reads > maxReads {
				changed = true
				return
			}
			if cell.result != nil {
				r := c.resolve(cell)
				changed = r.failure != nil || r.value != cell.saved
			}
		}
	})
	return changed || dynamic
}

// quoted gives a value as a message shows it.
func (v value) quoted() string {
	if v.kind == textKind {
		return fmt.Sprintf("%.60q", v.text)
	}
	return v.String()
}
