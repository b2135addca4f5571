package gas

import (
	"cmp"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// maxSummons is how many units one run of a fight may summon. It keeps them all, to reuse them in the next run.
const maxSummons = 100_000

// A summoning is a linked model.Summon.
type summoning struct {
	*model.Summon
	count, duration, level expr
	stats                  []expr
}

func (in scope) linkSummoning(list []model.Summon) *summoning {
	if len(list) == 0 {
		return nil
	}
	def := &list[0]
	s := &summoning{Summon: def, count: in.link(def.Count), duration: in.link(def.Duration), level: in.link(def.Level)}
	for _, stat := range def.Stats {
		s.stats = append(s.stats, in.link(stat.Value))
	}
	return s
}

// Summoner is the unit that summoned this one, or nil.
func (u *Unit) Summoner() *Unit { return u.summoner }

// Owner is the unit that this one's results belong to: itself, or for a summon, the first of its
// chain of summoners.
func (u *Unit) Owner() *Unit {
	if u.group != nil {
		return u.group.owner
	}
	return u
}

// Summons lists the units that this one has summoned and that are still there, oldest first.
func (u *Unit) Summons() []*Unit { return slices.Clone(u.summons) }

// A summonGroup is all the summons of one owner that are made from one archetype. They share a name and their rows.
type summonGroup struct {
	owner     *Unit
	archetype *archetype
	name      string
	rows      map[*effect]*Row
	spares    []*Unit // from earlier runs of a fight
}

func (u *Unit) summonGroup(k *archetype) *summonGroup {
	owner := u.Owner()
	for _, g := range owner.groups {
		if g.archetype == k {
			return g
		}
	}
	g := &summonGroup{owner: owner, archetype: k, name: model.SummonName(owner.name, k.Name)}
	owner.groups = append(owner.groups, g)
	return g
}

// run summons for the effect that a frame executes. Each unit has its own level, duration and stats.
func (s *summoning) run(f *frame, stacks float64) {
	source, w, count := f.source, f.source.w, stacks
	if s.count.given() {
		count *= formula.Floor(s.count.eval(f))
	}
	for ; count >= 1 && source.vitality != dead && w.err == nil; count-- {
		mark := len(w.eval.numbers)
		for i := range s.stats {
			w.eval.pushNumber(s.stats[i].eval(f))
		}
		level, lifespan := s.levelFor(f), never
		if s.duration.given() {
			lifespan = s.duration.seconds(f)
		}
		if lifespan > 0 && s.makeRoom(f) {
			s.summon(f, level, lifespan, w.eval.numbers[mark:])
		}
		w.eval.numbers = w.eval.numbers[:mark]
		if w.limits.applications++; w.limits.applications > w.limits.allowed {
			w.fail(Limit, f.effect.path+".summon", "more than the limit of %d effects and summons happen in one instant; the last is a summon of %s", maxApplications, f.effect.Name)
		}
	}
}

// levelFor keeps the level within those that the unit has.
func (s *summoning) levelFor(f *frame) int32 {
	level := float64(f.source.experience.level)
	if s.level.given() {
		level = formula.Floor(s.level.eval(f))
	}
	top := cmp.Or(f.source.w.assets.archetype(s.Unit).profile.MaxLevel, math.MaxInt32)
	return int32(min(max(level, 1), float64(top)))
}

// makeRoom has the oldest summons leave for one more, and reports whether that one is within the limits of a run.
func (s *summoning) makeRoom(f *frame) bool {
	source, w := f.source, f.source.w
	kept := int32(0)
	for i := len(source.summons) - 1; i >= 0 && s.Limit > 0 && w.err == nil; i-- {
		if u := source.summons[i]; u.ID() == s.Unit {
			if kept++; kept >= s.Limit {
				u.leave("limit")
			}
		}
	}
	living := 0
	for _, u := range w.units {
		if source.canTarget(u, true) {
			living++
		}
	}
	switch name := w.game.Units[s.Unit].Name; {
	case living >= model.MaxSide:
		w.fail(Limit, f.effect.path+".summon", "%s summons %s to a side that already has the limit of %d living units; give it a limit or a duration", f.effect.Name, name, model.MaxSide)
	case w.driver != nil && len(w.driver.summoned) >= maxSummons:
		w.fail(Limit, f.effect.path+".summon", "the run has passed the limit of %d summons; the last is %s by %s", maxSummons, name, f.effect.Name)
	}
	return w.err == nil
}

func (s *summoning) summon(f *frame, level int32, lifespan Time, stats []float64) {
	source, w := f.source, f.source.w
	g := source.summonGroup(w.assets.archetype(s.Unit))
	u := g.newUnit()
	r := Recruit{Loadout: model.Loadout{Level: level}, Name: g.name, Team: source.team}
	r.createIn(u, w, g.archetype, w.takePlace())
	u.group, u.summoner, source.summons = g, source, append(source.summons, u)
	s.setBases(u, stats)
	w.log.emit(EventSummon, source, u, f.effect.Name, 0)
	w.announce(u)
	if lifespan != never {
		in := newLifespan(u, lifespan)
		in.attach()
		in.scheduleNext()
	}
	outer := w.event.origin
	w.event.origin = origin{}
	initializeUnits(w, []*Unit{u}, nil)
	for i, stat := range s.Stats {
		if w.game.Attributes[stat.Attribute].IsPool() && !u.removed {
			u.attributes.setBase(stat.Attribute, stats[i], &u.self)
		}
	}
	w.event.origin = outer
	if w.driver == nil || w.driver.started {
		u.startFight()
	}
}

// newUnit returns a unit to fill in. In a fight it may be one from an earlier run, which nothing refers to any more.
func (g *summonGroup) newUnit() (u *Unit) {
	if last := len(g.spares) - 1; last >= 0 {
		u, g.spares = g.spares[last], g.spares[:last]
	} else {
		u = new(Unit)
	}
	if d := g.owner.w.driver; d != nil {
		d.summoned = append(d.summoned, u)
	}
	return u
}

// setBases gives a new summon its stats, apart from pools. The default of one may read another, so
// it goes over them until none changes.
func (s *summoning) setBases(u *Unit, stats []float64) {
	as := &u.attributes
	for pass, changed := 0, true; changed && pass <= len(stats); pass++ {
		changed = false
		for i, stat := range s.Stats {
			id := stat.Attribute
			if u.w.game.Attributes[id].IsPool() {
				continue
			}
			if state, innate := &as.all[id], as.innate(id); !state.changed || state.anchor != innate {
				state.set, state.anchor, state.changed, changed = stats[i], innate, true, true
				as.invalidate(id, basePart|valuePart)
			}
		}
	}
}

// newLifespan makes the instance whose expiry has a summon leave.
func newLifespan(u *Unit, left Time) *instance {
	w := u.w
	if w.assets.lifespan == nil {
		w.assets.lifespan = newEndlessEffect(w, "", "")
		w.assets.lifespan.Lasts, w.assets.lifespan.CountsAt = model.Timed, model.TargetEnd
		w.assets.lifespan.moments = 1 << model.TargetEnd
	}
	in := w.instances.create(w.assets.lifespan, &u.self)
	in.lifetime.start(timing{duration: left}, w.effectTime())
	return in
}

// Lifespan is how long a summon has until its duration is over. It is MaxTime for a unit that has none.
func (u *Unit) Lifespan() Time {
	for _, in := range u.effects.all {
		if in.effect == u.w.assets.lifespan {
			return in.lifetime.until(in.lifetime.expires, u.w.effectTime())
		}
	}
	return MaxTime
}

// leave takes a summon out of the world. That is no death.
func (u *Unit) leave(reason string) {
	if !u.removed {
		u.w.log.emitBecause(reason, EventLeave, u, nil, "", 0)
		u.depart()
	}
}

// depart removes a summon that has left or died, and ends what its passives have put on others.
func (u *Unit) depart() {
	u.abilities.interrupt()
	for len(u.grants.all) > 0 {
		u.grants.revoke(u.grants.all[0].key)
	}
	u.remove()
}

// dismissSummons follows the death or removal of a summoner.
func (u *Unit) dismissSummons() {
	for len(u.summons) > 0 {
		u.summons[0].leave("summoner")
	}
}
