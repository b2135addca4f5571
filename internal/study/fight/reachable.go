package fight

import (
	"cmp"
	"slices"

	"gasctl/model/graph"

	"gasctl/diag"
	"gasctl/internal/study"
	"gasctl/model"
)

// canLand returns an error if nothing in the fight applies the effect, or gives the tag, that a target picks.
func canLand(q *study.Question) error {
	effect, tag := q.Picks["effect"].Text, q.Picks["tag"].Text
	if effect+tag == "" {
		return nil
	}
	for _, id := range effectsIn(q.Game, &q.Scenario) {
		e := &q.Game.Effects[id]
		hasTag := slices.ContainsFunc(e.TagsIf, func(t model.ConditionalTag) bool { return q.Game.Tags[t.Tag].Name == tag })
		if (effect == "" || e.Name == effect) && (tag == "" || hasTag) {
			return nil
		}
	}
	what := cmp.Or(effect, "an effect")
	if tag != "" {
		what += " with " + tag + " in its tags_if"
	}
	return diag.New(diag.Pos{}, diag.Conflict, "nothing in this fight applies %s, so these bounds check nothing", what).
		WithHelp("gasctl simulate fight lists the effects that are applied; to say that this one must never be applied, make the bound 0")
}

// effectsIn lists the effects that anything in a scenario may lead to.
func effectsIn(game *model.Game, s *model.Scenario) []model.EffectID {
	var roots []model.EffectID
	add := func(id model.EffectID) {
		if id != model.None {
			roots = append(roots, id)
		}
	}
	var applied []model.Application
	for _, loadout := range s.LineUp() {
		roots = append(roots, effectsOf(game, loadout.Unit)...)
	}
	for _, loadout := range study.Wearers(s) {
		for _, given := range loadout.Abilities {
			applied = append(applied, game.Abilities[given.Ability].Effects...)
		}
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
	return graph.Reachable(roots, func(id model.EffectID) (next []model.EffectID) {
		game.Effects[id].Applications(func(a *model.Application) { next = append(next, a.Effect) })
		for _, summon := range game.Effects[id].Summon {
			next = append(next, effectsOf(game, summon.Unit)...)
		}
		return next
	})
}

// effectsOf lists the effects that a unit's abilities and profile apply.
func effectsOf(game *model.Game, unit model.UnitID) (effects []model.EffectID) {
	var applied []model.Application
	for _, id := range game.AbilitiesOf(unit) {
		applied = append(applied, game.Abilities[id].Effects...)
	}
	if id := game.Units[unit].Profile; id != model.None {
		profile := &game.Profiles[id]
		applied, effects = append(applied, profile.InitialEffects...), append(effects, profile.FullStatsEffect, profile.DeathEffect)
	}
	for _, application := range applied {
		effects = append(effects, application.Effect)
	}
	return slices.DeleteFunc(effects, func(id model.EffectID) bool { return id == model.None })
}
