package compile

import (
	"math"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

const (
	defaultDistance = 100
	needsTurns      = "is only for a turn-based game, and this project runs in real time"
	turnsHelp       = "to take turns, write turns: {order: rounds, speed: Speed} in gasctl.yaml"
)

// compileTurns compiles the setting `turns`.
func compileTurns(a *asset) model.Turns {
	n := a.Get("turns")
	if n == nil {
		return model.Turns{Speed: model.None}
	}
	s := a.unitScope("the speed of turns")
	s.Rolls = formula.InPlace
	turns := model.Turns{Order: enum(n.Get("order"), model.Rounds), Speed: s.field(n, "turns", "speed")}
	switch {
	case !a.c.turnOrderKnown():
	case turns.Order != model.Gauge:
		a.refuse(n, "is only for `order: gauge`", "leave it out", "distance")
	case turns.Speed != model.None && a.c.Game.Formulas[turns.Speed].HasRoll():
		a.fail(diag.New(n.Get("speed").Pos, diag.Conflict, "with `order: gauge`, speed cannot contain a random roll").
			WithHelp("to vary who goes first, apply an effect with a random `advance` as the fight starts"))
	}
	if turns.Order == model.Gauge {
		turns.Distance = n.Get("distance").NumberOr(defaultDistance)
	}
	return turns
}

// turnOrderKnown is false if the order of turns has an error. Fields that depend on it are then not refused.
func (c *compiler) turnOrderKnown() bool {
	n := c.Settings.Get("turns")
	return n == nil || n.Get("order").Is(value.Text)
}

// timeUnit names what durations and cooldowns count.
func (c *compiler) timeUnit() string {
	if c.Game.TurnBased() {
		return "turns"
	}
	return "seconds"
}

// compileEffectTurns compiles the fields of an effect that belong to turns.
func compileEffectTurns(s scope, e *model.Effect) {
	a, order := s.owner, s.owner.c.Game.Turns.Order
	e.Advance, e.ExtraTurns = model.None, model.None
	if order == model.RealTime {
		a.refuse(a.Value, needsTurns, turnsHelp, "ticks_at", "counts_at", "advance", "extra_turns")
		return
	}
	e.TicksAt, e.CountsAt = enum(a.Get("ticks_at"), model.TargetStart), enum(a.Get("ticks_at"), model.TargetEnd)
	e.CountsAt = enum(a.Get("counts_at"), e.CountsAt)
	e.Advance, e.ExtraTurns = s.field(a.Value, a.Path(), "advance"), s.field(a.Value, a.Path(), "extra_turns")
	checkMoments(a, e.Lasts)
	if order != model.Gauge && a.c.turnOrderKnown() {
		a.refuse(a.Value, "is only for `order: gauge`", "for one more action, use extra_turns", "advance")
		e.Advance = model.None
	}
	if share, constant := a.c.Constant(e.Advance); constant {
		if literal, percent := a.c.Literal(a.Get("advance")); literal && !percent && math.Abs(share) >= 1 {
			a.fail(diag.New(a.Get("advance").Pos, diag.Ambiguous, "an advance of %s could be a percentage, a share of the whole distance, or a distance", table.FormatFloat(share)).
				WithHelp("write it as a percentage of the distance, with a %% sign: 25%%, or 100%% for all of it"))
		}
	}
	if count, constant := a.c.Constant(e.ExtraTurns); constant && (count < 0 || formula.Floor(count) != formula.Ceil(count)) {
		a.fail(diag.New(a.Get("extra_turns").Pos, diag.OutOfRange, "extra_turns must be a whole number, 0 or more, but is %s", table.FormatFloat(count)).
			WithHelp("for an extra turn that comes only sometimes, use `chance`"))
	}
}

// checkMoments refuses a moment that never comes, or at which the effect has nothing to do.
func checkMoments(a *asset, lasts model.Lasts) {
	for _, field := range []string{"ticks_at", "counts_at"} {
		if n := a.Get(field); a.c.Game.Turns.Order == model.Gauge && enum(n, model.TargetStart) == model.RoundEnd {
			a.fail(diag.New(n.Pos, diag.Conflict, "`order: gauge` has no rounds, so round_end never happens").WithHelp("use the start or the end of the target's or the source's turn"))
		}
	}
	if lasts == model.Instant && !a.Get("duration").Is(value.Invalid) {
		a.refuse(a.Value, "is only for an effect with a duration, and this effect is instant", "give it a duration", "ticks_at", "counts_at")
	}
}

// checkTurnTrigger refuses a trigger of turns that can never fire.
func checkTurnTrigger(a *asset, n *value.Node, when model.Event) {
	switch {
	case !when.IsOfTurn():
	case !a.c.Game.TurnBased():
		a.fail(diag.New(n.Get("when").Pos, diag.Conflict, "%s %s", n.Get("when").Text, needsTurns).WithHelp(turnsHelp))
	default:
		a.refuse(n, "cannot be used with "+n.Get("when").Text+", because a turn has no tags", "to test the tags of the unit, write if: has(target, TAG)", "tags")
	}
}

// compileAbilityTurns compiles the fields of an ability that belong to turns, and refuses those of real time.
func compileAbilityTurns(s scope, ability *model.Ability) {
	a := s.owner
	ability.Priority = model.None
	switch {
	case !a.c.Game.TurnBased():
		a.refuse(a.Value, needsTurns, turnsHelp, "action", "priority")
		return
	case ability.Passive:
		a.refuse(a.Value, "does nothing for a passive ability, which is never used", "leave it out", "action", "priority")
		return
	}
	ability.CastTime, ability.Delay, ability.Channel = model.None, model.None, model.None // A column of a sheet may have 0.
	a.refuse(a.Value, "is in seconds, but this project is turn-based",
		"for something that lands later, apply an effect with a duration and on_expire", "cast_time", "delay", "channel")
	ability.Action, ability.Priority = enum(a.Get("action"), model.TurnAction), s.field(a.Value, a.Path(), "priority")
	if priority, constant := a.c.Constant(ability.Priority); constant && priority == 0 {
		ability.Priority = model.None
	} else if a.c.Game.Turns.Order == model.Gauge {
		a.refuse(a.Value, "sets the order within a round, but `order: gauge` has no rounds", "to let a unit act sooner, use an effect with `advance`", "priority")
	} else if ability.Action == model.AnyTimeAction {
		a.refuse(a.Value, "cannot be used with action: any_time, which does not wait for a turn", "leave it out", "priority")
	}
}
