package report

import (
	"context"
	"errors"
	"html/template"
	"sync"
	"time"

	"gasctl/diag"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/registry"
	"gasctl/schema"
	"gasctl/sim/sample"
)

// Effort is how much is sampled.
type Effort uint8

// The efforts.
const (
	Quick Effort = iota // while a slider moves
	Thorough
)

// longestStudy is how long one study may take before the page gives its command instead.
const longestStudy = 10 * time.Second

// A runner runs the studies of one game at one effort, each once.
type runner struct {
	*project.Project
	catalog *Catalog
	effort  Effort

	panels   sync.Map // []study.Panel by path
	findings sync.Map // balance.Findings by target
}

// pagesOf lists the studies that are shown on an asset's page.
func pagesOf(p *project.Project, e *Entry) (pages []study.Page) {
	for _, d := range registry.Studies {
		for _, page := range d.Pages {
			if page.Kind == e.Kind && (page.Shows == nil || page.Shows(p.Call(study.Call{Args: []string{e.Name}}))) {
				pages = append(pages, page)
			}
		}
	}
	return pages
}

func hasStudy(p *project.Project, e *Entry) bool {
	return e.Kind == schema.Tables || e.Kind == schema.Targets || pagesOf(p, e) != nil
}

func (r *runner) panelsOf(ctx context.Context, e *Entry) (panels []study.Panel, _ error) {
	switch e.Kind {
	case schema.Tables:
		return []study.Panel{r.table(e.Name)}, nil
	case schema.Targets:
		return r.target(ctx, e.Name)
	default:
	}
	sampling := sample.Options{Seed: sample.DefaultSeed, Runs: [...]int64{Quick: 100, Thorough: 2000}[r.effort]}
	for _, page := range pagesOf(r.Project, e) {
		panel, err := page.Panel(ctx, r.Call(study.Call{Args: []string{e.Name}, Sampling: sampling}))
		if err != nil {
			return nil, err
		}
		panels = append(panels, panel)
	}
	return panels, nil
}

func (r *runner) study(ctx context.Context, path string) ([]study.Panel, error) {
	if path == allTargets {
		panels, err := r.targets(ctx)
		return panels, r.Locate(err)
	}
	if done, ok := r.panels.Load(path); ok {
		return done.([]study.Panel), nil
	}
	e := r.catalog.byPath[path]
	if err := ctx.Err(); err != nil || e == nil || !e.Studied || r.Values.Asset(e.Kind, e.Name) == nil {
		return nil, err
	}
	panels, err := r.panelsOf(ctx, e)
	if err == nil {
		r.panels.Store(path, panels)
	}
	return panels, r.Locate(err)
}

// A Slot is a place in the page for a study.
type Slot struct {
	Path  string // of the asset
	Brief bool   // whether it has room only for the first panel, with its first table
}

// Study returns an asset's study, as a part of the page. With a what-if, it is the study of that,
// beside the saved figures. A fault that the study meets is shown in its place, and so is the lack of time.
func (r *Report) Study(ctx context.Context, slot Slot, whatIf *project.Project, effort Effort) (template.HTML, error) {
	ctx, stop := context.WithTimeout(ctx, longestStudy)
	defer stop()
	panels, err := r.saved[effort].study(ctx, slot.Path)
	var saved []study.Panel
	if whatIf != nil {
		saved = panels // none if they failed, which the what-if may mend
		panels, err = (&runner{Project: whatIf, catalog: r.Catalog, effort: effort}).study(ctx, slot.Path)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fill("late", nil)
	}
	if err != nil {
		if whatIf == nil {
			found, _ := diag.Of(err)
			r.faults.Add(found...)
		}
		return Faults(err)
	}

	type shown struct {
		About, Command string
		Body           template.HTML
	}
	var all []shown
	for i, p := range panels {
		result := *p.Result
		if slot.Brief && i > 0 {
			break
		} else if slot.Brief {
			result.ChartsOnly = max(0, len(result.Tables)-1)
		}
		var before *results.Result
		if len(saved) == len(panels) {
			before = saved[i].Result
		}
		all = append(all, shown{About: p.About, Command: p.Command})
		if whatIf != nil {
			all[i].Command = "" // it would give the saved figures
		}
		if all[i].Body, err = render.Fragment(&result, before); err != nil {
			return "", err
		}
	}
	return fill("panels", all)
}

// Faults returns an error of the content as a part of the page, and any other error as it is.
func Faults(err error) (template.HTML, error) {
	if found, _ := diag.Of(err); found != nil {
		return Diagnostics(found)
	}
	return "", err
}
