package gas

import (
	"gasctl/model"
	"gasctl/sim/internal/facts"
)

// poolTolerance is how near to a bound, as a share of its maximum, a pool counts as being at that
// bound. It is above formula.Epsilon because a pool collects the rounding errors of many hits.
const poolTolerance = 1e-10

// A poolSet is the pools of one unit.
type poolSet struct {
	u     *Unit `state:"fixed"`
	all   []pool
	stale bool `state:"derived"` // whether a maximum may have changed since the pools last followed them

	leads    bool `state:"derived"` // whether its side's shared pools follow this unit; see shared_pool.go
	reviving bool `state:"scratch"`
}

// A pool is an amount between 0 and a maximum. Until it is started, its amount is its formula or its maximum.
type pool struct {
	amount    float64
	lastShare float64 // that it had when its maximum fell to 0
	max       float64 `state:"nokey"`   // the value of the maximum, once the unit has settled
	start     float64 `state:"derived"` // what its formula last gave, while its unit is initialized
	started   bool    `state:"derived"`

	hasFullTag, hasEmptyTag bool       `state:"derived"`
	thresholds              thresholds `state:"derived"` // that the driver waits for
}

func clampToPool(amount, top float64) float64 {
	switch tolerance := float64(poolTolerance * top); {
	case amount <= tolerance:
		return 0
	case amount >= top-tolerance:
		return top
	}
	return amount
}

func (ps *poolSet) hasStatedStart(a *attribute) bool {
	return ps.u.archetype.stats[a.id].start.given()
}

func (ps *poolSet) startAmount(a *attribute) float64 {
	if ps.follows(a) && ps.leader() != nil {
		return ps.leader().attributes.base(a.id)
	}
	as := &ps.u.attributes
	top := max(as.value(a.Pool), 0)
	amount := top
	if ps.hasStatedStart(a) {
		amount = as.innate(a.id)
	}
	return clampToPool(as.limit(a, as.all[a.id].withChanges(amount)), top)
}

// get returns a pool that is about to change, by its index. It is started, and up to date with its maximum.
func (ps *poolSet) get(index int) *pool {
	p := &ps.all[index]
	if ps.stale || !p.started {
		ps.update(index)
	}
	return p
}

func (ps *poolSet) update(index int) {
	if u, a, p := ps.u, ps.u.w.assets.pools[index], &ps.all[index]; !p.started && (!ps.follows(a) || !ps.adopt(a)) {
		p.amount, p.max = u.attributes.base(a.id), max(u.attributes.value(a.Pool), 0)
		if p.started, p.start, p.lastShare = true, p.amount, 1; ps.hasStatedStart(a) && p.max == 0 {
			p.lastShare = 0
		}
	}
	if ps.stale {
		ps.followMaxima()
	}
}

// life is the pool that damage lowers, or nil.
func (ps *poolSet) life() *pool {
	if a := ps.u.w.assets.life; a != nil {
		return ps.get(a.pool)
	}
	return nil
}

// lifeShare is how full life is, by which the weakest is chosen. Having none counts as full.
func (ps *poolSet) lifeShare() float64 {
	if a := ps.u.w.assets.life; a != nil && ps.all[a.pool].max > 0 {
		return ps.all[a.pool].amount / ps.all[a.pool].max
	}
	return 1
}

// set sets an amount, within its bounds, and reports whether that emptied life.
func (ps *poolSet) set(a *attribute, amount float64) (emptied bool) {
	u, p := ps.u, ps.get(a.pool)
	if a.isLife && (u.vitality == dead || u.vitality == downed || u.archetype.Immortal && amount < p.amount) || a.Shared && ps.keepsShared() {
		return false
	}
	if a.limited {
		amount = u.attributes.limit(a, amount)
	}
	if u.w.err != nil {
		return false
	}
	amount = clampToPool(amount, p.max)
	if ps.write(a, p, amount); a.Shared { // This repeats store, to save a call on every hit.
		ps.share(a)
	}
	return amount == 0 && a.isLife && p.max > 0
}

// store writes an amount with no checks, and updates what depends on it.
func (ps *poolSet) store(a *attribute, p *pool, amount float64) {
	if ps.write(a, p, amount); a.Shared {
		ps.share(a)
	}
}

// write is store for the unit's own copy of a pool.
func (ps *poolSet) write(a *attribute, p *pool, amount float64) {
	u, changed := ps.u, a.lifeFact
	if s := &u.attributes.all[a.id]; amount != p.amount && s.cached != 0 {
		if a.isExact && !a.isRead && !u.removed { // It has been read and will be again, so it stays cached.
			s.base, s.value, changed = amount, amount, changed|a.fact
		} else {
			p.amount = amount
			u.attributes.invalidate(a.id, basePart|valuePart)
		}
	}
	if p.amount = amount; p.thresholds.reachedBy(amount) {
		p.thresholds.set, changed = false, changed|facts.Readiness
	}
	if u.changed(changed); a.hasTags {
		ps.updateTags(a, amount, p.max)
	}
}

func (ps *poolSet) updateTags(a *attribute, amount, top float64) {
	ps.u.tags.toggle(a.FullTag, &ps.all[a.pool].hasFullTag, amount == top && top > 0)
	ps.u.tags.toggle(a.EmptyTag, &ps.all[a.pool].hasEmptyTag, amount == 0)
}

func (ps *poolSet) maximumChanged() {
	ps.stale = true
	ps.u.w.settler.add(ps.u)
}

func (ps *poolSet) followMaxima() {
	u, w := ps.u, ps.u.w
	ps.stale = false
	for i, a := range w.assets.pools {
		p := &ps.all[i]
		if !p.started {
			if a.hasTags {
				ps.updateTags(a, u.attributes.base(a.id), u.attributes.value(a.Pool))
			}
			continue
		}
		top := max(u.attributes.value(a.Pool), 0)
		if w.err != nil {
			ps.stale = true
			return
		}
		if top == p.max || ps.follows(a) {
			continue
		}
		isLife, had := a.isLife, p.amount
		amount := p.underNewMaximum(a.OnMaxChange, top, isLife)
		if u.initializing && ps.hasStatedStart(a) { // It keeps its stated start, plus what effects have added.
			start := ps.startAmount(a)
			amount, p.start = had+(start-p.start), start
		}
		if isLife && (u.vitality == dead || u.vitality == downed) {
			amount = 0
		}
		if p.max = top; p.thresholds.set { // The maximum scales the tolerance of a cost.
			ps.reportThreshold(p)
		}
		ps.store(a, p, clampToPool(amount, top))
		if isLife && had > 0 && p.amount == 0 && a.OnMaxChange != model.KeepMissing && !u.initializing {
			w.settler.emptied = append(w.settler.emptied, u)
		}
	}
}

func (p *pool) underNewMaximum(how model.MaxChange, top float64, isLife bool) float64 {
	switch {
	case top == 0:
		p.lastShare = p.amount / p.max
		return 0
	case how == model.KeepAmount:
		return p.amount
	case p.max == 0:
		return float64(p.lastShare * top)
	case how == model.KeepRatio:
		if product := p.amount * top; product < 1e300 {
			return product / p.max
		}
		return float64(p.amount / p.max * top)
	case isLife:
		return max(top-(p.max-p.amount), min(p.amount, 1))
	}
	return top - (p.max - p.amount)
}

// start is the last step of making a unit: each pool with no stated start is filled.
func (ps *poolSet) start() {
	for i, a := range ps.u.w.assets.pools {
		if p := ps.get(i); ps.hasStatedStart(a) {
			ps.store(a, p, p.amount)
		} else {
			ps.set(a, p.max+min(ps.u.attributes.all[a.id].set, 0))
		}
		ps.u.w.settle()
	}
}

func (ps *poolSet) fill() {
	for i, a := range ps.u.w.assets.pools {
		p := ps.get(i)
		p.lastShare = 1
		ps.set(a, p.max)
		ps.u.w.settle()
	}
}
