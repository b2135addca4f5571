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
		WithHelp("gasctl simulate fight lists what lands; to say that this must never land, make the bound 0")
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
		for _, id := range game.AbilitiesOf(loadout.Unit) {
			applied = append(applied, game.Abilities[id].Effects...)
		}
		if id := game.Units[loadout.Unit].Profile; id != model.None {
			applied = append(applied, game.Profiles[id].InitialEffects...)
			add(game.Profiles[id].FullStatsEffect)
			add(game.Profiles[id].DeathEffect)
		}
	}
	for _, loadout := range study.Wearers(s) {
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
		return next
	})
}
