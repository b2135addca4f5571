package compile

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate/internal/index"
)

func compileAffix(a *asset) model.Affix {
	equipped := equipmentScope(a, "an affix")
	drawn := equipped
	drawn.Place, drawn.Rolls, drawn.HasItem = "an affix's weight or `if`", formula.Never, true
	affix := model.Affix{
		Asset:     a.common(),
		Kind:      enum(a.Get("kind"), model.Prefix),
		Weight:    inlineLets(drawn, drawn.weight(a.Get("weight"), a.Path()+".weight")),
		Level:     integer(a.Get("level"), 0),
		MaxLevel:  integer(a.Get("max_level"), 0),
		Group:     a.Get("group").TextOr(""),
		Requires:  a.tags(a.Get("requires")),
		BlockedBy: a.tags(a.Get("blocked_by")),
		If:        inlineLets(drawn, drawn.condition(a.Get("if"), a.Path()+".if")),
		Bonus:     compileBonus(equipped),
	}
	if affix.MaxLevel > 0 && affix.MaxLevel < affix.Level {
		a.fail(diag.New(a.Get("max_level").Pos, diag.OutOfRange, "max_level is %d, which is below the level, %d", affix.MaxLevel, affix.Level))
	}
	return affix
}

// inlineLets inlines each `let` in a formula that decides whether the affix is drawn. The affix's
// variables do not exist yet at that time.
func inlineLets(s scope, id model.FormulaID) model.FormulaID {
	a := s.owner
	if id == model.None {
		return id
	}
	inlined := a.c.Game.Formulas[id].Parts(s.variables.definition).Whole()
	if slices.ContainsFunc(inlined.Nodes, formula.Node.ReadsUnit) || inlined.HasRoll() {
		a.fail(diag.New(a.c.sites[id].Node.Pos, diag.Formula, "this cannot read the affix's rolls or its wearer, because the affix is chosen before they are known").
			WithHelp("it can read item_level and has(item, Tag)"))
		return model.None
	}
	a.c.Game.Formulas[id] = inlined
	return id
}

// checkAffixGroups finds groups that differ only in letter case, which would silently be two.
func checkAffixGroups(c *compiler) {
	grouped := slices.DeleteFunc(slices.Clone(c.Definitions[schema.Affixes]), func(a *index.Definition) bool { return c.Game.Affixes[a.ID].Group == "" })
	slices.SortStableFunc(grouped, func(a, b *index.Definition) int { return a.Get("group").Pos.Compare(b.Get("group").Pos) })
	first := map[string]*index.Definition{}
	for _, a := range grouped {
		group := a.Get("group")
		key := strings.ToLower(group.Text)
		if first[key] == nil {
			first[key] = a
		} else if other := first[key].Get("group"); other.Text != group.Text {
			c.Fail(a, diag.New(group.Pos, diag.Duplicate, "the group %q differs only in letter case from %q at %s", group.Text, other.Text, other.Pos).
				WithHelp("if they are the same group, spell them the same way"))
		}
	}
}

func compileRarity(a *asset) model.Rarity {
	rarity := model.Rarity{Asset: a.common(), Unidentified: a.Get("unidentified").BoolOr(false)}
	s := a.scope("a rarity's weight", formula.InputItemLevel)
	for i, n := range a.Get("counts").Elements() {
		weight := s.weight(n.Get("weight"), elementPath(a.Path()+".counts", i)+".weight")
		rarity.Counts = append(rarity.Counts, model.AffixCount{Prefixes: integer(n.Get("prefixes"), 0), Suffixes: integer(n.Get("suffixes"), 0), Weight: weight})
	}
	return rarity
}
