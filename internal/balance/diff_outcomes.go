package balance

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/internal/target"
	"gasctl/schema"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
	"gasctl/table"
)

// An Outcome is one figure of a target or a scenario in two versions. A number that is not known is NaN.
type Outcome struct {
	Label

	Before, After float64
	Change, Error float64 // the error is that of the change, at 95%
	results.Range
	Verdicts [2]Verdict // before and after; blank for a scenario, and for a version that cannot be asked

	timeouts  float64 // the share of the later version's runs that time out, if that is too many for the figure
	beforeErr error   // why the earlier version has no value
}

func (o *Outcome) moved() bool {
	return math.Abs(o.Change) > o.Error || math.IsNaN(o.Before) != math.IsNaN(o.After)
}

// unchanged copies the later figure to the earlier version. It is for outcomes that no change can affect.
func (o *Outcome) unchanged() {
	o.Before, o.Verdicts[beforeSide] = o.After, o.Verdicts[afterSide]
	if !math.IsNaN(o.After) {
		o.Change, o.Error = 0, 0
	}
}

func outcomeTable(name string, all []Outcome) *results.Table {
	t := results.NewTable(name, labelColumns("name",
		results.Column{Name: "before", Unit: results.Various}, results.Column{Name: "after", Unit: results.Various},
		results.Column{Name: "change", Unit: results.Change, Error: "error", ErrorApart: true},
		results.Column{Name: "min"}, results.Column{Name: "max"}, results.Texts("was"), verdictColumn)...)
	for i := range all {
		o := &all[i]
		t.Add(o.cells(results.Float(o.Before), results.Float(o.After), results.Cell{Value: table.FloatOf(o.Change), Error: table.FloatOf(o.Error)},
			results.Float(o.Min), results.Float(o.Max), results.Text(string(o.Verdicts[beforeSide])), results.Text(string(o.Verdicts[afterSide])))...)
	}
	hideBlankRows(t)
	return t
}

func (c *Comparison) outcomes(ctx context.Context, s sample.Options) ([]Outcome, error) {
	before, after, affected := c.before, c.after, c.affected()
	plans, err := plansNamed(after, nil)
	if err != nil {
		return nil, err
	}
	for _, scenario := range after.Scenarios {
		name := scenario.Name
		if slices.ContainsFunc(plans, func(p *target.Plan) bool { return p.Name == name }) {
			name = "scenarios." + name
		}
		more, err := target.OfScenario(after.Game, scenario, name, after.Values)
		if err != nil {
			return nil, after.Locate(err)
		}
		plans = append(plans, more...)
	}
	s.Runs = cmp.Or(s.Runs, sample.DefaultRuns)
	return eachLevel(ctx, plans, s, func(ctx context.Context, plan *target.Plan, level int) ([]Outcome, error) {
		if before != nil && !slices.ContainsFunc(plan.Queries(), func(q *target.Query) bool { return affected(pathOf(q)) }) {
			rows, err := compareLevel(ctx, plan, level, nil, s)
			for i := range rows {
				rows[i].unchanged()
			}
			return rows, after.Locate(err)
		}
		rows, beforeErr := compareLevel(ctx, plan, level, before, s)
		if beforeErr == nil {
			return rows, nil
		}
		rows, err := compareLevel(ctx, plan, level, nil, s) // if this fails too, the fault is the project's own
		for i := range rows {
			rows[i].beforeErr = beforeErr
		}
		return rows, after.Locate(err)
	})
}

// pathOf returns the path of the target or the scenario that a query comes from.
func pathOf(q *target.Query) string {
	if len(q.Expect) == 0 {
		return assetPath(schema.Scenarios, q.Scenario.Name)
	}
	return assetPath(schema.Targets, q.Name)
}

// The sides of a pairedRun.
const beforeSide, afterSide = 0, 1

// A pairedRun is one query at one level, played on both versions with the same rolls.
type pairedRun struct {
	probes  [2]*target.Probe // the earlier is nil if it cannot be asked
	sums    sample.Sums
	batches []*sample.Sums // its first blocks, which are of one size
}

func playPaired(ctx context.Context, q *target.Query, level int32, before *project.Project, s sample.Options) (*pairedRun, error) {
	const mostBatches = 100
	t, questions := new(pairedRun), [2]*target.Query{afterSide: q}
	if before != nil {
		questions[beforeSide] = q.On(&before.Result)
	}
	sampler := sample.Sampler{Seed: s.Seed, Workers: s.Workers}
	for side, q := range questions {
		if q == nil {
			continue
		}
		var err error
		if t.probes[side], err = q.At(ctx, level); err != nil {
			return nil, err
		}
		if e := t.probes[side].Experiment; e != nil {
			sampler.Experiment = e
		}
	}
	if t.paired() {
		sampler.Experiment = sample.Pair{t.probes[beforeSide].Experiment, t.probes[afterSide].Experiment}
	}
	if sampler.Experiment == nil {
		return t, nil
	}
	return t, sampler.Each(ctx, sample.Blocks(0, s.Runs), func(block *sample.Sums) bool {
		if len(t.batches) == 0 || len(t.batches) < mostBatches && block.Runs == t.batches[0].Runs {
			t.batches = append(t.batches, block)
		}
		t.sums.Add(block)
		return !t.sums.Deterministic
	})
}

func (t *pairedRun) paired() bool {
	return t.probes[beforeSide] != nil && t.probes[beforeSide].Experiment != nil && t.probes[afterSide].Experiment != nil
}

const allRuns = -1

// observationsOf returns one version's part of all runs, or of one batch, for each query of a plan.
// It returns nil if that version cannot be asked.
func observationsOf(pairs []*pairedRun, side, batch int) (observations []observation) {
	for _, t := range pairs {
		if t.probes[side] == nil {
			return nil
		}
		sums := &t.sums
		if batch != allRuns && batch < len(t.batches) {
			sums = t.batches[batch]
		}
		if t.paired() {
			sums = sums.Sides[side]
		}
		observations = append(observations, observation{t.probes[side], sums})
	}
	return observations
}

// pairable reports whether the shared rolls make the change of a figure more precise than its two values.
func pairable(was, is reading, key target.Key) bool {
	kind := func(r reading) stats.Kind {
		if r.divisor == nil {
			return r.own(key).Kind
		}
		return max(r.own(key).Kind, r.divisor(key).Kind)
	}
	return min(kind(was), kind(is)) > stats.Exact && max(kind(was), kind(is)) < stats.Quantile
}

// compareLevel returns the outcomes of one level of a plan.
func compareLevel(ctx context.Context, plan *target.Plan, level int, earlier *project.Project, s sample.Options) ([]Outcome, error) {
	var pairs []*pairedRun
	for _, q := range plan.Queries() {
		t, err := playPaired(ctx, q, plan.Levels[level], earlier, s)
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, t)
	}
	before, after := observationsOf(pairs, beforeSide, allRuns), observationsOf(pairs, afterSide, allRuns)
	if len(plan.Expect) > 0 { // a scenario has no verdicts
		for _, each := range slices.Concat(before, after) {
			each.findExtremes(ctx)
		}
	}
	was, is := read(before), read(after)
	keys, batches := keysOfBoth(is.keys, was.keys), batchesOf(pairs)
	rows := make([]Outcome, len(keys))
	for i, key := range keys {
		a, b := was.interval(key), is.interval(key)
		o := &rows[i]
		*o = Outcome{
			Label: is.label(plan, level, key, len(keys)), Range: plan.Bounds[level][key.Metric],
			Before: a.value, After: b.value, Change: difference(a.value, b.value), Error: math.Hypot(a.margin, b.margin),
			Verdicts: [2]Verdict{was.judgeOnce(plan, level, key), is.judgeOnce(plan, level, key)},
		}
		if o.Verdicts[afterSide] != "" {
			o.timeouts = is.excessTimeouts(key)
		}
		switch paired, found := pairs[0].sums.Change(o.Metric); {
		case math.IsNaN(o.Change):
			o.Error = math.NaN()
		case !pairable(was, is, key):
		case found && plan.IsMain && plan.Base == nil:
			o.Error = paired.Margin(stats.Confidence)
		default:
			if margin := batches.margin(key); !math.IsNaN(margin) {
				o.Error = margin
			}
		}
	}
	return rows, nil
}

func difference(before, after float64) float64 {
	if stats.NearlyEqual(before, after) {
		return 0
	}
	return stats.Shorten(after - before)
}

// keysOfBoth joins two lists of keys. It drops the key of a missing row if the other version has rows.
func keysOfBoth(first, second []target.Key) []target.Key {
	seen, named := map[target.Key]bool{}, false
	keys := slices.DeleteFunc(slices.Concat(first, second), func(key target.Key) (again bool) {
		again, seen[key], named = seen[key], true, named || key.Row != ""
		return again
	})
	return slices.DeleteFunc(keys, func(key target.Key) bool { return named && key.Row == "" })
}

// batches estimate the error of any change by the method of batch means: from how it varies between
// equal parts of the runs.
type batches struct {
	pairs    []*pairedRun
	longest  *pairedRun
	readings [][2]reading // made when they are first needed
}

func batchesOf(pairs []*pairedRun) *batches {
	return &batches{pairs: pairs, longest: slices.MaxFunc(pairs, func(a, b *pairedRun) int { return len(a.batches) - len(b.batches) })}
}

// margin is NaN if the batches are too few, or one lacks the figure.
func (b *batches) margin(key target.Key) float64 {
	const fewest = 5
	count := len(b.longest.batches)
	if count < fewest {
		return math.NaN()
	}
	for batch := len(b.readings); batch < count; batch++ {
		b.readings = append(b.readings, [2]reading{read(observationsOf(b.pairs, beforeSide, batch)), read(observationsOf(b.pairs, afterSide, batch))})
	}
	changes := make([]float64, count)
	for i, sides := range b.readings {
		changes[i] = difference(sides[beforeSide].interval(key).value, sides[afterSide].interval(key).value)
	}
	share := float64(b.longest.batches[0].Runs) / float64(b.longest.sums.Runs)
	return stats.Estimate{Kind: stats.Mean, Runs: int64(count), StandardError: stat.StdDev(changes, nil) * math.Sqrt(share)}.Margin(stats.Confidence)
}
