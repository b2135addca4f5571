package gas

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// An Adjustment is something in a save that could not be restored as it was, because the game has changed.
type Adjustment struct {
	Unit    string // its name
	Path    string // such as "effects.Burn"
	Message string
}

func (a Adjustment) String() string { return a.Unit + ": " + a.Path + ": " + a.Message }

// RestoreUnits makes saved units again, in the order in which they were given to SaveUnits. No time
// has passed for them. After an error none of them is in the world.
func (w *World) RestoreUnits(saved SavedUnits) ([]*Unit, []Adjustment, error) {
	if !w.begin() {
		return nil, nil, w.finish()
	}
	if err := saved.check(); err != nil {
		return nil, nil, err
	}
	r := &restorer{w: w, saved: saved, units: make([]*Unit, len(saved.Units)), effects: map[savedRef]*instance{}}
	// Pools and tags settle only once everything is back.
	w.settler.suspended++
	serial := w.instances.serial
	if r.run(); w.err == nil {
		r.restoreTurns(serial)
	}
	w.settler.suspended--
	w.settle()
	var units []*Unit
	for i, u := range r.units {
		if u != nil && saved.Units[i].Other == nil {
			units = append(units, u)
			r.finishUnit(u, &saved.Units[i])
		}
	}
	for _, u := range r.orphans {
		u.summoning.leave("summoner")
	}
	units, err := finishSpawning(w, units)
	if err != nil {
		return nil, nil, err
	}
	return units, r.adjustments, nil
}

// check refuses a save that SaveUnits cannot have written.
func (s *SavedUnits) check() error {
	if s.Format != saveFormat {
		return Errorf(Conflict, "", "the save has the format %d, and this release reads %d", s.Format, saveFormat)
	}
	valid := s.turnsAreValid() && s.teamsAreValid()
	times := func(list ...Time) { valid = valid && slices.Min(list) >= 0 && slices.Max(list) <= 2*MaxTime }
	units := func(list ...int) { valid = valid && slices.Min(list) >= 0 && slices.Max(list) < len(s.Units) }
	times(s.Now)
	for i, u := range s.Units {
		valid = valid && u.Level >= 1 && len(u.Effects) <= maxEffects && (u.Other == nil || len(u.Effects) == 0)
		for _, a := range u.Abilities {
			times(a.Cooldown, a.SharedCooldown, a.Charges.Next, a.Charges.Each)
			valid = valid && a.Charges.Used >= 0
		}
		for _, p := range u.Pools {
			valid = valid && p.Amount >= 0 && p.Amount <= p.Max
		}
		for _, e := range u.Effects {
			units(e.Source)
			times(append(slices.Collect(maps.Values(e.Triggers)), e.Duration, e.Period, e.NextTick, *cmp.Or(e.Remaining, new(Time)))...)
			valid = valid && e.Target == i && e.Stacks >= 1 && (e.Remaining == nil) == (e.Duration == 0)
		}
		for _, use := range u.Uses {
			units(use.Target)
			times(use.Remaining, use.Delay, use.Channel)
			valid = valid && use.Source == i && slices.Contains(stageNames, use.Stage)
		}
	}
	if !valid {
		return Errorf(OutOfRange, "", "the save is damaged: it has a time, an amount or a unit's index that cannot be right")
	}
	return nil
}

// A restorer makes the units of one save.
type restorer struct {
	w           *World
	saved       SavedUnits
	units       []*Unit // by their index in the save
	effects     map[savedRef]*instance
	later       []func() // what must wait until all effects are there
	adjustments []Adjustment
	orphans     []*Unit // summons whose summoner is gone
}

func (r *restorer) adjust(u *Unit, path, format string, args ...any) {
	r.adjustments = append(r.adjustments, Adjustment{u.name, path, fmt.Sprintf(format, args...)})
}

func (r *restorer) run() {
	// Units act in the order in which they were made, so that order is kept.
	order := make([]int, len(r.units))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(r.saved.Units[a].Place, r.saved.Units[b].Place) })
	r.findPresentUnits()
	steps := []func(i int, saved *savedUnit){
		r.makeUnit, r.restoreSummon, r.restoreEffects, r.restoreUses, r.restoreGrants, r.reapplyChanged,
		// An instant effect that was applied again has already counted.
		func(i int, saved *savedUnit) { r.setAmounts(r.units[i], saved) },
	}
	for _, step := range steps {
		for _, i := range order {
			if r.w.err == nil {
				step(i, &r.saved.Units[i])
			}
		}
	}
	for _, do := range r.later {
		do()
	}
}

// findPresentUnits recognises the other units of the save that are in this world. A unit's default
// name says nothing about which one it is, so only a name of its own counts.
func (r *restorer) findPresentUnits() {
	for i, saved := range r.saved.Units {
		if saved.Other == nil || saved.Other.Removed || saved.Name == saved.Unit {
			continue
		}
		isIt := func(u *Unit) bool { return u.name == saved.Name && u.archetype.Name == saved.Unit }
		if at := slices.IndexFunc(r.w.units, isIt); at >= 0 && !slices.ContainsFunc(r.w.units[at+1:], isIt) {
			r.units[i] = r.w.units[at]
		}
	}
}

// makeUnit makes a unit as far as its level, ranks, bases and pools.
func (r *restorer) makeUnit(i int, saved *savedUnit) {
	w, id := r.w, model.Find[model.UnitID](r.w.game.Units, saved.Unit)
	switch {
	case r.units[i] != nil:
		return
	case id == model.None && saved.Other == nil:
		w.fail(UnknownName, "", "the game has no unit named %q", saved.Unit)
		return
	}
	k := w.assets.archetype(id)
	level := min(saved.Level, k.maxLevel())
	u := (&Recruit{Loadout: model.Loadout{Level: level}, Name: saved.Name, Team: saved.Team, XP: saved.XP, ChoosesRanks: saved.ChoosesRanks}).create(w, k)
	r.units[i], u.initializing, u.position = u, false, max(u.position, saved.Position)
	if saved.Dead {
		u.vitality = dead
		w.turns.leave(u)
	}
	if saved.Other != nil {
		r.restoreAbilities(u, saved, func(*Unit, string, string, ...any) {})
		restoreOther(u, saved.Other)
		return
	}
	if u.experience.level != saved.Level || u.experience.xp-saved.XP > formula.Epsilon*u.experience.xp {
		r.adjust(u, k.path, "level %d with %s experience is now level %d with %s", saved.Level, show(saved.XP), u.experience.level, show(u.experience.xp))
	} else {
		u.experience.xp = saved.XP
	}
	r.restoreAbilities(u, saved, r.adjust)
	r.setAmounts(u, saved)
}

// restoreOther removes a unit from the world, with the values and tags that it had.
func restoreOther(u *Unit, saved *savedOther) {
	w := u.w
	u.tags.counts = nil
	for _, name := range saved.Tags {
		u.tags.add(1, model.Find[model.TagID](w.game.Tags, name))
	}
	for name, values := range saved.Values {
		if id := model.Find[model.AttributeID](w.game.Attributes, name); id != model.None {
			u.attributes.all[id] = attributeState{base: values[0], value: values[1], cached: basePart | valuePart}
		}
	}
	u.remove()
}

func (r *restorer) restoreAbilities(u *Unit, saved *savedUnit, adjust func(*Unit, string, string, ...any)) {
	game := r.w.game
	u.abilities.restoreGiven(saved)
	for i := range u.abilities.slots {
		state := &u.abilities.slots[i]
		name := game.Abilities[state.id].Name
		was := saved.Abilities[name]
		for u.experience.choosesRanks && state.rank < was.Rank && u.experience.spent < u.experience.points() && u.abilities.raise(state.id) {
			u.experience.spent++
		}
		if was.UsedThisTurn {
			state.usedInTurn = r.w.turns.serial + 1
		}
		u.abilities.restoreCooldowns(state, was, func(message string) { adjust(u, "abilities."+name, "%s", message) })
		if state.appliedRank = state.rank; state.rank != was.Rank {
			adjust(u, "abilities."+name, "its rank was %d, and is now %d", was.Rank, state.rank)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(saved.Abilities)) {
		if u.abilities.slot(model.Find[model.AbilityID](game.Abilities, name)) == nil && saved.Abilities[name].Rank > 0 {
			adjust(u, "abilities."+name, "the unit no longer has this ability")
		}
	}
}

// setAmounts sets a unit's changed bases and its pools. Settling then has each pool follow its maximum.
func (r *restorer) setAmounts(u *Unit, saved *savedUnit) {
	if saved.Other != nil {
		return
	}
	for id := range model.AttributeID(len(u.attributes.all)) {
		a, state := &r.w.assets.attributes[id], &u.attributes.all[id]
		if base, changed := saved.Bases[a.Name]; changed && !a.IsPool() {
			state.set, state.innateWhenSet, state.changed = base.Set, base.Anchor, true
			u.attributes.invalidate(id, basePart|valuePart)
		}
		if was, kept := saved.Pools[a.Name]; kept && a.IsPool() && !u.pools.follows(a) {
			p := &u.pools.all[a.pool]
			p.started, p.max, p.lastShare = true, was.Max, was.LastShare
			u.attributes.invalidate(id, basePart|valuePart)
			u.pools.store(a, p, was.Amount)
		}
	}
	u.tags.changed = true
	u.pools.maximumChanged()
}

// finishUnit starts the pools that the save lacks, and reports the amounts that have changed.
func (r *restorer) finishUnit(u *Unit, saved *savedUnit) {
	w := r.w
	for i, a := range w.assets.pools {
		p, name := u.pools.get(i), a.Name
		if a.isLife && u.vitality == dead {
			u.pools.store(a, p, 0)
		}
		switch was, kept := saved.Pools[name]; {
		case !kept:
			r.adjust(u, "attributes."+name, "this pool is new, and starts at %s", show(p.amount))
		case was.Amount != p.amount:
			r.adjust(u, "attributes."+name, "%s of %s is now %s of %s", show(was.Amount), show(was.Max), show(p.amount), show(p.max))
		}
	}
	dropped := func(names []string, isPool bool) {
		for _, name := range names {
			if id := model.Find[model.AttributeID](w.game.Attributes, name); id == model.None || w.assets.attributes[id].IsPool() != isPool {
				r.adjust(u, "attributes."+name, "the game no longer has such an attribute, so its saved amount is dropped")
			}
		}
	}
	dropped(slices.Sorted(maps.Keys(saved.Bases)), false)
	dropped(slices.Sorted(maps.Keys(saved.Pools)), true)
	r.shortenCooldowns(u, saved)
	u.finishInitializing()
}

// restoreGrants ties effects to what applied them again. One whose item, passive or channel is gone ends.
func (r *restorer) restoreGrants(i int, saved *savedUnit) {
	const orphaned = math.MinInt64
	u := r.units[i]
	if u.removed {
		return
	}
	for _, g := range saved.Grants {
		in := r.effects[g.savedRef]
		if in == nil || !in.live {
			continue
		}
		key, found := r.grantKey(u, g)
		if !found {
			key = orphaned
			r.adjust(in.target, in.effect.path, "the %s that applied it is gone, so it is removed", cmp.Or(g.Name, g.By))
		}
		u.grants.all = append(u.grants.all, grant{key, in.ref(), 1 + max(g.More, 0)})
	}
	u.grants.revoke(orphaned)
}

func (r *restorer) grantKey(u *Unit, g savedGrant) (key int64, found bool) {
	game := r.w.game
	switch g.By {
	case "passive":
		id := model.Find[model.AbilityID](game.Abilities, g.Name)
		return passiveGrant(id), u.Rank(id) > 0 && game.Abilities[id].Passive
	case "item":
		if copies := (equipment{u}).copiesOf(model.Find[model.ItemID](game.Items, g.Name)); g.Copy >= 0 && g.Copy < len(copies) {
			return copies[g.Copy].gear.serial, true
		}
	case "channel":
		if u.abilities.cast != nil {
			return u.abilities.cast.timer.Serial, true
		}
	}
	return keyFor(grantNames, g.By)
}

// reapplyChanged replaces the effects of each profile, passive and item that now applies other ones.
func (r *restorer) reapplyChanged(i int, saved *savedUnit) {
	const message = "what it applies has changed, so its effects are replaced"
	w, u := r.w, r.units[i]
	if saved.Other != nil {
		return
	}
	u.initializing = true // so that an instant effect cannot kill it
	if saved.Initial != describeApplications(w.game, u.archetype.profile.InitialEffects, nil) {
		r.adjust(u, u.archetype.path+".profile", message)
		u.grants.revoke(initialGrant)
		u.grants.send(origin{grantKey: initialGrant}, u.archetype.initial, &u.self)
	}
	for j := range u.abilities.slots {
		state := &u.abilities.slots[j]
		a := &w.game.Abilities[state.id]
		if was := saved.Abilities[a.Name]; a.Passive && state.rank > 0 && (was.Rank != state.rank || was.Applies != describeApplications(w.game, a.Effects, a.Variables)) {
			r.adjust(u, "abilities."+a.Name, message)
			state.appliedRank = 0
		}
	}
	u.abilities.renewPassives()
	renewed := map[int64]bool{}
	for j, e := range saved.Effects {
		in := r.effects[savedRef{i, j}]
		if e.Part == nil || in == nil || renewed[in.gear.serial] || e.Part.Applies == describeApplications(w.game, in.effect.part.bonus.Effects, in.effect.Variables) {
			continue
		}
		r.adjust(u, in.effect.path, message)
		renewed[in.gear.serial] = true
		u.grants.revoke(in.gear.serial)
		for _, part := range (equipment{u}).partsOf(in.gear.serial) {
			u.grants.send(origin{grantKey: in.gear.serial}, part.effect.part.applies, &part.frame)
		}
	}
	u.initializing = false
}

// restoreSummon ties a summon to its summoner again. One whose summoner is not in the world leaves.
func (r *restorer) restoreSummon(i int, saved *savedUnit) {
	if u := r.units[i]; saved.Summoner != nil && saved.Other == nil {
		summoner := r.units[*saved.Summoner]
		u.summoning.summoner, u.group = summoner, summoner.summoning.groupFor(u.archetype)
		if summoner.vitality != dead {
			summoner.summoning.summons = append(summoner.summoning.summons, u)
			return
		}
		r.adjust(u, u.archetype.path, "its summoner %s is not in the world, so it leaves", summoner.name)
		r.orphans = append(r.orphans, u)
	}
}

// restorePicks gives a use the targets that it had picked.
func (r *restorer) restorePicks(in *instance, saved *savedUse) {
	if selector := in.use.ability.selector; selector != nil {
		for _, i := range saved.Targets {
			in.picks.units = append(in.picks.units, r.units[i])
		}
		in.picks.later = saved.LaterPicks
	}
}

// teamsAreValid reports whether SaveUnits can have written the positions, summoners and picks.
func (s *SavedUnits) teamsAreValid() bool {
	valid := true
	isUnit := func(i int) bool { return i >= 0 && i < len(s.Units) }
	for _, u := range s.Units {
		// A summoner is older than its summons, so they form no cycle.
		valid = valid && u.Position >= 0 && (u.Summoner == nil || isUnit(*u.Summoner) && (s.Units[*u.Summoner].Place < u.Place || s.Units[*u.Summoner].Other != nil))
		for _, e := range u.Effects {
			valid = valid && (!e.Lifespan || e.Remaining != nil)
		}
		for _, use := range u.Uses {
			valid = valid && use.LaterPicks >= 0 && use.LaterPicks <= maxApplications
			for _, i := range use.Targets {
				valid = valid && isUnit(i)
			}
		}
	}
	return valid
}
