// Package explain is the study that shows how an attribute of a unit gets its value.
package explain

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/table"
)

// Study is `explain`.
var Study = &study.Definition{
	Use:     "explain LOADOUT ATTRIBUTE",
	Short:   "Show how an attribute comes by its value, modifier by modifier",
	Example: "  gasctl explain Brann@6 MaxHealth",
	MinArgs: 2, MaxArgs: 2, TopLevel: true,
	ReadsNamed: true,
	Flags: func(*pflag.FlagSet) study.Planner {
		return func(_ context.Context, call *study.Call) (*study.Plan, error) {
			loadout, id := call.Loadout(call.Args[0]), study.Find[model.AttributeID](call, "attribute", call.Args[1], call.Game.Attributes)
			return &study.Plan{Cells: study.Direct(func(_ context.Context, r *results.Result) error { return explain(r, call, loadout, id) })}, call.Err()
		}
	},
}

func explain(r *results.Result, call *study.Call, loadout model.Loadout, id model.AttributeID) error {
	game := call.Game
	r.Note(study.RollNotes(game, loadout)...)
	u, err := study.SpawnAlone(exact.NewWorld(game), gas.Recruit{Loadout: loadout}, r)
	if err != nil {
		return err
	}
	e, err := u.Explain(id)
	if err != nil {
		return err
	}
	written := func(f model.FormulaID) []results.Cell { // its text and its place
		if f == model.None {
			return make([]results.Cell, 2)
		}
		text, place := call.Project.Source(game.Formulas[f].Path)
		return []results.Cell{results.Text(cmp.Or(text, game.Describe(f, nil))), results.Text(place)}
	}
	minor := func(name string) results.Column { return results.Column{Name: name, Type: table.Text, Minor: true} }
	base, value := results.Column{Name: "base"}, results.Column{Name: "value"}
	start, rate, growth := baseFormulas(game, &game.Units[loadout.Unit], id)
	r.AddTable("summary", base, value, results.Texts("formula"), results.Texts("place"), minor("growth"), minor("growth_place"), minor("growth_formula")).
		Add(slices.Concat([]results.Cell{results.Float(e.Base), results.Float(e.Value)}, written(start), written(rate), written(growth)[:1])...)

	layers := r.AddTable("layers", results.Texts("layer"), value)
	for i, value := range e.Layers {
		layers.Add(results.Text(game.Layers[i].Name), results.Float(value))
	}

	modifiers := r.AddTable("modifiers", results.Texts("layer"), results.Texts("origin"), results.Texts("op"),
		results.Column{Name: "magnitude"}, results.Column{Name: "without"}, results.Texts("place"))
	for _, m := range e.Modifiers {
		_, place := call.Project.Source(m.Path)
		kind, name, _ := strings.Cut(m.Origin, ".")
		modifiers.Add(results.Text(game.Layers[m.Layer].Name), study.Mention(m.Origin, game, schema.Kind(kind), name),
			results.Text(m.Op.Words()[m.Op]), results.Float(m.Magnitude), results.Float(m.Without), results.Text(place))
	}

	inputs := r.AddTable("inputs", results.Names("attribute", schema.Attributes), base, value)
	for _, id := range attributesRead(game, start, rate, growth) {
		e, err := u.Explain(id)
		if err != nil {
			return err
		}
		inputs.Add(results.Text(game.Attributes[id].Name), results.Float(e.Base), results.Float(e.Value))
	}
	return nil
}

func attributesRead(game *model.Game, formulas ...model.FormulaID) (read []model.AttributeID) {
	for _, f := range slices.DeleteFunc(formulas, func(f model.FormulaID) bool { return f == model.None }) {
		for _, n := range game.Formulas[f].Nodes {
			if n.Op == formula.OpAttribute || n.Op == formula.OpBase {
				read = append(read, model.AttributeID(n.ID))
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(read)))
}

// baseFormulas finds what a unit's base starts from, its rate of growth, and the profile's formula
// that the rate goes into. Each may be None.
func baseFormulas(game *model.Game, unit *model.Unit, id model.AttributeID) (start, rate, growth model.FormulaID) {
	start = model.StatOr(unit.Stats, id, game.Attributes[id].Default)
	rate, growth = model.StatOr(unit.Growth, id, model.None), model.None
	if rate != model.None && unit.Profile != model.None {
		growth = game.Profiles[unit.Profile].Growth
	}
	return start, rate, growth
}
