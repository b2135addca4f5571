package balance

import (
	"context"
	"math"
	"slices"

	"gasctl/internal/balance/target"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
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

func (o *Outcome) hasMoved() bool {
	return math.Abs(o.Change) > o.Error || math.IsNaN(o.Before) != math.IsNaN(o.After)
}

// markUnchanged copies the later figure to the earlier version. It is for outcomes that no change can affect.
func (o *Outcome) markUnchanged() {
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
				rows[i].markUnchanged()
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
				if probe != nil && !plan.IsScenario() {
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
