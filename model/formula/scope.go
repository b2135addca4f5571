package formula

import "gasctl/table"

// Kind is a kind of asset that a formula can name. It is spelled as the key in YAML is.
type Kind string

// The kinds. Rows stands for the rows of a table, whose name is then the Fault's.
const (
	Attributes Kind = "attributes"
	Tags       Kind = "tags"
	Effects    Kind = "effects"
	Abilities  Kind = "abilities"
	Curves     Kind = "curves"
	Magnitudes Kind = "magnitudes"
	Counters   Kind = "counters"
	Items      Kind = "items"
	Tables     Kind = "tables"
	Rows       Kind = "rows"
	Columns    Kind = "columns"
)

// Names finds a game's assets.
type Names interface {
	// Find returns an asset's id.
	Find(kind Kind, name string) (id int32, found bool)
	// Magnitude returns a named magnitude.
	Magnitude(id int32) *Magnitude
	// Table returns a table, or nil if its faults have been reported.
	Table(id int32) *table.Table
}

// Variables are those of the asset that a formula is part of.
type Variables interface {
	// Variable returns a parameter or a `let`. Its id is None if its faults have been reported.
	Variable(name string) (id int32, of Type, found bool)
	// VariableNames lists them, for suggestions.
	VariableNames() []string
	// Lift makes a part of a formula a variable, or says in a sentence why it cannot be one.
	Lift(why Lifted, part Formula) (id int32, refusal string)
}

// Lifted says why a part of a formula is moved into a variable.
type Lifted uint8

// The reasons.
const (
	LiftedOnApply Lifted = iota
	LiftedOnCreate
	LiftedRoll
)

// A Scope is what the place of a formula lets it read.
type Scope struct {
	Names Names
	Texts TextIndex
	Path  string
	Place string // for messages: "a curve"

	Units      Units
	Inputs     Inputs
	Rolls      Timing
	Captures   Timing
	HasIs      bool // is(Tag)
	HasItem    bool // has(item, Tag)
	HasSubject bool // subject.Attribute

	Variables Variables    // nil if there are none
	Row       *table.Table // whose columns are read by bare name

	// Quantities are the kinds whose assets are read by bare name, as the number that a player has.
	// QuantityVariable returns the variable that holds that number.
	Quantities       []Kind
	QuantityVariable func(kind Kind, id int32) int32
	Player           Player // nil unless xp, day and owned(...) can be read

	// IsFreeName is set while a named magnitude is checked on its own. The magnitude may then read
	// names that its users supply. IsFreeName says whether any user has such a variable or column.
	IsFreeName func(name string) bool
}

// Units says which units a formula reads.
type Units uint8

// The choices.
const (
	NoUnit   Units = iota
	OwnUnit        // its attributes and level, by bare name
	TwoUnits       // source and target, with their tags and effects
)

// Timing says when rolls or captures are evaluated.
type Timing uint8

// The timings.
const (
	Never     Timing = iota
	InPlace          // with the rest of the formula
	Separated        // as a variable
)

// Inputs is a set of Input.
type Inputs uint16

// InputsOf returns the set of these.
func InputsOf(inputs ...Input) Inputs {
	var set Inputs
	for _, input := range inputs {
		set |= 1 << input
	}
	return set
}

// Has reports whether the set holds the input.
func (s Inputs) Has(input Input) bool { return s&(1<<input) != 0 }

var inputNames = [InputCount]string{
	InputRank: "rank", InputStacks: "stacks", InputTime: "time", InputAmount: "amount",
	InputDealt: "dealt", InputAbsorbed: "absorbed", InputOverkill: "overkill",
	InputX: "x", InputRate: "rate", InputItemLevel: "item_level", InputLevel: "level",
}

// String is the name that formulas use.
func (i Input) String() string { return inputNames[i] }

// String is the name that formulas use.
func (s Side) String() string { return [...]string{"source", "target", "item", "subject", "target"}[s] }

// String is how a message calls a value of the type.
func (t Type) String() string { return [...]string{"a number", "true or false", "text", "anything"}[t] }

// anyType is the type of a part that has an error or is not known yet. It fits everywhere, so that one fault does not cause others.
const anyType = Text + 1
