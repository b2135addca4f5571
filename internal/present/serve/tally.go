package serve

import (
	"context"

	"gasctl/internal/present/report"
)

// A tallyMessage has the verdict of one target.
type tallyMessage struct {
	report.TargetVerdict
	Preview bool `json:"preview,omitempty"` // from a small sample; the final verdict will follow
}

// tallyTargets checks all targets, whichever asset the page shows. A small sample comes first, because it finds most failures.
func tallyTargets(ctx context.Context, j *job, _ struct{}) error {
	for _, effort := range []report.Effort{report.Quick, report.Thorough} {
		pause(ctx) // the charts on the page come first
		err := j.report.Tally(ctx, j.whatIf(), effort, func(v report.TargetVerdict) { j.send(tallyMessage{v, effort == report.Quick}) })
		if err != nil {
			return err
		}
	}
	return nil
}
