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
	t := model.Target{
		Name: a.Name, Ability: model.None, Effect: model.None, Loot: model.None,
		Rank: a.Get("rank").NumberOr(0), Duration: a.Get("duration").NumberOr(-1),
		Levels: strings.Join(a.Get("levels").Texts(), ","), Table: a.Get("table").TextOr(""),
	}
	targetStudy(a, &t)
	if base := a.Get("relative_to"); ref[int32](a, schema.Targets, base) != model.None {
		t.RelativeTo = base.Text
	}
	for _, pick := range a.Get("where").Entries() {
		t.Where = append(t.Where, model.Pick{Column: pick.Key, Value: pick.Value.TextOr("")})
	}
	for _, entry := range a.Get("expect").Entries() {
		t.Expect = append(t.Expect, expectation(a, &entry))
	}
	return t
}

// studyFields are those that only some studies take.
var studyFields = map[string][]model.Study{
	"duration": {model.FightStudy, model.DamageStudy}, "rank": {model.DamageStudy}, "with": {model.LootStudy},
}

func targetStudy(a *asset, t *model.Target) {
	studies := t.Study.Words()
	written := slices.IndexFunc(a.Value.Entries(), func(f value.Field) bool { return slices.Contains(studies, f.Key) })
	if written < 0 {
		if !a.Faulty {
			a.fail(diag.New(a.Pos, diag.MissingField, "the target %q has no study", a.Name).WithHelp("give it one of %s", strings.Join(studies, ", ")))
		}
		return
	}
	name, n := a.Value.Fields[written].Key, a.Value.Fields[written].Value
	t.Study = model.Study(slices.Index(studies, name))
	a.refuse(a.Value, "cannot go with "+name, "a target has one study", slices.Delete(studies, int(t.Study), int(t.Study)+1)...)
	for field, takenBy := range studyFields {
		if !slices.Contains(takenBy, t.Study) {
			a.refuse(a.Value, "cannot go with "+name, "take it out", field)
		}
	}
	switch parts := n.Elements(); {
	case n.Is(value.Invalid):
	case t.Study == model.UnitStudy:
		t.Loadouts = []model.Loadout{readLoadout(a, n)}
	case t.Study == model.LootStudy:
		t.Loot = ref[model.LootTableID](a, schema.Loot, n)
		t.With = lootArguments(a, t.Loot, n)
	case t.Study == model.DamageStudy && len(parts) == 3:
		t.Loadouts = []model.Loadout{readLoadout(a, parts[0]), readLoadout(a, parts[2])}
		t.Ability, t.Effect = abilityOrEffect(a, parts[1])
	case t.Study == model.DamageStudy:
		a.fail(diag.New(n.Pos, diag.WrongType, "damage takes a loadout, an ability or effect, and a loadout").WithHelp("write damage: [Mage, Fireball, Minion]"))
	case len(parts) == 2:
		t.Scenario = model.Scenario{Duration: model.DefaultDuration, Attackers: []model.Loadout{readLoadout(a, parts[0])}, Defenders: []model.Loadout{readLoadout(a, parts[1])}}
	case len(parts) != 1:
		a.fail(diag.New(n.Pos, diag.WrongType, "fight takes two loadouts or one scenario").WithHelp("write fight: [Mage, Minion]; a fight of more units is a scenario"))
	case a.c.Lookup(schema.Scenarios, parts[0].Text) == nil && a.c.Lookup(schema.Units, parts[0].Text) != nil:
		a.fail(diag.New(n.Pos, diag.UnknownName, "no scenario is named %q", parts[0].Text).WithHelp("it is a unit, so name its opponent too"))
	default:
		if id := ref[int32](a, schema.Scenarios, parts[0]); id != model.None {
			t.Scenario = a.c.Scenarios[id]
		}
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
			a.fail(diag.New(argument.Pos, diag.UnknownName, "neither the loot table %q nor one in it has a parameter %q", name.Text, argument.Key).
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
	a.fail(diag.New(n.Pos, diag.WrongType, "%q is a comparison, and bounds are written as a range", n.Text).
		WithHelp("write %s; with both ends, a range looks like 40%%..60%%", meant))
	return true
}
