package whatif

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/loader"
	"gasctl/model/formula"
	"gasctl/sim"
	"gasctl/table"
)

const sweepFlag = "--sweep"

// A Sweep is the values that are tried at a path.
type Sweep struct {
	Path   string
	Values []float64
	texts  []string // as they would be written in a file
}

// ParseSweep reads PATH=10..100:10, or a list of numbers and ranges.
func ParseSweep(text string) (Sweep, error) {
	given, err := project.ParseOverride(sweepFlag, text)
	if err != nil {
		return Sweep{}, errors.New("it takes a path and its values, such as units.Mage.stats.Attack=10..100:10")
	}
	sweep := Sweep{Path: given.Path}
	for part := range strings.SplitSeq(formula.Narrow(given.Value), ",") {
		values, err := sim.ParseList(part)
		if err != nil {
			return Sweep{}, err
		}
		if r, err := formula.ParseRange(strings.TrimSpace(part)); err == nil && !r.HasStep && r.High != values[len(values)-1] {
			return Sweep{}, fmt.Errorf("steps of 1 do not reach the end of %s; give it a step, as in 0.1..0.5:0.1 or 10%%..50%%:5%%", part)
		}
		if sweep.Values = append(sweep.Values, values...); len(sweep.Values) > sim.MaxCells {
			return Sweep{}, fmt.Errorf("that is more than the limit of %d numbers", sim.MaxCells)
		}
		for _, x := range values {
			sweep.texts = append(sweep.texts, sweptText(x, part))
		}
	}
	return sweep, nil
}

// sweptText writes a value in the style of the range that it comes from. Without its % sign or its
// point, a `percent` of 150%, or 12.0 in a scaled column, would be refused as ambiguous.
func sweptText(x float64, written string) string {
	switch {
	case strings.Contains(written, "%"):
		return table.FormatPercent(x)
	case strings.Contains(strings.Replace(written, "..", "", 1), "."):
		return loader.WithPoint(table.FormatFloat(x))
	}
	return table.FormatFloat(x)
}

// Sweeps make a grid. A point of it is one value of each; the last sweep changes fastest. No sweeps
// at all make one point.
type Sweeps []Sweep

// Check refuses a path that is swept twice, and too many points.
func (ss Sweeps) Check() error {
	points := 1
	for i, s := range ss {
		if slices.ContainsFunc(ss[:i], func(earlier Sweep) bool { return samePath(earlier.Path, s.Path) }) {
			return fmt.Errorf("%s is swept twice; list all its values in one %s", s.Path, sweepFlag)
		}
		if points *= len(s.Values); points < 1 || points > sim.MaxCells {
			return fmt.Errorf("the sweeps together make more than the limit of %d points", sim.MaxCells)
		}
	}
	return nil
}

func samePath(a, b string) bool {
	first, err := loader.ParsePath(a)
	second, _ := loader.ParsePath(b)
	return err == nil && slices.EqualFunc(first, second, strings.EqualFold)
}

// points numbers them.
func (ss Sweeps) points() []int {
	n := 1
	for _, s := range ss {
		n *= len(s.Values)
	}
	points := make([]int, n)
	for i := range points {
		points[i] = i
	}
	return points
}

// places says which of its values each sweep has at a point.
func (ss Sweeps) places(point int) []int {
	places := make([]int, len(ss))
	for i, s := range slices.Backward(ss) {
		places[i], point = point%len(s.Values), point/len(s.Values)
	}
	return places
}

// visit does some work on the project as it is at a point. An error says which point that was.
func (ss Sweeps) visit(p *project.Project, point int, work func(*project.Project) error) error {
	if len(ss) == 0 {
		return p.Locate(work(p))
	}
	var overrides []loader.Override
	var words []string
	for i, place := range ss.places(point) {
		overrides = append(overrides, loader.Override{Flag: sweepFlag, Path: ss[i].Path, Value: ss[i].texts[place]})
		words = append(words, ss[i].Path+"="+ss[i].texts[place])
	}
	p, err := p.With(overrides...)
	if err == nil {
		err = p.Locate(work(p))
	}
	found, _ := diag.Of(err)
	if found == nil {
		return err
	}
	found = slices.Clone(found)
	for i := range found {
		if found[i].Code != diag.UnknownName && found[i].Code != diag.Syntax { // a slip in a name or a path is one at any value
			found[i].Message += ", with " + strings.Join(words, " and ")
		}
	}
	return found
}

// tryEnd finds a range that runs out of what is valid before any time is spent on its start.
func (ss Sweeps) tryEnd(ctx context.Context, p *project.Project) error {
	points, nothing := ss.points(), func(*project.Project) error { return nil }
	if len(points) == 1 || ss.visit(p, len(points)-1, nothing) == nil {
		return nil
	}
	for _, point := range points {
		if err := cmp.Or(ctx.Err(), ss.visit(p, point, nothing)); err != nil {
			return err
		}
	}
	return nil
}

// A Survey repeats a study at each point of some sweeps.
type Survey struct {
	Sweeps   Sweeps
	Workers  int                     // 0 is one for each processor
	Progress func(done, total int64) // may be nil

	// Study is called for each point, perhaps for several at once. It samples through RunStudy.
	Study func(ctx context.Context, p *project.Project) (*render.Result, error)
}

// A turn is how a study is to sample at one point. It reaches RunStudy in the context.
type turn struct {
	sampling sim.Sampling // its Workers and Progress
	shard    *sim.Shard   // if all shards have a part in this point

	result *render.Result
	pieces []sim.Piece
	split  bool // whether RunStudy has left pieces in place of tables
}

type turnKey struct{}

// RunStudy is sim.Run for the Study of a Survey. It gives no tables if it did only a shard's part.
func RunStudy(ctx context.Context, study sim.Study, s sim.Sampling) (_ table.Set, err error) {
	if t, is := ctx.Value(turnKey{}).(*turn); is {
		s.Workers, s.Progress = t.sampling.Workers, t.sampling.Progress
		if t.split = t.shard != nil; t.split {
			t.pieces, err = sim.RunShard(ctx, study, s, *t.shard)
			return nil, err
		}
	}
	result, err := sim.Run(ctx, study, s)
	if err != nil {
		return nil, err
	}
	return result.Tables, nil
}

// Run gives the study's tables with the rows of all points, and a column for each sweep. Every
// point is played on the same rolls.
func (s Survey) Run(ctx context.Context, p *project.Project) (*render.Result, error) {
	var first *render.Result
	var notes []string
	rows := stack{sweeps: s.Sweeps}
	err := s.each(ctx, p, s.Sweeps.points(), func(int) *sim.Shard { return nil }, func(point int, t *turn) {
		if first = cmp.Or(first, t.result); len(s.Sweeps) > 0 {
			rows.add(point, t.result.Tables)
			notes = append(notes, t.result.Notes...)
		}
	})
	if err != nil {
		return first, err
	}
	if len(s.Sweeps) == 0 {
		first.Tables, first.Notes = sim.WithRanking(first.Tables), eachOnce(first.Notes)
		return first, nil
	}
	result := rows.result(first.Charts)
	result.Notes = eachOnce(notes)
	return result, nil
}

// eachOnce gives notes an order that does not depend on which points or shards have made them.
func eachOnce(notes []string) []string { return slices.Compact(slices.Sorted(slices.Values(notes))) }

func (s Survey) each(ctx context.Context, p *project.Project, points []int, sharer func(point int) *sim.Shard, visit func(int, *turn)) error {
	if err := s.Sweeps.tryEnd(ctx, p); err != nil {
		return err
	}
	return sim.Each(ctx, points, sim.Sampling{Workers: s.Workers, Progress: s.Progress},
		func(ctx context.Context, point int, sampling sim.Sampling) (*turn, error) {
			t := &turn{sampling: sampling, shard: sharer(point)}
			return t, s.Sweeps.visit(p, point, func(p *project.Project) (err error) {
				t.result, err = s.Study(context.WithValue(ctx, turnKey{}, t), p)
				return err
			})
		}, visit)
}
