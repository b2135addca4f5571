package gas

import (
	"gasctl/model"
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

	counted       facts.Set // what the uses of count(...) read of any unit
	triggerEvents uint32    // the events for which any effect has a trigger, a bit each
	lifespan      *effect   // see newLifespan

	heldSourceReads facts.Set // what the held modifiers that have been linked read of their sources

	archetypes map[model.UnitID]*archetype
	effects    map[model.EffectID]*effect
	abilities  map[model.AbilityID]*ability
	magnitudes map[model.MagnitudeID]*Formula
	bonuses    map[bonusKey]*effect
	ownBonuses map[*model.Bonus]bool // those that are known to be part of the game
}

// hasTriggerFor reports whether any effect of the game has a trigger for an event.
func (l *library) hasTriggerFor(when model.Event) bool { return l.triggerEvents&(1<<when) != 0 }

// linkShared does once what all archetypes share, so that in a game with thousands of
// attributes a new archetype or unit costs little more than a copy.
func (l *library) linkShared() {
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
			l.triggerEvents |= 1 << t.When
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
