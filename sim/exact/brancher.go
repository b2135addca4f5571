package exact

import (
	"context"
	"errors"
)

// MaxOutcomes is how many outcomes a Brancher follows.
const MaxOutcomes = 15_000_000

// maxRolls is how many rolls one outcome may have.
const maxRolls = 10_000

// ErrInexact means that the outcomes cannot all be followed.
var ErrInexact = errors.New("too many outcomes")

// A Brancher is a gas.Roller that follows every outcome. It plays the same thing again and again,
// in a depth-first search of the tree of rolls.
type Brancher struct {
	Followed int // outcomes, in all

	forks   []fork // the rolls of the present outcome
	next    int    // in forks
	prefix  int    // how many of them come from a Path, and so are the same in every outcome
	odds    float64
	breadth float64 // how many outcomes there would be if all had the rolls of this one
	tooWide bool    // whether a roll had too many results to follow
	dice    map[[2]int64][]float64
	nested  *Brancher
}

// A fork is a roll that has some results, of which one is taken.
type fork struct {
	taken, of int64
	compound  *compound // if it is one
}

// A Path is how the first rolls of an outcome fell.
type Path []fork

// Path gives the rolls so far, if there has been a new one and they are few enough to play again.
func (b *Brancher) Path() (path Path, worthKeeping bool) {
	const longest = 500
	return b.forks[:b.next], b.next > b.prefix && b.next <= longest && !b.tooWide
}

// Each calls play once for each outcome, and then visit with the outcome's probability.
func (b *Brancher) Each(ctx context.Context, play func() error, visit func(p float64) error) error {
	return b.EachAfter(ctx, nil, play, visit)
}

// EachAfter is Each for the outcomes that begin with a path, whose probability counts as 1.
func (b *Brancher) EachAfter(ctx context.Context, path Path, play func() error, visit func(p float64) error) error {
	const replaysPerOutcome = 8 // that take about as long
	b.forks, b.prefix, b.tooWide = append(b.forks[:0], path...), len(path), false
	covered := 0.0 // roughly, the share of the outcomes that have been followed
	for count := 1; ; count++ {
		b.next, b.odds, b.breadth = 0, 1, 1
		err := play()
		b.Followed += 1 + len(path)/replaysPerOutcome
		covered += 1 / b.breadth
		switch {
		case b.tooWide: // A placeholder was rolled, so even an error means nothing.
			return ErrInexact
		case err != nil:
			return err
		case ctx.Err() != nil:
			return ctx.Err()
		case b.Followed > MaxOutcomes || count > 5000 && float64(count) > covered*100*MaxOutcomes:
			return ErrInexact
		}
		if err := visit(b.odds); err != nil || !b.advance() {
			return err
		}
	}
}

// advance moves to the next outcome, if there is one.
func (b *Brancher) advance() bool {
	for ; len(b.forks) > b.prefix; b.forks = b.forks[:len(b.forks)-1] {
		last := &b.forks[len(b.forks)-1]
		if last.taken++; last.taken < last.of {
			return true
		}
	}
	return false
}

func (b *Brancher) choose(of int64) int64 {
	if b.tooWide = b.tooWide || of > MaxOutcomes || b.next >= maxRolls; b.tooWide {
		return 0
	}
	if b.next == len(b.forks) {
		b.forks = append(b.forks, fork{of: of})
	}
	if b.next++; b.next > b.prefix {
		b.breadth *= float64(of)
	}
	return b.forks[b.next-1].taken
}

// weigh notes the probability of the result that was just chosen.
func (b *Brancher) weigh(p float64) {
	if b.next > b.prefix {
		b.odds *= p
	}
}

// compound makes a compound roll. It calls fold for the results the first time that the roll is
// reached. If fold gives nil, so does this, and the caller must make the rolls one by one.
func (b *Brancher) compound(fold func() *compound) (c *compound, value float64) {
	if b.tooWide = b.tooWide || b.next >= maxRolls; b.tooWide {
		return nil, 0
	}
	if b.next == len(b.forks) {
		made := fork{of: 1, compound: fold()}
		if made.compound != nil {
			made.of = int64(len(made.compound.results))
		}
		b.forks = append(b.forks, made)
	}
	c = b.forks[b.next].compound
	taken := b.choose(b.forks[b.next].of)
	if c == nil {
		return nil, 0
	}
	b.weigh(c.results[taken].odds)
	return c, c.results[taken].value
}

// inner is a Brancher for the parts of a compound roll. Its outcomes count towards the same limit.
func (b *Brancher) inner() *Brancher {
	if b.nested == nil {
		b.nested = new(Brancher)
	}
	b.nested.Followed = b.Followed
	return b.nested
}

// Rolled reports whether any roll has been asked for.
func (b *Brancher) Rolled() bool { return b.tooWide || len(b.forks) > 0 }

// Chance implements gas.Roller.
func (b *Brancher) Chance(p float64) bool {
	holds := b.choose(2) == 1
	if !holds {
		p = 1 - p
	}
	b.weigh(p)
	return holds
}

// RandInt implements gas.Roller.
func (b *Brancher) RandInt(low, high int64) float64 {
	taken := b.choose(high - low + 1)
	b.weigh(1 / float64(high-low+1))
	return float64(low + taken)
}

// Dice implements gas.Roller.
func (b *Brancher) Dice(count, sides int64) float64 {
	const maxWork = 1e9 // to find the odds
	if count == 1 {
		return b.RandInt(1, sides)
	}
	b.tooWide = b.tooWide || float64(count*count)*float64(sides) > maxWork
	taken := b.choose(count*(sides-1) + 1)
	if !b.tooWide {
		b.weigh(b.oddsOf(count, sides)[taken])
	}
	return float64(count + taken)
}

// Random implements gas.Roller.
func (b *Brancher) Random(low, _ float64) float64 {
	b.tooWide = true
	return low
}

func (b *Brancher) oddsOf(count, sides int64) []float64 {
	key := [2]int64{count, sides}
	if b.dice[key] == nil {
		if b.dice == nil {
			b.dice = map[[2]int64][]float64{}
		}
		b.dice[key] = diceOdds(int(count), int(sides))
	}
	return b.dice[key]
}

// diceOdds is the probability of each sum of some dice, from the least. Each die is added with a
// sliding sum. That loses precision where the odds fall, so the upper half is mirrored from the lower.
func diceOdds(count, sides int) []float64 {
	size := count*(sides-1) + 1
	odds, next := make([]float64, size), make([]float64, size)
	odds[0] = 1
	for die := 1; die <= count; die++ {
		top, window := die*(sides-1), 0.0
		for sum := 0; sum <= top/2; sum++ {
			if window += odds[sum]; sum >= sides {
				window -= odds[sum-sides]
			}
			next[sum] = window / float64(sides)
			next[top-sum] = next[sum]
		}
		odds, next = next, odds
	}
	return odds
}
