package gas

import (
	"cmp"
	"maps"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// restoreEffects puts a unit's effects, items and modifiers back, oldest first.
func (r *restorer) restoreEffects(i int, saved *savedUnit) {
	u := r.units[i]
	var item *instance // that the next extras belong to
	for j := 0; j < len(saved.Effects) && r.w.err == nil; j++ {
		var in *instance
		e := &saved.Effects[j]
		switch {
		case e.Lifespan:
			in = newLifespan(u, *e.Remaining)
			in.scheduleNext()
		case e.Modifier != nil:
			in = r.newModifier(u, e.Modifier)
		case e.Part == nil:
			in = r.newEffect(u, e)
		case !e.Part.Extra:
			in = r.newPart(u, e, nil)
			item = in
		case item != nil:
			in = r.newPart(u, e, item)
		}
		if in == nil {
			continue
		}
		r.effects[savedRef{i, j}] = in
		in.paused, in.muted = e.Paused && (in.effect.followsTags || in.effect.strongest.given()), e.Muted
		for index, name := range modifierNames(r.w.game, in.effect.held) {
			if slices.Contains(e.MutedModifiers, name) {
				in.mutedModifiers = append(in.mutedModifiers, index)
			}
		}
		r.restoreTriggers(in, e)
		if len(in.mutedModifiers) < len(e.MutedModifiers) {
			r.adjust(u, in.effect.path, "a modifier that was muted is no longer there")
		}
		u.effects.register(in, 1)
	}
}

func (r *restorer) newModifier(u *Unit, saved *savedModifier) *instance {
	game := r.w.game
	id := model.Find[model.AttributeID](game.Attributes, saved.Attribute)
	op := slices.Index(model.Add.Words(), saved.Op)
	layer := slices.Index(game.Layers, model.Layer{Name: saved.Layer})
	if id == model.None || game.Attributes[id].IsPool() || op < 0 {
		r.adjust(u, "attributes."+saved.Attribute, "it can no longer be modified, so the modifier of %q is dropped", saved.Origin)
		return nil
	}
	if layer < 0 {
		layer = 0
		r.adjust(u, "attributes."+saved.Attribute, "the layer %s is gone, so the modifier of %q moves to the first layer", saved.Layer, saved.Origin)
	}
	return r.w.instances.create(linkAddedModifier(r.w, Modifier{id, model.Op(op), model.LayerID(layer), saved.Magnitude, saved.Origin}), &u.self)
}

// newPart makes a worn item, or an extra of one.
func (r *restorer) newPart(u *Unit, saved *savedEffect, item *instance) *instance {
	w, game, p := r.w, r.w.game, saved.Part
	part, path := ExtraBonus{Origin: p.Origin}, cmp.Or(p.Origin, "items."+p.Item)
	id := model.Find[model.ItemID](game.Items, p.Item)
	switch affix := model.Find[model.AffixID](game.Affixes, p.Affix); {
	case id != model.None:
		part.Bonus = &game.Items[id].Bonus
	case affix != model.None && item != nil:
		part.Bonus = &game.Affixes[affix].Bonus
	default:
		r.adjust(u, path, "the game no longer has it, so it is taken off")
		return nil
	}
	if item != nil {
		id = item.gear.item
	} else if (equipment{u}).inTheWay(&game.Items[id], false); w.takeError() != nil {
		r.adjust(u, path, "there is no longer a slot for it, so it is taken off")
		return nil
	}
	if part.Drop = make([]float64, len(part.Bonus.Variables)); p.FixedRoll != nil {
		part.Drop, part.offset = nil, *p.FixedRoll-MeanRoll
	}
	in := equipment{u}.newPart(part, Gear{Item: id, Level: p.Level}, item)
	in.gear.unclaimed = true
	// A roll that is new gets its mean, so that logging in again cannot be used to roll again.
	defer w.SetRoller(w.random.roller)
	w.SetRoller(MeanRoll)
	r.restoreInstance(in, &saved.savedInstance, u, in.effect.path)
	return in
}

func (r *restorer) newEffect(u *Unit, saved *savedEffect) *instance {
	w, id := r.w, model.Find[model.EffectID](r.w.game.Effects, saved.Effect)
	if id == model.None || w.game.Effects[id].Lasts == model.Instant {
		r.adjust(u, "effects."+saved.Effect, "the game no longer has it as a lasting effect, so it is dropped")
		return nil
	}
	e, source := w.assets.effect(id), r.units[saved.Source]
	if e.stacks && u.effects.stackOf(e, source) != nil {
		r.adjust(u, e.path, "its copies now stack, so only the oldest is kept")
		return nil
	}
	in, stacks := w.instances.create(e, &u.self), saved.Stacks
	if !e.stacks {
		stacks = 1
	} else if e.Stacking.Limit > 0 {
		stacks = min(stacks, float64(e.Stacking.Limit))
	}
	if in.in[formula.InputStacks] = stacks; stacks != saved.Stacks {
		r.adjust(u, e.path, "its stacks are cut from %s to %s", show(saved.Stacks), show(stacks))
	}
	if !r.restoreInstance(in, &saved.savedInstance, u, e.path) || !r.restoreTiming(in, saved) {
		in.release()
		return nil
	}
	in.row = e.countApplication(source)
	in.scheduleNext()
	return in
}

// restoreTiming gives an effect its time left, its period and its absorb. If their formulas have
// changed, it gets the new ones, but no more time or absorb than it had left.
func (r *restorer) restoreTiming(in *instance, saved *savedEffect) (lasts bool) {
	w, e := r.w, in.effect
	t, remaining := timing{cmp.Or(saved.Duration, never), saved.Period, saved.Absorb, saved.Strength}, *cmp.Or(saved.Remaining, new(never))
	nextTick := saved.NextTick
	if now := describeTiming(w.game, e.Effect); now != saved.Timing {
		r.adjust(in.target, e.path, "it had {%s}, and now has {%s}", saved.Timing, now)
		t = e.timing(&in.frame)
		remaining, nextTick = min(remaining, t.duration), min(cmp.Or(nextTick, never), t.period)
		t.absorb = min(t.absorb*in.stacks(), cmp.Or(saved.Absorb, t.absorb))
	}
	in.lifetime.start(t, w.effectTime())
	if in.lifetime.absorbSize = max(in.lifetime.absorb, saved.AbsorbSize); t.duration != never {
		in.lifetime.expires = w.effectTime() + remaining
	}
	if t.period > 0 {
		in.lifetime.nextTick = w.effectTime() + nextTick
	}
	return t.duration > 0
}

// restoreUses starts a unit's cast or channel again, and its abilities in flight.
func (r *restorer) restoreUses(i int, saved *savedUnit) {
	w, u := r.w, r.units[i]
	for j := range saved.Uses {
		use := &saved.Uses[j]
		id := model.Find[model.AbilityID](w.game.Abilities, use.Ability)
		if id == model.None || w.game.Abilities[id].Passive || w.turnBased {
			r.adjust(u, "abilities."+use.Ability, "it can no longer be used, so the use that was in progress is dropped")
			continue
		}
		in := w.instances.create(nil, &u.self)
		in.use.ability, in.use.stage, in.use.delay, in.use.channel = w.assets.ability(id), stage(slices.Index(stageNames, use.Stage)), use.Delay, use.Channel
		r.restoreInstance(in, &use.savedInstance, u, in.use.ability.path)
		r.restorePicks(in, use)
		in.scheduleLanding(w.now + use.Remaining)
		switch {
		case in.use.stage != flying:
			u.abilities.cast = in
		case use.OfChannel && u.abilities.cast != nil:
			in.use.partner, u.abilities.cast.use.partner = u.abilities.cast.ref(), in.ref()
		}
	}
}

// restoreInstance restores what effects, items and uses have in common. It reports whether the
// instance has all its parameters.
func (r *restorer) restoreInstance(in *instance, saved *savedInstance, owner *Unit, path string) (complete bool) {
	w := r.w
	in.source, in.target, in.in[formula.InputRank] = r.units[saved.Source], r.units[saved.Target], saved.Rank
	for _, c := range saved.Captured {
		if m, found := r.captureOf(c); found {
			in.captures = append(in.captures, m)
		}
	}
	serial := in.timer.Serial
	r.later = append(r.later, func() {
		for _, c := range saved.Causes {
			if holder := r.effects[c.savedRef]; holder != nil && in.timer.Serial == serial {
				in.causes = append(in.causes, cause{holder.ref(), slices.Index(triggerNames(w.game, holder.effect), c.Trigger)})
			}
		}
	})
	return r.restoreVariables(in, saved.Variables, func(format string, args ...any) { r.adjust(owner, path, format, args...) })
}

func (r *restorer) captureOf(c savedCapture) (m capture, found bool) {
	m.value = c.Value
	if m.op, found = keyFor(readNames, c.Read); m.op == formula.OpInput {
		return capture{nil, read{m.op, int32(formula.InputTime)}, c.Value + r.clockShift()}, true
	}
	if !found || c.Unit < 0 || c.Unit >= len(r.units) {
		return m, false
	}
	if m.unit = r.units[c.Unit]; c.Name != "" {
		m.id = int32(slices.Index(readAssets(r.w.game, m.op), c.Name))
	}
	return m, m.id >= 0
}

// clockShift is how many seconds this world's clock is ahead of the save's.
func (r *restorer) clockShift() float64 { return Seconds(r.w.now - r.saved.Now) }

// restoreVariables keeps each saved variable whose formula is still the same, and calculates the others.
func (r *restorer) restoreVariables(in *instance, saved map[string]*float64, adjust func(string, ...any)) (complete bool) {
	w := r.w
	var variables []variable
	var names []string
	if e := in.effect; e != nil {
		variables, names = e.variables, variableNames(w.game, e.Variables, e.Modifiers)
	} else {
		variables, names = in.use.ability.variables, variableNames(w.game, in.use.ability.Variables, nil)
	}
	in.vars = slices.Grow(in.vars, len(variables))[:len(variables)]
	changed := make([]bool, len(variables))
	for i := range variables {
		v := &variables[i]
		x, kept := saved[names[i]]
		isStale := func(n formula.Node) bool {
			return n.Op == formula.OpVariable && changed[n.ID] || isTime(&n) && r.clockShift() != 0
		}
		switch {
		case !kept && !v.expr.given():
			adjust("it now needs the parameter %s, so it is dropped", v.Name)
			return false
		case v.When == model.OnDrop && in.effect.part.fixedDrop != nil:
		case v.When == model.OnDrop && !v.expr.reads.Rolls: // It follows from the rolls and the item's level.
			in.vars[i] = v.expr.eval(&in.frame)
		case kept && x == nil:
			in.vars[i] = unset
		case kept && (v.When == model.Param || !slices.ContainsFunc(v.expr.linker.formula.Nodes, isStale)):
			in.vars[i] = *x
		case kept && isTime(v.expr.linker.formula.Root()):
			in.vars[i] = *x + r.clockShift()
		default:
			in.vars[i], changed[i] = w.eval.try(&v.expr, &in.frame, &v.failure), true
			adjust("%s is calculated again, as %s", names[i], show(in.vars[i]))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(saved)) {
		if !slices.Contains(names, name) {
			adjust("it no longer has %s", name)
		}
	}
	return true
}
