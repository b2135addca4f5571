package compile

import (
	"maps"
	"math"
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate/internal/index"
)

// compileActivity returns one activity for each name in `each`, or else just one.
func compileActivity(a *asset) (all []model.Activity) {
	checkDistinct(a, a.Get("each"), "name")
	names := a.Get("each").Texts()
	if a.Get("each") == nil {
		names = []string{""}
	} else if names == nil && !a.Faulty {
		a.fail(diag.New(a.Get("each").Pos, diag.MissingField, "`each` is empty").WithHelp("list some names, or remove it"))
	}
	if a.Get("limit") == nil {
		a.refuse(a.Value, "needs a `limit`", "for once a week, write limit: 1 and per: 7", "per")
	}
	if a.Get("loot") == nil {
		a.refuse(a.Value, "is only for an activity's `loot`, and this activity has none", "name a table under `loot`; for a condition, write if: level >= 10", "with", "level")
	}
	for _, each := range names {
		s := newPlayerScope(a)
		s.each = each
		all = append(all, s.activity(s.filled(a.Value)))
	}
	return all
}

// filled returns a value with {each} replaced in its texts. It may be nil.
func (s playerScope) filled(n *value.Node) *value.Node {
	if n == nil || s.each == "" {
		return n
	}
	return mapTexts(n, func(text *value.Node) *value.Node { return withText(text, fillEach(text.Text, s.each)) })
}

func (s playerScope) activity(n *value.Node) model.Activity {
	a := s.owner
	activity := model.Activity{
		Asset: a.common(), Each: s.each, If: s.guard(n.Get("if"), a.Path()+".if"),
		Limit: s.atLeast(n, "limit", 0), Per: period(a), Tries: s.atLeast(n, "tries", 1), Minutes: s.atLeast(n, "minutes", 0),
		Cost: s.amounts(n, "cost"), Fight: s.fight(n.Get("fight")), Gain: s.amounts(n, "gain"), Set: s.amounts(n, "set"),
		Level: s.atLeast(n, "level", 1),
	}
	if x, constant := constantOf(activity.Level); constant && formula.Snap(x) != formula.Floor(x) {
		a.fail(diag.New(n.Get("level").Pos, diag.OutOfRange, "level must be a whole number"))
	}
	if n.Get("loot").Is(value.List) {
		s.loot(&activity, joinPlaceholders(n.Get("loot")))
		s.lootArguments(&activity, n)
	}
	activity.Changes = model.SortedQuantities(slices.Concat(
		activity.Cost.Quantities(), activity.Gain.Quantities(), activity.Set.Quantities(), a.c.Game.LootChanges(activity.LootTables)))
	return activity
}

func period(a *asset) int32 {
	n := a.Get("per")
	switch days := n.NumberOr(0); {
	case n.TextOr("") == "ever":
		return model.Ever
	case days >= 1 && days == math.Trunc(days):
		return integer(n, 1)
	case n.Is(value.Number):
		a.fail(diag.New(n.Pos, diag.OutOfRange, "`per` must be a whole number of days, 1 or more, or `ever`"))
	case n.Is(value.Text):
		a.fail(diag.New(n.Pos, diag.WrongType, "`per` must be a number of days or `ever`, but is %q", n.Text).WithHelp("for a week, write per: 7"))
	}
	return 1
}

func (s playerScope) loot(activity *model.Activity, list *value.Node) {
	a := s.owner
	standIn := func(p pattern) *value.Node {
		for _, d := range p.requireMatches(a, p.expand(a.c), schema.Loot) {
			activity.LootTables = append(activity.LootTables, model.LootTableID(d.ID))
		}
		return &value.Node{Pos: p.node.Pos}
	}
	for _, name := range list.Items {
		t := compileTemplate(s.in("loot", formula.InPlace), name, a.Path()+".loot", standIn, activityLootTable)
		if activity.Loot = append(activity.Loot, t); t.Known != model.None {
			activity.LootTables = append(activity.LootTables, t.Known)
		}
	}
	activity.LootTables = distinct(activity.LootTables)
}

func activityLootTable(a *asset, name *value.Node) model.LootTableID {
	switch {
	case name.TextOr("") == "":
		return model.None
	case a.c.Lookup(schema.Loot, name.Text) == nil && a.c.Lookup(schema.Items, name.Text) != nil:
		a.fail(diag.New(name.Pos, diag.UnknownName, "no loot table is named %q", name.Text).WithHelp("it is an item; write gain: {%s: 1}", name.Text))
		return model.None
	}
	return ref[model.LootTableID](a, schema.Loot, name)
}

// lootArguments compiles the `with` of an activity.
func (s playerScope) lootArguments(activity *model.Activity, n *value.Node) {
	a, with := s.owner, n.Get("with")
	var roots []*index.Definition
	for _, id := range activity.LootTables {
		roots = append(roots, a.c.Definitions[schema.Loot][id])
	}
	params, complete := lootParams(a.c, roots...)
	for _, given := range sortedEntries(with) {
		if param := params[given.Key]; param != nil {
			f := s.in("with", formula.Never).formula(given.Value, a.expr(given.Value), loader.Below(a.Path()+".with", given.Key), paramType(param))
			activity.With = append(activity.With, model.ActivityArgument{Param: given.Key, Value: f})
		} else if complete && !a.Broken {
			a.fail(diag.New(fieldPos(&given), diag.UnknownName, "no loot table of this activity has a parameter %q", given.Key).
				WithHelp("a loot table declares them in `params`").Suggesting(given.Key, slices.Sorted(maps.Keys(params))))
		}
	}
	for _, loot := range activity.Loot {
		if loot.Known == model.None || a.Broken {
			continue
		}
		d := a.c.Definitions[schema.Loot][loot.Known]
		for _, param := range d.Get("params").Entries() {
			if param.Value.Is(value.Null) && with.Get(param.Key) == nil {
				a.fail(missingLootArgument(n.Get("loot").Pos, d.Name, param.Key))
			}
		}
	}
}
