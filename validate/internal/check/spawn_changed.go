package check

import (
	"slices"

	"gasctl/model"
	"gasctl/schema"
	"gasctl/validate/internal/compile"
	"gasctl/validate/internal/index"
)

// UnitsToSpawn returns a function that reports whether a unit must be spawned again, because the changes may affect it.
// If costs is set, a change to the costs of its abilities counts too. If changes is nil, every unit must.
func UnitsToSpawn(p *compile.Program, changes *compile.Changes, costs bool) func(*index.Definition) bool {
	every := func(*index.Definition) bool { return true }
	if changes == nil || changes.Renamed(schema.Attributes) {
		return every
	}
	base := changes.Base
	// A tainted attribute loses its formulas; see NewUnitChecker.
	if !slices.EqualFunc(base.Definitions[schema.Attributes], p.Definitions[schema.Attributes], func(a, b *index.Definition) bool { return a.Tainted == b.Tainted }) {
		return every
	}
	due := map[*index.Definition]bool{}
	for _, d := range changes.Affected(func(user *index.Definition, r *index.Reference) bool { return actsOnSpawning(base, p, user, r, costs) }) {
		if d.Kind == schema.Attributes || d == p.Settings { // every unit has these, though it need not name any
			return every
		}
		due[d] = true
	}
	return func(d *index.Definition) bool {
		old := base.Counterpart(d)
		return due[d] || old.Recheck || old.Tainted
	}
}

// actsOnSpawning reports whether a change can pass through a reference of the base to a bare unit. Such a unit uses no ability.
func actsOnSpawning(base, p *compile.Program, user *index.Definition, r *index.Reference, costs bool) bool {
	switch kind := r.To.Kind(); {
	case r.Role == index.Check, r.IsNameInCell(), kind == schema.Attributes:
		return false
	case user.Kind == schema.Abilities && kind == schema.Effects:
		return base.Game.Abilities[user.ID].Passive
	case kind != schema.Abilities || user.Kind != schema.Units && user.Kind != schema.Profiles:
		return true
	}
	old := base.At(r.To)
	now := p.Counterpart(old)
	if now == nil {
		return true
	}
	was, is := &base.Game.Abilities[old.ID], &p.Game.Abilities[now.ID]
	acts := func(a *model.Ability) bool { return a.Passive || costs && len(a.Cost) > 0 }
	return acts(was) || acts(is) || was.MaxRank != is.MaxRank || was.Charges != is.Charges
}

// SpawnChanged checks the units that some changes can affect.
func SpawnChanged(p *compile.Program, changes *compile.Changes) {
	checker, isDue := NewUnitChecker(p), UnitsToSpawn(p, changes, false)
	for _, d := range p.Definitions[schema.Units] {
		if !d.Tainted && isDue(d) {
			checker.Check(d, nil)
		}
	}
}
