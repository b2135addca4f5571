package schema

import "strings"

// A Kind is a sort of asset: a top-level key of a YAML file, and the name of a sheet.
type Kind string

// The kinds.
const (
	Tags        Kind = "tags"
	Attributes  Kind = "attributes"
	Curves      Kind = "curves"
	Magnitudes  Kind = "magnitudes"
	DamageTypes Kind = "damage_types"
	HealTypes   Kind = "heal_types"
	Effects     Kind = "effects"
	Abilities   Kind = "abilities"
	Profiles    Kind = "profiles"
	Units       Kind = "units"
	Items       Kind = "items"
	Affixes     Kind = "affixes"
	Rarities    Kind = "rarities"
	Containers  Kind = "containers"
	Loot        Kind = "loot"
	Counters    Kind = "counters"
	Types       Kind = "types"
	Tables      Kind = "tables"
	Scenarios   Kind = "scenarios"
	Activities  Kind = "activities"
	Players     Kind = "players"
	Targets     Kind = "targets"
)

// Kinds lists them all, in the order that the manual does.
var Kinds = []Kind{
	Tags, Attributes, Curves, Magnitudes, DamageTypes, HealTypes, Effects, Abilities, Profiles, Units, Items,
	Affixes, Rarities, Containers, Loot, Counters, Types, Tables, Scenarios, Activities, Players, Targets,
}

// IsForStudies reports whether the kind describes what to simulate, and so is in no bundle.
func (k Kind) IsForStudies() bool {
	return k == Scenarios || k == Activities || k == Players || k == Targets
}

// Noun is how a message calls one asset of the kind: "damage type".
func (k Kind) Noun() string {
	switch k {
	case Affixes:
		return "affix"
	case Loot:
		return "loot table"
	default:
	}
	noun := strings.ReplaceAll(string(k), "_", " ")
	if stem, ok := strings.CutSuffix(noun, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(noun, "s")
}

// KindNames returns the names of Kinds.
func KindNames() []string {
	names := make([]string, len(Kinds))
	for i, kind := range Kinds {
		names[i] = string(kind)
	}
	return names
}
