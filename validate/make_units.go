package validate

import (
	"errors"
	"fmt"
	"strings"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
)

// A specimen is a bare unit, with no extras, at a level.
type specimen struct {
	unit  model.UnitID
	level int32
}

// bare is a world to make specimens in, and what making them all has shown.
type bare struct {
	game  *model.Game
	world *gas.World
	empty gas.Snapshot
	kinds int // how many units the world has been given

	units      []model.UnitID // those that can be made at every level
	highest    specimen       // by level
	attributes []spread
	maximum    map[unitPool]float64 // at level 1, of life and of each pool whose start the unit states
	probes     []*probe
}

type unitPool struct {
	unit model.UnitID
	pool model.AttributeID
}

// A spread is what an attribute comes to over all specimens.
type spread struct {
	top     float64
	topOf   specimen
	nonZero bool
	byLevel bool // whether some unit's changes with its level
}

// makeUnits makes every unit at every level, and reports each formula that gives no number.
func (c *compiler) makeUnits() {
	for _, a := range c.assets[schema.Attributes] {
		// Every unit has every attribute, and one that is at fault must not keep the rest from being tried.
		if attribute := &c.game.Attributes[a.id]; a.tainted {
			attribute.Default, attribute.Min, attribute.Max = model.None, model.None, model.None
		}
	}
	b := &bare{game: c.game, attributes: make([]spread, len(c.game.Attributes)), maximum: map[unitPool]float64{}}
	b.renew()
	c.bare = b

	reported := map[string]bool{}
	first := make([]float64, len(c.game.Attributes))
	for _, a := range c.due(schema.Units) {
		b.makeRoom()
		id, sound := model.UnitID(a.id), !a.tainted
		for level := int32(1); !a.tainted && level <= c.topLevel(id); level++ {
			at := specimen{id, level}
			units, err := b.spawn(at)
			if err == nil {
				if c.revised == nil { // only warnings ask
					b.note(at, units[0], first)
				}
				continue
			}
			if path := errorPath(err); !reported[path] {
				reported[path] = true
				c.failRun(err, a, fmt.Sprintf("in %s at level %d", a.Name, level))
			}
			sound = false
		}
		if sound {
			b.units = append(b.units, id)
		}
	}
}

// maxKeptStats bounds the memory of a world, which keeps an entry for each attribute of each unit
// that it has ever made.
const maxKeptStats = 1 << 20

// makeRoom comes before the specimens of a further unit. What was linked into the world is void after it.
func (b *bare) makeRoom() {
	if b.kinds++; b.kinds*len(b.attributes) > maxKeptStats {
		b.renew()
	}
}

// renew starts an empty world.
func (b *bare) renew() {
	b.world, b.empty, b.kinds = gas.NewWorld(b.game), gas.Snapshot{}, 0
	b.world.SetRoller(gas.MeanRoll)
	b.world.Save(&b.empty)
}

func (c *compiler) topLevel(unit model.UnitID) int32 { return max(1, c.game.MaxLevel(unit)) }

// spawn empties the world and makes the specimens in it, each on a team of its own.
func (b *bare) spawn(specimens ...specimen) ([]*gas.Unit, error) {
	if err := b.world.Restore(&b.empty); err != nil {
		return nil, err
	}
	recruits := make([]gas.Recruit, len(specimens))
	for i, s := range specimens {
		recruits[i] = gas.Recruit{Loadout: model.Loadout{Unit: s.unit, Level: s.level}, Team: i}
	}
	return b.world.SpawnAll(recruits...)
}

// note adds a specimen to the spreads. first keeps the unit's values at level 1.
func (b *bare) note(at specimen, unit *gas.Unit, first []float64) {
	if at.level > b.highest.level {
		b.highest = at
	}
	if at.level == 1 {
		b.noteMaximum(unit, b.game.Life)
		for _, stat := range b.game.Units[at.unit].Stats {
			b.noteMaximum(unit, stat.Attribute)
		}
	}
	for id := range b.attributes {
		x, _ := unit.Value(model.AttributeID(id)) // making the unit has worked it out
		if at.level == 1 {
			first[id] = x
		}
		s := &b.attributes[id]
		if s.topOf.level == 0 || x > s.top {
			s.top, s.topOf = x, at
		}
		s.nonZero, s.byLevel = s.nonZero || x != 0, s.byLevel || x != first[id]
	}
}

func (b *bare) noteMaximum(unit *gas.Unit, id model.AttributeID) {
	if id != model.None && b.game.Attributes[id].IsPool() {
		b.maximum[unitPool{unit.ID(), id}], _ = unit.Value(b.game.Attributes[id].Pool)
	}
}

func errorPath(err error) string {
	if run, ok := errors.AsType[*gas.Error](err); ok {
		return run.Path
	}
	return ""
}

// failRun reports an error of the runtime at the formula that it names, or else at the asset.
func (c *compiler) failRun(err error, a *asset, when string) {
	pos := a.Pos
	if kind, rest, found := strings.Cut(errorPath(err), "."); found {
		name, _, _ := strings.Cut(rest, ".")
		if owner := c.byName[schema.Kind(kind)][name]; owner != nil {
			if owner.tainted {
				return
			}
			pos = c.project.Place(errorPath(err))
		}
	}
	c.report.Add(runFault(err, pos, when))
}

func runFault(err error, pos diag.Pos, when string) diag.Diagnostic {
	if run, ok := errors.AsType[*gas.Error](err); ok {
		return diag.New(pos, diag.Code(run.Code), "%s, %s", when, run.Detail())
	}
	return diag.New(pos, diag.NotFinite, "%s, %s", when, err)
}
