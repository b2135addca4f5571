package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/validate/internal/compile"
	"gasctl/validate/internal/index"
)

// A UnitAtLevel is a bare unit, with no items or added effects, at a level.
type UnitAtLevel struct {
	Unit  model.UnitID
	Level int32
}

// A Spawner makes bare units in the real runtime, with every roll at its mean.
type Spawner struct {
	World *gas.World // replaced from time to time

	game    *model.Game
	empty   gas.Snapshot
	spawned map[model.UnitID]bool // in this world
	last    *gas.Unit             // whose memory the next one takes
}

// NewSpawner returns a Spawner with an empty world.
func NewSpawner(game *model.Game) *Spawner {
	s := &Spawner{World: gas.NewWorld(game), game: game, spawned: map[model.UnitID]bool{}}
	s.World.SetRoller(gas.MeanRoll)
	s.World.Save(&s.empty)
	return s
}

// maxCachedStats limits the memory of a world, which caches each attribute of each unit that it has ever spawned.
const maxCachedStats = 1 << 20

// Spawn empties the world, and makes the units in it, each on its own team. Earlier units must not be used any more.
func (s *Spawner) Spawn(units ...UnitAtLevel) ([]*gas.Unit, error) {
	if len(s.spawned)*len(s.game.Attributes) > maxCachedStats {
		*s = *NewSpawner(s.game)
	}
	if err := s.World.Restore(&s.empty); err != nil {
		return nil, err
	}
	recruits := make([]gas.Recruit, len(units))
	for i, u := range units {
		s.spawned[u.Unit] = true
		recruits[i] = gas.Recruit{Loadout: model.Loadout{Unit: u.Unit, Level: u.Level}, Team: i}
	}
	if len(units) > 1 {
		return s.World.SpawnAll(recruits...)
	}
	var err error
	s.last, err = s.World.SpawnOver(s.last, recruits[0])
	return []*gas.Unit{s.last}, err
}

// A UnitChecker spawns units at every level, and reports each formula that gives no number.
type UnitChecker struct {
	*Spawner
	program  *compile.Program
	reported map[string]bool // by path
}

// NewUnitChecker returns one for a program that Run has checked.
func NewUnitChecker(p *compile.Program) *UnitChecker {
	// Every unit has every attribute, and one with an error must not keep the others from being tried.
	p.Game.Attributes = slices.Clone(p.Game.Attributes) // a revision shares them
	for _, d := range p.Definitions[schema.Attributes] {
		if attribute := &p.Game.Attributes[d.ID]; d.Tainted {
			attribute.Default, attribute.Min, attribute.Max, d.Recheck = model.None, model.None, model.None, true
		}
	}
	return &UnitChecker{NewSpawner(p.Game), p, map[string]bool{}}
}

// Check reports whether a unit can be spawned at all its levels. It calls observe, which may be nil, at each level where it can.
func (c *UnitChecker) Check(d *index.Definition, observe func(*gas.Unit)) (ok bool) {
	id, ok := model.UnitID(d.ID), true
	for level := int32(1); level <= max(1, c.game.MaxLevel(id)); level++ {
		units, err := c.Spawn(UnitAtLevel{id, level})
		if err != nil {
			ok, d.Recheck = false, true
			reportSpawnError(c.program, err, d, level, c.reported)
		} else if observe != nil {
			observe(units[0])
		}
	}
	return ok
}

// reportSpawnError reports an error at the formula that it names, once for each formula, or else at the unit.
func reportSpawnError(p *compile.Program, err error, unit *index.Definition, level int32, reported map[string]bool) {
	path, pos := "", unit.Pos
	if run, ok := errors.AsType[*gas.Error](err); ok {
		path = run.Path
	}
	kind, rest, _ := strings.Cut(path, ".")
	name, _, _ := strings.Cut(rest, ".")
	owner := p.Lookup(schema.Kind(kind), name)
	if reported[path] || owner != nil && owner.Tainted {
		return
	}
	if reported[path] = true; owner != nil {
		pos = p.Project.Place(path)
	}
	p.Report.Add(compile.RuntimeError(err, pos, fmt.Sprintf("in %s at level %d", unit.Name, level)))
}
