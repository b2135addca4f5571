// Package curve evaluates curves: keys, the interpolation between them, and what lies beyond them.
package curve

import (
	"math"
	"sort"

	"gasctl/model/formula"
)

// Interp is how a curve goes from a key to the next.
type Interp uint8

// The interpolations.
const (
	Linear Interp = iota
	Step
	Cubic
)

// Words are the names of the values, in order.
func (Interp) Words() []string { return []string{"linear", "step", "cubic"} }

// Extrap is what a curve does beyond its first or last key.
type Extrap uint8

// The extrapolations.
const (
	Clamp Extrap = iota
	Extend
	Loop
	LoopOffset
	PingPong
)

// Words are the names of the values, in order.
func (Extrap) Words() []string {
	return []string{"clamp", "linear", "loop", "loop_offset", "ping_pong"}
}

// DefaultWeight is the length of a handle that makes a cubic piece the plain Hermite curve.
const DefaultWeight = 1.0 / 3

// A Key is a point of a curve. Its tangents and weights are always filled in; see AutoTangent.
type Key struct {
	X, Value            float64
	In, Out             float64 // slopes
	InWeight, OutWeight float64 // each handle's length along x, as a fraction of the interval
	Interp              Interp  // up to the next key
}

// A Curve has at least one key, and its keys rise in X.
type Curve struct {
	Keys          []Key
	Before, After Extrap
}

// AutoTangent is the slope of key i where none is given: that of the line through its neighbours,
// and 0 at the two ends.
func AutoTangent(keys []Key, i int) float64 {
	if i == 0 || i == len(keys)-1 {
		return 0
	}
	return slope(&keys[i-1], &keys[i+1])
}

func slope(a, b *Key) float64 { return (b.Value - a.Value) / (b.X - a.X) }

// At returns the curve's value at x, or NaN if x is not finite.
func (c *Curve) At(x float64) float64 {
	first, last := &c.Keys[0], &c.Keys[len(c.Keys)-1]
	switch {
	case !(math.Abs(x) <= math.MaxFloat64):
		return math.NaN()
	case len(c.Keys) == 1:
		return first.Value
	case x < first.X:
		return c.beyond(x, c.Before, first, &c.Keys[1])
	case x > last.X:
		return c.beyond(x, c.After, last, &c.Keys[len(c.Keys)-2])
	}
	return c.within(x, 0)
}

// beyond extrapolates past the key end, whose neighbour is inner.
func (c *Curve) beyond(x float64, how Extrap, end, inner *Key) float64 {
	switch how {
	case Clamp:
		return end.Value
	case Extend:
		return end.Value + float64((x-end.X)*slope(inner, end))
	}
	first, last := &c.Keys[0], &c.Keys[len(c.Keys)-1]
	span := last.X - first.X
	// If x is exactly between two repetitions, it belongs to the one that is nearer to the keys.
	repeats := math.Ceil(math.Abs(x-end.X)/span - formula.Epsilon)
	if x < first.X {
		repeats = -repeats
	}
	slack := 1e-14 * (math.Abs(x) + span) // the rounding error of moving x back among the keys
	x = min(max(x-float64(repeats*span), first.X), last.X)
	switch {
	case how == LoopOffset:
		return c.within(x, slack) + float64(repeats*(last.Value-first.Value))
	case how == PingPong && math.Mod(repeats, 2) != 0:
		return c.within(first.X+(last.X-x), slack)
	}
	return c.within(x, slack)
}

func (c *Curve) within(x, slack float64) float64 {
	// A rounding error must not leave x just before a key, where a step curve still has the previous value.
	near := x + float64(slack)
	limit := near + float64(formula.Epsilon*math.Abs(near))
	next := sort.Search(len(c.Keys), func(i int) bool { return c.Keys[i].X > limit })
	left := &c.Keys[max(next-1, 0)]
	if next == len(c.Keys) || x <= left.X || left.Interp == Step {
		return left.Value
	}
	right := &c.Keys[next]
	share := (x - left.X) / (right.X - left.X)
	if left.Interp == Linear {
		return left.Value + float64((right.Value-left.Value)*share)
	}
	return cubic(left, right, share)
}
