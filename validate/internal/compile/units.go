package compile

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
)

func compileUnit(a *asset) model.Unit {
	unit := model.Unit{
		Asset:     a.common(),
		Profile:   ref[model.ProfileID](a, schema.Profiles, a.Get("profile")),
		Tags:      a.tags(a.Get("tags")),
		Stats:     compileStats(a, "stats"),
		Growth:    compileStats(a, "growth"),
		Abilities: distinct(refs[model.AbilityID](a, schema.Abilities, a.Get("abilities"))),
		Learn:     refs[model.AbilityID](a, schema.Abilities, a.Get("learn")),
		Immortal:  a.Get("immortal").BoolOr(false),
	}
	innate := unit.Abilities
	if unit.Profile != model.None {
		a.copyFrom(schema.Profiles, int32(unit.Profile))
		innate = slices.Concat(innate, a.c.Game.Profiles[unit.Profile].Abilities)
	}
	checkRanks(a, innate)
	unit.Rotation = a.c.Game.DefaultRotation(distinct(slices.Concat(unit.Learn, innate)))
	if a.Get("rotation") != nil {
		written := compileRotation(a)
		unit.Rotation, unit.WrittenAsDefault = written, slices.Equal(written, unit.Rotation)
	}
	return unit
}

// compileStats compiles a unit's `stats` or `growth`.
func compileStats(a *asset, field string) []model.Stat {
	s, path := a.unitScope("a unit's "+field), a.Path()+"."+field
	var stats []model.Stat
	for _, entry := range sortedEntries(a.Get(field)) {
		stat := model.Stat{
			Attribute: model.AttributeID(a.resolve(schema.Attributes, entry.Key, entry.Pos)),
			Value:     s.number(entry.Value, loader.Below(path, entry.Key)),
		}
		switch {
		case stat.Attribute == model.None || stat.Value == model.None:
		case field == "growth" && a.c.Game.Attributes[stat.Attribute].IsPool():
			a.fail(diag.New(fieldPos(&entry), diag.Conflict, "%s is a pool, so it cannot grow by level", entry.Key).
				WithHelp("let its maximum grow: %s", maximumName(a.c.Game, stat.Attribute)))
		default:
			stats = append(stats, stat)
		}
	}
	return stats
}

// checkRanks refuses a `learn` that takes an ability past its max_rank.
func checkRanks(a *asset, innate []model.AbilityID) {
	ranks := map[model.AbilityID]int32{}
	for _, id := range innate {
		ranks[id] = 1
	}
	for _, item := range a.Get("learn").Elements() {
		ability := a.c.Lookup(schema.Abilities, item.TextOr(""))
		if ability == nil {
			continue
		}
		id := model.AbilityID(ability.ID)
		if ranks[id]++; ranks[id] > 1 && ranks[id] == integer(a.copyFrom(schema.Abilities, ability.ID).Get("max_rank"), 0)+1 {
			a.fail(diag.New(item.Pos, diag.Conflict, "this would be rank %d of %q, whose max_rank is %d", ranks[id], ability.Name, ranks[id]-1))
		}
	}
}

// compileRotation keeps a step whose ability the unit lacks, because a loadout may give it.
func compileRotation(a *asset) (steps []model.RotationStep) {
	abilities, s := a.c.Game.Abilities, a.abilityScope("a rotation")
	for i, n := range a.Get("rotation").Elements() {
		name := n.Get("ability")
		step := model.RotationStep{
			Ability: ref[model.AbilityID](a, schema.Abilities, name),
			If:      s.condition(n.Get("if"), elementPath(a.Path()+".rotation", i)+".if"),
		}
		switch {
		case step.Ability == model.None || !name.Is(value.Text):
		case abilities[step.Ability].Passive:
			a.fail(diag.New(name.Pos, diag.Conflict, "%q is passive, so it cannot be in a rotation", name.Text))
		default:
			steps = append(steps, step)
		}
	}
	return steps
}
