package validate

import (
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/gas"
)

// A reach follows what a unit can come to use, at the highest rank that it can, and tries the probes on the way.
type reach struct {
	c       *compiler
	probes  map[*asset][]*probe
	topRank map[*asset]float64 // over all units

	ofAttributes []*probe // which every unit meets

	with    trial
	in      gas.Inputs
	visited map[*asset]float64 // by this unit, and at what rank
}

func (r *reach) tryAll() {
	c := r.c
	for _, a := range c.assets[schema.Attributes] {
		r.ofAttributes = append(r.ofAttributes, r.probes[a]...)
	}
	for _, id := range c.bare.units {
		for _, level := range distinct([]int32{1, c.topLevel(id)}) {
			if r.begin(specimen{id, level}, specimen{id, level}) {
				r.unit(id)
			}
		}
	}
	// A player may take an ability to its max_rank, whatever any `learn` says.
	r.begin(specimen{}, specimen{})
	for _, a := range c.assets[schema.Abilities] {
		r.ability(model.AbilityID(a.id), 1)
	}
	for _, p := range c.bare.probes {
		if p.owner.Kind != schema.Units && p.owner.Kind != schema.Attributes && (!p.tried || p.argument.has(readsTarget)) {
			r.tryExtremes(p)
		}
	}
}

// begin makes the units of a trial.
func (r *reach) begin(source, target specimen) bool {
	r.with, r.in, r.visited = trial{source: source, target: target}, gas.Inputs{}, map[*asset]float64{}
	if source.level == 0 {
		return true
	}
	units, err := r.c.bare.spawn(distinct([]specimen{source, target})...)
	if err == nil {
		r.in = gas.Inputs{Source: units[0], Target: units[len(units)-1], Level: gas.Given(float64(source.level))}
	}
	return err == nil
}

// tryExtremes is for a probe that any unit may meet. It tries those that have the most of what it reads.
func (r *reach) tryExtremes(p *probe) {
	b := r.c.bare
	extremes := []specimen{{}}
	for _, n := range p.argument.Nodes {
		switch {
		case n.Op == formula.OpAttribute || n.Op == formula.OpBase:
			extremes = append(extremes, b.attributes[n.ID].topOf)
		case n.Op.ReadsUnit():
			extremes = append(extremes, b.highest)
		}
	}
	for _, extreme := range distinct(extremes) {
		source := extreme
		if p.tried && p.topAt.source.level > 0 && extreme.level > 0 {
			source = p.topAt.source
		}
		if r.begin(source, extreme) {
			switch p.owner.Kind {
			case schema.Items:
				r.in.ItemLevel = gas.Given(float64(r.c.game.Items[p.owner.id].Level))
			case schema.Affixes, schema.Rarities:
				r.in.ItemLevel = gas.Given(float64(r.c.topDropLevel(p.owner)))
			case schema.Loot:
				r.in.Level = gas.Given(float64(max(1, b.highest.level)))
			case schema.Profiles:
				r.in.Level = gas.Given(float64(r.c.game.Profiles[p.owner.id].MaxLevel))
			default:
			}
			r.try(p, max(1, r.topRank[p.owner]))
		}
	}
}

func (r *reach) try(p *probe, rank float64) {
	r.with.rank, r.in.Rank = rank, rank
	p.try(r.c.bare.world, &r.in, r.with)
}

// visit tries an asset's probes, and reports whether what the asset leads to is still to be followed.
// It goes through an asset again for a higher rank, but not on a loop that raises the rank for ever.
func (r *reach) visit(a *asset, rank float64) bool {
	if before, seen := r.visited[a]; a.tainted || (seen && (rank <= before || rank > 100)) {
		return false
	}
	r.visited[a] = rank
	for _, p := range r.probes[a] {
		p.tried = p.tried || r.in.Source != nil
		r.topRank[a] = max(r.topRank[a], rank)
		r.try(p, rank)
	}
	return true
}

func (r *reach) unit(id model.UnitID) {
	c, unit := r.c, &r.c.game.Units[id]
	r.visit(c.assets[schema.Units][id], 1)
	for _, p := range r.ofAttributes {
		attribute := model.AttributeID(p.owner.id)
		if replaced := model.StatOr(unit.Stats, attribute, model.None) != model.None; !replaced || p.id != c.game.Attributes[attribute].Default {
			r.try(p, 1)
		}
	}
	if unit.Profile != model.None {
		profile := &c.game.Profiles[unit.Profile]
		r.visit(c.assets[schema.Profiles][unit.Profile], 1)
		r.applications(profile.InitialEffects, 1)
		r.effect(profile.FullStatsEffect, 1)
		r.effect(profile.DeathEffect, 1)
	}
	for _, ability := range distinct(c.game.AbilitiesOf(id)) {
		if rank := r.in.Source.Rank(ability); rank > 0 {
			r.ability(ability, float64(rank))
		}
	}
}

func (r *reach) ability(id model.AbilityID, rank float64) {
	ability := &r.c.game.Abilities[id]
	if r.in.Source == nil {
		rank = max(rank, float64(ability.MaxRank))
	}
	if r.visit(r.c.assets[schema.Abilities][id], rank) {
		r.applications(ability.Effects, rank)
	}
}

func (r *reach) applications(all []model.Application, rank float64) {
	for i := range all {
		r.application(&all[i], rank)
	}
}

func (r *reach) application(application *model.Application, rank float64) {
	if id := application.Rank; id != model.None {
		r.in.Rank, rank = rank, 1
		if given := knownPart(r.c.parts(id).Whole(), true); given != nil {
			if x, known := given.value(r.c.bare.world, &r.in); known {
				rank = x
			}
		}
	}
	r.effect(application.Effect, rank)
}

func (r *reach) effect(id model.EffectID, rank float64) {
	if id != model.None && r.visit(r.c.assets[schema.Effects][id], rank) {
		r.c.game.Effects[id].Applications(func(next *model.Application) { r.application(next, rank) })
	}
}
