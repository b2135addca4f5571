package compile

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/curve"
	"gasctl/model/formula"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/table"
	"gasctl/validate/internal/index"
)

// maxRangeKeys is how many keys one `range` may make.
const maxRangeKeys = 1_000_000

// maxCurveTerms limits the terms of sums for all the keys of a curve together, since each may have a sum of a million terms.
const maxCurveTerms = 200_000_000

// curves are compiled when they are first asked for, since one's formula may read another.
type curves struct {
	inProgress graph.Stack[*index.Definition]
	world      *gas.World
}

func compileCurves(c *compiler) {
	// A curve without keys is still to be compiled.
	compileKind(c, schema.Curves, &c.Game.Curves, func(*asset) model.Curve { return model.Curve{} })
	for _, d := range c.due[schema.Curves] {
		compileCurve(c.asset(d))
	}
}

func compileCurve(a *asset) {
	c := a.c
	if c.Game.Curves[a.ID].Keys != nil {
		return
	}
	if cycle := c.curves.inProgress.Push(a.Definition); cycle != nil {
		a.fail(CycleError(a.Get("formula").Pos, "the curve", index.Names(cycle)))
		return
	}
	var keys []curve.Key
	c.Track(a.Definition, func() { keys = curveKeys(a) })
	c.curves.inProgress.Pop()
	if len(keys) == 0 {
		if !a.Broken {
			a.fail(diag.New(a.Pos, diag.MissingField, "the curve %q has no keys", a.Name).WithHelp("give it keys, values, or a formula and a range"))
		}
		keys = []curve.Key{{}}
	}
	c.Game.Curves[a.ID] = model.Curve{
		Asset: a.common(),
		Curve: curve.Curve{Keys: keys, Before: enum(a.Get("before"), curve.Clamp), After: enum(a.Get("after"), curve.Clamp)},
	}
}

// curveKeys makes the keys of `values` or `formula`, and lets those of `keys` replace them.
func curveKeys(a *asset) []curve.Key {
	plain := curve.Key{InWeight: curve.DefaultWeight, OutWeight: curve.DefaultWeight, Interp: enum(a.Get("interp"), curve.Linear)}
	keys := generatedKeys(a, plain)
	generated := len(keys)
	written := map[float64]*value.Node{}
	for _, entry := range a.Get("keys").Entries() {
		x, err := strconv.ParseFloat(entry.Key, 64)
		if err != nil {
			continue // the loader has reported it
		}
		key := plain
		key.X, key.Value = x+0, entry.Value.Get("value").NumberOr(0)+0
		if i, found := slices.BinarySearchFunc(keys[:generated], key, byX); found {
			keys[i] = key
		} else {
			keys = append(keys, key)
		}
		written[x] = entry.Value
	}
	slices.SortFunc(keys, byX)
	for i := range keys {
		key, n, auto := &keys[i], written[keys[i].X], curve.AutoTangent(keys, i)
		key.In, key.Out = n.Get("in").NumberOr(auto)+0, n.Get("out").NumberOr(auto)+0
		key.InWeight, key.OutWeight = n.Get("in_weight").NumberOr(key.InWeight), n.Get("out_weight").NumberOr(key.OutWeight)
		key.Interp = enum(n.Get("interp"), key.Interp)
		if !formula.Finite(key.In + key.Out) {
			a.fail(diag.New(KeyPos(a.Definition, key.X), diag.NotFinite, "the curve is so steep here that its slope cannot be calculated"))
			return nil
		}
	}
	return keys
}

func byX(a, b curve.Key) int { return cmp.Compare(a.X, b.X) }

func generatedKeys(a *asset, key curve.Key) []curve.Key {
	var keys []curve.Key
	for i, item := range a.Get("values").Elements() {
		key.X, key.Value = float64(i+1), item.NumberOr(0)+0
		keys = append(keys, key)
	}
	written, span := a.Get("formula"), a.Get("range")
	switch {
	case written == nil && span == nil:
		return keys
	case written == nil:
		a.fail(diag.New(span.Pos, diag.MissingField, "`range` needs a `formula` to calculate at each x"))
	case a.refuse(a.Value, "cannot be used with formula", "to replace some of the formula's keys, use `keys`", "values"):
	case span == nil:
		a.fail(diag.New(written.Pos, diag.MissingField, "a curve's formula needs a range").WithHelp("write range: 1..100"))
	default:
		return formulaKeys(a, key, written, span)
	}
	return nil
}

func formulaKeys(a *asset, key curve.Key, written, span *value.Node) []curve.Key {
	c := a.c
	xs, ok := keyRange(a, span)
	f := a.scope("a curve", formula.InputX).compile(written, a.expr(written), a.Path()+".formula", formula.Number)
	for i, r := range a.References {
		if a.References[i].Copies = true; r.To.Kind() == schema.Curves {
			compileCurve(c.asset(c.At(r.To)))
		}
	}
	if !ok || f == nil || a.Broken || slices.ContainsFunc(a.References, func(r index.Reference) bool { return c.At(r.To).Broken }) {
		a.Broken = true
		return nil
	}
	replaced := map[string]bool{}
	for _, entry := range a.Get("keys").Entries() {
		replaced[entry.Key] = true
	}
	if c.curves.world == nil {
		c.curves.world = gas.NewWorld(c.Game)
	}
	linked, keys := c.curves.world.Link(f), make([]curve.Key, xs.Len())
	terms := 0
	for i := range keys {
		keys[i], keys[i].X = key, xs.At(i)
		y, err := linked.Eval(&gas.Inputs{X: gas.Given(keys[i].X)})
		// A formula need not have a value where a key replaces it.
		if x := table.FormatFloat; err != nil && !replaced[x(keys[i].X)] {
			a.fail(RuntimeError(err, written.Pos, "at x = "+x(keys[i].X)))
			return nil
		}
		if terms += linked.Terms(); terms > maxCurveTerms {
			a.fail(diag.New(written.Pos, diag.Limit, "over its whole range, the sums of this formula have more than %d terms", maxCurveTerms))
			return nil
		}
		keys[i].Value = y + 0
	}
	return keys
}

func keyRange(a *asset, n *value.Node) (formula.Range, bool) {
	xs, ok := parseRange(a, n)
	switch {
	case !ok:
	case xs.Len() > maxRangeKeys:
		a.fail(diag.New(n.Pos, diag.Limit, "a range can make at most %d keys", maxRangeKeys))
	case !xs.HasStep && (xs.Low != formula.Floor(xs.Low) || xs.High != formula.Floor(xs.High)):
		a.fail(diag.New(n.Pos, diag.Ambiguous, "the ends of the range %q are not whole numbers, so it needs a step", n.Text).
			WithHelp("write %s:0.1", n.Text))
	default:
		return xs, true
	}
	return xs, false
}

func parseRange(a *asset, n *value.Node) (formula.Range, bool) {
	if !n.Is(value.Text) {
		return formula.Range{}, false
	}
	r, err := formula.ParseRange(n.Text)
	if err != nil {
		code := diag.OutOfRange
		if errors.Is(err, formula.ErrNotRange) {
			code = diag.WrongType
		}
		a.fail(diag.New(n.Pos, code, "%q %s", n.Text, err))
	}
	return r, err == nil
}

// KeyPos returns where a curve's key at x comes from.
func KeyPos(a *index.Definition, x float64) diag.Pos {
	values := a.Get("values").Elements()
	switch key := a.Get("keys").Get(table.FormatFloat(x)); {
	case key != nil:
		return key.Pos
	case x >= 1 && x <= float64(len(values)):
		return values[int(x)-1].Pos
	case a.Get("formula") != nil:
		return a.Get("formula").Pos
	}
	return a.Pos
}
