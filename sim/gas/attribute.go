package gas

import (
	"slices"
	"strings"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// An attribute is a linked model.Attribute.
type attribute struct {
	*model.Attribute
	id              model.AttributeID
	start, min, max expr
	lifeFact        facts.Set // facts.Life, if it is life
	isRead          bool      // by an attribute of any archetype that has been linked
	fact            facts.Set
	isLife          bool
	isExact         bool // whether it is a pool whose value is always its amount
	hasTags         bool // whether it is a pool with a tag for being full or empty
	pool            int  // its index among the pools, or -1
	limited         bool // whether it has a rounding, a min or a max
}

// An attributeSet is the attributes of one unit. It caches each until something that it reads changes.
type attributeSet struct {
	u   *Unit            `state:"fixed"`
	all []attributeState // by id
}

type attributeState struct {
	// If changed, the base was set to `set` when the stats and growth came to innateWhenSet. It still moves with them.
	set, innateWhenSet float64
	changed            bool

	cached, calculating parts   `state:"derived"`
	value, base         float64 `state:"derived"`
}

// parts are those of an attribute. Its value is never cached without its base.
type parts uint8

const (
	basePart parts = 1 << iota
	valuePart
)

// An attributeRef is one attribute of one unit.
type attributeRef struct {
	unit *Unit
	id   model.AttributeID
}

// Value is an attribute with all its modifiers.
func (u *Unit) Value(id model.AttributeID) (float64, error) {
	return u.attributes.checked(id, (*attributeSet).value)
}

// Base is an attribute without its held modifiers.
func (u *Unit) Base(id model.AttributeID) (float64, error) {
	return u.attributes.checked(id, (*attributeSet).base)
}

func (as *attributeSet) checked(id model.AttributeID, read func(*attributeSet, model.AttributeID) float64) (float64, error) {
	w := as.u.w
	if exists(w, "attribute", id, as.all) {
		if x := read(as, id); w.err == nil {
			return x, nil
		}
	}
	return 0, w.takeError()
}

// SetBase sets a base, or the amount in a pool, within its limits. Setting life to 0 kills.
func (u *Unit) SetBase(id model.AttributeID, base float64) error {
	if w := u.w; w.begin(u) && exists(w, "attribute", id, u.attributes.all) && w.finite(base) {
		u.attributes.setBase(id, base, &u.self)
	}
	return u.w.finish()
}

func (as *attributeSet) value(id model.AttributeID) float64 {
	if s := &as.all[id]; s.cached >= valuePart {
		return s.value
	}
	return as.calculate(id, valuePart)
}

func (as *attributeSet) base(id model.AttributeID) float64 {
	if s := &as.all[id]; s.cached != 0 {
		return s.base
	}
	return as.calculate(id, basePart)
}

func (as *attributeSet) calculateAll() {
	for id := range as.all {
		as.value(model.AttributeID(id))
	}
}

// invalidate drops a cached value, and all that were calculated from it. A removed unit keeps its values.
func (as *attributeSet) invalidate(id model.AttributeID, what parts) {
	u, s := as.u, &as.all[id]
	if s.cached&what == 0 || u.removed {
		return
	}
	s.cached &^= what
	stat := u.archetype.stats[id]
	if stat.isMaximum {
		u.pools.maximumChanged()
	}
	for _, dependent := range stat.dependents {
		as.invalidate(dependent, basePart|valuePart)
	}
	u.changed(facts.Attribute(id))
}

// calculate finds a base or a value, and caches it.
func (as *attributeSet) calculate(id model.AttributeID, what parts) (x float64) {
	u, w, s := as.u, as.u.w, &as.all[id]
	a := &w.assets.attributes[id]
	// Pools change the most often, and a started one reads no formula.
	if a.isExact && u.pools.all[a.pool].started {
		x = u.pools.all[a.pool].amount
		s.base, s.value, s.cached = x, x, basePart|valuePart
		return x
	}
	if s.calculating&what != 0 {
		as.failCycle(id)
	}
	if w.err != nil {
		return 0
	}
	// An attribute that fails is an error even inside a capture, whose own failures are deferred.
	deferring := w.eval.deferring
	w.eval.deferring, w.eval.attributes = false, append(w.eval.attributes, attributeRef{u, id})
	switch s.calculating |= what; {
	case what == valuePart:
		if x = as.base(id); a.pool < 0 && len(u.effects.withModifiers) > 0 {
			x = u.effects.throughLayers(id, x)
		}
		if a.limited {
			x = as.roundAndLimit(a, x)
		}
		s.value = x
	case a.pool >= 0:
		if x = u.pools.all[a.pool].amount; !u.pools.all[a.pool].started {
			x = u.pools.startAmount(a)
		}
		s.base = x
	default:
		x = s.withChanges(as.innate(id))
		s.base = x
	}
	s.calculating &^= what
	w.eval.deferring, w.eval.attributes = deferring, w.eval.attributes[:len(w.eval.attributes)-1]
	if as.checkFinite(id, x); w.err != nil {
		return 0
	}
	s.cached |= what
	return x
}

func (as *attributeSet) checkFinite(id model.AttributeID, x float64) {
	if !formula.Finite(x) {
		as.failTooLarge(id)
	}
}

func (as *attributeSet) failTooLarge(id model.AttributeID) {
	name := as.u.w.game.Attributes[id].Name
	as.u.w.fail(NotFinite, "attributes."+name, "%s of %s is too large to be a number", name, as.u.name)
}

// failCycle blames the formula of a held modifier in the cycle, or else the attribute's own.
func (as *attributeSet) failCycle(id model.AttributeID) {
	w := as.u.w
	cycle := w.eval.attributes[slices.Index(w.eval.attributes, attributeRef{as.u, id}):]
	var names []string
	var inCycle facts.Set
	for _, ref := range cycle {
		names, inCycle = append(names, w.game.Attributes[ref.id].Name), inCycle|facts.Attribute(ref.id)
	}
	if names = slices.Compact(append(names, names[0])); len(names) == 1 {
		names = append(names, names[0])
	}
	path := "attributes." + names[0]
	if start := as.u.archetype.stats[id].start; start.given() {
		path = start.linker.formula.Path
	}
	for _, ref := range slices.Backward(cycle) { // so that the outermost attribute, and its newest effect, wins
		for _, in := range ref.unit.effects.withModifiers {
			for _, m := range slices.Backward(in.effect.held) {
				if m.Attribute == ref.id && m.magnitude.reads.Any()&inCycle != 0 {
					path = m.magnitude.linker.formula.Path
				}
			}
		}
	}
	w.fail(Cycle, path, "a value of %s depends on itself: %s", as.u.name, strings.Join(names, " -> "))
}

func (s *attributeState) withChanges(innate float64) float64 {
	if s.changed {
		return s.set + (innate - s.innateWhenSet)
	}
	return innate
}

// innate is a base as the unit's stats and growth give it.
func (as *attributeSet) innate(id model.AttributeID) float64 {
	u, s := as.u, as.u.archetype.stats[id]
	x := s.start.eval(&u.self)
	if s.rate == nil {
		return x
	}
	rate := s.rate.eval(&u.self)
	if !u.archetype.growth.given() {
		return x + float64(float64(u.experience.level-1)*rate)
	}
	u.self.in[formula.InputRate], u.self.in[formula.InputLevel] = rate, float64(u.experience.level)
	return x + u.archetype.growth.eval(&u.self)
}

func (as *attributeSet) roundAndLimit(a *attribute, x float64) float64 {
	if !formula.Finite(x) {
		return x
	}
	switch a.Round {
	case model.RoundFloor:
		x = formula.Floor(x)
	case model.RoundCeil:
		x = formula.Ceil(x)
	case model.RoundNearest:
		x = formula.Round(x)
	}
	if a.pool >= 0 && a.Shared && as.u.pools.all[a.pool].started {
		x = min(x, as.u.pools.all[a.pool].max)
	} else if a.pool >= 0 {
		x = min(x, max(as.value(a.Pool), 0))
	}
	return as.limit(a, x)
}

func (as *attributeSet) limit(a *attribute, x float64) float64 {
	if a.min.given() {
		x = max(x, a.min.eval(&as.u.self))
	}
	if a.max.given() {
		x = min(x, a.max.eval(&as.u.self))
	}
	return x
}

// setBase changes a base, within its limits. The frame is that of what changes it, which has just read the base.
func (as *attributeSet) setBase(id model.AttributeID, base float64, by *frame) {
	u, w, s := as.u, as.u.w, &as.all[id]
	a, before, emptied := &w.assets.attributes[id], s.base, false
	if as.checkFinite(id, base); a.pool >= 0 {
		emptied = u.pools.set(a, base)
		base = u.pools.all[a.pool].amount
	} else {
		base = as.limit(a, base)
		if innate := as.innate(id); w.err == nil {
			s.set, s.innateWhenSet, s.changed = base, innate, true
			as.invalidate(id, basePart|valuePart)
		}
	}
	if w.log.listener != nil && by.effect != nil && base != before && w.err == nil {
		w.log.emitBecause(by.effect.Name, EventChange, by.source, by.target, a.Name, base-before)
	}
	if emptied {
		u.checkLife(by)
	}
}
