package compile

import (
	"maps"
	"slices"

	"gasctl/model"
	"gasctl/schema"
	"gasctl/table"
	"gasctl/validate/internal/index"
)

// Changes say how the project of a revision differs from that of its base.
type Changes struct {
	Base *Program

	revision *Program
	added    []*index.Definition // of the revision
	renamed  []schema.Kind       // those that have gained or lost names

	// These are of the base.
	numbers   []*index.Definition // only numbers differ in these, or the cells of a table
	structure []*index.Definition // anything may differ in these; or they are gone, or broken in either version
	hasTables bool                // whether some table is among them
}

func findChanges(base *Program, c *compiler) *Changes {
	changes := &Changes{Base: base, revision: c.Program}
	for _, kind := range schema.Kinds {
		if !c.SameNames(base.Index, kind) {
			changes.renamed = append(changes.renamed, kind)
			changes.added = append(changes.added, slices.DeleteFunc(slices.Clone(c.Definitions[kind]), func(d *index.Definition) bool { return base.Counterpart(d) != nil })...)
		}
	}
	wasInitial := InitialEffects(base.Project)
	sameInitial := maps.Equal(wasInitial, c.initialEffects)
	for _, old := range base.All() {
		change := changeOf(old, c.Counterpart(old))
		if !sameInitial && old.Kind == schema.Effects && wasInitial[old.Name] != c.initialEffects[old.Name] { // that sets its default layer
			change = inStructure
		}
		if old.Kind == schema.Tables && base.Project.Tables[old.Name] != c.Project.Tables[old.Name] {
			change, changes.hasTables = max(change, inNumbers), true
		}
		switch change {
		case inNumbers:
			changes.numbers = append(changes.numbers, old)
		case inStructure:
			changes.structure = append(changes.structure, old)
		case same:
		}
	}
	changes.addUsersOfNewNames(c)
	return changes
}

// changeOf compares two versions of an asset. The later is nil if it is gone.
func changeOf(old, now *index.Definition) change {
	switch {
	case now == nil || old.Broken || now.Broken || old.Partial != now.Partial:
		return inStructure
	case old.Asset == now.Asset:
		return same
	}
	return compareValues(old.Value, now.Value)
}

// addUsersOfNewNames adds the assets whose formulas have a name that may now mean something else.
func (ch *Changes) addUsersOfNewNames(c *compiler) {
	names := map[string]bool{}
	for _, d := range ch.added {
		names[d.Name] = true
	}
	for _, d := range ch.structure {
		if d.Kind == schema.Magnitudes {
			names[d.Name] = true
		}
	}
	flipped := map[string]bool{}
	unchanged := ch.sameStructure() && ch.Base.Project.Incomplete[schema.Effects] == c.Project.Incomplete[schema.Effects]
	for name, free := range ch.Base.freeNames {
		if unchanged {
			c.freeNames[name] = free
		} else if c.isFreeName(name) != free {
			flipped[name] = true
		}
	}
	if len(names)+len(flipped) == 0 {
		return
	}
	ch.structure = append(ch.structure, ch.Base.Where(func(d *index.Definition) bool {
		return slices.ContainsFunc(d.Unresolved, func(name string) bool { return names[name] || d.Kind == schema.Magnitudes && flipped[name] })
	})...)
}

func (ch *Changes) sameStructure() bool {
	return len(ch.structure)+len(ch.renamed) == 0 && !ch.hasTables
}

// SameReferences reports whether each asset refers to what it did in the base, and none is broken.
func (ch *Changes) SameReferences() bool {
	return ch != nil && ch.sameStructure() && !slices.ContainsFunc(ch.numbers, func(old *index.Definition) bool {
		return len(old.References) != len(ch.revision.Counterpart(old).References) // a new number may name an attribute
	})
}

// Renamed reports whether a kind has gained or lost a name.
func (ch *Changes) Renamed(kind schema.Kind) bool { return slices.Contains(ch.renamed, kind) }

// Affected lists the revision's definitions that have changed, or that use a changed one through references
// that match. match is given the definitions and references of the base.
func (ch *Changes) Affected(match func(*index.Definition, *index.Reference) bool) []*index.Definition {
	affected := slices.Clone(ch.added)
	for _, old := range ch.Base.Dependents(slices.Concat(ch.numbers, ch.structure), match) {
		if d := ch.revision.Counterpart(old); d != nil {
			affected = append(affected, d)
		}
	}
	return affected
}

// stale returns the definitions of the base whose compiled form may be out of date.
func (ch *Changes) stale() map[*index.Definition]bool {
	base, stale := ch.Base, map[*index.Definition]bool{}
	restructured := base.Dependents(ch.structure, func(_ *index.Definition, r *index.Reference) bool { return !r.IsNameInCell() })
	copies := base.Dependents(ch.numbers, func(_ *index.Definition, r *index.Reference) bool { return r.Copies })
	renumbered := base.Dependents(ch.usersOfMovedIDs(), func(_ *index.Definition, r *index.Reference) bool {
		kind := r.To.Kind() // what is copied from other kinds has no ids
		return r.Copies && (kind == schema.Magnitudes || kind == schema.Tables || kind == schema.Profiles)
	})
	for _, d := range slices.Concat(restructured, copies, renumbered) {
		stale[d] = true
	}
	// Effects need the life pool without naming it.
	if life := base.Game.Life; life != model.None && slices.Contains(restructured, base.Definitions[schema.Attributes][life]) {
		for _, d := range base.Definitions[schema.Effects] {
			stale[d] = true
		}
	}
	return stale
}

// usersOfMovedIDs lists the users of each asset whose id has changed. Ids follow the order of names, so
// adding or removing an asset moves those after it.
func (ch *Changes) usersOfMovedIDs() []*index.Definition {
	if ch.renamed == nil {
		return nil
	}
	base := ch.Base
	return base.Where(func(user *index.Definition) bool {
		if user.Kind == schema.Tables && base.Game.Tables[user.ID] != nil && ch.listsRenamedKind(base.Game.Tables[user.ID].Columns) {
			return true
		}
		return slices.ContainsFunc(user.References, func(r index.Reference) bool {
			if !ch.Renamed(r.To.Kind()) {
				return false
			}
			now := ch.revision.Counterpart(base.At(r.To))
			return now == nil || now.Key() != r.To
		})
	})
}

// listsRenamedKind reports whether some column is a ref to a renamed kind. Such a column has all the names of that kind.
func (ch *Changes) listsRenamedKind(columns []*table.Column) bool {
	return slices.ContainsFunc(columns, func(c *table.Column) bool {
		return c.Type == table.Ref && ch.Renamed(schema.Kind(c.To)) || ch.listsRenamedKind(c.Fields)
	})
}
