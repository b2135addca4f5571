package report

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"gasctl/internal/project"
	"gasctl/internal/study"
	"gasctl/internal/study/registry"
	"gasctl/schema"
	"gasctl/sim/sample"
)

// A runner runs the studies of one game at one effort, each once.
type runner struct {
	*project.Project
	catalog *Catalog
	effort  Effort

	panels   sync.Map // []study.Panel by path
	findings sync.Map // balance.Findings by target
	timedOut sync.Map // has the targets that have used up their time

	// latestWhatIf is the runner of the what-if that was last asked for, so that the tally and the charts share their runs.
	latestWhatIf atomic.Pointer[runner]
}

func (r *runner) sampling() sample.Options {
	return sample.Options{Seed: sample.DefaultSeed, Runs: [...]int64{Quick: 100, Thorough: 2000}[r.effort]}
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

// panelsOf returns the panels that could be made, and the first error of the others.
func (r *runner) panelsOf(ctx context.Context, e *Entry) (panels []study.Panel, failure error) {
	switch e.Kind {
	case schema.Tables:
		return []study.Panel{r.table(e.Name)}, nil
	case schema.Targets:
		return r.target(ctx, e.Name)
	default:
	}
	for _, page := range pagesOf(r.Project, e) {
		panel, err := page.Panel(ctx, r.Call(study.Call{Args: []string{e.Name}, Sampling: r.sampling()}))
		if err != nil {
			failure = cmp.Or(failure, err)
		} else {
			panels = append(panels, panel)
		}
	}
	return panels, failure
}

func (r *runner) study(ctx context.Context, path string) ([]study.Panel, error) {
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
