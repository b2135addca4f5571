package validate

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
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/table"
)

// maxRangeKeys is how many keys one `range` may make.
const maxRangeKeys = 1_000_000

// maxCurveTerms is for all the keys of a curve together, since each may have a sum of a million terms.
const maxCurveTerms = 200_000_000

// curves are compiled when they are first asked for, since one's formula may read another.
type curves struct {
	working trail[*asset]
	world   *gas.World
}

func (c *compiler) compileCurves() {
	// A curve without keys is still to be compiled.
	compileDue(c, schema.Curves, &c.game.Curves, func(*asset) model.Curve { return model.Curve{} })
	for _, a := range c.due(schema.Curves) {
		a.compileCurve()
	}
}

func (a *asset) compileCurve() {
	c := a.c
	if c.game.Curves[a.id].Keys != nil {
		return
	}
	if loop := c.curves.working.enter(a); loop != nil {
		a.fail(cycleAt(a.get("formula").Pos, "the curve", assetNames(loop)))
		return
	}
	keys := a.curveKeys()
	c.curves.working.leave()
	if len(keys) == 0 {
		if !a.broken {
			a.fail(diag.New(a.Pos, diag.MissingField, "the curve %q has no keys", a.Name).WithHelp("give it keys, values, or a formula and a range"))
		}
		keys = []curve.Key{{}}
	}
	c.game.Curves[a.id] = model.Curve{
		Asset: a.common(),
		Curve: curve.Curve{Keys: keys, Before: word(a.get("before"), curve.Clamp), After: word(a.get("after"), curve.Clamp)},
	}
}

// curveKeys makes the keys of `values` or `formula`, and lets those of `keys` replace them.
func (a *asset) curveKeys() []curve.Key {
	plain := curve.Key{InWeight: curve.DefaultWeight, OutWeight: curve.DefaultWeight, Interp: word(a.get("interp"), curve.Linear)}
	keys := a.generatedKeys(plain)
	generated := len(keys)
	written := map[float64]*value.Node{}
	for _, entry := range a.get("keys").Entries() {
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
		key.Interp = word(n.Get("interp"), key.Interp)
		if !formula.Finite(key.In + key.Out) {
			a.fail(diag.New(a.keyPos(key.X), diag.NotFinite, "the curve is too steep here for its slope to be a number"))
			return nil
		}
	}
	return keys
}

func byX(a, b curve.Key) int { return cmp.Compare(a.X, b.X) }

func (a *asset) generatedKeys(key curve.Key) []curve.Key {
	var keys []curve.Key
	for i, item := range a.get("values").Elements() {
		key.X, key.Value = float64(i+1), item.NumberOr(0)+0
		keys = append(keys, key)
	}
	written, span := a.get("formula"), a.get("range")
	switch {
	case written == nil && span == nil:
		return keys
	case written == nil:
		a.fail(diag.New(span.Pos, diag.MissingField, "a range needs a formula to work out at each x"))
	case a.refuse(a.Value, "cannot go with formula", "to replace some of the formula's keys, use `keys`", "values"):
	case span == nil:
		a.fail(diag.New(written.Pos, diag.MissingField, "a curve's formula needs a range").WithHelp("write range: 1..100"))
	default:
		return a.formulaKeys(key, written, span)
	}
	return nil
}

func (a *asset) formulaKeys(key curve.Key, written, span *value.Node) []curve.Key {
	c := a.c
	xs, ok := a.keyRange(span)
	f := a.scope("a curve", formula.InputX).compile(written, a.expr(written), a.Path()+".formula", formula.Number)
	for _, used := range a.uses {
		if used.Kind == schema.Curves {
			used.compileCurve()
		}
	}
	if !ok || f == nil || a.broken || slices.ContainsFunc(a.uses, func(used *asset) bool { return used.broken }) {
		a.broken = true
		return nil
	}
	replaced := map[string]bool{}
	for _, entry := range a.get("keys").Entries() {
		replaced[entry.Key] = true
	}
	if c.curves.world == nil {
		c.curves.world = gas.NewWorld(c.game)
	}
	linked, keys := c.curves.world.Link(f), make([]curve.Key, xs.Len())
	terms := 0
	for i := range keys {
		keys[i], keys[i].X = key, xs.At(i)
		y, err := linked.Eval(&gas.Inputs{X: gas.Given(keys[i].X)})
		// A formula need not have a value where a key replaces it.
		if x := table.FormatFloat; err != nil && !replaced[x(keys[i].X)] {
			a.fail(runFault(err, written.Pos, "at x = "+x(keys[i].X)))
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

func (a *asset) keyRange(n *value.Node) (formula.Range, bool) {
	xs, ok := a.parseRange(n)
	switch {
	case !ok:
	case xs.Len() > maxRangeKeys:
		a.fail(diag.New(n.Pos, diag.Limit, "a range can make at most %d keys", maxRangeKeys))
	case !xs.HasStep && (xs.Low != formula.Floor(xs.Low) || xs.High != formula.Floor(xs.High)):
		a.fail(diag.New(n.Pos, diag.Ambiguous, "the range %q does not run between whole numbers, so it needs a step", n.Text).
			WithHelp("write %s:0.1", n.Text))
	default:
		return xs, true
	}
	return xs, false
}

func (a *asset) parseRange(n *value.Node) (formula.Range, bool) {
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

// keyPos is where a curve's key at x comes from.
func (a *asset) keyPos(x float64) diag.Pos {
	values := a.get("values").Elements()
	switch key := a.get("keys").Get(table.FormatFloat(x)); {
	case key != nil:
		return key.Pos
	case x >= 1 && x <= float64(len(values)):
		return values[int(x)-1].Pos
	case a.get("formula") != nil:
		return a.get("formula").Pos
	}
	return a.Pos
}
