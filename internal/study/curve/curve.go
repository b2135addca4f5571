// Package curve is the study that reads curves.
package curve

import (
	"context"
	"math"
	"slices"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	keys "gasctl/model/curve"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/sim/stats"
	"gasctl/table"
)

// Study is `simulate curve`.
var Study = &study.Definition{
	Use:     "curve NAME...",
	Short:   "Show the values of curves, side by side",
	Example: "  gasctl simulate curve Experience\n  gasctl simulate curve Experience --at 1,2.5,6..12:2",
	MinArgs: 1, MaxArgs: study.Unlimited,
	ReadsNamed: true, Answer: answer,
	Flags: func(set *pflag.FlagSet) study.Planner {
		var at []float64
		flags.List(set, &at, "at", flags.Any, "read at each `X`, such as 1,2.5 or 0..1:0.1 (default from the first key to the last)")
		return func(_ context.Context, call *study.Call) (*study.Plan, error) {
			var curves []*model.Curve
			seen := map[string]bool{}
			for _, name := range call.Args {
				if id := study.Find[int32](call, "curve", name, call.Game.Curves); id != model.None && !seen[name] {
					seen[name], curves = true, append(curves, &call.Game.Curves[id])
				}
			}
			return &study.Plan{Cells: study.Direct(func(_ context.Context, r *results.Result) error { return read(r, curves, at) })}, call.Err()
		}
	},
	Comparisons: comparisons,
	Pages:       []study.Page{{Kind: schema.Curves, Panel: panel}},
}

func panel(_ context.Context, call *study.Call) (study.Panel, error) {
	const maxRows = 200
	c, r := &call.Game.Curves[model.Find[int32](call.Game.Curves, call.Args[0])], new(results.Result)
	at := spreadKeys(c, maxRows)
	if at != nil {
		r.Note(locale.Msg("The curve is read at {0} of its {1} keys.", maxRows, len(c.Keys)))
	}
	err := read(r, []*model.Curve{c}, at)
	if err == nil {
		answer(r)
	}
	return study.Panel{About: locale.Msg("From its first key to its last"), Command: "simulate curve " + c.Name, Result: r}, err
}

// answer gives the range of each of the first curves.
func answer(r *results.Result) {
	rows := r.Table("curve").Rows()
	curves := slices.DeleteFunc(rows.Table.Visible(), func(c *results.Column) bool { return c.Role == results.Key })
	for _, c := range curves[:min(len(curves), study.MostNamed)] {
		if values := rows.Span(c.Name); !values.IsZero() {
			r.Answer.Add(locale.Msg("the value of {0} is {1}", c.Words(), values))
		}
	}
}

// read adds the table `curve` and its chart.
func read(r *results.Result, curves []*model.Curve, at []float64) error {
	if len(at) == 0 {
		at = defaultXs(curves)
	}
	t := r.AddTable("curve", study.WithAssets([]results.Column{{Name: "x", Role: results.Key}}, schema.Curves, model.Names(curves))...).WithLabel(locale.Msg("values of the curves"))
	for _, x := range at {
		t.Columns[0].Append(results.Float(x))
	}
	lines := results.Chart{Table: t.Name, X: "x", Together: true, Steps: map[string][]results.Range{}}
	for i, c := range curves {
		column := t.Columns[1+i]
		column.Label, lines.Steps[column.Name] = results.Mention(column.Name, &c.Asset).Message(), steps(c)
		for _, x := range at {
			y := c.At(x)
			if !formula.Finite(y) {
				return gas.Errorf(gas.NotFinite, "curves."+c.Name, "the curve at %s is not a finite number", table.FormatFloat(x))
			}
			column.Append(results.Float(y))
		}
	}
	r.Charts = []results.Chart{lines}
	return nil
}

// steps lists the ranges over which a curve stays level and then jumps.
func steps(c *model.Curve) (ranges []results.Range) {
	for i, key := range c.Keys[:len(c.Keys)-1] {
		if key.Interp == keys.Step {
			ranges = append(ranges, results.Range{Min: key.X, Max: c.Keys[i+1].X})
		}
	}
	if len(ranges) == len(c.Keys)-1 && c.Before != keys.Extend && c.After != keys.Extend {
		return []results.Range{{Min: math.Inf(-1), Max: math.Inf(1)}} // beyond its keys too
	}
	return ranges
}

// defaultXs returns the keys of some curves and the whole numbers between them, which are usually
// levels or ranks. Where those would be too few or too many, it takes round steps.
func defaultXs(curves []*model.Curve) []float64 {
	var at []float64
	for _, c := range curves {
		for _, key := range c.Keys {
			at = append(at, key.X)
		}
	}
	low, high := slices.Min(at), slices.Max(at)
	step := 1.0
	if span := high - low; span > 100 || span > 0 && span < 2 && (low < 1 || !stats.IsWhole(low) || !stats.IsWhole(high)) {
		step = stats.RoundStep(span / 10)
	}
	for i := range 100 {
		if x := stats.Shorten((math.Floor(low/step) + float64(i+1)) * step); x > low && x < high {
			at = append(at, x)
		}
	}
	slices.Sort(at)
	return slices.Compact(at)
}
