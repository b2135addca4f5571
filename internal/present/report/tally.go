package report

import (
	"context"
	"slices"

	"gasctl/internal/balance"
	"gasctl/internal/project"
	"gasctl/sim/sample"
)

// A TargetVerdict is the state of one whole target.
type TargetVerdict struct {
	Name    string `json:"name"`
	Verdict string `json:"verdict"`          // "pass", "fail", "unclear", "error", or "" if there was no time to check it
	Saved   string `json:"saved"`            // the verdict without the what-if
	Breaks  bool   `json:"breaks,omitempty"` // whether the what-if adds an error, or fails a check that the saved files do not
}

// Tally checks every target of a what-if, or for nil, of the saved files. It visits each as soon as it
// has a verdict, from several goroutines.
func (r *Report) Tally(ctx context.Context, whatIf *project.Project, effort Effort, visit func(TargetVerdict)) error {
	tried := r.runnerOf(whatIf, effort)
	var reached map[string]bool // the others keep their saved verdicts
	if whatIf != nil {
		reached = balance.TargetsReached(r.project, whatIf)
	}
	_, err := sample.Map(ctx, tried.targetNames(), sample.Options{}, func(ctx context.Context, name string) (struct{}, error) {
		before := r.saved[effort].check(ctx, name)
		after := before
		if reached[name] {
			after = tried.check(ctx, name)
		}
		if ctx.Err() == nil {
			visit(TargetVerdict{name, after.verdict(), before.verdict(), after.isWorseThan(before)})
		}
		return struct{}{}, ctx.Err()
	})
	return err
}

func (o outcome) isWorseThan(before outcome) bool {
	if before.verdict() == "" {
		return false
	}
	isNewFailure := func(f balance.Finding) bool {
		return f.Verdict == balance.Fail && !slices.ContainsFunc(before.findings, func(old balance.Finding) bool {
			return old.Verdict == balance.Fail && old.Level == f.Level && old.Metric == f.Metric && old.Row == f.Row
		})
	}
	return before.err == nil && (o.verdict() == "error" || slices.ContainsFunc(o.findings, isNewFailure))
}
