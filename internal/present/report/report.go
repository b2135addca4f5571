// Package report makes the page that shows a whole project.
//
// The catalog is every asset with its fields, places and references. It is data, from which the
// page's script makes one asset's view at a time, so that a large project opens as a small one does.
// A study is the charts and tables of one asset, in one or more panels. A report that is a file
// holds as many studies as fit; a live one asks a server for each as it is looked at.
package report

import (
	"embed"
	"html/template"
	"strings"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
)

var (
	//go:embed report.tmpl
	source string
	//go:embed report.css
	style string
	//go:embed compare.css
	compareStyle string
	//go:embed js/*.js
	scripts embed.FS

	fill = locale.Templates(source)
)

// scriptOrder lists the scripts so that each comes after those that it needs while it loads.
var scriptOrder = []string{"dom", "catalog", "router", "studies", "scroll", "verdicts", "navigation", "views", "linechart", "comparison", "compare"}

const maxDiagnostics = 200

// A Report is one version of a project, in one language. Goroutines may share it.
type Report struct {
	Catalog  *Catalog
	Language locale.Language

	project  *project.Project
	saved    [2]*runner // by Effort
	warnings diag.Diagnostics
	faults   diag.List // that studies of the saved files have met
}

// New lists a project and the warnings about it. It simulates nothing.
func New(p *project.Project, warnings diag.Diagnostics, language locale.Language) (*Report, error) {
	return new(Report).Next(p, warnings, language)
}

// Next is New for a later version of the same project. It is faster, because it reuses what has not changed.
func (r *Report) Next(p *project.Project, warnings diag.Diagnostics, language locale.Language) (*Report, error) {
	next := &Report{Catalog: newCatalog(p, language, r.Catalog), Language: language, project: p, warnings: warnings}
	for effort := range next.saved {
		next.saved[effort] = &runner{Project: p, catalog: next.Catalog, effort: Effort(effort)}
	}
	var err error
	next.Catalog.Diagnostics, err = Diagnostics(warnings, language)
	return next, err
}

// StudyFaults lists the errors that the studies so far have met, each once.
func (r *Report) StudyFaults() diag.Diagnostics { return r.faults.Sorted() }

// Diagnostics returns the first diagnostics as a part of the page, or "" if there are none.
func Diagnostics(found diag.Diagnostics, language locale.Language) (template.HTML, error) {
	if len(found) == 0 {
		return "", nil
	}
	list, err := render.Options{Language: language}.Fragment(render.Report(found[:min(len(found), maxDiagnostics)]), nil)
	if err != nil || len(found) <= maxDiagnostics {
		return list, err
	}
	note, err := fill(language, "note", locale.Msg("These are the first {0} of {1}; gasctl validate lists them all.", maxDiagnostics, len(found)))
	return note + list, err
}

// Faults returns an error of the content as a part of the page, and any other error as it is.
func Faults(err error, language locale.Language) (template.HTML, error) {
	if found, _ := diag.Of(err); found != nil {
		return Diagnostics(found, language)
	}
	return "", err
}

// Page is the report's frame with more of a body, style and script. That script calls load with a Catalog.
func Page(language locale.Language, name string, body template.HTML, moreStyle template.CSS, moreScript template.JS) render.Page {
	frame, _ := fill(language, "frame", nil) // it reads no data, so it cannot fail
	var script strings.Builder
	for _, name := range scriptOrder {
		text, _ := scripts.ReadFile("js/" + name + ".js") // embedded files can always be read
		script.Write(text)
	}
	return render.Page{
		Language: language, Title: name + " · gasctl", Body: frame + body,
		Style: template.CSS(style+compareStyle) + moreStyle, Script: template.JS(language.Script(script.String() + string(moreScript))),
	}
}
