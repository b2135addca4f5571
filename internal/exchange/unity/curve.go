package unity

import (
	"math"
	"slices"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/loader/value"
	"gasctl/model/curve"
)

// The bits of weightedMode.
const (
	weightedIn = 1 << iota
	weightedOut
)

// A curveReader reads one AnimationCurve.
type curveReader struct {
	*assets.Set
	name   string
	faulty bool
}

// read converts an AnimationCurve. If it returns false, it has made a note or reported a fault.
func (r *curveReader) read(n *value.Node, w Wrap) (curve.Curve, bool) {
	written := n.Get("m_Curve").Items
	switch {
	case len(written) == 0:
		r.Notes.Add(n.Pos, "%s has no keys, and is left out", r.name)
		return curve.Curve{}, false
	case written[0].Get("value").Is(value.Map):
		r.Notes.Add(n.Pos, "the values of %s are vectors, so it is left out", r.name)
		return curve.Curve{}, false
	}
	c := curve.Curve{Keys: r.keys(written)}
	if r.faulty {
		return c, false
	}
	c.Before, c.After = r.wrapModes(n, w, isFlat(c.Keys))
	return c, !r.faulty
}

func (r *curveReader) fail(fault diag.Diagnostic) {
	r.Faults.Add(fault)
	r.faulty = true
}

func (r *curveReader) keys(written []*value.Node) []curve.Key {
	keys := make([]curve.Key, len(written))
	for i, n := range written {
		key := &keys[i]
		*key = curve.Key{
			X: r.number(n, "time"), Value: r.number(n, "value"), In: r.slope(n, "inSlope"), Out: r.slope(n, "outSlope"),
			InWeight: r.weight(n, "inWeight", weightedIn), OutWeight: r.weight(n, "outWeight", weightedOut),
		}
		if i == 0 || r.faulty {
			continue
		}
		left := &keys[i-1]
		if key.X <= left.X {
			r.fail(diag.New(n.Pos, diag.OutOfRange, "the time of this key of %s is not after the time of the key before it", r.name).
				WithHelp("in Unity, move it; for a jump, give the key before it a constant tangent"))
		}
		left.Interp = interpOf(left, key)
		if math.IsInf(left.Out, -1) || math.IsInf(key.In, -1) {
			r.Notes.Add(n.Pos, "a slope of -Infinity in %s is taken as a step, like Infinity; Unity does not document it", r.name)
		}
	}
	return keys
}

func interpOf(left, right *curve.Key) curve.Interp {
	chord := (right.Value - left.Value) / (right.X - left.X)
	switch {
	case math.IsInf(left.Out, 0) || math.IsInf(right.In, 0):
		return curve.Step
	case left.Out == chord && right.In == chord:
		return curve.Linear
	}
	return curve.Cubic
}

// isFlat reports whether a curve has one value throughout, so that no wrap mode could matter.
func isFlat(keys []curve.Key) bool {
	return !slices.ContainsFunc(keys, func(k curve.Key) bool { return k.Value != keys[0].Value || k.Interp == curve.Cubic })
}

func (r *curveReader) number(owner *value.Node, field string) float64 {
	n := owner.Get(field)
	if n == nil {
		r.fail(diag.New(owner.Pos, diag.MissingField, "%s of %s is missing", field, r.name).WithHelp("the file may be cut short; save it again from Unity"))
		return 0
	}
	x, ok := r.Float32(n, field+" of "+r.name)
	r.faulty = r.faulty || !ok
	return x
}

func (r *curveReader) slope(key *value.Node, field string) float64 {
	switch n := key.Get(field); {
	case n != nil && n.Text == "Infinity":
		return math.Inf(1)
	case n != nil && n.Text == "-Infinity":
		return math.Inf(-1)
	}
	return r.number(key, field)
}

// weight returns the length of a tangent handle, as a fraction of its segment. Unity saves one for every
// key, but uses it only where weightedMode says so. Files from before Unity 2018 have neither field.
func (r *curveReader) weight(key *value.Node, field string, bit int) float64 {
	if key.Get("weightedMode") == nil {
		return curve.DefaultWeight
	}
	mode := r.number(key, "weightedMode")
	if !slices.Contains([]float64{0, 1, 2, 3}, mode) {
		r.fail(diag.New(key.Get("weightedMode").Pos, diag.OutOfRange, "weightedMode of %s must be 0, 1, 2 or 3", r.name))
	} else if int(mode)&bit != 0 {
		weight := r.number(key, field)
		if weight < 0 || weight > 1 {
			r.fail(diag.New(key.Get(field).Pos, diag.OutOfRange, "%s of %s must be from 0 to 1", field, r.name))
		}
		return weight
	}
	return curve.DefaultWeight
}
