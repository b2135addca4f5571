// Package hook has the interfaces by which sim/exact takes part in a world of sim/gas, so that the
// rules need not know the solver.
package hook

import (
	"gasctl/model"
	"gasctl/model/formula"
)

// Hooks are those of one world. Each may be nil.
type Hooks struct {
	// FixRolls gives the numbers of an item or affix that has not dropped. The roll is 0 for the
	// least, 0.5 for the mean and 1 for the greatest.
	FixRolls func(bonus *model.Bonus, level int32, roll float64) (FixedBonus, error)

	// Fold is asked about each formula that has a roll. It must be set before anything is linked.
	Fold func(Linker) Folder

	// Checkpoints may change between calls of the world. It needs Fold to be set.
	Checkpoints Checkpoints
}

// A FixedBonus replaces the rolls of an item or affix.
type FixedBonus struct {
	Drop     []float64 // the bonus's variables, for the formulas that are not listed below
	Formulas map[model.FormulaID]FixedFormula
}

// A FixedFormula is a constant, unless it reads the wearer. Then Live calculates it, by writing
// drops into the variables and evaluating the original formula for each.
type FixedFormula struct {
	Constant float64
	Live     func(variables []float64, evaluate func() float64) float64
}

// A Linker is one formula as the rules link it. Its functions read the units and variables of the
// evaluation that is in progress.
type Linker interface {
	Formula() *formula.Formula
	// Node links one node.
	Node(i int32) func() float64
	// Locals are the slots of the formula's steps and sums.
	Locals() []float64
	// Terms counts the terms of all sums in this evaluation, towards their limit.
	Terms() *int
	// Relink gives a Linker for a rewritten copy of the formula.
	Relink(*formula.Formula) Linker

	// Failed reports whether the evaluation has failed.
	Failed() bool
	// TakeFailure clears a failure. The error is nil if the failure only leaves a variable unset.
	TakeFailure() (failed bool, err error)
	// Fail makes an error that TakeFailure gave the world's error again.
	Fail(error)
}

// A Folder evaluates the rolls of one formula together.
type Folder interface {
	// Rolls reports whether a node or one of its operands is a roll.
	Rolls(node int32) bool
	// NewSeries returns a function that evaluates the series of one node.
	NewSeries() func(Series) float64
	// Whole returns a replacement for the evaluation of the whole formula, or nil.
	Whole(root func() float64) func() float64
}

// A Series is parts that roll independently and are joined from the left: the two operands of an
// operation, or the terms of a sum.
type Series struct {
	Count int
	Part  func(k int) float64
	Join  func(x, y float64) float64
}

// Checkpoints hears of the points within an instant at which two outcomes can be compared.
type Checkpoints interface {
	// Reach is called before an application in a list. An error stops the world's call with it.
	Reach(State) error
	// BeginTrigger and EndTrigger surround the application of a trigger.
	BeginTrigger()
	EndTrigger()
}

// A State is a world at a checkpoint.
type State interface {
	// AppendKey appends the world's key and the applications that are still to come. It leaves out
	// what follows a trigger in progress. Each pool counts as having the amount that round gives.
	AppendKey(into []byte, round func(amount, maximum float64) float64) []byte
}
