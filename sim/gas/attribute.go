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
	start, min, max expr
	pool            int  // its index among the pools, or -1
	limited         bool // whether it has a rounding, a min or a max
}

// attributeState is an attribute of one unit.
type attributeState struct {
	value, base float64

	// If it is changed, the base was set to this when the stats and growth came to anchor. It moves with them.
	set, anchor float64
	changed     bool

	known, busy knowledge
}

// knowledge is what is kept of an attribute. A value is never kept without its base.
type knowledge uint8

const (
	baseKnown knowledge = 1 << iota
	valueKnown
)

// working is an attribute that is being worked out.
type working struct {
	unit *Unit
	id   model.AttributeID
}

// Value is an attribute with all its modifiers.
func (u *Unit) Value(id model.AttributeID) (float64, error) {
	return u.ask(formula.OpAttribute, id)
}

// Base is an attribute without its held modifiers.
func (u *Unit) Base(id model.AttributeID) (float64, error) { return u.ask(formula.OpBase, id) }

func (u *Unit) ask(op formula.Op, id model.AttributeID) (float64, error) {
	if exists(u.w, "attribute", id, u.values) {
		if x := u.read(op, int32(id)); u.w.err == nil {
			return x, nil
		}
	}
	return 0, u.w.takeError()
}

// SetBase sets a base, or the amount in a pool, within its limits. Setting life to 0 kills.
func (u *Unit) SetBase(id model.AttributeID, base float64) error {
	if w := u.w; w.begin(u) && exists(w, "attribute", id, u.values) && w.finite(base) {
		u.setBase(id, base, &u.self)
	}
	return u.w.finish()
}

func (u *Unit) value(id model.AttributeID) float64 {
	if s := &u.values[id]; s.known >= valueKnown {
		return s.value
	}
	return u.workOut(id, valueKnown)
}

func (u *Unit) base(id model.AttributeID) float64 {
	if s := &u.values[id]; s.known != 0 {
		return s.base
	}
	return u.workOut(id, baseKnown)
}

func (u *Unit) peek(op formula.Op, id int32) (x float64, known bool) {
	s := &u.values[id]
	if op == formula.OpBase {
		return s.base, s.known&baseKnown != 0
	}
	return s.value, s.known&valueKnown != 0
}

// forget drops a kept value, and with it all that were worked out from it.
func (u *Unit) forget(id model.AttributeID, what knowledge) {
	s := &u.values[id]
	if s.known&what == 0 || u.gone {
		return
	}
	s.known &^= what
	stat := u.kind.stats[id]
	if stat.isMaximum {
		u.maxMoved = true
		u.unsettle()
	}
	for _, follower := range stat.followers {
		u.forget(follower, baseKnown|valueKnown)
	}
	u.changed(facts.Attribute(id))
}

// workOut finds a base or a value, and keeps it.
func (u *Unit) workOut(id model.AttributeID, what knowledge) float64 {
	w, s := u.w, &u.values[id]
	// The commonest case: a pool, or a unit with no modifiers, whose value reads nothing but its base.
	if a := &w.attributes[id]; s.known == baseKnown && !a.limited && (a.pool >= 0 || len(u.holders) == 0) {
		s.value, s.known = s.base, baseKnown|valueKnown
		return s.value
	}
	if s.busy&what != 0 {
		u.failLoop(id)
	}
	if w.err != nil {
		return 0
	}
	lenient := w.lenient
	w.lenient = false
	s.busy |= what
	w.working = append(w.working, working{u, id})
	var x float64
	if what == baseKnown {
		x = u.findBase(id)
		s.base = x
	} else {
		x = u.findValue(id)
		s.value = x
	}
	w.working = w.working[:len(w.working)-1]
	s.busy &^= what
	w.lenient = lenient
	if !formula.Finite(x) {
		u.failSize(id)
	}
	if w.err != nil {
		return 0
	}
	s.known |= what
	return x
}

func (u *Unit) failSize(id model.AttributeID) {
	name := u.w.attributes[id].Name
	u.w.fail(NotFinite, "attributes."+name, "%s of %s is too large to be a number", name, u.name)
}

func (u *Unit) failLoop(id model.AttributeID) {
	w := u.w
	loop := w.working[slices.Index(w.working, working{u, id}):]
	var names []string
	for _, link := range loop {
		names = append(names, w.attributes[link.id].Name)
	}
	if names = slices.Compact(append(names, w.attributes[id].Name)); len(names) == 1 {
		names = append(names, names[0])
	}
	w.fail(Cycle, loopPath(loop), "a value of %s depends on itself: %s", u.name, strings.Join(names, " -> "))
}

// loopPath names a formula that is part of a loop: that of a held modifier, if there is one.
func loopPath(loop []working) string {
	var all facts.Set
	for _, link := range loop {
		all |= facts.Attribute(link.id)
	}
	for _, link := range loop {
		for _, in := range slices.Backward(link.unit.holders) {
			for i := range in.effect.held {
				if m := &in.effect.held[i]; m.Attribute == link.id && m.magnitude.reads.Any()&all != 0 {
					return m.magnitude.linker.formula.Path
				}
			}
		}
	}
	u, id := loop[0].unit, loop[0].id
	if start := u.kind.stats[id].start; start.given() {
		return start.linker.formula.Path
	}
	return "attributes." + u.w.attributes[id].Name
}

func (u *Unit) findBase(id model.AttributeID) float64 {
	if a := &u.w.attributes[id]; a.pool >= 0 {
		return u.poolAmount(id, a)
	}
	return u.withChanges(id, u.innate(id))
}

func (u *Unit) withChanges(id model.AttributeID, innate float64) float64 {
	if s := &u.values[id]; s.changed {
		return s.set + (innate - s.anchor)
	}
	return innate
}

// innate is a base as the unit's stats and growth give it.
func (u *Unit) innate(id model.AttributeID) float64 {
	s := u.kind.stats[id]
	x := s.start.eval(&u.self)
	if s.rate == nil {
		return x
	}
	rate := s.rate.eval(&u.self)
	if !u.kind.growth.given() {
		return x + float64(float64(u.level-1)*rate)
	}
	u.self.in[formula.InputRate] = rate
	return x + u.kind.growth.eval(&u.self)
}

func (u *Unit) findValue(id model.AttributeID) float64 {
	x, a := u.base(id), &u.w.attributes[id]
	if a.pool < 0 && len(u.holders) > 0 {
		x = u.throughLayers(id, x)
	}
	if a.limited {
		x = u.rounded(a, x)
	}
	return x
}

// rounded is a value after its rounding and its limits.
func (u *Unit) rounded(a *attribute, x float64) float64 {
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
	if a.pool >= 0 {
		x = min(x, max(u.value(a.Pool), 0))
	}
	return u.limit(a, x)
}

func (u *Unit) limit(a *attribute, x float64) float64 {
	if a.min.given() {
		x = max(x, a.min.eval(&u.self))
	}
	if a.max.given() {
		x = min(x, a.max.eval(&u.self))
	}
	return x
}

// setBase changes a base, within its limits. The frame is that of what changes it.
func (u *Unit) setBase(id model.AttributeID, base float64, by *frame) {
	w, s := u.w, &u.values[id]
	a, before := &w.attributes[id], s.base
	if !formula.Finite(base) {
		u.failSize(id)
	}
	if a.pool >= 0 {
		emptied := u.setPool(id, base)
		if w.emitChange(by, a, u.pools[a.pool].amount-before); emptied {
			u.checkLife(by)
		}
		return
	}
	base, innate := u.limit(a, base), u.innate(id)
	if w.err != nil {
		return
	}
	s.set, s.anchor, s.changed = base, innate, true
	u.forget(id, baseKnown|valueKnown)
	w.emitChange(by, a, base-before)
}
