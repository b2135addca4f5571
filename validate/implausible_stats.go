package validate

import (
	"math"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/schema"
)

// warnImplausibleStats finds figures that the runtime takes without complaint, and turns into something else than they say.
func (c *compiler) warnImplausibleStats() {
	for _, id := range c.bare.units {
		for _, stat := range c.game.Units[id].Growth {
			c.warnPercentAsAmount(stat.Attribute, c.sites[stat.Value], "for a share of the base, write a formula in stats")
		}
		c.warnBeyondBounds(id)
	}
	for _, a := range c.assets[schema.Abilities] {
		for _, cost := range c.game.Abilities[a.id].Cost {
			if !a.tainted {
				c.warnPercentAsAmount(cost.Attribute, c.sites[cost.Amount], "for a share of it, multiply by the maximum")
			}
		}
	}
}

// warnPercentAsAmount finds 20% where an amount of something large is wanted, since it is then just 0.2.
func (c *compiler) warnPercentAsAmount(attribute model.AttributeID, at site, help string) {
	const large = 10 // 1000%, which no share reaches
	if c.bare.attributes[attribute].top < large {
		return
	}
	if literal, percent := at.owner.literal(at.node); literal && percent {
		at.owner.warn(diag.New(at.node.Pos, diag.Implausible, "this percentage is taken as a plain amount of %s, so 20%% is 0.2", c.game.Attributes[attribute].Name).
			WithHelp("%s", help), c.assets[schema.Attributes][attribute])
	}
}

// warnBeyondBounds finds a stat that is cut down to its attribute's bounds, and a unit that has no life.
func (c *compiler) warnBeyondBounds(id model.UnitID) {
	a := c.assets[schema.Units][id]
	for _, stat := range c.game.Units[id].Stats {
		attribute := &c.game.Attributes[stat.Attribute]
		low, high := c.constantOr(attribute.Min, math.Inf(-1)), c.constantOr(attribute.Max, math.Inf(1))
		if attribute.IsPool() {
			low, high = 0, c.bare.maximum[unitPool{id, stat.Attribute}]
		}
		if x, fixed := c.constant(stat.Value); fixed && (x < low || x > high) {
			a.warn(diag.New(c.sites[stat.Value].node.Pos, diag.Implausible, "%s is %s here, and is held to %s", attribute.Name, rounded(x), rounded(min(max(x, low), high))),
				c.assets[schema.Attributes][stat.Attribute])
		}
	}
	if life := c.game.Life; life != model.None && !c.game.Units[id].Immortal {
		if most := c.game.Attributes[life].Pool; c.bare.maximum[unitPool{id, life}] <= 0 && c.bare.attributes[most].top > 0 && len(c.game.Units[id].Stats) > 0 {
			a.warn(diag.New(a.Pos, diag.Implausible, "%s has no %s, so the first hit kills it", a.Name, c.game.Attributes[most].Name))
		}
	}
}

func (c *compiler) constantOr(id model.FormulaID, fallback float64) float64 {
	if x, fixed := c.constant(id); fixed {
		return x
	}
	return fallback
}
