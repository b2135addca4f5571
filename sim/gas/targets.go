package gas

import (
	"math"
	"slices"

	"gasctl/model"
)

// picks are the targets of one use of an ability that has a selector.
type picks struct {
	units []*Unit
	later int // how many more are picked as it lands, if the selector repeats
}

func (p *picks) copyFrom(from *picks) { p.units, p.later = refill(p.units, from.units), from.later }

// chooseTarget gives the first target of a use, or nil if there is none. A unit that is given is
// that target. The others wait in a.picked for the use that follows.
func (a *ability) chooseTarget(u *Unit, rank float64, given *Unit) *Unit {
	switch {
	case a.selector != nil:
		a.picked.units, a.picked.later = a.selector.choose(a.picked.units[:0], a.w.eval.push(u, u, rank, 0), given)
		if a.w.eval.pop(); len(a.picked.units) == 0 {
			return nil
		}
		return a.picked.units[0]
	case given != nil:
		return given
	}
	return defaultTarget(u, a.Target)
}

// sendToPicks applies the ability's effects. Each that follows the target goes to all the picks, and any other once.
func (a *ability) sendToPicks(f *frame, p *picks) {
	if len(p.units) <= 1 && p.later == 0 {
		sendAll(a.effects, f)
		return
	}
	w := a.w
	each, afterLast := w.eval.pushCopy(f, f.source, f.target), len(a.effects)
	for afterLast > 0 && !a.effects[afterLast-1].FollowsTarget() {
		afterLast--
	}
	send := func(list []application, units []*Unit, withOthers bool) {
		for i := range list {
			if one := &list[i]; one.FollowsTarget() {
				for _, each.target = range units {
					one.send(each, nil)
				}
			} else if withOthers {
				each.target = f.target
				one.send(each, nil)
			}
		}
	}
	send(a.effects[:afterLast], p.units, true)
	mark := len(w.event.units)
	for range p.later {
		if w.event.units = a.selector.pick(w.event.units[:mark], each, 1, nil); len(w.event.units) == mark {
			break
		}
		send(a.effects[:afterLast], w.event.units[mark:], false)
	}
	w.event.units = w.event.units[:mark]
	send(a.effects[afterLast:], nil, true)
	w.eval.pop()
}

// Candidates lists the units that an ability could pick first, by position: those that meet its
// selector's `if` and `prefer`. A game can offer these to a player. For an ability with no selector,
// they are the user, or all its living enemies or allies.
func (u *Unit) Candidates(id model.AbilityID) (units []*Unit, _ error) {
	w := u.w
	if !w.begin(u) || !exists(w, "ability", id, w.game.Abilities) {
		return nil, w.finish()
	}
	switch a := w.assets.ability(id); {
	case a.Target == model.Self:
		units = []*Unit{u}
	case a.selector == nil:
		units = slices.DeleteFunc(slices.Clone(u.nearby()), func(other *Unit) bool { return !u.canTarget(other, a.AimsAtAllies()) })
	default:
		f := w.eval.push(u, u, float64(u.Rank(id)), 0)
		for _, c := range a.selector.narrow(f, a.selector.findCandidates(f, nil)) {
			units = append(units, c.unit)
		}
		w.eval.pop()
	}
	if err := w.finish(); err != nil {
		return nil, err
	}
	return units, nil
}

// nearby lists the units that this one's effects can reach. The list is valid until the next call.
func (u *Unit) nearby() []*Unit {
	if u.w.neighbours != nil {
		return u.w.neighbours(u)
	}
	return u.w.units
}

// canTarget reports whether another unit is alive, and an ally or else an enemy.
func (u *Unit) canTarget(other *Unit, ally bool) bool {
	return (other.team == u.team) == ally && other.vitality != dead
}

// defaultTarget picks the target of an ability that has no selector, or nil. Of equally weak ones it takes the first.
func defaultTarget(u *Unit, how model.Targeting) (chosen *Unit) {
	if how == model.Self {
		return u
	}
	least := math.Inf(1)
	for _, other := range u.nearby() {
		switch {
		case !u.canTarget(other, how == model.WeakestAlly):
		case how == model.Enemy:
			return other
		case other.pools.lifeShare() < least:
			chosen, least = other, other.pools.lifeShare()
		}
	}
	return chosen
}
