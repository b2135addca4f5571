package model

// An Attribute is a number that every unit has. Its formulas read the unit as formula.Source.
type Attribute struct {
	Asset
	Default  FormulaID // None is 0, or for a pool, full
	Min, Max FormulaID
	Round    Rounding

	// Pool is the attribute that holds this one's maximum, or None if this is no pool.
	Pool        AttributeID
	OnMaxChange MaxChange
	FullTag     TagID
	EmptyTag    TagID
	Shared      bool // whether a whole side has one amount
}

// IsPool reports whether the attribute is an amount between 0 and a maximum.
func (a *Attribute) IsPool() bool { return a.Pool != None }

// Rounding is how an attribute's value is made whole.
type Rounding uint8

// The roundings.
const (
	RoundNone Rounding = iota
	RoundFloor
	RoundCeil
	RoundNearest
)

// Words are the names of the values, in order.
func (Rounding) Words() []string { return []string{"none", "floor", "ceil", "nearest"} }

// MaxChange is what a pool does when its maximum changes.
type MaxChange uint8

// The ways to follow a maximum.
const (
	KeepRatio MaxChange = iota
	KeepMissing
	KeepAmount
)

// Words are the names of the values, in order.
func (MaxChange) Words() []string { return []string{"keep_ratio", "keep_missing", "clamp"} }

// A Modifier changes one attribute.
type Modifier struct {
	Attribute AttributeID
	Op        Op
	Layer     LayerID // never None: the default is filled in
	Magnitude FormulaID

	// Held says that it counts towards the value while its effect or item lasts; its formula then
	// has no rolls. Otherwise it changes the base at each execution.
	Held bool
}

// Op is how a modifier combines with a value.
type Op uint8

// The operations.
const (
	Add Op = iota
	Percent
	Compound
	Divide
	AddFinal
	Override
)

// Words are the names of the values, in order.
func (Op) Words() []string {
	return []string{"add", "percent", "compound", "divide", "add_final", "override"}
}
