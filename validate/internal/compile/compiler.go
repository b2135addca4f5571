package compile

import (
	"iter"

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
	subset   *subset  // nil for the whole project
	original *Program // nil unless this is a revision

	magnitudes     magnitudes
	curves         curves
	texts          formula.TextIndex
	initialEffects map[string]bool
	suggestions    int  // how many searches for a similar name have been made
	lifeReported   bool // whether a missing life pool has been reported
}

func newCompiler(p *Program) *compiler {
	return &compiler{Program: p, texts: formula.TextIndex{}, initialEffects: initialEffects(p.Project)}
}

// Project compiles a whole project.
func Project(project *loader.Project, report *diag.List) *Program {
	assets := map[schema.Kind][]*loader.Asset{}
	for _, kind := range schema.Kinds {
		assets[kind] = Group{}.Assets(project, kind)
	}
	c := newCompiler(&Program{Index: index.New(project.Settings, assets), Project: project, Game: new(model.Game), Report: report})
	c.revisions = &revisions{restricted: map[*index.Definition]bool{}}
	for _, d := range append(c.All(), c.Settings) {
		checkSchema(c.asset(d))
		checkGroups(c.asset(d), d.Get("only"))
	}
	checkSharedNames(c)
	c.compileGame()
	checkAffixGroups(c)
	checkLootCycles(c)
	c.compileUnshipped()
	return c.Program
}

// compileGame compiles the kinds that ship. A kind comes after those whose compiled form it reads.
func (c *compiler) compileGame() {
	g := c.Game
	compileKind(c, schema.Tags, &g.Tags, compileTag)
	compileTables(c)
	compileCurves(c)
	compileKind(c, schema.Magnitudes, &g.Magnitudes, compileMagnitude)
	compileKind(c, schema.Attributes, &g.Attributes, compileAttribute)
	if !c.IsRevision() {
		compileSettings(c.asset(c.Settings))
		checkSharedLife(c)
	}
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
	for _, d := range c.Due(schema.Tables) {
		c.Checks = append(c.Checks, compileChecks(c.asset(d))...)
	}
	compileKind(c, schema.Scenarios, &c.Scenarios, compileScenario)
	compileEconomy(c)
	compileKind(c, schema.Targets, &c.Targets, func(a *asset) model.Target { return withEconomy(a, compileTarget(a)) })
	checkRelativeCycles(c)
}

// compileKind compiles the assets of a kind that are due. It makes a new slice, because a revision
// shares the old one with its original.
func compileKind[S ~[]T, T any](c *compiler, kind schema.Kind, compiled *S, compile func(*asset) T) {
	if len(c.Due(kind)) == 0 {
		return
	}
	fresh := make(S, len(c.Definitions[kind]))
	copy(fresh, *compiled)
	for _, d := range c.Due(kind) {
		fresh[d.ID] = compile(c.asset(d))
	}
	*compiled = fresh
}

func (c *compiler) asset(d *index.Definition) *asset { return &asset{d, c} }

// cycles yields the cycles of references among the assets of one kind.
func (c *compiler) cycles(kind schema.Kind) iter.Seq[[]*index.Definition] {
	return graph.Cycles(c.Definitions[kind], func(d *index.Definition) []*index.Definition {
		return d.Uses(func(r *index.Reference) bool { return r.To.Kind == kind })
	})
}
