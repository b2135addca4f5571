package compile

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/validate/internal/index"
)

// A compiler holds the state that the assets of one Program share while they are compiled.
type compiler struct {
	*Program
	subset *subset  // nil for the whole project
	base   *Program // what a revision takes the other assets from, or nil

	// due has the assets to compile, by kind and in the order of their ids. The compiler writes to no other definition.
	due map[schema.Kind][]*index.Definition

	magnitudes     magnitudes
	curves         curves
	texts          formula.TextIndex
	initialEffects map[string]bool
	suggestions    int  // how many searches for a similar name have been made
	lifeReported   bool // whether a missing life pool has been reported
}

func newCompiler(p *Program) *compiler {
	p.freeNames = map[string]bool{}
	return &compiler{Program: p, texts: formula.TextIndex{}, initialEffects: InitialEffects(p.Project)}
}

// Project compiles a whole project.
func Project(project *loader.Project, report *diag.List) *Program {
	c := newProjectCompiler(project, nil, report)
	c.due = c.Definitions
	c.compileProject()
	return c.Program
}

// newProjectCompiler gives ids to all the assets of a project, and reports the clashes among their names. earlier may be nil.
func newProjectCompiler(project *loader.Project, earlier *index.Index, report *diag.List) *compiler {
	assets := maps.Clone(project.Assets)
	assets[schema.Tags] = withParents(assets[schema.Tags])
	c := newCompiler(&Program{Index: index.New(project.Settings, assets, earlier), Project: project, Game: new(model.Game), Report: report})
	if earlier == nil || mayShareNames(earlier, c.Index) {
		checkSharedNames(c)
	}
	return c
}

// mayShareNames is false if the names that formulas call are those of an earlier index, in which none clashed.
func mayShareNames(earlier, now *index.Index) bool {
	return slices.ContainsFunc([]schema.Kind{schema.Curves, schema.Magnitudes, schema.Tables}, func(kind schema.Kind) bool {
		return !now.SameNames(earlier, kind) || slices.ContainsFunc(earlier.Definitions[kind], func(d *index.Definition) bool { return d.Broken })
	})
}

func (c *compiler) compileProject() {
	check := func(d *index.Definition) {
		checkSchema(c.asset(d))
		checkGroups(c.asset(d), d.Get("only"))
	}
	const formulasPerAsset = 4 // a guess, which saves growing the lists many times
	count := 0
	for _, kind := range schema.Kinds {
		for _, d := range c.due[kind] {
			check(d)
			count++
		}
	}
	check(c.Settings)
	c.reserveFormulas(count * formulasPerAsset)
	c.compileGame()
	checkAffixGroups(c)
	checkLootCycles(c)
	c.compileUnshipped()

	c.owners = make([]*index.Definition, len(c.sites))
	for _, d := range c.All() {
		for _, id := range d.Formulas {
			c.owners[id] = d
		}
	}
}

// compileGame compiles the kinds that ship. A kind comes after those whose compiled form it reads.
func (c *compiler) compileGame() {
	g := c.Game
	compileKind(c, schema.Tags, &g.Tags, compileTag)
	compileTables(c)
	compileCurves(c)
	compileKind(c, schema.Magnitudes, &g.Magnitudes, compileMagnitude)
	compileKind(c, schema.Attributes, &g.Attributes, compileAttribute)
	compileSettings(c.asset(c.Settings))
	checkSharedLife(c)
	compileKind(c, schema.DamageTypes, &g.DamageTypes, compileDamageType)
	compileKind(c, schema.HealTypes, &g.HealTypes, compileHealType)
	compileKind(c, schema.Effects, &g.Effects, compileEffect)
	compileKind(c, schema.Abilities, &g.Abilities, compileAbility)
	compileKind(c, schema.Profiles, &g.Profiles, compileProfile)
	compileKind(c, schema.Units, &g.Units, compileUnit)
	compileKind(c, schema.Items, &g.Items, compileItem)
	compileKind(c, schema.Affixes, &g.Affixes, compileAffix)
	compileKind(c, schema.Rarities, &g.Rarities, compileRarity)
	compileKind(c, schema.Containers, &g.Containers, compileContainer)
	compileKind(c, schema.Counters, &g.Counters, compileCounter)
	compileKind(c, schema.Loot, &g.Loot, compileLootTable)
	checkDraws(c)
}

// compileUnshipped compiles what only gasctl itself uses.
func (c *compiler) compileUnshipped() {
	for _, d := range c.due[schema.Tables] {
		c.Checks = append(c.Checks, compileChecks(c.asset(d))...)
	}
	compileKind(c, schema.Scenarios, &c.Scenarios, compileScenario)
	compileEconomy(c)
	compileKind(c, schema.Targets, &c.Targets, func(a *asset) model.Target { return withEconomy(a, compileTarget(a)) })
	checkRelativeCycles(c)
}

// compileKind compiles the assets of a kind that are due. In a revision, compiled comes with the
// earlier program's assets. The two may share it, so it is replaced and not changed.
func compileKind[S ~[]T, T any](c *compiler, kind schema.Kind, compiled *S, compile func(*asset) T) {
	definitions, earlier := c.Definitions[kind], *compiled
	switch {
	case len(definitions) == 0:
		*compiled = nil
		return
	case c.base != nil && len(c.due[kind]) == 0 && len(earlier) == len(definitions): // a new asset would be due
		return
	}
	fresh := make(S, len(definitions))
	for i := 0; c.base != nil && len(c.due[kind]) < len(definitions) && i < len(definitions); i++ {
		if old := c.base.Counterpart(definitions[i]); old != nil {
			fresh[i] = earlier[old.ID]
		}
	}
	for _, d := range c.due[kind] {
		c.Track(d, func() { fresh[d.ID] = compile(c.asset(d)) })
	}
	*compiled = fresh
}

// Track runs work, and sets the Recheck of d if work reports anything.
func (p *Program) Track(d *index.Definition, work func()) {
	before := p.Report.Len()
	work()
	d.Recheck = d.Recheck || p.Report.Len() > before
}

// isDue reports whether the compiler may write to a definition.
func (c *compiler) isDue(d *index.Definition) bool {
	_, found := slices.BinarySearchFunc(c.due[d.Kind], d, byID)
	return found
}

func byID(a, b *index.Definition) int { return cmp.Compare(a.ID, b.ID) }

// setDue says which assets to compile.
func (c *compiler) setDue(due []*index.Definition) {
	c.due = map[schema.Kind][]*index.Definition{}
	for _, d := range due {
		c.due[d.Kind] = append(c.due[d.Kind], d)
	}
	for kind, list := range c.due {
		slices.SortFunc(list, byID)
		c.due[kind] = slices.Compact(list)
	}
}

func (c *compiler) asset(d *index.Definition) *asset { return &asset{d, c} }

// cycles yields the cycles of references among the assets of one kind.
func (c *compiler) cycles(kind schema.Kind) iter.Seq[[]*index.Definition] {
	return graph.Cycles(c.Definitions[kind], func(d *index.Definition) []*index.Definition {
		return c.UsedBy(d, func(r *index.Reference) bool { return r.To.Kind() == kind })
	})
}

// reserveFormulas makes room for more formulas. It copies those that the game has, which a revision shares with its base.
func (c *compiler) reserveFormulas(count int) {
	c.Game.Formulas, c.sites = slices.Grow(slices.Clip(c.Game.Formulas), count), slices.Grow(slices.Clip(c.sites), count)
}
