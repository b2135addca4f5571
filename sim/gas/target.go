package gas

import (
	"math"

	"gasctl/model"
	"gasctl/sim/internal/facts"
)

// choose picks an ability's target, or nil. Of equally weak ones it takes the first.
func (u *Unit) choose(how model.Targeting) (chosen *Unit) {
	if how == model.Self {
		return u
	}
	least := math.Inf(1)
	for _, other := range u.w.around(u) {
		if !u.reaches(other, how == model.WeakestAlly) {
			continue
		}
		if how == model.Enemy {
			return other
		}
		if share := other.lifeShare(); share < least {
			chosen, least = other, share
		}
	}
	return chosen
}

// reaches reports whether another unit is alive, and an ally or else an enemy.
func (u *Unit) reaches(other *Unit, ally bool) bool {
	return other != nil && other.w == u.w && other.state != dead && (other.team == u.team) == ally
}

func (u *Unit) fateChanged() {
	u.w.fated = true
	u.changed(facts.Presence)
}
