package study

import (
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/schema"
)

// A Form lets the live page set up a study from lists. The page makes a command line of it, which
// the study's own flags then read.
type Form struct {
	Title    locale.Message // "Fight"
	Question locale.Message // what the study answers

	// Inputs are the arguments, in their order, and the flags whose values are chosen from lists.
	// Every other flag of the study gets a plain box.
	Inputs []Input

	// Expect returns bounds that a result meets with room to spare, so that it can be saved as a target. It may be nil.
	Expect func(*results.Result) []Bound
}

// An Input is one argument or flag of a Form.
type Input struct {
	Label locale.Message
	Flag  string // without its dashes; "" for an argument
	Entry Entry
	Count Count

	// Default says what leaving the input empty means. If it is zero, the input is required.
	Default locale.Message
	// Mode, unless it is zero, names one of several ways to fill in the form. Only the inputs of the chosen one count.
	Mode locale.Message

	// Advanced is set for an input that few need. The page shows it under "More options".
	Advanced bool

	// Choices lists the names that an entry may have.
	Choices func(*Call) []Choice
	// ReadsArguments is set if the choices depend on the call's arguments, which may still be missing or wrong.
	ReadsArguments bool
}

// An Entry says what is written with a chosen name.
type Entry string

// The entries.
const (
	NameEntry      Entry = "name"      // Pull
	LevelEntry     Entry = "level"     // Sword@7
	LoadoutEntry   Entry = "loadout"   // Pyra@6+Staff
	AmountEntry    Entry = "amount"    // Gold=500
	ConditionEntry Entry = "condition" // Gold >= 500
)

// A Count says how many entries an Input takes, and how several are written.
type Count string

// The counts.
const (
	One      Count = ""
	Joined   Count = "joined"   // in one word, with commas
	Repeated Count = "repeated" // the argument or the flag is given once for each
)

// A Choice is one line of a list.
type Choice struct {
	Value string      // as the command line writes it
	Kind  schema.Kind // of its asset, if it has one
	Name  string
	Title locale.Message
}

// A Bound is the range that a target expects of a column. It is NaN if the result has no value there.
type Bound struct {
	Column *results.Column
	results.Range
}
