package balance

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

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
	err := each(ctx, s, p, s.Sweeps.points(), func(ctx context.Context, plan *study.Plan, _ int, o sample.Options) (*results.Result, error) {
		r, err := plan.Run(ctx, o)
		if failed, is := errors.AsType[*study.PartialError](err); is && len(s.Sweeps) == 0 {
			partial = failed.Result
		}
		return r, err
	}, func(point int, r *results.Result) { all.Append(s.Sweeps.label(point, r)) })
	if err != nil {
		return partial, err
	}
	return finish(all, s.Study, s.Sweeps), nil
}

// each plans the study at some points, does the work on each plan, and visits the results in order.
func each[R any](ctx context.Context, s Survey, p *project.Project, points []int,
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

// label puts a column for each sweep at the start of every table of one point.
func (ss Sweeps) label(point int, r *results.Result) *results.Result {
	for i, place := range ss.places(point) {
		column, cell := ss[i].label(place)
		column.Short = ss.shortPath(i)
		for _, t := range r.Tables {
			t.Insert(i, column, cell)
		}
	}
	return r
}

// shortPath is the last part of a sweep's path, unless that is an index or another path ends the same way.
func (ss Sweeps) shortPath(i int) string {
	path := ss[i].Path
	end := path[max(0, strings.LastIndexByte(path, '.')):]
	if end == path || !unicode.IsLetter([]rune(end + "0")[1]) || slices.ContainsFunc(ss, func(s Sweep) bool { return s.Path != path && strings.HasSuffix(s.Path, end) }) {
		return path
	}
	return end[1:]
}

func (s Sweep) label(place int) (results.Column, results.Cell) {
	if place < len(s.Names) {
		return results.Names(s.Path, ""), results.Text(s.Names[place])
	}
	return results.Column{Name: s.Path, Role: results.Key}, results.Float(s.Values[place-len(s.Names)])
}

// finish completes a result that has the rows of all points.
func finish(r *results.Result, d *study.Definition, ss Sweeps) *results.Result {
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

// redraw adds the sweeps to the charts of one point, and a chart of the main figures against them.
func (ss Sweeps) redraw(r *results.Result) {
	var paths []string
	for _, sweep := range ss {
		paths = append(paths, sweep.Path)
	}
	own := slices.DeleteFunc(r.Charts, func(c results.Chart) bool { return c.Kind == results.Picture }) // a picture shows only one point
	r.Charts = ss.overview(r.Tables[0], own, paths)
	for _, c := range own {
		c.Series = slices.Concat(paths, c.Series)
		r.Charts = append(r.Charts, c)
	}
}

// overview draws the figures of the main table against what is swept: as lines, for names as bars,
// and for a grid as a heat map.
func (ss Sweeps) overview(main *results.Table, own []results.Chart, paths []string) []results.Chart {
	last := len(paths) - 1
	c := results.Chart{Main: true, Table: main.Name, X: paths[last], Series: paths[:last]}
	if last > 0 {
		c.Kind = results.Heat
	} else if ss[last].Names != nil {
		c.Kind = results.Bars
	}
	if main.Missing == results.Zero {
		c.At = ss[last].Values
	}
	if i := slices.IndexFunc(own, func(c results.Chart) bool { return c.Table == main.Name }); i >= 0 {
		c.Y, c.Series = own[i].Y, slices.Concat(c.Series, own[i].Series, []string{own[i].X})
	} else if main.Len() > len(ss.points()) {
		return nil // nothing says what tells the rows of one point apart
	}
	return []results.Chart{c}
}
