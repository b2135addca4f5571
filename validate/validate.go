// Package validate turns what the loader has read into a model.Game, and finds what is wrong with it.
//
// The work is done in its internal packages, in this order: compile makes the game and an index of
// its definitions and references, check finds the errors that need the whole game, lint warns, and
// shipping selects the assets of each bundle.
//
// No stage stops at an error. An asset with an error is broken. An asset that depends on a broken
// one is tainted, and later stages skip it, because what they found might only follow from that error.
package validate

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/validate/internal/check"
	"gasctl/validate/internal/compile"
	"gasctl/validate/internal/lint"
	"gasctl/validate/internal/shipping"
)

// A Shipment is the part of a game that goes into one bundle.
type Shipment = shipping.Shipment

// A Result is a compiled project. It can be used only if no error was reported.
type Result struct {
	Game      *model.Game // everything, whatever its group; only Shipments may be shipped
	Scenarios []model.Scenario
	Economy   *model.Economy // nil for a bundle
	Targets   []model.Target // if there are errors, those that they do not affect

	// A bundle has none of these.
	program   *compile.Program
	shipments func() []shipping.Shipment

	survey      lint.Survey // nil if no warnings were looked for
	groupErrors bool
}

// Project compiles and checks a project.
func Project(project *loader.Project, report *diag.List) *Result {
	return (*Result)(nil).Revise(project, report)
}

// Revise is Project for another version of the project of r, such as the one after a save. It gives the
// same game and the same diagnostics, but compiles and checks only what depends on the differences.
// Either version may have errors. Goroutines may share r. If r is nil, everything is compiled.
//
// It is quick if the assets that were not read again have the same pointers in both versions.
func (r *Result) Revise(project *loader.Project, report *diag.List) *Result {
	return r.revise(project, report, true)
}

// ReviseForErrors is Revise, but may leave out warnings. It is for what-ifs, of which a study has many.
func (r *Result) ReviseForErrors(project *loader.Project, report *diag.List) *Result {
	failsOnWarnings := slices.ContainsFunc(project.Settings.Get("warnings").Entries(), func(f value.Field) bool { return f.Value.TextOr("") == "error" })
	return r.revise(project, report, failsOnWarnings)
}

func (r *Result) revise(project *loader.Project, report *diag.List, warn bool) *Result {
	var p *compile.Program
	var changes *compile.Changes
	if r == nil || r.program == nil {
		r, p = new(Result), compile.Project(project, report)
	} else {
		p, changes = r.program.Revise(project, report)
	}
	result := &Result{Game: p.Game, Scenarios: p.Scenarios, Economy: p.Economy, program: p}
	if check.Run(p); warn {
		result.survey = lint.NewSurvey(p, changes, r.survey)
		lint.Run(p, result.survey)
	} else {
		check.SpawnChanged(p, changes)
	}
	incomplete := slices.Contains(slices.Collect(maps.Values(project.Incomplete)), true)
	for _, d := range p.Definitions[schema.Targets] {
		if !d.Tainted && !incomplete {
			result.Targets = append(result.Targets, p.Targets[d.ID])
		}
	}

	if !project.IsPart() && (r.groupErrors || !changes.SameReferences()) {
		for _, group := range compile.Groups(project) {
			found := shipping.Check(p, group)
			report.Add(found...)
			result.groupErrors = result.groupErrors || len(found) > 0
		}
	}
	result.shipments = sync.OnceValue(func() []shipping.Shipment { return shipping.ForEachGroup(p, shipping.Compile) })
	return result
}

// Shipments returns the content of each group's bundle, by name, or of the one bundle of a project
// without groups. They are compiled at the first call.
func (r *Result) Shipments() []shipping.Shipment {
	if r.program == nil {
		return []shipping.Shipment{{Game: r.Game}}
	}
	return r.shipments()
}

// Outlines is a quick Shipments, whose games have only the settings, tags, attributes, magnitudes and tables.
func (r *Result) Outlines() []shipping.Shipment {
	if r.program == nil {
		return r.Shipments()
	}
	return shipping.ForEachGroup(r.program, shipping.Outline)
}

// Settle applies the project's `warnings` setting to what has been found. The setting for a rule's
// own code wins over that for its group.
func Settle(project *loader.Project, found diag.Diagnostics) (settled diag.Diagnostics) {
	for _, d := range found {
		setting := ""
		for _, name := range d.Code.AcceptedAs() {
			setting = cmp.Or(setting, project.Settings.Get("warnings").Get(name).TextOr(""))
		}
		if setting == "error" {
			d.Severity = diag.Error
		}
		if setting != "off" {
			settled = append(settled, d)
		}
	}
	return settled
}
