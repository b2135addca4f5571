package balance

import (
	"context"
	"math"
	"slices"

	"gasctl/internal/balance/target"
	"gasctl/internal/locale"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/model/formula"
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
	unplayed  bool    // no change can reach it, so it has no figures and no verdicts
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

// unplayedOutcomes lists the figures of a level that no change can reach.
func unplayedOutcomes(plan *target.Plan, level int) []Outcome {
	rows := make([]Outcome, len(plan.Metrics))
	for i := range rows {
		label := reading(nil).label(plan, level, target.Key{Metric: i}, len(rows))
		rows[i] = Outcome{Label: label, Before: math.NaN(), After: math.NaN(), Range: plan.Bounds[level][i], unplayed: true}
	}
	return rows
}

func (o *Outcome) verdictCell() results.Cell {
	if o.unplayed {
		return results.Term("unchanged", locale.Msg("unchanged"))
	}
	return o.Verdicts[afterSide].cell()
}

// status puts the outcomes that a change breaks before those that it only moves.
func (o *Outcome) status() results.Status {
	switch {
	case o.Verdicts[afterSide] == Fail || o.Verdicts[afterSide] == Unclear && o.flipped():
		return o.Verdicts[afterSide].status()
	case o.moved() || o.flipped():
		return results.Changed
	}
	return results.Neutral
}

func outcomeTable(name string, all []Outcome) *results.Table {
	was := verdictColumn.WithLabel(locale.Msg("was##a verdict"))
	was.Name = "was"
	t := results.NewTable(name, labelColumns("name", locale.Msg("name"),
		results.Column{Name: "before", Label: locale.Msg("before")}, results.Column{Name: "after", Label: locale.Msg("after")},
		results.Column{Name: "change", Label: locale.Msg("change"), Unit: results.Change, Error: "error"},
		minColumn.AsDetail(), maxColumn.AsDetail(), was.AsDetail(), verdictColumn, results.MarkColumn)...).WithLabel(locale.Msg("outcomes"))
	for i := range all {
		o := &all[i]
		change := results.Cell{Value: table.FloatOf(o.Change), Error: table.FloatOf(o.Error), Unit: o.unit()}
		t.Add(o.cells(o.number(o.Before), o.number(o.After), change, o.number(o.Min), o.number(o.Max),
			o.Verdicts[beforeSide].cell(), o.verdictCell(), results.Marked(o.status()))...)
	}
	hideBlankRows(t)
	return t
}

func (c *Comparison) outcomes(ctx context.Context, s sample.Options) ([]Outcome, error) {
	before, after := c.before, c.after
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
	return eachLevel(ctx, plans, s, func(ctx context.Context, plan *target.Plan, level int) ([]Outcome, error) {
		if !c.isReached(plan) {
			if !c.PlaysAll {
				return unplayedOutcomes(plan, level), nil
			}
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

// The sides of a pairedRun.
const beforeSide, afterSide = 0, 1

// A pairedRun is one query at one level, played on both versions with the same rolls.
type pairedRun struct {
	probes  [2]*target.Probe // the earlier is nil if it cannot be asked
	sampler sample.Sampler   // its Experiment is nil if all is exact
	sums    sample.Sums
	batches []*sample.Sums // its first blocks, which are of one size
	uneven  *sample.Sums   // some runs of its first group, whose rolls do not balance; nil if the batches are few
}

// newPairedRun solves what is exact, and plays nothing yet.
func newPairedRun(ctx context.Context, q *target.Query, level int32, before *project.Project, s sample.Options) (*pairedRun, error) {
	t, questions := &pairedRun{sampler: sample.Sampler{Seed: s.Seed, Workers: s.Workers}}, [2]*target.Query{afterSide: q}
	if before != nil {
		questions[beforeSide] = q.On(&before.Result)
	}
	for side, q := range questions {
		if q == nil {
			continue
		}
		var err error
		if t.probes[side], err = q.At(ctx, level, s); err != nil {
			return nil, err
		}
		if e := t.probes[side].Experiment; e != nil {
			t.sampler.Experiment = e
		}
	}
	if t.paired() {
		t.sampler.Experiment = sample.Pair{t.probes[beforeSide].Experiment, t.probes[afterSide].Experiment}
	}
	return t, nil
}

// isRandom reports whether more runs can change its figures.
func (t *pairedRun) isRandom() bool { return t.sampler.Experiment != nil && !t.sums.Deterministic }

// playTo plays on until there are so many runs.
func (t *pairedRun) playTo(ctx context.Context, runs int64) error {
	const mostBatches = 100
	if !t.isRandom() {
		return nil
	}
	err := t.sampler.Each(ctx, sample.Blocks(t.sums.Runs, runs), func(block *sample.Sums) bool {
		if len(t.batches) == 0 || len(t.batches) < mostBatches && block.Runs == t.batches[0].Runs {
			t.batches = append(t.batches, block)
		}
		t.sums.Add(block)
		return t.isRandom()
	})
	if err != nil || t.probes[beforeSide] == nil || len(t.batches) < fewestBatches || t.uneven != nil {
		return err
	}
	// The number of these runs is prime, so no share of them equals a share of a batch by chance.
	return t.sampler.Each(ctx, slices.Values([]sample.Block{{From: 1, To: 38}}), func(block *sample.Sums) bool {
		t.uneven = block
		return true
	})
}

func (t *pairedRun) paired() bool {
	return t.probes[beforeSide] != nil && t.probes[beforeSide].Experiment != nil && t.probes[afterSide].Experiment != nil
}

// The parts of a pairedRun other than its batches.
const allRuns, unevenRuns = -1, -2

// sumsOf returns one version's part of all runs, or of one batch.
func (t *pairedRun) sumsOf(side, batch int) *sample.Sums {
	sums := &t.sums
	switch {
	case batch == unevenRuns && t.uneven != nil:
		sums = t.uneven
	case batch >= 0 && batch < len(t.batches):
		sums = t.batches[batch]
	}
	if t.paired() {
		return sums.Sides[side]
	}
	return sums
}

// readSide takes the pairedRun of each query of a plan.
func readSide(plan *target.Plan, pairs []*pairedRun, side, batch int) (r reading) {
	for _, t := range pairs {
		if t.probes[side] == nil {
			return nil
		}
		r = r.with(plan, t.probes[side], t.sumsOf(side, batch))
	}
	return r
}

// pairable reports whether the shared rolls make the change of a figure more precise than its two values.
func pairable(was, is reading, key target.Key) bool {
	kind := func(r reading) stats.Kind { return max(r.figure(0, key).Kind, r.figure(len(r)-1, key).Kind) }
	return min(kind(was), kind(is)) > stats.Exact && max(kind(was), kind(is)) < stats.Quantile
}

// compareLevel returns the outcomes of one level of a plan. With only one version there is no change that could
// become clear, so it plays all the runs.
func compareLevel(ctx context.Context, plan *target.Plan, level int, earlier *project.Project, s sample.Options) (rows []Outcome, err error) {
	looks := looksOf(s)
	s.Runs = looks[len(looks)-1]
	pairs := make([]*pairedRun, len(plan.Queries()))
	for i, q := range plan.Queries() {
		if pairs[i], err = newPairedRun(ctx, q, plan.Levels[level], earlier, s); err != nil {
			return nil, err
		}
	}
	for _, runs := range looks {
		for _, t := range pairs {
			if err := t.playTo(ctx, runs); err != nil {
				return nil, err
			}
			for side, probe := range t.probes {
				if probe != nil && len(plan.Expect) > 0 { // a scenario has no verdicts
					findExtremes(ctx, probe, t.sumsOf(side, allRuns))
				}
			}
		}
		if rows = readOutcomes(plan, level, pairs); areClear(plan, pairs, rows) {
			break
		}
	}
	return rows, nil
}

// readOutcomes returns the outcomes of the runs so far.
func readOutcomes(plan *target.Plan, level int, pairs []*pairedRun) []Outcome {
	was, is := readSide(plan, pairs, beforeSide, allRuns), readSide(plan, pairs, afterSide, allRuns)
	keys, batchMargin := keysOfBoth(is.keys(), was.keys()), batchMargins(plan, pairs)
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
			_, o.timeouts = is.judgeTimeouts(key)
		}
		switch paired, found := pairs[0].sums.Change(o.Metric); {
		case math.IsNaN(o.Change):
			o.Error = math.NaN()
		case !pairable(was, is, key):
		case found && plan.IsMain && plan.Base == nil:
			o.Error = paired.Margin(stats.Confidence)
		default:
			if margin := batchMargin(key, min(o.Error, max(a.missed, b.missed))); !math.IsNaN(margin) {
				o.Error = margin
			}
		}
	}
	return rows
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

// fewestBatches is how many batches it takes to estimate their spread.
const fewestBatches = 5

// batchMargins returns a function that estimates the error of any change by the method of batch
// means: from how it varies between equal parts of the runs. It gives NaN if there are too few
// batches, or one lacks the figure.
//
// Stratified batches can all show the same change, and yet miss a small part of it. The error is then
// the one given as missed, unless runs whose rolls do not balance show that change too.
func batchMargins(plan *target.Plan, pairs []*pairedRun) func(key target.Key, missed float64) float64 {
	longest := slices.MaxFunc(pairs, func(a, b *pairedRun) int { return len(a.batches) - len(b.batches) })
	readings := map[int][2]reading{} // made when they are first needed
	changeIn := func(batch int, key target.Key) (change, size float64) {
		if _, made := readings[batch]; !made {
			readings[batch] = [2]reading{readSide(plan, pairs, beforeSide, batch), readSide(plan, pairs, afterSide, batch)}
		}
		was, is := readings[batch][beforeSide].interval(key).value, readings[batch][afterSide].interval(key).value
		return difference(was, is), max(math.Abs(was), math.Abs(is))
	}
	return func(key target.Key, missed float64) float64 {
		if len(longest.batches) < fewestBatches {
			return math.NaN()
		}
		changes := make([]float64, len(longest.batches))
		for i := range changes {
			changes[i], _ = changeIn(i, key)
		}
		m, share := stats.MomentsOf(changes), float64(longest.batches[0].Runs)/float64(longest.sums.Runs)
		if m.N < int64(len(changes)) {
			return math.NaN()
		}
		if uneven, size := changeIn(unevenRuns, key); m.Max-m.Min <= formula.Epsilon*size && math.Abs(uneven-m.Mean) > formula.Epsilon*size {
			return missed
		}
		return stats.Estimate{Kind: stats.Mean, Runs: m.N, StandardError: m.StdDev() * math.Sqrt(share), Tail: m.Tail() * share * float64(m.N)}.Margin(stats.Confidence)
	}
}
