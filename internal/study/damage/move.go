package damage

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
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
func (s *solver) step(ctx context.Context, states []*node) error {
	s.forgetIfFull()
	s.world.Merger.OnCheckpoint(&s.rolls, s.stops)
	defer s.world.Merger.OnCheckpoint(&s.rolls, nil)
	leaving := make([]float64, len(states)) // taken first, because a miss leads back to the same state
	for i, n := range states {
		leaving[i] = s.dequeue(n)
	}
	began := s.rolls.Followed
	for done := 0; done < len(states) || len(s.stopped) > 0; done++ {
		var err error
		if done < len(states) {
			err = s.propagate(ctx, states[done], leaving[done])
		} else {
			n := s.stopped[0]
			s.stopped[0], s.stopped = nil, s.stopped[1:]
			err = s.propagate(ctx, n, s.dequeue(n))
		}
		if err != nil {
			return err
		}
		// Give up early if the cost of the first nodes shows that the rest would pass the limit.
		each, rest := (s.rolls.Followed-began)/(done+1), max(0, len(states)-done-1)+len(s.stopped)
		if done >= 20 && s.rolls.Followed+each*rest > exact.MaxOutcomes {
			return exact.ErrInexact
		}
	}
	for i := 0; i < len(states) && !s.caches; i++ {
		s.spare = append(s.spare, states[i].from)
	}
	return nil
}

// propagate divides a probability among the edges of a node.
func (s *solver) propagate(ctx context.Context, n *node, p float64) error {
	const edgesPerOutcome = 100 // following so many cached edges takes as long as playing one outcome
	edges := n.edges
	if edges == nil {
		if err := s.findEdges(ctx, n); err != nil {
			return err
		}
		edges = s.found
		s.cache(n, edges)
	} else if s.rolls.Followed += 1 + len(edges)/edgesPerOutcome; s.rolls.Followed > exact.MaxOutcomes {
		return exact.ErrInexact
	}
	for i := range edges {
		e := &edges[i]
		s.enqueue(e.to)
		e.to.p.Add(stats.Mul(p, e.p.Value()))
		e.to.edge = 0
	}
	return ctx.Err()
}

// findEdges plays every outcome of a node as far as the next one.
func (s *solver) findEdges(ctx context.Context, n *node) error {
	began := s.rolls.Followed
	s.from, s.found = n.from, s.found[:0]
	return s.rolls.EachAfter(ctx, n.path, func() error {
		if err := s.world.Restore(&n.from.snapshot); err != nil {
			return err
		}
		s.before, s.path = totalDamage(s.target()), nil
		if err := s.move(); !errors.Is(err, exact.ErrStopped) {
			return err
		}
		return nil
	}, func(p float64) (err error) {
		var to *node
		switch {
		case s.path != nil:
			to = s.checkpoint()
		case len(s.stopped) >= maxStates && (s.rolls.Followed-began)*maxStates > 10*exact.MaxOutcomes:
			return exact.ErrInexact // nothing more can be merged, and the other nodes would take as long
		default:
			if to, err = s.arrive(); err != nil {
				return err
			}
		}
		if s.enqueue(to); to.edge == 0 {
			s.found = append(s.found, edge{to: to})
			to.edge = len(s.found)
		}
		s.found[to.edge-1].p.Add(p)
		return nil
	})
}

func (s *solver) progress() progress {
	return progress{begun: true, left: s.until - s.world.Now(), damage: s.from.damage + (totalDamage(s.target()) - s.before)}
}

// stops reports whether the current outcome stops at a checkpoint, and if so sets its path and key.
// If there is no room for another node, it goes on without merging.
func (s *solver) stops() bool {
	path, worthKeeping := s.rolls.Path()
	if !worthKeeping || len(s.stopped) >= maxStates {
		return false
	}
	s.path = path
	s.key = s.appendProgress(append(s.key[:0], atCheckpoint), s.from.begun, s.progress())
	s.key = s.world.Merger.AppendCheckpointKey(s.key, s.from.key, s.canonicalAmount)
	return true
}

// The first byte of a key.
const atState, atCheckpoint = 0, 1

// checkpoint returns the node at which the current outcome has stopped.
func (s *solver) checkpoint() *node {
	n := s.nodes[string(s.key)]
	if n == nil {
		n = &node{from: s.from, path: slices.Clone(s.path), key: string(s.key)}
		s.nodes[n.key] = n
	}
	return n
}

// keep returns the node for the world as it is now.
func (s *solver) keep(at progress) (*node, error) {
	if err := s.roundPools(); err != nil {
		return nil, err
	}
	s.key = s.world.AppendKey(s.appendProgress(append(s.key[:0], atState), at.begun, at))
	n := s.nodes[string(s.key)]
	if n == nil {
		if len(s.underWay)+len(s.ready) >= maxStates {
			return nil, exact.ErrInexact
		}
		saved := s.newState()
		s.world.Save(&saved.snapshot)
		saved.key, saved.progress = string(s.key), at
		n = &node{from: saved, key: saved.key}
		s.nodes[n.key] = n
	}
	return n, nil
}

// appendProgress adds to a key what the future depends on, apart from the world's own state.
func (s *solver) appendProgress(key []byte, begun bool, at progress) []byte {
	if !begun { // tells the use itself from a later instant with the same time left
		at.left = -1 - at.left
	}
	if key = binary.AppendVarint(key, int64(at.left)); s.cell.readsClock() {
		key = binary.AppendVarint(key, int64(s.world.Now()))
	}
	if s.counts {
		key = binary.LittleEndian.AppendUint64(key, stats.RoundedBits(at.damage))
	}
	return key
}

// roundPools gives pools that differ only by rounding error the same amount. Otherwise the same hits
// in another order would leave another state.
func (s *solver) roundPools() error {
	for _, u := range s.world.Units() {
		for _, pool := range s.pools {
			amount, err := u.Value(pool)
			if err != nil {
				return err
			}
			if stats.IsWhole(amount) {
				continue
			}
			size, err := u.Value(s.cell.game.Attributes[pool].Pool)
			if canonical := s.canonicalAmount(amount, size); err == nil && canonical != amount {
				err = u.SetBase(pool, canonical)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// canonicalAmount returns the first amount that was seen within about 2^-44 of the size of the pool.
func (s *solver) canonicalAmount(amount, size float64) float64 {
	if stats.IsWhole(amount) {
		return amount
	}
	_, exponent := math.Frexp(size)
	step := math.Ldexp(1, exponent-44)
	rounded := math.Round(amount/step) * step
	if stats.IsWhole(rounded) && step < 1.0/(1<<20) {
		return rounded
	}
	canonical, seen := s.canonical[rounded]
	if !seen {
		canonical, s.canonical[rounded] = amount, amount
	}
	if math.Abs(canonical-amount) > step { // it was seen in a far greater pool
		return amount
	}
	return canonical
}
