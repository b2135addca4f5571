package sim

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
)

// A stage is a world that is set again and again with the same new units.
type stage struct {
	*gas.World
	merger   *exact.Merger
	recruits []gas.Recruit
	start    gas.Snapshot
	made     bool // whether start holds the units, which it cannot if making them takes a roll
}

// newStage puts each loadout on a team of its own. With merging, the world helps to follow every outcome.
func newStage(game *model.Game, merging bool, level int32, loadouts ...model.Loadout) (*stage, error) {
	s := &stage{World: exact.NewWorld(game), merger: new(exact.Merger)}
	if merging {
		s.merger = exact.NewMerger(s.World)
	}
	for team, loadout := range loadouts {
		s.recruits = append(s.recruits, gas.Recruit{Loadout: loadout.At(level), Team: team})
	}
	s.Save(&s.start)
	var spy exact.Brancher
	s.SetRoller(&spy)
	_, err := s.SpawnAll(s.recruits...)
	s.SetRoller(nil)
	if spy.Rolled() {
		return s, nil
	}
	s.Save(&s.start)
	s.made = true
	return s, err
}

// set goes back to the start, with the rolls of one run unless the world has a roller.
func (s *stage) set(seed, run uint64) error {
	err := s.Restore(&s.start)
	s.Seed(seed, run)
	if err == nil && !s.made {
		_, err = s.SpawnAll(s.recruits...)
	}
	return err
}

// spawnAlone makes a unit in an empty world. Any roll in that has its mean.
func spawnAlone(w *gas.World, r gas.Recruit, remarks *Remarks) (*gas.Unit, error) {
	w.SetRoller(meanRoller{remarks})
	u, err := w.Spawn(r)
	return u, failedAt(err, r.Level)
}

// levelOf is the level that a loadout has in a cell.
func levelOf(loadout model.Loadout, level int32) int32 { return max(1, loadout.At(level).Level) }

// checkLevels refuses a level that a unit does not have, before any work is spent on the others.
func checkLevels(game *model.Game, levels []int32, loadouts ...model.Loadout) error {
	highest := slices.Max(orUnset(levels))
	for _, loadout := range loadouts {
		if top, name := game.MaxLevel(loadout.Unit), game.Units[loadout.Unit].Name; top > 0 && loadout.At(highest).Level > top {
			return gas.Errorf(gas.OutOfRange, "units."+name, "it has no level %d; ask for levels up to %d, or hold it at one, as in %s@%[2]d", highest, top, name)
		}
	}
	return nil
}

func poolsOf(game *model.Game) (pools []model.AttributeID) {
	for id := range game.Attributes {
		if game.Attributes[id].IsPool() {
			pools = append(pools, model.AttributeID(id))
		}
	}
	return pools
}
