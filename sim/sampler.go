package sim

import (
	"context"
	"iter"
)

// An Experiment is something that can be played again and again: a Cell, or a Pair of them.
type Experiment interface {
	// player prepares one worker to play it, and to note each run as one side of a record.
	player(into *record, side int) (player, error)
}

type player interface {
	play(seed, run uint64) error
	// metrics are the figures that a Pair compares run by run.
	metrics() []metric
	// certain reports, for each side that it plays, whether nothing is left to chance.
	certain(seed uint64) [2]bool
}

// A Block is the runs after From, up to and including To.
type Block struct{ From, To int64 }

// Blocks parts runs into blocks. The first ones are small, so that sampling can stop early, and
// later ones large, so that a hundred million runs are a few thousand blocks.
func Blocks(from, to int64) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for at := from; at < to; {
			size := int64(pageRuns)
			for size < 100*pageRuns && at >= 100*size {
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

// A Sampler plays the runs of an experiment. Once it has begun, only its Sums may be changed.
type Sampler struct {
	Experiment Experiment
	Seed       uint64
	Workers    int // 0 is one for each processor

	Sums Sums // of what Until has played

	idle chan *hand // kept from call to call, since making a world takes as long as many runs
}

// A hand plays one block at a time.
type hand struct {
	player
	record
}

// Until plays the next blocks and adds them to Sums, until there are so many runs in all or a rule,
// if there is one, says that they are enough. The rule is asked after each block. It may be called again.
func (s *Sampler) Until(ctx context.Context, runs int64, enough func(*Sums) bool) error {
	return s.Each(ctx, Blocks(s.Sums.Runs, runs), func(block *Sums) bool {
		s.Sums.Add(block)
		return enough == nil || !enough(&s.Sums)
	})
}

// Each plays any blocks, and hands over the Sums of each, in order, for as long as visit returns
// true. Of several runs that fail, the error is that of the first.
func (s *Sampler) Each(ctx context.Context, blocks iter.Seq[Block], visit func(*Sums) bool) error {
	workers := workersFor(s.Workers)
	if s.idle == nil {
		s.idle = make(chan *hand, workers)
	}
	return inOrder(ctx, workers, aheadPerWorker*workers, blocks, func(ctx context.Context, block Block) (sums *Sums, err error) {
		h := new(hand)
		select {
		case h = <-s.idle:
		default:
			if h.player, err = s.Experiment.player(&h.record, 0); err != nil {
				return nil, err
			}
		}
		if sums, err = s.playBlock(ctx, h.player, &h.record, block); err == nil {
			s.idle <- h
		}
		return sums, err
	}, visit)
}

func (s *Sampler) playBlock(ctx context.Context, p player, r *record, block Block) (*Sums, error) {
	sums := newSums(block.From)
	for from := block.From; from < block.To; from += pageRuns {
		runs := int(min(pageRuns, block.To-from))
		for r.run = 0; r.run < runs; r.run++ {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if err := p.play(s.Seed, uint64(from)+uint64(r.run)+1); err != nil {
				return nil, err
			}
		}
		r.addTo(sums, runs)
	}
	if block.From == 0 {
		sums.Certain = p.certain(s.Seed)
	}
	if block.From == scoutAt {
		sums.Scouted = scoutBriefly(ctx, s.Experiment)
	}
	return sums, ctx.Err()
}
