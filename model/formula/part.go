package formula

// Parts takes a compiled formula apart, so that one of its nodes can be evaluated separately.
type Parts struct {
	path  string
	terms []term

	definition func(variable int32) *Formula
	variables  map[int32]*local
	locals     int
}

// Parts prepares to take the formula apart. Each variable is replaced by its definition, unless that is nil.
func (f *Formula) Parts(definition func(variable int32) *Formula) *Parts {
	p := &Parts{path: f.Path, definition: definition, variables: map[int32]*local{}}
	p.terms = p.tree(f)
	return p
}

// At returns the formula that a node evaluates to, with the steps and variables that it reads.
// It fails if the node reads the counter of a sum that is outside it.
func (p *Parts) At(node int32) (Formula, bool) {
	part, _, ok := flatten(&p.terms[node], p.path)
	return part, ok
}

// Whole returns the formula with its variables inlined.
func (p *Parts) Whole() Formula {
	whole, _ := p.At(int32(len(p.terms) - 1))
	return whole
}

func (p *Parts) tree(f *Formula) []term {
	terms := make([]term, len(f.Nodes))
	locals := make([]*local, f.Locals)
	steps := map[int32]*local{} // by the node of their value
	for _, n := range f.Nodes {
		if n.Op == OpStep || n.Op == OpSum {
			locals[n.ID] = new(local)
		}
		if n.Op == OpStep {
			steps[n.A] = locals[n.ID]
		}
	}
	for i, n := range f.Nodes {
		t := &terms[i]
		t.Node = n
		for j, operand := range [...]int32{n.A, n.B, n.C} {
			if operand != None {
				t.operands[j] = &terms[operand]
			}
		}
		if n.Op == OpLocal || n.Op == OpStep || n.Op == OpSum {
			t.local = locals[n.ID]
		}
		if n.Op == OpVariable {
			if t.local = p.variable(n.ID); t.local != nil {
				t.Op = OpLocal
			}
		}
		if l := steps[int32(i)]; l != nil {
			p.define(l, t)
		}
	}
	return terms
}

func (p *Parts) define(l *local, value *term) *local {
	p.locals++
	l.value, l.order = value, p.locals
	return l
}

func (p *Parts) variable(id int32) *local {
	if _, seen := p.variables[id]; !seen {
		p.variables[id] = nil
		if f := p.definition(id); f != nil {
			terms := p.tree(f)
			p.variables[id] = p.define(new(local), &terms[len(terms)-1])
		}
	}
	return p.variables[id]
}
