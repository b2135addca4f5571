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

// A Piece is what one shard has done of one cell: its whole result, or some of its blocks.
type Piece struct {
	Cell   int
	Result *results.Result

	Reporter Reporter
	Blocks   []*sample.Sums
}

// RunShard does one shard's part of the plan. The number of runs must be fixed.
func (p *Plan) RunShard(ctx context.Context, o sample.Options, shard Shard) (pieces []Piece, err error) {
	shared := func(i int) bool {
		_, divides := p.Cells[i].(Divisible)
		return divides && shard.Shares(i, len(p.Cells))
	}
	var cells []int
	for i := range p.Cells {
		if shared(i) || shard.Owns(i) {
			cells = append(cells, i)
		}
	}
	err = sample.Each(ctx, cells, o, func(ctx context.Context, i int, o sample.Options) (Piece, error) {
		if shared(i) {
			return p.playBlocks(ctx, i, o, shard.From(i))
		}
		r, err := p.runCell(ctx, i, o)
		return Piece{Cell: i, Result: r}, err
	}, func(_ int, piece Piece) { pieces = append(pieces, piece) })
	return pieces, err
}

// playBlocks plays the blocks of a cell that a shard owns.
func (p *Plan) playBlocks(ctx context.Context, cell int, o sample.Options, shard Shard) (Piece, error) {
	piece, runs := Piece{Cell: cell, Result: new(results.Result)}, cmp.Or(o.Runs, p.Runs, sample.DefaultRuns)
	var owned []sample.Block
	for i, block := range slices.Collect(sample.Blocks(0, runs)) {
		if shard.Owns(i) {
			owned = append(owned, block)
		}
	}
	experiment, err := p.Cells[cell].Solve(ctx)
	if err == nil {
		sampler := sample.Sampler{Experiment: experiment, Seed: o.Seed, Workers: o.Workers}
		err = sampler.Each(ctx, slices.Values(owned), func(block *sample.Sums) bool {
			piece.Blocks = append(piece.Blocks, block)
			o.ShowProgress(float64(len(piece.Blocks)) / float64(len(owned)))
			return true
		})
	}
	if err != nil {
		return piece, p.explain(cell, err)
	}
	piece.Reporter = p.Cells[cell].(Divisible).Detach(piece.Blocks...)
	p.addOwn(piece.Result, cell)
	return piece, nil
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
	if first.Reporter == nil || sums.Runs == 0 {
		return nil, errPieces
	}
	first.Reporter.Report(first.Result, &sums)
	return first.Result, nil
}
