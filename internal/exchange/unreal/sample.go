package unreal

import (
	"math"
	"slices"
	"strconv"

	"gasctl/model/curve"
)

const (
	// tolerance is how far the sampled lines may be from a cubic segment, as a fraction of its height.
	tolerance = 1e-3
	maxDepth  = 10

	// Games read curves at levels and ranks, so one that spans no more than this gets a key at each whole x.
	maxWholeSpan = 1000

	// stepWidth is the fraction of a step's segment over which the line rises to the next key.
	stepWidth = 1e-4

	// farX is how far a linear extrapolation is continued, in both directions.
	farX = 1e6
)

type point struct{ x, y float64 }

// A sampler collects points of a curve, in rising order.
type sampler struct {
	*curve.Curve
	points []point
}

// sample returns points of a curve, its keys among them, such that straight lines between them follow it.
func sample(c *curve.Curve) []point {
	s := sampler{Curve: c, points: []point{{c.Keys[0].X, c.Keys[0].Value}}}
	for i := 1; i < len(c.Keys); i++ {
		left, right := &c.Keys[i-1], &c.Keys[i]
		switch {
		case left.Interp == curve.Cubic:
			s.cubic(left, right)
		case left.Interp == curve.Step && left.Value != right.Value:
			s.addBefore(rampStart(left.X, right.X), right.X)
		}
		s.points = append(s.points, point{right.X, right.Value})
	}
	return s.points
}

// extrapolated adds points outside the curve's keys, because a CurveTable is always flat there. A loop
// gets one at each whole x from 1 to maxLevel.
func extrapolated(c *curve.Curve, points []point, maxLevel int32) []point {
	outside := func(mode curve.Extrap, isOutside func(x float64) bool) (added []point) {
		for _, x := range extrapolationKeys(mode, maxLevel) {
			if isOutside(x) {
				added = append(added, point{x, c.At(x)})
			}
		}
		return added
	}
	before := outside(c.Before, func(x float64) bool { return x < points[0].x })
	after := outside(c.After, func(x float64) bool { return x > points[len(points)-1].x })
	return slices.Concat(before, points, after)
}

// extrapolationKeys lists, in rising order, where an extrapolated curve needs keys.
func extrapolationKeys(mode curve.Extrap, maxLevel int32) (keys []float64) {
	switch mode {
	case curve.Clamp:
	case curve.Extend:
		// Unreal interpolates from the left key in 32 bits, so a long segment below 0 would be inexact at its right end.
		keys = []float64{-farX, -1e4, -100, 0, 1, float64(maxLevel), farX}
		slices.Sort(keys)
	default:
		for x := range min(maxLevel, maxWholeSpan) {
			keys = append(keys, float64(x+1))
		}
	}
	return slices.Compact(keys)
}

// rampStart returns the x at which the steep line that imitates a step begins. It differs from `to` as
// a 32-bit float, and no whole x lies on the ramp.
func rampStart(from, to float64) float64 {
	foot := to - max((to-from)*stepWidth, math.Abs(to)*0x1p-22)
	if whole := math.Ceil(to) - 1; float32(whole) < float32(to) {
		return max(foot, whole)
	}
	return foot
}

// addBefore adds the point at about x, if Unreal can tell it from the last one and from end.
func (s *sampler) addBefore(x, end float64) {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', -1, 32), 64)
	if float32(s.points[len(s.points)-1].x) < float32(x) && float32(x) < float32(end) {
		s.points = append(s.points, point{x, s.At(x)})
	}
}

func (s *sampler) cubic(left, right *curve.Key) {
	out, in := curve.Handles(left, right)
	allowed := tolerance * (max(left.Value, out, in, right.Value) - min(left.Value, out, in, right.Value))
	from := left.X
	if s.Keys[len(s.Keys)-1].X-s.Keys[0].X <= maxWholeSpan {
		for x := math.Floor(from) + 1; from < x && x < right.X; from, x = x, x+1 {
			s.refine(from, x, allowed, maxDepth)
			s.addBefore(x, right.X)
		}
	}
	s.refine(from, right.X, allowed, maxDepth)
}

// refine adds points between two others until the line through each pair is close to the curve.
func (s *sampler) refine(from, to, allowed float64, depth int) {
	low, high, deviates := s.At(from), s.At(to), false
	for _, share := range []float64{0.25, 0.5, 0.75} {
		// Allow only half the error, because the largest may lie between the sampled positions.
		deviates = deviates || math.Abs(s.At(from+(to-from)*share)-(low+(high-low)*share)) > allowed/2
	}
	if middle := from + (to-from)/2; deviates && depth > 0 {
		s.refine(from, middle, allowed, depth-1)
		s.addBefore(middle, to)
		s.refine(middle, to, allowed, depth-1)
	}
}

// plainDecimal writes a number with no exponent.
func plainDecimal(x float64) string { return strconv.FormatFloat(x+0, 'f', -1, 64) }
