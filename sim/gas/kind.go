package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// A kind is a linked model.Unit.
type kind struct {
	*model.Unit
	id      model.UnitID
	path    string
	profile *model.Profile

	stats     []*stat             // by attribute; shared with the world's bare kind, unless they differ
	own       []model.AttributeID // whose stats differ
	growth    expr
	followers []follower
	watched   facts.Set // by them

	initial   *application
	abilities []abilityState
}

// A stat is an attribute of one kind.
type stat struct {
	start, rate *expr
	followers   []model.AttributeID // whose own formulas read it
	isMaximum   bool                // of a pool
}

// A follower is an attribute whose own formulas read something other than attributes, such as the level.
type follower struct {
	attribute model.AttributeID
	reads     facts.Set
}

var (
	bareProfile = model.Profile{PointsPerLevel: 1, Growth: model.None, FullStatsEffect: model.None, DeathEffect: model.None}
	ownUnit     = scope{ownUnit: true}
)

// linkAttributes does once what all kinds share, so that a game's many attributes cost a kind or a
// unit little more than a copy.
func (w *World) linkAttributes() {
	count, k := len(w.game.Attributes), &w.bare
	w.attributes, w.fresh, k.stats = make([]attribute, count), make([]attributeState, count), make([]*stat, count)
	stats := make([]stat, count)
	for id := range stats {
		stats[id].start, k.stats[id] = &w.attributes[id].start, &stats[id]
	}
	blank := Unit{w: w, kind: k, values: w.fresh}
	for id := range model.AttributeID(count) {
		a, def := &w.attributes[id], &w.game.Attributes[id]
		a.Attribute, a.pool = def, -1
		a.start, a.min, a.max = w.link(def.Default, ownUnit), w.link(def.Min, ownUnit), w.link(def.Max, ownUnit)
		a.limited = a.min.given() || a.max.given() || def.Round != model.RoundNone
		w.follow(k, id, &a.start, &a.min, &a.max)
		switch {
		case def.IsPool():
			a.pool, w.pools = len(w.pools), append(w.pools, id)
			stats[def.Pool].isMaximum, stats[def.Pool].followers = true, append(stats[def.Pool].followers, id)
		case a.start.run == nil && a.min.run == nil && a.max.run == nil && !w.plain:
			blank.value(id)
		}
	}
}

// follow has an attribute worked out again whenever something changes that its formulas read.
func (w *World) follow(k *kind, id model.AttributeID, formulas ...*expr) {
	var others facts.Set
	for _, e := range formulas {
		if e.run == nil {
			continue
		}
		others |= e.reads.Any() &^ facts.Attributes
		for _, n := range e.linker.formula.Nodes {
			if n.Op == formula.OpAttribute || n.Op == formula.OpBase {
				s := w.ownStat(k, model.AttributeID(n.ID))
				s.followers = append(s.followers, id)
			}
		}
	}
	k.addFollower(id, others)
}

func (k *kind) addFollower(id model.AttributeID, reads facts.Set) {
	if reads != 0 {
		k.followers, k.watched = append(k.followers, follower{id, reads}), k.watched|reads
	}
}

// ownStat returns a stat that the kind may change.
func (w *World) ownStat(k *kind, id model.AttributeID) *stat {
	if k != &w.bare && k.stats[id] == w.bare.stats[id] {
		own := *k.stats[id]
		own.followers = slices.Clip(own.followers)
		k.stats[id], k.own = &own, append(k.own, id)
	}
	return k.stats[id]
}

func (w *World) kindOf(id model.UnitID) *kind {
	if k := w.kinds[id]; k != nil {
		return k
	}
	if w.attributes == nil {
		w.linkAttributes()
	}
	def := &model.Unit{Profile: model.None} // stands for a unit of a save that the game no longer has
	if id != model.None {
		def = &w.game.Units[id]
	}
	k := &kind{
		Unit: def, id: id, path: "units." + def.Name, profile: &bareProfile,
		stats: slices.Clone(w.bare.stats), followers: slices.Clip(w.bare.followers), watched: w.bare.watched,
	}
	if k.Profile != model.None {
		k.profile = &w.game.Profiles[k.Profile]
	}
	k.growth = w.link(k.profile.Growth, ownUnit)
	k.initial = w.linkApplications(k.profile.InitialEffects, scope{})
	w.linkStats(k)
	for _, id := range slices.Concat(k.profile.Abilities, k.Abilities) {
		k.abilities[slotFor(&k.abilities, id)].rank = 1
	}
	// The list never grows after this, so a rotation can point into it.
	for _, id := range k.Learn {
		slotFor(&k.abilities, id)
	}
	for _, s := range k.Rotation {
		slotFor(&k.abilities, s.Ability)
	}
	put(&w.kinds, id, k)
	return k
}

func (w *World) linkStats(k *kind) {
	for _, s := range k.Stats {
		start := w.link(s.Value, ownUnit)
		w.ownStat(k, s.Attribute).start = &start
		w.follow(k, s.Attribute, &start)
	}
	for _, s := range k.Growth {
		rate := w.link(s.Value, ownUnit)
		w.ownStat(k, s.Attribute).rate = &rate
		w.follow(k, s.Attribute, &rate, &k.growth)
		k.addFollower(s.Attribute, facts.Level)
	}
}
