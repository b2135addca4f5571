package sim

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"gasctl/sim/exact"
	"gasctl/sim/gas"
)

// An outcome is what a follower knows of the one that it is playing.
type outcome struct {
	from   *state
	until  gas.Time   // when its use is no longer followed
	before float64    // the target's harm
	path   exact.Path // by which it has stopped at a checkpoint, if it has
	key    []byte

	found []exit // of the outcomes so far that began at the same junction
}

// step takes some states through one move. It stops each outcome at the first checkpoint after a new
// roll, and merges those that stop alike, so ten hits of a die in one instant are as few as ten ticks.
func (f *follower) step(ctx context.Context, states []*junction) error {
	f.forgetIfFull()
	f.world.merger.OnCheckpoint(&f.rolls, f.stops)
	defer f.world.merger.OnCheckpoint(&f.rolls, nil)
	leaving := make([]float64, len(states)) // all at once, since a miss leads back to where it began
	for i, j := range states {
		leaving[i] = f.leave(j)
	}
	began := f.rolls.Followed
	for done := 0; done < len(states) || len(f.stopped) > 0; done++ {
		var err error
		if done < len(states) {
			err = f.passOn(ctx, states[done], leaving[done])
		} else {
			j := f.stopped[0]
			f.stopped[0], f.stopped = nil, f.stopped[1:]
			err = f.passOn(ctx, j, f.leave(j))
		}
		if err != nil {
			return err
		}
		// The first few show what the rest would take.
		each, rest := (f.rolls.Followed-began)/(done+1), max(0, len(states)-done-1)+len(f.stopped)
		if done >= 20 && f.rolls.Followed+each*rest > exact.MaxOutcomes {
			return exact.ErrInexact
		}
	}
	for i := 0; i < len(states) && !f.remembers; i++ {
		f.spare = append(f.spare, states[i].from)
	}
	return nil
}

// passOn shares a probability out among the exits of a junction.
func (f *follower) passOn(ctx context.Context, j *junction, p float64) error {
	const exitsPerOutcome = 100 // that take about as long
	exits := j.exits
	if exits == nil {
		if err := f.findExits(ctx, j); err != nil {
			return err
		}
		exits = f.found
		f.remember(j, exits)
	} else if f.rolls.Followed += 1 + len(exits)/exitsPerOutcome; f.rolls.Followed > exact.MaxOutcomes {
		return exact.ErrInexact
	}
	for i := range exits {
		e := &exits[i]
		f.reach(e.to)
		e.to.p.add(times(p, e.p.value()))
		e.to.exit = 0
	}
	return ctx.Err()
}

// findExits plays every outcome of a junction as far as the next one.
func (f *follower) findExits(ctx context.Context, j *junction) error {
	began := f.rolls.Followed
	f.from, f.found = j.from, f.found[:0]
	return f.rolls.EachAfter(ctx, j.path, func() error {
		if err := f.world.Restore(&j.from.snapshot); err != nil {
			return err
		}
		f.before, f.path = harm(f.target()), nil
		if err := f.move(); !errors.Is(err, exact.ErrStopped) {
			return err
		}
		return nil
	}, func(p float64) (err error) {
		var to *junction
		switch {
		case f.path != nil:
			to = f.checkpoint()
		case len(f.stopped) >= MaxStates && (f.rolls.Followed-began)*MaxStates > 10*exact.MaxOutcomes:
			return exact.ErrInexact // nothing more can be merged, and the other junctions would take as long
		default:
			if to, err = f.arrive(); err != nil {
				return err
			}
		}
		if f.reach(to); to.exit == 0 {
			f.found = append(f.found, exit{to: to})
			to.exit = len(f.found)
		}
		f.found[to.exit-1].p.add(p)
		return nil
	})
}

func (f *follower) progress() progress {
	return progress{begun: true, left: f.until - f.world.Now(), damage: f.from.damage + (harm(f.target()) - f.before)}
}

// stops reports whether the present outcome stops at a checkpoint, and if so leaves its path and
// its key. With no room for more, it goes on unmerged.
func (f *follower) stops() bool {
	path, worthKeeping := f.rolls.Path()
	if !worthKeeping || len(f.stopped) >= MaxStates {
		return false
	}
	f.path = path
	f.key = f.appendProgress(append(f.key[:0], atCheckpoint), f.from.begun, f.progress())
	f.key = f.world.merger.AppendCheckpointKey(f.key, f.from.key, f.usualAmount)
	return true
}

// The first byte of a key.
const atState, atCheckpoint = 0, 1

// checkpoint gives the junction at which the present outcome has stopped.
func (f *follower) checkpoint() *junction {
	j := f.junctions[string(f.key)]
	if j == nil {
		j = &junction{from: f.from, path: slices.Clone(f.path), key: string(f.key)}
		f.junctions[j.key] = j
	}
	return j
}

// keep gives the junction of the world as it is now.
func (f *follower) keep(at progress) (*junction, error) {
	if err := f.sweepDust(); err != nil {
		return nil, err
	}
	f.key = f.world.AppendKey(f.appendProgress(append(f.key[:0], atState), at.begun, at))
	j := f.junctions[string(f.key)]
	if j == nil {
		if len(f.underWay)+len(f.ready) >= MaxStates {
			return nil, exact.ErrInexact
		}
		s := f.newState()
		f.world.Save(&s.snapshot)
		s.key, s.progress = string(f.key), at
		j = &junction{from: s, key: s.key}
		f.junctions[j.key] = j
	}
	return j, nil
}

// appendProgress adds what a future depends on beside the world's own key.
func (f *follower) appendProgress(key []byte, begun bool, at progress) []byte {
	if !begun { // the use itself is another move than a later instant
		at.left = -1 - at.left
	}
	if key = binary.AppendVarint(key, int64(at.left)); f.cell.readsClock {
		key = binary.AppendVarint(key, int64(f.world.Now()))
	}
	if f.counts {
		key = binary.LittleEndian.AppendUint64(key, roughly(at.damage))
	}
	return key
}
