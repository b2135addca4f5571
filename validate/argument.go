package validate

import (
	"slices"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
	"gasctl/validate/internal/compile"
	"gasctl/validate/internal/loadout"
)

// Formula compiles a formula from the command line, which can read what an ability can. It needs
// only a game, so it gives the same from a bundle as from the sources. It is nil if there are errors.
func Formula(game *model.Game, text string, pos diag.Pos) (*formula.Formula, []formula.Step, diag.Diagnostics) {
	return formulaIn(game, text, pos, func(names formula.Names) formula.Scope {
		return compile.AbilityScope(names, formula.TextIndex{}, "a formula on the command line")
	})
}

// UnitFormula is Formula for one that reads a unit's attributes and level by bare name.
func UnitFormula(game *model.Game, text string, pos diag.Pos) (*formula.Formula, []formula.Step, diag.Diagnostics) {
	return formulaIn(game, text, pos, func(names formula.Names) formula.Scope {
		return formula.Scope{Names: names, Texts: formula.TextIndex{}, Place: "a formula of a unit", Units: formula.OwnUnit}
	})
}

func formulaIn(game *model.Game, text string, pos diag.Pos, newScope func(formula.Names) formula.Scope) (*formula.Formula, []formula.Step, diag.Diagnostics) {
	var faults diag.Diagnostics
	report := formula.Reporter(func(fault formula.Fault) {
		candidates := fault.Others
		for _, kind := range fault.Kinds {
			candidates = append(candidates, namesIn(game, schema.Kind(kind))...)
		}
		faults = append(faults, compile.FormulaError(pos, text, fault).Suggesting(fault.Name, candidates))
	})
	e := formula.Parse(text, report)
	if model.Find[model.MagnitudeID](game.Magnitudes, text) != model.None {
		faults, e = nil, formula.Name(text, report) // whatever characters its name has
	}
	if e == nil {
		return nil, nil, faults
	}
	names := &gameNames{game, map[formula.Kind][]string{}, map[int32]*formula.Magnitude{}}
	scope := newScope(names)
	scope.Path = "formula"
	f, steps, ok := formula.CompileWithSteps(e, &scope, formula.Number, formula.Boolean)
	if !ok && len(faults) == 0 {
		faults = append(faults, diag.New(pos, diag.Bundle, "a magnitude in the bundle is damaged"))
	}
	if !ok {
		return nil, nil, faults
	}
	return &f, steps, faults
}

// Loadout reads a unit with its level and extras, such as Mage@6+Staff+Rage, from a text that is at pos.
// Its error is a diag.Diagnostics.
func Loadout(game *model.Game, text string, pos diag.Pos) (model.Loadout, error) {
	var faults diag.Diagnostics
	r := loadout.Reader{Game: game, Text: text, Pos: pos, Refer: func(schema.Kind, int32, int, int) {}}
	r.Fail = func(d diag.Diagnostic) { faults = append(faults, d) }
	r.FailUnknown = func(d diag.Diagnostic, name string, kinds []schema.Kind, _ []string) {
		var candidates []string
		for _, kind := range kinds {
			candidates = append(candidates, namesIn(game, kind)...)
		}
		r.Fail(d.Suggesting(name, candidates))
	}
	if read := r.Read(); len(faults) == 0 {
		return read, nil
	}
	return model.Loadout{}, faults
}

// gameNames is formula.Names for a finished game.
type gameNames struct {
	game   *model.Game
	sorted map[formula.Kind][]string
	parsed map[int32]*formula.Magnitude
}

func (n *gameNames) Find(kind formula.Kind, name string) (int32, bool) {
	if n.sorted[kind] == nil {
		n.sorted[kind] = namesIn(n.game, schema.Kind(kind))
	}
	i, found := slices.BinarySearch(n.sorted[kind], name)
	return int32(i), found
}

func (n *gameNames) Magnitude(id int32) *formula.Magnitude {
	if m := &n.game.Magnitudes[id]; n.parsed[id] == nil {
		n.parsed[id] = &formula.Magnitude{Params: m.Params, Body: formula.Parse(m.Text, nil)}
	}
	return n.parsed[id]
}

func (n *gameNames) Table(id int32) *table.Table { return n.game.Tables[id] }

// namesIn lists a game's assets of a kind that the command line can name, by id.
func namesIn(game *model.Game, kind schema.Kind) []string {
	switch kind {
	case schema.Tags:
		return model.Names(game.Tags)
	case schema.Attributes:
		return model.Names(game.Attributes)
	case schema.Curves:
		return model.Names(game.Curves)
	case schema.Magnitudes:
		return model.Names(game.Magnitudes)
	case schema.Effects:
		return model.Names(game.Effects)
	case schema.Abilities:
		return model.Names(game.Abilities)
	case schema.Units:
		return model.Names(game.Units)
	case schema.Items:
		return model.Names(game.Items)
	case schema.Affixes:
		return model.Names(game.Affixes)
	case schema.Counters:
		return model.Names(game.Counters)
	case schema.Tables:
		return game.Tables.Names()
	default:
		return nil
	}
}
