package exact

import (
	"encoding/binary"
	"math"
	"slices"

	"gasctl/model/formula"
)

// The rolls of named steps cannot be folded in pairs, because several operations may read each.
// Such a formula is cut into parts instead, and all its outcomes go through one part at a time.
// Those that agree in all that is still to be read are merged: ten named dice minus the lowest
// need only a running sum and the lowest die so far, and not 60 million outcomes.

// A stepPlan is a formula in parts, in the order in which they are evaluated.
type stepPlan struct {
	folder // of a copy of the formula, in which each part leaves its value in a slot
	locals []float64
	order  []*stepPart
	value  int32 // the slot of the whole
}

// A stepPart is a node that is evaluated whatever the rolls are.
type stepPart struct {
	node, slot int32
	rolls      bool
	reads      []int32 // the slots of other parts
	live       []int32 // the slots that are still to be read after it
	eval       func() float64

	users   []*stepPart
	ordered bool
}

// The most parts of a plan, and the most outcomes that differ after one of them.
const maxParts, maxUnmerged = 2000, 300_000

// planSteps gives nil unless the formula has several steps that roll.
func planSteps(ff *formulaFolder) *stepPlan {
	f, rolling := ff.linker.Formula(), 0
	for _, n := range f.Nodes {
		if n.Op == formula.OpStep && ff.Rolls(n.A) {
			rolling++
		}
	}
	if rolling < 2 {
		return nil
	}
	c := cutter{Formula: *f, bySlot: map[int32]*stepPart{}, varies: varying(f)}
	c.Nodes = slices.Clone(c.Nodes)
	whole := c.add(c.cut(int32(len(c.Nodes)-1)), c.newSlot())
	if len(c.parts) > maxParts {
		return nil
	}
	p := &stepPlan{value: whole.slot, order: c.inOrder(whole)}
	p.folder = newFolder(ff.world, ff.linker.Relink(&c.Formula))
	p.locals = p.Locals()
	live := []int32{whole.slot}
	for _, part := range slices.Backward(p.order) {
		part.eval, part.live = p.Node(part.node), live
		live = slices.Compact(slices.Sorted(slices.Values(slices.Concat(live, part.reads))))
		live = slices.DeleteFunc(live, func(slot int32) bool { return slot == part.slot })
	}
	return p
}

// varying says for each node whether it rolls or reads a step.
func varying(f *formula.Formula) []bool {
	varies := make([]bool, len(f.Nodes))
	for i, n := range f.Nodes {
		varies[i] = n.Op.IsRoll() || n.Op == formula.OpLocal ||
			slices.ContainsFunc([]int32{n.A, n.B, n.C}, func(operand int32) bool { return operand != formula.None && varies[operand] })
	}
	return varies
}

// A cutter takes the parts out of a formula, and leaves nodes that read their slots.
type cutter struct {
	formula.Formula
	varies []bool
	parts  []*stepPart
	bySlot map[int32]*stepPart
}

func (c *cutter) newSlot() int32 {
	c.Locals++
	return c.Locals - 1
}

// cut makes a part of each step within a node, and of each operand that varies beside another that
// does. It returns what is left of the node.
func (c *cutter) cut(i int32) int32 {
	n := c.Nodes[i]
	if n.Op == formula.OpStep {
		c.add(c.cut(n.A), n.ID)
		return c.cut(n.B)
	}
	operands, varied := []*int32{&n.A, &n.B, &n.C}, 0
	for _, operand := range operands {
		if *operand != formula.None && c.varies[*operand] {
			varied++
		}
	}
	for _, operand := range operands[:eagerOperands(n.Op)] {
		if *operand == formula.None || !c.varies[*operand] {
			continue
		}
		if *operand = c.cut(*operand); varied > 1 && c.Nodes[*operand].Op != formula.OpLocal {
			read := formula.Node{Op: formula.OpLocal, Type: c.Nodes[*operand].Type, A: formula.None, B: formula.None, C: formula.None}
			read.ID = c.add(*operand, c.newSlot()).slot
			*operand, c.Nodes = int32(len(c.Nodes)), append(c.Nodes, read)
		}
	}
	c.Nodes[i] = n
	return i
}

// eagerOperands is how many of an operation's operands, from the first, are evaluated exactly once.
func eagerOperands(op formula.Op) int {
	switch op {
	case formula.OpLookup:
		return 0
	case formula.OpIf, formula.OpAnd, formula.OpOr:
		return 1
	case formula.OpSum:
		return 2
	}
	return 3
}

func (c *cutter) add(node, slot int32) *stepPart {
	part := &stepPart{node: node, slot: slot}
	c.scan(part, node)
	c.parts, c.bySlot[slot] = append(c.parts, part), part
	return part
}

// scan records whether a part rolls within a node, and what it reads there.
func (c *cutter) scan(part *stepPart, i int32) {
	if i == formula.None {
		return
	}
	n := &c.Nodes[i]
	part.rolls = part.rolls || n.Op.IsRoll()
	if read := c.bySlot[n.ID]; n.Op == formula.OpLocal && read != nil && !slices.Contains(part.reads, n.ID) {
		part.reads, read.users = append(part.reads, n.ID), append(read.users, part)
	}
	for _, operand := range [...]int32{n.A, n.B, n.C} {
		c.scan(part, operand)
	}
}

// inOrder makes each roll as late as it can, and all else as early, so that few values wait to be read.
func (c *cutter) inOrder(whole *stepPart) (order []*stepPart) {
	isFree := func(part *stepPart) bool {
		return !part.rolls && !slices.ContainsFunc(part.reads, func(slot int32) bool { return !c.bySlot[slot].ordered })
	}
	var take func(part *stepPart)
	take = func(part *stepPart) {
		for i := 0; i < len(part.reads) && !part.ordered; i++ {
			take(c.bySlot[part.reads[i]])
		}
		if part.ordered {
			return
		}
		part.ordered, order = true, append(order, part)
		for _, user := range part.users {
			if isFree(user) {
				take(user)
			}
		}
	}
	for _, part := range c.parts {
		if isFree(part) {
			take(part)
		}
	}
	for _, part := range append([]*stepPart{whole}, c.parts...) { // a step that nothing reads may still fail
		take(part)
	}
	return order
}

// A partialOutcome is an outcome of the parts so far. Its values are those of the live slots, as a map key.
type partialOutcome struct {
	values string
	odds   float64
}

// find follows the outcomes through all parts.
func (p *stepPlan) find(b *Brancher) (*compound, error) {
	outcomes, live := []partialOutcome{{odds: 1}}, []int32(nil)
	*p.terms = 0
	for _, part := range p.order {
		var err error
		if outcomes, err = p.advance(b, outcomes, live, part); err != nil {
			return nil, err
		}
		live = part.live
	}
	var all results
	for _, o := range outcomes {
		p.load(live, o.values)
		if err := all.add(p.locals[p.value], o.odds); err != nil {
			return nil, err
		}
	}
	return &compound{all.list, *p.terms}, nil
}

func (p *stepPlan) advance(b *Brancher, from []partialOutcome, live []int32, part *stepPart) (to []partialOutcome, err error) {
	index, known := map[string]int{}, map[string][]result{} // the part's results, by what it reads
	before, most := *p.terms, *p.terms
	var k []byte
	for _, o := range from {
		p.load(live, o.values)
		k = p.appendSlots(k[:0], part.reads)
		found, seen := known[string(k)]
		if !seen {
			*p.terms = before
			if found, err = p.follow(b, part.eval); err != nil {
				return nil, err
			}
			known[string(k)], most = found, max(most, *p.terms)
		}
		for _, r := range found {
			p.locals[part.slot] = r.value
			k = p.appendSlots(k[:0], part.live)
			i, seen := index[string(k)]
			if !seen {
				i, to = len(to), append(to, partialOutcome{values: string(k)})
				index[to[i].values] = i
			}
			to[i].odds += float64(o.odds * r.odds)
		}
		if b.Followed += len(found); len(to) > maxUnmerged || b.Followed > MaxOutcomes {
			return nil, ErrInexact
		}
	}
	*p.terms = most
	return to, nil
}

func (p *stepPlan) appendSlots(k []byte, slots []int32) []byte {
	for _, slot := range slots {
		k = appendNumber(k, p.locals[slot])
	}
	return k
}

func (p *stepPlan) load(slots []int32, values string) {
	for i, slot := range slots {
		p.locals[slot] = math.Float64frombits(binary.LittleEndian.Uint64([]byte(values[8*i : 8*i+8])))
	}
}
