// Package explain is the study that shows how an attribute of a unit gets its value.
package explain

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/internal/locale"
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
	Short:   "Show how an attribute's value is calculated, modifier by modifier",
	Example: "  gasctl explain Brann@6 MaxHealth",
	MinArgs: 2, MaxArgs: 2, TopLevel: true,
	ReadsNamed: true, Answer: answer,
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
	r.Subjects = []locale.Message{study.LoadoutName(game, loadout).Message(), locale.Verbatim(game.Attributes[id].Name)}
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
	minor := func(name string, label locale.Message) results.Column {
		return results.Column{Name: name, Label: label, Type: table.Text, Minor: true}
	}
	base, value := results.Column{Name: "base", Label: locale.Msg("base value")}, results.Column{Name: "value", Label: locale.Msg("final value")}
	layer, place := results.Texts("layer").WithLabel(locale.Msg("layer")), results.Texts("place").WithLabel(locale.Msg("written at"))
	start, rate, growth := baseFormulas(game, &game.Units[loadout.Unit], id)
	r.AddTable("summary", base, value, results.Texts("formula").WithLabel(locale.Msg("formula")), place,
		minor("growth", locale.Msg("growth")), minor("growth_place", locale.Msg("growth written at")), minor("growth_formula", locale.Msg("growth formula"))).
		WithLabel(study.SummaryLabel).
		Add(slices.Concat([]results.Cell{results.Float(e.Base), results.Float(e.Value)}, written(start), written(rate), written(growth)[:1])...)

	layers := r.AddTable("layers", layer, value.WithLabel(locale.Msg("value after it"))).WithLabel(locale.Msg("layers"))
	for i, value := range e.Layers {
		layers.Add(results.Text(game.Layers[i].Name), results.Float(value))
	}

	modifiers := r.AddTable("modifiers", layer, results.Texts("origin").WithLabel(locale.Msg("comes from")), study.OpColumn,
		study.MagnitudeColumn, results.Column{Name: "without", Label: locale.Msg("value without it")}, place).WithLabel(locale.Msg("modifiers"))
	for _, m := range e.Modifiers {
		_, place := call.Project.Source(m.Path)
		kind, name, _ := strings.Cut(m.Origin, ".")
		modifiers.Add(results.Text(game.Layers[m.Layer].Name), study.Mention(m.Origin, game, schema.Kind(kind), name),
			results.Text(m.Op.Words()[m.Op]), results.Float(m.Magnitude), results.Float(m.Without), results.Text(place))
	}

	inputs := r.AddTable("inputs", study.AttributeColumn, base, value).WithLabel(locale.Msg("attributes that the base reads"))
	for _, id := range attributesRead(game, start, rate, growth) {
		e, err := u.Explain(id)
		if err != nil {
			return err
		}
		inputs.Add(results.Text(game.Attributes[id].Name), results.Float(e.Base), results.Float(e.Value))
	}
	return nil
}

// answer gives the value, and how it comes from the base.
func answer(r *results.Result) {
	rows := r.Table("summary").Rows("base", "value")
	if rows.Len() == 0 {
		return
	}
	r.Answer.Add(locale.Msg("the {1} of {0} is {2}", r.Subject(0, locale.Msg("the unit")), r.Subject(1, locale.Msg("attribute")), rows.Span("value")))
	switch modifiers := r.Table("modifiers").Rows().Len(); {
	case rows.Len() > 1:
	case modifiers == 0:
		r.Answer.Add(locale.Msg("its base value is {0}, and it has no modifiers", rows.Span("base")))
	default:
		r.Answer.Add(locale.Plural(modifiers, "its base value is {1}, and it has {0} modifier", "its base value is {1}, and it has {0} modifiers", rows.Span("base")))
	}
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
