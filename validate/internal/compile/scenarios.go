package compile

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate/internal/index"
	"gasctl/validate/internal/loadout"
)

func compileScenario(a *asset) model.Scenario {
	scenario := model.Scenario{
		Name:      a.Name,
		Duration:  a.Get("duration").NumberOr(a.c.Game.FightDuration()),
		Attackers: readLoadouts(a, a.Get("attackers")),
		Defenders: readLoadouts(a, a.Get("defenders")),
	}
	compileWaves(a, &scenario)
	var units []string // nil if they are not all known
	if !slices.ContainsFunc(scenario.LineUp(), func(l model.Loadout) bool { return l.Unit == model.None }) {
		units = a.c.Game.UnitNames(scenario.LineUp())
	}
	for i, n := range a.Get("script").Elements() {
		scenario.Script = append(scenario.Script, scriptStep(a, n, elementPath(a.Path()+".script", i), units))
	}
	slices.SortStableFunc(scenario.Script, func(a, b model.ScriptStep) int { return cmp.Compare(a.At, b.At) })
	return scenario
}

func readLoadouts(a *asset, list *value.Node) []model.Loadout {
	if list.Is(value.Invalid) {
		return []model.Loadout{{Unit: model.None}}
	}
	var loadouts []model.Loadout
	for _, n := range list.Elements() {
		loadouts = append(loadouts, readLoadout(a, n))
	}
	return loadouts
}

// readLoadout reads a loadout. Its unit is None if the unit is unknown.
func readLoadout(a *asset, n *value.Node) model.Loadout {
	return readUnits(a, n, func(r *loadout.Reader) []model.Loadout { return []model.Loadout{r.Read()} })[0]
}

// readTeam reads one side of a fight, such as Tank,Hunter@40+Bow.
func readTeam(a *asset, n *value.Node) []model.Loadout {
	return readUnits(a, n, (*loadout.Reader).ReadTeam)
}

func readUnits(a *asset, n *value.Node, readAll func(*loadout.Reader) []model.Loadout) []model.Loadout {
	if !n.Is(value.Text) {
		return []model.Loadout{{Unit: model.None}}
	}
	var found []diag.Diagnostic
	r, first := loadoutReader(a, n), len(a.References)
	r.Fail = func(d diag.Diagnostic) { found = append(found, d) }
	read := readAll(r)
	// An error such as "the item has no slot" may only follow from an error in that item.
	if !slices.ContainsFunc(a.References[first:], func(r index.Reference) bool { return a.c.At(r.To).Broken }) {
		for _, d := range found {
			a.fail(d)
		}
	}
	return read
}

func loadoutReader(a *asset, n *value.Node) *loadout.Reader {
	return &loadout.Reader{
		Game: a.c.Game, Text: n.Text, Pos: n.Pos, Fail: a.fail, FailUnknown: a.failUnknown,
		Refer: func(kind schema.Kind, id int32, start, end int) {
			a.origin(n).Refer(formula.Kind(kind), id, start, end)
		},
	}
}

func scriptStep(a *asset, n *value.Node, path string, units []string) model.ScriptStep {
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
	a.refuse(n, "cannot be used with "+action.Key, "split it into two steps", others...)

	step.By = lineUpIndex(a, n.Get("by"), units, 0)
	step.To = step.By
	if step.Action == model.Use {
		step.To = model.None
	}
	step.To = lineUpIndex(a, n.Get("to"), units, step.To)
	if action.Value.Is(value.Text) {
		scriptSubject(a, &step, n, action.Value, units)
	}
	return step
}

// scriptSubject resolves what a step's action names.
func scriptSubject(a *asset, step *model.ScriptStep, n, name *value.Node, units []string) {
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
		if step.Ability != model.None && a.c.Game.Abilities[step.Ability].Passive {
			a.fail(diag.New(name.Pos, diag.Conflict, "%q is passive, so it cannot be used", name.Text))
		}
	case model.Equip, model.Unequip:
		step.Item = ref[model.ItemID](a, schema.Items, name)
		if step.Item != model.None && a.c.Definitions[schema.Items][step.Item].Get("slot") == nil {
			a.fail(loadout.Unwearable(name.Pos, &a.c.Game.Items[step.Item]))
		}
	case model.Mute, model.Unmute:
		subject := loadoutReader(a, name).ItemOrEffect()
		step.Item, step.Effect = subject.Item, subject.Effect
	case model.Revive:
		step.To = lineUpIndex(a, name, units, 0)
	}
}

// lineUpIndex resolves a unit of the scenario to its place in the line-up.
func lineUpIndex(a *asset, name *value.Node, units []string, fallback int) int {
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

// refuseUnitAsScenario reports a unit's name where a scenario's is wanted, and returns whether it did.
func refuseUnitAsScenario(a *asset, name string, pos diag.Pos) bool {
	if a.c.Lookup(schema.Scenarios, name) != nil || a.c.Lookup(schema.Units, name) == nil {
		return false
	}
	a.fail(diag.New(pos, diag.UnknownName, "no scenario is named %q", name).WithHelp("it is a unit, so name its opponent too"))
	return true
}

// compileWaves makes the units of all waves the scenario's defenders.
func compileWaves(a *asset, scenario *model.Scenario) {
	waves := a.Get("waves")
	if waves.Is(value.Invalid) {
		scenario.Defenders = readLoadouts(a, waves)
	}
	if len(waves.Elements()) > 0 {
		a.refuse(a.Value, "cannot be used with waves", "make the defenders the first wave", "defenders")
	}
	for _, n := range waves.Elements() {
		wave := readLoadouts(a, n)
		if len(wave) > model.MaxSide {
			a.fail(diag.New(n.Pos, diag.Limit, "a wave can have at most %d units", model.MaxSide))
		}
		scenario.Defenders, scenario.Waves = slices.Concat(scenario.Defenders, wave), append(scenario.Waves, len(wave))
	}
}
