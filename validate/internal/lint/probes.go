package lint

import (
	"fmt"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/curve"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/table"
	"gasctl/validate/internal/check"
	"gasctl/validate/internal/compile"
)

// A probe finds the highest value of one node's argument: a curve's x, or a chance's probability.
// It is evaluated with bare units and the ranks that they can have.
type probe struct {
	compile.Site
	id       model.FormulaID
	node     formula.Node
	argument *subformula
	guards   []guard // the conditions under which the node is evaluated at all

	used  bool // whether some unit can get to its asset
	max   float64
	maxAt probeInput
}

// A probeInput is what a probe is evaluated with. A unit at level 0 is no unit.
type probeInput struct {
	source, target check.UnitAtLevel
	rank           float64
}

type guard struct {
	*subformula
	wanted bool
}

// runProbes puts a probe on every node that a rule asks about, and evaluates them all.
func runProbes(p *pass) (all []*probe) {
	experience := map[int32]bool{} // the length of such a curve is the highest level
	for _, profile := range p.Definitions[schema.Profiles] {
		for _, field := range []string{"total_xp", "xp_to_next"} {
			if used := p.Lookup(schema.Curves, profile.Get(field).TextOr("")); used != nil {
				experience[used.ID] = true
			}
		}
	}
	wanted := func(f *formula.Formula, n *formula.Node) bool {
		if n.Op == formula.OpCurve { // a curve with one key is a constant on purpose
			c := &p.Game.Curves[n.ID]
			return c.After == curve.Clamp && len(c.Keys) > 1 && !experience[n.ID] && f.Nodes[n.A].Op != formula.OpNumber
		}
		return n.Op == formula.OpChance && (f.Nodes[n.A].Op != formula.OpNumber || f.Nodes[n.A].Number > 1)
	}
	conditions := lootConditions(p.Game)
	for _, owner := range p.All() {
		if owner.Tainted || owner.Kind == schema.Magnitudes {
			continue
		}
		for _, id := range owner.Formulas {
			for _, probe := range probesIn(p, id, wanted) {
				if condition, has := conditions[id]; has {
					probe.addGuard(newSubformula(p.parts(condition).Whole(), true), true)
				}
				all = append(all, probe)
			}
		}
	}
	if all != nil {
		evaluateProbes(p, all)
	}
	return all
}

func probesIn(p *pass, id model.FormulaID, wanted func(*formula.Formula, *formula.Node) bool) (probes []*probe) {
	f := &p.Game.Formulas[id]
	var parts *formula.Parts
	var parents []int32
	copied := 0
	extract := func(node int32) *subformula {
		if copied > maxInlined {
			return nil
		}
		part, ok := parts.At(node)
		copied += len(part.Nodes)
		return newSubformula(part, ok)
	}
	for i := range f.Nodes {
		if !wanted(f, &f.Nodes[i]) {
			continue
		}
		if parts == nil {
			parts, parents = p.parts(id), parentsOf(f)
		}
		probe := &probe{Site: p.Site(id), id: id, node: f.Nodes[i], argument: extract(f.Nodes[i].A), max: math.Inf(-1)}
		for child := int32(i); probe.argument != nil && parents[child] != formula.None; child = parents[child] {
			parent := f.Nodes[parents[child]]
			if branches := parent.Op == formula.OpIf || parent.Op == formula.OpAnd || parent.Op == formula.OpOr; branches && child != parent.A {
				probe.addGuard(extract(parent.A), child == parent.B && parent.Op != formula.OpOr)
			}
		}
		if probe.argument != nil && copied <= maxInlined { // otherwise it may lack a guard
			probes = append(probes, probe)
		}
	}
	return probes
}

func parentsOf(f *formula.Formula) []int32 {
	parents := make([]int32, len(f.Nodes))
	parents[len(parents)-1] = formula.None
	for i, n := range f.Nodes {
		for _, operand := range [...]int32{n.A, n.B, n.C} {
			if operand != formula.None {
				parents[operand] = int32(i)
			}
		}
	}
	return parents
}

// lootConditions gives, for each formula of a loot entry, the `if` that must hold for it to be evaluated.
func lootConditions(game *model.Game) map[model.FormulaID]model.FormulaID {
	conditions := map[model.FormulaID]model.FormulaID{}
	for i := range game.Loot {
		for _, e := range slices.Concat(game.Loot[i].Always, game.Loot[i].Entries) {
			if e.If != model.None {
				conditions[e.Weight], conditions[e.Count] = e.If, e.If
				for _, rarity := range e.Rarities {
					conditions[rarity.Weight] = e.If
				}
			}
		}
	}
	return conditions
}

// addGuard adds a condition, unless it is unknown or random.
func (p *probe) addGuard(condition *subformula, wanted bool) {
	if condition != nil && !condition.HasRoll() {
		p.guards = append(p.guards, guard{condition, wanted})
	}
}

func (p *probe) evaluate(world *gas.World, in *gas.Inputs, with probeInput) {
	for _, g := range p.guards {
		if x, known := g.eval(world, in); !known || (x != 0) != g.wanted {
			return
		}
	}
	if x, known := p.argument.eval(world, in); known && x > p.max {
		p.max, p.maxAt = x, with
	}
}

// describeMax says when the highest value occurs: " for Mage at level 20".
func (p *probe) describeMax(game *model.Game) string {
	who := p.maxAt.source
	if p.argument.has(readsTarget) {
		who = p.maxAt.target
	}
	switch {
	case p.argument.has(formula.Node.ReadsUnit):
		return fmt.Sprintf(" for %s at level %d", game.Units[who.Unit].Name, who.Level)
	case p.argument.has(isRank):
		return " at rank " + table.FormatFloat(p.maxAt.rank)
	}
	return ""
}
