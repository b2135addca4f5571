package compile

import (
	"maps"
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/validate/internal/index"
)

// compileEconomy compiles all activities and players. A revision does too, because they point to each other.
func compileEconomy(c *compiler) {
	p := c.Program
	argument := &loader.Asset{Value: &value.Node{Kind: value.Map}}
	c.Economy = &model.Economy{
		Condition: func(source, text string) (*model.PlayerFormula, error) {
			n := &value.Node{Kind: value.Text, Pos: diag.InText(source, text), Cell: cell.Cell{Text: text, Form: cell.Typed}}
			return compileLater(p, argument, func(a *asset) *model.PlayerFormula { return newPlayerScope(a).condition(n, "condition") })
		},
		Quantity: func(source, name string) (model.Quantity, error) {
			return compileLater(p, argument, func(a *asset) model.Quantity {
				q, _ := a.quantity(name, diag.InText(source, name))
				return q
			})
		},
	}
	for _, d := range c.Definitions[schema.Activities] {
		c.Economy.Activities = append(c.Economy.Activities, compileActivity(c.asset(d))...)
	}
	for _, d := range c.Definitions[schema.Players] {
		c.Economy.Players = append(c.Economy.Players, compilePlayer(c.asset(d)))
	}
}

// withEconomy adds to a compiled target what it needs to play a player or an activity.
func withEconomy(a *asset, t model.Target) model.Target {
	t.Economy = a.c.Economy
	ref[int32](a, schema.Players, a.Get("progress"))
	for _, entry := range a.Get("start").Entries() {
		if q, known := a.quantity(entry.Key, entry.Pos); known && entry.Value.Is(value.Number) {
			checkAmount(a, entry.Value.Pos, "start", model.FixedAmount{Quantity: q, Value: entry.Value.Number}, "")
		}
	}
	return t
}

// compileLater compiles a part of an asset after validation, and changes nothing in the program.
// The function must add no formula to the game. The error is a diag.Diagnostics.
func compileLater[T any](p *Program, owner *loader.Asset, compile func(*asset) T) (T, error) {
	var report diag.List
	own := *p
	own.Report = &report
	c := newCompiler(&own)
	maps.Copy(c.freeNames, p.freeNames)
	compiled := compile(c.asset(&index.Definition{Asset: owner}))
	if faults := slices.DeleteFunc(report.Sorted(), func(d diag.Diagnostic) bool { return d.Severity != diag.Error }); len(faults) > 0 {
		return compiled, faults
	}
	return compiled, nil
}
