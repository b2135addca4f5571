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
	"gasctl/validate/internal/index"
	"gasctl/validate/internal/lint"
	"gasctl/validate/internal/shipping"
)

// A Result is a compiled project. It can be used only if no error was reported.
type Result struct {
	Game      *model.Game // everything, whatever its group
	Scenarios []model.Scenario
	Economy   *model.Economy // nil for a bundle
	Targets   []model.Target // if there are errors, those that they do not affect

	// A revision has these from its original. A bundle has neither.
	program   *compile.Program
	shipments func() []shipping.Shipment
}

// Project compiles and checks a project.
func Project(project *loader.Project, report *diag.List) *Result {
	p := compile.Project(project, report)
	survey := lint.NewSurvey(p)
	lint.Run(p, survey, check.Run(p, survey.Add))
	result := &Result{Game: p.Game, Scenarios: p.Scenarios, Economy: p.Economy, program: p}
	incomplete := slices.Contains(slices.Collect(maps.Values(project.Incomplete)), true)
	for _, d := range p.Definitions[schema.Targets] {
		if !d.Tainted && !incomplete {
			result.Targets = append(result.Targets, p.Targets[d.ID])
		}
	}

	var shipments []shipping.Shipment
	for _, group := range compile.Groups(project) {
		shipment := shipping.Compile(p, group)
		report.Add(shipment.Errors...)
		shipments = append(shipments, shipment)
	}
	// Without groups, no reference can be to the wrong group, so this waits until a command needs it.
	result.shipments = sync.OnceValue(func() []shipping.Shipment {
		if shipments == nil {
			return []shipping.Shipment{shipping.Compile(p, compile.Group{})}
		}
		return shipments
	})
	return result
}

// Shipments returns the content of each group's bundle, by name, or of the one bundle of a project without groups.
func (r *Result) Shipments() []shipping.Shipment {
	if r.program == nil {
		return []shipping.Shipment{{Game: r.Game}}
	}
	return r.shipments()
}

// Revise is a quick Project for a what-if that only changes numbers in the project of r. It compiles
// and checks only what they affect, and looks for no warnings. It returns nil unless it is certain
// that there are no errors; call Project to learn what they are. Goroutines may share r.
//
// The game plays the same as that of Project, but has unused formulas, so it must not be shipped.
func (r *Result) Revise(project *loader.Project) *Result {
	failsOnWarnings := slices.ContainsFunc(project.Settings.Get("warnings").Entries(), func(f value.Field) bool { return f.Value.TextOr("") == "error" })
	if r.program == nil || failsOnWarnings {
		return nil
	}
	var report diag.List
	p := r.program.Revise(project, &report)
	if p == nil {
		return nil
	}
	if check.Run(p, nil); report.HasErrors() {
		return nil
	}
	return &Result{Game: p.Game, Scenarios: p.Scenarios, Economy: p.Economy, Targets: p.Targets, program: r.program, shipments: r.shipments}
}

// Uses calls visit for each asset, with the assets that it refers to, once each and in the order
// that they were compiled. It leaves out a tag's parent, and what a table's checks use.
func (r *Result) Uses(visit func(user *loader.Asset, used []*loader.Asset)) {
	if r.program == nil {
		return
	}
	for _, user := range r.program.All() {
		seen := map[*index.Definition]bool{user: true}
		var used []*loader.Asset
		for _, reference := range user.References {
			if !seen[reference.To] && reference.Role != index.Check && user.Kind != schema.Tags {
				seen[reference.To], used = true, append(used, reference.To.Asset)
			}
		}
		visit(user.Asset, used)
	}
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
