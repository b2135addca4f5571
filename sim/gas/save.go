package gas

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// SaveUnits saves some units, for RestoreUnits. It changes nothing.
func (w *World) SaveUnits(units ...*Unit) (SavedUnits, error) {
	if !w.begin(units...) {
		return SavedUnits{}, w.finish()
	}
	s := saver{w: w, index: map[*Unit]int{}, refs: map[*instance]savedRef{}}
	for i, u := range units {
		if s.unitIndex(u) != i {
			w.fail(Conflict, "", "%s is given twice", u.name)
			return SavedUnits{}, w.finish()
		}
		for j, in := range u.effects.all {
			s.refs[in] = savedRef{i, j}
		}
	}
	// A removed unit cannot be asked for, so its abilities in flight are saved with their target.
	asked := func(u *Unit) bool { i, listed := s.index[u]; return listed && i < len(units) }
	uses := slices.DeleteFunc(appendUses(nil, w), func(in *instance) bool {
		return !asked(in.source) && (!in.source.removed || !asked(in.target))
	})
	for _, u := range units {
		for _, in := range u.effects.all {
			s.unitIndex(in.source)
		}
		if u.summoning.summoner != nil {
			s.unitIndex(u.summoning.summoner)
		}
	}
	for _, in := range uses {
		s.unitIndex(in.source)
		s.unitIndex(in.target)
		s.unitIndexes(in.picks.units)
	}

	saved := SavedUnits{Format: saveFormat, Now: w.now, Units: make([]savedUnit, len(s.units))}
	for i, u := range s.units {
		saved.Units[i] = s.unit(u, i < len(units))
	}
	for _, in := range uses {
		owner := &saved.Units[s.index[in.source]]
		owner.Uses = append(owner.Uses, savedUse{
			Ability: in.use.ability.Name, Stage: stageNames[in.use.stage], savedInstance: s.instance(in, in.use.ability.Variables, nil),
			Remaining: in.timer.At - w.now, Delay: in.use.delay, Channel: in.use.channel,
			OfChannel: in.use.stage == flying && in.use.partner.get() != nil,
			Targets:   s.unitIndexes(in.picks.units), LaterPicks: in.picks.later,
		})
	}
	if w.turnBased {
		s.saveTurns(&saved, units)
	}
	return saved, w.finish()
}

// A saver turns units into a SavedUnits.
type saver struct {
	w     *World
	units []*Unit
	index map[*Unit]int          // in units
	refs  map[*instance]savedRef // of the effects that are saved
}

// unitIndex gives a unit's index in the save, and adds it if it is new.
func (s *saver) unitIndex(u *Unit) int {
	if _, listed := s.index[u]; !listed {
		s.index[u], s.units = len(s.units), append(s.units, u)
	}
	return s.index[u]
}

// unit saves a unit, or unless it is wanted whole, what the effects of others need of it.
func (s *saver) unit(u *Unit, whole bool) savedUnit {
	game := s.w.game
	saved := savedUnit{
		Unit: u.archetype.Name, Name: u.name, Team: u.team, Place: u.place, Level: u.experience.level, XP: u.experience.xp, ChoosesRanks: u.experience.choosesRanks,
		Dead: u.vitality == dead, Position: u.position, Grants: s.grants(u), Given: u.abilities.saveGiven(),
	}
	for _, state := range u.abilities.slots {
		a, entry := &game.Abilities[state.id], savedAbility{Rank: state.rank, Cooldown: u.Cooldown(state.id), UsedThisTurn: s.w.turns.usedThisTurn(&state)}
		entry.SharedCooldown, entry.Charges = u.SharedCooldown(state.id), state.saveCharges(u.now())
		if whole && (entry.Cooldown > 0 || entry.SharedCooldown > 0 || entry.Charges.Used > 0) {
			entry.Full = u.abilities.fullWaits(&state)
		}
		if a.Passive {
			entry.Applies = describeApplications(game, a.Effects, a.Variables)
		}
		put(&saved.Abilities, a.Name, entry)
	}
	if !whole {
		saved.Other = saveOther(u)
		return saved
	}
	if u.summoning.summoner != nil {
		saved.Summoner = new(s.unitIndex(u.summoning.summoner))
	}
	saved.Initial = describeApplications(game, u.archetype.profile.InitialEffects, nil)
	for id, state := range u.attributes.all {
		switch a := &s.w.assets.attributes[id]; {
		case a.IsPool():
			p := &u.pools.all[a.pool]
			put(&saved.Pools, a.Name, savedPool{p.amount, p.max, p.lastShare})
		case state.changed:
			put(&saved.Bases, a.Name, savedBase{state.set, state.innateWhenSet})
		}
	}
	for _, in := range u.effects.all {
		saved.Effects = append(saved.Effects, s.effect(in))
	}
	return saved
}

func saveOther(u *Unit) *savedOther {
	game, other := u.w.game, &savedOther{Removed: u.removed}
	for id := range model.AttributeID(len(u.attributes.all)) {
		// A broken value of another unit must not keep this one from being saved.
		if values := [2]float64{u.attributes.base(id), u.attributes.value(id)}; u.w.takeError() == nil {
			put(&other.Values, game.Attributes[id].Name, values)
		}
	}
	for _, tag := range u.Tags() {
		other.Tags = append(other.Tags, game.Tags[tag].Name)
	}
	return other
}

func (s *saver) effect(in *instance) savedEffect {
	game, e, now := s.w.game, in.effect, s.w.effectTime()
	saved := savedEffect{
		savedInstance: s.instance(in, e.Variables, e.Modifiers), Stacks: in.stacks(), Paused: in.paused, Muted: in.muted,
		Period: in.lifetime.period, Absorb: in.lifetime.absorb, AbsorbSize: in.lifetime.absorbSize, Strength: in.lifetime.strength,
	}
	switch {
	case e == s.w.assets.lifespan:
		saved.Lifespan = true
	case e.part != nil:
		saved.Part = s.part(in)
	case e.id == model.None:
		m := &e.held[0]
		saved.Modifier = &savedModifier{game.Attributes[m.Attribute].Name, m.Op.Words()[m.Op], game.Layers[m.Layer].Name, m.magnitude.number, e.path}
	default:
		saved.Effect, saved.Timing = e.Name, describeTiming(game, e.Effect)
	}
	if in.lifetime.expires != never {
		saved.Remaining, saved.Duration = new(in.lifetime.until(in.lifetime.expires, now)), in.lifetime.duration
	}
	if in.lifetime.period > 0 {
		saved.NextTick = in.lifetime.nextTick - now
	}
	for _, index := range in.mutedModifiers {
		saved.MutedModifiers = append(saved.MutedModifiers, modifierNames(game, e.held)[index])
	}
	for i, name := range triggerNames(game, e) {
		if left := in.triggerReadyAt[i] - in.target.now(); left > 0 {
			put(&saved.Triggers, name, left)
		}
	}
	return saved
}

func (s *saver) part(in *instance) *savedPart {
	game, e := s.w.game, in.effect
	saved := &savedPart{Level: int32(in.in[formula.InputItemLevel]), Applies: describeApplications(game, e.part.bonus.Effects, e.Variables)}
	if saved.Item, saved.Affix = ownerOf(game, e.part.bonus); !in.isItem() {
		saved.Extra, saved.Origin = true, e.path
	}
	if e.part.fixedDrop != nil {
		saved.FixedRoll = &e.part.fixedRoll
	}
	return saved
}

func (s *saver) instance(in *instance, variables []model.Variable, modifiers []model.Modifier) savedInstance {
	game := s.w.game
	saved := savedInstance{Source: s.index[in.source], Target: s.index[in.target], Rank: in.in[formula.InputRank]}
	for i, name := range variableNames(game, variables, modifiers) {
		if math.IsNaN(in.vars[i]) {
			put(&saved.Variables, name, nil)
		} else {
			put(&saved.Variables, name, new(in.vars[i]))
		}
	}
	for _, c := range in.causes {
		if holder, isSaved := s.refs[c.holder.get()]; isSaved {
			saved.Causes = append(saved.Causes, savedCause{holder, triggerNames(game, c.holder.get().effect)[c.index]})
		}
	}
	for _, m := range in.captures {
		capture := savedCapture{Unit: -1, Read: readNames[m.op], Value: m.value}
		if names := readAssets(game, m.op); names != nil {
			capture.Name = names[m.id]
		}
		if index, isSaved := s.index[m.unit]; isSaved {
			capture.Unit = index
		} else if m.unit != nil {
			continue
		}
		saved.Captured = append(saved.Captured, capture)
	}
	return saved
}

func (s *saver) grants(u *Unit) (list []savedGrant) {
	for _, g := range u.grants.all {
		to, isSaved := s.refs[g.to.get()]
		saved := savedGrant{By: grantNames[g.key], More: g.stacks - 1, savedRef: to}
		switch item := u.effects.bySerial(g.key); {
		case !isSaved:
			continue
		case saved.By != "":
		case g.key < 0:
			saved.By, saved.Name = "passive", s.w.game.Abilities[passiveGrant(0)-g.key].Name
		case item != nil:
			saved.By, saved.Name, saved.Copy = "item", item.effect.Name, slices.Index(equipment{u}.copiesOf(item.gear.item), item)
		default:
			saved.By = "channel"
		}
		list = append(list, saved)
	}
	return list
}

// unitIndexes is unitIndex for a list.
func (s *saver) unitIndexes(units []*Unit) (indexes []int) {
	for _, u := range units {
		indexes = append(indexes, s.unitIndex(u))
	}
	return indexes
}
