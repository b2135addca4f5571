package unity

import (
	"strconv"

	"gasctl/diag"
	"gasctl/model/curve"
)

// The modes of a ParticleSystem.MinMaxCurve. It always saves two curves, whichever mode it is in.
const (
	modeConstant = iota
	modeCurve
	modeTwoCurves
	modeTwoConstants
)

// minMaxLayouts are the two sets of field names under which Unity saves a MinMaxCurve.
var minMaxLayouts = []struct{ mode, multiplier, minCurve, maxCurve, minConstant, maxConstant string }{
	{"minMaxState", "scalar", "minCurve", "maxCurve", "minScalar", "scalar"},
	{"m_Mode", "m_CurveMultiplier", "m_CurveMin", "m_CurveMax", "m_ConstantMin", "m_ConstantMax"},
}

// readField converts an AnimationCurve. One that is half of a MinMaxCurve becomes what that
// evaluates to: the curve times the multiplier, or a constant.
func (r *curveReader) readField(field curveField, w Wrap) (curve.Curve, bool) {
	for _, layout := range minMaxLayouts {
		isMin, owner := field.key == layout.minCurve, field.parent
		if !isMin && field.key != layout.maxCurve || owner.Get(layout.mode) == nil || owner.Get(layout.multiplier) == nil {
			continue
		}
		mode, constant := r.number(owner, layout.mode), layout.maxConstant
		if isMin {
			constant = layout.minConstant
		}
		switch {
		case mode != modeConstant && mode != modeCurve && mode != modeTwoCurves && mode != modeTwoConstants:
			r.fail(diag.New(owner.Get(layout.mode).Pos, diag.OutOfRange, "%s of %s must be 0, 1, 2 or 3", layout.mode, r.name))
			return curve.Curve{}, false
		case isMin && (mode == modeConstant || mode == modeCurve): // Unity does not use it
			return curve.Curve{}, false
		case isMin:
			r.Notes.Add(field.pos, "%s is the lower bound of a MinMaxCurve; Unity picks a random value between it and the upper bound", r.name)
		}
		// Before Unity 5.6 there was no minScalar, and two constants were saved as two flat curves.
		if mode == modeConstant || mode == modeTwoConstants && owner.Get(layout.minConstant) != nil {
			return curve.Curve{Keys: []curve.Key{{Value: r.number(owner, constant)}}}, !r.faulty
		}
		multiplier := r.number(owner, layout.multiplier)
		c, ok := r.read(field.node, w)
		for i := range c.Keys {
			key := &c.Keys[i]
			key.Value, key.In, key.Out = product(key.Value, multiplier), product(key.In, multiplier), product(key.Out, multiplier)
		}
		return c, ok
	}
	return r.read(field.node, w)
}

// product rounds to 15 digits, so that 0.1 times 3 is written as 0.3.
func product(a, b float64) float64 {
	x, _ := strconv.ParseFloat(strconv.FormatFloat(a*b, 'g', 15, 64), 64)
	return x + 0 // not -0
}
