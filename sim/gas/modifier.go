package gas

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// A modifier is a linked model.Modifier.
type modifier struct {
	model.Modifier
	magnitude expr
}

const noLayer model.LayerID = math.MaxInt32

// scaled is a magnitude as it counts for some stacks.
func scaled(op model.Op, magnitude, stacks float64) float64 {
	switch {
	case stacks == 1 || op == model.Override:
		return magnitude
	case op == model.Divide:
		return 1 + float64((magnitude-1)*stacks)
	case op == model.Compound:
		return math.Pow(magnitude, stacks)
	}
	return float64(magnitude * stacks)
}

// divided counts a divisor of 0 as 1, also one that float dust has left just beside it.
func divided(x, divisor float64) float64 {
	if divisor == 1 || math.Abs(divisor) <= 1e-12 {
		return x
	}
	return x / divisor
}

// modified is a base after an instant modifier.
func modified(base float64, op model.Op, magnitude float64) float64 {
	switch op {
	case model.Percent:
		return float64(base * (1 + magnitude))
	case model.Compound:
		return float64(base * magnitude)
	case model.Divide:
		return divided(base, magnitude)
	case model.Override:
		return magnitude
	}
	return base + magnitude
}

// sums are the held modifiers of one layer, put together.
type sums struct {
	add, percent, divide, compound, final, override float64
	overridden                                      bool
}

var noModifiers = sums{compound: 1}

func (s *sums) include(op model.Op, magnitude float64) {
	switch op {
	case model.Add:
		s.add += magnitude
	case model.Percent:
		s.percent += magnitude
	case model.Compound:
		s.compound *= magnitude
	case model.Divide:
		s.divide += magnitude - 1
	case model.AddFinal:
		s.final += magnitude
	case model.Override:
		if !s.overridden {
			s.override, s.overridden = magnitude, true
		}
	}
}

func (s *sums) apply(x float64) float64 {
	if s.overridden {
		return s.override
	}
	return float64(divided((x+s.add)*(1+s.percent), 1+s.divide)*s.compound) + s.final
}

// throughLayers passes a base through each layer that has a modifier for it.
func (u *Unit) throughLayers(id model.AttributeID, x float64) float64 {
	fact := facts.Attribute(id)
	for layer, next := model.LayerID(0), noLayer; layer != noLayer; layer, next = next, noLayer {
		total := noModifiers
		for _, in := range u.holders {
			if in.effect.holds&fact == 0 || in.paused || in.muted {
				continue
			}
			for i := range in.effect.held {
				switch m := &in.effect.held[i]; {
				case m.Attribute != id || m.Layer < layer || slices.Contains(in.silenced, i):
				case m.Layer > layer:
					next = min(next, m.Layer)
				default:
					total.include(m.Op, in.magnitudeOf(m))
				}
			}
		}
		x = total.apply(x)
	}
	return x
}

// magnitudeOf is a held modifier's magnitude, for all stacks together.
func (in *instance) magnitudeOf(m *modifier) float64 {
	return scaled(m.Op, m.magnitude.eval(&in.frame), in.scale())
}

// A ModifierID is the handle of one held modifier on one unit.
type ModifierID struct {
	serial int64
	index  int
}

// A Modifier is one that a game holds on a unit itself, with no effect or item behind it.
type Modifier struct {
	Attribute model.AttributeID
	Op        model.Op
	Layer     model.LayerID
	Magnitude float64
	Origin    string // any text, for Explain
}

// AddModifier holds a modifier on the unit until it is removed. Death does not end it.
func (u *Unit) AddModifier(m Modifier) (ModifierID, error) {
	w := u.w
	switch {
	case !w.begin(u) || !exists(w, "attribute", m.Attribute, u.values) || !exists(w, "layer", m.Layer, w.game.Layers) || !w.finite(m.Magnitude):
	case m.Op > model.Override:
		w.fail(OutOfRange, "", "%d is no operation", m.Op)
	case w.attributes[m.Attribute].IsPool():
		a := &w.attributes[m.Attribute]
		w.fail(Conflict, "attributes."+a.Name, "%s is a pool, which holds no modifiers: modify %s", a.Name, w.attributes[a.Pool].Name)
	default:
		in := w.newInstance(singleModifier(m), &u.self, u)
		w.attach(in)
		id := ModifierID{serial: in.timer.Serial}
		return id, w.finish()
	}
	return ModifierID{}, w.finish()
}

func singleModifier(m Modifier) *effect {
	e := newHolder("", m.Origin)
	e.single = true
	e.hold(modifier{
		Modifier:  model.Modifier{Attribute: m.Attribute, Op: m.Op, Layer: m.Layer, Magnitude: model.None, Held: true},
		magnitude: expr{term: term{number: m.Magnitude}},
	})
	return e
}

// RemoveModifier removes a modifier that AddModifier added.
func (u *Unit) RemoveModifier(id ModifierID) error {
	switch in := u.holderOf(id); {
	case in == nil:
	case in.effect.single:
		u.w.end(in)
	default:
		u.w.fail(Conflict, in.effect.path, "this modifier is part of an effect or item: mute it, or remove the whole")
	}
	return u.w.finish()
}

// MuteModifier stops any one held modifier from counting, or lets it count again.
func (u *Unit) MuteModifier(id ModifierID, muted bool) error {
	if in := u.holderOf(id); in != nil {
		if in.silenced = without(in.silenced, id.index); muted {
			in.silenced = append(in.silenced, id.index)
		}
		in.touch()
	}
	return u.w.finish()
}

func (u *Unit) holderOf(id ModifierID) *instance {
	if !u.w.begin(u) {
		return nil
	}
	if in := u.instanceOf(id.serial); in != nil && id.index < len(in.effect.held) {
		return in
	}
	u.w.fail(UnknownName, "", "%s does not hold this modifier", u.name)
	return nil
}

// scale is how many times an instance's magnitudes count.
func (in *instance) scale() float64 {
	if in.effect.Stacking.Scale {
		return in.in[formula.InputStacks]
	}
	return 1
}
