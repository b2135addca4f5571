// Package report makes the page that shows a whole project.
//
// The catalog is every asset with its fields, places and references. It is data, from which the
// page's script makes one asset's view at a time, so that a large project opens as a small one does.
// A study is the charts and tables of one asset, in one or more panels. A report that is a file
// holds as many studies as fit; a live one asks a server for each as it is looked at.
package report

import (
	_ "embed"
	"fmt"
	"html/template"

	"gasctl/diag"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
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

const maxDiagnostics = 200

// A Report is one version of a project. Goroutines may share it.
type Report struct {
	Catalog *Catalog

	project  *project.Project
	saved    [2]*runner // by Effort
	warnings diag.Diagnostics
	faults   diag.List // that studies of the saved files have met
}

// New lists a project and the warnings about it. It simulates nothing.
func New(p *project.Project, warnings diag.Diagnostics) (*Report, error) {
	r := &Report{Catalog: newCatalog(p), project: p, warnings: warnings}
	for effort := range r.saved {
		r.saved[effort] = &runner{Project: p, catalog: r.Catalog, effort: Effort(effort)}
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
