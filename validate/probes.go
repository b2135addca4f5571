package validate

import (
	"fmt"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A probe watches the argument of one node, a curve's x or a chance's probability, and finds the
// highest that it comes to with bare units and the ranks that they reach.
type probe struct {
	site
	id       model.FormulaID
	node     formula.Node
	argument *part
	guards   []guard // the conditions under which the node is worked out at all

	tried bool // with a unit that uses it
	top   float64
	topAt trial
}

// A part is a piece of a formula that can be worked out alone.
type part struct {
	formula.Formula
	linked *gas.Formula
	world  *gas.World // that it is linked into
}

type guard struct {
	*part
	holds bool
}

// A trial is what a probe is tried with. A specimen at level 0 is none.
type trial struct {
	source, target specimen
	rank           float64
}

// knownInputs are those that a trial gives a value.
var knownInputs = formula.InputsOf(formula.InputRank, formula.InputStacks, formula.InputLevel, formula.InputItemLevel)

// probe sets a probe on every node that a rule asks about, and tries them all.
func (c *compiler) probe() {
	byOwner := map[*asset][]*probe{}
	levelCurves, gates := c.experienceCurves(), c.entryConditions()
	for id, at := range c.sites {
		if at.owner.tainted || at.owner.Kind == schema.Magnitudes {
			continue
		}
		for _, p := range c.probesOf(model.FormulaID(id), levelCurves) {
			if gate, gated := gates[p.id]; gated {
				p.guardWith(knownPart(c.parts(gate).Whole(), true), true)
			}
			byOwner[at.owner] = append(byOwner[at.owner], p)
			c.bare.probes = append(c.bare.probes, p)
		}
	}
	if len(byOwner) > 0 {
		r := reach{c: c, probes: byOwner, topRank: map[*asset]float64{}}
		r.tryAll()
	}
}

func (c *compiler) probesOf(id model.FormulaID, levelCurves map[int32]bool) []*probe {
	f := &c.game.Formulas[id]
	var probes []*probe
	var parts *formula.Parts
	var parents []int32
	copied := 0
	known := func(node int32) *part {
		if copied > maxWrittenOut {
			return nil
		}
		piece, ok := parts.At(node)
		copied += len(piece.Nodes)
		return knownPart(piece, ok)
	}
	for i, n := range f.Nodes {
		if n.Op != formula.OpChance && (n.Op != formula.OpCurve || levelCurves[n.ID] || !stopsShort(&c.game.Curves[n.ID])) {
			continue
		}
		if f.Nodes[n.A].Op == formula.OpNumber && (n.Op == formula.OpCurve || f.Nodes[n.A].Number <= 1) {
			continue
		}
		if parts == nil {
			parts, parents = c.parts(id), parentsOf(f)
		}
		p := &probe{site: c.sites[id], id: id, node: n, argument: known(n.A), top: math.Inf(-1)}
		for child := int32(i); p.argument != nil && parents[child] != formula.None; child = parents[child] {
			parent := f.Nodes[parents[child]]
			if branches := parent.Op == formula.OpIf || parent.Op == formula.OpAnd || parent.Op == formula.OpOr; branches && child != parent.A {
				p.guardWith(known(parent.A), child == parent.B && parent.Op != formula.OpOr)
			}
		}
		if p.argument != nil && copied <= maxWrittenOut { // else it may lack a guard
			probes = append(probes, p)
		}
	}
	return probes
}

// guardWith adds a condition, unless a trial cannot decide it.
func (p *probe) guardWith(condition *part, holds bool) {
	if condition != nil && !condition.HasRoll() {
		p.guards = append(p.guards, guard{condition, holds})
	}
}

// entryConditions gives the `if` of the loot entry that each formula is part of: without it, the formula is not worked out.
func (c *compiler) entryConditions() map[model.FormulaID]model.FormulaID {
	conditions := map[model.FormulaID]model.FormulaID{}
	for i := range c.game.Loot {
		for _, e := range slices.Concat(c.game.Loot[i].Always, c.game.Loot[i].Entries) {
			if e.If == model.None {
				continue
			}
			conditions[e.Weight], conditions[e.Count] = e.If, e.If
			for _, rarity := range e.Rarities {
				conditions[rarity.Weight] = e.If
			}
		}
	}
	return conditions
}

// parts takes a formula apart for a warning, with its asset's variables written out. A parameter has
// its default. In a long chain of variables that would take a time out of all proportion, so past
// a total size they stay as they are, and the warning knows nothing of them.
func (c *compiler) parts(id model.FormulaID) *formula.Parts {
	v := c.sites[id].variables
	return c.game.Formulas[id].Parts(func(variable int32) *formula.Formula {
		definition := v.definition(variable)
		if definition == nil || v.writtenOut > maxWrittenOut {
			return nil
		}
		v.writtenOut += len(definition.Nodes)
		return definition
	})
}

// maxWrittenOut bounds the nodes that warnings copy from the variables of one asset, or the steps of one formula.
const maxWrittenOut = 50_000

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

// knownPart returns nil for a part that needs more than a trial gives.
func knownPart(f formula.Formula, ok bool) *part {
	p := &part{Formula: f}
	if !ok || p.has(func(n formula.Node) bool {
		return n.Op == formula.OpVariable || n.Op == formula.OpIs || n.Side == formula.Item ||
			(n.Op == formula.OpInput && !knownInputs.Has(formula.Input(n.ID)))
	}) {
		return nil
	}
	return p
}

func (p *part) has(match func(formula.Node) bool) bool { return slices.ContainsFunc(p.Nodes, match) }

func readsTarget(n formula.Node) bool { return n.Op.ReadsUnit() && n.Side == formula.Target }

// value works the part out, if the inputs have the units that it needs.
func (p *part) value(world *gas.World, in *gas.Inputs) (float64, bool) {
	if root := p.Root(); root.Op == formula.OpInput && formula.Input(root.ID) == formula.InputRank {
		return in.Rank, true // by far the most common, and not worth linking
	}
	if in.Source == nil && p.has(readsUnit) {
		return 0, false
	}
	if p.world != world {
		p.linked, p.world = world.Link(&p.Formula), world
	}
	x, err := p.linked.Eval(in)
	return x, err == nil
}

func (p *probe) try(world *gas.World, in *gas.Inputs, with trial) {
	for _, g := range p.guards {
		if x, known := g.value(world, in); !known || (x != 0) != g.holds {
			return
		}
	}
	if x, known := p.argument.value(world, in); known && x > p.top {
		p.top, p.topAt = x, with
	}
}

// circumstances words the trial that gave the highest value: " for Mage at level 20".
func (c *compiler) circumstances(p *probe) string {
	who := p.topAt.source
	if p.argument.has(readsTarget) {
		who = p.topAt.target
	}
	switch {
	case p.argument.has(readsUnit):
		return fmt.Sprintf(" for %s at level %d", c.game.Units[who.unit].Name, who.level)
	case p.argument.has(func(n formula.Node) bool { return n.Op == formula.OpInput && formula.Input(n.ID) == formula.InputRank }):
		return " at rank " + table.FormatFloat(p.topAt.rank)
	}
	return ""
}
