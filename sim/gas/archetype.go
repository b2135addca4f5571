package gas

import (
	"cmp"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// An archetype is a linked model.Unit.
type archetype struct {
	*model.Unit
	id      model.UnitID
	path    string
	profile *model.Profile

	stats     []*stat             // by attribute; shared with the defaults unless they differ
	differing []model.AttributeID // whose stats differ
	growth    expr
	points    pointTotals
	readers   []statReader
	reads     facts.Set // all that the readers read

	initial   []application
	abilities []abilitySlot
}

// A stat is an attribute of one archetype.
type stat struct {
	start, rate *expr
	dependents  []model.AttributeID // whose own formulas read it
	isMaximum   bool                // of a pool
}

// A statReader is an attribute whose own formulas read something other than attributes, such as the level.
type statReader struct {
	attribute model.AttributeID
	reads     facts.Set
}

var noProfile = model.Profile{PointsPerLevel: 1, PointsAtLevel: model.None, Growth: model.None, FullStatsEffect: model.None, DeathEffect: model.None}

// addDependencies has an attribute invalidated by some facts, and by all that some formulas read.
func (l *library) addDependencies(k *archetype, id model.AttributeID, reads facts.Set, formulas ...*expr) {
	for _, e := range formulas {
		if e.isConstant() {
			continue
		}
		reads |= e.reads.Any() &^ facts.Attributes
		for _, n := range e.linker.formula.Nodes {
			if n.Op == formula.OpAttribute || n.Op == formula.OpBase {
				s := l.ownStat(k, model.AttributeID(n.ID))
				s.dependents, l.attributes[n.ID].isRead = append(s.dependents, id), true
			}
		}
	}
	if reads != 0 {
		k.readers, k.reads = append(k.readers, statReader{id, reads}), k.reads|reads
	}
}

// ownStat returns a stat that the archetype may change, by copying the default's on first use.
func (l *library) ownStat(k *archetype, id model.AttributeID) *stat {
	if k != &l.defaults && k.stats[id] == l.defaults.stats[id] {
		own := *k.stats[id]
		own.dependents = slices.Clip(own.dependents)
		k.stats[id], k.differing = &own, append(k.differing, id)
	}
	return k.stats[id]
}

// archetype links a unit. The id model.None stands for a unit of a save that the game no longer has.
func (l *library) archetype(id model.UnitID) *archetype {
	if k := l.archetypes[id]; k != nil {
		return k
	}
	if l.attributes == nil {
		l.linkShared()
	}
	game, def, own := l.w.game, &model.Unit{Profile: model.None}, scope{w: l.w, ownUnit: true}
	if id != model.None {
		def = &game.Units[id]
	}
	k := &archetype{
		Unit: def, id: id, path: "units." + def.Name, profile: &noProfile,
		stats: slices.Clone(l.defaults.stats), readers: slices.Clip(l.defaults.readers), reads: l.defaults.reads,
	}
	if k.Profile != model.None {
		k.profile = &game.Profiles[k.Profile]
	}
	k.growth, k.initial = own.link(k.profile.Growth), scope{w: l.w}.linkApplications(k.profile.InitialEffects)
	k.points.perLevel = scope{w: l.w}.link(k.profile.PointsAtLevel)
	for _, s := range k.Stats {
		start := own.link(s.Value)
		l.ownStat(k, s.Attribute).start = &start
		l.addDependencies(k, s.Attribute, 0, &start)
	}
	for _, s := range k.Growth {
		rate := own.link(s.Value)
		l.ownStat(k, s.Attribute).rate = &rate
		l.addDependencies(k, s.Attribute, facts.Level, &rate, &k.growth)
	}
	// A unit's list of abilities never grows once it is made, so an Action can point into it.
	k.addAbilities(1, slices.Concat(k.profile.Abilities, k.Abilities)...)
	k.addAbilities(0, k.Learn...)
	put(&l.archetypes, id, k)
	return k
}

func (k *archetype) addAbilities(rank int32, ids ...model.AbilityID) {
	for _, id := range ids {
		if !slices.ContainsFunc(k.abilities, func(s abilitySlot) bool { return s.id == id }) {
			k.abilities = append(k.abilities, abilitySlot{id: id, rank: rank, usedAt: -1})
		}
	}
}

// maxLevel is math.MaxInt32 if the profile has none.
func (k *archetype) maxLevel() int32 { return cmp.Or(k.profile.MaxLevel, math.MaxInt32) }
