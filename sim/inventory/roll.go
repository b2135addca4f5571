package inventory

import "math"

// A roll is a variable of a bonus that is random: one call of chance, randint, random or dice, or a
// sum of such calls. Each call is a draw.
//
// As a gas.Roller it gives each draw the possible result that is nearest to the wanted one. So
// whatever is wanted, a formula only ever gets a value that a real drop could have.
type roll struct {
	variable int    // its index in the bonus
	name     string // as in SavedItem.Rolls
	text     string // as in SavedItem.Formulas

	draws  []draw
	used   int    // how many of the draws the last evaluation made
	preset preset // of a draw that is made for the first time
}

type draw struct {
	wanted float64

	// These are from the last evaluation. The range may depend on other rolls.
	result, low, high float64
	whole             bool
}

// A preset is the result that a draw has until another one is wanted.
type preset uint8

const (
	middle preset = iota // the middle of the range, rounded down; for a chance, the likelier result
	lowEnd
	highEnd
)

func (r *roll) reset(p preset) { r.draws, r.preset = r.draws[:0], p }

func (r *roll) next(low, high, mid float64, whole bool) float64 {
	if r.used == len(r.draws) {
		r.draws = append(r.draws, draw{wanted: [...]float64{middle: mid, lowEnd: low, highEnd: high}[r.preset]})
	}
	d := &r.draws[r.used]
	r.used++
	d.result, d.low, d.high, d.whole = min(max(d.wanted, low), high), low, high, whole
	if whole {
		d.result = math.Round(d.result)
	}
	return d.result
}

func (r *roll) Chance(p float64) bool { return r.next(0, 1, math.Round(p), true) == 1 }

func (r *roll) RandInt(low, high int64) float64 {
	return r.next(float64(low), float64(high), float64(low+(high-low)/2), true)
}

func (r *roll) Dice(count, sides int64) float64 { return r.RandInt(count, count*sides) }

func (r *roll) Random(low, high float64) float64 { return r.next(low, high, low/2+high/2, false) }
