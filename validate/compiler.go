package validate

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

// A compiler makes one Game: the whole project's, or one group's.
type compiler struct {
	project *loader.Project
	failed  map[*loader.Asset]bool // by their schema
	report  *diag.List
	game    *model.Game

	group   string          // empty for the whole project
	whole   *compiler       // nil for the whole project
	leftOut map[string]bool // by path

	restricted map[string]bool // the paths of the assets that some group does not get

	settings *asset                   // gasctl.yaml, which is no asset but has references and faults as one does
	assets   map[schema.Kind][]*asset // by id
	byName   map[schema.Kind]map[string]*asset
	sites    []site                   // by FormulaID
	revised  map[schema.Kind][]*asset // what a revision reaches; nil in a whole validation

	magnitudes  magnitudes
	curves      curves
	texts       formula.TextIndex
	initial     map[string]bool       // the effects that some profile starts with
	suggestions int                   // made so far
	lifeMissed  bool                  // whether the lack of a life pool has been reported
	fighters    map[model.UnitID]bool // in scenarios and targets
	bare        *bare                 // what makeUnits has seen
}

func newCompiler(project *loader.Project, failed map[*loader.Asset]bool, report *diag.List) *compiler {
	c := &compiler{
		project: project, failed: failed, report: report, game: new(model.Game), texts: formula.TextIndex{}, fighters: map[model.UnitID]bool{},
		restricted: map[string]bool{}, assets: map[schema.Kind][]*asset{}, byName: map[schema.Kind]map[string]*asset{},
	}
	c.settings = &asset{Asset: &loader.Asset{Pos: project.Settings.Pos, Value: project.Settings}, c: c}
	return c
}

// compile fills the game. The checks here are of names alone, which no revision changes.
func (c *compiler) compile() {
	c.declare()
	c.compileKinds()
	c.checkAffixGroups()
	c.checkLootCycles()
	c.checkAttributeCycles()
}

// compileKinds comes after every asset has its id, so the kinds' order matters only where one looks
// at what another has compiled to.
func (c *compiler) compileKinds() {
	g := c.game
	compileDue(c, schema.Tags, &g.Tags, (*asset).tag)
	c.compileTables()
	c.compileCurves()
	compileDue(c, schema.Magnitudes, &g.Magnitudes, (*asset).magnitude)
	compileDue(c, schema.Attributes, &g.Attributes, (*asset).attribute)
	if c.revised == nil {
		c.compileSettings()
	}
	compileDue(c, schema.DamageTypes, &g.DamageTypes, (*asset).damageType)
	compileDue(c, schema.HealTypes, &g.HealTypes, (*asset).healType)
	compileDue(c, schema.Effects, &g.Effects, (*asset).effect)
	compileDue(c, schema.Abilities, &g.Abilities, (*asset).ability)
	compileDue(c, schema.Profiles, &g.Profiles, (*asset).profile)
	compileDue(c, schema.Units, &g.Units, (*asset).unit)
	compileDue(c, schema.Items, &g.Items, (*asset).item)
	compileDue(c, schema.Affixes, &g.Affixes, (*asset).affix)
	compileDue(c, schema.Rarities, &g.Rarities, (*asset).rarity)
	compileDue(c, schema.Containers, &g.Containers, (*asset).container)
	compileDue(c, schema.Loot, &g.Loot, (*asset).lootTable)
}

func compileAll[T any](c *compiler, kind schema.Kind, compile func(*asset) T) []T {
	if len(c.assets[kind]) == 0 {
		return nil
	}
	compiled := make([]T, len(c.assets[kind]))
	for i, a := range c.assets[kind] {
		compiled[i] = compile(a)
	}
	return compiled
}

// declare gives an id to each asset that is part of this game.
func (c *compiler) declare() {
	for _, kind := range schema.Kinds {
		var included []*loader.Asset
		for _, source := range c.project.Assets[kind] {
			if c.includes(source.Value.Get("only")) {
				included = append(included, source)
			}
		}
		if kind == schema.Tags {
			included = withParents(c.withoutOrphans(included))
		}
		if len(c.leftOut) > 0 {
			included = slices.DeleteFunc(included, func(a *loader.Asset) bool { return c.leftOut[a.Path()] })
		}
		assets := make([]asset, len(included))
		c.byName[kind] = make(map[string]*asset, len(included))
		for id, source := range included {
			a := &assets[id]
			*a = asset{Asset: source, c: c, id: int32(id), broken: source.Faulty || c.failed[source]}
			c.assets[kind] = append(c.assets[kind], a)
			c.byName[kind][a.Name] = a
			a.checkGroups(a.get("only"))
		}
	}
	c.checkSharedNames()
	c.checkAncestors()
}

// users gives, for each asset, those that refer to it.
func (c *compiler) users() map[*asset][]*asset {
	users := map[*asset][]*asset{}
	for _, assets := range c.assets {
		for _, a := range assets {
			for _, used := range a.uses {
				users[used] = append(users[used], a)
			}
		}
	}
	return users
}

// taint marks every asset that is broken, or uses one that is.
func (c *compiler) taint() {
	var pending []*asset
	for _, assets := range c.assets {
		for _, a := range assets {
			if a.broken && !a.tainted {
				a.tainted, pending = true, append(pending, a)
			}
		}
	}
	if len(pending) == 0 {
		return
	}
	users := c.users()
	for i := 0; i < len(pending); i++ {
		// A unit can be made, and its figures checked, whatever is wrong with an ability that it has yet to use.
		if used := pending[i]; used.Kind == schema.Abilities && !c.game.Abilities[used.id].Passive {
			continue
		}
		for _, user := range users[pending[i]] {
			if !user.tainted {
				user.tainted, pending = true, append(pending, user)
			}
		}
	}
}

// complete reports whether all assets of the kinds were read and compiled, so that what none of them has is truly missing.
func (c *compiler) complete(kinds ...schema.Kind) bool {
	for _, kind := range kinds {
		if c.project.Incomplete[kind] {
			return false
		}
		for _, a := range c.assets[kind] {
			if a.tainted {
				return false
			}
		}
	}
	return true
}
