package study

import (
	"maps"
	"slices"
	"strings"

	"gasctl/internal/locale"
	"gasctl/model"
	"gasctl/schema"
)

// This file has the lists that the forms of several studies offer.

// ChoiceOf returns the choice of an asset by its name.
func ChoiceOf(kind schema.Kind, asset *model.Asset) Choice {
	return Choice{Value: asset.Name, Kind: kind, Name: asset.Name, Title: locale.Verbatim(asset.Title)}
}

// UnitChoices lists the units.
func UnitChoices(c *Call) (choices []Choice) {
	for i := range c.Game.Units {
		choices = append(choices, ChoiceOf(schema.Units, &c.Game.Units[i].Asset))
	}
	return choices
}

// UnitAndTagChoices lists the units, and the tags that stand for some of them.
func UnitAndTagChoices(c *Call) []Choice {
	var tags []model.TagID
	for i := range c.Game.Units {
		tags = append(tags, c.Game.Units[i].Tags...)
	}
	return append(UnitChoices(c), tagChoices(c.Game, tags)...)
}

// ItemAndTagChoices lists the items that have a slot, and the tags that stand for some of them.
func ItemAndTagChoices(c *Call) []Choice {
	var tags []model.TagID
	for i := range c.Game.Items {
		if item := &c.Game.Items[i]; item.Slot != model.None {
			tags = append(tags, item.Tags...)
		}
	}
	items := slices.DeleteFunc(ExtraChoices(c), func(choice Choice) bool { return choice.Kind != schema.Items })
	return append(items, tagChoices(c.Game, tags)...)
}

// tagChoices lists some tags and their parents.
func tagChoices(game *model.Game, tags []model.TagID) (choices []Choice) {
	names := map[string]bool{}
	for _, tag := range tags {
		parts := strings.Split(game.Tags[tag].Name, ".")
		for n := range parts {
			names[strings.Join(parts[:n+1], ".")] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		choices = append(choices, Choice{Value: "tags." + name, Kind: schema.Tags, Name: name})
	}
	return choices
}

// ExtraChoices lists the items, affixes and abilities that may follow a "+" in a loadout.
func ExtraChoices(c *Call) (choices []Choice) {
	game, kinds := c.Game, map[string]int{}
	for _, name := range slices.Concat(model.Names(game.Items), model.Names(game.Affixes), model.Names(game.Abilities), model.Names(game.Effects)) {
		kinds[name]++
	}
	add := func(kind schema.Kind, asset *model.Asset) {
		choice := ChoiceOf(kind, asset)
		if kinds[asset.Name] > 1 {
			choice.Value = string(kind) + "." + asset.Name
		}
		choices = append(choices, choice)
	}
	for i := range game.Items {
		if game.Items[i].Slot != model.None {
			add(schema.Items, &game.Items[i].Asset)
		}
	}
	for i := range game.Affixes {
		add(schema.Affixes, &game.Affixes[i].Asset)
	}
	for i := range game.Abilities {
		add(schema.Abilities, &game.Abilities[i].Asset)
	}
	return choices
}

// ScenarioChoices lists the scenarios.
func ScenarioChoices(c *Call) (choices []Choice) {
	for _, s := range c.Scenarios {
		title := c.Values.Asset(schema.Scenarios, s.Name).Value.Get("title").TextOr("")
		choices = append(choices, ChoiceOf(schema.Scenarios, &model.Asset{Name: s.Name, Title: title}))
	}
	return choices
}

// QuantityChoice returns the choice of a counter, an item or xp, as --start writes it.
func QuantityChoice(game *model.Game, q model.Quantity) Choice {
	kind := map[model.QuantityKind]schema.Kind{model.CounterQuantity: schema.Counters, model.ItemQuantity: schema.Items}[q.Kind]
	choice := ChoiceOf(kind, game.QuantityAsset(q))
	if choice.Value = game.QuantityName(q); q.Rarity != model.None {
		choice.Name = choice.Value
	}
	return choice
}

// StartInput is the input for --start.
var StartInput = Input{
	Label: locale.Msg("Starts with"), Flag: "start", Entry: AmountEntry, Count: Repeated, Default: locale.Msg("Nothing extra"),
	Choices: func(c *Call) []Choice {
		choices := []Choice{QuantityChoice(c.Game, model.PlayerXP)}
		for id := range c.Game.Counters {
			choices = append(choices, QuantityChoice(c.Game, model.OfCounter(model.CounterID(id))))
		}
		for id := range c.Game.Items {
			choices = append(choices, QuantityChoice(c.Game, model.OfItem(model.ItemID(id))))
		}
		return choices
	},
}
