package gas

import (
	"gasctl/model"
	"gasctl/sim/internal/facts"
)

// poolDust is how near to a bound, as a share of its maximum, a pool is at that bound.
const poolDust = 1e-10

// A pool is an amount between 0 and a maximum. While its unit is being made it follows its
// formula, or its maximum, until something changes it.
type pool struct {
	amount, max float64
	lastShare   float64 // that it had when the maximum fell to 0
	start       float64 // what its formula last gave, while its unit is made
	started     bool
	full, empty bool // whether the unit has these tags
}

func within(amount, top float64) float64 {
	switch dust := float64(poolDust * top); {
	case amount <= dust:
		return 0
	case amount >= top-dust:
		return top
	}
	return amount
}

func (u *Unit) poolAmount(id model.AttributeID, a *attribute) float64 {
	if p := &u.pools[a.pool]; p.started {
		return p.amount
	}
	return u.startAmount(id, a)
}

func (u *Unit) startAmount(id model.AttributeID, a *attribute) float64 {
	top := max(u.value(a.Pool), 0)
	amount := top
	if u.kind.stats[id].start.given() {
		amount = u.innate(id)
	}
	return within(u.limit(a, u.withChanges(id, amount)), top)
}

// pool returns a pool that is about to change, in step with its maximum.
func (u *Unit) pool(id model.AttributeID) *pool {
	a := &u.w.attributes[id]
	p := &u.pools[a.pool]
	if u.maxMoved || !p.started {
		u.catchUp(id, a, p)
	}
	return p
}

func (u *Unit) catchUp(id model.AttributeID, a *attribute, p *pool) {
	if !p.started {
		p.amount, p.max = u.base(id), max(u.value(a.Pool), 0)
		p.started, p.start, p.lastShare = true, p.amount, 1
		if u.kind.stats[id].start.given() && p.max == 0 {
			p.lastShare = 0
		}
	}
	if u.maxMoved {
		u.followMaxima()
	}
}

// life is the pool that damage lowers, or nil.
func (u *Unit) life() *pool {
	if id := u.w.game.Life; id >= 0 && int(id) < len(u.values) && u.w.attributes[id].pool >= 0 {
		return u.pool(id)
	}
	return nil
}

// setPool sets an amount, within its bounds, and reports whether that was life and emptied it.
func (u *Unit) setPool(id model.AttributeID, amount float64) (emptied bool) {
	w := u.w
	a, p, isLife := &w.attributes[id], u.pool(id), id == w.game.Life
	if isLife && (u.state == dead || u.state == falling || u.immortal && amount < p.amount) {
		return false
	}
	if a.limited {
		amount = u.limit(a, amount)
	}
	if w.err != nil {
		return false
	}
	u.store(id, p, within(amount, p.max))
	return isLife && p.amount == 0 && p.max > 0
}

func (u *Unit) store(id model.AttributeID, p *pool, amount float64) {
	if amount != p.amount {
		p.amount = amount
		u.forget(id, baseKnown|valueKnown)
	}
	if u.subscribed&facts.Life != 0 && id == u.w.game.Life {
		u.changed(facts.Life)
	}
	if a := &u.w.attributes[id]; a.FullTag != model.None || a.EmptyTag != model.None {
		u.tagPool(a, p, amount, p.max)
	}
}

func (u *Unit) tagPool(a *attribute, p *pool, amount, top float64) {
	u.switchTag(a.FullTag, &p.full, amount == top && top > 0)
	u.switchTag(a.EmptyTag, &p.empty, amount == 0)
}

func (u *Unit) followMaxima() {
	w := u.w
	u.maxMoved = false
	for i, id := range w.pools {
		a, p := &w.attributes[id], &u.pools[i]
		if !p.started {
			if a.FullTag != model.None || a.EmptyTag != model.None {
				u.tagPool(a, p, u.base(id), u.value(a.Pool))
			}
			continue
		}
		top := max(u.value(a.Pool), 0)
		if w.err != nil {
			u.maxMoved = true
			return
		}
		if top == p.max {
			continue
		}
		isLife, had := id == w.game.Life, p.amount
		amount := p.follow(a.OnMaxChange, top, isLife)
		if u.making && u.kind.stats[id].start.given() { // It keeps its stated start, and what has changed that.
			start := u.startAmount(id, a)
			amount, p.start = had+(start-p.start), start
		}
		if isLife && (u.state == dead || u.state == falling) {
			amount = 0
		}
		p.max = top
		u.store(id, p, within(amount, top))
		if isLife && had > 0 && p.amount == 0 && a.OnMaxChange != model.KeepMissing && !u.making {
			w.fallen = append(w.fallen, u)
		}
	}
}

// follow is the amount under a new maximum.
func (p *pool) follow(how model.MaxChange, top float64, isLife bool) float64 {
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

// startPools ends the making of a unit: a pool with no stated start is filled.
func (u *Unit) startPools() {
	for _, id := range u.w.pools {
		p := u.pool(id)
		if u.kind.stats[id].start.given() {
			u.store(id, p, p.amount)
		} else {
			u.setPool(id, p.max+min(u.values[id].set, 0))
		}
		u.w.settle()
	}
}

func (u *Unit) fillPools() {
	for _, id := range u.w.pools {
		p := u.pool(id)
		p.lastShare = 1
		u.setPool(id, p.max)
		u.w.settle()
	}
}

func (u *Unit) lifeShare() float64 {
	if id := u.w.game.Life; id != model.None && u.w.attributes[id].pool >= 0 {
		if p := &u.pools[u.w.attributes[id].pool]; p.max > 0 {
			return p.amount / p.max
		}
	}
	return 1
}
