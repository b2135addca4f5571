package model

import (
	"slices"

	"gasctl/model/graph"
)

// An Economy describes how people play a game. It does not ship, so it holds its own formulas.
type Economy struct {
	Activities []Activity // by name; one with `each` is here once for each of those names, in their order
	Players    []Player   // by name

	// These compile a text from the command line. The source names it in their diagnostics: "--start".
	Condition func(source, text string) (*PlayerFormula, error)
	Quantity  func(source, name string) (Quantity, error)
}

// Named returns the activities that a name stands for: one, or several if it has `each`, or none.
func (e *Economy) Named(name string) []Activity {
	first := int(Find[int32](e.Activities, name))
	if first == None {
		return nil
	}
	end := first
	for end < len(e.Activities) && e.Activities[end].Name == name {
		end++
	}
	return e.Activities[first:end]
}

// Player returns the player of a name, or nil.
func (e *Economy) Player(name string) *Player {
	if i := Find[int32](e.Players, name); i != None {
		return &e.Players[i]
	}
	return nil
}

// An Activity is something that a player does. A formula that is left out is nil.
type Activity struct {
	Asset
	Each string // what {each} stands for, or ""

	If, Limit, Tries, Minutes *PlayerFormula
	Per                       int32 // the days in a period of Limit, or Ever

	Cost, Gain, Set Amounts
	Fight           *Template[*Scenario]
	Loot            []*Template[LootTableID] // a name that comes to "" gives None
	With            []ActivityArgument
	Level           *PlayerFormula // of the loot; nil is the player's

	LootTables []LootTableID // all that Loot can name, without those nested in them
	Changes    []Quantity    // sorted: all that it can spend, gain or set, through its loot too
}

// Ever is the Per of a limit that is never renewed.
const Ever = 0

// An ActivityArgument gives a parameter to those of an activity's loot tables that have it.
type ActivityArgument struct {
	Param string
	Value *PlayerFormula
}

// A Template is a value whose text has placeholders, which are formulas in braces: "Knight@{level}".
type Template[T any] struct {
	Path         string
	Placeholders []*PlayerFormula // each gives a number or a text

	// Known is the value if there are no placeholders. Otherwise it has the parts that are known
	// before any play: a level that is a placeholder is 1, and an id that depends on one is None.
	Known T

	// Fill compiles the value with a text for each placeholder. Goroutines may call it at once.
	// Its error is one of the runtime.
	Fill func(texts []string) (T, error)
}

// Label is the activity's name in a message: "Train" or "Train for Knight".
func (a *Activity) Label() string {
	if a.Each == "" {
		return a.Name
	}
	return a.Name + " for " + a.Each
}

// OutcomeFormulas lists the formulas that decide what one try costs and gives.
func (a *Activity) OutcomeFormulas() []*PlayerFormula {
	all := slices.Concat(a.Cost.formulas(), a.Gain.formulas(), a.Set.formulas())
	if a.Fight != nil {
		all = append(all, a.Fight.Placeholders...)
	}
	for _, loot := range a.Loot {
		all = append(all, loot.Placeholders...)
	}
	for _, argument := range a.With {
		all = append(all, argument.Value)
	}
	if a.Level != nil {
		all = append(all, a.Level)
	}
	return all
}

// LootActivity returns an activity that only rolls a loot table.
func (g *Game) LootActivity(id LootTableID) *Activity {
	tables := []LootTableID{id}
	return &Activity{
		Asset: g.Loot[id].Asset, Loot: []*Template[LootTableID]{{Path: "loot." + g.Loot[id].Name, Known: id}},
		LootTables: tables, Changes: SortedQuantities(g.LootChanges(tables)),
	}
}

// LootChanges lists the items and counters that some loot tables, and those nested in them, can change. One may appear twice.
func (g *Game) LootChanges(tables []LootTableID) (all []Quantity) {
	for _, id := range graph.Reachable(tables, g.NestedLoot) {
		for entry := range g.Loot[id].AllEntries() {
			all = append(all, OfItem(entry.Item), OfCounter(entry.Pity.Counter))
			for _, change := range slices.Concat(entry.Gain, entry.Set) {
				all = append(all, OfCounter(change.Counter))
			}
		}
	}
	return slices.DeleteFunc(all, func(q Quantity) bool { return q.ID == None })
}

// A Player is one way to play the game.
type Player struct {
	Asset
	Profile    ProfileID
	Start      Amounts
	Minutes    *PlayerFormula // in each day; nil is no limit
	Routine    []RoutineStep
	Milestones []Milestone // as written
}

// A RoutineStep is an activity that a player does when it is possible and the condition, if any, holds.
type RoutineStep struct {
	Activity *Activity
	If       *PlayerFormula
}

// A Milestone is a named condition.
type Milestone struct {
	Name      string
	Condition *PlayerFormula
}

// Activities lists those of the routine, each once, in the order that they first appear.
func (p *Player) Activities() (all []*Activity) {
	seen := map[*Activity]bool{}
	for _, step := range p.Routine {
		if !seen[step.Activity] {
			seen[step.Activity], all = true, append(all, step.Activity)
		}
	}
	return all
}
