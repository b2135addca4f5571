package validate

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/inventory"
)

func (c *compiler) targets(scenarios []model.Scenario) []model.Target {
	targets := compileAll(c, schema.Targets, func(a *asset) model.Target { return a.target(scenarios) })
	c.checkRelativeCycles()
	return targets
}

// sound leaves out the targets that are tainted, so that the others can be held against their
// studies whatever else is wrong with the project.
func (c *compiler) sound(targets []model.Target) []model.Target {
	for _, incomplete := range c.project.Incomplete {
		if incomplete {
			return nil
		}
	}
	return slices.DeleteFunc(targets, func(t model.Target) bool { return c.byName[schema.Targets][t.Name].tainted })
}

func (a *asset) target(scenarios []model.Scenario) model.Target {
	t := model.Target{
		Name: a.Name, Ability: model.None, Effect: model.None, Loot: model.None,
		Rank: a.get("rank").NumberOr(0), Duration: a.get("duration").NumberOr(-1),
		Levels: strings.Join(a.get("levels").Texts(), ","), Table: a.get("table").TextOr(""),
	}
	a.targetStudy(&t, scenarios)
	if base := a.get("relative_to"); ref[int32](a, schema.Targets, base) != model.None {
		t.RelativeTo = base.Text
	}
	for _, pick := range a.get("where").Entries() {
		t.Where = append(t.Where, model.Pick{Column: pick.Key, Value: pick.Value.TextOr("")})
	}
	for _, entry := range a.get("expect").Entries() {
		t.Expect = append(t.Expect, a.expectation(&entry))
	}
	return t
}

// studyFields are those that only some studies take.
var studyFields = map[string][]model.Study{
	"duration": {model.FightStudy, model.DamageStudy}, "rank": {model.DamageStudy}, "with": {model.LootStudy},
}

func (a *asset) targetStudy(t *model.Target, scenarios []model.Scenario) {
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
		t.Loadouts = []model.Loadout{a.loadout(n)}
	case t.Study == model.LootStudy:
		t.Loot = ref[model.LootTableID](a, schema.Loot, n)
		t.With = a.lootArguments(t.Loot, n)
	case t.Study == model.DamageStudy && len(parts) == 3:
		t.Loadouts = []model.Loadout{a.loadout(parts[0]), a.loadout(parts[2])}
		t.Ability, t.Effect = a.abilityOrEffect(parts[1])
	case t.Study == model.DamageStudy:
		a.fail(diag.New(n.Pos, diag.WrongType, "damage takes a loadout, an ability or effect, and a loadout").WithHelp("write damage: [Mage, Fireball, Minion]"))
	case len(parts) == 2:
		t.Scenario = model.Scenario{Duration: model.DefaultDuration, Attackers: []model.Loadout{a.loadout(parts[0])}, Defenders: []model.Loadout{a.loadout(parts[1])}}
		a.c.enlist(&t.Scenario)
	case len(parts) != 1:
		a.fail(diag.New(n.Pos, diag.WrongType, "fight takes two loadouts or one scenario").WithHelp("write fight: [Mage, Minion]; a fight of more units is a scenario"))
	case a.c.byName[schema.Scenarios][parts[0].Text] == nil && a.c.byName[schema.Units][parts[0].Text] != nil:
		a.fail(diag.New(n.Pos, diag.UnknownName, "no scenario is named %q", parts[0].Text).WithHelp("it is a unit, so name its opponent too"))
	default:
		if id := ref[int32](a, schema.Scenarios, parts[0]); id != model.None {
			t.Scenario = scenarios[id]
		}
	}
}

// abilityOrEffect takes a bare name that is both for the ability.
func (a *asset) abilityOrEffect(n *value.Node) (model.AbilityID, model.EffectID) {
	if !n.Is(value.Text) {
		return model.None, model.None
	}
	name, kinds := n.Text, []schema.Kind{schema.Abilities, schema.Effects}
	if kind, rest, dotted := strings.Cut(name, "."); dotted && slices.Contains(kinds, schema.Kind(kind)) {
		name, kinds = rest, []schema.Kind{schema.Kind(kind)}
	}
	for _, kind := range kinds {
		if found := a.find(kind, name); found != nil && kind == schema.Abilities {
			return model.AbilityID(found.id), model.None
		} else if found != nil {
			return model.None, model.EffectID(found.id)
		}
	}
	a.failUnknown(diag.New(n.Pos, diag.UnknownName, "no ability or effect is named %q", n.Text), name, kinds, nil)
	return model.None, model.None
}

func (a *asset) lootArguments(id model.LootTableID, name *value.Node) map[string]float64 {
	if id == model.None || a.get("with").Is(value.Invalid) {
		return nil
	}
	params, given, fine := a.c.assets[schema.Loot][id].get("params"), map[string]float64{}, true
	tables := inventory.Nested(a.c.game, id)
	if slices.ContainsFunc(tables, func(id model.LootTableID) bool { return a.c.assets[schema.Loot][id].broken }) {
		return nil
	}
	names := inventory.Params(a.c.game, id)
	for _, argument := range a.get("with").Entries() {
		if given[argument.Key] = argument.Value.NumberOr(0); !slices.Contains(names, argument.Key) {
			a.fail(diag.New(argument.Pos, diag.UnknownName, "neither the loot table %q nor one in it has a parameter %q", name.Text, argument.Key).
				Suggesting(argument.Key, names))
			fine = false
		}
	}
	for _, param := range params.Entries() {
		if _, has := given[param.Key]; fine && !has && param.Value.Is(value.Null) {
			a.fail(diag.New(name.Pos, diag.MissingField, "the loot table %q needs a value for %q", name.Text, param.Key).WithHelp("give it in `with`"))
		}
	}
	return given
}

// expectation lets the later field win, so that a `min` narrows a range that is inherited, and the reverse.
func (a *asset) expectation(entry *value.Field) model.Expectation {
	e, s := model.Expectation{Metric: entry.Key}, a.scope("a target's bounds", formula.InputLevel)
	path := loader.Below(a.Path()+".expect", entry.Key)
	if len(entry.Value.Entries()) == 0 && !a.Faulty {
		a.fail(diag.New(place(entry), diag.MissingField, "%s has no bounds", entry.Key).WithHelp("write 4..8, or {min: 4}"))
	}
	for _, field := range entry.Value.Entries() {
		switch n := field.Value; field.Key {
		case "min":
			e.Min = s.compile(n, a.expr(n), path+".min", formula.Number)
		case "max":
			e.Max = s.compile(n, a.expr(n), path+".max", formula.Number)
		default:
			e.Min, e.Max = s.ends(n, path)
		}
	}
	return e
}

// ends compiles LOW..HIGH, of which either may be a formula or be left out, or one value for both.
func (s scope) ends(n *value.Node, path string) (low, high *formula.Formula) {
	a := s.owner
	before, after, isRange := formula.Cut(n.TextOr(""), "..")
	if !isRange && (a.refuseDashedRange(n) || a.refuseComparison(n)) {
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
		return s.compile(n, formula.Parse(text, func(fault formula.Fault) {
			fault.Start, fault.End = fault.Start+offset, fault.End+offset
			a.reporter(n)(fault)
		}), path, formula.Number)
	}
	return end(before, 0), end(after, len(n.Text)-len(after))
}

func (c *compiler) checkRelativeCycles() {
	reached := map[*asset]bool{}
	for _, a := range c.assets[schema.Targets] {
		var chain []*asset
		for ; a != nil && !reached[a]; a = c.byName[schema.Targets][a.get("relative_to").TextOr("")] {
			reached[a], chain = true, append(chain, a)
		}
		if start := slices.Index(chain, a); start >= 0 {
			a.fail(cycleAt(a.get("relative_to").Pos, "the target", assetNames(chain[start:])))
		}
	}
}
