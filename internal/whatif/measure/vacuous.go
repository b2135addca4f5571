package measure

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/sim"
	"gasctl/sim/inventory"
)

// checkRowCanOccur refuses a target that would pass only because what it picks cannot happen. A bound
// that says that it never does means just that, and one that 0 misses fails in plain sight.
func (d *draft) checkRowCanOccur() {
	all := slices.Concat(d.Bounds...)
	if slices.ContainsFunc(all, func(b Bounds) bool { return b.Min > 0 }) || !slices.ContainsFunc(all, func(b Bounds) bool { return b.Max > 0 }) {
		return
	}
	if item, rarity := d.picks["item"].Text, d.picks["rarity"].Text; item+rarity != "" {
		d.checkCanDrop(item, rarity)
	}
	if effect, tag := d.picks["effect"].Text, d.picks["tag"].Text; effect+tag != "" {
		d.checkCanLand(effect, tag)
	}
}

func (d *draft) checkCanDrop(item, rarity string) {
	gives := func(e model.LootEntry) bool {
		isOfRarity := func(r model.RarityWeight) bool { return d.game.Rarities[r.Rarity].Name == rarity }
		return e.Item != model.None && (item == "" || d.game.Items[e.Item].Name == item) && (rarity == "" || slices.ContainsFunc(e.Rarities, isOfRarity))
	}
	for _, id := range inventory.Nested(d.game, d.Target.Loot) {
		if loot := &d.game.Loot[id]; slices.ContainsFunc(loot.Always, gives) || slices.ContainsFunc(loot.Entries, gives) {
			return
		}
	}
	what := cmp.Or(item, "an item")
	if rarity != "" {
		what += " of the rarity " + rarity
	}
	d.fail(diag.New(d.written.Get("where").Pos, diag.Conflict, "no entry of %q, or of a table in it, gives %s, so these bounds check nothing",
		d.game.Loot[d.Target.Loot].Name, what).WithHelp("pick something that it can drop; to say that this must never drop, make the bound 0"))
}

func (d *draft) checkCanLand(effect, tag string) {
	for _, id := range effectsIn(d.game, &d.Target.Scenario) {
		e := &d.game.Effects[id]
		hasTag := slices.ContainsFunc(e.TagsIf, func(t model.ConditionalTag) bool { return d.game.Tags[t.Tag].Name == tag })
		if (effect == "" || e.Name == effect) && (tag == "" || hasTag) {
			return
		}
	}
	what := cmp.Or(effect, "an effect")
	if tag != "" {
		what += " with " + tag + " in its tags_if"
	}
	d.fail(diag.New(d.written.Get("where").Pos, diag.Conflict, "nothing in this fight applies %s, so these bounds check nothing", what).
		WithHelp("gasctl simulate fight lists what lands; to say that this must never land, make the bound 0"))
}

// effectsIn lists the effects that anything in a scenario may lead to.
func effectsIn(game *model.Game, s *model.Scenario) (effects []model.EffectID) {
	seen := map[model.EffectID]bool{model.None: true}
	var add func(model.EffectID)
	add = func(id model.EffectID) {
		if !seen[id] {
			seen[id], effects = true, append(effects, id)
			game.Effects[id].Applications(func(a *model.Application) { add(a.Effect) })
		}
	}
	var applied []model.Application
	for _, loadout := range s.LineUp() {
		for _, id := range game.AbilitiesOf(loadout.Unit) {
			applied = append(applied, game.Abilities[id].Effects...)
		}
		if id := game.Units[loadout.Unit].Profile; id != model.None {
			applied = append(applied, game.Profiles[id].InitialEffects...)
			add(game.Profiles[id].FullStatsEffect)
			add(game.Profiles[id].DeathEffect)
		}
	}
	for _, loadout := range sim.Wearers(s) {
		for _, extra := range loadout.Extras {
			if add(extra.Effect); extra.Item != model.None {
				applied = append(applied, game.Items[extra.Item].Effects...)
			}
			for _, affix := range extra.Affixes {
				applied = append(applied, game.Affixes[affix.Affix].Effects...)
			}
		}
	}
	for _, step := range s.Script {
		if step.Action == model.Apply {
			add(step.Effect)
		}
		if step.Action == model.Use {
			applied = append(applied, game.Abilities[step.Ability].Effects...)
		}
	}
	for _, application := range applied {
		add(application.Effect)
	}
	return effects
}
