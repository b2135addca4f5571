package levels

import (
	"context"
	"fmt"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/stats"
)

var comparisons = []study.Comparison{
	{Kind: schema.Units, Axis: "level", Label: locale.Msg("level##axis"), Whole: true, Measure: measureUnit},
	{Kind: schema.Items, Axis: "item_level", Label: locale.Msg("item level##axis"), Whole: true, Offered: itemsReadTheirLevel, Shows: isWearable, Measure: measureByItemLevel},
	{Kind: schema.Items, Axis: "level", Label: locale.Msg("wearer's level##axis"), Whole: true, Shows: isWearable, Measure: measureByWearerLevel},
}

// attributesOf runs the study on some loadouts. It returns the rows, and the columns of the attributes by their ids.
func attributesOf(ctx context.Context, game *model.Game, levels []int32, loadouts ...model.Loadout) (*results.Result, []*results.Column, error) {
	c := &cell{game: game, loadouts: loadouts, levels: levels}
	if _, err := c.Solve(ctx); err != nil {
		return nil, nil, err
	}
	columns := c.result.Tables[0].Columns
	first := slices.IndexFunc(columns, func(column *results.Column) bool { return column.Name == "points" }) + 1
	return &c.result, columns[first:][:len(game.Attributes)], nil
}

// comparedAttributes lists the maximum of life first. It leaves out the pools that start full, which would repeat their maxima.
func comparedAttributes(game *model.Game) (ids []model.AttributeID) {
	for i := range game.Attributes {
		switch a, id := &game.Attributes[i], model.AttributeID(i); {
		case game.Life != model.None && game.Attributes[game.Life].Pool == id:
			ids = slices.Insert(ids, 0, id)
		case !startsFull(a):
			ids = append(ids, id)
		}
	}
	return ids
}

func attributeLabel(a *model.Attribute) locale.Message {
	return locale.Verbatim(results.Name(&a.Asset).String())
}

func measureUnit(ctx context.Context, call *study.Call, at []float64) (*study.Measurements, error) {
	game := call.Game
	unit := model.Loadout{Text: call.Args[0], Unit: model.Find[model.UnitID](game.Units, call.Args[0])}
	m, levels := study.AlongLevels(game, game.MaxLevel(unit.Unit), at)
	if len(levels) == 0 {
		return m, nil
	}
	r, columns, err := attributesOf(ctx, game, levels, unit)
	if err != nil && at == nil && game.MaxLevel(unit.Unit) == 0 {
		return measureUnit(ctx, call, []float64{1}) // it may not be meant for other levels, and validation has tried only this one
	} else if err != nil {
		return nil, err
	}
	for _, id := range comparedAttributes(game) {
		for row := range levels {
			m.Set(columns[id].Name, attributeLabel(&game.Attributes[id]), row, columns[id].Estimate(row))
		}
	}
	m.Command, m.Notes = "simulate levels "+unit.Text+study.LevelRange(levels), r.Notes
	return m, nil
}

func itemNamed(call *study.Call) model.ItemID {
	return model.Find[model.ItemID](call.Game.Items, call.Args[0])
}

func isWearable(call *study.Call) bool {
	return len(call.Game.Units) > 0 && call.Game.Items[itemNamed(call)].Slot != model.None
}

func itemsReadTheirLevel(game *model.Game) bool {
	readsIt := func(id model.FormulaID) bool {
		return id != model.None && slices.ContainsFunc(game.Formulas[id].Nodes, func(n formula.Node) bool {
			return n.Op == formula.OpInput && formula.Input(n.ID) == formula.InputItemLevel
		})
	}
	return slices.ContainsFunc(game.Items, func(item model.Item) bool {
		return slices.ContainsFunc(item.Modifiers, func(m model.Modifier) bool { return readsIt(m.Magnitude) }) ||
			slices.ContainsFunc(item.Variables, func(v model.Variable) bool { return readsIt(v.Formula) })
	})
}

// wearerOf picks the one unit that wears every compared item, because a percentage is worth more on
// some units than on others. It is the unit that scenarios most often name as an attacker, which is
// usually a hero. Without scenarios it is the first unit that can die.
func wearerOf(call *study.Call) model.Loadout {
	game := call.Game
	unit := model.UnitID(max(0, slices.IndexFunc(game.Units, func(u model.Unit) bool { return !u.Immortal })))
	attacks := map[model.UnitID]int{}
	for i := range call.Scenarios {
		for _, attacker := range call.Scenarios[i].Attackers {
			if attacks[attacker.Unit]++; attacks[attacker.Unit] > attacks[unit] {
				unit = attacker.Unit
			}
		}
	}
	return model.Loadout{Text: game.Units[unit].Name, Unit: unit}
}

func wearing(wearer model.Loadout, game *model.Game, item model.ItemID, itemLevel int32) model.Loadout {
	wearer.Extras = []model.LoadoutExtra{{Item: item, Effect: model.None, Level: itemLevel}}
	if wearer.Text += "+items." + game.Items[item].Name; itemLevel > 0 {
		wearer.Text += fmt.Sprintf("@%d", itemLevel)
	}
	return wearer
}

func measureByWearerLevel(ctx context.Context, call *study.Call, at []float64) (*study.Measurements, error) {
	game, bare := call.Game, wearerOf(call)
	m, levels := study.AlongLevels(game, game.MaxLevel(bare.Unit), at)
	if len(levels) == 0 {
		return m, nil
	}
	worn := wearing(bare, game, itemNamed(call), 0)
	m.Setup = locale.Msg("What it adds to {0}, at item level {1}.", study.LoadoutName(game, bare), max(1, game.Items[itemNamed(call)].Level))
	m.Command = "simulate levels " + bare.Text + " " + worn.Text + study.LevelRange(levels)
	return m, measureGains(ctx, game, m, levels, bare, worn)
}

func measureByItemLevel(ctx context.Context, call *study.Call, at []float64) (*study.Measurements, error) {
	game, bare := call.Game, wearerOf(call)
	m, itemLevels := study.AlongLevels(game, 0, at)
	if len(itemLevels) == 0 {
		return m, nil
	}
	m.Drawn = usedItemLevels(call)
	bare.Level = max(1, game.MaxLevel(bare.Unit))
	bare.Text += fmt.Sprintf("@%d", bare.Level)
	var worn []model.Loadout
	for _, level := range itemLevels {
		worn = append(worn, wearing(bare, game, itemNamed(call), level))
	}
	m.Setup, m.Command = locale.Msg("What it adds to {0}.", study.LoadoutName(game, bare)), "simulate levels "+bare.Text+" "+worn[len(worn)-1].Text
	m.CommandEndsWithX = true
	return m, measureGains(ctx, game, m, nil, bare, worn...)
}

// usedItemLevels is the range of the levels that items have in their fields and in scenarios. It is nil if that is only level 1.
func usedItemLevels(call *study.Call) *results.Range {
	var top int32
	for i := range call.Game.Items {
		top = max(top, call.Game.Items[i].Level)
	}
	for i := range call.Scenarios {
		for _, loadout := range call.Scenarios[i].LineUp() {
			for _, extra := range loadout.Extras {
				if extra.Item != model.None {
					top = max(top, extra.Level)
				}
			}
		}
	}
	if top <= 1 {
		return nil
	}
	return &results.Range{Min: 1, Max: float64(top)}
}

// measureGains sets the attributes of some loadouts with one item, minus those of the bare unit.
// Either there is one loadout and a level for each X, or a loadout for each X.
func measureGains(ctx context.Context, game *model.Game, m *study.Measurements, levels []int32, bare model.Loadout, worn ...model.Loadout) error {
	_, before, err := attributesOf(ctx, game, levels, bare)
	if err != nil {
		return err
	}
	r, after, err := attributesOf(ctx, game, levels, worn...)
	if err != nil {
		return err
	}
	for _, id := range comparedAttributes(game) {
		gains := make([]float64, len(m.X))
		for row := range gains {
			with, without := after[id].Estimate(row).Value, before[id].Estimate(min(row, before[id].Data.Len()-1)).Value
			if !stats.NearlyEqual(with, without) {
				gains[row] = with - without
			}
		}
		if slices.Min(gains) == 0 && slices.Max(gains) == 0 {
			continue
		}
		for row, gain := range gains {
			m.Set(after[id].Name, attributeLabel(&game.Attributes[id]), row, stats.Exactly(gain))
		}
	}
	m.Sparse, m.Notes = true, slices.Concat(r.Notes, study.RollNotes(game, worn[0]))
	if len(game.Items[worn[0].Extras[0].Item].Effects) > 0 {
		m.Setup = locale.Sentences(m.Setup, locale.Msg("It also has effects, and what those do in a fight is not counted here."))
	}
	return nil
}
