package inventory

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gasctl/model/formula"
)

// A target is a value that an expression should have.
type target struct {
	*expression
	value float64
}

// fitRolls changes the draws of the rolls so that each target is met, or else missed by as little
// as possible. Draws that already meet their targets stay as they are.
func fitRolls(targets []target) {
	// Targets that share no roll are separate problems, and far easier to solve one by one.
	for targets = slices.Clone(targets); len(targets) > 0; {
		s := &rollSearch{}
		for i := 0; i >= 0; i = slices.IndexFunc(targets, s.sharesRoll) {
			s.add(targets[i])
			targets = slices.Delete(targets, i, i+1)
		}
		s.run()
	}
}

// setResult makes a roll give a result, or the nearest possible one, and reports whether it is exact.
// It changes no other roll.
func (b *rolledBonus) setResult(r *roll, result float64) bool {
	r.draws = append(r.draws[:0], draw{wanted: result}) // this is the answer, unless the roll is a sum
	s := &rollSearch{targets: []target{{b.linkRoll(r), result}}, rolls: []*roll{r}}
	s.run()
	return s.solved()
}

// A rollSearch minimizes the squared relative error of some targets over the draws of their rolls.
// It starts with coordinate descent. If that leaves an error, it tries every combination of the
// draws if they are few, and otherwise repeats the descent from random points.
type rollSearch struct {
	targets []target
	rolls   []*roll

	best      [][]draw // for each roll
	bestError float64
	work      int // the evaluations and draws so far
}

const (
	maxCombinations = 20_000
	maxRestarts     = 40
	maxSearchWork   = 5_000_000
)

func (s *rollSearch) sharesRoll(t target) bool {
	return slices.ContainsFunc(t.rolls, func(r *roll) bool { return slices.Contains(s.rolls, r) })
}

func (s *rollSearch) add(t target) {
	s.targets = append(s.targets, t)
	for _, r := range t.rolls {
		if !slices.Contains(s.rolls, r) {
			s.rolls = append(s.rolls, r)
		}
	}
}

func (s *rollSearch) solved() bool { return s.bestError <= formula.Epsilon*formula.Epsilon }

func (s *rollSearch) finished() bool { return s.solved() || s.work > maxSearchWork }

func (s *rollSearch) run() {
	s.bestError = math.Inf(1)
	if s.eval(); s.solved() {
		return
	}
	s.descend()
	switch combinations := s.combinations(); {
	case s.finished():
	case combinations <= maxCombinations:
		s.tryAll()
	case len(s.draws()) > 1:
		s.restart()
	}
	for i, draws := range s.best {
		s.rolls[i].draws = draws
	}
}

// eval returns the error of the current draws, and remembers them if they are the best so far.
func (s *rollSearch) eval() (sum float64) {
	for _, t := range s.targets {
		x, err := t.eval()
		if err != nil {
			x = math.Inf(1)
		}
		relative := (x - t.value) / cmp.Or(t.value, 1)
		sum += float64(relative * relative)
	}
	s.work++
	for _, r := range s.rolls {
		s.work += r.used
	}
	if sum < s.bestError {
		s.bestError, s.best = sum, s.best[:0]
		for _, r := range s.rolls {
			s.best = append(s.best, slices.Clone(r.draws))
		}
	}
	return sum
}

// A drawRef refers to a draw by its index, because evaluating may append to a roll's draws.
type drawRef struct {
	roll  *roll
	index int
}

func (ref drawRef) get() *draw { return &ref.roll.draws[ref.index] }

// draws lists the draws that the last evaluation made.
func (s *rollSearch) draws() (all []drawRef) {
	for _, r := range s.rolls {
		for i := range min(r.used, len(r.draws)) {
			all = append(all, drawRef{r, i})
		}
	}
	return all
}

// descend improves one draw at a time, until a whole pass gains next to nothing.
func (s *rollSearch) descend() {
	for current, before := s.eval(), math.Inf(1); ; before = current {
		draws := s.draws()
		start := make([]float64, len(draws))
		for i, ref := range draws {
			d := *ref.get()
			start[i] = d.result
			current = s.lineSearch(d.low, d.high, d.result, d.whole, func(x float64) { ref.get().wanted = x })
			if s.finished() {
				return
			}
		}
		if len(draws) <= 1 {
			return
		}
		// Draws that must change together would zigzag, so go on in the direction of the whole pass.
		end := make([]float64, len(draws))
		for i, ref := range draws {
			end[i] = ref.get().result
		}
		const maxExtrapolation = 1000
		if !slices.Equal(start, end) {
			current = s.lineSearch(0, maxExtrapolation, 0, false, func(t float64) {
				for i, ref := range draws {
					ref.get().wanted = end[i] + float64(t*(end[i]-start[i]))
				}
			})
		}
		if current >= 0.999*before {
			return
		}
	}
}

// lineSearch finds the x from low to high with the least error, leaves it set, and returns that
// error. It scans a grid, and then bisects around the best point of the grid.
func (s *rollSearch) lineSearch(low, high, best float64, whole bool, set func(x float64)) float64 {
	const gridSteps, bisections = 100, 56
	least := math.Inf(1)
	try := func(x float64) {
		if least > 0 && low <= x && x <= high && s.work <= maxSearchWork {
			set(x)
			if e := s.eval(); e < least {
				best, least = x, e
			}
		}
	}
	steps := float64(gridSteps)
	if whole {
		steps = min(steps, high-low)
	}
	step := (high - low) / steps
	try(best)
	try(high)
	for i := 0.0; i < steps; i++ {
		try(low + float64(i*step))
	}
	for i := 0; i < bisections && (!whole || step > 0.5); i++ {
		step /= 2
		center := best
		try(center - step)
		try(center + step)
	}
	set(best)
	return s.eval()
}

// combinations is the number of different results that the current draws can have together.
func (s *rollSearch) combinations() float64 {
	count := 1.0
	for _, ref := range s.draws() {
		d := ref.get()
		if !d.whole {
			return math.Inf(1)
		}
		count *= d.high - d.low + 1
	}
	return count
}

// tryAll counts through the combinations of the draws like an odometer.
func (s *rollSearch) tryAll() {
	for _, r := range s.rolls {
		r.reset(lowEnd)
	}
	for s.eval(); !s.finished(); s.eval() {
		draws := s.draws()
		i := len(draws) - 1
		for ; i >= 0 && draws[i].get().result >= draws[i].get().high; i-- {
			draws[i].get().wanted = math.Inf(-1)
		}
		if i < 0 {
			return
		}
		draws[i].get().wanted = draws[i].get().result + 1
	}
}

// restart has a fixed seed, so that a save is always restored in the same way.
func (s *rollSearch) restart() {
	random := rand.New(rand.NewPCG(1, 1))
	for i := 0; i < maxRestarts && !s.finished(); i++ {
		for _, ref := range s.draws() {
			d := ref.get()
			d.wanted = d.low + float64(random.Float64()*(d.high-d.low))
		}
		s.descend()
	}
}
