package compile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/inventory"
	"gasctl/validate/internal/index"
)

func compileTarget(a *asset) model.Target {
	t := model.Target{Name: a.Name, Ability: model.None, Effect: model.None, Loot: model.None}
	targetStudy(a, &t)
	if base := a.Get("relative_to"); ref[int32](a, schema.Targets, base) != model.None {
		t.RelativeTo = base.Text
	}
	for _, entry := range a.Get("expect").Entries() {
		t.Expect = append(t.Expect, expectation(a, &entry))
	}
	return t
}

// targetStudy finds the field that names a target's study, and resolves its arguments as the schema describes them.
func targetStudy(a *asset, t *model.Target) {
	var studies, options []string
	for _, field := range schema.Of(schema.Targets).Fields {
		if field.Type.Study != nil {
			studies, options = append(studies, field.Name), append(options, field.Type.Study.Options...)
		}
	}
	written := slices.IndexFunc(a.Value.Entries(), func(f value.Field) bool { return slices.Contains(studies, f.Key) })
	if written < 0 {
		if !a.Faulty {
			a.fail(diag.New(a.Pos, diag.MissingField, "the target %q does not say what to measure", a.Name).WithHelp("give it one of %s", strings.Join(studies, ", ")))
		}
		return
	}
	t.Study = a.Value.Fields[written].Key
	n, form := a.Value.Fields[written].Value, schema.Of(schema.Targets).Field(t.Study).Type.Study
	a.refuse(a.Value, "cannot be used with "+t.Study, "a target measures one thing; split it into two targets", slices.DeleteFunc(studies, func(name string) bool { return name == t.Study })...)
	for _, option := range slices.Compact(slices.Sorted(slices.Values(options))) {
		if !slices.Contains(form.Options, option) {
			a.refuse(a.Value, "cannot be used with "+t.Study, "take it out", option)
		}
	}
	arguments := []*value.Node{n}
	if n.Is(value.Invalid) {
		return
	} else if n.Is(value.List) {
		arguments = n.Items
	}
	i := slices.IndexFunc(form.Arguments, func(kinds []string) bool { return len(kinds) == len(arguments) })
	if i < 0 {
		a.fail(diag.New(n.Pos, diag.WrongType, "%s takes %s", t.Study, form.Takes).WithHelp("%s", form.Help))
		return
	}
	for j, kind := range form.Arguments[i] {
		targetArgument(a, t, kind, arguments[j], n.Pos)
	}
	if in := a.Get("in"); in.Is(value.Text) && slices.Contains(form.Options, "in") {
		t.Scenario = scenarioNamed(a, in)
	}
}

func targetArgument(a *asset, t *model.Target, kind string, n *value.Node, field diag.Pos) {
	switch kind {
	case "loadout":
		t.Loadouts = append(t.Loadouts, readLoadout(a, n))
	case "attacker":
		t.Scenario.Duration, t.Scenario.Attackers = a.c.Game.FightDuration(), readTeam(a, n)
	case "defender":
		t.Scenario.Defenders = readTeam(a, n)
	case "action":
		t.Ability, t.Effect = abilityOrEffect(a, n)
	case "loot":
		t.Loot = ref[model.LootTableID](a, schema.Loot, n)
		t.With = lootArguments(a, t.Loot, n)
	case "activity":
		activityOrLootTable(a, n)
	case "condition":
		newPlayerScope(a).condition(n, a.Path()+"."+t.Study)
	case "scenario":
		if a.c.Lookup(schema.Scenarios, n.Text) == nil && a.c.Lookup(schema.Units, n.Text) != nil {
			a.fail(diag.New(field, diag.UnknownName, "no scenario is named %q", n.Text).WithHelp("it is a unit, so name its opponent too"))
		} else {
			t.Scenario = scenarioNamed(a, n)
		}
	}
}

func scenarioNamed(a *asset, n *value.Node) model.Scenario {
	if id := ref[int32](a, schema.Scenarios, n); id != model.None {
		return a.c.Scenarios[id]
	}
	return model.Scenario{}
}

// activityOrLootTable records the reference to either. If both have the name, the activity wins.
func activityOrLootTable(a *asset, n *value.Node) {
	r, kinds := model.ParseRepeated(n.Text), []schema.Kind{schema.Activities, schema.Loot}
	if r.OnlyLoot {
		kinds = kinds[1:]
	} else if r.OnlyActivity {
		kinds = kinds[:1]
	}
	if i := slices.IndexFunc(kinds, func(kind schema.Kind) bool { return a.c.Lookup(kind, r.Name) != nil }); i >= 0 {
		a.resolve(kinds[i], r.Name, n.Pos)
	} else if n.Is(value.Text) {
		a.failUnknown(diag.New(n.Pos, diag.UnknownName, "no activity or loot table is named %q", n.Text), r.Name, kinds, nil)
	}
}

// abilityOrEffect resolves a name of either kind. If both have it, the ability wins.
func abilityOrEffect(a *asset, n *value.Node) (model.AbilityID, model.EffectID) {
	if !n.Is(value.Text) {
		return model.None, model.None
	}
	name, kinds := n.Text, []schema.Kind{schema.Abilities, schema.Effects}
	if kind, rest, dotted := strings.Cut(name, "."); dotted && slices.Contains(kinds, schema.Kind(kind)) {
		name, kinds = rest, []schema.Kind{schema.Kind(kind)}
	}
	for _, kind := range kinds {
		switch {
		case a.c.Lookup(kind, name) == nil:
		case kind == schema.Abilities:
			return model.AbilityID(a.resolve(kind, name, n.Pos)), model.None
		default:
			return model.None, model.EffectID(a.resolve(kind, name, n.Pos))
		}
	}
	a.failUnknown(diag.New(n.Pos, diag.UnknownName, "no ability or effect is named %q", n.Text), name, kinds, nil)
	return model.None, model.None
}

func lootArguments(a *asset, id model.LootTableID, name *value.Node) map[string]float64 {
	if id == model.None || a.Get("with").Is(value.Invalid) {
		return nil
	}
	params, given, ok := a.c.Definitions[schema.Loot][id].Get("params"), map[string]float64{}, true
	tables := inventory.Nested(a.c.Game, id)
	if slices.ContainsFunc(tables, func(id model.LootTableID) bool { return a.c.Definitions[schema.Loot][id].Broken }) {
		return nil
	}
	names := inventory.Params(a.c.Game, id)
	for _, argument := range a.Get("with").Entries() {
		if given[argument.Key] = argument.Value.NumberOr(0); !slices.Contains(names, argument.Key) {
			a.fail(diag.New(argument.Pos, diag.UnknownName, "the loot table %q has no parameter %q, and neither do the tables in it", name.Text, argument.Key).
				Suggesting(argument.Key, names))
			ok = false
		}
	}
	for _, param := range params.Entries() {
		if _, has := given[param.Key]; ok && !has && param.Value.Is(value.Null) {
			a.fail(diag.New(name.Pos, diag.MissingField, "the loot table %q needs a value for %q", name.Text, param.Key).WithHelp("give it in `with`"))
		}
	}
	return given
}

// expectation lets the later field win, so that a `min` narrows a range that is inherited, and the reverse.
func expectation(a *asset, entry *value.Field) model.Expectation {
	e, s := model.Expectation{Metric: entry.Key}, a.scope("a target's bounds", formula.InputLevel)
	path := loader.Below(a.Path()+".expect", entry.Key)
	if len(entry.Value.Entries()) == 0 && !a.Faulty {
		a.fail(diag.New(fieldPos(entry), diag.MissingField, "%s has no bounds", entry.Key).WithHelp("write 4..8, or {min: 4}"))
	}
	for _, field := range entry.Value.Entries() {
		switch n := field.Value; field.Key {
		case "min":
			e.Min = s.compile(n, a.expr(n), path+".min", formula.Number)
		case "max":
			e.Max = s.compile(n, a.expr(n), path+".max", formula.Number)
		default:
			e.Min, e.Max = compileBounds(s, n, path)
		}
	}
	return e
}

// compileBounds compiles LOW..HIGH, of which either may be a formula or be left out, or one value for both.
func compileBounds(s scope, n *value.Node, path string) (low, high *formula.Formula) {
	a := s.owner
	before, after, isRange := formula.Cut(n.TextOr(""), "..")
	if !isRange && (refuseDashedRange(a, n) || refuseComparison(a, n)) {
		return nil, nil
	}
	if !isRange {
		only := s.compile(n, a.expr(n), path, formula.Number)
		return only, only
	}
	if strings.TrimSpace(before+after) == "" || strings.Contains("."+formula.Narrow(after), "..") {
		a.fail(diag.New(n.Pos, diag.WrongType, "%q is not a range", n.Text).WithHelp("write 4..8, or {min: 4, max: 8}"))
		return nil, nil
	}
	end := func(text string, offset int) *formula.Formula {
		if strings.TrimSpace(text) == "" {
			return nil
		}
		return s.compile(n, formula.ParseAt(text, &origin{a, n, offset}), path, formula.Number)
	}
	return end(before, 0), end(after, len(n.Text)-len(after))
}

func checkRelativeCycles(c *compiler) {
	for cycle := range c.cycles(schema.Targets) {
		c.Fail(cycle[0], CycleError(cycle[0].Get("relative_to").Pos, "the target", index.Names(cycle)))
	}
}

// refuseComparison refuses >= 40% for a bound.
func refuseComparison(a *asset, n *value.Node) bool {
	text := formula.NarrowSigns(n.TextOr(""))
	meant := strings.TrimLeft(text, "<>≤≥= ")
	switch sign, _ := utf8.DecodeRuneInString(text); sign {
	case '>', '≥':
		meant += ".."
	case '<', '≤':
		meant = ".." + meant
	default:
		return false
	}
	a.fail(diag.New(n.Pos, diag.WrongType, "%q is a comparison, but bounds must be written as a range", n.Text).
		WithHelp("write %s; with both ends, a range looks like 40%%..60%%", meant))
	return true
}
