package compile

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
)

// A playerScope compiles formulas that read a player. They are no part of the game.
type playerScope struct {
	scope
	each string // what {each} stands for, or ""
}

// newPlayerScope returns a scope whose formulas cannot roll.
func newPlayerScope(a *asset) playerScope {
	s := a.scope("a condition", formula.InputLevel)
	s.Quantities = []formula.Kind{formula.Counters, formula.Items}
	return playerScope{scope: s}
}

// in returns the scope for one field.
func (s playerScope) in(field string, rolls formula.Timing) playerScope {
	s.Place, s.Rolls = "`"+field+"`", rolls
	return s
}

// readList collects the quantities that one formula reads, and gives each a variable.
type readList struct{ list []model.Quantity }

func (r *readList) variable(q model.Quantity) int32 {
	if !slices.Contains(r.list, q) {
		r.list = append(r.list, q)
	}
	return int32(slices.Index(r.list, q))
}

// XP is part of formula.Player.
func (r *readList) XP() int32 { return r.variable(model.PlayerXP) }

// Day is part of formula.Player.
func (r *readList) Day() int32 { return r.variable(model.PlayerDay) }

// Owned is part of formula.Player.
func (r *readList) Owned(item, rarity int32) int32 {
	return r.variable(model.Quantity{Kind: model.ItemQuantity, ID: item, Rarity: model.RarityID(rarity)})
}

func (r *readList) named(kind formula.Kind, id int32) int32 {
	if kind == formula.Counters {
		return r.variable(model.OfCounter(model.CounterID(id)))
	}
	return r.Owned(id, model.None)
}

// bind makes the level a variable like the other quantities.
func (r *readList) bind(f formula.Formula) *model.PlayerFormula {
	for i := range f.Nodes {
		if n := &f.Nodes[i]; n.Op == formula.OpInput {
			n.Op, n.ID = formula.OpVariable, r.variable(model.PlayerLevel)
		}
	}
	return &model.PlayerFormula{Formula: f, Reads: slices.Clone(r.list)}
}

// reading returns the scope with a new list of what is read.
func (s playerScope) reading() (playerScope, *readList) {
	r := new(readList)
	s.Player, s.QuantityVariable = r, r.named
	return s, r
}

// formula compiles a formula of the player. Like the methods after it, it returns nil if that is absent or has an error.
func (s playerScope) formula(n *value.Node, e *formula.Expr, path string, wanted ...formula.Type) *model.PlayerFormula {
	s, r := s.reading()
	if f := s.compile(n, e, path, wanted...); f != nil {
		return r.bind(*f)
	}
	return nil
}

// atLeast compiles the number in a field of the asset.
func (s playerScope) atLeast(record *value.Node, field string, least float64) *model.PlayerFormula {
	a, n := s.owner, record.Get(field)
	f := s.in(field, formula.Never).formula(n, a.expr(n), a.Path()+"."+field, formula.Number)
	if x, known := constantOf(f); known && x < least {
		a.fail(diag.New(n.Pos, diag.OutOfRange, "%s must be at least %s, but is %s", field, table.FormatFloat(least), table.FormatFloat(x)))
	}
	return f
}

func constantOf(f *model.PlayerFormula) (float64, bool) {
	if f == nil {
		return 0, false
	}
	return f.Constant()
}

// condition compiles a condition on the player. It refuses one that reads nothing, because 1001 >= 1 is
// probably about the item 1001.
func (s playerScope) condition(n *value.Node, path string) *model.PlayerFormula {
	a, e := s.owner, s.owner.expr(n)
	if e == nil {
		return nil
	}
	for _, x := range e.ComparedLiterals() {
		name := table.FormatFloat(x)
		if a.c.Lookup(schema.Items, name) != nil || a.c.Lookup(schema.Counters, name) != nil {
			a.fail(diag.New(n.Pos, diag.Ambiguous, "%s is read as a number here, but is also the name of an item or a counter", name).
				WithHelp("write owned(%s) for an item, or `%[1]s` for a counter", name))
			return nil
		}
	}
	f := s.formula(n, e, path, formula.Boolean)
	if f != nil && e.ReadsNothing() {
		a.fail(diag.New(n.Pos, diag.Ambiguous, "this condition does not depend on the player, so it is always true or always false").
			WithHelp("compare a counter, an item, xp, level or day; for an item whose name is a number, write owned(1001)"))
		return nil
	}
	return f
}

// guard compiles an `if`, which may also be a plain true or false.
func (s playerScope) guard(n *value.Node, path string) *model.PlayerFormula {
	if s = s.in("if", formula.Never); n.Is(value.Bool) {
		return s.formula(n, s.owner.expr(n), path, formula.Boolean)
	}
	return s.condition(n, path)
}

// quantity resolves a name that a player can spend or gain. It may start with its kind: items.Gold.
func (a *asset) quantity(name string, pos diag.Pos) (q model.Quantity, ok bool) {
	kinds, meanings := []schema.Kind{schema.Counters, schema.Items}, []string{}
	if prefix, rest, dotted := strings.Cut(name, "."); dotted && slices.Contains(kinds, schema.Kind(prefix)) {
		name, kinds = rest, []schema.Kind{schema.Kind(prefix)}
	} else if name == "xp" {
		q, meanings = model.PlayerXP, []string{"built in"}
	}
	for _, kind := range kinds {
		switch {
		case a.c.Lookup(kind, name) == nil:
		case kind == schema.Counters:
			q, meanings = model.OfCounter(model.CounterID(a.resolve(kind, name, pos))), append(meanings, "a counter")
		default:
			q, meanings = model.OfItem(model.ItemID(a.resolve(kind, name, pos))), append(meanings, "an item")
		}
	}
	fault := diag.New(pos, diag.UnknownName, "no counter or item is named %q", name)
	switch {
	case len(meanings) > 1:
		a.fail(diag.New(pos, diag.Ambiguous, "%q is both %s and %s", name, meanings[0], meanings[1]).
			WithHelp("write counters.%s or items.%[1]s, or rename one of them", name))
	case len(meanings) == 1:
	case name == "level":
		a.fail(fault.WithHelp("a player's level is calculated from xp, so write xp instead"))
	case a.c.Lookup(schema.Loot, name) != nil:
		a.fail(fault.WithHelp("it is a loot table, which an activity rolls with loot: %s", name))
	default:
		a.failUnknown(fault, name, kinds, []string{"xp"})
	}
	return q, len(meanings) == 1
}
