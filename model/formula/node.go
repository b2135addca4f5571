package formula

import "slices"

// A Formula is a compiled formula: a tree of typed nodes in an array, in which every name is a
// number and every named magnitude is inlined. Operands come before the node that uses them,
// so the last node is the value.
type Formula struct {
	Path   string // where it is written: "effects.Burn.damage"
	Nodes  []Node
	Locals int32 // how many slots its steps and sums use
}

// A Node is one operation. What it does not use is zero, or None for an operand.
type Node struct {
	Op      Op
	Type    Type
	Side    Side    // whose state it reads
	A, B, C int32   // its operands, as indexes into Nodes
	ID      int32   // the row, slot or Input that Op says
	Number  float64 // of OpNumber
	Text    string  // of OpText; the Path of OpLookup and OpColumn
	Stream  uint64  // of a roll: a hash of the formula's path and the roll's place in it
}

// None stands for an operand that a node does not have.
const None = -1

// Type is what a node evaluates to.
type Type uint8

// The types. A Boolean is held as 0 or 1.
const (
	Number Type = iota
	Boolean
	Text
)

// Side says which unit a node reads. In a formula of a unit itself, it is Source.
type Side uint8

// The sides. Item is only asked for its tags.
const (
	Source Side = iota
	Target
	Item
	Subject   // in a trigger: the unit that the event happened to
	Candidate // in the condition of OpCountUnits: each unit in turn
)

// An Input is a built-in name whose value the place that uses the formula supplies.
type Input int32

// The inputs.
const (
	InputRank Input = iota
	InputStacks
	InputTime // seconds
	InputAmount
	InputDealt
	InputAbsorbed
	InputOverkill
	InputX
	InputRate
	InputItemLevel
	InputLevel // where there is no unit: in growth, loot and a target's bounds
	InputCount
)

// Op is what a node does. Bundles store these numbers, so new ones go at the end.
type Op uint8

// The operations.
const (
	OpNumber Op = iota // Number; with Type Boolean, 0 or 1
	OpText             // Text

	OpInput    // the Input ID
	OpVariable // variable ID of the asset: a parameter, a `let` or a capture
	OpColumn   // like OpLookup, in the row that a table's check is asked about; the path starts in column ID
	OpLocal    // slot ID
	OpStep     // evaluates A into slot ID, and evaluates to B

	OpAttribute  // the value of attribute ID
	OpBase       // its base
	OpLevel      // the unit's level
	OpXP         // the unit's experience
	OpPoints     // the upgrade points that the unit has earned
	OpHas        // whether the unit or item has tag ID, or one below it
	OpIs         // whether the executing effect does
	OpStackCount // the stacks of effect ID on the unit, over all its copies
	OpRemaining  // the seconds that the longest-lasting copy of effect ID has left; 0 if there is none
	OpCooldown   // the seconds until the source's ability ID is off cooldown

	OpCurve  // curve ID at A
	OpLookup // the path Text in a row of table ID; the chain A has the row's key and then the path's; B, if any, stands in for a missing value
	OpKey    // a link in a chain of keys: the key A, then the chain B, if any

	OpIf  // A ? B : C, evaluating only the branch taken
	OpAnd // B is evaluated only if A holds
	OpOr  // B is evaluated only if A does not hold
	OpSum // the sum of C, with slot ID going from A up to B in steps of 1

	OpChance  // true with probability A
	OpRoll    // the sum of A dice of B sides
	OpRandInt // a whole number from A to B, both included
	OpRandom  // a number from A up to B

	// The rest are functions of their operands alone; see Op.Func.
	OpNot
	OpEqual // of two numbers, two booleans or two texts
	OpNotEqual
	OpLess
	OpLessEqual
	OpGreater
	OpGreaterEqual
	OpAdd
	OpSubtract
	OpMultiply
	OpDivide
	OpNegate
	OpPow
	OpMin
	OpMax
	OpAbs
	OpFloor
	OpCeil
	OpRound
	OpTrunc
	OpClamp
	OpLerp
	OpMod
	OpSqrt
	OpExp
	OpLn
	OpLog10

	// These read units, as the operations from OpAttribute on do.
	OpPosition   // the unit's place in its side, from 1
	OpCountUnits // how many of the unit's living enemies or allies, as ID says, meet the condition A, if any
	OpCharges    // how many charges the source's ability ID has left

	OpCount
)

// IsRoll reports whether the operation is random.
func (op Op) IsRoll() bool { return op >= OpChance && op <= OpRandom }

// ReadsUnit reports whether the operation reads the state of a unit or an item.
func (op Op) ReadsUnit() bool {
	return op >= OpAttribute && op <= OpCooldown && op != OpIs || op >= OpPosition && op <= OpCharges
}

// ReadsUnit reports whether the node reads the state of the source or the target.
func (n Node) ReadsUnit() bool { return n.Op.ReadsUnit() && n.Side != Item }

// Root is the node that gives the formula's value.
func (f *Formula) Root() *Node { return &f.Nodes[len(f.Nodes)-1] }

// HasRoll reports whether the formula has a roll of its own, apart from those of its variables.
func (f *Formula) HasRoll() bool {
	return slices.ContainsFunc(f.Nodes, func(n Node) bool { return n.Op.IsRoll() })
}

// Conditional says of each node whether it lies in a part that may never be evaluated: a branch,
// the right side of an and or an or, the body of a sum, or what stands in for a missing row.
func (f *Formula) Conditional() []bool {
	conditional := make([]bool, len(f.Nodes))
	for i := len(f.Nodes) - 1; i >= 0; i-- {
		n := &f.Nodes[i]
		chooses := n.Op == OpIf || n.Op == OpAnd || n.Op == OpOr || n.Op == OpLookup || n.Op == OpColumn
		for j, optional := range [...]bool{n.Op == OpCountUnits, chooses, chooses || n.Op == OpSum} {
			if operand := [...]int32{n.A, n.B, n.C}[j]; operand != None {
				conditional[operand] = conditional[i] || optional
			}
		}
	}
	return conditional
}

// Constant returns the formula's value if it is the same everywhere.
func (f *Formula) Constant() (float64, bool) {
	return f.Root().Number, f.Root().Op == OpNumber
}

// The limits on one formula.
const (
	maxNesting  = 200
	maxChain    = 1000      // of magnitudes that each use the next: each is inlined in all before it
	MaxNodes    = 100_000   // with magnitudes inlined
	MaxSumTerms = 1_000_000 // of all sums together, in one evaluation
	MaxDice     = 10_000    // in one roll
)
