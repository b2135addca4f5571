package gas

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// An Explanation is how a value comes about.
type Explanation struct {
	Base, Value float64
	Layers      []float64      // the value after each layer, before rounding and limits
	Modifiers   []HeldModifier // by layer, then oldest first; not those of paused effects
}

// A HeldModifier is one line of an Explanation.
type HeldModifier struct {
	Modifier // Origin is a path such as "items.Sword", and Magnitude is for all stacks together
	ID       ModifierID
	Path     string // of its formula
	Muted    bool
	Without  float64 // the value if it alone were muted; NaN if there would be none
}

// Explain shows how an attribute's value comes about. It changes nothing.
func (u *Unit) Explain(id model.AttributeID) (Explanation, error) {
	w := u.w
	if !w.begin(u) || !exists(w, "attribute", id, u.attributes.all) {
		return Explanation{}, w.finish()
	}
	result := Explanation{Base: u.attributes.base(id), Value: u.attributes.value(id)}
	layers, totals := modifiersByLayer(u, id), make([]sums, len(w.game.Layers))
	if w.err != nil {
		return Explanation{}, w.finish()
	}
	for layer, lines := range layers {
		totals[layer] = noModifiers.with(lines...)
	}
	// No magnitude that counts reads the value itself, which would be a loop. So muting one changes no other.
	x := result.Base
	for layer, lines := range layers {
		for i, others := range allButEach(lines) {
			lines[i].Without = u.attributes.valueFrom(id, others.apply(x), totals[layer+1:])
		}
		x = totals[layer].apply(x)
		result.Layers, result.Modifiers = append(result.Layers, x), append(result.Modifiers, lines...)
	}
	return result, w.finish()
}

func modifiersByLayer(u *Unit, id model.AttributeID) [][]HeldModifier {
	layers := make([][]HeldModifier, len(u.w.game.Layers))
	for _, in := range u.effects.withModifiers {
		for i := range in.effect.held {
			m := &in.effect.held[i]
			if m.Attribute != id || in.paused {
				continue
			}
			line := HeldModifier{
				Modifier: Modifier{id, m.Op, m.Layer, in.magnitudeOf(m), in.effect.path},
				ID:       ModifierID{in.timer.Serial, i},
				Muted:    in.muted || slices.Contains(in.mutedModifiers, i),
			}
			if m.magnitude.given() {
				line.Path = m.magnitude.linker.formula.Path
			}
			layers[m.Layer] = append(layers[m.Layer], line)
		}
	}
	return layers
}

// valueFrom takes a number through the remaining layers and the limits, or gives NaN.
func (as *attributeSet) valueFrom(id model.AttributeID, x float64, layers []sums) float64 {
	w := as.u.w
	for i := range layers {
		x = layers[i].apply(x)
	}
	if x = as.roundAndLimit(&w.assets.attributes[id], x); w.takeError() != nil || !formula.Finite(x) {
		return math.NaN()
	}
	return x
}

// allButEach gives, for each line of a layer, the sums of all the others. The next 100 lines are
// added in the order that the value uses, so the result has the same bits as muting would give. The
// lines after those come from precomputed sums, so that a very long list takes linear time.
func allButEach(lines []HeldModifier) []sums {
	const inOrder = 100
	tails := make([]sums, len(lines)+1)
	tails[len(lines)] = noModifiers
	for i := len(lines) - 1; i >= 0; i-- {
		tails[i] = noModifiers.with(lines[i]).then(tails[i+1])
	}
	all, head := make([]sums, len(lines)), noModifiers
	for i := range lines {
		end := min(i+1+inOrder, len(lines))
		all[i] = head.with(lines[i+1 : end]...).then(tails[end])
		head = head.with(lines[i])
	}
	return all
}

func (s sums) with(lines ...HeldModifier) sums {
	for i := range lines {
		if line := &lines[i]; !line.Muted {
			s.include(line.Op, line.Magnitude)
		}
	}
	return s
}

// then joins the sums of later modifiers.
func (s sums) then(later sums) sums {
	s.add, s.percent, s.divide, s.final = s.add+later.add, s.percent+later.percent, s.divide+later.divide, s.final+later.final
	if s.compound *= later.compound; later.overridden {
		s.include(model.Override, later.override)
	}
	return s
}
