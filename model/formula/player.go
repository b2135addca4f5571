package formula

import (
	"strings"

	"gasctl/table"
)

// A Player gives the variables that hold those numbers of a player that are not named after an asset.
type Player interface {
	XP() (variable int32)
	Day() (variable int32)
	Owned(item, rarity int32) (variable int32) // the rarity may be None
}

// Rarities is the kind of the second argument of owned.
const Rarities Kind = "rarities"

// PlayerNames are the names that only a player's formulas have. A magnitude may read them if a project has players.
var PlayerNames = []string{"day", ownedFunction}

const ownedFunction = "owned"

func (c *compiler) playerMeanings(e *Expr) []meaning {
	if c.Player == nil {
		return nil
	}
	variable := map[string]func() int32{"xp": c.Player.XP, "day": c.Player.Day}[e.name]
	if variable == nil {
		return nil
	}
	return []meaning{{"built in", func() *term { return leaf(OpVariable, Number, Source, variable()) }}}
}

// callsOwned is asked after the project's own curves, magnitudes and tables, so one of those may have the name.
func (c *compiler) callsOwned(e *Expr) bool {
	return strings.EqualFold(e.name, ownedFunction) && (c.Player != nil || c.IsFreeName != nil && c.IsFreeName(ownedFunction))
}

// owned compiles owned(Item) and owned(Item, Rarity).
func (c *compiler) owned(e *Expr) *term {
	if len(e.args) != 1 && len(e.args) != 2 {
		return c.fail(e.span, e.fault(Malformed, "owned takes an item, and optionally a rarity").withHelp("write owned(Sword) or owned(Sword, Rare)"))
	}
	ids := [2]int32{None, None}
	for i, arg := range e.args {
		kind, noun := [...]Kind{Items, Rarities}[i], [...]string{"item", "rarity"}[i]
		name, named := arg.dotted()
		if arg.kind == exprNumber {
			name, named = table.FormatFloat(arg.number), true
		}
		if !named {
			return c.fail(e.span, arg.whole().fault(Malformed, "the name of the %s is expected here", noun).withHelp("put a name in back-quotes if it contains a -"))
		}
		var found bool
		if ids[i], found = c.resolve(kind, name, arg.whole()); !found {
			return c.fail(e.span, c.notFound(&Expr{span: arg.whole(), name: name}, "no "+noun+" is named %q", kind))
		}
	}
	if c.Player == nil {
		return unknown()
	}
	return leaf(OpVariable, Number, Source, c.Player.Owned(ids[0], ids[1]))
}
