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

func plansNamed(p *project.Project, names []string) ([]*measure.Plan, error) {
	all := measure.Plans(p.Game, p.Targets, p.Values, new(diag.List)) // a Project has no faults
	if len(names) == 0 {
		return all, nil
	}
	var known []string
	for _, plan := range all {
		known = append(known, plan.Target.Name)
	}
	var plans []*measure.Plan
	var faults diag.Diagnostics
	for _, name := range names {
		if i := slices.Index(known, name); i < 0 {
			faults = append(faults, diag.New(diag.InText("argument", name), diag.UnknownName, "no target is named %q", name).
				Inside(name, 0, len(name)).WithHelp("gasctl show targets lists them").Suggesting(name, known))
		} else if !slices.Contains(plans, all[i]) {
			plans = append(plans, all[i])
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

// A sample is a probe and the runs that have been played of it.
type sample struct {
	*measure.Probe
	sampler  sim.Sampler
	thorough int64 // how many runs that takes; 0 until it is needed
}

func newSample(ctx context.Context, q *measure.Question, level int32, s sim.Sampling) (*sample, error) {
	probe, err := q.At(ctx, level)
	return &sample{Probe: probe, sampler: sim.Sampler{Experiment: probe.Cell, Seed: s.Seed, Workers: s.Workers}}, err
}

// lookAt plays up to so many runs.
func (s *sample) lookAt(ctx context.Context, runs int64, evidence float64) (look, error) {
	if s.Cell != nil {
		if err := s.sampler.Until(ctx, runs, nil); err != nil {
			return look{}, err
		}
	}
	return s.lookAfter(ctx, runs, evidence), nil
}

// lookAfter is the look once so many runs have been played.
func (s *sample) lookAfter(ctx context.Context, runs int64, evidence float64) look {
	// The runs that are added for the sake of one rare roll.
	const mostForRare = 1_000_000
	if s.Cell != nil && runs >= trustedRuns && s.thorough == 0 {
		s.thorough = int64(min(max(evidence/sim.Rarest(ctx, s.Cell), trustedRuns), mostForRare))
	}
	return look{runs: runs, evidence: evidence, thorough: s.Cell == nil || runs >= max(s.thorough, trustedRuns)}
}

// settle samples one level of a target until each of its figures has a verdict, or the runs are
// used up. A verdict stands once it is given, so that it does not depend on the other figures.
func settle(ctx context.Context, plan *measure.Plan, level int, s sim.Sampling) ([]Finding, error) {
	var samples []*sample
	for _, q := range plan.Questions() {
		next, err := newSample(ctx, q, plan.Levels[level], s)
		if err != nil {
			return nil, err
		}
		samples = append(samples, next)
	}
	own, settled := samples[0], map[measure.Key]Finding{}
	for runs := int64(0); ; {
		runs = min(nextLook(runs), s.Runs)
		looks := make([]look, len(samples))
		for i, each := range samples {
			var err error
			if looks[i], err = each.lookAt(ctx, runs, evidence(float64(len(samples)))); err != nil {
				return nil, err
			}
		}
		figures := own.Read(&own.sampler.Sums)
		var divisor func(measure.Key) measure.Figure
		if plan.Base != nil {
			divisor = divisors(samples[1].Probe, &samples[1].sampler.Sums)
		}
		findings := make([]Finding, len(figures))
		open := own.GainsRows() && !looks[0].thorough && !own.sampler.Sums.Certain[0]
		for i, f := range figures {
			if settled[f.Key].Verdict != Pass && settled[f.Key].Verdict != Fail {
				finding := newFinding(plan, level, f, spanOf(looks, f, divisor))
				if math.IsNaN(finding.Value) {
					finding.Reason = whyNoValue(plan, f, divisor)
				}
				settled[f.Key] = finding
			}
			if findings[i] = settled[f.Key]; len(figures) == len(plan.Metrics) {
				findings[i].Row = ""
			}
			open = open || findings[i].Verdict == Unclear
		}
		if !open || runs == s.Runs {
			return findings, nil
		}
	}
}

// spanOf takes the look of a plan's question, and for a relative one that of its base and a divisor.
func spanOf(looks []look, f measure.Figure, divisor func(measure.Key) measure.Figure) span {
	if divisor == nil {
		return looks[0].span(f)
	}
	return looks[0].span(f).over(looks[1].span(divisor(f.Key)))
}

// divisors gives for each figure of a target that of its base: of the base's only row, or else of the same row.
func divisors(base *measure.Probe, sums *sim.Sums) func(measure.Key) measure.Figure {
	figures := base.Read(sums)
	if len(figures) == len(base.Metrics) {
		return func(key measure.Key) measure.Figure { return figures[key.Metric] }
	}
	return byKey(base, figures, sums)
}

func byKey(probe *measure.Probe, figures []measure.Figure, sums *sim.Sums) func(measure.Key) measure.Figure {
	index := make(map[measure.Key]int, len(figures))
	for i, f := range figures {
		index[f.Key] = i
	}
	return func(key measure.Key) measure.Figure {
		if i, found := index[key]; found {
			return figures[i]
		}
		return probe.Absent(key, sums)
	}
}

func newFinding(plan *measure.Plan, level int, f measure.Figure, s span) Finding {
	metric, bounds := plan.Metrics[f.Metric], plan.Bounds[level][f.Metric]
	return Finding{
		Target: plan.Target.Name, Level: plan.Level(plan.Levels[level]), Metric: metric, Row: f.Row, Base: plan.Target.RelativeTo,
		Value: s.value, Error: s.margin, Runs: s.runs, Bounds: bounds, Place: plan.Places[f.Metric],
		Verdict: s.judge(bounds, plan.IsChance(f.Metric)),
	}
}

// whyNoValue takes a nil divisor for a target that is not relative.
func whyNoValue(plan *measure.Plan, f measure.Figure, divisor func(measure.Key) measure.Figure) string {
	if divisor == nil || math.IsNaN(f.Value) {
		return plan.WhyNoValue(f)
	}
	base := divisor(f.Key)
	if math.IsNaN(base.Value) {
		return "it is divided by that of " + plan.Base.Target.Name + ", where " + plan.Base.WhyNoValue(base)
	}
	return "it is divided by that of " + plan.Base.Target.Name + ", which is 0"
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
