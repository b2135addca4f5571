package gas

import (
	"math"

	"gasctl/model"
	"gasctl/sim/internal/facts"
)

// A pool changes with nearly every event, but a unit that waits for it mostly waits for one amount:
// 40 mana for a spell, or 30% of its life for a potion. So a driver can ask to hear only when a pool
// reaches a threshold. It then hears facts.Readiness once, and the pool forgets its thresholds.

// thresholds are the nearest ones on each side of a pool's amount.
type thresholds struct {
	below, above float64
	set          bool
}

// await adds a threshold, and reports false if the pool is at it already, or it is not a number.
func (p *pool) await(threshold float64) bool {
	t := &p.thresholds
	if !t.set {
		*t = thresholds{math.Inf(-1), math.Inf(1), true}
	}
	switch {
	case !p.started:
		return false
	case p.amount < threshold:
		t.above = min(t.above, threshold)
	case p.amount > threshold:
		t.below = max(t.below, threshold)
	default:
		return false
	}
	return true
}

func (t *thresholds) reachedBy(amount float64) bool {
	return t.set && (amount <= t.below || amount >= t.above)
}

func (ps *poolSet) reportThreshold(p *pool) {
	p.thresholds.set = false
	ps.u.changed(facts.Readiness)
}

// HasThresholds reports whether an attribute is a pool whose value is always its amount, as AwaitAmount needs.
func (d *Driver) HasThresholds(id model.AttributeID) bool { return d.w.assets.attributes[id].isExact }

// AwaitAmount has facts.Readiness reported once a unit's pool reaches or passes an amount. It reports
// false if the pool is at that amount now.
func (d *Driver) AwaitAmount(u *Unit, id model.AttributeID, amount float64) bool {
	return u.pools.all[d.w.assets.attributes[id].pool].await(amount)
}
