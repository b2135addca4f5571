package sim

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A Source says how the value at a path is written, if that is as text, and where. Either may be "".
type Source func(path string) (text, place string)

// Explain shows how an attribute of a unit comes by its value. Its tables are summary, layers,
// modifiers and inputs.
func Explain(game *model.Game, loadout model.Loadout, id model.AttributeID, source Source, remarks *Remarks) (table.Set, error) {
	u, err := spawnAlone(exact.NewWorld(game), gas.Recruit{Loadout: loadout}, remarks)
	if err != nil {
		return nil, err
	}
	e, err := u.Explain(id)
	if err != nil {
		return nil, err
	}
	summary := table.New("summary", numberColumn("base"), numberColumn("value"),
		textColumn("formula"), textColumn("place"), textColumn("growth"), textColumn("growth_place"), textColumn("growth_formula"))
	written := func(f model.FormulaID) []table.Value {
		if f == model.None {
			return []table.Value{table.Null, table.Null}
		}
		text, place := source(game.Formulas[f].Path)
		return []table.Value{table.TextOf(cmp.Or(text, game.Describe(f, nil))), textOrNull(place)}
	}
	start, rate, growth := baseFormulas(game, &game.Units[loadout.Unit], id)
	summary.Append(slices.Concat([]table.Value{table.FloatOf(e.Base), table.FloatOf(e.Value)}, written(start), written(rate), written(growth)[:1])...)

	layers := table.New("layers", textColumn("layer"), numberColumn("value"))
	for i, value := range e.Layers {
		layers.Append(table.TextOf(game.Layers[i].Name), table.FloatOf(value))
	}

	modifiers := table.New("modifiers", textColumn("layer"), textColumn("origin"), textColumn("op"),
		numberColumn("magnitude"), numberColumn("without"), textColumn("place"))
	for _, m := range e.Modifiers {
		_, place := source(m.Path)
		modifiers.Append(table.TextOf(game.Layers[m.Layer].Name), table.TextOf(m.Origin), table.TextOf(m.Op.Words()[m.Op]),
			table.FloatOf(m.Magnitude), table.FloatOf(m.Without), textOrNull(place))
	}
	inputs, err := inputsOf(game, u, start, rate, growth)
	return table.Set{summary, layers, modifiers, inputs}, err
}

// inputsOf lists the attributes that some formulas read, with what they are in a unit.
func inputsOf(game *model.Game, u *gas.Unit, formulas ...model.FormulaID) (*table.Table, error) {
	var read []model.AttributeID
	for _, f := range slices.DeleteFunc(formulas, func(f model.FormulaID) bool { return f == model.None }) {
		for _, n := range game.Formulas[f].Nodes {
			if n.Op == formula.OpAttribute || n.Op == formula.OpBase {
				read = append(read, model.AttributeID(n.ID))
			}
		}
	}
	slices.Sort(read)
	inputs := table.New("inputs", textColumn("attribute"), numberColumn("base"), numberColumn("value"))
	for _, id := range slices.Compact(read) {
		e, err := u.Explain(id)
		if err != nil {
			return nil, err
		}
		inputs.Append(table.TextOf(game.Attributes[id].Name), table.FloatOf(e.Base), table.FloatOf(e.Value))
	}
	return inputs, nil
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

func textOrNull(text string) table.Value {
	if text == "" {
		return table.Null
	}
	return table.TextOf(text)
}
