package compile

import (
	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/schema"
)

func compileAbility(a *asset) model.Ability {
	n, path := a.Value, a.Path()
	s := a.abilityScope("an ability")
	ability := model.Ability{
		Asset:     a.common(),
		Tags:      a.tags(a.Get("tags")),
		Passive:   a.Get("passive").BoolOr(false),
		MaxRank:   integer(a.Get("max_rank"), 0),
		Cooldown:  s.seconds(n, path, "cooldown", false),
		CastTime:  s.seconds(n, path, "cast_time", false),
		Delay:     s.seconds(n, path, "delay", false),
		Channel:   s.seconds(n, path, "channel", false),
		Requires:  a.tags(a.Get("requires")),
		BlockedBy: a.tags(a.Get("blocked_by")),
		Ignores:   a.tags(a.Get("ignores")),
	}
	ability.Target, ability.Selector = s.target(a.Get("target"), path+".target")
	for _, entry := range sortedEntries(a.Get("cost")) {
		cost := model.Cost{
			Attribute: model.AttributeID(a.resolve(schema.Attributes, entry.Key, entry.Pos)),
			Amount:    s.number(entry.Value, loader.Below(path+".cost", entry.Key)),
		}
		if amount, constant := a.c.Constant(cost.Amount); constant && amount < 0 {
			a.fail(diag.New(entry.Value.Pos, diag.OutOfRange, "a cost cannot be below 0").
				WithHelp("remove the minus sign; to give %s, apply an effect", entry.Key))
		}
		ability.Cost = append(ability.Cost, cost)
	}
	if ability.Passive {
		a.refuse(n, "does nothing for a passive ability, which is never used", "leave it out, or put it on the ability's effects",
			"cost", "cooldown", "charges", "shared_cooldowns", "cast_time", "delay", "channel", "requires", "blocked_by")
	}
	compileCooldowns(s, &ability)
	compileAbilityTurns(s, &ability)
	s = s.declareVariables()
	ability.Effects = s.applications(n, path, "effects")
	ability.Variables = s.variables.list
	return ability
}

// compileCooldowns compiles an ability's charges and shared cooldowns.
func compileCooldowns(s scope, ability *model.Ability) {
	a := s.owner
	ability.Charges = integer(a.Get("charges"), 0)
	timers := a.Get("shared_cooldowns")
	for _, entry := range sortedEntries(timers) {
		if seconds := s.seconds(timers, a.Path()+".shared_cooldowns", entry.Key, false); seconds != model.None {
			ability.SharedCooldowns = append(ability.SharedCooldowns, model.SharedCooldown{Timer: entry.Key, Seconds: seconds})
		}
	}
}
