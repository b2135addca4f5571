package balance

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"gasctl/model/formula"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// A trial is the result of testing the target with one value.
type trial struct {
	x   float64
	err error

	violations    map[violation]bool // empty if it passes
	sure          bool               // whether sampling has settled that it passes, or that it does not
	unsureRuns    int64              // the runs that were played, if it is not sure
	worstDistance float64            // how far the worst figure is out, as a share of its size; 0 if it passes
	slack         float64            // how far the tightest exact figure is inside its bounds, as a share of its size
	worst         *Finding
}

// A violation is one figure that lies on one side of its bounds.
type violation struct {
	level       int32
	metric, row string
	side        int // below 0, above 0, or 0 if it has no value
}

func (t *trial) passes() bool { return len(t.violations) == 0 }

func newTrial(x float64, findings Findings, err error) trial {
	t := trial{x: x, err: err, violations: map[violation]bool{}, slack: math.Inf(1)}
	if t.sure = err != nil || findings.Count(Fail) > 0 || findings.Count(Unclear) == 0; err != nil {
		t.violations[violation{}], t.worstDistance = true, math.Inf(1)
	}
	for i := range findings {
		f := &findings[i]
		if f.Verdict == Unclear && !t.sure {
			t.unsureRuns = f.Runs
		}
		if f.Verdict == Pass || f.Verdict == Unclear && f.Timeouts == 0 && f.Min <= f.Value && f.Value <= f.Max {
			if f.Runs == 0 && f.Value != 0 {
				t.slack = min(t.slack, min(f.Value-f.Min, f.Max-f.Value)/math.Abs(f.Value))
			}
			continue
		}
		m, distance := violation{level: f.Level, metric: f.Metric, row: f.Row}, math.MaxFloat64
		if f.Timeouts > 0 { // the value says little, so the miss is the share of timeouts
			distance = 1 + f.Timeouts
		} else if bound := max(f.Min, min(f.Value, f.Max)); !math.IsNaN(f.Value) {
			m.side, distance = int(math.Copysign(1, f.Value-bound)), math.Abs(f.Value-bound)/max(math.Abs(f.Value), math.Abs(bound))
		}
		if t.violations[m] = true; distance > t.worstDistance {
			t.worstDistance, t.worst = distance, f
		}
	}
	return t
}

// A search tries evenly spaced values. It then tries more wherever two neighbours have different
// results, and around any value that comes close to the other verdict.
type search struct {
	Vary
	current  float64 // NaN if no number is written
	rounded  bool    // whether a fraction means the same as a whole number
	sampling sample.Options
	judge    func(x float64, s sample.Options) trial
}

// try judges a value on all the workers. Only the first values show progress, since only their number is known.
func (s *search) try(x float64) trial {
	sampling := s.sampling
	sampling.Progress = nil
	return s.judge(x, sampling)
}

const (
	searchSteps      = 50
	searchResolution = 1e-4 // of the span: how closely an edge is found
	rangeResolution  = 1e-3 // of the range that passes, if that is closer
	finestResolution = 1e-9 // of the span: where the search ends for a range of one value, or for one that has not shown
)

// run returns the trials, rising, or none if it is stopped early.
func (s *search) run(ctx context.Context) (trials []trial) {
	if s.Step == 0 && (s.rounded || s.takesWholeNumbers()) {
		s.Low, s.Step = math.Ceil(s.Low), 1
	}
	var first []trial
	judge := func(_ context.Context, x float64, each sample.Options) (trial, error) { return s.judge(x, each), nil }
	if err := sample.Each(ctx, s.firstValues(), s.sampling, judge, func(_ float64, t trial) { first = append(first, t) }); err != nil {
		return nil
	}
	for _, next := range first {
		trials = s.bisect(ctx, trials, next)
	}
	return s.refineEdges(ctx, s.searchLocalMinima(ctx, trials))
}

// takesWholeNumbers reports whether a whole value works, and the fractions on both sides of it give errors.
func (s *search) takesWholeNumbers() bool {
	whole := s.current
	if math.IsNaN(whole) {
		whole = math.Floor(s.Low/2 + s.High/2)
	}
	return whole == math.Trunc(whole) && s.try(whole+0.3).err != nil && s.try(whole-0.3).err != nil && s.try(whole).err == nil
}

// firstValues are evenly spaced from end to end, with the current one among them.
func (s *search) firstValues() []float64 {
	last := s.High
	if s.Step > 0 {
		last = stats.Shorten(s.Low + s.Step*formula.Floor((s.High-s.Low)/s.Step))
	}
	values, gap := []float64{s.Low, last, s.onStep(s.current)}, (last-s.Low)/searchSteps
	for i := 1.0; i < searchSteps; i++ {
		values = append(values, s.between(s.Low+gap*(i-0.5), s.Low+gap*(i+0.5)))
	}
	values = slices.DeleteFunc(values, func(x float64) bool { return !(s.Low <= x && x <= last) })
	slices.Sort(values)
	return slices.Compact(values)
}

// onStep gives the nearest value that may be tried.
func (s *search) onStep(x float64) float64 {
	if s.Step == 0 {
		return x
	}
	steps := math.Round((x - s.Low) / s.Step)
	if stats.NearlyEqual(s.Low, -steps*s.Step) {
		return 0 // a relative tolerance cannot round to 0
	}
	return stats.Shorten(s.Low + steps*s.Step)
}

// searchLocalMinima tries more values around each local minimum of the miss, the smallest first, because the
// figure may enter its bounds between two trials. It then does the same for each local minimum of the slack.
func (s *search) searchLocalMinima(ctx context.Context, trials []trial) []trial {
	for tries := 0; tries < 2*searchSteps && ctx.Err() == nil; tries++ {
		gap, least := 0, math.Inf(1) // the gap lies before that trial
		var middle float64
		for i := range trials {
			nearness := localMinimumRank(trials, i)
			if nearness >= least {
				continue
			}
			for _, beside := range gapsBeside(trials, i) {
				if x, found := s.halve(trials[beside-1].x, trials[beside].x, searchResolution); found {
					gap, least, middle = beside, nearness, x
				}
			}
		}
		if gap == 0 {
			break
		}
		head := s.bisect(ctx, slices.Clip(trials[:gap]), s.try(middle))
		trials = append(s.bisect(ctx, head, trials[gap]), trials[gap+1:]...)
	}
	return trials
}

// localMinimumRank ranks the local minimums for searchTurns: misses first, and then passes. It is infinite
// for a trial that is not one.
func localMinimumRank(trials []trial, i int) float64 {
	const worstMiss = 2 // a figure and its bound have opposite signs
	if t := &trials[i]; !t.passes() {
		next := slices.IndexFunc(trials[i:], func(other trial) bool { return other.worstDistance != t.worstDistance })
		if (i == 0 || trials[i-1].worstDistance > t.worstDistance) && (next < 0 || trials[i+next].worstDistance > t.worstDistance) {
			return t.worstDistance
		}
	} else if i > 0 && i < len(trials)-1 {
		if before, after := &trials[i-1], &trials[i+1]; before.passes() && after.passes() && before.slack > t.slack && after.slack >= t.slack {
			return worstMiss + t.slack
		}
	}
	return math.Inf(1)
}

// gapsBeside lists the gaps before and after a trial, the wider one last.
func gapsBeside(trials []trial, i int) []int {
	gaps := slices.DeleteFunc([]int{i, i + 1}, func(gap int) bool { return gap == 0 || gap == len(trials) })
	slices.SortFunc(gaps, func(a, b int) int { return cmp.Compare(trials[a].x-trials[a-1].x, trials[b].x-trials[b-1].x) })
	return gaps
}

// between gives a round value near the middle of two.
func (s *search) between(low, high float64) float64 {
	if s.Step > 0 {
		return s.onStep(low/2 + high/2)
	}
	return roundest(low+(high-low)/4, high-(high-low)/4)
}

// halve returns a value between two. It finds none if they are neighbouring steps, or are closer than
// the resolution, which is a share of the whole span.
func (s *search) halve(low, high, resolution float64) (middle float64, found bool) {
	middle = s.between(low, high)
	return middle, low < middle && middle < high && (s.Step > 0 || high-low > resolution*(s.High-s.Low))
}

// refineEdges bisects the edges of each narrow range further, until their error is small beside its width.
func (s *search) refineEdges(ctx context.Context, trials []trial) []trial {
	for tried := true; tried && ctx.Err() == nil; {
		tried = false
		for _, r := range passingRanges(trials) {
			resolution := max(rangeResolution*(r.Max-r.Min)/(s.High-s.Low), finestResolution)
			for outwards, edge := range []float64{r.Min, r.Max} {
				i := slices.IndexFunc(trials, func(t trial) bool { return t.x == edge }) + outwards // the gap lies before it
				if i == 0 || i == len(trials) {
					continue
				}
				if middle, found := s.halve(trials[i-1].x, trials[i].x, resolution); found {
					trials, tried = slices.Insert(trials, i, s.try(middle)), true
				}
			}
		}
	}
	return trials
}

// bisect appends a trial, after those that it takes to find the edges since the last one. Two trials
// that miss in different ways may have a passing range between them, however narrow.
func (s *search) bisect(ctx context.Context, trials []trial, next trial) []trial {
	if len(trials) == 0 {
		return []trial{next}
	}
	last := trials[len(trials)-1]
	alike := last.passes() && next.passes()
	for m := range last.violations {
		alike = alike || next.violations[m]
	}
	resolution := searchResolution
	if !last.passes() && !next.passes() {
		resolution = finestResolution
	}
	middle, found := s.halve(last.x, next.x, resolution)
	if alike || !found || ctx.Err() != nil {
		return append(trials, next)
	}
	return s.bisect(ctx, s.bisect(ctx, trials, s.try(middle)), next)
}

// roundest is the number with the fewest digits between two, so that an edge at 20 is found as 20.
func roundest(low, high float64) float64 {
	middle := low/2 + high/2
	if low <= 0 && high >= 0 {
		return 0
	}
	for digits := range 17 {
		if x, _ := strconv.ParseFloat(strconv.FormatFloat(middle, 'e', digits, 64), 64); low <= x && x <= high {
			return x
		}
	}
	return middle
}

// A Range is values that meet a target, the ends included.
type Range struct {
	Min, Max float64

	// The part of it whose verdicts are sure, if it has one.
	Sure             bool
	SureMin, SureMax float64
}

// passingRanges separates two ranges only at a miss that is sure, because noise makes a sampled edge ragged.
func passingRanges(trials []trial) (ranges []Range) {
	open := false
	for i := range trials {
		t := &trials[i]
		if !t.passes() {
			open = open && !t.sure
			continue
		}
		if !open {
			ranges, open = append(ranges, Range{Min: t.x}), true
		}
		r := &ranges[len(ranges)-1]
		if r.Max = t.x; t.sure {
			if r.SureMax = t.x; !r.Sure {
				r.Sure, r.SureMin = true, t.x
			}
		}
	}
	return ranges
}
