// Package sample plays an experiment many times, in parallel, and adds up what it measures.
//
// A run is one play, on the rolls that a seed and the run's number give. Runs count from 1. A block
// is a fixed range of runs, and Sums are the statistics of some runs. Blocks are always added in
// order, so a result is the same to the last bit for any number of workers or machines.
//
// A group is GroupRuns consecutive runs. If a player's world is stratified (gas.World.Stratify), the
// runs of a group balance each other. Groups are always independent, so errors come from the spread
// between them.
package sample

import (
	"context"
	"iter"

	"gasctl/sim/gas"
)

// An Experiment is something that can be played again and again.
type Experiment interface {
	// NewPlayer prepares one worker to play it. The player adds its series to the recorder.
	NewPlayer(*Recorder) (*Player, error)
}

// A Player plays the runs of one worker. Only Play is required.
type Player struct {
	// Play plays one run and sets the value of each series.
	Play func(seed, run uint64) error
	// Deterministic reports whether every run is the same, so that the estimates are exact.
	Deterministic func(seed uint64) bool
	// World is where it rolls. FindExtremes replaces its roller to search for rare outcomes.
	World *gas.World
	// Metrics are the figures that a Pair compares run by run.
	Metrics []Metric

	// Of a Pair.
	pair  Pair
	sides []*Player
}

// A Block is the runs after From, up to and including To.
type Block struct{ From, To int64 }

// Blocks divides runs into blocks. The first ones are small, so that sampling can stop early. Later
// ones are large, so that a hundred million runs are a few thousand blocks.
func Blocks(from, to int64) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for at := from; at < to; {
			size := int64(batchRuns)
			for size < 100*batchRuns && at >= 100*size {
				size *= 10
			}
			block := Block{at, at + min(size-at%size, to-at)}
			if !yield(block) {
				return
			}
			at = block.To
		}
	}
}

// A Sampler plays the runs of an experiment. Its settings must not change once it has begun.
type Sampler struct {
	Experiment Experiment
	Seed       uint64
	Workers    int // 0 is one for each processor

	Sums Sums // of what Until has played

	idle chan *worker // kept between calls, because making a world takes as long as many runs
}

type worker struct {
	player   *Player
	recorder Recorder
}

// Until adds blocks to Sums until it has so many runs, or until enough returns true after a block.
// enough may be nil. A later call goes on where this one stopped.
func (s *Sampler) Until(ctx context.Context, runs int64, enough func(*Sums) bool) error {
	return s.Each(ctx, Blocks(s.Sums.Runs, runs), func(block *Sums) bool {
		s.Sums.Add(block)
		return enough == nil || !enough(&s.Sums)
	})
}

// Each plays blocks and passes the Sums of each to visit, in order, until it returns false. If
// several runs fail, the first error is returned.
func (s *Sampler) Each(ctx context.Context, blocks iter.Seq[Block], visit func(*Sums) bool) error {
	workers := workersFor(s.Workers)
	if s.idle == nil {
		s.idle = make(chan *worker, workers)
	}
	return inOrder(ctx, workers, aheadPerWorker*workers, blocks, func(ctx context.Context, block Block) (sums *Sums, err error) {
		w := new(worker)
		select {
		case w = <-s.idle:
		default:
			if w.player, err = s.Experiment.NewPlayer(&w.recorder); err != nil {
				return nil, err
			}
		}
		if sums, err = s.playBlock(ctx, w.player, &w.recorder, block); err == nil {
			s.idle <- w
		}
		return sums, err
	}, visit)
}

func (s *Sampler) playBlock(ctx context.Context, p *Player, r *Recorder, block Block) (*Sums, error) {
	sums := newSums(block.From, len(p.sides))
	for from := block.From; from < block.To; from += batchRuns {
		runs := int(min(batchRuns, block.To-from))
		for r.run = 0; r.run < runs; r.run++ {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if err := p.Play(s.Seed, uint64(from)+uint64(r.run)+1); err != nil {
				return nil, err
			}
		}
		r.addTo(sums, runs)
	}
	s.inspect(ctx, s.Experiment, p, sums)
	return sums, ctx.Err()
}

// inspect adds what is found out only once for a sample. The first block carries it, so that it does not
// matter which worker or machine plays that.
func (s *Sampler) inspect(ctx context.Context, e Experiment, p *Player, sums *Sums) {
	switch {
	case p.sides != nil:
		for i, side := range p.pair {
			s.inspect(ctx, side, p.sides[i], sums.Sides[i])
		}
		sums.Deterministic = sums.Sides[0].Deterministic && sums.Sides[1].Deterministic
	case sums.From > 0:
	case p.Deterministic != nil && p.Deterministic(s.Seed):
		sums.Deterministic = true
	case p.World != nil: // otherwise a jackpot that never came would leave an error of 0
		sums.Extremes = FindExtremes(ctx, e, uint64(min(50, sums.Runs)))
	}
}
