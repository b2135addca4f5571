// Package compile turns the loader's typed values into a game, and an index of its definitions and
// references. It reports the errors that show in one asset or in the assets that it names.
//
// Every asset gets its id before any is compiled. An asset with an error is marked as broken but
// keeps its id, so that a reference to it is not a second error. A function that compiles a formula
// returns model.None if the formula is absent or has an error.
//
// Each kind has a function from an asset to its struct in package model; compiler.go lists them.
package compile

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate/internal/index"
)

// A Program is a compiled project, with the source of each of its parts.
type Program struct {
	*index.Index
	Project   *loader.Project
	Game      *model.Game
	Scenarios []model.Scenario
	Economy   *model.Economy
	Targets   []model.Target
	Checks    []TableCheck // of the tables that were compiled
	Report    *diag.List

	sites     []site              // by formula
	owners    []*index.Definition // by formula; nil for one that a revision has replaced
	freeNames map[string]bool     // the answers that isFreeName has given
	revised   bool
}

// A Site is where one of the game's formulas is written.
type Site struct {
	Owner *index.Definition
	site
}

// A site is the part of a Site that revisions share. It must not point to a program, or each would keep all earlier ones in memory.
type site struct {
	Node      *value.Node
	variables *variableList // nil if its asset has none
}

// Variable returns the formula of one of the owner's variables, or None for a parameter without a default.
func (s Site) Variable(id int32) model.FormulaID { return s.variables.list[id].Formula }

// Site returns where a formula is written.
func (p *Program) Site(id model.FormulaID) Site { return Site{p.owners[id], p.sites[id]} }

// IsRevision reports whether the game has formulas from an earlier program. They are then in another
// order than a fresh compile would give, and some may be unused, so it must not be shipped.
func (p *Program) IsRevision() bool { return p.revised }

// Fail reports an error in an asset. The message should not name the asset, so that an error in a
// template reads the same for all that extend it, and is shown once.
func (p *Program) Fail(in *index.Definition, d diag.Diagnostic) {
	in.Broken = true
	// If an asset's parent could not be read, its inherited fields are unknown.
	if !in.Partial || (d.Code != diag.Conflict && d.Code != diag.MissingField) {
		p.Report.Add(d)
	}
}

// Warn reports a warning in an asset, unless an `allow` accepts it: in that asset, in a magnitude that it uses, or in others.
func (p *Program) Warn(in *index.Definition, d diag.Diagnostic, others ...*index.Definition) {
	magnitudes := p.UsedBy(in, func(r *index.Reference) bool { return r.To.Kind() == schema.Magnitudes })
	allows := func(other *index.Definition) bool { return other.Allows(d.Code) }
	if !in.Tainted && !allows(in) && !slices.ContainsFunc(slices.Concat(others, magnitudes), allows) {
		p.Report.Add(d)
	}
}

// Taint marks every asset that is broken, or depends on one that is.
func (p *Program) Taint() {
	for _, d := range p.Dependents(p.Where(func(d *index.Definition) bool { return d.Broken && d != p.Settings }), p.affectsUser) {
		d.Tainted = d != p.Settings
	}
}

// affectsUser reports whether an asset's checks can depend on the target of its reference. A unit
// can be spawned whatever its active abilities do, and a table only stores the ids in its cells.
func (p *Program) affectsUser(_ *index.Definition, r *index.Reference) bool {
	return r.Role == index.Field && (r.To.Kind() != schema.Abilities || p.Game.Abilities[p.At(r.To).ID].Passive)
}

// Constant returns the value of a formula, if it is present and constant.
func (p *Program) Constant(id model.FormulaID) (float64, bool) {
	if id == model.None {
		return 0, false
	}
	return p.Game.Formulas[id].Constant()
}

// Bonus returns what an item or an affix gives to its wearer.
func (p *Program) Bonus(d *index.Definition) *model.Bonus {
	if d.Kind == schema.Items {
		return &p.Game.Items[d.ID].Bonus
	}
	return &p.Game.Affixes[d.ID].Bonus
}

// Literal reports whether a value is a plain number, or names a magnitude that is one, and whether
// that number has a % sign.
func (p *Program) Literal(n *value.Node) (found, percent bool) {
	switch {
	case n.Is(value.Number):
		return n.Form != cell.Divided, n.IsPercent() // in a column with a scale, the unit is not in doubt
	case n.Is(value.Map):
		return p.Literal(n.Get("formula"))
	case !n.Is(value.Text):
		return false, false
	}
	e := formula.Parse(n.Text, nil)
	if e == nil {
		return false, false
	}
	if name, bare := e.Name(); bare {
		if named := p.Lookup(schema.Magnitudes, name); named != nil && !named.Broken {
			return p.Literal(named.Value)
		}
	}
	return e.IsLiteral(), e.HasPercentSign()
}
