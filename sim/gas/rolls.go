package gas

import (
	"math"

	"gasctl/model/formula"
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

// Chance makes a FixedRoll a Roller.
func (r FixedRoll) Chance(p float64) bool { return p >= 1-float64(r) }

// RandInt makes a FixedRoll a Roller.
func (r FixedRoll) RandInt(low, high int64) float64 { return r.Random(float64(low), float64(high)) }

// Dice makes a FixedRoll a Roller.
func (r FixedRoll) Dice(count, sides int64) float64 { return r.RandInt(count, count*sides) }

// Random makes a FixedRoll a Roller.
func (r FixedRoll) Random(low, high float64) float64 {
	return float64(low*(1-float64(r))) + float64(high*float64(r))
}

// SetRoller hands every roll to a roller, or with nil back to the seeded streams.
func (w *World) SetRoller(roller Roller) { w.roller = roller }

// Roller is the roller that was set, or nil.
func (w *World) Roller() Roller { return w.roller }

// roll links a roll. A stream is drawn from even if the outcome is certain, so that two versions of
// a game stay in step.
func (l *linker) roll(i int32, n *formula.Node) func(*frame) float64 {
	w, stream, a, b := l.w, l.w.streamNumber(n.Stream), l.node(n.A), l.node(n.B)
	switch n.Op {
	case formula.OpChance:
		return func(f *frame) float64 {
			p := a.eval(f)
			if w.roller == nil {
				return formula.Truth(f.source.stream(stream).next() < p)
			}
			return formula.Truth(p >= 1 || p > 0 && w.roller.Chance(p))
		}
	case formula.OpRandom:
		low, width := a.number, b.number-a.number
		if a.run != nil || b.run != nil || width < 0 || !formula.Finite(width) {
			return func(f *frame) float64 { return l.random(i, f, stream, a.eval(f), b.eval(f)) }
		}
		return func(f *frame) float64 {
			if s := f.source.streams.slot(stream); s.number == stream && w.roller == nil {
				return low + float64(width*s.next())
			}
			return l.random(i, f, stream, low, b.number)
		}
	case formula.OpRandInt:
		return func(f *frame) float64 { return l.randInt(i, f, stream, a.eval(f), b.eval(f)) }
	}
	return func(f *frame) float64 { return l.dice(i, f, stream, a.eval(f), b.eval(f)) }
}

func (l *linker) random(i int32, f *frame, stream uint, low, high float64) float64 {
	switch w := l.w; {
	case high < low || !formula.Finite(high-low):
		return w.raise(fault{l, i, badRoll, low, high}, f)
	case w.roller == nil:
		return low + float64((high-low)*f.source.stream(stream).next())
	case low == high:
		return low
	default:
		return w.roller.Random(low, high)
	}
}

func (l *linker) randInt(i int32, f *frame, stream uint, from, to float64) float64 {
	w, low, high := l.w, formula.Ceil(from), formula.Floor(to)
	switch {
	case high < low || low < -maxWhole || high > maxWhole:
		return w.raise(fault{l, i, badRoll, from, to}, f)
	case w.roller == nil:
		return float64(int64(low) + below(f.source.stream(stream).bits(), int64(high)-int64(low)+1))
	case low == high:
		return low
	}
	return w.roller.RandInt(int64(low), int64(high))
}

func (l *linker) dice(i int32, f *frame, stream uint, count, sides float64) float64 {
	w := l.w
	count, sides = formula.Snap(count), formula.Snap(sides)
	switch {
	case count > formula.MaxDice:
		return w.raise(fault{l, i, tooManyDice, count, sides}, f)
	case count < 0 || sides < 1 || count != math.Trunc(count) || sides != math.Trunc(sides) || max(count, 1)*sides > maxWhole:
		return w.raise(fault{l, i, badRoll, count, sides}, f)
	case w.roller != nil && (count == 0 || sides == 1):
		return count
	case w.roller != nil:
		return w.roller.Dice(int64(count), int64(sides))
	}
	// One draw seeds all the dice, so that another die does not shift the rolls that follow.
	state, total := f.source.stream(stream).bits(), int64(count)
	for range int(count) {
		state += golden
		total += below(mix(state), int64(sides))
	}
	return float64(total)
}
