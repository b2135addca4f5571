package formula

import "math"

// An operator is everything that the language knows about one Op.
type operator struct {
	name string // in a bundle, and of the built-in function if it has params

	// signature has a letter for the type of each operand, then ">" and one for the result: n is a
	// number, b a boolean, t a text, k a chain of keys, * any type, and = any type that is the same
	// at each =. An operand that is followed by ? may be absent.
	signature string

	symbol     string // of a prefix or infix operator
	precedence int
	params     string // of a built-in function, as help messages show them; a last "..." allows more
	asset      Kind   // the kind of asset that the node's ID refers to
	eval       Func
}

// A Func calculates an operation from its operands. It ignores those that the operation does not have.
type Func func(a, b, c float64) float64

// Each product is wrapped in float64(...), which keeps Go from fusing it into an addition on arm64.
var operators = [OpCount]operator{
	OpNumber:   {name: "number", signature: ">*"},
	OpText:     {name: "text", signature: ">t"},
	OpInput:    {name: "input", signature: ">n"},
	OpVariable: {name: "variable", signature: ">*"},
	OpColumn:   {name: "column", signature: ">*"},
	OpLocal:    {name: "local", signature: ">*"},
	OpStep:     {name: "step", signature: "*=>="},

	OpAttribute:  {name: "attribute", signature: ">n", asset: Attributes},
	OpBase:       {name: "base", signature: ">n", asset: Attributes, params: "source.Attribute"},
	OpLevel:      {name: "level", signature: ">n"},
	OpXP:         {name: "xp", signature: ">n"},
	OpPoints:     {name: "points", signature: ">n"},
	OpHas:        {name: "has", signature: ">b", asset: Tags, params: "target Tag"},
	OpIs:         {name: "is", signature: ">b", asset: Tags, params: "Tag"},
	OpStackCount: {name: "stack_count", signature: ">n", asset: Effects, params: "target Effect"},
	OpRemaining:  {name: "remaining", signature: ">n", asset: Effects, params: "target Effect"},
	OpCooldown:   {name: "cooldown", signature: ">n", asset: Abilities, params: "Ability"},

	OpPosition:   {name: "position", signature: ">n"},
	OpCountUnits: {name: "count", signature: "b?>n"},
	OpCharges:    {name: "charges", signature: ">n", asset: Abilities},

	OpCurve:  {name: "curve", signature: "n>n", asset: Curves},
	OpLookup: {name: "lookup", signature: "k=?>=", asset: Tables},
	OpKey:    {name: "key", signature: "*k?>*"},

	OpIf:  {name: "if", signature: "b==>=", params: "condition a b"},
	OpAnd: {name: "and", signature: "bb>b", symbol: "and", precedence: precAnd},
	OpOr:  {name: "or", signature: "bb>b", symbol: "or", precedence: precOr},
	OpSum: {name: "sum", signature: "nnn>n", params: "i from to expression"},

	OpChance:  {name: "chance", signature: "n>b", params: "probability"},
	OpRoll:    {name: "roll", signature: "nn>n", params: "count sides"},
	OpRandInt: {name: "randint", signature: "nn>n", params: "low high"},
	OpRandom:  {name: "random", signature: "nn>n", params: "low high"},

	OpNot:          symbolic("not", "b>b", "not ", precNot, func(a, _, _ float64) float64 { return Truth(a == 0) }),
	OpEqual:        symbolic("equal", "==>b", "==", precCompare, func(a, b, _ float64) float64 { return Truth(a == b) }),
	OpNotEqual:     symbolic("not_equal", "==>b", "!=", precCompare, func(a, b, _ float64) float64 { return Truth(a != b) }),
	OpLess:         symbolic("less", "nn>b", "<", precCompare, func(a, b, _ float64) float64 { return Truth(a < b) }),
	OpLessEqual:    symbolic("less_equal", "nn>b", "<=", precCompare, func(a, b, _ float64) float64 { return Truth(a <= b) }),
	OpGreater:      symbolic("greater", "nn>b", ">", precCompare, func(a, b, _ float64) float64 { return Truth(a > b) }),
	OpGreaterEqual: symbolic("greater_equal", "nn>b", ">=", precCompare, func(a, b, _ float64) float64 { return Truth(a >= b) }),
	OpAdd:          symbolic("add", "nn>n", "+", precSum, func(a, b, _ float64) float64 { return a + b }),
	OpSubtract:     symbolic("subtract", "nn>n", "-", precSum, func(a, b, _ float64) float64 { return a - b }),
	OpMultiply:     symbolic("multiply", "nn>n", "*", precProduct, func(a, b, _ float64) float64 { return float64(a * b) }),
	OpDivide:       symbolic("divide", "nn>n", "/", precProduct, func(a, b, _ float64) float64 { return a / b }),
	OpNegate:       symbolic("negate", "n>n", "-", precNegate, func(a, _, _ float64) float64 { return 0 - a }),
	OpPow: {name: "pow", signature: "nn>n", symbol: "^", precedence: precPower, params: "x power",
		eval: func(a, b, _ float64) float64 { return math.Pow(a, b) }},

	OpMin:   function("min", "nn>n", "a b ...", func(a, b, _ float64) float64 { return min(a, b) }),
	OpMax:   function("max", "nn>n", "a b ...", func(a, b, _ float64) float64 { return max(a, b) }),
	OpAbs:   function("abs", "n>n", "x", func(x, _, _ float64) float64 { return math.Abs(x) }),
	OpFloor: function("floor", "n>n", "x", func(x, _, _ float64) float64 { return Floor(x) }),
	OpCeil:  function("ceil", "n>n", "x", func(x, _, _ float64) float64 { return Ceil(x) }),
	OpRound: function("round", "n>n", "x", func(x, _, _ float64) float64 { return Round(x) }),
	OpTrunc: function("trunc", "n>n", "x", func(x, _, _ float64) float64 { return math.Trunc(Snap(x)) + 0 }),
	OpClamp: function("clamp", "nnn>n", "x low high", func(x, low, high float64) float64 { return min(max(x, low), high) }),
	OpLerp:  function("lerp", "nnn>n", "a b t", func(a, b, t float64) float64 { return a + float64((b-a)*t) }),
	OpMod:   function("mod", "nn>n", "a b", func(a, b, _ float64) float64 { return mod(a, b) }),
	OpSqrt:  function("sqrt", "n>n", "x", func(x, _, _ float64) float64 { return math.Sqrt(x) }),
	OpExp:   function("exp", "n>n", "x", func(x, _, _ float64) float64 { return math.Exp(x) }),
	OpLn:    function("ln", "n>n", "x", func(x, _, _ float64) float64 { return math.Log(x) }),
	OpLog10: function("log10", "n>n", "x", func(x, _, _ float64) float64 { return Snap(math.Log10(x)) }),
}

func symbolic(name, signature, symbol string, precedence int, eval Func) operator {
	return operator{name: name, signature: signature, symbol: symbol, precedence: precedence, eval: eval}
}

func function(name, signature, params string, eval Func) operator {
	return operator{name: name, signature: signature, params: params, eval: eval}
}

// Func returns the arithmetic of an operation that depends only on its operands, or nil.
// Where there is no answer, as for 1 / 0, the result is not finite and the caller must refuse it.
func (op Op) Func() Func { return operators[op].eval }

// Asset returns the kind of asset that the ID of a node with this operation refers to, or "".
func (op Op) Asset() Kind { return operators[op].asset }

// Words are the names of the operations, in order.
func (Op) Words() []string {
	words := make([]string, OpCount)
	for op := range operators {
		words[op] = operators[op].name
	}
	return words
}

// WellTyped reports whether a node has the operands and the type that its operation needs.
// The operands must be None or valid indexes.
func (f *Formula) WellTyped(node *Node) bool {
	var same *Node
	matches := func(letter byte, n *Node) bool {
		switch letter {
		case '=':
			if same == nil {
				same = n
			}
			return same.Type == n.Type
		case '*', 'k':
			return true
		}
		return letter == "nbt"[n.Type]
	}
	signature := operators[node.Op].signature
	letters, result := signature[:len(signature)-2], signature[len(signature)-1]
	for i, operand := range [...]int32{node.A, node.B, node.C} {
		switch {
		case i >= len(letters) || letters[i] == '?':
			if operand != None {
				return false
			}
		case operand == None:
			if letters[i+1:] != "?" {
				return false
			}
		case !matches(letters[i], &f.Nodes[operand]) || (letters[i] == 'k') != (f.Nodes[operand].Op == OpKey):
			return false
		}
	}
	return matches(result, node) && (node.Side != Item || node.Op == OpHas)
}
