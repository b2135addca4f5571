// Package model is a game with every name resolved: what a bundle holds and what the runtimes run.
//
// A Game is slices of structs. An id is an index into one of those slices, or None. The assets of
// a kind are sorted by the bytes of their names, so ids do not depend on the order of files.
// Nothing changes a Game once it is made, and any number of goroutines may read one.
//
// Scenarios and targets are described here too, but are no part of a Game, because they do not ship.
package model

import (
	"slices"
	"strings"

	"gasctl/model/curve"
	"gasctl/model/formula"
	"gasctl/table"
)

// Each id is an index into the slice of Game that it is named after.
//
//nolint:revive // one comment says it for all
type (
	TagID        int32
	AttributeID  int32
	CurveID      int32
	MagnitudeID  int32
	DamageTypeID int32
	HealTypeID   int32
	EffectID     int32
	AbilityID    int32
	ProfileID    int32
	UnitID       int32
	ItemID       int32
	AffixID      int32
	RarityID     int32
	ContainerID  int32
	LootTableID  int32
	CounterID    int32
	LayerID      int32
	SlotID       int32
	FormulaID    int32
)

// None is the id of something that is absent.
const None = -1

// A Game is everything that ships.
type Game struct {
	Settings
	Group       string  // that it ships to; empty if it is the whole project
	Layers      []Layer // in the order that values pass through them
	Slots       []Slot
	Tags        []Tag
	Attributes  []Attribute
	Curves      []Curve
	Magnitudes  []Magnitude
	DamageTypes []DamageType
	HealTypes   []HealType
	Effects     []Effect
	Abilities   []Ability
	Profiles    []Profile
	Units       []Unit
	Items       []Item
	Affixes     []Affix
	Rarities    []Rarity
	Containers  []Container
	Loot        []LootTable
	Counters    []Counter
	Formulas    []formula.Formula
	Tables      table.Set   // the project's own, by name
	TableInfo   []TableInfo // of those that have a title or an extra
}

// TableInfo is what one of the project's own tables has as an asset.
type TableInfo struct{ Asset }

// Settings are what gasctl.yaml says about the game as a whole.
type Settings struct {
	Name            string
	Life            AttributeID // the pool that damage lowers, or None
	BlocksAbilities []TagID
	Turns           Turns
}

// A Layer is one pass of modifiers over an attribute.
type Layer struct{ Name string }

// A Slot is a kind of place to wear items in.
type Slot struct {
	Name  string
	Count int32
}

// Asset is what every kind has.
type Asset struct {
	Name        string
	Title       string
	Description string
	Extra       []Extra // by key
}

// Extra is a text that a designer passes to the game, such as the name of an icon.
type Extra struct{ Key, Text string }

// Named is an asset of any kind, or a slot.
type Named interface{ AssetName() string }

// AssetName makes every asset Named.
func (a Asset) AssetName() string { return a.Name }

// AssetName makes a slot Named.
func (s Slot) AssetName() string { return s.Name }

// Find returns the id of the asset with that name, or None: Find[EffectID](game.Effects, "Burn").
func Find[ID ~int32, A Named](assets []A, name string) ID {
	i, found := slices.BinarySearchFunc(assets, name, func(a A, name string) int {
		return strings.Compare(a.AssetName(), name)
	})
	if !found {
		return None
	}
	return ID(i)
}

// Names lists the names of assets.
func Names[A Named](assets []A) []string {
	names := make([]string, len(assets))
	for i := range assets {
		names[i] = assets[i].AssetName()
	}
	return names
}

// A Tag is a dotted name such as State.Stunned. Every parent of a tag is a tag too.
type Tag struct {
	Asset
	Parent TagID // a lower id, or None
}

// TagMatches reports whether a tag is the query or lies below it.
func (g *Game) TagMatches(tag, query TagID) bool {
	for tag > query {
		tag = g.Tags[tag].Parent
	}
	return tag == query
}

// AnyTagMatches reports whether any of the tags matches any of the queries.
func (g *Game) AnyTagMatches(tags, queries []TagID) bool {
	for _, tag := range tags {
		for _, query := range queries {
			if g.TagMatches(tag, query) {
				return true
			}
		}
	}
	return false
}

// A Curve is a named curve.
type Curve struct {
	Asset
	curve.Curve
}

// A Magnitude is a named formula. The formulas that use it hold a copy of its nodes, so this is
// only for code that looks it up by name.
type Magnitude struct {
	Asset
	Params []string
	Text   string // in the formula language, spelled in one standard way

	// Formula is the magnitude as an ability would read it, with its params as the variables and
	// captures read at once. It is None if the magnitude needs a name that only its user has, or a
	// parameter that is no number.
	Formula FormulaID
}

// A DamageType turns an amount into the damage that a target takes.
type DamageType struct {
	Asset
	Formula       FormulaID // None leaves the amount as it is
	IgnoresAbsorb bool
}

// A HealType turns an amount into the healing that a target gets.
type HealType struct {
	Asset
	Formula FormulaID // None leaves the amount as it is
}
