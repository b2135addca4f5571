package report

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gasctl/internal/balance"
	"gasctl/sim/sample"
)

// checkTimeout is how long one target may take. It is more than a study may, because a verdict matters more than a chart.
const checkTimeout = 30 * time.Second

// An outcome is what the check of one target gave.
type outcome struct {
	name     string
	findings balance.Findings
	err      error
}

// verdictOrder has the verdicts of whole targets, the most urgent first. A target that ran out of time has "".
var verdictOrder = []string{"fail", "error", "unclear", "", "pass"}

func (o outcome) verdict() string {
	switch {
	case errors.Is(o.err, context.DeadlineExceeded):
		return ""
	case o.err != nil:
		return "error"
	case o.findings.Missed(false):
		return "fail"
	case o.findings.Missed(true):
		return "unclear"
	}
	return "pass"
}

// checkAll checks each target by itself, so that one that is slow or meets an error costs no other
// its verdict. The most urgent come first.
func (r *runner) checkAll(ctx context.Context) ([]outcome, error) {
	inTime, stop := context.WithTimeout(ctx, timeLimit)
	defer stop()
	outcomes, err := sample.Map(ctx, r.targetNames(), sample.Options{}, func(_ context.Context, name string) (outcome, error) {
		return r.check(inTime, name), nil
	})
	slices.SortStableFunc(outcomes, func(a, b outcome) int {
		return slices.Index(verdictOrder, a.verdict()) - slices.Index(verdictOrder, b.verdict())
	})
	return outcomes, cmp.Or(ctx.Err(), err)
}

func (r *runner) targetNames() []string {
	names := make([]string, len(r.Targets))
	for i := range r.Targets {
		names[i] = r.Targets[i].Name
	}
	return names
}

// check gives one target its time. If that is not enough, it is not tried again.
func (r *runner) check(ctx context.Context, name string) outcome {
	if _, late := r.timedOut.Load(name); late {
		return outcome{name: name, err: context.DeadlineExceeded}
	}
	inTime, stop := context.WithTimeout(ctx, checkTimeout)
	defer stop()
	findings, err := r.test(inTime, name)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		r.timedOut.Store(name, true)
	}
	return outcome{name, findings, err}
}

func findingsOf(outcomes []outcome) (all balance.Findings) {
	for _, o := range outcomes {
		all = append(all, o.findings...)
	}
	return all
}
