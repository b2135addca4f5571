package compile

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/table"
)

var builtInAttributes = []string{"level", "xp", "points", "unit", "time"}

func compileAttribute(a *asset) model.Attribute {
	if slices.Contains(builtInAttributes, strings.ToLower(a.Name)) {
		a.fail(diag.New(a.Pos, diag.Duplicate, "an attribute cannot be named %q, because %s is built in", a.Name, strings.ToLower(a.Name)).
			WithHelp("choose another name"))
	}
	s, path := a.unitScope("an attribute"), a.Path()
	attribute := model.Attribute{
		Asset:       a.common(),
		Default:     s.field(a.Value, path, "default"),
		Min:         s.field(a.Value, path, "min"),
		Max:         s.field(a.Value, path, "max"),
		Round:       enum(a.Get("round"), model.RoundNone),
		Pool:        ref[model.AttributeID](a, schema.Attributes, a.Get("pool")),
		OnMaxChange: enum(a.Get("on_max_change"), model.KeepRatio),
		FullTag:     ref[model.TagID](a, schema.Tags, a.Get("full_tag")),
		EmptyTag:    ref[model.TagID](a, schema.Tags, a.Get("empty_tag")),
		Shared:      a.Get("shared").BoolOr(false),
	}

	low, hasLow := a.c.Constant(attribute.Min)
	high, hasHigh := a.c.Constant(attribute.Max)
	switch {
	case a.Get("pool") == nil:
		a.refuse(a.Value, "is only for a pool", poolHelp, "on_max_change", "full_tag", "empty_tag", "shared")
		if hasLow && hasHigh && low > high {
			a.fail(diag.New(a.Get("max").Pos, diag.Conflict, "max is %s, which is below min", table.FormatFloat(high)))
		}
	case attribute.Pool == model.AttributeID(a.ID):
		a.fail(CycleError(a.Get("pool").Pos, "the attribute", []string{a.Name}).WithHelp(poolHelp))
		attribute.Pool = model.None
	case attribute.IsPool() && mayBePool(a.c, attribute.Pool):
		a.fail(diag.New(a.Get("pool").Pos, diag.Conflict, "the maximum of a pool cannot be another pool, but %q is a pool", a.Get("pool").Text))
		attribute.Pool = model.None
	default:
		a.refuse(a.Value, "cannot be used with pool", "a pool is always between 0 and its maximum; put this on the attribute that is its maximum", "min", "max")
		attribute.Min, attribute.Max = model.None, model.None
	}
	return attribute
}

const poolHelp = "to make a pool, name the attribute that is its maximum: Health: {pool: MaxHealth}"

// mayBePool reports whether an attribute has the field `pool`, even one with an error.
func mayBePool(c *compiler, id model.AttributeID) bool {
	return c.Definitions[schema.Attributes][id].Get("pool") != nil
}

func maximumName(game *model.Game, pool model.AttributeID) string {
	return game.Attributes[game.Attributes[pool].Pool].Name
}
