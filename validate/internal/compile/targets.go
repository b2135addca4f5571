package compile

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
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
		if !refuseUnitAsScenario(a, n.Text, field) {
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
			a.fail(unknownLootParam(argument.Pos, name.Text, argument.Key).Suggesting(argument.Key, names))
			ok = false
		}
	}
	for _, param := range params.Entries() {
		if _, has := given[param.Key]; ok && !has && param.Value.Is(value.Null) {
			a.fail(missingLootArgument(name.Pos, name.Text, param.Key))
		}
	}
	return given
}

func checkRelativeCycles(c *compiler) {
	for cycle := range c.cycles(schema.Targets) {
		c.Fail(cycle[0], CycleError(cycle[0].Get("relative_to").Pos, "the target", index.Names(cycle)))
	}
}
