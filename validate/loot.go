package validate

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
)

func (a *asset) lootTable() model.LootTable {
	s := a.scope("a loot table", formula.InputLevel).declareVariables()
	s.Rolls, s.Captures = formula.InPlace, formula.Never
	loot := model.LootTable{
		Asset:     a.common(),
		Variables: s.variables.list,
		Picks:     s.count(a.Value, a.Path(), "picks", model.MaxLootDraws),
		Nothing:   a.unrolled(s.weight(a.get("nothing"), a.Path()+".nothing")),
	}
	for i, n := range a.get("always").Elements() {
		if weight := n.Field("weight"); weight != nil && !weight.Value.Is(value.Invalid) {
			a.fail(diag.New(place(weight), diag.Conflict, "what is in `always` is not drawn, so it has no weight").
				WithHelp("move it to `entries`, or give it odds of its own with if: chance(5%%)"))
		}
		entry := s.lootEntry(n, nth(a.Path()+".always", i))
		a.discrete(entry.If)
		loot.Always = append(loot.Always, entry)
	}
	var choices []choice
	for i, n := range a.get("entries").Elements() {
		path := nth(a.Path()+".entries", i)
		entry := s.lootEntry(n, path)
		entry.If, entry.Weight = a.unrolled(entry.If), a.unrolled(s.weight(n.Get("weight"), path+".weight"))
		loot.Entries = append(loot.Entries, entry)
		choices = append(choices, choice{weight: entry.Weight, conditional: n.Get("if") != nil})
	}
	if a.get("nothing") != nil && len(choices) > 0 {
		choices = append(choices, choice{weight: loot.Nothing})
	}
	a.checkDraw(choices, "give the rest to `nothing`")
	a.warnIdleDraw(&loot)
	return loot
}

// warnIdleDraw finds what shapes the draw in a table that gives things and draws none.
func (a *asset) warnIdleDraw(loot *model.LootTable) {
	if a.get("entries") != nil || len(loot.Always) == 0 || a.Faulty {
		return
	}
	idle := a.Value.Field("picks")
	if picks, constant := a.c.constant(loot.Picks); idle == nil || constant && picks <= 1 {
		idle = a.Value.Field("nothing")
	}
	if idle != nil && says(idle.Value) {
		a.warn(diag.New(place(idle), diag.Implausible, "%s does nothing in a table with no `entries`", idle.Key).
			WithHelp("all of `always` drops once; move what is to be drawn to `entries`"))
	}
}

func (s scope) lootEntry(n *value.Node, path string) model.LootEntry {
	a, maxCount := s.owner, float64(model.MaxLootCount)
	if n.Get("loot") != nil {
		maxCount = model.MaxLootDraws // each roll of the nested table is a draw
	}
	entry := model.LootEntry{
		Item:   ref[model.ItemID](a, schema.Items, n.Get("item")),
		Loot:   ref[model.LootTableID](a, schema.Loot, n.Get("loot")),
		If:     s.condition(n.Get("if"), path+".if"),
		Weight: model.None,
		Count:  s.count(n, path, "count", maxCount),
	}
	switch {
	case n.Get("loot") != nil:
		a.refuse(n, "cannot go with loot", "an entry is one item or one table, and a table's own entries have the rarities", "item", "rarity")
	case n.Get("item") == nil && !a.Faulty:
		a.fail(diag.New(n.Pos, diag.MissingField, "this entry gives nothing").
			WithHelp("give it an item or a loot table; the weight of no drop is the table's `nothing`"))
	}
	var choices []choice
	for _, rarity := range sorted(n.Get("rarity")) {
		if rarity.Value.Is(value.Invalid) {
			choices = append(choices, choice{weight: model.None})
			continue
		}
		weight := a.unrolled(s.weight(rarity.Value, loader.Below(path+".rarity", rarity.Key)))
		id := model.RarityID(a.resolve(schema.Rarities, rarity.Key, rarity.Pos))
		entry.Rarities, choices = append(entry.Rarities, model.RarityWeight{Rarity: id, Weight: weight}), append(choices, choice{weight: weight})
	}
	a.checkDraw(choices, "give the rest to another rarity")
	return entry
}

// count compiles a field that is a whole number, a range of them, or a formula.
func (s scope) count(record *value.Node, path, field string, limit float64) model.FormulaID {
	a, n := s.owner, record.Get(field)
	e := a.countExpr(n, field, limit)
	id := a.discrete(s.add(n, s.compile(n, e, loader.Below(path, field), formula.Number)))
	switch count, _ := a.c.constant(id); {
	case count < 0:
		a.fail(diag.New(n.Pos, diag.OutOfRange, "%s must be at least 0, and is %s", field, table.FormatFloat(count)))
	case formula.Snap(count) != math.Trunc(formula.Snap(count)):
		a.fail(diag.New(n.Pos, diag.WrongType, "%s must be a whole number, and is %s", field, table.FormatFloat(count)))
	case count > limit:
		a.fail(tooMuchLoot(n.Pos, field, limit))
	}
	return id
}

func tooMuchLoot(pos diag.Pos, field string, limit float64) diag.Diagnostic {
	return diag.New(pos, diag.Limit, "%s can be at most %.0f", field, limit)
}

// countExpr lowers a range to the roll that it stands for.
func (a *asset) countExpr(n *value.Node, field string, limit float64) *formula.Expr {
	text := n.TextOr("")
	if _, _, isRange := formula.Cut(text, ".."); !isRange {
		if a.refuseDashedRange(n) {
			return nil
		}
		return a.expr(n)
	}
	r, err := formula.ParseRange(text)
	switch {
	case errors.Is(err, formula.ErrNotRange):
		a.fail(diag.New(n.Pos, diag.WrongType, "%s is %q, which is not a range of whole numbers", field, text).
			WithHelp("write 1..3; if an end is a formula, write randint(1, level)"))
	case err != nil:
		a.fail(diag.New(n.Pos, diag.OutOfRange, "the range %s %s", text, err))
	case r.Low < 0:
		a.fail(diag.New(n.Pos, diag.OutOfRange, "%s must be at least 0, and this range starts at %s", field, table.FormatFloat(r.Low)))
	case r.Low != math.Trunc(r.Low) || r.High != math.Trunc(r.High) || r.At(1) != math.Trunc(r.At(1)):
		a.fail(diag.New(n.Pos, diag.WrongType, "%s must be whole numbers, and the range %s has others", field, text))
	case r.High > limit:
		a.fail(tooMuchLoot(n.Pos, field, limit))
	case r.HasStep:
		return formula.Parse(fmt.Sprintf("%.0f + %.0f * randint(0, %d)", r.Low, r.At(1)-r.Low, r.Len()-1), a.reporter(n))
	default:
		return formula.Parse(fmt.Sprintf("randint(%.0f, %.0f)", r.Low, r.High), a.reporter(n))
	}
	return nil
}

// unrolled refuses a roll in what decides a draw: the draw is the roll.
func (a *asset) unrolled(id model.FormulaID) model.FormulaID {
	if id != model.None && a.c.game.Formulas[id].HasRoll() {
		a.fail(diag.New(a.c.sites[id].node.Pos, diag.Formula, "a weight, or the `if` of an entry that is drawn, cannot roll").
			WithHelp("put the odds in the weight, or move the entry to `always`, where if: chance(5%%) gives it odds of its own"))
	}
	return id
}

// discrete refuses a roll whose outcomes cannot be listed.
func (a *asset) discrete(id model.FormulaID) model.FormulaID {
	if id != model.None && slices.ContainsFunc(a.c.game.Formulas[id].Nodes, func(n formula.Node) bool { return n.Op == formula.OpRandom }) {
		a.fail(diag.New(a.c.sites[id].node.Pos, diag.Formula, "loot cannot use random, because its odds are worked out exactly").
			WithHelp("use chance, randint or dice"))
	}
	return id
}
