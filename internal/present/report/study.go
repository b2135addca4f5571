package report

import (
	"context"
	"errors"
	"html/template"
	"strings"
	"time"

	"gasctl/diag"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/internal/study"
)

// Effort is how much is sampled.
type Effort uint8

// The efforts.
const (
	Quick Effort = iota // while a slider moves
	Thorough
)

// studyTimeout is how long one study may take before the page gives its command instead.
const studyTimeout = 10 * time.Second

// A Slot is a place in the page for a study.
type Slot struct {
	Path  string // of the asset
	Brief bool   // whether it has room only for the first panel, with its first table
}

// Study returns an asset's study, as a part of the page. With a what-if, it is the study of that,
// beside the saved figures. An error that the study meets is shown in its place, and so is the lack of time.
func (r *Report) Study(ctx context.Context, slot Slot, whatIf *project.Project, effort Effort) (template.HTML, error) {
	if slot.Path == allTargets {
		return r.overview(ctx, whatIf, effort)
	}
	if strings.HasPrefix(slot.Path, comparePrefix) {
		return r.measurements(ctx, slot.Path, whatIf, effort)
	}
	panels, saved, err := r.panels(ctx, slot.Path, whatIf, effort)
	if errors.Is(err, context.DeadlineExceeded) && effort == Thorough {
		// A smaller sample is better than no chart. Each panel says how many runs it has.
		panels, saved, err = r.panels(ctx, slot.Path, whatIf, Quick)
	}
	page, err := r.failure(err, whatIf == nil)
	if err != nil {
		return "", err
	}
	if slot.Brief && len(panels) > 0 {
		first := *panels[0].Result
		first.ChartsOnly = max(0, len(first.Tables)-1)
		panels = []study.Panel{panels[0]}
		panels[0].Result = &first
	}
	for i, panel := range panels {
		var before *results.Result
		if saved != nil {
			before = saved[i].Result
		}
		html, err := r.panel(panel, before, whatIf)
		if err != nil {
			return "", err
		}
		page += html
	}
	return page, nil
}

// runnerOf returns the runner of a what-if, or for nil, that of the saved files.
func (r *Report) runnerOf(whatIf *project.Project, effort Effort) *runner {
	if whatIf == nil {
		return r.saved[effort]
	}
	latest := r.saved[effort].latestWhatIf.Load()
	if latest == nil || latest.Project != whatIf {
		latest = &runner{Project: whatIf, catalog: r.Catalog, effort: effort}
		r.saved[effort].latestWhatIf.Store(latest)
	}
	return latest
}

// panels runs an asset's studies. With a what-if, it also returns the saved panels if they match one to one.
func (r *Report) panels(ctx context.Context, path string, whatIf *project.Project, effort Effort) (panels, saved []study.Panel, err error) {
	ctx, stop := context.WithTimeout(ctx, studyTimeout)
	defer stop()
	if panels, err = r.runnerOf(whatIf, effort).study(ctx, path); whatIf != nil && err == nil {
		if before, err := r.saved[effort].study(ctx, path); err == nil && len(before) == len(panels) {
			saved = before
		}
	}
	return panels, saved, err
}

func (r *Report) panel(panel study.Panel, saved *results.Result, whatIf *project.Project) (template.HTML, error) {
	body, err := render.Options{Language: r.Language}.Fragment(panel.Result, saved)
	if err != nil {
		return "", err
	}
	if whatIf != nil {
		panel.Command = "" // it would give the saved figures
	}
	return fill(r.Language, "panel", struct {
		study.Panel
		Body template.HTML
	}{panel, body})
}

// failure turns the error of a study, which may be nil, into a part of the page. It can record it for StudyFaults.
func (r *Report) failure(err error, record bool) (template.HTML, error) {
	switch {
	case err == nil || errors.Is(err, context.Canceled):
		return "", err
	case errors.Is(err, context.DeadlineExceeded):
		return fill(r.Language, "late", nil)
	}
	found, _ := diag.Of(err)
	if found == nil {
		return fill(r.Language, "error", err.Error())
	}
	if record {
		r.faults.Add(found...)
	}
	return Diagnostics(found, r.Language)
}
