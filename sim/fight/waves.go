package fight

import (
	"gasctl/model"
	"gasctl/sim/gas"
)

// waves are the defenders of a scenario, if they enter one group after another.
type waves struct {
	ends     []int         // of each wave in the line-up
	recruits []gas.Recruit // of the whole line-up
	cleared  []gas.Time    // when each has been beaten in the present run
}

// newWaves also returns how many units of the line-up are there from the start.
func newWaves(s *model.Scenario, lineUp []gas.Recruit) (w waves, first int, err error) {
	end := len(s.Attackers)
	for _, size := range s.Waves {
		if end += size; size < 1 || end > len(lineUp) {
			return w, 0, gas.Errorf(gas.OutOfRange, "", "the waves do not match the units of the fight")
		}
		w.ends = append(w.ends, end)
	}
	if w.recruits = lineUp; len(w.ends) == 0 {
		return w, len(lineUp), nil
	}
	return w, s.Starting(), nil
}

// WavesCleared says when each wave was beaten in the present run. It is empty for a scenario with
// no waves. The list is the fight's own: do not change or keep it.
func (f *Fight) WavesCleared() []gas.Time { return f.waves.cleared }

// followWaves notes that the present wave is beaten, and lets the next one enter if the attackers still stand.
func (f *Fight) followWaves() {
	w := &f.waves
	for len(w.cleared) < len(w.ends) && f.outcome == Undecided && f.roster.sides[Defenders].beaten() && !f.driver.Failed() {
		w.cleared = append(w.cleared, f.world.Now())
		next := len(w.cleared)
		switch {
		case next == len(w.ends):
		case f.roster.sides[Attackers].beaten():
			f.outcome = Loss
		default:
			from, to := w.ends[next-1], w.ends[next]
			f.driver.Enter(f.units[from:to], w.recruits[from:to])
		}
	}
}
