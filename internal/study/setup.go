package study

import (
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
)

// A Setup is a world that is reset to the same new units before each run.
type Setup struct {
	*gas.World
	Merger *exact.Merger
	Fixed  bool // whether making the units takes no roll, so that a snapshot can hold them

	recruits []gas.Recruit
	start    gas.Snapshot
}

// NewSetup puts each loadout on a team of its own.
// With merging, the world helps an exact solver to merge equal outcomes.
func NewSetup(game *model.Game, merging bool, level int32, loadouts ...model.Loadout) (*Setup, error) {
	s := &Setup{World: exact.NewWorld(game), Merger: new(exact.Merger)}
	if merging {
		s.Merger = exact.NewMerger(s.World)
	}
	for team, loadout := range loadouts {
		s.recruits = append(s.recruits, gas.Recruit{Loadout: loadout.At(level), Team: team})
	}
	s.Stratify()
	s.Save(&s.start)
	var probe exact.Brancher
	s.SetRoller(&probe)
	_, err := s.SpawnAll(s.recruits...)
	s.SetRoller(nil)
	if probe.Rolled() {
		return s, nil
	}
	s.Save(&s.start)
	s.Fixed = true
	return s, err
}

// Reset goes back to the start. Unless the world has a roller, it then has the rolls of one run.
func (s *Setup) Reset(seed, run uint64) error {
	err := s.Restore(&s.start)
	s.Seed(seed, run)
	if err == nil && !s.Fixed {
		_, err = s.SpawnAll(s.recruits...)
	}
	return err
}

// SpawnAlone makes a unit in an empty world. Any roll in that has its mean, which r then notes. r may be nil.
func SpawnAlone(w *gas.World, recruit gas.Recruit, r *results.Result) (*gas.Unit, error) {
	var rolls meanRoller
	w.SetRoller(&rolls)
	u, err := w.Spawn(recruit)
	if rolls.used && r != nil {
		r.Note(locale.Msg("Some of the unit's values are random. Each is shown as its mean, and a chance of 50% or more counts as a success."))
	}
	return u, AtLevel(err, recruit.Level)
}

// A meanRoller gives each roll its mean, and remembers whether there was any.
type meanRoller struct{ used bool }

func (m *meanRoller) mean() gas.Roller {
	m.used = true
	return gas.MeanRoll
}

func (m *meanRoller) Chance(p float64) bool { return m.mean().Chance(p) }

func (m *meanRoller) RandInt(low, high int64) float64 { return m.mean().RandInt(low, high) }

func (m *meanRoller) Dice(count, sides int64) float64 { return m.mean().Dice(count, sides) }

func (m *meanRoller) Random(low, high float64) float64 { return m.mean().Random(low, high) }
