package validate

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

func (a *asset) affix() model.Affix {
	worn := a.wornScope("an affix")
	drawn := worn
	drawn.Place, drawn.Rolls, drawn.HasItem = "an affix's weight or `if`", formula.Never, true
	affix := model.Affix{
		Asset:     a.common(),
		Kind:      word(a.get("kind"), model.Prefix),
		Weight:    a.beforeRolls(drawn.weight(a.get("weight"), a.Path()+".weight")),
		Level:     whole(a.get("level"), 0),
		MaxLevel:  whole(a.get("max_level"), 0),
		Group:     a.get("group").TextOr(""),
		Requires:  a.tags(a.get("requires")),
		BlockedBy: a.tags(a.get("blocked_by")),
		If:        a.beforeRolls(drawn.condition(a.get("if"), a.Path()+".if")),
		Bonus:     worn.bonus(),
	}
	if affix.MaxLevel > 0 && affix.MaxLevel < affix.Level {
		a.fail(diag.New(a.get("max_level").Pos, diag.OutOfRange, "max_level is %d, which is below the level, %d", affix.MaxLevel, affix.Level))
	}
	return affix
}

// beforeRolls makes a formula stand alone, with each `let` written out, because it decides whether
// the affix is drawn at all.
func (a *asset) beforeRolls(id model.FormulaID) model.FormulaID {
	if id == model.None {
		return id
	}
	alone := a.c.game.Formulas[id].Parts(a.c.sites[id].variables.definition).Whole()
	if slices.ContainsFunc(alone.Nodes, readsUnit) || alone.HasRoll() {
		a.fail(diag.New(a.c.sites[id].node.Pos, diag.Formula, "an affix is chosen before its rolls are made or anyone wears it, so this cannot read either").
			WithHelp("it can read item_level and has(item, Tag)"))
		return model.None
	}
	a.c.game.Formulas[id] = alone
	return id
}

// checkAffixGroups finds groups that differ only in letter case, which would silently be two.
func (c *compiler) checkAffixGroups() {
	grouped := slices.DeleteFunc(slices.Clone(c.assets[schema.Affixes]), func(a *asset) bool { return c.game.Affixes[a.id].Group == "" })
	slices.SortStableFunc(grouped, func(a, b *asset) int { return a.get("group").Pos.Compare(b.get("group").Pos) })
	first := map[string]*asset{}
	for _, a := range grouped {
		group := a.get("group")
		key := strings.ToLower(group.Text)
		if first[key] == nil {
			first[key] = a
		} else if other := first[key].get("group"); other.Text != group.Text {
			a.fail(diag.New(group.Pos, diag.Duplicate, "the group %q differs only in letter case from %q at %s", group.Text, other.Text, other.Pos).
				WithHelp("spell them alike if they are one group"))
		}
	}
}

// topDropLevel is the highest item_level that the project itself gives an affix or a rarity.
func (c *compiler) topDropLevel(a *asset) int32 {
	affix := &model.Affix{}
	if a.Kind == schema.Affixes {
		affix = &c.game.Affixes[a.id]
	}
	if affix.MaxLevel > 0 {
		return affix.MaxLevel
	}
	top := max(1, affix.Level)
	for i := range c.game.Items {
		if item := &c.game.Items[i]; item.Level > top && c.game.TagsAllow(affix, item) {
			top = item.Level
		}
	}
	return top
}
