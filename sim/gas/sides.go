package gas

import (
	"slices"

	"gasctl/model"
)

// Position is the unit's place in its side, from 1. It does not change when others die or leave.
func (u *Unit) Position() int { return u.position }

// InWorld is false for a unit that has been removed, a summon that has left, and a unit whose wave is not the present one.
func (u *Unit) InWorld() bool { return !u.removed }

// lastOfTeam is the newest unit of a team, or nil.
func (w *World) lastOfTeam(team int) *Unit {
	for _, u := range slices.Backward(w.units) {
		if u.team == team {
			return u
		}
	}
	return nil
}

// sees reports whether another unit is in one of this unit's groups. The present target is for model.Adjacent.
func (u *Unit) sees(other *Unit, group model.Group, present *Unit) bool {
	switch group {
	case model.DeadAllies:
		return other.team == u.team && other.vitality == dead && !other.removed
	case model.Adjacent:
		// The next wave uses the positions of a beaten one again, but stands next to none of its units or their summons.
		return present.canTarget(other, true) && !present.Owner().removed &&
			(other.position == present.position-1 || other.position == present.position+1)
	case model.OtherAllies:
		return other != u && u.canTarget(other, true)
	default:
		return u.canTarget(other, group == model.Allies)
	}
}
