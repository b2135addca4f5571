package gas

import (
	"sort"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// experience is a unit's level and upgrade points.
type experience struct {
	u            *Unit `state:"fixed"`
	choosesRanks bool  `state:"fixed"`
	level        int32
	xp           float64
	spent        int64 `state:"nosave"` // Restoring counts the points from the ranks.
}

// Progress is what an experience bar shows.
type Progress struct {
	Level    int32
	MaxLevel int32 // 0 if there is none
	XP       float64
	LevelXP  float64 // the total at which this level was reached
	NextXP   float64 // the total at which the next one is; only if HasNext
	HasNext  bool    // false at the top, and without an experience curve
	Points   int64   // earned
	Unspent  int64
}

// Level is the unit's level.
func (u *Unit) Level() int32 { return u.experience.level }

// Progress is the unit's experience and upgrade points.
func (u *Unit) Progress() Progress {
	e, profile := &u.experience, u.archetype.profile
	p := Progress{Level: e.level, MaxLevel: profile.MaxLevel, XP: e.xp, Points: e.points(), Unspent: e.points() - e.spent}
	if int(e.level) <= len(profile.TotalXP) {
		p.LevelXP = profile.TotalXP[e.level-1]
	}
	if int(e.level) < e.topLevel() {
		p.NextXP, p.HasNext = profile.TotalXP[e.level], true
	}
	return p
}

// GainXP adds experience, which may pass several levels. A loss never takes a level away.
func (u *Unit) GainXP(amount float64) error {
	if u.w.begin(u) {
		u.experience.gain(amount, u, "")
	}
	return u.w.finish()
}

// SpendPoint raises an ability by one rank. It is for a unit that was made with ChoosesRanks, and an
// ability that the unit has or that its `learn` names.
func (u *Unit) SpendPoint(id model.AbilityID) error {
	w, e := u.w, &u.experience
	switch {
	case !w.begin(u) || !exists(w, "ability", id, w.game.Abilities):
	case !e.choosesRanks:
		w.fail(Conflict, "", "%s spends its points along its `learn` list", u.name)
	case u.abilities.slot(id) == nil:
		w.fail(Conflict, "", "%s is not among the abilities of %s, or in its `learn` list", w.game.Abilities[id].Name, u.name)
	case e.spent >= e.points():
		w.fail(Conflict, "", "%s has no upgrade point left", u.name)
	case !u.abilities.raise(id):
		w.fail(Conflict, "", "%s of %s is at its highest rank", w.game.Abilities[id].Name, u.name)
	default:
		e.spent++
		u.changed(facts.Level)
		u.abilities.renewPassives()
	}
	return w.finish()
}

// topLevel is the highest level that experience leads to.
func (e *experience) topLevel() int {
	k := e.u.archetype
	return min(int(k.maxLevel()), len(k.profile.TotalXP))
}

func (e *experience) points() int64 {
	if p := &e.u.archetype.points; p.perLevel.given() {
		return p.at(e.u, e.level)
	}
	return int64(e.level) * int64(e.u.archetype.profile.PointsPerLevel)
}

func (e *experience) start(level int32, xp float64) {
	e.level = level
	e.xp = max(xp, e.u.Progress().LevelXP)
	e.levelUp()
}

// levelUp raises the level to what the experience has reached, and spends the points along `learn`.
func (e *experience) levelUp() {
	k, xp := e.u.archetype, e.xp+float64(formula.Epsilon*e.xp)
	e.level = max(e.level, int32(sort.Search(e.topLevel(), func(i int) bool { return k.profile.TotalXP[i] > xp })))
	for ; !e.choosesRanks && e.spent < min(e.points(), int64(len(k.Learn))); e.spent++ {
		e.u.abilities.raise(k.Learn[e.spent])
	}
}

func (e *experience) gain(amount float64, source *Unit, name string) {
	u, w, had, level := e.u, e.u.w, e.xp, e.level
	if !w.finite(had + amount) {
		return
	}
	e.xp = max(had+amount, min(had, u.Progress().LevelXP))
	w.log.emit(EventXP, source, u, name, e.xp-had)
	e.levelUp()
	if u.changed(facts.Level); e.level > level {
		w.log.emit(EventLevel, source, u, name, float64(e.level))
		u.abilities.renewPassives()
	}
	w.settle()
}
