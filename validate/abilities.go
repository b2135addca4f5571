package validate

import (
	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/schema"
)

func (a *asset) ability() model.Ability {
	n, path := a.Value, a.Path()
	s := a.abilityScope("an ability")
	ability := model.Ability{
		Asset:     a.common(),
		Tags:      a.tags(a.get("tags")),
		Passive:   a.get("passive").BoolOr(false),
		MaxRank:   whole(a.get("max_rank"), 0),
		Target:    word(a.get("target"), model.Enemy),
		Cooldown:  s.seconds(n, path, "cooldown", false),
		CastTime:  s.seconds(n, path, "cast_time", false),
		Delay:     s.seconds(n, path, "delay", false),
		Channel:   s.seconds(n, path, "channel", false),
		Requires:  a.tags(a.get("requires")),
		BlockedBy: a.tags(a.get("blocked_by")),
		Ignores:   a.tags(a.get("ignores")),
	}
	for _, entry := range sorted(a.get("cost")) {
		cost := model.Cost{
			Attribute: model.AttributeID(a.resolve(schema.Attributes, entry.Key, entry.Pos)),
			Amount:    s.number(entry.Value, loader.Below(path+".cost", entry.Key)),
		}
		if amount, fixed := a.c.constant(cost.Amount); fixed && amount < 0 {
			a.fail(diag.New(entry.Value.Pos, diag.OutOfRange, "a cost is what is taken, so it cannot be below 0").
				WithHelp("leave the minus out; to give %s, apply an effect", entry.Key))
		}
		ability.Cost = append(ability.Cost, cost)
	}
	if ability.Passive {
		a.refuse(n, "means nothing for a passive ability, which is never used", "leave it out, or put it on the ability's effects",
			"cost", "cooldown", "cast_time", "delay", "channel", "requires", "blocked_by")
	}
	s = s.declareVariables()
	ability.Effects = s.applications(n, path, "effects")
	ability.Variables = s.variables.list
	return ability
}
