package search

import (
	"gasctl/internal/study/fight"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// A measurement is the sampled experiment that gives a ranked candidate its figures against one opponent.
type measurement struct{ fight.Experiment }

func (m measurement) NewPlayer(r *sample.Recorder) (*sample.Player, error) {
	p, err := newWorker(m.Experiment)
	if err != nil {
		return nil, err
	}
	add := func(name string) *sample.Series { return r.Add(sample.Series{Key: sample.Key{Name: name}}) }
	wins, dealt, time, kill := add(winRate), add(damage), add("time"), add(timeToKill)
	r.AddRatios(sample.Metric{Name: dps, Of: dealt, Over: time})
	return &sample.Player{Deterministic: m.IsDeterministic, World: p.fight.World(), Play: func(seed, run uint64) error {
		o, err := p.play(seed, run)
		r.Set(wins, o.wins)
		r.Set(dealt, o.damage)
		r.Set(time, o.time)
		r.Set(kill, o.timeToKill)
		return err
	}}, nil
}

func (m measurement) estimate(figure string, sums *sample.Sums) stats.Estimate {
	switch {
	case figure == winRate && m.Unwinnable():
		return stats.Exactly(0)
	case figure == winRate:
		return sums.Rate(sample.Key{Name: figure})
	case figure == dps:
		return fight.DPS(sums)
	}
	return sums.Mean(sample.Key{Name: figure})
}
