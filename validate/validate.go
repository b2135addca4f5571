// Package validate turns what the loader has read into a model.Game, and finds what is wrong with it.
//
// It works in three stages. The schemas check each asset alone. The compiler resolves names and
// formulas, with a file for each kind. The rules then look at the game as a whole, with a file for
// each rule.
//
// No stage stops at a fault. An asset with an error is broken, and still gets its id, so that a
// reference to it is no fault. An asset that uses a broken one, near or far, is tainted, and the
// rules leave it alone: whatever they found might only follow from that error.
package validate

import (
	"cmp"
	"slices"
	"sync"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
)

// A Result is a compiled project. It means something only if no error was reported.
type Result struct {
	Game      *model.Game // everything, whatever its group
	Scenarios []model.Scenario
	Targets   []model.Target // if there are errors, those that they do not touch

	original *original
}

// errorRules are run in this order, on the whole game and on what a revision reaches. So each looks
// only at the assets that are due, and finds its places by path: a revision keeps no sites.
var errorRules = []func(*compiler){
	(*compiler).checkTableRows,
	(*compiler).checkHeldCycles,
	(*compiler).checkTargeting,
	(*compiler).makeUnits,
}

// warningRules come after them, and use what makeUnits has seen. A revision skips them, so they
// must find no errors.
var warningRules = []func(*compiler){
	(*compiler).probe,
	(*compiler).warnCurveTooShort,
	(*compiler).warnCurveOvershoot,
	(*compiler).warnImplausible,
	(*compiler).warnImplausibleStats,
	(*compiler).warnImplausibleEffects,
	(*compiler).warnImplausibleAbilities,
	(*compiler).warnIdleTangents,
	(*compiler).warnBlankWeights,
	(*compiler).warnFrozenCapture,
	(*compiler).warnNeverTicks,
	(*compiler).warnDoubleScaling,
	(*compiler).warnUnaffordable,
	(*compiler).warnNeverGranted,
	(*compiler).warnNeverFits,
	(*compiler).warnNoEffects,
	(*compiler).warnNeverRolls,
}

// Project compiles and checks a project.
func Project(project *loader.Project, report *diag.List) *Result {
	whole := newCompiler(project, checkSchemas(project, report), report)
	whole.compile()
	result := whole.result()
	result.original = whole.keep()
	for _, rule := range errorRules {
		whole.taint()
		rule(whole)
	}
	result.Targets = whole.sound(result.Targets)
	for _, rule := range warningRules {
		rule(whole)
	}
	whole.warnInitialLayers(result)
	var shipments []Shipment
	for _, group := range whole.groups() {
		shipments = append(shipments, whole.ship(group, report))
	}
	// Without groups, shipping can find no fault, so it waits until a command needs it.
	result.original.shipments = sync.OnceValue(func() []Shipment {
		if shipments == nil {
			return []Shipment{whole.ship("", new(diag.List))}
		}
		return shipments
	})
	return result
}

// result compiles what stands beside the game, and does not ship.
func (c *compiler) result() *Result {
	scenarios := c.scenarios()
	return &Result{Game: c.game, Scenarios: scenarios, Targets: c.targets(scenarios)}
}

// Settle applies the project's `warnings` setting to what has been found.
func Settle(project *loader.Project, found diag.Diagnostics) diag.Diagnostics {
	setting := func(d diag.Diagnostic) string {
		found := ""
		for _, name := range d.Code.AcceptedAs() {
			found = cmp.Or(found, project.Settings.Get("warnings").Get(name).TextOr(""))
		}
		return found
	}
	settled := slices.DeleteFunc(slices.Clone(found), func(d diag.Diagnostic) bool { return setting(d) == "off" })
	for i := range settled {
		if setting(settled[i]) == "error" {
			settled[i].Severity = diag.Error
		}
	}
	return settled
}
