// Package study defines what a study is, and runs one.
//
// A study is a question about a game, such as a fight or the odds of a loot table. Each has a
// package below this one, which exports a Definition, and a line in package registry. From that it
// gets a command, sweeps, shards, charts and, if it asks for them, targets and pages.
//
// A study turns a Call into a Plan, which is a list of cells. A Cell is one independent part of the
// answer, such as one level. It is solved exactly if that is possible, and sampled if not.
package study

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/sample"
	"gasctl/table"
)

// A Definition is all that the rest of gasctl knows about a study.
type Definition struct {
	// The command. The first word of Use is the study's name, and the placeholders in it drive completion.
	Use, Short, Long, Example string
	MinArgs, MaxArgs          int  // MaxArgs may be Unlimited
	TopLevel                  bool // whether the command stands beside `simulate`, and not below it
	Sampled                   bool // whether it takes --runs, --error, --seed and --workers
	Adaptive                  bool // whether its cells are Adaptive

	// ReadsNamed is set if it reads only the assets that its arguments and flags name, and what those use.
	ReadsNamed bool
	// Candidates has the exceptions: for a flag, or "" for the arguments, the kind whose assets are all taken if it is not given.
	Candidates map[string]schema.Kind

	// Flags declares the study's own flags. The Planner that it returns reads their values.
	Flags func(*pflag.FlagSet) Planner

	// The rest is optional.
	Summarize   func(*results.Result) // adds tables that are made from the rows of all cells, sweeps and shards
	Answer      func(*results.Result) // then says in words what those rows show
	Reporter    Reporter              // a value of the type that its Divisible or Adaptive cells return
	Target      *Target
	Pages       []Page
	Comparisons []Comparison
	Form        *Form
}

// Unlimited is the MaxArgs of a study that takes any number of arguments.
const Unlimited = math.MaxInt

// Name is the name of the study's command.
func (d *Definition) Name() string { return strings.Fields(d.Use)[0] }

// A Planner reads a call. A sweep calls it for several points at once, so it must not change its flags.
type Planner func(context.Context, *Call) (*Plan, error)

// A Target lets the project's targets bound the figures of a study.
type Target struct {
	// Field names the study in a target, and holds its arguments.
	Field string
	// Schema is the JSON Schema properties of those of its fields that schema/targets.json lacks.
	// The annotation x-study on Field says which arguments and options it takes.
	Schema string

	// Cell returns the study at one level, or for 0, at its default. It must not play anything,
	// because every validation calls it.
	Cell func(q *Question, level int32) (Cell, error)

	// The rest is optional.
	Levels     func(*Question) ([]int32, error)                       // that are checked if the target names none
	Choices    func(q *Question, column string) []string              // the texts that a key column can hold; nil if they are not known
	CanOccur   func(*Question) error                                  // says why the picked rows can never exist
	LineUp     func(*Question) []model.Loadout                        // if it is not Question.LineUp
	ReadsAll   bool                                                   // whether it reads assets that the target does not refer to, so that `diff` always plays both versions
	Panel      func(q *Question, level int32, o sample.Options) Panel // if the target's page is to show the whole result of the study; it leaves Result empty
	OfScenario []string                                               // the figures that `diff` compares for each scenario
}

// A Question is what a target asks of one game.
type Question struct {
	model.Target
	Game    *model.Game
	Written *value.Node            // the target's fields; nil for a scenario in `diff`
	Table   string                 // the table that is read
	Picks   map[string]table.Value // the values in `where`, by column
}

// LineUp lists all loadouts that the target names.
func (q *Question) LineUp() []model.Loadout { return slices.Concat(q.Scenario.LineUp(), q.Loadouts) }

// A Page shows a study on the report's page of each asset of a kind.
type Page struct {
	Kind schema.Kind

	// In both functions, the call's one argument is the asset's name.
	Shows func(*Call) bool // nil if every asset has the panel
	Panel func(context.Context, *Call) (Panel, error)
}

// A Panel is one result on a page.
type Panel struct {
	About   locale.Message
	Command string // that gives the same figures
	Result  *results.Result
}
