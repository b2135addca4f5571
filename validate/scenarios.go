package validate

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
)

func (c *compiler) scenarios() []model.Scenario {
	return compileAll(c, schema.Scenarios, (*asset).scenario)
}

func (a *asset) scenario() model.Scenario {
	scenario := model.Scenario{
		Name:      a.Name,
		Duration:  a.get("duration").NumberOr(model.DefaultDuration),
		Attackers: a.loadouts(a.get("attackers")),
		Defenders: a.loadouts(a.get("defenders")),
	}
	a.c.enlist(&scenario)
	var units []string // nil if they are not all known
	if !slices.ContainsFunc(scenario.LineUp(), func(l model.Loadout) bool { return l.Unit == model.None }) {
		units = a.c.game.UnitNames(scenario.LineUp())
	}
	for i, n := range a.get("script").Elements() {
		step := a.scriptStep(n, nth(a.Path()+".script", i), units)
		if step.At > scenario.Duration && !a.get("duration").Is(value.Invalid) {
			a.warn(diag.New(n.Get("at").Pos, diag.Implausible, "this step is never reached: the scenario lasts %s seconds", table.FormatFloat(scenario.Duration)))
		}
		scenario.Script = append(scenario.Script, step)
	}
	slices.SortStableFunc(scenario.Script, func(a, b model.ScriptStep) int { return cmp.Compare(a.At, b.At) })
	return scenario
}

func (a *asset) loadouts(list *value.Node) []model.Loadout {
	if list.Is(value.Invalid) {
		return []model.Loadout{{Unit: model.None}}
	}
	var loadouts []model.Loadout
	for _, n := range list.Elements() {
		loadouts = append(loadouts, a.loadout(n))
	}
	return loadouts
}

// loadout reads one. Its unit is None if that is at fault.
func (a *asset) loadout(n *value.Node) model.Loadout {
	if !n.Is(value.Text) {
		return model.Loadout{Unit: model.None}
	}
	// What a reader finds in a broken asset, such as an item with no slot, may only follow from its fault.
	var faults []diag.Diagnostic
	r := a.loadoutReader(n)
	r.fail = func(d diag.Diagnostic) { faults = append(faults, d) }
	loadout, first := r.read(), len(a.uses)
	if loadout.Unit != model.None {
		a.uses = append(a.uses, a.c.assets[schema.Units][loadout.Unit])
	}
	for _, extra := range loadout.Extras {
		if extra.Item != model.None {
			a.uses = append(a.uses, a.c.assets[schema.Items][extra.Item])
		}
		for _, affix := range extra.Affixes {
			a.uses = append(a.uses, a.c.assets[schema.Affixes][affix.Affix])
		}
		if extra.Effect != model.None {
			a.uses = append(a.uses, a.c.assets[schema.Effects][extra.Effect])
		}
	}
	if !slices.ContainsFunc(a.uses[first:], func(used *asset) bool { return used.broken }) {
		for _, d := range faults {
			a.fail(d)
		}
	}
	return loadout
}

func (a *asset) loadoutReader(n *value.Node) *loadoutReader {
	return &loadoutReader{game: a.c.game, text: n.Text, pos: n.Pos, fail: a.fail, failUnknown: a.failUnknown}
}

func (a *asset) scriptStep(n *value.Node, path string, units []string) model.ScriptStep {
	step := model.ScriptStep{Path: path, At: n.Get("at").NumberOr(0), Effect: model.None, Ability: model.None, Item: model.None}
	actions := model.Apply.Words()
	written := slices.IndexFunc(n.Entries(), func(f value.Field) bool { return slices.Contains(actions, f.Key) })
	if written < 0 {
		if !a.Faulty {
			a.fail(diag.New(n.Pos, diag.MissingField, "this step does nothing").WithHelp("give it one of %s", strings.Join(actions, ", ")))
		}
		return step
	}
	action := n.Fields[written]
	step.Action = model.Action(slices.Index(actions, action.Key))
	others := slices.Delete(slices.Clone(actions), int(step.Action), int(step.Action)+1)
	if step.Action != model.Apply {
		others = append(others, "rank", "with")
	}
	if step.Action == model.Revive {
		others = append(others, "to")
	}
	a.refuse(n, "cannot go with "+action.Key, "a step does one thing", others...)

	step.By = a.linePlace(n.Get("by"), units, 0)
	step.To = step.By
	if step.Action == model.Use {
		step.To = model.None
	}
	step.To = a.linePlace(n.Get("to"), units, step.To)
	if action.Value.Is(value.Text) {
		a.scriptSubject(&step, n, action.Value, units)
	}
	return step
}

// scriptSubject resolves what a step's action names.
func (a *asset) scriptSubject(step *model.ScriptStep, n, name *value.Node, units []string) {
	switch step.Action {
	case model.Apply:
		s := a.abilityScope("a script")
		step.Effect = ref[model.EffectID](a, schema.Effects, name)
		step.Rank = s.compile(n.Get("rank"), a.expr(n.Get("rank")), step.Path+".rank", formula.Number)
		s.arguments(step.Effect, name, n.Get("with"), step.Path, func(param int32, _ *value.Node, f *formula.Formula) {
			step.With = append(step.With, model.ScriptArgument{Param: param, Value: f})
		})
	case model.Remove:
		step.Effect = ref[model.EffectID](a, schema.Effects, name)
	case model.Use:
		step.Ability = ref[model.AbilityID](a, schema.Abilities, name)
		if step.Ability != model.None && a.c.game.Abilities[step.Ability].Passive {
			a.fail(diag.New(name.Pos, diag.Conflict, "%q is passive, so it cannot be used", name.Text))
		}
	case model.Equip, model.Unequip:
		step.Item = ref[model.ItemID](a, schema.Items, name)
		if step.Item != model.None && a.c.assets[schema.Items][step.Item].get("slot") == nil {
			a.fail(unwearable(name.Pos, &a.c.game.Items[step.Item]))
		}
	case model.Mute, model.Unmute:
		subject := a.loadoutReader(name).itemOrEffect(piece{text: name.Text})
		step.Item, step.Effect = subject.Item, subject.Effect
	case model.Revive:
		step.To = a.linePlace(name, units, 0)
	}
}

// linePlace resolves a unit of the scenario to its place in the line-up.
func (a *asset) linePlace(name *value.Node, units []string, fallback int) int {
	if !name.Is(value.Text) || units == nil {
		return fallback
	}
	i := slices.Index(units, strings.TrimSuffix(formula.NarrowSigns(strings.TrimSpace(name.Text)), "#1"))
	if i < 0 {
		a.fail(diag.New(name.Pos, diag.UnknownName, "the scenario has no unit %q", name.Text).
			WithHelp("it has %s", strings.Join(units, ", ")))
	}
	return max(i, 0)
}
