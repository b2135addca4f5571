package gas

import (
	"math"

	"gasctl/model/formula"
	"gasctl/sim/internal/random"
)

// A Roller decides rolls in place of the world's seeded streams. Its arguments have been checked,
// and it is asked only where there is more than one outcome.
type Roller interface {
	Chance(p float64) bool            // 0 < p < 1
	RandInt(low, high int64) float64  // both ends included
	Dice(count, sides int64) float64  // their sum
	Random(low, high float64) float64 // continuous
}

// A FixedRoll gives every roll the outcome at one share of its range.
type FixedRoll float64

// The fixed rolls. With MeanRoll, a chance holds if it is at least a half.
const (
	MinRoll  FixedRoll = 0
	MeanRoll FixedRoll = 0.5
	MaxRoll  FixedRoll = 1
)

// Chance implements Roller.
func (r FixedRoll) Chance(p float64) bool { return p >= 1-float64(r) }

// RandInt implements Roller.
func (r FixedRoll) RandInt(low, high int64) float64 { return r.Random(float64(low), float64(high)) }

// Dice implements Roller.
func (r FixedRoll) Dice(count, sides int64) float64 { return r.RandInt(count, count*sides) }

// Random implements Roller.
func (r FixedRoll) Random(low, high float64) float64 {
	return float64(low*(1-float64(r))) + float64(high*float64(r))
}

// SetRoller hands every roll to a roller, or with nil back to the seeded streams.
func (w *World) SetRoller(roller Roller) { w.random.roller = roller }

// Roller is the roller that was set, or nil.
func (w *World) Roller() Roller { return w.random.roller }

// Seed starts the streams anew, for one run. Each roll that is written has a stream for each
// place in the line-up, which depends on nothing but the seed, the run and the roll's path.
// A new world has seed 1 and run 0.
func (w *World) Seed(seed, run uint64) {
	w.random.Source = random.Independent(seed, run)
	if w.random.stratified {
		w.random.Source = random.Stratified(seed, run)
	}
	clear(w.nobody.streams)
	for _, u := range w.units {
		clear(u.streams)
	}
	for _, in := range w.instances.all {
		if in.live && in.source.removed {
			clear(in.source.streams)
		}
	}
}

// Stratify makes every later Seed give stratified rolls, for sampling. Each run is still fair, but runs
// 1 to 100 of a seed share out the lucky and unlucky rolls evenly, and so do runs 101 to 200, and so on.
// A mean over them is far more precise. A server must not call it, because one match would then tell
// something about another.
func (w *World) Stratify() { w.random.stratified = true }

type stream = random.Stream

// randomness is where a world's rolls come from.
type randomness struct {
	random.Source
	roller     Roller // or nil, for the streams
	stratified bool
	drew       bool           // whether any stream has been seeded since this was cleared
	index      map[uint64]int // of each roll that has been linked, by its key
}

// A roll is a linked node that rolls. It draws from its stream even if the outcome is certain, so
// that two versions of a game stay in step.
type roll struct {
	*operation
	random *randomness
	key    uint64
	index  int
}

func (state *randomness) newRoll(o *operation, key uint64) *roll {
	if _, linked := state.index[key]; !linked {
		put(&state.index, key, len(state.index))
	}
	return &roll{o, state, key, state.index[key]}
}

func (l *linker) roll(i int32, n *formula.Node) func(*frame) float64 {
	r := l.w.random.newRoll(l.operation(i, n), n.Stream)
	switch n.Op {
	case formula.OpChance:
		return r.chance()
	case formula.OpRandom:
		return r.uniform()
	case formula.OpRandInt:
		return r.randInt
	}
	return r.dice
}

// stream returns the roll's stream for a unit, and seeds it if this is its first draw of the run.
func (r *roll) stream(u *Unit) *stream {
	if s := u.stream(r.index); s != nil {
		return s
	}
	return r.seed(u)
}

// stream is nil if it has not been seeded in this run.
func (u *Unit) stream(index int) *stream {
	if uint(index) < uint(len(u.streams)) && u.streams[index].Started() {
		return &u.streams[index]
	}
	return nil
}

// fraction draws a number from 0 up to 1 for a unit.
func (r *roll) fraction(u *Unit) float64 {
	s := u.stream(r.index) // This repeats roll.stream, which is too large to be inlined.
	if s == nil {
		s = r.seed(u)
	}
	return random.Fraction(r.random.Stratify(s.Next()))
}

func (r *roll) seed(u *Unit) *stream {
	u.streams = append(u.streams, make([]stream, max(0, r.index+1-len(u.streams)))...)
	u.streams[r.index], r.random.drew = r.random.Stream(u.place, r.key), true
	return &u.streams[r.index]
}

//go:noinline // Go inlines nothing into the closures of an inlined function.
func (r *roll) chance() func(*frame) float64 {
	return func(f *frame) float64 {
		p := r.a.eval(f)
		if r.random.roller == nil {
			return formula.Truth(r.fraction(f.source) < p)
		}
		return formula.Truth(p >= 1 || p > 0 && r.random.roller.Chance(p))
	}
}

//go:noinline // as for chance
func (r *roll) uniform() func(*frame) float64 {
	if low, high := r.a.number, r.b.number; r.a.isConstant() && r.b.isConstant() && low < high && formula.Finite(high-low) {
		return func(f *frame) float64 {
			if r.random.roller == nil {
				return float64(r.fraction(f.source)*(r.b.number-r.a.number)) + r.a.number
			}
			return r.random.roller.Random(r.a.number, r.b.number)
		}
	}
	return func(f *frame) float64 {
		low, high := r.a.eval(f), r.b.eval(f)
		switch {
		case high < low || !formula.Finite(high-low):
			return r.fail(badRoll, f, low, high)
		case r.random.roller == nil:
			return low + float64((high-low)*r.fraction(f.source))
		case low == high:
			return low
		}
		return r.random.roller.Random(low, high)
	}
}

func (r *roll) randInt(f *frame) float64 {
	from, to := r.a.eval(f), r.b.eval(f)
	low, high := formula.Ceil(from), formula.Floor(to)
	switch {
	case high < low || low < -maxWhole || high > maxWhole:
		return r.fail(badRoll, f, from, to)
	case r.random.roller == nil:
		return float64(int64(low) + r.random.Below(r.stream(f.source), int64(high)-int64(low)+1))
	case low == high:
		return low
	}
	return r.random.roller.RandInt(int64(low), int64(high))
}

func (r *roll) dice(f *frame) float64 {
	count, sides := formula.Snap(r.a.eval(f)), formula.Snap(r.b.eval(f))
	switch {
	case count > formula.MaxDice:
		return r.fail(tooManyDice, f, count, sides)
	case count < 0 || sides < 1 || count != math.Trunc(count) || sides != math.Trunc(sides) || max(count, 1)*sides > maxWhole:
		return r.fail(badRoll, f, count, sides)
	case r.random.roller != nil && (count == 0 || sides == 1):
		return count
	case r.random.roller != nil:
		return r.random.roller.Dice(int64(count), int64(sides))
	}
	// One draw seeds all the dice, so that another die does not shift the rolls that follow.
	dice, total := r.stream(f.source).Split(), int64(count)
	for range int(count) {
		total += r.random.Below(&dice, int64(sides))
	}
	return float64(total)
}
