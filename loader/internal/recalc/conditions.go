package recalc

// The functions here evaluate only the argument that they choose, so a what-if that reaches only
// the other one changes nothing.

func (e *evaluator) wrongCount() operand {
	return e.fail("gives a function the wrong number of arguments")
}

// pick calls choose with the value of a node, and evaluates the node that it returns. If that is
// nil, the value that it returns is the result. In an array formula it does so for each value.
func (e *evaluator) pick(deciding *node, choose func(value) (*node, value)) operand {
	decider := e.evaluate(deciding)
	height, width := decider.size()
	if !e.inArray || height*width == 1 {
		chosen, v := choose(e.intersect(decider))
		if chosen == nil {
			return operand{value: v}
		}
		return e.evaluate(chosen)
	}
	evaluated := map[*node]operand{}
	return e.newArray(height, width, func(row, column int) value {
		chosen, v := choose(e.element(decider, row, column))
		if chosen == nil {
			return v
		}
		if _, done := evaluated[chosen]; !done {
			evaluated[chosen] = e.evaluate(chosen)
		}
		if h, w := evaluated[chosen].size(); h > height || w > width {
			e.fail("uses an array in a way that gasctl does not support")
		}
		return e.broadcast(evaluated[chosen], row, column)
	})
}

func ifThen(e *evaluator, args []*node) operand {
	if len(args) < 2 || len(args) > 3 {
		return e.wrongCount()
	}
	return e.pick(args[0], func(condition value) (*node, value) {
		switch condition = condition.toBool(); {
		case condition == boolOf(true):
			return args[1], value{}
		case condition == boolOf(false) && len(args) == 3:
			return args[2], value{}
		}
		return nil, condition
	})
}

func ifs(e *evaluator, args []*node) operand {
	if len(args) < 2 {
		return operand{value: errNotAvailable}
	}
	return ifThen(e, []*node{args[0], args[1], {name: "IFS", args: args[2:]}})
}

func choose(e *evaluator, args []*node) operand {
	if len(args) < 2 {
		return e.wrongCount()
	}
	return e.pick(args[0], func(which value) (*node, value) {
		switch which = which.toNumber(); {
		case which.kind == errorKind:
			return nil, which
		case which.number < 1 || which.number >= float64(len(args)):
			return nil, errValue
		}
		return args[int(which.number)], value{}
	})
}

func ifError(catches func(value) bool) func(*evaluator, []*node) operand {
	return func(e *evaluator, args []*node) operand {
		if len(args) != 2 {
			return e.wrongCount()
		}
		return e.pick(args[0], func(v value) (*node, value) {
			if catches(v) {
				return args[1], value{}
			}
			return nil, v
		})
	}
}
