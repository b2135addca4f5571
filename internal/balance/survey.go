package balance

import (
	"context"
	"errors"
	"slices"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/sim/sample"
)

// A Survey runs a study at each point of some sweeps.
type Survey struct {
	Study   *study.Definition
	Planner study.Planner
	Call    study.Call // all but the project
	Sweeps  Sweeps
}

// Run returns the study's tables with the rows of all points, and a column for each sweep. Every
// point is played on the same rolls. If there are no sweeps, an error may come with a partial result.
func (s Survey) Run(ctx context.Context, p *project.Project) (*results.Result, error) {
	all, partial := new(results.Result), (*results.Result)(nil)
	err := eachPoint(ctx, s, p, s.Sweeps.points(), func(ctx context.Context, plan *study.Plan, _ int, o sample.Options) (*results.Result, error) {
		r, err := plan.Run(ctx, o)
		if failed, is := errors.AsType[*study.PartialError](err); is && len(s.Sweeps) == 0 {
			partial = failed.Result
		}
		return r, err
	}, func(point int, r *results.Result) { all.Append(s.Sweeps.label(point, r)) })
	if err != nil {
		return partial, err
	}
	return finishResult(all, s.Study, s.Sweeps), nil
}

// eachPoint plans the study at some points, does the work on each plan, and visits the results in order.
func eachPoint[R any](ctx context.Context, s Survey, p *project.Project, points []int,
	work func(ctx context.Context, plan *study.Plan, point int, o sample.Options) (R, error), visit func(int, R),
) error {
	if err := s.Sweeps.checkLast(ctx, p); err != nil {
		return err
	}
	for _, sweep := range s.Sweeps {
		s.Call.Swept = append(s.Call.Swept, sweep.Path)
	}
	return sample.Each(ctx, points, s.Call.Sampling, func(ctx context.Context, point int, o sample.Options) (result R, err error) {
		err = s.Sweeps.visit(p, point, func(p *project.Project) error {
			call := p.Call(s.Call)
			call.Sampling = o
			plan, err := s.Planner(ctx, call)
			if err == nil {
				result, err = work(ctx, plan, point, o)
			}
			return err
		})
		return result, err
	}, visit)
}

// finishResult completes a result that has the rows of all points.
func finishResult(r *results.Result, d *study.Definition, ss Sweeps) *results.Result {
	if d.Summarize != nil {
		d.Summarize(r)
	}
	// The order of the notes must not depend on which point or shard made them.
	slices.SortFunc(r.Notes, func(a, b locale.Message) int { return strings.Compare(a.String(), b.String()) })
	if len(ss) > 0 && len(r.Tables) > 0 {
		ss.redraw(r)
	}
	if d.Answer != nil {
		d.Answer(r)
	}
	return r
}
