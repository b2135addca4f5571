package odds

import (
	"errors"

	"gasctl/sim/inventory"
	"gasctl/sim/markov"
)

// A NoLongRunError means that the rolls of a table lead to more than MaxStates states.
type NoLongRunError struct {
	Counter string // the one with the most values
}

func (e *NoLongRunError) Error() string { return e.Counter + " has too many values" }

// LongRun returns the yield of one roll, averaged over endless rolls from a state.
func (s *Solver) LongRun(t *inventory.Table, from State) (Yield, error) {
	var chain markov.Chain
	var yields []Yield
	states, indexes := []State{from}, map[State]int32{from: 0}
	for len(chain) < len(states) {
		if len(states) > MaxStates {
			return nil, &NoLongRunError{s.mostVaried(states)}
		}
		ends, err := s.roll(t, states[len(chain)], inventory.Unlimited)
		if err != nil {
			return nil, err
		}
		var edges []markov.Edge
		var yield Yield
		for _, end := range ends {
			if _, seen := indexes[end.state]; !seen {
				indexes[end.state], states = int32(len(states)), append(states, end.state)
			}
			edges, yield = append(edges, markov.Edge{To: indexes[end.state], P: end.p}), append(yield, end.yield...)
		}
		chain, yields = append(chain, edges), append(yields, yield.Merge())
	}
	solution, err := markov.Solve(s.ctx, chain)
	if errors.Is(err, markov.ErrTooLarge) {
		return nil, ErrTooLarge
	} else if err != nil {
		return nil, err
	}
	var mean outcomes
	mean.add(key{}, 0)
	for state, share := range solution.LongRun {
		if share > 0 {
			mean.addScaled(key{}, &outcome{yield: yields[state]}, share)
		}
	}
	return mean.done()[0].yield, nil
}

func (s *Solver) mostVaried(states []State) (name string) {
	most := 0
	for slot, rule := range s.Rules[:len(s.counters.Names())] {
		seen := map[float64]bool{}
		for i := 0; i < len(states) && !rule.Unread; i++ {
			seen[s.Values(states[i])[slot]] = true
		}
		if len(seen) > most {
			most, name = len(seen), s.counters.Names()[slot]
		}
	}
	return name
}
