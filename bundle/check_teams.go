package bundle

import "gasctl/model"

// checkTeams checks what a struct has of selectors, summons and shared pools.
func checkTeams(game *model.Game, value any) error {
	selects := func(selected bool, selectors []model.Selector) error {
		return require(selected && len(selectors) == 1 || !selected && len(selectors) == 0, "it has the wrong number of selectors")
	}
	switch v := value.(type) {
	case *model.Settings:
		return require(v.Life == model.None || !game.Attributes[v.Life].Shared, "life is shared")
	case *model.Attribute:
		return require(!v.Shared || v.IsPool(), "it is shared, but is not a pool")
	case *model.Effect:
		return require(len(v.Summon) <= 1, "it has several summons")
	case *model.Summon:
		return require(v.Limit >= 0, "its limit is below 0")
	case *model.Ability:
		return selects(v.Target == model.Selected, v.Selector)
	case *model.Application:
		return selects(v.To == model.ToSelected, v.Selector)
	case *model.Trigger:
		return selects(v.To == model.ToSelected, v.Selector)
	}
	return nil
}
