package damage

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/stats"
)

// An outcome is what the solver knows of the one that it is playing.
type outcome struct {
	from   *state
	until  gas.Time   // when its use is no longer followed
	before float64    // the target's harm
	path   exact.Path // the rolls that led it to a checkpoint; nil if it has not stopped at one
	key    []byte

	found []edge // of the outcomes so far that began at the same node
}

// step takes some states through one move. Each outcome stops at the first checkpoint after a new roll,
// where equal ones merge. So ten hits of a die in one instant cost no more than ten ticks.
func (v *solver) step(ctx context.Context, states []*node) error {
	v.forgetIfFull()
	v.world.Merger.OnCheckpoint(&v.rolls, v.stops)
	defer v.world.Merger.OnCheckpoint(&v.rolls, nil)
	leaving := make([]float64, len(states)) // taken first, because a miss leads back to the same state
	for i, j := range states {
		leaving[i] = v.dequeue(j)
	}
	began := v.rolls.Followed
	for done := 0; done < len(states) || len(v.stopped) > 0; done++ {
		var err error
		if done < len(states) {
			err = v.propagate(ctx, states[done], leaving[done])
		} else {
			j := v.stopped[0]
			v.stopped[0], v.stopped = nil, v.stopped[1:]
			err = v.propagate(ctx, j, v.dequeue(j))
		}
		if err != nil {
			return err
		}
		// Give up early if the cost of the first nodes shows that the rest would pass the limit.
		each, rest := (v.rolls.Followed-began)/(done+1), max(0, len(states)-done-1)+len(v.stopped)
		if done >= 20 && v.rolls.Followed+each*rest > exact.MaxOutcomes {
			return exact.ErrInexact
		}
	}
	for i := 0; i < len(states) && !v.caches; i++ {
		v.spare = append(v.spare, states[i].from)
	}
	return nil
}

// propagate divides a probability among the edges of a node.
func (v *solver) propagate(ctx context.Context, j *node, p float64) error {
	const edgesPerOutcome = 100 // following so many cached edges takes as long as playing one outcome
	edges := j.edges
	if edges == nil {
		if err := v.findEdges(ctx, j); err != nil {
			return err
		}
		edges = v.found
		v.cache(j, edges)
	} else if v.rolls.Followed += 1 + len(edges)/edgesPerOutcome; v.rolls.Followed > exact.MaxOutcomes {
		return exact.ErrInexact
	}
	for i := range edges {
		e := &edges[i]
		v.enqueue(e.to)
		e.to.p.Add(stats.Mul(p, e.p.Value()))
		e.to.edge = 0
	}
	return ctx.Err()
}

// findEdges plays every outcome of a node as far as the next one.
func (v *solver) findEdges(ctx context.Context, j *node) error {
	began := v.rolls.Followed
	v.from, v.found = j.from, v.found[:0]
	return v.rolls.EachAfter(ctx, j.path, func() error {
		if err := v.world.Restore(&j.from.snapshot); err != nil {
			return err
		}
		v.before, v.path = harm(v.target()), nil
		if err := v.move(); !errors.Is(err, exact.ErrStopped) {
			return err
		}
		return nil
	}, func(p float64) (err error) {
		var to *node
		switch {
		case v.path != nil:
			to = v.checkpoint()
		case len(v.stopped) >= maxStates && (v.rolls.Followed-began)*maxStates > 10*exact.MaxOutcomes:
			return exact.ErrInexact // nothing more can be merged, and the other nodes would take as long
		default:
			if to, err = v.arrive(); err != nil {
				return err
			}
		}
		if v.enqueue(to); to.edge == 0 {
			v.found = append(v.found, edge{to: to})
			to.edge = len(v.found)
		}
		v.found[to.edge-1].p.Add(p)
		return nil
	})
}

func (v *solver) progress() progress {
	return progress{begun: true, left: v.until - v.world.Now(), damage: v.from.damage + (harm(v.target()) - v.before)}
}

// stops reports whether the current outcome stops at a checkpoint, and if so sets its path and key.
// If there is no room for another node, it goes on without merging.
func (v *solver) stops() bool {
	path, worthKeeping := v.rolls.Path()
	if !worthKeeping || len(v.stopped) >= maxStates {
		return false
	}
	v.path = path
	v.key = v.appendProgress(append(v.key[:0], atCheckpoint), v.from.begun, v.progress())
	v.key = v.world.Merger.AppendCheckpointKey(v.key, v.from.key, v.canonicalAmount)
	return true
}

// The first byte of a key.
const atState, atCheckpoint = 0, 1

// checkpoint returns the node at which the current outcome has stopped.
func (v *solver) checkpoint() *node {
	j := v.nodes[string(v.key)]
	if j == nil {
		j = &node{from: v.from, path: slices.Clone(v.path), key: string(v.key)}
		v.nodes[j.key] = j
	}
	return j
}

// keep returns the node for the world as it is now.
func (v *solver) keep(at progress) (*node, error) {
	if err := v.roundPools(); err != nil {
		return nil, err
	}
	v.key = v.world.AppendKey(v.appendProgress(append(v.key[:0], atState), at.begun, at))
	j := v.nodes[string(v.key)]
	if j == nil {
		if len(v.underWay)+len(v.ready) >= maxStates {
			return nil, exact.ErrInexact
		}
		s := v.newState()
		v.world.Save(&s.snapshot)
		s.key, s.progress = string(v.key), at
		j = &node{from: s, key: s.key}
		v.nodes[j.key] = j
	}
	return j, nil
}

// appendProgress adds to a key what the future depends on, apart from the world's own state.
func (v *solver) appendProgress(key []byte, begun bool, at progress) []byte {
	if !begun { // tells the use itself from a later instant with the same time left
		at.left = -1 - at.left
	}
	if key = binary.AppendVarint(key, int64(at.left)); v.cell.readsClock() {
		key = binary.AppendVarint(key, int64(v.world.Now()))
	}
	if v.counts {
		key = binary.LittleEndian.AppendUint64(key, stats.RoundedBits(at.damage))
	}
	return key
}
