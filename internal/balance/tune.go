package balance

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/project"
	"gasctl/internal/study"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/sim/sample"
	"gasctl/table"
)

// A Tuning is the values of a number that meet a target.
type Tuning struct {
	Target string
	Vary
	Current table.Value // null if it is not written
	Place   diag.Pos
	Ranges  []Range // rising

	runs    int64   // at an edge that was sampled; 0 if none was
	refused []trial // the values that the project cannot have
	nearest trial   // the one that missed by least

	cautions  []locale.Message // about editing that place
	rollNotes []locale.Message
}

// Tune searches for the values that meet a target. A sampled figure is judged on the same rolls for
// every value, and by its estimate if Runs, or else sample.DefaultRuns, give no verdict.
func Tune(ctx context.Context, p *project.Project, name string, vary Vary, s sample.Options) (*Tuning, error) {
	plans, err := plansNamed(p, []string{name})
	if err != nil {
		return nil, err
	}
	if param, is := study.Overrides(vary.Path, plans[0].With); is && plans[0].Base == nil {
		return nil, fmt.Errorf("%s sets %s in its `with`, so that default is not used; vary %s instead", name, param, loader.FormatPath("targets", name, "with", param))
	}
	if err := vary.checkEnds(p); err != nil {
		return nil, err
	}
	s.Runs = cmp.Or(s.Runs, sample.DefaultRuns)
	search := search{Vary: vary, current: math.NaN(), rounded: isRounded(p.Game, vary.Path), sampling: s}
	search.judge = func(x float64, s sample.Options) trial {
		changed, err := p.With(loader.Override{Flag: varyFlag, Path: vary.Path, Value: loader.WithPoint(table.FormatFloat(x))})
		var findings Findings
		if err == nil {
			findings, err = Test(ctx, changed, []string{name}, s)
		}
		return newTrial(x, findings, err)
	}
	written, _ := p.Values.Find(vary.Path)
	if written.Is(value.Number) {
		search.current = written.Number
	}
	trials := search.run(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if len(trials) == 0 {
		return nil, fmt.Errorf("%s takes whole numbers, but the range of %s contains none", vary.Path, varyFlag)
	}
	t := &Tuning{Target: name, Vary: vary, Ranges: passingRanges(trials), nearest: trial{worstDistance: math.Inf(1)}}
	for _, each := range trials {
		if t.runs = max(t.runs, each.unsureRuns); each.err != nil {
			t.refused = append(t.refused, each)
		} else if each.worstDistance < t.nearest.worstDistance {
			t.nearest = each
		}
	}
	if len(t.refused) == len(trials) {
		return nil, t.refused[0].err
	}
	if written != nil && !written.Is(value.Null) {
		t.Current = displayValue(written)
	}
	if len(t.Ranges) > 0 {
		t.Place, t.cautions = t.advise(p)
	}
	if written.Is(value.Text) {
		t.cautions = append(t.cautions, locale.Msg("The value at this path is the formula {0}. The range is for the whole formula, not for a number in it.", t.Current))
	}
	t.rollNotes = RollNotes(p, []string{name})
	return t, nil
}
