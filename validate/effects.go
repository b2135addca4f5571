package validate

import (
	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
)

func (a *asset) effect() model.Effect {
	n, path := a.Value, a.Path()
	s := a.abilityScope("an effect").declareVariables()
	e := model.Effect{Asset: a.common(), Duration: model.None, TickOnApply: a.get("tick_on_apply").BoolOr(false)}
	switch duration := a.get("duration"); {
	case duration == nil:
	case duration.TextOr("") == "infinite":
		e.Lasts = model.Infinite
	default:
		e.Lasts, e.Duration = model.Timed, s.seconds(n, path, "duration", true)
	}
	e.Period = s.seconds(n, path, "period", true)

	lastLayer := model.LayerID(len(a.c.game.Layers) - 1)
	if a.c.isInitial(a) {
		lastLayer = 0
	}
	e.Modifiers = s.modifiers(a.checkLifetime(e.Lasts), lastLayer)
	e.Damage, e.DamageType = s.field(n, path, "damage"), ref[model.DamageTypeID](a, schema.DamageTypes, a.get("damage_type"))
	e.Heal, e.HealType = s.field(n, path, "heal"), ref[model.HealTypeID](a, schema.HealTypes, a.get("heal_type"))
	e.XP, e.Absorb = s.field(n, path, "xp"), s.field(n, path, "absorb")
	a.needLife(n.Field("damage"))
	a.needLife(n.Field("heal"))
	for _, entry := range sorted(a.get("cooldowns")) {
		ability := model.AbilityID(a.resolve(schema.Abilities, entry.Key, entry.Pos))
		e.Cooldowns = append(e.Cooldowns, model.CooldownChange{Ability: ability, Seconds: s.number(entry.Value, loader.Below(path+".cooldowns", entry.Key))})
	}

	s.effectTags(&e)
	e.If, e.Chance = s.gates(n, path)
	e.Stacking = s.stacking(a.get("stacking"), path+".stacking")
	e.OnExpire = s.applications(n, path, "on_expire")
	s.Inputs |= outcomeInputs
	e.Then = s.applications(n, path, "then")
	e.Triggers = s.triggers(a.get("triggers"), path)
	e.Variables = s.variables.list
	return e
}

// checkLifetime refuses the fields that need a duration or a period that the effect lacks.
func (a *asset) checkLifetime(lasts model.Lasts) holding {
	periodic := a.get("period") != nil
	switch {
	case a.get("duration").Is(value.Invalid):
		return holdingUnknown
	case lasts == model.Instant && a.refuse(a.Value, "needs an effect that lasts, and this one is instant", "give it a duration",
		"period", "grants", "absorb", "stacking", "active_while", "paused_by", "immune_to", "on_expire", "triggers"):
		return holdingUnknown
	case !periodic && a.refuse(a.Value, "needs a period", "give the effect a period, or leave this out", "tick_on_apply"):
		return holdingUnknown
	case lasts == model.Instant:
		return changesBase
	case lasts == model.Infinite:
		a.refuse(a.Value, "never runs, because the effect is infinite", "give it a duration in seconds", "on_expire")
	}
	if periodic {
		return holdsOrTicks
	}
	return holds
}

func (s scope) effectTags(e *model.Effect) {
	a := s.owner
	e.Tags, e.Grants = a.tags(a.get("tags")), a.tags(a.get("grants"))
	e.Requires, e.BlockedBy = a.tags(a.get("requires")), a.tags(a.get("blocked_by"))
	e.ActiveWhile, e.PausedBy, e.RemovedBy = a.tags(a.get("active_while")), a.tags(a.get("paused_by")), a.tags(a.get("removed_by"))
	e.Removes, e.ImmuneTo = a.tags(a.get("removes")), a.tags(a.get("immune_to"))
	if len(a.get("tags_if").Entries()) > gas.MaxTagsIf {
		a.fail(diag.New(a.get("tags_if").Pos, diag.Limit, "an effect can have at most %d tags in tags_if", gas.MaxTagsIf))
	}
	for _, entry := range sorted(a.get("tags_if")) {
		tag := model.TagID(a.resolve(schema.Tags, entry.Key, entry.Pos))
		e.TagsIf = append(e.TagsIf, model.ConditionalTag{Tag: tag, If: s.condition(entry.Value, loader.Below(a.Path()+".tags_if", entry.Key))})
	}
}

func (s scope) stacking(n *value.Node, path string) model.Stacking {
	if n == nil {
		return model.Stacking{}
	}
	if n.Get("limit") == nil {
		s.owner.refuse(n, "never runs, because the stack has no limit", "give it a limit", "on_full")
	}
	return model.Stacking{
		By:       word(n.Get("by"), model.ByTarget),
		Limit:    whole(n.Get("limit"), 0),
		Duration: word(n.Get("duration"), model.RefreshDuration),
		Period:   word(n.Get("period"), model.KeepPeriod),
		Expire:   word(n.Get("expire"), model.ExpireAll),
		AtLimit:  word(n.Get("at_limit"), model.RefreshAtLimit),
		OnFull:   s.applications(n, path, "on_full"),
		Scale:    n.Get("scale").BoolOr(true),
	}
}

func (s scope) triggers(list *value.Node, effectPath string) []model.Trigger {
	s.trigger = true
	var triggers []model.Trigger
	for i, n := range list.Elements() {
		path := nth(effectPath+".triggers", i)
		trigger := model.Trigger{
			Application: s.application(n, path),
			When:        word(n.Get("when"), model.DamageDealt),
			Tags:        s.owner.tags(n.Get("tags")),
			Cooldown:    s.seconds(n, path, "cooldown", false),
		}
		if trigger.Effect != model.None {
			triggers = append(triggers, trigger)
		}
	}
	return triggers
}
