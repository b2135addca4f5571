// Package report makes the page that shows a whole project.
//
// The catalog is every asset with its fields, places and references. It is data, from which the
// page's script makes one asset's view at a time, so that a large project opens as a small one does.
// A study is the charts and tables of one asset, in one or more panels. A report that is a file
// holds the studies of its first assets; a live one asks a server for each as it is looked at.
package report

import (
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"time"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/schema"
	"gasctl/sim"
)

var (
	//go:embed report.tmpl
	source string
	//go:embed report.css
	style string
	//go:embed report.js
	script string

	fill = render.Templates(source)
)

// What a file holds of a large project.
const (
	maxStudies     = 1000 // of each kind
	maxDiagnostics = 200
	patience       = time.Minute // for all studies together
)

// A Report is one version of a project. Goroutines may share it.
type Report struct {
	Catalog *Catalog

	project  *project.Project
	saved    [2]*bench // by Effort
	warnings diag.Diagnostics
	faults   diag.List // that studies of the saved files have met
}

// New lists a project and the warnings about it. It simulates nothing.
func New(p *project.Project, warnings diag.Diagnostics) (*Report, error) {
	r := &Report{Catalog: newCatalog(p), project: p, warnings: warnings}
	for effort := range r.saved {
		r.saved[effort] = &bench{Project: p, catalog: r.Catalog, effort: Effort(effort)}
	}
	var err error
	r.Catalog.Diagnostics, err = Diagnostics(warnings)
	return r, err
}

// StudyFaults lists the errors that the studies so far have met, each once.
func (r *Report) StudyFaults() diag.Diagnostics { return r.faults.Sorted() }

// Diagnostics returns the first diagnostics as a part of the page.
func Diagnostics(found diag.Diagnostics) (template.HTML, error) {
	result := render.Report(found[:min(len(found), maxDiagnostics)])
	if len(found) > maxDiagnostics {
		result.Notes = []string{fmt.Sprintf("These are the first %d of %d; gasctl validate lists them all.", maxDiagnostics, len(found))}
	}
	return render.Fragment(result, nil)
}

// Write writes the report as one file. The title says how it was made.
func (r *Report) Write(ctx context.Context, w io.Writer, title string, progress func(done, total int64)) error {
	type study struct {
		Path string
		HTML template.HTML
	}
	paths, leftOut := r.chooseStudies()
	inTime, stop := context.WithTimeout(ctx, patience)
	defer stop()
	one := func(_ context.Context, path string) (study, error) {
		html, err := r.Study(inTime, Slot{Path: path}, nil, Thorough)
		return study{path, html}, err
	}
	studies, err := sim.SideBySide(ctx, paths, sim.Sampling{Progress: progress}, one)
	if err != nil {
		return err
	}
	if len(r.project.Targets) > 0 { // last, so that it has the verdicts of the others
		all, err := one(ctx, allTargets)
		if studies = append(studies, all); err != nil {
			return err
		}
	}
	catalog := *r.Catalog
	if catalog.Diagnostics, err = Diagnostics(slices.Concat(r.StudyFaults(), r.warnings)); err != nil {
		return err
	}
	body, err := fill("file", map[string]any{"Catalog": catalog, "Studies": studies, "LeftOut": leftOut, "Call": title})
	if err != nil {
		return err
	}
	return Page(r.Catalog.Name, body, "", "load(JSON.parse($('catalog').textContent));\n").Write(w)
}

// chooseStudies gives the paths whose studies a file holds, and says which it does not. The kinds
// take turns, so that one whose studies are slow does not use up the time of the others.
func (r *Report) chooseStudies() (paths []string, leftOut string) {
	counts, turns := map[schema.Kind]int{}, make([][]string, maxStudies)
	for _, e := range r.Catalog.Assets {
		if turn := counts[e.Kind]; e.Studied {
			if counts[e.Kind]++; turn < maxStudies {
				turns[turn] = append(turns[turn], e.path())
			}
		}
	}
	var parts []string
	for _, kind := range schema.Kinds {
		if counts[kind] > maxStudies {
			parts = append(parts, fmt.Sprintf("the first %d of %d %s", maxStudies, counts[kind], kind))
		}
	}
	if parts != nil {
		leftOut = "This file lists every asset, and has charts for " + strings.Join(parts, ", ") + ". gasctl serve draws the others."
	}
	return slices.Concat(turns...), leftOut
}

// Page is the report's frame with more of a body, style and script. That script calls load with a Catalog.
func Page(name string, body template.HTML, moreStyle template.CSS, moreScript template.JS) render.Page {
	const frame = `<nav><a id="home" href="#"></a><input id="search" type="search" placeholder="Search" aria-label="Search">` +
		`<div id="list"></div></nav><div id="sheet"><div id="banner"></div><main id="view"></main>` +
		`<aside><div id="tray"></div><div id="facts"></div></aside></div><noscript>This page needs JavaScript.</noscript>`
	return render.Page{
		Title: name + " · gasctl", Body: frame + body,
		Style: template.CSS(style) + moreStyle, Script: template.JS(script) + moreScript,
	}
}
