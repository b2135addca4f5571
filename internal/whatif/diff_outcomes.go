package whatif

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"gasctl/internal/project"
	"gasctl/internal/whatif/measure"
	"gasctl/schema"
	"gasctl/sim"
	"gasctl/table"
)

// An Outcome is one figure of a target or a scenario in two versions. What cannot be worked out is NaN.
type Outcome struct {
	Name   string
	Level  int32
	Metric string
	Row    string // which one, if the target picks several

	Before, After float64
	Change, Error float64 // the error is that of the change, at 95%
	measure.Bounds
	Verdicts [2]Verdict // before and after; blank for a scenario, and for a version that cannot be asked

	timeouts float64 // the share of the later version's runs that time out, if that is too many for the figure
	trouble  error   // that kept the earlier version from an answer
}

func (o *Outcome) moved() bool {
	return math.Abs(o.Change) > o.Error || math.IsNaN(o.Before) != math.IsNaN(o.After)
}

// stay gives the earlier version the figure of the later, where no change can have a part in it.
func (o *Outcome) stay() {
	o.Before, o.Verdicts[beforeSide] = o.After, o.Verdicts[afterSide]
	if !math.IsNaN(o.After) {
		o.Change, o.Error = 0, 0
	}
}

func outcomeTable(all []Outcome) *table.Table {
	t := table.New("outcomes", append(figureLabels("name"), floatColumns("before", "after", "change", "error", "min", "max")...)...)
	t.Columns = append(t.Columns, table.NewColumn("was", table.Text), table.NewColumn("verdict", table.Text))
	for i := range all {
		o := &all[i]
		t.Append(table.TextOf(o.Name), table.IntOf(o.Level), table.TextOf(o.Metric), table.TextOf(o.Row), table.FloatOf(o.Before),
			table.FloatOf(o.After), table.FloatOf(o.Change), table.FloatOf(o.Error), table.FloatOf(o.Min), table.FloatOf(o.Max),
			o.Verdicts[beforeSide].value(), o.Verdicts[afterSide].value())
	}
	return withoutBlankRow(t)
}

func (c *Comparison) outcomes(ctx context.Context, s sim.Sampling) ([]Outcome, error) {
	before, after, reaches := c.before, c.after, c.reach()
	plans, err := plansNamed(after, nil)
	if err != nil {
		return nil, err
	}
	for _, scenario := range after.Scenarios {
		name := scenario.Name
		if slices.ContainsFunc(plans, func(p *measure.Plan) bool { return p.Target.Name == name }) {
			name = "scenarios." + name
		}
		q := measure.OfScenario(after.Game, name, scenario, "win_rate", "time_to_kill", "damage", "dps")
		open := slices.Repeat([]measure.Bounds{{Min: math.Inf(-1), Max: math.Inf(1)}}, len(q.Metrics))
		levels := sim.OpenLevels(after.Game, &scenario)
		if levels == nil {
			levels = []int32{0}
		}
		plans = append(plans, &measure.Plan{Question: q, Levels: levels, Bounds: slices.Repeat([][]measure.Bounds{open}, len(levels))})
	}
	s.Runs = cmp.Or(s.Runs, sim.DefaultRuns)
	return eachLevel(ctx, plans, s, func(ctx context.Context, plan *measure.Plan, level int) ([]Outcome, error) {
		if before != nil && !slices.ContainsFunc(plan.Questions(), func(q *measure.Question) bool { return reaches(pathOf(q)) }) {
			rows, err := contrast(ctx, plan, level, nil, s)
			for i := range rows {
				rows[i].stay()
			}
			return rows, after.Locate(err)
		}
		rows, trouble := contrast(ctx, plan, level, before, s)
		if trouble == nil {
			return rows, nil
		}
		rows, err := contrast(ctx, plan, level, nil, s) // if this fails too, the fault is the project's own
		for i := range rows {
			rows[i].trouble = trouble
		}
		return rows, after.Locate(err)
	})
}

// pathOf is that of the target or the scenario that asks a question.
func pathOf(q *measure.Question) string {
	if len(q.Target.Expect) == 0 {
		return assetPath(schema.Scenarios, q.Target.Scenario.Name)
	}
	return assetPath(schema.Targets, q.Target.Name)
}

// The sides of a twin.
const beforeSide, afterSide = 0, 1

// A twin is one question at one level, played on both versions with the same rolls.
type twin struct {
	probes  [2]*measure.Probe // the earlier is nil if it cannot be asked
	sums    sim.Sums
	batches []*sim.Sums // its first blocks, which are of one size
}

func playTwin(ctx context.Context, q *measure.Question, level int32, before *project.Project, s sim.Sampling) (*twin, error) {
	const mostBatches = 100
	t, questions := new(twin), [2]*measure.Question{afterSide: q}
	if before != nil {
		questions[beforeSide] = q.On(&before.Result)
	}
	sampler := sim.Sampler{Seed: s.Seed, Workers: s.Workers}
	for side, q := range questions {
		if q == nil {
			continue
		}
		var err error
		if t.probes[side], err = q.At(ctx, level); err != nil {
			return nil, err
		}
		if cell := t.probes[side].Cell; cell != nil {
			sampler.Experiment = cell
		}
	}
	if t.paired() {
		sampler.Experiment = sim.Pair{Before: t.probes[beforeSide].Cell, After: t.probes[afterSide].Cell}
	}
	if sampler.Experiment == nil {
		return t, nil
	}
	return t, sampler.Each(ctx, sim.Blocks(0, s.Runs), func(block *sim.Sums) bool {
		if len(t.batches) == 0 || len(t.batches) < mostBatches && block.Runs == t.batches[0].Runs {
			t.batches = append(t.batches, block)
		}
		t.sums.Add(block)
		return !t.sums.Certain[0] || t.paired() && !t.sums.Certain[1]
	})
}

func (t *twin) paired() bool {
	return t.probes[beforeSide] != nil && t.probes[beforeSide].Cell != nil && t.probes[afterSide].Cell != nil
}

const allRuns = -1

// samplesOf gives one version's part of all the runs, or of a batch of them. It takes the twin of
// each of a plan's questions, and gives none if that version cannot be asked.
func samplesOf(twins []*twin, side, batch int) (samples []sample) {
	for _, t := range twins {
		if t.probes[side] == nil {
			return nil
		}
		sums := &t.sums
		if batch != allRuns && batch < len(t.batches) {
			sums = t.batches[batch]
		}
		if t.paired() {
			sums = sums.Side(side)
		}
		samples = append(samples, sample{t.probes[side], sums})
	}
	return samples
}

// pairable reports whether the rolls that two versions share narrow the change of a figure.
func pairable(was, is reading, key measure.Key) bool {
	kind := func(r reading) sim.EstimateKind {
		if r.divisor == nil {
			return r.own(key).Kind
		}
		return max(r.own(key).Kind, r.divisor(key).Kind)
	}
	return min(kind(was), kind(is)) > sim.Exact && max(kind(was), kind(is)) < sim.Quantile
}

// contrast gives the outcomes of one level of a plan.
func contrast(ctx context.Context, plan *measure.Plan, level int, earlier *project.Project, s sim.Sampling) ([]Outcome, error) {
	var twins []*twin
	for _, q := range plan.Questions() {
		t, err := playTwin(ctx, q, plan.Levels[level], earlier, s)
		if err != nil {
			return nil, err
		}
		twins = append(twins, t)
	}
	before, after := samplesOf(twins, beforeSide, allRuns), samplesOf(twins, afterSide, allRuns)
	if len(plan.Target.Expect) > 0 { // a scenario has no verdicts
		for _, each := range slices.Concat(before, after) {
			each.scout(ctx)
		}
	}
	was, is := read(before), read(after)
	keys, batches := keysOfBoth(is.keys, was.keys), batchesOf(twins)
	rows := make([]Outcome, len(keys))
	for i, key := range keys {
		a, b := was.span(key), is.span(key)
		o := &rows[i]
		*o = Outcome{
			Name: plan.Target.Name, Level: plan.Level(plan.Levels[level]), Metric: plan.Metrics[key.Metric], Bounds: plan.Bounds[level][key.Metric],
			Before: a.value, After: b.value, Change: difference(a.value, b.value), Error: math.Hypot(a.margin, b.margin),
			Verdicts: [2]Verdict{was.judgeOnce(plan, level, key), is.judgeOnce(plan, level, key)},
		}
		if o.Verdicts[afterSide] != "" {
			o.timeouts = is.excessTimeouts(key)
		}
		if len(keys) > len(plan.Metrics) {
			o.Row = key.Row
		}
		switch paired, found := twins[0].sums.Change(o.Metric); {
		case math.IsNaN(o.Change):
			o.Error = math.NaN()
		case !pairable(was, is, key):
		case found && plan.IsSummary() && plan.Base == nil:
			o.Error = paired.Margin(sim.Confidence)
		default:
			if margin := batches.margin(key); !math.IsNaN(margin) {
				o.Error = margin
			}
		}
	}
	return rows, nil
}

func difference(before, after float64) float64 {
	if sim.Alike(before, after) {
		return 0
	}
	return sim.Tidy(after - before)
}

// keysOfBoth leaves out the key that stands in for no row, if there are rows.
func keysOfBoth(first, second []measure.Key) []measure.Key {
	seen, named := map[measure.Key]bool{}, false
	keys := slices.DeleteFunc(slices.Concat(first, second), func(key measure.Key) (again bool) {
		again, seen[key], named = seen[key], true, named || key.Row != ""
		return again
	})
	return slices.DeleteFunc(keys, func(key measure.Key) bool { return named && key.Row == "" })
}

// batches find the error of any change from how it varies between equal parts of the runs.
type batches struct {
	twins    []*twin
	longest  *twin
	readings [][2]reading // made when they are first needed
}

func batchesOf(twins []*twin) *batches {
	return &batches{twins: twins, longest: slices.MaxFunc(twins, func(a, b *twin) int { return len(a.batches) - len(b.batches) })}
}

// margin is NaN if the batches are too few, or one lacks the figure.
func (b *batches) margin(key measure.Key) float64 {
	const fewest = 5
	count := len(b.longest.batches)
	if count < fewest {
		return math.NaN()
	}
	for batch := len(b.readings); batch < count; batch++ {
		b.readings = append(b.readings, [2]reading{read(samplesOf(b.twins, beforeSide, batch)), read(samplesOf(b.twins, afterSide, batch))})
	}
	changes := make([]float64, count)
	for i, sides := range b.readings {
		changes[i] = difference(sides[beforeSide].span(key).value, sides[afterSide].span(key).value)
	}
	share := float64(b.longest.batches[0].Runs) / float64(b.longest.sums.Runs)
	return sim.Estimate{Kind: sim.Mean, Runs: int64(count), StandardError: stat.StdDev(changes, nil) * math.Sqrt(share)}.Margin(sim.Confidence)
}
