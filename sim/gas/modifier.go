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
	if stacks == 1 {
		return magnitude
	}
	return stacked(op, magnitude, stacks)
}

func stacked(op model.Op, magnitude, stacks float64) float64 {
	switch op {
	case model.Override:
		return magnitude
	case model.Divide:
		return 1 + float64((magnitude-1)*stacks)
	case model.Compound:
		return math.Pow(magnitude, stacks)
	default:
		return float64(magnitude * stacks)
	}
}

// divided counts a divisor of 0 as 1, also one that is 0 but for a rounding error.
func divided(x, divisor float64) float64 {
	if divisor == 1 || math.Abs(divisor) <= formula.Epsilon {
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
func (es *effectSet) throughLayers(id model.AttributeID, x float64) float64 {
	fact := facts.Attribute(id)
	for layer, next := model.LayerID(0), noLayer; layer != noLayer; layer, next = next, noLayer {
		total := noModifiers
		for _, in := range es.withModifiers {
			if in.effect.heldAttributes&fact == 0 || in.paused || in.muted {
				continue
			}
			for i := range in.effect.held {
				switch m := &in.effect.held[i]; {
				case m.Attribute != id || m.Layer < layer || slices.Contains(in.mutedModifiers, i):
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
	case !w.begin(u) || !exists(w, "attribute", m.Attribute, u.attributes.all) || !exists(w, "layer", m.Layer, w.game.Layers) || !w.finite(m.Magnitude):
	case m.Op > model.Override:
		w.fail(OutOfRange, "", "%d is not an operation", m.Op)
	case w.assets.attributes[m.Attribute].IsPool():
		a := &w.assets.attributes[m.Attribute]
		w.fail(Conflict, "attributes."+a.Name, "%s is a pool, so it cannot have a lasting modifier; modify %s instead", a.Name, w.assets.attributes[a.Pool].Name)
	default:
		in := w.instances.create(linkAddedModifier(w, m), &u.self)
		in.attach()
		id := ModifierID{serial: in.timer.Serial}
		return id, w.finish()
	}
	return ModifierID{}, w.finish()
}

func linkAddedModifier(w *World, m Modifier) *effect {
	e := newEndlessEffect(w, "", m.Origin)
	e.hold(modifier{
		Modifier:  model.Modifier{Attribute: m.Attribute, Op: m.Op, Layer: m.Layer, Magnitude: model.None, Held: true},
		magnitude: expr{term: term{number: m.Magnitude}},
	})
	return e
}

// RemoveModifier removes a modifier that AddModifier added.
func (u *Unit) RemoveModifier(id ModifierID) error {
	switch in := id.holder(u); {
	case in == nil:
	case in.effect.id == model.None && in.effect.part == nil:
		in.end()
	default:
		u.w.fail(Conflict, in.effect.path, "this modifier is part of an effect or an item; mute it, or remove the whole effect or item")
	}
	return u.w.finish()
}

// MuteModifier stops any one held modifier from counting, or lets it count again.
func (u *Unit) MuteModifier(id ModifierID, muted bool) error {
	if in := id.holder(u); in != nil {
		if in.mutedModifiers = without(in.mutedModifiers, id.index); muted {
			in.mutedModifiers = append(in.mutedModifiers, id.index)
		}
		in.invalidateHeld()
	}
	return u.w.finish()
}

// holder begins a public call about a held modifier.
func (id ModifierID) holder(u *Unit) *instance {
	if !u.w.begin(u) {
		return nil
	}
	if in := u.effects.bySerial(id.serial); in != nil && id.index < len(in.effect.held) {
		return in
	}
	u.w.fail(UnknownName, "", "%s does not hold this modifier", u.name)
	return nil
}
