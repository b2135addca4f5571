package sample

import "gasctl/sim/stats"

// A Pair plays two experiments of one kind on the same rolls, so that most of the noise cancels out
// of their difference. They may be of different games. Sums.Sides holds what each would give alone.
type Pair [2]Experiment

// NewPlayer makes Pair an Experiment.
func (p Pair) NewPlayer(r *Recorder) (*Player, error) {
	r.sides = []*Recorder{{}, {}}
	before, err := p[0].NewPlayer(r.sides[0])
	if err != nil {
		return nil, err
	}
	after, err := p[1].NewPlayer(r.sides[1])
	if err != nil {
		return nil, err
	}
	for i := range before.Metrics {
		r.AddRatios(before.Metrics[i], after.Metrics[i])
	}
	return &Player{pair: p, sides: []*Player{before, after}, Play: func(seed, run uint64) error {
		r.sides[0].run, r.sides[1].run = r.run, r.run
		if err := before.Play(seed, run); err != nil {
			return err
		}
		return after.Play(seed, run)
	}}, nil
}

// Change estimates one of the Metrics of a Pair's second experiment minus that of its first.
func (s *Sums) Change(metric string) (change stats.Estimate, found bool) {
	ratios, found := s.Ratios[metric]
	return s.exactIfDeterministic(ratios.estimate(changeWeights)), found
}
