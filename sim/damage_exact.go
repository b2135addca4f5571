package sim

import (
	"context"
	"encoding/binary"
	"math"

	"gasctl/model"
	"gasctl/sim/gas"
)

// MaxStates is how many states of the world, that differ and have a future, an exact result keeps at one time.
const MaxStates = 20_000

// A follower follows every outcome of a Damage, an instant at a time. After each instant it merges
// the states that have the same future, so ten ticks of a die are 51 states and not 60 million.
type follower struct {
	cell  *damageCell
	world *stage
	rolls gas.Brancher

	pools  []model.AttributeID
	usual  map[float64]float64 // for each rounded amount in a pool, the first that was seen
	spare  []*state
	key    []byte
	states int // that are kept

	counts bool // whether the damage so far is part of a state
}

// A state is the world at the end of an instant, with all the outcomes that lead to it.
type state struct {
	snapshot gas.Snapshot
	key      string
	p        total
	progress
}

// progress is how far a use has come.
type progress struct {
	now, until gas.Time
	damage     float64
}

// A crowd is some states that differ.
type crowd struct {
	states []*state
	index  map[string]*state
}

func newFollower(c *damageCell, s *stage) *follower {
	f := &follower{cell: c, world: s, pools: poolsOf(c.Game), usual: map[float64]float64{}}
	s.SetRoller(&f.rolls)
	return f
}

func poolsOf(game *model.Game) (pools []model.AttributeID) {
	for id := range game.Attributes {
		if game.Attributes[id].IsPool() {
			pools = append(pools, model.AttributeID(id))
		}
	}
	return pools
}

func (f *follower) target() *gas.Unit { return f.world.Units()[targetPlace] }

func (f *follower) distribution(ctx context.Context) ([]share, error) {
	start, err := f.start(ctx, true)
	if err != nil {
		return nil, err
	}
	var d distribution
	f.counts = true
	err = f.use(ctx, start, func(at progress, p float64) error {
		if d.add(at.damage, p); len(d.chances) > MaxCells {
			return gas.ErrInexact
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return d.shares(), nil
}

// kills gives the chance of death after each use. With gas.ErrInexact, it gives those that it got to.
func (f *follower) kills(ctx context.Context) (kills []Estimate, err error) {
	alive, err := f.start(ctx, false)
	if err != nil {
		return nil, err
	}
	var dead total
	for left := f.cell.Uses - 1; left >= 0; left-- {
		var survivors crowd
		var living total
		sure, began := true, f.rolls.Followed
		err := f.use(ctx, alive, func(_ progress, p float64) error {
			if !f.target().Alive() {
				dead.add(p)
				return nil
			}
			living.add(p)
			if sure = false; left == 0 {
				return nil
			}
			return f.keep(&survivors, progress{}, p)
		})
		if err != nil {
			return kills, err
		}
		// The two add up to 1 but for dust, which would be all that is seen of a chance near 1.
		kills = append(kills, probability(dead.value()/(dead.value()+living.value()), sure))
		// While none has died, the states only grow, and each of the next uses takes as much as this one.
		if left > 0 && dead.value() == 0 && f.rolls.Followed+min(left, 10)*(f.rolls.Followed-began) > gas.MaxOutcomes {
			return kills, gas.ErrInexact
		}
		alive = survivors.states
	}
	return kills, nil
}

// start gives the states in which the units can be made.
func (f *follower) start(ctx context.Context, undying bool) ([]*state, error) {
	var made crowd
	err := f.rolls.Each(ctx, func() error { return f.world.set(0, 0) }, func(p float64) error {
		f.target().SetUndying(undying)
		return f.keep(&made, progress{}, p)
	})
	return made.states, err
}

// use makes one use in each of some states, and calls ended with the world as each outcome leaves it.
func (f *follower) use(ctx context.Context, from []*state, ended func(progress, float64) error) error {
	var underWay crowd
	arrive := func(at progress, p float64) error {
		if _, more := f.world.Pending(f.cell.Endless); f.target().Alive() {
			if more && at.now < at.until {
				return f.keep(&underWay, at, p)
			}
			f.cell.remarkOnRest(f.world)
		}
		return ended(at, p)
	}
	err := f.step(ctx, from, arrive, func(at *progress) error {
		trial := f.cell.trial(f.world)
		at.until, trial.Duration = min(f.world.Now()+trial.Duration, gas.MaxTime), 0
		return f.world.Try(trial)
	})
	for err == nil && len(underWay.states) > 0 {
		err = f.step(ctx, underWay.takeEarliest(), arrive, func(at *progress) error {
			next, _ := f.world.Pending(f.cell.Endless)
			return f.world.Advance(min(next, at.until) - f.world.Now())
		})
	}
	return err
}

// keep adds the world as it is now to a crowd.
func (f *follower) keep(c *crowd, at progress, p float64) error {
	if err := f.sweepDust(); err != nil {
		return err
	}
	f.key = f.appendProgress(f.world.AppendKey(f.key[:0]), at)
	s := c.index[string(f.key)]
	if s == nil {
		if f.states++; f.states > MaxStates {
			return gas.ErrInexact
		}
		if last := len(f.spare) - 1; last >= 0 {
			s, f.spare = f.spare[last], f.spare[:last]
		} else {
			s = new(state)
		}
		f.world.Save(&s.snapshot)
		s.key, s.p, s.progress = string(f.key), total{}, at
		if c.index == nil {
			c.index = map[string]*state{}
		}
		c.states, c.index[s.key] = append(c.states, s), s
	}
	s.p.add(p)
	return nil
}

func (f *follower) appendProgress(key []byte, at progress) []byte {
	if key = binary.AppendVarint(key, int64(at.until)); f.counts {
		key = binary.LittleEndian.AppendUint64(key, roughly(at.damage))
	}
	return key
}

// sweepDust gives pools that differ only by dust the same amount. The same hits in another order
// would otherwise leave another state.
func (f *follower) sweepDust() error {
	for _, u := range f.world.Units() {
		for _, pool := range f.pools {
			amount, err := u.Value(pool)
			if err != nil {
				return err
			}
			if isWhole(amount) {
				continue
			}
			size, err := u.Value(f.cell.Game.Attributes[pool].Pool)
			if usual := f.usualAmount(amount, size); err == nil && usual != amount {
				err = u.SetBase(pool, usual)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *follower) usualAmount(amount, size float64) float64 {
	if isWhole(amount) {
		return amount
	}
	_, exponent := math.Frexp(size)
	grain := math.Ldexp(1, exponent-44)
	rounded := math.Round(amount/grain) * grain
	if isWhole(rounded) && grain < 1.0/(1<<20) {
		return rounded
	}
	usual, seen := f.usual[rounded]
	if !seen {
		usual, f.usual[rounded] = amount, amount
	}
	if math.Abs(usual-amount) > grain { // it was seen in a far greater pool
		return amount
	}
	return usual
}

// takeEarliest takes out the states that are furthest behind. No other can still lead to one of them.
func (c *crowd) takeEarliest() (earliest []*state) {
	now := gas.MaxTime
	for _, s := range c.states {
		now = min(now, s.now)
	}
	later := c.states[:0]
	for _, s := range c.states {
		if s.now == now {
			earliest = append(earliest, s)
			delete(c.index, s.key)
		} else {
			later = append(later, s)
		}
	}
	c.states = later
	return earliest
}
