package lint

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/validate/internal/check"
	"gasctl/validate/internal/index"
)

// A probeWalker visits all that a unit can use, at the highest rank that it can have, and evaluates
// the probes of each asset on the way.
type probeWalker struct {
	pass    *pass
	probes  map[*index.Definition][]*probe
	maxRank map[*index.Definition]float64 // over all units

	with    probeInput
	in      gas.Inputs
	visited map[*index.Definition]float64 // by the current unit, and at what rank
}

func evaluateProbes(p *pass, all []*probe) {
	w := &probeWalker{pass: p, probes: map[*index.Definition][]*probe{}, maxRank: map[*index.Definition]float64{}}
	var ofAttributes []*probe // every unit has these
	for _, probe := range all {
		if w.probes[probe.Owner] = append(w.probes[probe.Owner], probe); probe.Owner.Kind == schema.Attributes {
			ofAttributes = append(ofAttributes, probe)
		}
	}
	for _, id := range p.summary.units {
		for _, level := range slices.Compact([]int32{1, max(1, p.Game.MaxLevel(id))}) {
			if unit := (check.UnitAtLevel{Unit: id, Level: level}); w.start(unit, unit) {
				w.unit(id, ofAttributes)
			}
		}
	}
	// A player may take an ability to its max_rank, whatever any `learn` says.
	w.start(check.UnitAtLevel{}, check.UnitAtLevel{})
	for id := range p.Game.Abilities {
		w.ability(model.AbilityID(id), float64(max(1, p.Game.Abilities[id].MaxRank)))
	}
	for _, probe := range all {
		if probe.Owner.Kind != schema.Units && probe.Owner.Kind != schema.Attributes && (!probe.used || probe.argument.has(readsTarget)) {
			w.tryExtremes(probe)
		}
	}
}

// start spawns the units for a new walk.
func (w *probeWalker) start(source, target check.UnitAtLevel) bool {
	w.with, w.in, w.visited = probeInput{source: source, target: target}, gas.Inputs{}, map[*index.Definition]float64{}
	if source.Level == 0 {
		return true
	}
	units, err := w.pass.spawner.Spawn(slices.Compact([]check.UnitAtLevel{source, target})...)
	if err == nil {
		w.in = gas.Inputs{Source: units[0], Target: units[len(units)-1], Level: gas.Given(float64(source.Level))}
	}
	return err == nil
}

// tryExtremes is for a probe that can apply to any unit. It tries the units that have the most of what it reads.
func (w *probeWalker) tryExtremes(p *probe) {
	survey, game := w.pass.summary, w.pass.Game
	extremes := []check.UnitAtLevel{{}}
	for _, n := range p.argument.Nodes {
		extreme := survey.highest
		if n.Op.Asset() == formula.Attributes {
			extreme = survey.attributes[n.ID].maxIn
		}
		if n.Op.ReadsUnit() && !slices.Contains(extremes, extreme) {
			extremes = append(extremes, extreme)
		}
	}
	for _, extreme := range extremes {
		source := extreme
		if p.used && p.maxAt.source.Level > 0 && extreme.Level > 0 {
			source = p.maxAt.source
		}
		if !w.start(source, extreme) {
			continue
		}
		switch id := p.Owner.ID; p.Owner.Kind {
		case schema.Items:
			w.in.ItemLevel = gas.Given(float64(game.Items[id].Level))
		case schema.Affixes:
			w.in.ItemLevel = gas.Given(maxItemLevel(game, &game.Affixes[id]))
		case schema.Rarities:
			w.in.ItemLevel = gas.Given(maxItemLevel(game, new(model.Affix)))
		case schema.Loot, schema.Counters:
			w.in.Level = gas.Given(float64(max(1, survey.highest.Level)))
		case schema.Profiles:
			w.in.Level = gas.Given(float64(game.Profiles[id].MaxLevel))
		default:
		}
		w.evaluate(p, max(1, w.maxRank[p.Owner]))
	}
}

// maxItemLevel is the highest item_level that the project itself gives an affix.
func maxItemLevel(game *model.Game, affix *model.Affix) float64 {
	level := max(1, affix.Level)
	for i := range game.Items {
		if item := &game.Items[i]; item.Level > level && game.TagsAllow(affix, item) {
			level = item.Level
		}
	}
	return float64(cmp.Or(affix.MaxLevel, level))
}

func (w *probeWalker) evaluate(p *probe, rank float64) {
	w.with.rank, w.in.Rank = rank, rank
	p.evaluate(w.pass.spawner.World, &w.in, w.with)
}

// visit evaluates an asset's probes, and reports whether the walk should continue from it. An asset
// is visited again for a higher rank, up to a limit, because a cycle may raise the rank forever.
func (w *probeWalker) visit(kind schema.Kind, id int32, rank float64) bool {
	d := w.pass.Definitions[kind][id]
	if before, seen := w.visited[d]; d.Tainted || (seen && (rank <= before || rank > 100)) {
		return false
	}
	w.visited[d] = rank
	for _, p := range w.probes[d] {
		p.used = p.used || w.in.Source != nil
		w.maxRank[d] = max(w.maxRank[d], rank)
		w.evaluate(p, rank)
	}
	return true
}

func (w *probeWalker) unit(id model.UnitID, ofAttributes []*probe) {
	game, unit := w.pass.Game, &w.pass.Game.Units[id]
	w.visit(schema.Units, int32(id), 1)
	for _, p := range ofAttributes {
		attribute := model.AttributeID(p.Owner.ID)
		if overridden := model.StatOr(unit.Stats, attribute, model.None) != model.None; !overridden || p.id != game.Attributes[attribute].Default {
			w.evaluate(p, 1)
		}
	}
	if unit.Profile != model.None {
		profile := &game.Profiles[unit.Profile]
		w.visit(schema.Profiles, int32(unit.Profile), 1)
		w.apply(1, profile.InitialEffects...)
		w.effect(profile.FullStatsEffect, 1)
		w.effect(profile.DeathEffect, 1)
	}
	for _, ability := range game.AbilitiesOf(id) {
		if rank := w.in.Source.Rank(ability); rank > 0 {
			w.ability(ability, float64(rank))
		}
	}
}

func (w *probeWalker) ability(id model.AbilityID, rank float64) {
	if w.visit(schema.Abilities, int32(id), rank) {
		w.apply(rank, w.pass.Game.Abilities[id].Effects...)
	}
}

func (w *probeWalker) apply(ownerRank float64, applications ...model.Application) {
	for _, application := range applications {
		rank := ownerRank
		if application.Rank != model.None {
			w.in.Rank, rank = ownerRank, 1
			if given := newSubformula(w.pass.parts(application.Rank).Whole(), true); given != nil {
				if x, known := given.eval(w.pass.spawner.World, &w.in); known {
					rank = x
				}
			}
		}
		w.effect(application.Effect, rank)
	}
}

func (w *probeWalker) effect(id model.EffectID, rank float64) {
	if id != model.None && w.visit(schema.Effects, int32(id), rank) {
		w.pass.Game.Effects[id].Applications(func(next *model.Application) { w.apply(rank, *next) })
	}
}
