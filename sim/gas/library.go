package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// A library holds the assets that a world has linked so far.
type library struct {
	w *World

	// These are set when the first unit is made.
	attributes []attribute
	pools      []*attribute
	life       *attribute       // or nil
	defaults   archetype        // what all archetypes start from
	speed      expr             // of the setting `turns`
	gaugeReads facts.Set        // what the speed reads, under the gauge
	constants  []attributeState // of a unit with the defaults, cached where they read nothing

	counted  facts.Set // what the uses of count(...) read of any unit
	heard    uint32    // the events for which any effect has a trigger, a bit each
	lifespan *effect   // see newLifespan

	heldSourceReads facts.Set // what the held modifiers that have been linked read of their sources

	archetypes map[model.UnitID]*archetype
	effects    map[model.EffectID]*effect
	abilities  map[model.AbilityID]*ability
	magnitudes map[model.MagnitudeID]*Formula
	bonuses    map[bonusKey]*effect
	ownBonuses map[*model.Bonus]bool // those that are known to be part of the game
}

// isHeard reports whether any effect of the game has a trigger for an event.
func (l *library) isHeard(when model.Event) bool { return l.heard&(1<<when) != 0 }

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

// linkAttributes does once what all archetypes share, so that in a game with thousands of
// attributes a new archetype or unit costs little more than a copy.
func (l *library) linkAttributes() {
	w, count, k := l.w, len(l.w.game.Attributes), &l.defaults
	l.attributes, l.constants, k.stats = make([]attribute, count), make([]attributeState, count), make([]*stat, count)
	stats, own := make([]stat, count), scope{w: w, ownUnit: true}
	for id := range stats {
		stats[id].start, k.stats[id] = &l.attributes[id].start, &stats[id]
	}
	if w.turnBased {
		if l.speed = own.link(w.game.Turns.Speed); w.game.Turns.Order == model.Gauge {
			l.gaugeReads = l.speed.reads.Any()
			k.reads |= l.gaugeReads
		}
	}
	l.counted = countedFacts(w.game)
	k.reads |= l.counted
	for i := range w.game.Effects {
		for _, t := range w.game.Effects[i].Triggers {
			l.heard |= 1 << t.When
		}
	}
	blank := &Unit{w: w, archetype: k}
	blank.attributes = attributeSet{blank, l.constants}
	for id := range model.AttributeID(count) {
		a, def := &l.attributes[id], &w.game.Attributes[id]
		*a = attribute{Attribute: def, id: id, pool: -1, isRead: a.isRead, start: own.link(def.Default), min: own.link(def.Min), max: own.link(def.Max)}
		a.limited = a.min.given() || a.max.given() || def.Round != model.RoundNone
		a.fact, a.isExact, a.hasTags = facts.Attribute(id), def.IsPool() && !a.limited && !w.plain, def.FullTag != model.None || def.EmptyTag != model.None
		l.addDependencies(k, id, 0, &a.start, &a.min, &a.max)
		switch {
		case def.IsPool():
			if a.pool, l.pools = len(l.pools), append(l.pools, a); id == w.game.Life {
				l.life, a.isLife, a.lifeFact = a, true, facts.Life
			}
			l.attributes[def.Pool].isRead = true
			stats[def.Pool].isMaximum, stats[def.Pool].dependents = true, append(stats[def.Pool].dependents, id)
		case a.start.isConstant() && a.min.isConstant() && a.max.isConstant() && !w.plain:
			blank.attributes.value(id)
		}
	}
}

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
		l.linkAttributes()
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
