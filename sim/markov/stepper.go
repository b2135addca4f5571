package markov

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// maxStepWork limits the edges that a stepper follows. A multiplication in a dense matrix counts as a part of one.
const (
	maxStepWork   = 2e10
	denseDiscount = 4
	maxPowerSize  = 1500 // states
)

// A distribution is the probability of each state of a chain after some steps.
type distribution struct {
	mass       []float64 // of each state from which the goal can still be reached, then of the goal and of the dead end, in the last advance
	arrived    float64   // at the goal, in the last advance
	cumulative float64   // at the goal, in all
	remaining  float64
}

func (p *distribution) clone() *distribution {
	copied := *p
	copied.mass = slices.Clone(p.mass)
	return &copied
}

// A stepper moves a distribution on by a power of ten steps, in the cheapest of three ways: edge by edge,
// with a power of the dense matrix, or by scaling a distribution whose shape no longer changes.
type stepper struct {
	ctx    context.Context
	n      int     // the states that lead to the goal; state n is the goal, and state n+1 stands for all that do not lead to it
	starts []int32 // of each state's edges
	edges  []Edge
	powers []*mat.Dense // the matrix to the power of 1, 10, 100 and so on
	spare  []float64
	work   float64
}

func newStepper(ctx context.Context, c Chain, live []bool, goal int32) *stepper {
	s, index := &stepper{ctx: ctx, starts: []int32{0}, edges: make([]Edge, 0, c.edgeCount())}, make([]int32, len(c))
	for state := range c {
		if live[state] && state != int(goal) {
			index[state] = int32(s.n)
			s.n++
		}
	}
	index[goal] = int32(s.n)
	for state, edges := range c {
		if !live[state] || state == int(goal) {
			continue
		}
		for _, e := range edges {
			if !live[e.To] {
				index[e.To] = int32(s.n + 1)
			}
			s.edges = append(s.edges, Edge{index[e.To], e.P})
		}
		s.starts = append(s.starts, int32(len(s.edges)))
	}
	s.spare = make([]float64, s.n+2)
	return s
}

func (s *stepper) start() *distribution {
	p := &distribution{mass: make([]float64, s.n+2), remaining: 1}
	p.mass[0] = 1
	return p
}

// advance sets `to` to the distribution that comes 10^digits steps after `from`.
func (s *stepper) advance(to, from *distribution, digits int) error {
	steps, size := math.Pow10(digits), float64(s.n+2)
	const binsPerPower = 90
	from.mass[s.n], from.mass[s.n+1] = 0, 0
	sparseWork, denseWork := steps*float64(len(s.edges)), 4*float64(max(0, digits+1-len(s.powers)))*size*size*size/denseDiscount
	switch {
	case digits == 0, from.remaining == 0:
		s.step(to.mass, from.mass)
	case s.scaleIfStationary(to.mass, from.mass, steps):
	case s.n <= maxPowerSize && denseWork+binsPerPower*size*size < binsPerPower*sparseWork:
		if s.work += denseWork; s.work > maxStepWork {
			return ErrTooLarge
		}
		mat.NewVecDense(s.n+2, to.mass).MulVec(s.power(digits).T(), mat.NewVecDense(s.n+2, from.mass))
	default:
		if s.work += sparseWork; s.work > maxStepWork {
			return ErrTooLarge
		}
		copy(to.mass, from.mass)
		for i := 0.0; i < steps && s.ctx.Err() == nil; i++ {
			s.step(s.spare, to.mass)
			s.spare, to.mass = to.mass, s.spare
		}
	}
	to.arrived, to.remaining = to.mass[s.n], floats.Sum(to.mass[:s.n])
	to.cumulative = from.cumulative + to.arrived
	return s.ctx.Err()
}

func (s *stepper) step(to, from []float64) {
	clear(to[:s.n])
	copy(to[s.n:], from[s.n:])
	for state, mass := range from[:s.n] {
		if mass > negligible {
			for _, e := range s.edges[s.starts[state]:s.starts[state+1]] {
				to[e.To] += float64(mass * e.P)
			}
		}
	}
}

// scaleIfStationary advances a distribution if it is quasi-stationary: one step makes the mass of every state
// smaller by the same factor. From then on the first passage is geometric.
func (s *stepper) scaleIfStationary(to, from []float64, steps float64) bool {
	s.step(to, from)
	absorbed := to[s.n] + to[s.n+1]
	rate := absorbed / floats.Sum(from[:s.n])
	tolerance := min(1e-14, rate*1e-6)
	for state, mass := range from[:s.n] {
		if !(rate > 0 && math.Abs(to[state]-float64(mass*(1-rate))) <= tolerance*mass) {
			return false
		}
	}
	exponent := steps * math.Log1p(-min(rate, 1))
	floats.ScaleTo(to[:s.n], math.Exp(exponent), from[:s.n])
	floats.Scale(-math.Expm1(exponent)/rate, to[s.n:])
	return true
}

// power returns the matrix of 10^digits steps.
func (s *stepper) power(digits int) *mat.Dense {
	if s.powers == nil {
		m := mat.NewDense(s.n+2, s.n+2, nil)
		for state := range s.n {
			for _, e := range s.edges[s.starts[state]:s.starts[state+1]] {
				m.RawRowView(state)[e.To] += e.P
			}
		}
		m.Set(s.n, s.n, 1)
		m.Set(s.n+1, s.n+1, 1)
		s.powers = append(s.powers, m)
	}
	for len(s.powers) <= digits {
		m := new(mat.Dense)
		m.Pow(s.powers[len(s.powers)-1], 10)
		for state := range s.n { // a row that adds up to 1 + 1e-16 would otherwise grow with every power
			row := m.RawRowView(state)
			floats.Scale(1/floats.SumCompensated(row), row)
			for i, x := range row {
				if x < 1e-100 { // products of such numbers would be subnormal, which is very slow
					row[i] = 0
				}
			}
		}
		s.powers = append(s.powers, m)
	}
	return s.powers[digits]
}
