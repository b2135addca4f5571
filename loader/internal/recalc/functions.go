package recalc

import (
	"math"
	"strings"
)

// A function says how one of Excel's functions or operators is calculated.
type function struct {
	// params has a letter for each parameter:
	//
	//	n t b   one value, converted to a number, a text or a boolean
	//	v       one value as it is
	//	e       the same, but an error is passed in and does not become the result
	//	r       a range or an array; an error in it becomes the result
	//	s       the same, but errors stay in it
	//	a       as r, and a range in an expression gives all its values
	//	T       as r, with its values converted to texts
	//
	// The parameters after a "|" may be left out. Those after a "*" repeat.
	params string

	apply func(e *evaluator, args []operand) operand // nil if excelize calculates the function

	// lazy is set in place of the others for a function that evaluates only some of its arguments.
	lazy func(e *evaluator, args []*node) operand
}

func scalarFunction(params string, apply func(e *evaluator, args []value) value) function {
	return function{params: params, apply: func(e *evaluator, args []operand) operand {
		var buffer [4]value
		values := buffer[:0]
		for _, arg := range args {
			values = append(values, arg.value)
		}
		return operand{value: apply(e, values)}
	}}
}

// functions holds what is not simply left to excelize. It has what picks cells, because excelize is
// given no references. It also has the functions in which excelize differs from Excel only for
// some inputs, which a check on the saved inputs would not notice: there, IF(2,...) takes 2 for
// FALSE, and ROUNDDOWN(0.3,1) is 0.2.
var functions map[string]function

func init() {
	functions = map[string]function{
		"+": arithmetic(add),
		"-": arithmetic(func(a, b float64) value { return add(a, -b) }),
		"*": arithmetic(func(a, b float64) value { return numberOf(a * b) }),
		"/": arithmetic(divide),
		"^": arithmetic(power),
		"&": scalarFunction("tt", func(_ *evaluator, args []value) value { return limitedText(args[0].text + args[1].text) }),

		"=": comparison(false, true, false), "<": comparison(true, false, false), ">": comparison(false, false, true),
		"<>": comparison(true, false, true), "<=": comparison(true, true, false), ">=": comparison(false, true, true),

		negation:   scalarFunction("n", func(_ *evaluator, args []value) value { return numberOf(-args[0].number) }),
		missingArg: {apply: func(*evaluator, []operand) operand { return operand{} }},

		"IF": {lazy: ifThen}, "IFS": {lazy: ifs}, "CHOOSE": {lazy: choose},
		"IFERROR": {lazy: ifError(func(v value) bool { return v.kind == errorKind })},
		"IFNA":    {lazy: ifError(func(v value) bool { return v == errNotAvailable })},
		"AND":     {params: "r*r", apply: logical(false)}, "OR": {params: "r*r", apply: logical(true)},
		"ISERROR": test(func(v value) bool { return v.kind == errorKind }), "ISNA": test(func(v value) bool { return v == errNotAvailable }),
		"ISNUMBER": test(func(v value) bool { return v.kind == numberKind }), "ISTEXT": test(func(v value) bool { return v.kind == textKind }),
		"ISBLANK": test(func(v value) bool { return v.kind == blankKind }),

		"ROUND": toDigits(math.Round), "ROUNDDOWN": toDigits(math.Trunc), "TRUNC": toDigits(math.Trunc), "INT": toDigits(math.Floor),
		"ROUNDUP": toDigits(func(x float64) float64 { return math.Copysign(math.Ceil(math.Abs(x)), x) }),
		"FLOOR":   toMultiple("nn", math.Floor), "CEILING": toMultiple("nn", math.Ceil), "MROUND": toMultiple("nn", math.Round),
		"FLOOR.MATH": toMultiple("n|n", math.Floor), "CEILING.MATH": toMultiple("n|n", math.Ceil),
		"EVEN": toParity(0), "ODD": toParity(1), "ISEVEN": hasParity(0), "ISODD": hasParity(1), "POWER": arithmetic(power),

		// These read long ranges in many rows, and copying each range to excelize takes too long for a slider.
		"SUM": fold(func(a, b float64) float64 { return a + b }), "MIN": fold(math.Min), "MAX": fold(math.Max),
		"PRODUCT": fold(func(a, b float64) float64 { return a * b }),

		"SINGLE": {lazy: single}, "ROW": {lazy: position(true)}, "COLUMN": {lazy: position(false)},
		"ROWS": {params: "s", apply: extent(true)}, "COLUMNS": {params: "s", apply: extent(false)},
		"INDEX": {params: "sn|n", apply: index}, "OFFSET": {lazy: offset}, "INDIRECT": {params: "t|b", apply: indirect},
		rangeCall: {params: "ss", apply: span},
		"MATCH":   {params: "vs|n", apply: match}, "LOOKUP": {params: "vs|s", apply: lookup}, "XLOOKUP": {lazy: xlookup},
		"VLOOKUP": {params: "vsn|b", apply: tableLookup(true)}, "HLOOKUP": {params: "vsn|b", apply: tableLookup(false)},
	}
	for params, names := range libraryParams {
		for name := range strings.FieldsSeq(names) {
			functions[name] = function{params: params}
		}
	}
}

// param returns the letter of a parameter, or 0 if the function does not have so many.
func (f function) param(i int) byte {
	fixed, repeated, _ := strings.Cut(f.params, "*")
	required, optional, _ := strings.Cut(fixed, "|")
	switch rest := i - len(required) - len(optional); {
	case i < len(required):
		return required[i]
	case rest < 0:
		return optional[i-len(required)]
	case repeated != "":
		return repeated[rest%len(repeated)]
	}
	return 0
}

func takesOneValue(param byte) bool { return strings.IndexByte("ntbve", param) >= 0 }

func (e *evaluator) call(n *node) operand {
	f, known := functions[n.name]
	switch {
	case f.lazy != nil:
		return f.lazy(e, n.args)
	case n.name == unreadable:
		return e.fail("has a name, a link or a kind of formula that gasctl does not support")
	case n.name == unionCall:
		return e.fail("combines ranges in a way that gasctl does not support")
	case unsupported[n.name]:
		return e.fail("uses %s, which gasctl cannot calculate", n.name)
	case !known:
		f.params = "*r"
	}
	args := make([]operand, 0, len(n.args))
	height, width := 1, 1 // of the result, in an array formula that gives a range for one value
	for _, arg := range n.args {
		switch param := f.param(len(args)); {
		case param == 'a':
			args = append(args, e.evaluateArray(arg))
		case !takesOneValue(param) && arg.name == unionCall && strings.HasSuffix(f.params, "*r"):
			for _, part := range arg.args {
				args = append(args, e.evaluate(part))
			}
		case !takesOneValue(param):
			args = append(args, e.evaluate(arg))
		case e.inArray:
			args = append(args, e.evaluate(arg))
			h, w := args[len(args)-1].size()
			height, width = max(height, h), max(width, w)
		default:
			args = append(args, operand{value: e.scalar(arg)})
		}
	}
	if required := strings.IndexAny(f.params+"|", "|*"); len(args) < required || len(args) > 0 && f.param(len(args)-1) == 0 {
		return e.fail("calls %s with a number of arguments that gasctl does not support", n.name)
	}
	if height*width == 1 {
		return e.apply(n.name, f, args, args, 0, 0)
	}
	converted := make([]operand, len(args))
	return e.newArray(height, width, func(row, column int) value {
		return e.element(e.apply(n.name, f, args, converted, row, column), 0, 0)
	})
}

// apply converts the arguments for one place of the result, and calculates the function.
func (e *evaluator) apply(name string, f function, args, converted []operand, row, column int) operand {
	for i, arg := range args {
		param := f.param(i)
		if converted[i] = arg; !takesOneValue(param) {
			continue
		}
		v := e.broadcast(arg, row, column)
		switch param {
		case 'n':
			v = v.toNumber()
		case 't':
			v = v.toText()
		case 'b':
			v = v.toBool()
		}
		if converted[i] = (operand{value: v}); v.kind == errorKind && param != 'e' {
			return converted[i]
		}
	}
	switch {
	case e.failure != nil:
		return operand{value: errValue}
	case f.apply != nil:
		return f.apply(e, converted)
	}
	return e.callLibrary(name, f, converted)
}

// limitedText refuses a text that is longer than a cell can be, so that formulas cannot fill the memory.
func limitedText(text string) value {
	if len(text) > 4*32_767 {
		return errValue
	}
	return textOf(text)
}

func test(holds func(value) bool) function {
	return scalarFunction("e", func(_ *evaluator, args []value) value { return boolOf(holds(args[0])) })
}

// toDigits returns a function that rounds to a number of decimal places, 0 by default.
func toDigits(round func(float64) float64) function {
	return scalarFunction("n|n", func(_ *evaluator, args []value) value {
		places := 0.0
		if len(args) > 1 {
			places = math.Trunc(args[1].number)
		}
		scale := math.Pow(10, math.Abs(places))
		if places < 0 {
			return numberOf(round(significant(args[0].number/scale)) * scale)
		}
		return numberOf(round(significant(args[0].number*scale)) / scale)
	})
}

// toMultiple returns a function that rounds to a multiple of a step, 1 by default.
func toMultiple(params string, round func(float64) float64) function {
	return scalarFunction(params, func(e *evaluator, args []value) value {
		step := 1.0
		if len(args) > 1 {
			step = args[1].number
		}
		if step <= 0 {
			return e.fail("rounds to a multiple of %v, and Excel's functions do not agree on what that means", step).value
		}
		return numberOf(significant(round(significant(args[0].number/step)) * step))
	})
}

// toParity returns a function that rounds away from 0, to an even number or an odd one.
func toParity(remainder float64) function {
	return scalarFunction("n", func(_ *evaluator, args []value) value {
		x := significant(args[0].number)
		return numberOf(math.Copysign(2*math.Ceil((math.Abs(x)-remainder)/2)+remainder, x))
	})
}

func hasParity(remainder float64) function {
	return scalarFunction("n", func(_ *evaluator, args []value) value {
		return boolOf(math.Mod(math.Trunc(math.Abs(args[0].number)), 2) == remainder)
	})
}

// values yields the values of an operand that are not blank.
func (e *evaluator) values(o operand, yield func(value) bool) {
	switch {
	case o.isArea():
		for _, c := range o.area.cells {
			if v := e.read(c); v.kind != blankKind && !yield(v) {
				return
			}
		}
	case o.array != nil:
		for _, v := range o.array.values {
			if v.kind != blankKind && !yield(v) {
				return
			}
		}
	default:
		yield(o.value)
	}
}

// fold returns a function that combines numbers. It converts a value that is written in the call,
// and skips the texts and booleans of a range.
func fold(combine func(a, b float64) float64) function {
	return function{params: "r*r", apply: func(e *evaluator, args []operand) operand {
		var total value
		for _, arg := range args {
			e.values(arg, func(v value) bool {
				if !arg.isArea() && arg.array == nil {
					v = v.toNumber()
				}
				switch {
				case v.kind == errorKind, v.kind == numberKind && total.kind == blankKind:
					total = v
				case v.kind == numberKind:
					total = numberOf(combine(total.number, v.number))
				}
				return total.kind != errorKind
			})
			if total.kind == errorKind {
				break
			}
		}
		return operand{value: total.toNumber()}
	}}
}

// logical returns AND or OR. One argument that has the deciding value decides.
func logical(deciding bool) func(*evaluator, []operand) operand {
	return func(e *evaluator, args []operand) operand {
		var result value
		for _, arg := range args {
			e.values(arg, func(v value) bool {
				if v.kind == textKind && (arg.isArea() || arg.array != nil) {
					return true
				}
				if v = v.toBool(); result.kind != errorKind && (v.kind == errorKind || result != boolOf(deciding)) {
					result = v
				}
				return true
			})
		}
		if result.kind == blankKind {
			result = errValue
		}
		return operand{value: result}
	}
}
