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
	kinds map[model.UnitID]bool // that the world has been given

	units  []model.UnitID // those that can be made at every level
	probes []*probe
	survey
}

// makeUnits makes every unit at every level, and reports each formula that gives no number.
func (c *compiler) makeUnits() {
	for _, a := range c.assets[schema.Attributes] {
		// Every unit has every attribute, and one that is at fault must not keep the rest from being tried.
		if attribute := &c.game.Attributes[a.id]; a.tainted {
			attribute.Default, attribute.Min, attribute.Max = model.None, model.None, model.None
		}
	}
	b := &bare{game: c.game, survey: c.newSurvey()}
	b.renew()
	c.bare = b

	reported := map[string]bool{}
	for _, a := range c.due(schema.Units) {
		id, sound := model.UnitID(a.id), !a.tainted
		for level := int32(1); !a.tainted && level <= c.topLevel(id); level++ {
			at := specimen{id, level}
			units, err := b.spawn(at)
			if err == nil {
				b.note(at, units[0])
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

// renew starts an empty world.
func (b *bare) renew() {
	b.world, b.empty, b.kinds = gas.NewWorld(b.game), gas.Snapshot{}, map[model.UnitID]bool{}
	b.world.SetRoller(gas.MeanRoll)
	b.world.Save(&b.empty)
}

func (c *compiler) topLevel(unit model.UnitID) int32 { return max(1, c.game.MaxLevel(unit)) }

// spawn makes the specimens in an empty world, which may be a new one, each on a team of its own.
func (b *bare) spawn(specimens ...specimen) ([]*gas.Unit, error) {
	if len(b.kinds)*len(b.game.Attributes) > maxKeptStats {
		b.renew()
	}
	if err := b.world.Restore(&b.empty); err != nil {
		return nil, err
	}
	recruits := make([]gas.Recruit, len(specimens))
	for i, s := range specimens {
		b.kinds[s.unit] = true
		recruits[i] = gas.Recruit{Loadout: model.Loadout{Unit: s.unit, Level: s.level}, Team: i}
	}
	return b.world.SpawnAll(recruits...)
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
