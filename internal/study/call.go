package study

import (
	"context"
	"slices"

	"gasctl/diag"
	"gasctl/internal/results"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/sample"
)

// A Call is a request for a study: a game and the words that name things in it. Its methods resolve
// those words. They collect every fault, which Err returns.
type Call struct {
	Project   Project
	Game      *model.Game
	Scenarios []model.Scenario
	Economy   *model.Economy  // nil for a bundle
	Values    *loader.Project // nil for a bundle

	Args     []string
	Sampling sample.Options
	Swept    []string // the paths that --sweep changes

	Table     string // the only table that is written, or ""
	FirstOnly bool   // whether the format writes only one table

	faults diag.Diagnostics
}

// A Project is the part of *project.Project that studies use. That package imports the studies, to
// check targets.
type Project interface {
	Loadout(text string) (model.Loadout, error)
	Formula(text string, pos diag.Pos) (*formula.Formula, []formula.Step, error)
	Place(path string) diag.Pos
	Source(path string) (text, place string)
	Locate(error) error
}

// Run plans a study and runs it.
func (c *Call) Run(ctx context.Context, planner Planner) (*results.Result, error) {
	plan, err := planner(ctx, c)
	if err != nil {
		return nil, err
	}
	return plan.Run(ctx, c.Sampling)
}

// Shows reports whether a table other than the first one reaches the output.
func (c *Call) Shows(table string) bool { return c.Table == table || c.Table == "" && !c.FirstOnly }

// Err returns the faults so far as a diag.Diagnostics, or nil.
func (c *Call) Err() error {
	if len(c.faults) == 0 {
		return nil
	}
	return c.faults
}

// Keep adds the faults in an error that is a diag.Diagnostic or diag.Diagnostics.
func (c *Call) Keep(err error) {
	found, _ := diag.Of(err)
	c.faults = append(c.faults, found...)
}

// Fault returns a diagnostic that marks the whole text of an argument or a flag.
func Fault(source, text string, code diag.Code, format string, args ...any) diag.Diagnostic {
	return diag.New(diag.InText(source, text), code, format, args...).Inside(text, 0, len(text))
}

// Loadout resolves one such as Mage@6+Staff.
func (c *Call) Loadout(text string) model.Loadout {
	loadout, err := c.Project.Loadout(text)
	c.Keep(err)
	return loadout
}

// Find returns the id of the asset with a name, or model.None. The noun says what it is: "loot table".
func Find[ID ~int32, A model.Named](c *Call, noun, name string, assets []A) ID {
	id := model.Find[ID](assets, name)
	if id == model.None {
		c.Unknown(noun, name, model.Names(assets))
	}
	return id
}

// Unknown reports a name that is not among the choices.
func (c *Call) Unknown(noun, name string, choices []string) {
	fault := Fault("argument", name, diag.UnknownName, "no %s is named %q", noun, name)
	switch {
	case noun == "item" && model.Find[int32](c.Game.Loot, name) != model.None:
		fault.Help = "it is a loot table; gasctl simulate loot " + name + " lists its items"
	case noun == "loot table" && model.Find[int32](c.Game.Items, name) != model.None:
		fault.Help = "it is an item; name a table that drops it, from gasctl show loot"
	case noun == "scenario" && c.isLoadout(name):
		fault.Help = "it is a unit, so name its opponent too"
	default:
		kinds := slices.DeleteFunc(slices.Clone(schema.Kinds), func(kind schema.Kind) bool { return kind.Noun() != noun })
		fault = c.Values.Explain(fault.Suggesting(name, choices), name, kinds...)
	}
	c.Keep(fault)
}

func (c *Call) isLoadout(text string) bool {
	_, err := c.Project.Loadout(text)
	return err == nil
}

// Scenario resolves the name of one.
func (c *Call) Scenario(name string) model.Scenario {
	var names []string
	for _, scenario := range c.Scenarios {
		if names = append(names, scenario.Name); scenario.Name == name {
			return scenario
		}
	}
	c.Unknown("scenario", name, names)
	return model.Scenario{}
}

// Container resolves the name of one. It is nil if there is none.
func (c *Call) Container(name string) *model.Container {
	if id := Find[int32](c, "container", name, c.Game.Containers); id != model.None {
		return &c.Game.Containers[id]
	}
	return nil
}

// Team resolves one side of a fight, such as Tank,Hunter@40+Bow,Bard.
func (c *Call) Team(text string) (team []model.Loadout) {
	members := model.SplitTeam(text)
	if len(members) > 1 && slices.Contains(members, "") {
		c.Keep(Fault("argument", text, diag.UnknownName, "a unit is missing beside a comma").WithHelp("write a team with no spaces: Tank,Hunter@40+Bow"))
		return []model.Loadout{{}}
	}
	for _, member := range members {
		team = append(team, c.Loadout(member))
	}
	return team
}
