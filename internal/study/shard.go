package study

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gasctl/internal/results"
	"gasctl/sim/sample"
)

// A Shard is one of several machines that share some tasks. Its Index counts from 1.
type Shard struct{ Index, Count int }

// Owns reports whether a task, counted from 0, goes to the shard in a round-robin.
func (s Shard) Owns(task int) bool { return task%s.Count == s.Index-1 }

// Shares reports whether a task is in the last, incomplete round. All shards do a part of such a
// task, if it can be divided.
func (s Shard) Shares(task, of int) bool { return s.Count > 1 && task >= of-of%s.Count }

// From rotates the shards for the parts of a task, so that the first shard does not get the first
// part of every task.
func (s Shard) From(task int) Shard {
	return Shard{Index: (s.Index-1+s.Count-task%s.Count)%s.Count + 1, Count: s.Count}
}

// Within returns the shard's place among those that work on a task, and whether it is one of them. Each
// shard gets only one task of the last, incomplete round. That suits tasks whose parts all repeat some work.
func (s Shard) Within(task, of int) (_ Shard, works bool) {
	if !s.Shares(task, of) {
		return Shard{Index: 1, Count: 1}, s.Owns(task)
	}
	left, place := of%s.Count, task%s.Count
	return Shard{Index: (s.Index-1)/left + 1, Count: (s.Count-1-place)/left + 1}, (s.Index-1)%left == place
}

// A Piece is what one shard has done of one cell: its whole result, some of its blocks, or a Part.
type Piece struct {
	Cell   int
	Result *results.Result

	Reporter Reporter
	Blocks   []*sample.Sums
}

// RunShard does one shard's part of the plan. The number of runs must be fixed, unless the cells are Adaptive.
func (p *Plan) RunShard(ctx context.Context, o sample.Options, shard Shard) (pieces []Piece, err error) {
	type task struct {
		cell  int
		shard Shard // among those that work on the cell
	}
	var tasks []task
	for i, cell := range p.Cells {
		among, works := Shard{Index: 1, Count: 1}, shard.Owns(i)
		if _, adapts := cell.(Adaptive); adapts {
			among, works = shard.Within(i, len(p.Cells))
		} else if _, divides := cell.(Divisible); divides && shard.Shares(i, len(p.Cells)) {
			among, works = shard.From(i), true
		}
		if works {
			tasks = append(tasks, task{i, among})
		}
	}
	err = sample.Each(ctx, tasks, o, func(ctx context.Context, t task, o sample.Options) (Piece, error) {
		if t.shard.Count == 1 {
			r, err := p.runCell(ctx, t.cell, o)
			return Piece{Cell: t.cell, Result: r}, err
		}
		piece, fill := Piece{Cell: t.cell, Result: new(results.Result)}, playBlocks
		if _, adapts := p.Cells[t.cell].(Adaptive); adapts {
			fill = solvePart
		} else {
			o.Runs = cmp.Or(o.Runs, p.Runs, sample.DefaultRuns)
		}
		if err := fill(ctx, &piece, p.Cells[t.cell], o, t.shard); err != nil {
			return piece, p.explain(t.cell, err)
		}
		p.addPlanParts(piece.Result, t.cell)
		return piece, nil
	}, func(_ task, piece Piece) { pieces = append(pieces, piece) })
	return pieces, err
}

// solvePart does a shard's part of an Adaptive cell.
func solvePart(ctx context.Context, piece *Piece, cell Cell, o sample.Options, shard Shard) (err error) {
	adaptive := cell.(Adaptive)
	adaptive.SetSampling(o)
	piece.Reporter, err = adaptive.SolvePart(ctx, shard)
	return err
}

// playBlocks plays the blocks of a Divisible cell that a shard owns.
func playBlocks(ctx context.Context, piece *Piece, cell Cell, o sample.Options, shard Shard) error {
	var owned []sample.Block
	for i, block := range slices.Collect(sample.Blocks(0, o.Runs)) {
		if shard.Owns(i) {
			owned = append(owned, block)
		}
	}
	experiment, err := cell.Solve(ctx)
	if err != nil {
		return err
	}
	sampler := sample.Sampler{Experiment: experiment, Seed: o.Seed, Workers: o.Workers}
	err = sampler.Each(ctx, slices.Values(owned), func(block *sample.Sums) bool {
		piece.Blocks = append(piece.Blocks, block)
		o.ShowProgress(float64(len(piece.Blocks)) / float64(len(owned)))
		return true
	})
	if err == nil {
		piece.Reporter = cell.(Divisible).Detach(piece.Blocks...)
	}
	return err
}

var errPieces = errors.New("the parts of a study do not fit together")

// Join returns the result of one cell from the pieces of all shards. It adds the blocks in the order
// that one machine would, so the result is the same to the last bit.
func Join(pieces []Piece) (*results.Result, error) {
	first := pieces[0]
	if len(pieces) == 1 && first.Reporter == nil {
		return first.Result, nil
	}
	var blocks []*sample.Sums
	for _, piece := range pieces {
		if merger, is := first.Reporter.(Merger); is {
			merger.Merge(piece.Reporter)
		}
		blocks = append(blocks, piece.Blocks...)
	}
	slices.SortFunc(blocks, func(a, b *sample.Sums) int { return cmp.Compare(a.From, b.From) })
	var sums sample.Sums
	for _, block := range blocks {
		if block.From != sums.Runs || block.Runs <= 0 {
			return nil, errPieces
		}
		sums.Add(block)
	}
	complete := first.Reporter != nil && sums.Runs > 0
	if part, is := first.Reporter.(Part); is {
		complete = part.IsComplete()
	}
	if !complete {
		return nil, errPieces
	}
	first.Reporter.Report(first.Result, &sums)
	return first.Result, nil
}
