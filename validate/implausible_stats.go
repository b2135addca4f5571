package validate

import (
	"math"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

// warnImplausibleStats finds figures that the runtime takes without complaint, and turns into something else than they say.
func (c *compiler) warnImplausibleStats() {
	for _, a := range c.assets[schema.Attributes] {
		if id := model.AttributeID(a.id); !a.tainted && c.game.Attributes[id].Default != model.None {
			c.warnOddStart(model.Stat{Attribute: id, Value: c.game.Attributes[id].Default}, math.Inf(1))
		}
	}
	for _, id := range c.bare.units {
		for _, stat := range c.game.Units[id].Stats {
			c.warnOddStart(stat, c.bare.maximum[unitPool{id, stat.Attribute}])
		}
		for _, stat := range c.game.Units[id].Growth {
			c.warnPercentAsAmount(stat.Attribute, c.sites[stat.Value], "for a share of the base, write a formula in stats")
		}
		c.warnLifeless(id)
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
	scale := attribute
	if pool := &c.game.Attributes[attribute]; pool.IsPool() {
		scale = pool.Pool
	}
	if c.bare.attributes[scale].top < large {
		return
	}
	if literal, percent := at.owner.literal(at.node); literal && percent {
		at.owner.warn(diag.New(at.node.Pos, diag.Implausible, "this percentage is taken as a plain amount of %s, so 20%% is 0.2", c.game.Attributes[attribute].Name).
			WithHelp("%s", help), c.assets[schema.Attributes][attribute])
	}
}

// warnOddStart finds a constant stat or default that is far beyond its attribute's bounds, and a
// pool's start that is cut down or is written as a share. The maximum is that of a pool.
func (c *compiler) warnOddStart(stat model.Stat, maximum float64) {
	x, fixed := c.constant(stat.Value)
	if !fixed {
		return
	}
	attribute, at := &c.game.Attributes[stat.Attribute], c.sites[stat.Value]
	low, high := c.constantOr(attribute.Min, math.Inf(-1)), c.constantOr(attribute.Max, math.Inf(1))
	if attribute.IsPool() {
		low, high = 0, maximum
	}
	if held := min(max(x, low), high); held != x && (attribute.IsPool() || !at.node.IsPercent() && lacksPercentSign(x, held)) {
		at.owner.warn(diag.New(at.node.Pos, diag.Implausible, "%s is %s here, and is held to %s", attribute.Name, rounded(x), rounded(held)),
			c.assets[schema.Attributes][stat.Attribute])
	} else if attribute.IsPool() && x != 0 {
		c.warnPercentAsAmount(stat.Attribute, at, "for a share, multiply by the maximum: 50% * "+formula.Quote(c.maximumName(stat.Attribute)))
	}
}

// lacksPercentSign reports whether a base is so far beyond its bound that it looks like 5 for 5%. To
// be somewhat beyond is common, and cushions what is taken off.
func lacksPercentSign(base, bound float64) bool {
	return bound != 0 && (base/bound >= 10 || math.Abs(bound) <= 1 && base/bound >= 3)
}

// warnLifeless finds a unit that has no life, although others do. One that is only there to use an
// ability needs none, so it has to fight, or be a sheet's row, where a cell is easily left blank.
func (c *compiler) warnLifeless(id model.UnitID) {
	a, unit, life := c.assets[schema.Units][id], &c.game.Units[id], c.game.Life
	if life == model.None || unit.Immortal || len(unit.Stats) == 0 || !c.fighters[id] && a.Pos.Cell == (diag.Cell{}) {
		return
	}
	if most := c.game.Attributes[life].Pool; c.bare.maximum[unitPool{id, life}] <= 0 && c.bare.attributes[most].top > 0 {
		a.warn(diag.New(a.Pos, diag.Implausible, "%s has no %s, so the first hit kills it", a.Name, c.game.Attributes[most].Name))
	}
}

func (c *compiler) constantOr(id model.FormulaID, fallback float64) float64 {
	if x, fixed := c.constant(id); fixed {
		return x
	}
	return fallback
}
