package validate

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
)

func (a *asset) unit() model.Unit {
	unit := model.Unit{
		Asset:     a.common(),
		Profile:   ref[model.ProfileID](a, schema.Profiles, a.get("profile")),
		Tags:      a.tags(a.get("tags")),
		Stats:     a.stats("stats"),
		Growth:    a.stats("growth"),
		Abilities: distinct(refs[model.AbilityID](a, schema.Abilities, a.get("abilities"))),
		Learn:     refs[model.AbilityID](a, schema.Abilities, a.get("learn")),
		Immortal:  a.get("immortal").BoolOr(false),
	}
	innate, sound := unit.Abilities, !a.broken
	if unit.Profile != model.None {
		innate = slices.Concat(innate, a.c.game.Profiles[unit.Profile].Abilities)
		sound = sound && !a.c.assets[schema.Profiles][unit.Profile].broken
	}
	a.checkRanks(innate)
	unit.Rotation = a.rotation(distinct(slices.Concat(unit.Learn, innate)), sound)
	return unit
}

// stats compiles a unit's `stats` or `growth`.
func (a *asset) stats(field string) []model.Stat {
	s, path := a.unitScope("a unit's "+field), a.Path()+"."+field
	var stats []model.Stat
	for _, entry := range sorted(a.get(field)) {
		stat := model.Stat{
			Attribute: model.AttributeID(a.resolve(schema.Attributes, entry.Key, entry.Pos)),
			Value:     s.number(entry.Value, loader.Below(path, entry.Key)),
		}
		switch {
		case stat.Attribute == model.None || stat.Value == model.None:
		case field == "growth" && a.c.game.Attributes[stat.Attribute].IsPool():
			a.fail(diag.New(place(&entry), diag.Conflict, "%s is a pool, so it cannot grow by level", entry.Key).
				WithHelp("let its maximum grow: %s", a.c.maximumName(stat.Attribute)))
		default:
			stats = append(stats, stat)
		}
	}
	return stats
}

// checkRanks refuses a `learn` that takes an ability past its max_rank.
func (a *asset) checkRanks(innate []model.AbilityID) {
	ranks := map[model.AbilityID]int32{}
	for _, id := range innate {
		ranks[id] = 1
	}
	for _, item := range a.get("learn").Elements() {
		learnt := a.c.byName[schema.Abilities][item.TextOr("")]
		if learnt == nil {
			continue
		}
		id := model.AbilityID(learnt.id)
		if ranks[id]++; ranks[id] > 1 && ranks[id] == a.c.game.Abilities[id].MaxRank+1 {
			a.fail(diag.New(item.Pos, diag.Conflict, "this would be rank %d of %q, whose max_rank is %d", ranks[id], learnt.Name, ranks[id]-1))
		}
	}
}

// rotation compiles the one that is written, or makes the default from the abilities that the unit has.
// Those are all known only if the unit is sound.
func (a *asset) rotation(has []model.AbilityID, sound bool) []model.RotationStep {
	abilities, s := a.c.game.Abilities, a.abilityScope("a rotation")
	var steps []model.RotationStep
	if a.get("rotation") == nil {
		for _, id := range has {
			if !abilities[id].Passive {
				steps = append(steps, model.RotationStep{Ability: id, If: model.None})
			}
		}
	}
	for i, n := range a.get("rotation").Elements() {
		name := n.Get("ability")
		step := model.RotationStep{
			Ability: ref[model.AbilityID](a, schema.Abilities, name),
			If:      s.condition(n.Get("if"), nth(a.Path()+".rotation", i)+".if"),
		}
		switch {
		case step.Ability == model.None || !name.Is(value.Text):
		case abilities[step.Ability].Passive:
			a.fail(diag.New(name.Pos, diag.Conflict, "%q is passive, so it cannot be in a rotation", name.Text))
		case sound && !slices.Contains(has, step.Ability):
			a.warn(diag.New(name.Pos, diag.Implausible, "%q is in the rotation of %q, which never has it", name.Text, a.Name).
				WithHelp("add it to the unit's abilities or learn"))
		default:
			steps = append(steps, step)
		}
	}
	return steps
}
