package model

// Stacking says what happens when an effect is applied to a unit that already has it.
type Stacking struct {
	By       StackBy
	Limit    int32 // 0 is none
	Duration StackDuration
	Period   StackPeriod
	Expire   StackExpiry
	AtLimit  AtLimit
	OnFull   []Application
	Scale    bool // whether magnitudes count once for each stack

	CarryOver FormulaID // the share of the new duration that a refresh may keep of the time left
}

// StackBy says which applications share a stack.
type StackBy uint8

// With NoStacking, each application is a copy of its own.
const (
	NoStacking StackBy = iota
	ByTarget
	BySource
)

// Words are the names of the values, in order.
func (StackBy) Words() []string { return []string{"none", "target", "source"} }

// StackDuration is what a new stack does to the time that is left.
type StackDuration uint8

// The policies.
const (
	RefreshDuration StackDuration = iota
	KeepDuration
	ExtendDuration
)

// Words are the names of the values, in order.
func (StackDuration) Words() []string { return []string{"refresh", "keep", "extend"} }

// StackPeriod is what a new stack does to the next tick.
type StackPeriod uint8

// The policies.
const (
	KeepPeriod StackPeriod = iota
	ResetPeriod
)

// Words are the names of the values, in order.
func (StackPeriod) Words() []string { return []string{"keep", "reset"} }

// StackExpiry is how many stacks end when the time runs out.
type StackExpiry uint8

// The policies.
const (
	ExpireAll StackExpiry = iota
	ExpireOne
)

// Words are the names of the values, in order.
func (StackExpiry) Words() []string { return []string{"all", "one"} }

// AtLimit is what an application beyond the limit does.
type AtLimit uint8

// The policies.
const (
	RefreshAtLimit AtLimit = iota
	DenyAtLimit
)

// Words are the names of the values, in order.
func (AtLimit) Words() []string { return []string{"refresh", "deny"} }
