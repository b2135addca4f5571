package markov

import (
	"context"
	"math"
	"slices"

	"gasctl/model/formula"
)

// A Passage is the distribution of the number of steps until a goal. A figure that has no finite value is +Inf.
type Passage struct {
	*Solution
	Probability float64 // that the goal is ever reached
	Certain     bool    // whether every state leads to the goal

	Mean, StdDev, Max float64
	Quantiles         []float64 // the least number of steps whose cumulative probability reaches each share
	Bins              []Bin     // without those that cannot happen; they end when less than 1e-12 of the probability is left

	stepper *stepper // nil if the goal is the start, or is never reached
}

// A Bin is the probability that the first passage takes From to To steps.
type Bin struct {
	From, To      float64
	P, Cumulative float64
}

// singleSteps is the number of steps up to which each has a Bin of its own.
const singleSteps = 1000

// maxSteps is the most steps that a float64 counts exactly, rounded down.
const maxSteps = 1e15

// FirstPassage analyses the way from state 0 to an absorbing state. Every other state must be reachable from state 0.
// The shares, in rising order, are those of the quantiles.
func FirstPassage(ctx context.Context, c Chain, goal int32, shares ...float64) (*Passage, error) {
	solution, err := Solve(ctx, c)
	if err != nil {
		return nil, err
	}
	never := math.Inf(1)
	p := &Passage{Solution: solution, Probability: min(1, solution.LongRun[goal]), Certain: true, Mean: never, StdDev: never, Max: never}
	live := c.leadsTo(goal)
	for _, leads := range live {
		p.Certain = p.Certain && leads
	}
	if p.Certain && p.Probability > 1-1e-9 { // it is less only if some probability has underflowed
		p.Probability = 1
		p.addMoments(c, goal)
	}
	for range shares {
		p.Quantiles = append(p.Quantiles, never)
	}
	switch {
	case goal == 0:
		p.Bins = []Bin{{P: 1, Cumulative: 1}}
		clear(p.Quantiles)
	case p.Probability > 0:
		p.stepper = newStepper(ctx, c, live, goal)
		err = p.addDistribution(p.stepper, shares)
	}
	return p, err
}

// At returns the Bin of one number of steps, wherever that lies among the Bins.
func (p *Passage) At(steps int64) (Bin, error) {
	b := Bin{From: float64(steps), To: float64(steps)}
	if p.stepper == nil || steps == 0 {
		b.Cumulative = formula.Truth(p.Max == 0)
		b.P = formula.Truth(p.Max == 0 && steps == 0)
		return b, nil
	}
	at, next := p.stepper.start(), p.stepper.start()
	var strides []int // the powers of ten that add up to the steps; the last is a single step
	for digits, left := 0, steps-1; left > 0; digits, left = digits+1, left/10 {
		strides = append(slices.Repeat([]int{digits}, int(left%10)), strides...)
	}
	for _, digits := range append(strides, 0) {
		if err := p.stepper.advance(next, at, digits); err != nil {
			return b, err
		}
		at, next = next, at
	}
	b.P, b.Cumulative = at.arrived, min(at.cumulative, p.Probability)
	return b, nil
}

func (p *Passage) addMoments(c Chain, goal int32) {
	left := p.stepsLeft()
	p.Mean = left[0]
	// Each step changes the expected total by 1 + left[next] - left[state]. These changes are uncorrelated, so their
	// squares add up to the variance. Unlike the mean square minus the squared mean, this does not cancel.
	variance := 0.0
	for state, edges := range c {
		for i := 0; i < len(edges) && len(edges) > 1; i++ {
			change := 1 + (left[edges[i].To] - left[state])
			variance += float64(p.visits[state] * edges[i].P * change * change)
		}
	}
	p.StdDev = math.Sqrt(variance)
	if order := c.topologicalOrder(); len(order) == len(c) {
		longest := make([]float64, len(c))
		for _, state := range order {
			for _, e := range c[state] {
				longest[e.To] = max(longest[e.To], longest[state]+1)
			}
		}
		if p.Max = longest[goal]; formula.Snap(p.Mean) == p.Max && p.StdDev < formula.Epsilon*p.Max {
			p.StdDev = 0
		}
	}
}

// addDistribution goes step by step up to singleSteps, and then in bins of 100 steps up to 10,000, of 1,000
// steps up to 100,000, and so on.
func (p *Passage) addDistribution(s *stepper, shares []float64) error {
	at, next, steps, digits, found := s.start(), s.start(), 0.0, 0, 0
	for steps < maxSteps {
		if steps >= singleSteps && steps >= math.Pow10(digits+2) {
			digits = max(2, digits+1)
		}
		if err := s.advance(next, at, digits); err != nil {
			return err
		}
		for ; found < len(shares) && p.reaches(next, shares[found]); found++ {
			within, err := p.stepsToReach(s, at, digits, shares[found])
			if err != nil {
				return err
			}
			p.Quantiles[found] = steps + within
		}
		width := math.Pow10(digits)
		if steps += width; next.arrived > 0 {
			p.Bins = append(p.Bins, Bin{steps - width + 1, steps, next.arrived, min(next.cumulative, p.Probability)})
		}
		at, next = next, at
		if at.remaining == 0 || at.remaining < formula.Epsilon*p.Probability && p.Max > singleSteps {
			break
		}
	}
	if at.remaining == 0 && len(p.Bins) > 0 {
		p.Bins[len(p.Bins)-1].Cumulative = p.Probability
	}
	return nil
}

// reaches allows for rounding errors, unless the share is the limit that the cumulative probability only approaches.
func (p *Passage) reaches(at *distribution, share float64) bool {
	const slack = formula.Epsilon / 100
	return at.cumulative >= share-slack && (p.Probability > share+formula.Epsilon || at.remaining == 0)
}

// stepsToReach finds the step in a bin at which a share is reached, one decimal digit at a time.
func (p *Passage) stepsToReach(s *stepper, from *distribution, digits int, share float64) (steps float64, _ error) {
	at, next := from.clone(), from.clone()
	for digits--; digits >= 0; digits-- {
		for range 9 {
			if err := s.advance(next, at, digits); err != nil {
				return 0, err
			}
			if p.reaches(next, share) {
				break
			}
			at, next, steps = next, at, steps+math.Pow10(digits)
		}
	}
	return steps + 1, nil
}
