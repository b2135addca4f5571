package report

import (
	"context"
	"errors"
	"html/template"
	"sync"
	"time"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim"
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

// A panel is one question about an asset, and its answer.
type panel struct {
	about   string
	command string // that gives the same figures
	result  *render.Result
}

// A bench runs the studies of one game at one effort, each once.
type bench struct {
	*project.Project
	catalog *Catalog
	effort  Effort

	panels   sync.Map // []panel by path
	findings sync.Map // whatif.Findings by target
}

func (b *bench) sampling() sim.Sampling {
	return sim.Sampling{Seed: sim.DefaultSeed, Runs: [...]int64{Quick: 100, Thorough: 2000}[b.effort]}
}

// studies are those of each kind that has some. They are given the asset's name.
var studies = map[schema.Kind]func(b *bench, ctx context.Context, name string) ([]panel, error){
	schema.Curves:    (*bench).curve,
	schema.Abilities: (*bench).ability,
	schema.Units:     (*bench).unit,
	schema.Loot:      (*bench).loot,
	schema.Tables:    (*bench).table,
	schema.Scenarios: (*bench).scenario,
	schema.Targets:   (*bench).target,
}

func hasStudy(p *project.Project, e *Entry) bool {
	if e.Kind == schema.Abilities {
		return !p.Game.Abilities[model.Find[model.AbilityID](p.Game.Abilities, e.Name)].Passive
	}
	return studies[e.Kind] != nil
}

func (b *bench) study(ctx context.Context, path string) ([]panel, error) {
	if path == allTargets {
		panels, err := b.targets(ctx)
		return panels, b.Locate(err)
	}
	if done, ok := b.panels.Load(path); ok {
		return done.([]panel), nil
	}
	e := b.catalog.byPath[path]
	if err := ctx.Err(); err != nil || e == nil || !e.Studied || b.Values.Asset(e.Kind, e.Name) == nil {
		return nil, err
	}
	panels, err := studies[e.Kind](b, ctx, e.Name)
	if err == nil {
		b.panels.Store(path, panels)
	}
	return panels, b.Locate(err)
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
	var saved []panel
	if whatIf != nil {
		saved = panels // none if they failed, which the what-if may mend
		panels, err = (&bench{Project: whatIf, catalog: r.Catalog, effort: effort}).study(ctx, slot.Path)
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
		result := *p.result
		if slot.Brief && i > 0 {
			break
		} else if slot.Brief {
			result.ChartsOnly = max(0, len(result.Tables)-1)
		}
		var before *render.Result
		if len(saved) == len(panels) {
			before = saved[i].result
		}
		all = append(all, shown{About: p.about, Command: p.command})
		if whatIf != nil {
			all[i].Command = "" // it would give the saved figures
		}
		if all[i].Body, err = render.Fragment(r.glossary.Titled(&result), r.glossary.Titled(before)); err != nil {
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
