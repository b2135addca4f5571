package sim

import (
	"context"
	"errors"
	"slices"

	"gasctl/sim/gas"
)

// A lead is where some outcomes of a move begin: a state, and the rolls that take it to a checkpoint.
// The world cannot be saved in the middle of a move, so it is brought there again by those rolls.
type lead struct {
	from *state
	path gas.Path
	key  string
	p    total
}

// A stepper follows one move. It stops each outcome at the first checkpoint after a new roll, and
// merges those that stop alike, so ten hits of a die in one instant are as few as ten ticks.
type stepper struct {
	*follower
	move    func(*progress) error
	arrive  func(progress, float64) error
	leads   []*lead          // that are still to follow, oldest first
	stopped map[string]*lead // those of them that are at a checkpoint

	// Of the present outcome.
	origin string // the key of its state
	at     progress
	before float64  // the target's harm
	path   gas.Path // by which it stopped
}

// step follows every outcome of a move from each of some states, and lets go of those.
func (f *follower) step(ctx context.Context, from []*state, arrive func(progress, float64) error, move func(*progress) error) error {
	s := stepper{follower: f, move: move, arrive: arrive, stopped: map[string]*lead{}}
	for _, state := range from {
		s.leads = append(s.leads, &lead{from: state, p: state.p})
	}
	f.states -= len(from)
	f.world.OnCheckpoint(s.stops)
	defer f.world.OnCheckpoint(nil)
	for began, done := f.rolls.Followed, 1; len(s.leads) > 0; done++ {
		next := s.leads[0]
		s.leads[0], s.leads = nil, s.leads[1:]
		delete(s.stopped, next.key)
		if err := s.follow(ctx, next); err != nil {
			return err
		}
		// The first few show what the rest would take.
		if each := (f.rolls.Followed - began) / done; done > 20 && f.rolls.Followed+each*len(s.leads) > gas.MaxOutcomes {
			return gas.ErrInexact
		}
	}
	f.spare = append(f.spare, from...)
	return nil
}

func (s *stepper) follow(ctx context.Context, l *lead) error {
	began := s.rolls.Followed
	return s.rolls.EachAfter(ctx, l.path, func() error {
		if err := s.world.Restore(&l.from.snapshot); err != nil {
			return err
		}
		s.origin, s.at, s.before, s.path = l.from.key, l.from.progress, harm(s.target()), nil
		if err := s.move(&s.at); !errors.Is(err, gas.ErrStopped) {
			return err
		}
		return nil
	}, func(p float64) error {
		// Once nothing more can be merged, one long lead shows that the others are far too many.
		if len(s.stopped) >= MaxStates && (s.rolls.Followed-began)*MaxStates > 10*gas.MaxOutcomes {
			return gas.ErrInexact
		}
		if p *= l.p.value(); s.path == nil {
			return s.arrive(s.progress(), p)
		}
		same := s.stopped[string(s.key)]
		if same == nil {
			same = &lead{from: l.from, path: slices.Clone(s.path), key: string(s.key)}
			s.leads, s.stopped[same.key] = append(s.leads, same), same
		}
		same.p.add(p)
		return nil
	})
}

func (s *stepper) progress() progress {
	return progress{now: s.world.Now(), until: s.at.until, damage: s.at.damage + (harm(s.target()) - s.before)}
}

// stops reports whether the present outcome stops at a checkpoint, and if so leaves its path and
// its key. With no room for more leads, it goes on unmerged.
func (s *stepper) stops() bool {
	path, worthKeeping := s.rolls.Path()
	if !worthKeeping || len(s.stopped) >= MaxStates {
		return false
	}
	s.path = path
	s.key = s.appendProgress(s.world.AppendCheckpointKey(s.key[:0], s.origin, s.usualAmount), s.progress())
	return true
}
