// Package facts describes what a formula depends on, so that the runtime can tell which cached
// values and which waiting decisions a change affects.
package facts

import (
	"gasctl/model"
	"gasctl/model/formula"
)

// A Set is a bit set of things about one unit that can change. Attributes share bits, and so do
// effects. At worst, that has something recalculated that did not change.
type Set uint64

const attributeBits, effectBits = 40, 16

// The facts that are neither an attribute nor an effect.
const (
	Level Set = 1 << (attributeBits + effectBits + iota) // with experience, points and ranks
	Tags
	Cooldowns
	Clock
	Sides // who is on the sides, and whatever a count of units reads of them

	// No formula reads these three. They are reported to whoever drives the world.
	Life      // the life pool's amount or maximum
	Presence  // the unit has died, been revived, joined the world or left it
	Readiness // an ability may have become ready: a cast ended, a cooldown moved or a rank rose

	// Attributes is the set of all attributes.
	Attributes Set = 1<<attributeBits - 1
)

// Attribute stands for an attribute's base and value.
func Attribute(id model.AttributeID) Set { return 1 << (uint32(id) % attributeBits) }

// Effect stands for an effect's copies on a unit, with their stacks and durations.
func Effect(id model.EffectID) Set { return 1 << (attributeBits + uint32(id)%effectBits) }

// OfNode is what one node reads, without its operands.
func OfNode(n *formula.Node) Set {
	switch n.Op {
	case formula.OpAttribute, formula.OpBase:
		return Attribute(model.AttributeID(n.ID))
	case formula.OpLevel, formula.OpXP, formula.OpPoints:
		return Level
	case formula.OpPosition, formula.OpCountUnits:
		return Sides
	case formula.OpHas:
		return Tags
	case formula.OpStackCount:
		return Effect(model.EffectID(n.ID))
	case formula.OpRemaining:
		return Effect(model.EffectID(n.ID)) | Clock
	case formula.OpCooldown, formula.OpCharges:
		return Cooldowns | Clock
	case formula.OpInput:
		switch formula.Input(n.ID) {
		case formula.InputTime:
			return Clock
		case formula.InputLevel:
			return Level
		}
	}
	return 0
}

// Reads is what a formula reads of its two units, and whether it rolls.
type Reads struct {
	Source, Target Set
	Rolls          bool
}

// Of finds what a formula reads.
func Of(f *formula.Formula) (r Reads) {
	for i := range f.Nodes {
		n := &f.Nodes[i]
		r.Rolls = r.Rolls || n.Op.IsRoll()
		if n.Side == formula.Target {
			r.Target |= OfNode(n)
		} else {
			r.Source |= OfNode(n)
		}
	}
	return r
}

// Any is what is read of either unit.
func (r Reads) Any() Set { return r.Source | r.Target }

// Add includes what another formula reads.
func (r *Reads) Add(other Reads) {
	r.Source |= other.Source
	r.Target |= other.Target
	r.Rolls = r.Rolls || other.Rolls
}
