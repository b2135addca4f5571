package exact

import "math"

// endsOnly is a gas.Roller that follows only the two ends of each roll.
type endsOnly struct{ *Brancher }

func (e endsOnly) RandInt(low, high int64) float64 { return e.Random(float64(low), float64(high)) }

func (e endsOnly) Dice(count, sides int64) float64 { return e.RandInt(count, count*sides) }

func (e endsOnly) Random(low, high float64) float64 {
	if e.Chance(0.5) {
		return high
	}
	return low
}

// A lattice is a gas.Roller whose outcomes are the points of a Korobov lattice. Over all points,
// each roll takes every one of size evenly spaced shares of its range once, so a linear formula
// gets its exact mean.
type lattice struct{ size, point, coordinate int64 }

func (l *lattice) nextPoint() {
	l.point++
	l.coordinate = l.point
}

// share is the point's next coordinate, between 0 and 1.
func (l *lattice) share() float64 {
	const generator = 3411 // found by a search: at both sizes, it spreads each pair of up to six rolls evenly
	x := (float64(l.coordinate) + 0.5) / float64(l.size)
	l.coordinate = l.coordinate * generator % l.size
	return x
}

func (l *lattice) Chance(p float64) bool { return l.share() < p }

func (l *lattice) Random(low, high float64) float64 { return low + float64(l.share()*(high-low)) }

func (l *lattice) RandInt(low, high int64) float64 {
	return float64(low) + math.Floor(l.share()*float64(high-low+1))
}

func (l *lattice) Dice(count, sides int64) (sum float64) {
	for range count {
		sum += l.RandInt(1, sides)
	}
	return sum
}
