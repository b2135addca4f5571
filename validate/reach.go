package validate

import (
	"slices"

	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/validate/internal/compile"
	"gasctl/validate/internal/index"
)

// Most assets act only where something names them. These are the exceptions.
var (
	// globalKinds can act on anything: every unit has every attribute, and a table does not refer to its types.
	// The empty kind is the settings.
	globalKinds = []schema.Kind{"", schema.Attributes, schema.Types}

	// unnamedUsers gives, for a kind, the kinds that can use its assets without naming them.
	unnamedUsers = map[schema.Kind][]schema.Kind{
		schema.Affixes:    {schema.Rarities},
		schema.Counters:   {schema.Activities, schema.Players},
		schema.Containers: {schema.Activities, schema.Players},
	}
)

// Fields that no study reads, or whose effect is already in the other values.
var (
	inertFields   = []string{"title", "description", "extra", "allow", "only", "always_ship", "extends"}
	inertSettings = append([]string{"name", "language", "groups", "warnings"}, loader.ReadingSettings...)
)

// A Reach is the assets that the differences between two versions of a project can act on. Any other asset does
// the same in both versions, given the same rolls.
type Reach struct {
	all   bool
	names map[schema.Kind]map[string]bool
}

// ReachOf compares two versions. Neither may have errors or be a bundle. changedRows has the tables whose rows differ.
func ReachOf(before, after *Result, changedRows map[string]bool) Reach {
	r := Reach{names: map[schema.Kind]map[string]bool{}}
	// What has been removed has users only in the earlier version, and what has been added only in the later.
	for _, versions := range [][2]*compile.Program{{before.program, after.program}, {after.program, before.program}} {
		p := versions[0]
		for _, d := range graph.Reachable(differing(p, versions[1], changedRows), func(d *index.Definition) []*index.Definition { return affectedUsers(p, d) }) {
			if slices.Contains(globalKinds, d.Kind) {
				return Reach{all: true}
			}
			if r.names[d.Kind] == nil {
				r.names[d.Kind] = map[string]bool{}
			}
			r.names[d.Kind][d.Name] = true
		}
	}
	return r
}

// Has reports whether an asset is reached.
func (r Reach) Has(kind schema.Kind, name string) bool { return r.all || r.names[kind][name] }

// HasPartOfGame reports whether anything is reached that is not only for studies.
func (r Reach) HasPartOfGame() bool {
	return r.all || slices.ContainsFunc(schema.Kinds, func(kind schema.Kind) bool { return !kind.IsForStudies() && r.names[kind] != nil })
}

// differing lists the definitions of p that another version lacks, or has with other values.
func differing(p, other *compile.Program, changedRows map[string]bool) []*index.Definition {
	initial, otherInitial := compile.InitialEffects(p.Project), compile.InitialEffects(other.Project)
	return p.Where(func(d *index.Definition) bool {
		switch counterpart := other.Counterpart(d); {
		case counterpart == nil, d.Kind == schema.Tables && changedRows[d.Name]:
			return true
		case d.Kind == schema.Effects && initial[d.Name] != otherInitial[d.Name]: // that sets its default layer
			return true
		case d == p.Settings:
			return differApartFrom(inertSettings, d.Value, counterpart.Value)
		default:
			return differApartFrom(inertFields, d.Value, counterpart.Value)
		}
	})
}

func differApartFrom(fields []string, a, b *value.Node) bool {
	if a == b {
		return false
	}
	for _, field := range fields {
		a, b = a.With(value.Field{Key: field}), b.With(value.Field{Key: field})
	}
	return !compile.SameValue(a, b)
}

// affectedUsers lists the assets whose behaviour depends directly on used. Two kinds of reference do not count:
// a table's checks never run in a game, and a cell that names an asset holds nothing else of it.
func affectedUsers(p *compile.Program, used *index.Definition) []*index.Definition {
	users := p.Users(used, func(_ *index.Definition, r *index.Reference) bool { return r.Role != index.Check && !r.IsNameInCell() })
	for _, kind := range unnamedUsers[used.Kind] {
		users = append(users, p.Definitions[kind]...)
	}
	return users
}
