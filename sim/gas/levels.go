package gas

import (
	"sort"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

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
func (u *Unit) Level() int32 { return u.level }

// Progress is the unit's experience and upgrade points.
func (u *Unit) Progress() Progress {
	totals := u.kind.profile.TotalXP
	p := Progress{Level: u.level, MaxLevel: u.kind.profile.MaxLevel, XP: u.xp, Points: u.points(), Unspent: u.points() - u.spent}
	if int(u.level) <= len(totals) {
		p.LevelXP = totals[u.level-1]
	}
	if int(u.level) < u.kind.topLevel() {
		p.NextXP, p.HasNext = totals[u.level], true
	}
	return p
}

// topLevel is the highest level that experience leads to.
func (k *kind) topLevel() int {
	if k.profile.MaxLevel > 0 {
		return min(int(k.profile.MaxLevel), len(k.profile.TotalXP))
	}
	return len(k.profile.TotalXP)
}

func (u *Unit) points() int64 { return int64(u.level) * int64(u.kind.profile.PointsPerLevel) }

// GainXP adds experience, which may pass several levels. A loss never takes a level away.
func (u *Unit) GainXP(amount float64) error {
	if u.w.begin(u) && u.w.finite(u.xp+amount) {
		u.gainXP(amount, u, "")
	}
	return u.w.finish()
}

// SpendPoint raises an ability by one rank. It is for a unit that was made with ChoosesRanks, and an
// ability that the unit has or that its `learn` names.
func (u *Unit) SpendPoint(id model.AbilityID) error {
	w := u.w
	switch {
	case !w.begin(u) || !exists(w, "ability", id, w.game.Abilities):
	case !u.chooses:
		w.fail(Conflict, "", "%s spends its points along its `learn` list", u.name)
	case u.stateOf(id) == nil:
		w.fail(Conflict, "", "%s is not among the abilities of %s, or in its `learn` list", w.game.Abilities[id].Name, u.name)
	case u.spent >= u.points():
		w.fail(Conflict, "", "%s has no upgrade point left", u.name)
	case !u.raise(id):
		w.fail(Conflict, "", "%s of %s is at its highest rank", w.game.Abilities[id].Name, u.name)
	default:
		u.spent++
		u.changed(facts.Level)
		u.renewPassives()
	}
	return w.finish()
}

func (u *Unit) raise(id model.AbilityID) bool {
	if top := u.w.game.Abilities[id].MaxRank; top > 0 && u.Rank(id) >= top {
		return false
	}
	u.stateOf(id).rank++
	u.changed(facts.Readiness)
	return true
}

func (u *Unit) startAt(level int32, xp float64) {
	u.level = level
	u.xp = max(xp, u.Progress().LevelXP)
	u.setLevel(u.levelReached())
}

func (u *Unit) levelReached() int32 {
	totals, xp := u.kind.profile.TotalXP, u.xp+float64(1e-12*u.xp)
	return max(u.level, int32(sort.Search(u.kind.topLevel(), func(i int) bool { return totals[i] > xp })))
}

func (u *Unit) setLevel(level int32) {
	u.level, u.self.in[formula.InputLevel] = level, float64(level)
	for learn := u.kind.Learn; !u.chooses && u.spent < min(u.points(), int64(len(learn))); u.spent++ {
		u.raise(learn[u.spent])
	}
}

func (u *Unit) gainXP(amount float64, source *Unit, name string) {
	w, had := u.w, u.xp
	if !w.finite(had + amount) {
		return
	}
	u.xp = max(had+amount, min(had, u.Progress().LevelXP))
	w.emit(EventXP, source, u, name, u.xp-had)
	level := u.levelReached()
	rose := level > u.level
	u.setLevel(level)
	u.changed(facts.Level)
	if rose {
		w.emit(EventLevel, source, u, name, float64(level))
		u.renewPassives()
	}
	w.settle()
}

// renewPassives applies anew each passive whose rank has changed. Pools follow only the end
// result, so that none is cut down while the old rank is off and the new one not yet on.
func (u *Unit) renewPassives() {
	w := u.w
	if !u.making {
		w.holding++
	}
	for i := range u.abilities {
		s := &u.abilities[i]
		if s.applied == s.rank || !w.game.Abilities[s.id].Passive {
			continue
		}
		s.applied = s.rank
		a, key, outer := w.abilityOf(s.id), passiveGrant(s.id), w.context
		u.revoke(key)
		w.context = context{grantor: u, grantKey: key}
		f := w.push(u, u, float64(s.rank), len(a.variables))
		w.bind(a.variables, f, a.path)
		w.sendAll(a.effects, f)
		w.pop()
		w.context = outer
	}
	if !u.making {
		w.holding--
	}
	w.settle()
}
