package compile

import (
	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
)

func compileEffect(a *asset) model.Effect {
	n, path := a.Value, a.Path()
	s := a.abilityScope("an effect").declareVariables()
	e := model.Effect{Asset: a.common(), Duration: model.None, TickOnApply: a.Get("tick_on_apply").BoolOr(false)}
	switch duration := a.Get("duration"); {
	case duration == nil:
	case duration.TextOr("") == "infinite":
		e.Lasts = model.Infinite
	default:
		e.Lasts, e.Duration = model.Timed, s.seconds(n, path, "duration", true)
	}
	e.Period = s.seconds(n, path, "period", true)

	layer := model.LayerID(len(a.c.Game.Layers) - 1)
	if a.c.initialEffects[a.Name] {
		layer = 0
	}
	e.Modifiers = compileModifiers(s, checkLifetime(a, e.Lasts), layer)
	e.Damage, e.DamageType = s.field(n, path, "damage"), ref[model.DamageTypeID](a, schema.DamageTypes, a.Get("damage_type"))
	e.Heal, e.HealType = s.field(n, path, "heal"), ref[model.HealTypeID](a, schema.HealTypes, a.Get("heal_type"))
	e.XP, e.Absorb = s.field(n, path, "xp"), s.field(n, path, "absorb")
	e.AbsorbTypes = compileAbsorbTypes(a)
	checkLifePool(a, n.Field("damage"))
	checkLifePool(a, n.Field("heal"))
	for _, entry := range sortedEntries(a.Get("cooldowns")) {
		ability := model.AbilityID(a.resolve(schema.Abilities, entry.Key, entry.Pos))
		e.Cooldowns = append(e.Cooldowns, model.CooldownChange{Ability: ability, Seconds: s.number(entry.Value, loader.Below(path+".cooldowns", entry.Key))})
	}

	e.Revive, e.Summon = compileRevive(s), compileSummon(s, a.Get("summon"), path+".summon")
	compileEffectTurns(s, &e)
	effectTags(s, &e)
	e.If, e.Chance = s.conditions(n, path)
	e.Stacking = compileStacking(s, a.Get("stacking"), path+".stacking")
	e.Strongest = compileStrongest(s, &e)
	e.OnExpire = s.applications(n, path, "on_expire")
	s.Inputs |= outcomeInputs
	e.Then = s.applications(n, path, "then")
	e.Triggers = compileTriggers(s, a.Get("triggers"), path)
	e.Variables = s.variables.list
	return e
}

// checkLifetime refuses the fields that need a duration or a period that the effect lacks.
func checkLifetime(a *asset, lasts model.Lasts) modifierMode {
	periodic := a.Get("period") != nil
	switch {
	case a.Get("duration").Is(value.Invalid):
		return unknownMode
	case lasts == model.Instant && a.refuse(a.Value, "is only for an effect with a duration, and this effect is instant", "give it a duration",
		"period", "grants", "absorb", "stacking", "strongest", "active_while", "paused_by", "immune_to", "on_expire", "triggers"):
		return unknownMode
	case !periodic && a.refuse(a.Value, "needs a period", "give the effect a period, or leave this out", "tick_on_apply"):
		return unknownMode
	case lasts != model.Instant && a.refuse(a.Value, "is only for an instant effect, and this effect has a duration",
		"to fix a value while the effect lasts, write a modifier with op: override; to set it permanently, apply an instant effect in `then`", "set"):
		return unknownMode
	case lasts == model.Instant:
		return changesBase
	case lasts == model.Infinite:
		a.refuse(a.Value, "never runs, because the effect is infinite", "give it a duration in "+a.c.timeUnit(), "on_expire")
	}
	if periodic {
		return holdsOrTicks
	}
	return holds
}

func compileAbsorbTypes(a *asset) (types []model.DamageTypeID) {
	if a.Get("absorb") == nil {
		a.refuse(a.Value, "needs absorb", "say how much damage the effect absorbs, or remove this field", "absorb_types")
	}
	for _, name := range a.Get("absorb_types").Elements() {
		id := ref[model.DamageTypeID](a, schema.DamageTypes, name)
		if id == model.None {
			continue
		}
		if types = append(types, id); a.c.Game.DamageTypes[id].IgnoresAbsorb {
			a.fail(diag.New(name.Pos, diag.Conflict, "the damage type %q has ignores_absorb, so it cannot be absorbed", name.Text))
		}
	}
	return distinct(types)
}

func effectTags(s scope, e *model.Effect) {
	a := s.owner
	e.Tags, e.Grants = a.tags(a.Get("tags")), a.tags(a.Get("grants"))
	e.Requires, e.BlockedBy = a.tags(a.Get("requires")), a.tags(a.Get("blocked_by"))
	e.ActiveWhile, e.PausedBy, e.RemovedBy = a.tags(a.Get("active_while")), a.tags(a.Get("paused_by")), a.tags(a.Get("removed_by"))
	e.Removes, e.ImmuneTo = a.tags(a.Get("removes")), a.tags(a.Get("immune_to"))
	if e.RemovesOwn = a.Get("removes_own").BoolOr(false); a.Get("removes") == nil {
		a.refuse(a.Value, "needs `removes`", "list the tags of the effects to end, or leave this out", "removes_own")
	}
	if len(a.Get("tags_if").Entries()) > gas.MaxTagsIf {
		a.fail(diag.New(a.Get("tags_if").Pos, diag.Limit, "an effect can have at most %d tags in tags_if", gas.MaxTagsIf))
	}
	for _, entry := range sortedEntries(a.Get("tags_if")) {
		tag := model.TagID(a.resolve(schema.Tags, entry.Key, entry.Pos))
		e.TagsIf = append(e.TagsIf, model.ConditionalTag{Tag: tag, If: s.condition(entry.Value, loader.Below(a.Path()+".tags_if", entry.Key))})
	}
}

func compileTriggers(s scope, list *value.Node, effectPath string) []model.Trigger {
	s.trigger, s.HasSubject = true, true
	var triggers []model.Trigger
	for i, n := range list.Elements() {
		path := elementPath(effectPath+".triggers", i)
		trigger := model.Trigger{
			Application: s.application(n, path),
			When:        enum(n.Get("when"), model.DamageDealt),
			Tags:        s.owner.tags(n.Get("tags")),
			Cooldown:    s.seconds(n, path, "cooldown", false),
			Of:          enum(n.Get("of"), model.OfSelf),
			As:          enum(n.Get("as"), model.AsHolder),
		}
		if trigger.When == model.FightStart {
			s.owner.refuse(n, "cannot be used with fight_start, which has no tags", "to test the tags of the unit, write if: has(target, TAG)", "tags")
		}
		checkTurnTrigger(s.owner, n, trigger.When)
		if trigger.Effect != model.None {
			triggers = append(triggers, trigger)
		}
	}
	return triggers
}
