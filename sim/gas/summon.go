package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
)

// maxSummons is how many units one run of a fight may summon. It keeps them all, to reuse them in the next run.
const maxSummons = 100_000

// A summon is a linked model.Summon.
type summon struct {
	*model.Summon
	count, duration, level expr
	stats                  []expr
}

func (in scope) linkSummon(list []model.Summon) *summon {
	if len(list) == 0 {
		return nil
	}
	def := &list[0]
	s := &summon{Summon: def, count: in.link(def.Count), duration: in.link(def.Duration), level: in.link(def.Level)}
	for _, stat := range def.Stats {
		s.stats = append(s.stats, in.link(stat.Value))
	}
	return s
}

// run summons for the effect that a frame executes. Each unit has its own level, duration and stats.
func (s *summon) run(f *frame, stacks float64) {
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
			s.create(f, level, lifespan, w.eval.numbers[mark:])
		}
		w.eval.numbers = w.eval.numbers[:mark]
		if w.limits.applications++; w.limits.applications > w.limits.allowed {
			w.fail(Limit, f.effect.path+".summon", "more than the limit of %d effects and summons happen in one instant; the last is a summon of %s", maxApplications, f.effect.Name)
		}
	}
}

// levelFor keeps the level within those that the unit has.
func (s *summon) levelFor(f *frame) int32 {
	level := float64(f.source.experience.level)
	if s.level.given() {
		level = formula.Floor(s.level.eval(f))
	}
	top := f.source.w.assets.archetype(s.Unit).maxLevel()
	return int32(min(max(level, 1), float64(top)))
}

// makeRoom has the oldest summons leave for one more, and reports whether that one is within the limits of a run.
func (s *summon) makeRoom(f *frame) bool {
	source, w := f.source, f.source.w
	kept := int32(0)
	for i := len(source.summoning.summons) - 1; i >= 0 && s.Limit > 0 && w.err == nil; i-- {
		if u := source.summoning.summons[i]; u.ID() == s.Unit {
			if kept++; kept >= s.Limit {
				u.summoning.leave("limit")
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

func (s *summon) create(f *frame, level int32, lifespan Time, stats []float64) {
	source, w := f.source, f.source.w
	g := source.summoning.groupFor(w.assets.archetype(s.Unit))
	u := g.newUnit()
	r := Recruit{Loadout: model.Loadout{Level: level}, Name: g.name, Team: source.team}
	r.createIn(u, w, g.archetype, w.takePlace())
	u.group, u.summoning.summoner, source.summoning.summons = g, source, append(source.summoning.summons, u)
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

// setBases gives a new summon its stats, apart from pools. The default of one may read another, so
// it goes over them until none changes.
func (s *summon) setBases(u *Unit, stats []float64) {
	as := &u.attributes
	for pass, changed := 0, true; changed && pass <= len(stats); pass++ {
		changed = false
		for i, stat := range s.Stats {
			id := stat.Attribute
			if u.w.game.Attributes[id].IsPool() {
				continue
			}
			if state, innate := &as.all[id], as.innate(id); !state.changed || state.innateWhenSet != innate {
				state.set, state.innateWhenSet, state.changed, changed = stats[i], innate, true, true
				as.invalidate(id, basePart|valuePart)
			}
		}
	}
}
