package lint

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model/curve"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
	"gasctl/validate/internal/compile"
)

var curveTooShort = rule{diag.Rule{
	Code:    "curve-too-short",
	Summary: "A curve is read beyond its last key, where its value no longer changes.",
	Details: []string{
		"Add keys up to the highest level or rank. gasctl tries every level, every rank that is learned or that `max_rank` " +
			"allows, and the attributes of each unit without items or added effects. It skips experience curves and curves with one " +
			"key.",
	},
	Wrong: diag.Example{
		YAML: "curves: {Gain: {values: [10, 20]}}\neffects: {Study: {xp: Gain(rank)}}\n" +
			"abilities: {Read: {max_rank: 3, effects: [Study]}}",
	},
	Right: diag.Example{
		YAML: "curves: {Gain: {values: [10, 20, 30]}}\neffects: {Study: {xp: Gain(rank)}}\n" +
			"abilities: {Read: {max_rank: 3, effects: [Study]}}",
	},
}, func(p *pass) {
	for _, probe := range p.probes {
		if probe.node.Op != formula.OpCurve {
			continue
		}
		short := &p.Game.Curves[probe.node.ID]
		if end := short.Keys[len(short.Keys)-1].X; formula.Snap(probe.max) > end {
			p.Warn(probe.Owner, p.at(probe.Node.Pos, "the curve %q ends at %s, but is read at %s%s", short.Name, table.FormatFloat(end), rounded(probe.max), probe.describeMax(p.Game)).
				WithHelp("add a key, or give the curve after: linear"), p.Definitions[schema.Curves][probe.node.ID])
		}
	}
}}

var unusedTangents = rule{diag.Rule{
	Code: "unused-tangents", Group: diag.Implausible,
	Summary: "A curve has tangents but no `interp`, so it is linear and the tangents do nothing.",
	Wrong:   diag.Example{YAML: "curves:\n  Ease: {keys: {0: {value: 0, out: 2}, 1: 1}}"},
	Right:   diag.Example{YAML: "curves:\n  Ease: {interp: cubic, keys: {0: {value: 0, out: 2}, 1: 1}}"},
}, func(p *pass) {
	for d := range p.each(schema.Curves) {
		keys := d.Get("keys").Entries()
		if d.Get("interp") != nil || slices.ContainsFunc(keys, func(key value.Field) bool { return key.Value.Get("interp") != nil }) {
			continue
		}
		for _, key := range keys {
			if tangent := cmp.Or(key.Value.Get("in"), key.Value.Get("out")); tangent != nil {
				p.Warn(d, p.at(tangent.Pos, "the curve %q is linear, so its tangents do nothing", d.Name).WithHelp("write interp: cubic"))
				break
			}
		}
	}
}}

var curveOvershoot = rule{diag.Rule{
	Code:    "curve-overshoot",
	Summary: "The keys of a cubic curve only rise, but the curve falls between two of them; or the other way round.",
	Details: []string{
		"Use another `interp`, add keys, or set the tangents.",
	},
	Wrong: diag.Example{YAML: "curves:\n  Gain: {interp: cubic, values: [0, 100, 101, 200]}"},
	Right: diag.Example{YAML: "curves:\n  Gain: {interp: linear, values: [0, 100, 101, 200]}"},
}, func(p *pass) {
	for d := range p.each(schema.Curves) {
		keys := p.Game.Curves[d.ID].Keys
		rising := slices.IsSortedFunc(keys, func(a, b curve.Key) int { return cmp.Compare(a.Value, b.Value) })
		falling := slices.IsSortedFunc(keys, func(a, b curve.Key) int { return cmp.Compare(b.Value, a.Value) })
		sign, keysGo, curveGoes := 1.0, "rise", "down"
		if falling {
			sign, keysGo, curveGoes = -1, "fall", "up"
		}
		for i := 1; rising != falling && i < len(keys); i++ {
			if left, right := &keys[i-1], &keys[i]; left.Interp == curve.Cubic && turnsBack(left, right, sign) {
				p.Warn(d, p.at(compile.KeyPos(d, left.X), "the keys of %q only %s, but the curve goes %s between %s and %s",
					d.Name, keysGo, curveGoes, table.FormatFloat(left.X), table.FormatFloat(right.X)).
					WithHelp("give these keys gentler tangents with `in` and `out`, or use interp: linear"))
				break
			}
		}
	}
}}

// turnsBack reports whether the slope between two keys ever has the opposite sign. That slope is a
// quadratic Bezier curve on the differences of the control points.
func turnsBack(left, right *curve.Key, sign float64) bool {
	out, in := curve.Handles(left, right)
	first, middle, last := sign*(out-left.Value), sign*(in-out), sign*(right.Value-in)
	const slack = 1 + 1e-9 // a slope that just touches 0 is fine
	return first < 0 || last < 0 || (middle < 0 && middle*middle > first*last*slack)
}
