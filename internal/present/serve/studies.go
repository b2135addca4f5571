package serve

import (
	"context"
	"html/template"
	"time"

	"gasctl/internal/present/report"
)

// A studyMessage fills one slot of a page.
type studyMessage struct {
	Path    string        `json:"path"`
	HTML    template.HTML `json:"html"`
	Preview bool          `json:"preview,omitempty"` // from a small sample; a more precise study will follow
}

// runStudies runs the studies of some slots on a small sample first, so that the page responds
// quickly, and then again on the full sample.
func runStudies(ctx context.Context, j *job, slots []report.Slot) error {
	for _, effort := range []report.Effort{report.Quick, report.Thorough} {
		if effort == report.Thorough {
			pause(ctx)
		}
		for _, slot := range slots {
			study, err := j.report.Study(ctx, slot, j.whatIf(), effort)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				study = errorHTML(err, j.language)
			}
			j.send(studyMessage{slot.Path, study, effort == report.Quick})
		}
	}
	return nil
}

// pause comes before slow work: a slider may still be moving, and the browser needs the processor to draw.
func pause(ctx context.Context) {
	select {
	case <-time.After(200 * time.Millisecond):
	case <-ctx.Done():
	}
}
