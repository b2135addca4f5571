package validate

import (
	"slices"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

// warnImplausibleEffects finds effects that cannot do what they seem to be for.
func (c *compiler) warnImplausibleEffects() {
	kinds := c.newKindSearch()
	for _, a := range c.assets[schema.Effects] {
		if a.tainted {
			continue
		}
		e := &c.game.Effects[a.id]
		if e.DamageType == model.None || !c.givesUnit(c.game.DamageTypes[e.DamageType].Formula) {
			c.warnOddAmount("damage", e.Damage)
		}
		if e.HealType == model.None || !c.givesUnit(c.game.HealTypes[e.HealType].Formula) {
			c.warnOddAmount("heal", e.Heal)
		}
		c.warnOddAmount("absorb", e.Absorb)
		c.warnOwnTags(a)
		c.warnKindTriggers(a, kinds)
	}
}

// givesUnit reports whether a type's formula may take its amount as a share of something: the
// source's attributes, the target's life, or a figure by level.
func (c *compiler) givesUnit(id model.FormulaID) bool {
	return id != model.None && slices.ContainsFunc(c.game.Formulas[id].Nodes, func(n formula.Node) bool {
		read, is := figureRead(&n)
		life := c.game.Life
		ofLife := is && life != model.None && (read.attribute == life || read.attribute == c.game.Attributes[life].Pool)
		return ofLife || n.Op == formula.OpCurve || n.Op == formula.OpLevel || readsUnit(n) && n.Side == formula.Source
	})
}

// warnOddAmount finds a constant amount of life that is below 0, or is a percentage of nothing.
func (c *compiler) warnOddAmount(field string, id model.FormulaID) {
	amount, fixed := c.constant(id)
	switch life := c.game.Life; {
	case !fixed:
	case amount < 0:
		if _, warned := formula.Shorthand(c.sites[id].node.TextOr("")); warned {
			return
		}
		c.sites[id].owner.warn(diag.New(c.sites[id].node.Pos, diag.Implausible, "%s is %s, and less than 0 counts as 0", field, rounded(amount)).
			WithHelp("leave the minus out: damage lowers life, and heal raises it"))
	case life != model.None:
		c.warnPercentAsAmount(life, c.sites[id], "multiply it by what it is a share of, such as one of the source's attributes")
	}
}

// warnOwnTags finds an effect whose tags undo it.
func (c *compiler) warnOwnTags(a *asset) {
	e := &c.game.Effects[a.id]
	for _, clash := range []struct {
		tags, queries []model.TagID
		field, says   string
	}{
		{e.Requires, e.BlockedBy, "blocked_by", "is blocked by a tag that it requires, so it never lands"},
		{e.Grants, e.RemovedBy, "removed_by", "is removed by a tag that it grants, so it ends as it lands"},
		{e.Grants, e.PausedBy, "paused_by", "is paused by a tag that it grants, so it pauses and resumes until the run is stopped"},
	} {
		if c.game.AnyTagMatches(clash.tags, clash.queries) {
			a.warn(diag.New(a.get(clash.field).Pos, diag.Implausible, "%q %s", a.Name, clash.says).
				WithHelp("a tag also stands for all those below it"))
		}
	}
}

// warnKindTriggers finds a trigger that heals or shields the other party only because it does not say whom it is for.
func (c *compiler) warnKindTriggers(a *asset, kinds *kindSearch) {
	for i, written := range a.get("triggers").Elements() {
		trigger := c.game.Effects[a.id].Triggers[i]
		if written.Get("to") != nil || trigger.When == model.AbilityUsed {
			continue
		}
		if kind := kinds.among([]model.Application{trigger.Application}); kind != nil {
			a.warn(diag.New(written.Pos, diag.Implausible, "%q goes to the other party, and not to the holder of this trigger", kind.Name).
				WithHelp("write to: self, or to: target if that is meant"))
		}
	}
}
