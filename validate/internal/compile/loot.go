package compile

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate/internal/index"
)

func compileLootTable(a *asset) model.LootTable {
	s := a.scope("a loot table", formula.InputLevel).declareVariables().withCounters()
	s.Rolls, s.Captures = formula.InPlace, formula.Never
	loot := model.LootTable{
		Asset:   a.common(),
		Picks:   lootCount(s, a.Value, a.Path(), "picks", model.MaxLootDraws),
		Nothing: refuseRolls(a, s.weight(a.Get("nothing"), a.Path()+".nothing")),
		Unique:  isSet(a.Get("unique")),
	}
	fixed := s
	fixed.Place, fixed.Rolls = "max_drops", formula.Never
	loot.MaxDrops = positiveWholeNumber(fixed, a.Value, a.Path(), "max_drops")
	for i, n := range a.Get("always").Elements() {
		if weight := n.Field("weight"); weight != nil && !weight.Value.Is(value.Invalid) {
			a.fail(diag.New(fieldPos(weight), diag.Conflict, "an entry of `always` is always given, so it cannot have a weight").
				WithHelp("move it to `entries`, or give it its own chance with if: chance(5%%)"))
		}
		a.refuse(n, "cannot be in `always`", "pity counts the draws that miss an entry, so move the entry to `entries`", "pity")
		entry := lootEntry(s, n, elementPath(a.Path()+".always", i))
		refuseContinuousRolls(a, entry.If)
		loot.Always = append(loot.Always, entry)
	}
	for i, n := range a.Get("entries").Elements() {
		path := elementPath(a.Path()+".entries", i)
		entry := lootEntry(s, n, path)
		entry.If, entry.Weight = refuseRolls(a, entry.If), refuseRolls(a, s.weight(n.Get("weight"), path+".weight"))
		entry.Pity = compilePity(s, n.Get("pity"), path+".pity")
		loot.Entries = append(loot.Entries, entry)
	}
	checkPityNames(a)
	loot.Variables = s.variables.list
	return loot
}

func lootEntry(s scope, n *value.Node, path string) model.LootEntry {
	a, maxCount := s.owner, float64(model.MaxLootCount)
	if n.Get("loot") != nil {
		maxCount = model.MaxLootDraws // each roll of the nested table is a draw
	}
	entry := model.LootEntry{
		Item:   ref[model.ItemID](a, schema.Items, n.Get("item")),
		Loot:   ref[model.LootTableID](a, schema.Loot, n.Get("loot")),
		If:     s.condition(n.Get("if"), path+".if"),
		Weight: model.None,
		Count:  lootCount(s, n, path, "count", maxCount),
		Pity:   model.NoPity,
		Gain:   counterChanges(s, n, path, "gain"),
		Set:    counterChanges(s, n, path, "set"),
	}
	entry.With = lootWith(s, n.Get("with"), path+".with", entry.Loot)
	switch {
	case n.Get("loot") != nil:
		a.refuse(n, "cannot be used with loot", "an entry gives one item or one loot table; put rarities on the entries of that loot table", "item", "rarity")
	case n.Get("item") != nil:
		a.refuse(n, "cannot be used with item", "it gives the parameters of a nested loot table", "with")
	case len(entry.Gain)+len(entry.Set) > 0:
		a.refuse(n, "needs an item or a loot table", "`gain` and `set` happen once each time the entry is drawn", "count", "rarity", "with")
	case !a.Faulty:
		a.fail(diag.New(n.Pos, diag.MissingField, "this entry gives nothing").
			WithHelp("give it an item, a loot table, `gain` or `set`; for the weight of getting no drop, use the table's `nothing`"))
	}
	for _, rarity := range sortedEntries(n.Get("rarity")) {
		weighted := model.RarityWeight{Rarity: model.None, Weight: model.None}
		if !rarity.Value.Is(value.Invalid) {
			weighted.Weight = refuseRolls(a, s.weight(rarity.Value, loader.Below(path+".rarity", rarity.Key)))
			weighted.Rarity = model.RarityID(a.resolve(schema.Rarities, rarity.Key, rarity.Pos))
		}
		entry.Rarities = append(entry.Rarities, weighted)
	}
	return entry
}

// refuseRolls refuses a roll in a weight or a condition of a draw, since the draw itself is the roll.
func refuseRolls(a *asset, id model.FormulaID) model.FormulaID {
	if id != model.None && a.c.Game.Formulas[id].HasRoll() {
		a.fail(diag.New(a.c.sites[id].Node.Pos, diag.Formula, "a weight, or an `if` in `entries`, cannot contain a random roll").
			WithHelp("express the chance with the weight, or move the entry to `always`, where it can have if: chance(5%%)"))
	}
	return id
}

// refuseContinuousRolls refuses random(), whose outcomes cannot be listed.
func refuseContinuousRolls(a *asset, id model.FormulaID) model.FormulaID {
	if id != model.None && slices.ContainsFunc(a.c.Game.Formulas[id].Nodes, func(n formula.Node) bool { return n.Op == formula.OpRandom }) {
		a.fail(diag.New(a.c.sites[id].Node.Pos, diag.Formula, "loot cannot use random, because its odds are calculated exactly").
			WithHelp("use chance, randint or dice"))
	}
	return id
}

// checkLootCycles finds the tables that contain themselves. A cycle is reported at the entry that
// closes it, unless that entry's table or the one it names is in a cycle that has been reported.
func checkLootCycles(c *compiler) {
	reported := map[*index.Definition]bool{}
	for cycle := range c.cycles(schema.Loot) {
		if first, last := cycle[0], cycle[len(cycle)-1]; !reported[first] && !reported[last] {
			for _, member := range cycle {
				reported[member] = true
			}
			closing := slices.IndexFunc(last.References, func(r index.Reference) bool { return r.To == first.Key() })
			c.Fail(last, CycleError(last.References[closing].Pos, "the loot table", index.Names(cycle)))
		}
	}
}
