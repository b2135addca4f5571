package recalc

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"gasctl/diag"
)

// maxArray is the most values that one argument or array may have.
const maxArray = 2_000_000

// An operand is what a part of a formula gives: an area, an array, or else one value.
type operand struct {
	value
	area  area
	array *array
}

type array struct {
	height, width int
	values        []value // row by row
}

func (o operand) isArea() bool { return o.area.sheet != nil }

// size counts only the part of a whole column or row that has cells.
func (o operand) size() (height, width int) {
	switch {
	case o.isArea():
		a := o.area.trimmed()
		return a.height(), a.width()
	case o.array != nil:
		return o.array.height, o.array.width
	}
	return 1, 1
}

// A failure says why a formula cannot be calculated. It is not one of Excel's error values, which are results.
type failure struct {
	at     diag.Pos
	reason string // follows "it"
}

// An evaluator calculates one formula.
type evaluator struct {
	*calculation
	formula  *formula
	original bool // it reads the saved values, and not those of the calculation
	inArray  bool // a range gives all its values, and not only the one in the formula's own row or column

	readChange bool // it has read a cell whose value is not the saved one
	failure    *failure
}

// fail records the first failure. Evaluation goes on, but its result is not used.
func (e *evaluator) fail(format string, args ...any) operand {
	if e.failure == nil {
		e.failure = &failure{e.formula.pos(), fmt.Sprintf(format, args...)}
	}
	return operand{value: errValue}
}

// run returns the value of the formula's cell.
func (e *evaluator) run() value {
	f := e.formula
	if f.sheet.book.RoundsResults {
		e.fail(`is in a workbook that has Excel's option "Set precision as displayed"`)
	}
	var v value
	if e.inArray = f.ArrayEnd != (diag.Cell{}); e.inArray {
		result := e.evaluate(f.root)
		if height, width := result.size(); height > int(f.ArrayEnd.Row-f.Origin.Row)+1 || width > int(f.ArrayEnd.Column-f.Origin.Column)+1 {
			e.fail("gives more values than it has cells")
		}
		v = e.broadcast(result, int(f.At.Row-f.Origin.Row), int(f.At.Column-f.Origin.Column))
	} else {
		v = e.scalar(f.root)
	}
	if v.kind == blankKind {
		return numberOf(0)
	}
	return v
}

// anchor is the cell from which the formula's relative references count.
func (f *formula) anchor() diag.Cell {
	if f.ArrayEnd != (diag.Cell{}) {
		return f.Origin
	}
	return f.At
}

func (e *evaluator) evaluate(n *node) operand {
	switch {
	case e.failure != nil:
		return operand{value: errValue}
	case n.reference != nil:
		return operand{area: n.reference.from(e.formula.anchor())}
	case n.name == "":
		return n.constant
	}
	return e.call(n)
}

// evaluateArray evaluates an argument that takes a whole array, as those of SUMPRODUCT do.
func (e *evaluator) evaluateArray(n *node) operand {
	outer := e.inArray
	defer func() { e.inArray = outer }()
	e.inArray = true
	return e.evaluate(n)
}

// scalar evaluates a node where one value is wanted.
func (e *evaluator) scalar(n *node) value {
	o := e.evaluate(n)
	if height, width := o.size(); e.inArray && height*width > 1 {
		return e.fail("uses an array in a way that gasctl does not support").value
	}
	return e.intersect(o)
}

// intersect is Excel's implicit intersection: in row 5, A:A stands for A5.
func (e *evaluator) intersect(o operand) value {
	if !o.isArea() {
		return e.element(o, 0, 0)
	}
	at := e.formula.At
	if o.area.height() == 1 {
		at.Row = o.area.first.Row
	}
	if o.area.width() == 1 {
		at.Column = o.area.first.Column
	}
	if !o.area.holds(at) {
		return errValue
	}
	return e.read(o.area.sheet.cell(at))
}

// element returns a value of an operand, counted from 0.
func (e *evaluator) element(o operand, row, column int) value {
	switch {
	case o.isArea():
		return e.read(o.area.sheet.cell(diag.Cell{Row: o.area.first.Row + int32(row), Column: o.area.first.Column + int32(column)}))
	case o.array != nil:
		return o.array.values[row*o.array.width+column]
	}
	return o.value
}

// broadcast is element for an operand that may be smaller than the result: one row or column is repeated.
func (e *evaluator) broadcast(o operand, row, column int) value {
	height, width := o.size()
	if height == 1 {
		row = 0
	}
	if width == 1 {
		column = 0
	}
	if row >= height || column >= width {
		return errNotAvailable
	}
	return e.element(o, row, column)
}

// newArray fills an array from a function.
func (e *evaluator) newArray(height, width int, at func(row, column int) value) operand {
	if height*width > maxArray {
		return e.fail("uses a range of more than %d cells", maxArray)
	}
	a := &array{height, width, make([]value, 0, height*width)}
	for i := range height * width {
		a.values = append(a.values, at(i/width, i%width))
	}
	return operand{array: a}
}

// read returns the value of a cell, which is nil if it is blank.
func (e *evaluator) read(c *storedCell) value {
	if e.reads++; e.reads > maxReads {
		e.fail("is one of many formulas that together read more than %d cells", maxReads)
	}
	switch {
	case c == nil || e.failure != nil:
		return value{}
	case c.result == nil || e.original:
		if c.saved == unsaved {
			e.failure = &failure{c.formula.pos(), "has no saved value"}
		}
		return c.saved
	}
	r := e.resolve(c)
	e.readChange, e.failure = e.readChange || r.value != c.saved, r.failure
	return r.value
}

// arithmetic returns the function of an operator on two numbers.
func arithmetic(apply func(a, b float64) value) function {
	return scalarFunction("nn", func(_ *evaluator, args []value) value { return apply(args[0].number, args[1].number) })
}

// add gives exactly 0 for two numbers that cancel in their 15 digits, as Excel does.
func add(a, b float64) value {
	if compareNumbers(a, -b) == 0 {
		return numberOf(0)
	}
	return numberOf(a + b)
}

func divide(a, b float64) value {
	if b == 0 {
		return errDivision
	}
	return numberOf(a / b)
}

func power(a, b float64) value {
	switch {
	case a == 0 && b == 0:
		return errNumber
	case a == 0 && b < 0:
		return errDivision
	}
	return numberOf(math.Pow(a, b))
}

// comparison returns the function of an operator that is TRUE if the left side is less, equal or greater.
func comparison(less, equal, greater bool) function {
	return scalarFunction("vv", func(e *evaluator, args []value) value {
		a, b := args[0], args[1]
		if a.kind == blankKind { // a blank equals 0, "" and FALSE
			a.kind = b.kind
		} else if b.kind == blankKind {
			b.kind = a.kind
		}
		if less == greater {
			return boolOf(equals(a, b) == equal)
		}
		order := e.compare(a, b)
		return boolOf(order < 0 && less || order == 0 && equal || order > 0 && greater)
	})
}

func equals(a, b value) bool {
	return a.kind == b.kind && compareNumbers(a.number, b.number) == 0 && strings.EqualFold(a.text, b.text)
}

// compare orders two values as Excel does.
func (e *evaluator) compare(a, b value) int {
	switch {
	case a.kind != b.kind:
		return int(a.kind) - int(b.kind)
	case a.kind != textKind:
		return compareNumbers(a.number, b.number)
	case equals(a, b):
		return 0
	case strings.ContainsFunc(a.text+b.text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.In(r, unicode.Letter, unicode.Digit) }):
		e.fail("compares texts by their order, which depends on the computer's language")
	}
	return strings.Compare(strings.ToLower(a.text), strings.ToLower(b.text))
}
