package whatif

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/internal/whatif/measure"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim"
)

// A Finding is the verdict on one figure.
type Finding struct {
	Target string
	Level  int32
	Metric string
	Row    string // which one, if the target picks several
	Base   string // the target whose figure it is divided by, or ""

	Value, Error float64 // NaN if they cannot be worked out; the error is at 95%
	Runs         int64   // 0 if the figure is exact
	measure.Bounds
	Verdict Verdict
	Place   diag.Pos // of the bounds
	Reason  string   // why it has no value, if it has none

	// Timeouts is the share of runs that the figure leaves out because they time out, if that is too many.
	Timeouts float64
}

// Test checks the targets that are named, or all if none is. Of the sampling it takes the seed,
// the workers and the progress; Runs is the most for one level of one target, and 0 is sim.MaxRuns.
func Test(ctx context.Context, p *project.Project, names []string, s sim.Sampling) (Findings, error) {
	plans, err := plansNamed(p, names)
	if err != nil {
		return nil, err
	}
	s.Runs = min(cmp.Or(s.Runs, sim.MaxRuns), sim.MaxRuns)
	return eachLevel(ctx, plans, s, func(ctx context.Context, plan *measure.Plan, i int) ([]Finding, error) {
		findings, err := settle(ctx, plan, i, s)
		return findings, p.Locate(err)
	})
}

// plansNamed plans the targets that are named, or all if none is.
func plansNamed(p *project.Project, names []string) ([]*measure.Plan, error) {
	if len(names) == 0 {
		return measure.Plans(p.Game, p.Targets, p.Values, new(diag.List)), nil // a Project has no faults
	}
	known := make([]string, len(p.Targets))
	for i := range p.Targets {
		known[i] = p.Targets[i].Name
	}
	var plans []*measure.Plan
	var faults diag.Diagnostics
	for n, name := range names {
		var chain []model.Target // it, what it is relative to, and so on
		for i := slices.Index(known, name); i >= 0; i = slices.Index(known, p.Targets[i].RelativeTo) {
			chain = append(chain, p.Targets[i])
		}
		if chain == nil {
			fault := diag.New(diag.InText("argument", name), diag.UnknownName, "no target is named %q", name).
				Inside(name, 0, len(name)).WithHelp("gasctl show targets lists them").Suggesting(name, known)
			faults = append(faults, p.Values.Explain(fault, name, schema.Targets))
		} else if !slices.Contains(names[:n], name) {
			plans = append(plans, measure.Plans(p.Game, chain, p.Values, new(diag.List))[0])
		}
	}
	if faults != nil {
		return nil, faults
	}
	return plans, nil
}

// eachLevel does some work for each level of each plan, several at once, and joins the rows in
// order. Of several errors it returns the first in that order.
func eachLevel[Row any](ctx context.Context, plans []*measure.Plan, s sim.Sampling,
	work func(ctx context.Context, plan *measure.Plan, level int) ([]Row, error),
) ([]Row, error) {
	type task struct {
		plan  *measure.Plan
		level int
	}
	var tasks []task
	for _, plan := range plans {
		for level := range plan.Levels {
			tasks = append(tasks, task{plan, level})
		}
	}
	rows, err := sim.SideBySide(ctx, tasks, s, func(ctx context.Context, t task) ([]Row, error) { return work(ctx, t.plan, t.level) })
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return slices.Concat(rows...), nil
}

// settle samples one level of a target until each of its figures has a verdict, or the runs are
// used up. A verdict stands once it is given, so that it does not depend on the other figures.
func settle(ctx context.Context, plan *measure.Plan, level int, s sim.Sampling) ([]Finding, error) {
	var samples []sample
	var samplers []*sim.Sampler
	for _, q := range plan.Questions() {
		probe, err := q.At(ctx, plan.Levels[level])
		if err != nil {
			return nil, err
		}
		sampler := &sim.Sampler{Experiment: probe.Cell, Seed: s.Seed, Workers: s.Workers}
		if samples = append(samples, sample{probe, &sampler.Sums}); probe.Cell != nil {
			samplers = append(samplers, sampler)
		}
	}
	settled := map[measure.Key]Finding{}
	for runs := int64(0); ; {
		runs = min(nextLook(runs), s.Runs)
		for _, sampler := range samplers {
			if err := sampler.Until(ctx, runs, nil); err != nil {
				return nil, err
			}
		}
		for _, each := range samples {
			each.scout(ctx)
		}
		r := read(samples)
		findings := make([]Finding, len(r.keys))
		open := samples[0].GainsRows() && !samples[0].thorough() && !samples[0].sums.Certain[0]
		for i, key := range r.keys {
			if settled[key].Verdict != Pass && settled[key].Verdict != Fail {
				settled[key] = newFinding(plan, level, r, key)
			}
			if findings[i] = settled[key]; len(r.keys) == len(plan.Metrics) {
				findings[i].Row = ""
			}
			open = open || findings[i].Verdict == Unclear
		}
		if !open || runs == s.Runs {
			return findings, nil
		}
	}
}

func newFinding(plan *measure.Plan, level int, r reading, key measure.Key) Finding {
	s, bounds := r.span(key), plan.Bounds[level][key.Metric]
	f := Finding{
		Target: plan.Target.Name, Level: plan.Level(plan.Levels[level]), Metric: plan.Metrics[key.Metric], Row: key.Row, Base: plan.Target.RelativeTo,
		Value: s.value, Error: s.margin, Runs: s.runs, Bounds: bounds, Place: plan.Places[key.Metric],
		Verdict: worse(s.judge(bounds, plan.IsChance(key.Metric)), r.judgeTimeouts(key)),
	}
	if math.IsNaN(f.Value) {
		f.Reason = r.whyNoValue(plan, key)
	} else {
		f.Timeouts = r.excessTimeouts(key)
	}
	return f
}

// RollNotes says which items and affixes of some targets, or of all, have a fixed number in place of their rolls.
func RollNotes(p *project.Project, names []string) []string {
	var loadouts []model.Loadout
	plans, _ := plansNamed(p, names) // Test reports a name that is wrong
	for _, plan := range plans {
		for _, q := range plan.Questions() {
			loadouts = append(append(loadouts, sim.Wearers(&q.Target.Scenario)...), q.Target.Loadouts...)
		}
	}
	return sim.RollNotes(p.Game, loadouts...)
}
