package markov

import (
	"context"
	"math"
	"slices"
)

// A Solution says where a chain spends its time.
type Solution struct {
	// LongRun is the share of all steps that start in each state, on average, if the chain runs forever.
	LongRun []float64

	visits []float64 // the mean number, which is right only for transient states
	pivots []pivot
}

// Solve solves a chain.
func Solve(ctx context.Context, c Chain) (*Solution, error) {
	pivots, err := eliminate(ctx, c)
	if err != nil {
		return nil, err
	}
	// arrives ends as the probability of each closed class, at the state that is left of it.
	arrives := make([]float64, len(c))
	arrives[0] = 1
	for _, p := range pivots {
		for _, e := range p.out {
			arrives[e.To] += float64(arrives[p.state] * (e.P / p.leave))
		}
	}
	s := &Solution{visits: make([]float64, len(c)), pivots: pivots}
	for _, p := range slices.Backward(pivots) {
		s.visits[p.state] = (arrives[p.state] + dot(p.in, s.visits)) / p.leave
	}
	s.LongRun = longRun(pivots, arrives)
	return s, nil
}

func dot(edges []Edge, values []float64) (sum float64) {
	for _, e := range edges {
		sum += float64(e.P * values[e.To])
	}
	return sum
}

// longRun finds the stationary distribution of each closed class, and weighs it by the probability of the class.
func longRun(pivots []pivot, arrives []float64) []float64 {
	const tooLarge = 1e50
	shares, class := slices.Repeat([]float64{1}, len(arrives)), make([]int32, len(arrives))
	for state := range class {
		class[state] = int32(state)
	}
	for _, p := range slices.Backward(pivots) {
		share := dot(p.in, shares) / p.leave
		shares[p.state] = share
		for _, e := range p.in {
			if shares[e.To] > 0 {
				class[p.state] = class[e.To]
			}
		}
		for state := 0; share > tooLarge && state < len(class); state++ { // only the ratios within a class matter
			if class[state] == class[p.state] {
				shares[state] /= share
			}
		}
	}
	totals := make([]float64, len(arrives))
	for state, share := range shares {
		totals[class[state]] += share
	}
	for state, share := range shares {
		if share > 0 {
			shares[state] = share / totals[class[state]] * arrives[class[state]]
		}
	}
	return shares
}

// Visits is the mean number of steps that start in a state. It is infinite for a state of a closed class.
func (s *Solution) Visits(state int) float64 {
	if s.LongRun[state] > 0 {
		return math.Inf(1)
	}
	return s.visits[state]
}

// stepsLeft is the mean number of steps from each state to an absorbing one. The chain must have no other closed classes.
func (s *Solution) stepsLeft() []float64 {
	own, left := slices.Repeat([]float64{1}, len(s.visits)), make([]float64, len(s.visits))
	for _, p := range s.pivots {
		for _, e := range p.in {
			own[e.To] += float64(e.P * (own[p.state] / p.leave))
		}
	}
	for _, p := range slices.Backward(s.pivots) {
		left[p.state] = (own[p.state] + dot(p.out, left)) / p.leave
	}
	return left
}
