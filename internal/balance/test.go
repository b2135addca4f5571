package balance

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gasctl/diag"
	"gasctl/internal/balance/target"
	"gasctl/internal/locale"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/sample"
)

// A Finding is the verdict on one figure.
type Finding struct {
	Label

	Value, Error float64 // NaN if they cannot be calculated; the error is at 95%
	Runs         int64   // 0 if the figure is exact
	results.Range
	Verdict Verdict
	Place   diag.Pos         // of the bounds
	Notes   []locale.Message // that its study has made
	Reason  locale.Message   // why it has no value, if it has none

	// Timeouts is the share of runs that the figure leaves out because they time out, if that is too many.
	Timeouts float64

	hasNoLevels bool // whether its study has no levels, and Level is only the default

	// Panel is the whole result of the study, if that is to be shown. Only the first finding of a level has it.
	Panel *study.Panel
}

// Test checks the targets that are named, or all if none is. Runs is the most for one level of one
// target, and 0 is sample.MaxRuns.
func Test(ctx context.Context, p *project.Project, names []string, s sample.Options) (Findings, error) {
	plans, err := plansNamed(p, names)
	if err != nil {
		return nil, err
	}
	s.Runs = min(cmp.Or(s.Runs, sample.MaxRuns), sample.MaxRuns)
	return eachLevel(ctx, plans, s, func(ctx context.Context, plan *target.Plan, i int) ([]Finding, error) {
		findings, err := decide(ctx, plan, i, s)
		return findings, p.Locate(err)
	})
}

// plansNamed plans the targets that are named, or all if none is.
func plansNamed(p *project.Project, names []string) ([]*target.Plan, error) {
	if len(names) == 0 {
		return target.Plans(p.Game, p.Targets, p.Values, new(diag.List)), nil // a Project has no faults
	}
	known := make([]string, len(p.Targets))
	for i := range p.Targets {
		known[i] = p.Targets[i].Name
	}
	var plans []*target.Plan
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
			plans = append(plans, target.Plans(p.Game, chain, p.Values, new(diag.List))[0])
		}
	}
	if faults != nil {
		return nil, faults
	}
	return plans, nil
}

// eachLevel does some work for each level of each plan, several at once, and joins the rows in
// order. Of several errors it returns the first in that order.
func eachLevel[Row any](ctx context.Context, plans []*target.Plan, s sample.Options,
	work func(ctx context.Context, plan *target.Plan, level int) ([]Row, error),
) ([]Row, error) {
	type task struct {
		plan  *target.Plan
		level int
	}
	var tasks []task
	for _, plan := range plans {
		for level := range plan.Levels {
			tasks = append(tasks, task{plan, level})
		}
	}
	rows, err := sample.Map(ctx, tasks, s, func(ctx context.Context, t task) ([]Row, error) { return work(ctx, t.plan, t.level) })
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return slices.Concat(rows...), nil
}

// decide samples one level of a target until each of its figures has a verdict, or the runs are used
// up. A verdict stands once it is given, so that it does not depend on the other figures.
func decide(ctx context.Context, plan *target.Plan, level int, s sample.Options) ([]Finding, error) {
	var probes []*target.Probe
	var samplers []*sample.Sampler
	for _, q := range plan.Queries() {
		probe, err := q.At(ctx, plan.Levels[level], s)
		if err != nil {
			return nil, err
		}
		probes, samplers = append(probes, probe), append(samplers, &sample.Sampler{Experiment: probe.Experiment, Seed: s.Seed, Workers: s.Workers})
	}
	decided := map[target.Key]Finding{}
	for runs := int64(0); ; {
		runs = min(nextLook(runs), s.Runs)
		var r reading
		for i, probe := range probes {
			if probe.Experiment != nil {
				if err := samplers[i].Until(ctx, runs, nil); err != nil {
					return nil, err
				}
			}
			findExtremes(ctx, probe, &samplers[i].Sums)
			r = r.with(plan, probe, &samplers[i].Sums)
		}
		var findings []Finding
		open := probes[0].GainsRows() && !r[0].large && !r[0].sums.Deterministic
		for _, key := range r.keys() {
			f := decided[key]
			if f.Verdict != Pass && f.Verdict != Fail {
				f = newFinding(plan, level, r, key)
			}
			f.Label, f.Notes = r.label(plan, level, key, len(r[0].figures)), probes[0].Notes()
			decided[key], findings, open = f, append(findings, f), open || f.Verdict == Unclear
		}
		if !open || runs == s.Runs {
			if len(findings) > 0 {
				findings[0].Panel = probes[0].Panel(plan.Levels[level], s)
			}
			return findings, nil
		}
	}
}

func newFinding(plan *target.Plan, level int, r reading, key target.Key) Finding {
	s := r.interval(key)
	f := Finding{Value: s.value, Error: s.margin, Runs: s.runs, Range: plan.Bounds[level][key.Metric], Place: plan.Places[key.Metric]}
	f.hasNoLevels = plan.Levels[level] == 0 && !plan.HasLevels()
	f.Verdict, f.Timeouts = r.judgeTimeouts(key)
	if f.Verdict = worse(f.Verdict, s.judge(f.Range, plan.IsProbability(key.Metric))); math.IsNaN(f.Value) {
		f.Reason, f.Timeouts = r.whyNoValue(key), 0
	}
	return f
}

// RollNotes says which items and affixes of some targets, or of all, have a fixed number in place of their rolls.
func RollNotes(p *project.Project, names []string) []locale.Message {
	var loadouts []model.Loadout
	plans, _ := plansNamed(p, names) // Test reports a name that is wrong
	for _, plan := range plans {
		for _, q := range plan.Queries() {
			loadouts = append(append(loadouts, study.Wearers(&q.Scenario)...), q.Loadouts...)
		}
	}
	return study.RollNotes(p.Game, loadouts...)
}
