package search

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/sim/search"
)

// A wearer is the attackerBuilder of a search for gear.
type wearer struct {
	loadout model.Loadout
	title   results.Cell
}

func (w wearer) place(opponent *model.Scenario) int {
	return slices.IndexFunc(opponent.Attackers, func(l model.Loadout) bool { return l.Unit == w.loadout.Unit })
}

func (w wearer) enter(s model.Scenario, chosen []option) model.Scenario {
	dressed := w.loadout
	dressed.Extras = slices.Clone(dressed.Extras)
	for _, o := range chosen {
		dressed.Extras = append(dressed.Extras, o.loadout.Extras...)
	}
	if s.Attackers == nil {
		s.Attackers = []model.Loadout{dressed}
	} else {
		s.Attackers = slices.Clone(s.Attackers)
		s.Attackers[w.place(&s)] = dressed
	}
	return s
}

func (w wearer) name(chosen []option) results.Cell {
	return study.JoinNames(append([]results.Cell{w.title}, namesOf(chosen)...), "+")
}

func namesOf(options []option) (names []results.Cell) {
	for _, o := range options {
		names = append(names, o.name)
	}
	return names
}

// chooseGear makes the space of the items that fit the wearer's free slots.
func (c *contest) chooseGear(r *request) error {
	game := c.game
	loadout, err := readLoadout(game, "", *r.wearer)
	if err != nil {
		return err
	}
	unit := &game.Units[loadout.Unit]
	w := wearer{loadout, results.Mention(loadout.Text, &unit.Asset)}
	if c.attackerBuilder = w; r.scenario != nil && w.place(r.scenario) < 0 {
		return r.wearer.fault(diag.Conflict, "the scenario %q has no attacker %s to replace", r.scenario.Name, unit.Name)
	}
	free, worn := make([]int, len(game.Slots)), map[model.ItemID]bool{}
	for i, slot := range game.Slots {
		free[i] = int(slot.Count)
	}
	for _, extra := range loadout.Extras {
		if extra.Item != model.None {
			free[game.Items[extra.Item].Slot]--
			worn[extra.Item] = true
		}
	}
	mentions, err := expand(game, r.from, "item with a slot", game.Items, func(item *model.Item) ([]model.TagID, bool) { return item.Tags, item.Slot != model.None })
	if err != nil {
		return err
	}
	slices.SortStableFunc(mentions, func(a, b candidateName) int { return cmp.Compare(a.text, b.text) })
	if err := c.addItems(loadout, mentions, free, worn); err != nil {
		return err
	}
	switch {
	case len(mentions) == 0:
		return r.wearer.fault(diag.Conflict, "there is nothing to choose from, because no item has a slot").
			WithHelp("declare `slots` in gasctl.yaml, and give each item its `slot`")
	case len(c.options) == 0:
		return r.wearer.fault(diag.Conflict, "there is nothing to choose from, because %s has no free slot for any of the items", loadout.Text)
	}
	for slot, places := range free {
		items := c.space.Capacity(slot)
		if c.space.Picks = append(c.space.Picks, min(places, items)); items > 0 && items < places {
			c.notes = append(c.notes, locale.Msg("There are too few items for the {0} free {1} slots, so only {2} can be filled.", places, game.Slots[slot].Name, items))
		}
	}
	c.findFamilies(func(l model.Loadout) []trait { return itemTraits(&game.Items[l.Extras[0].Item]) })
	return nil
}

// addItems makes an option of each item that has a free slot. Each time that an item is named gives
// one copy, and its tags together give one more unless it is worn already.
func (c *contest) addItems(wearer model.Loadout, mentions []candidateName, free []int, worn map[model.ItemID]bool) error {
	game, indexes, tagged := c.game, map[string]int{}, map[string]bool{}
	for _, m := range mentions {
		if !m.named {
			m.text = itemText(game, m.text)
		}
		loadout, err := readLoadout(game, game.Units[wearer.Unit].Name+"+", m.argument)
		if err != nil {
			return err
		}
		if len(loadout.Extras) != 1 || loadout.Extras[0].Item == model.None {
			return m.fault(diag.Conflict, "%q is not one item", m.text).WithHelp("separate items with commas: Sword@7+Sharp,Ring")
		}
		id := loadout.Extras[0].Item
		item := &game.Items[id]
		if free[item.Slot] == 0 || !m.named && (worn[id] || tagged[m.text]) {
			continue
		}
		tagged[m.text] = tagged[m.text] || !m.named
		if _, seen := indexes[m.text]; !seen {
			indexes[m.text], loadout.Level = len(c.options), wearer.Level
			c.addOption(option{results.Mention(m.text, &item.Asset), loadout}, search.Option{Slot: int(item.Slot), Kind: len(c.options)})
		}
		c.space.Options[indexes[m.text]].Copies++
	}
	return nil
}

// itemText writes the kind before an item if a loadout could take its name for something else.
func itemText(game *model.Game, text string) string {
	name, _, _ := study.CutTag(game, text, game.Items)
	if max(model.Find[int32](game.Effects, name), model.Find[int32](game.Affixes, name)) != model.None {
		return "items." + text
	}
	return text
}

// itemTraits lists what the pieces of a set may have in common.
func itemTraits(item *model.Item) []trait {
	traits := tagTraits(item.Tags)
	for _, m := range item.Modifiers {
		traits = append(traits, trait{"attribute", int32(m.Attribute)})
	}
	for _, a := range item.Effects {
		traits = append(traits, trait{"effect", int32(a.Effect)})
	}
	return traits
}
