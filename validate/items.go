package validate

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

func (a *asset) item() model.Item {
	return model.Item{
		Asset: a.common(),
		Bonus: a.wornScope("an item").bonus(),
		Shape: a.shape(),
		Stack: whole(a.get("stack"), 1),
		Slot:  model.SlotID(a.setting(a.get("slot"), "slots", "slot", model.Names(a.c.game.Slots))),
		Level: whole(a.get("level"), 1),
		Tags:  a.tags(a.get("tags")),
	}
}

// wornScope is that of an item or an affix.
func (a *asset) wornScope(place string) scope {
	s := a.scope(place, formula.InputItemLevel)
	s.Units, s.Rolls = formula.TwoUnits, formula.Separated
	return s.declareVariables()
}

// bonus compiles what wearing something gives.
func (s scope) bonus() model.Bonus {
	a := s.owner
	bonus := model.Bonus{Modifiers: s.modifiers(holds, 0), Effects: s.applications(a.Value, a.Path(), "effects")}
	bonus.Variables = s.variables.list
	return bonus
}

// bonusOf returns what an item or an affix gives.
func (c *compiler) bonusOf(a *asset) *model.Bonus {
	if a.Kind == schema.Items {
		return &c.game.Items[a.id].Bonus
	}
	return &c.game.Affixes[a.id].Bonus
}

// bonuses lists what each item and each affix gives.
func (c *compiler) bonuses() []*model.Bonus {
	var all []*model.Bonus
	for _, a := range slices.Concat(c.assets[schema.Items], c.assets[schema.Affixes]) {
		all = append(all, c.bonusOf(a))
	}
	return all
}
