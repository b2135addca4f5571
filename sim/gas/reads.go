package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
)

// facts is a set of things about one unit that can change. Attributes share bits, and so do
// effects, which at worst has something worked out again that had not changed.
type facts uint64

const attributeBits, effectBits = 44, 16

const (
	factLevel facts = 1 << (attributeBits + effectBits + iota) // with experience, points and ranks
	factTags
	factCooldowns
	factClock

	factAttributes facts = 1<<attributeBits - 1
)

func factOf(id model.AttributeID) facts { return 1 << (uint32(id) % attributeBits) }

// factOfEffect stands for an effect's copies on a unit, with their stacks and durations.
func factOfEffect(id model.EffectID) facts { return 1 << (attributeBits + uint32(id)%effectBits) }

// reads is what a formula's value depends on, besides its frame.
type reads struct {
	source, target facts
	rolls          bool
}

func (r reads) either() facts { return r.source | r.target }

func (r *reads) include(other reads) {
	r.source |= other.source
	r.target |= other.target
	r.rolls = r.rolls || other.rolls
}

func readsOf(f *formula.Formula) reads {
	var r reads
	for i := range f.Nodes {
		n := &f.Nodes[i]
		r.rolls = r.rolls || n.Op.IsRoll()
		if n.Side == formula.Target {
			r.target |= factsOf(n)
		} else {
			r.source |= factsOf(n)
		}
	}
	return r
}

func factsOf(n *formula.Node) facts {
	switch n.Op {
	case formula.OpAttribute, formula.OpBase:
		return factOf(model.AttributeID(n.ID))
	case formula.OpLevel, formula.OpXP, formula.OpPoints:
		return factLevel
	case formula.OpHas:
		return factTags
	case formula.OpStackCount:
		return factOfEffect(model.EffectID(n.ID))
	case formula.OpRemaining:
		return factOfEffect(model.EffectID(n.ID)) | factClock
	case formula.OpCooldown:
		return factCooldowns | factClock
	case formula.OpInput:
		switch formula.Input(n.ID) {
		case formula.InputTime:
			return factClock
		case formula.InputLevel:
			return factLevel
		}
	}
	return 0
}
