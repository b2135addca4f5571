package sim

import (
	"context"

	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/table"
)

// MaxFillRolls is the most rolls that are put into one container.
const MaxFillRolls = 1_000_000

// A filler rolls loot into an empty container until something has no room.
type filler struct {
	*lootCell
	dropper *inventory.Dropper
	loot    *inventory.Loot
	grid    *inventory.Grid
	items   []*inventory.Item

	record      *record
	rolls, used *series
}

const rollsName, usedName = "rolls", "used"

func (c *lootCell) player(into *record, side int) (player, error) {
	f := &filler{
		lootCell: c, dropper: inventory.NewDropper(c.Game, DefaultSeed), record: into,
		rolls: into.add(series{key: Key{Name: rollsName, Side: side}, spread: true}),
		used:  into.add(series{key: Key{Name: usedName, Side: side}}),
	}
	if c.Into == nil {
		return nil, gas.Errorf(gas.MissingField, "", "loot is sampled only into a container")
	}
	var err error
	f.grid = inventory.NewGrid(c.Game, &c.Into.Shape)
	f.loot, err = f.dropper.Loot(c.Table, c.terms())
	return f, err
}

func (f *filler) play(seed, run uint64) error {
	f.dropper.Seed(seed, run)
	f.grid.Clear()
	for rolls := 1; rolls <= MaxFillRolls; rolls++ {
		err := f.ctx.Err()
		if err != nil {
			return err
		}
		if f.items, err = f.loot.Roll(f.items[:0]); err != nil {
			return failedRun(err, f.level, seed, run)
		}
		for _, item := range f.items {
			if f.grid.Add(item).Left != nil {
				f.record.note(f.rolls, float64(rolls))
				f.record.note(f.used, float64(f.grid.Used()))
				return nil
			}
		}
	}
	return failedRun(f.neverFull(), f.level, seed, run)
}

func (c *lootCell) neverFull() error {
	return gas.Errorf(gas.Limit, "loot."+c.Game.Loot[c.Table].Name, "%s still has room after the limit of %d rolls", c.Into.Name, MaxFillRolls)
}

func (f *filler) metrics() []metric { return []metric{{name: rollsName, of: f.rolls}} }

func (f *filler) certain(uint64) [2]bool { return [2]bool{} }

func (c *lootCell) mainFigures(sums *Sums) []Estimate {
	return []Estimate{sums.mean(Key{Name: rollsName})}
}

func (c *lootCell) reportFill(into *Result, level table.Value, sums *Sums) {
	rolls := Key{Name: rollsName}
	into.sheet("fill", []*table.Column{wholeColumn("level"), textColumn("container"), wholeColumn("runs"), wholeColumn("cells")},
		"rolls", "rolls_p10", "rolls_p50", "rolls_p90", "used").
		add([]table.Value{level, table.TextOf(c.Into.Name), table.IntOf(sums.Runs), table.IntOf(c.Into.Shape.Area())},
			sums.mean(rolls), sums.quantile(rolls, 0.1), sums.quantile(rolls, 0.5), sums.quantile(rolls, 0.9),
			sums.mean(Key{Name: usedName}))
}

// UsualRuns is DefaultRuns, or fewer if the container takes so long to fill that those would take minutes.
func (l Loot) UsualRuns(ctx context.Context) int64 {
	const allRolls, fewest = 10_000_000, 30
	var trial record
	l.Samples = 0
	cell := &lootCell{Loot: &l, level: orUnset(l.Levels)[0]}
	if _, err := cell.Solve(ctx); err != nil {
		return DefaultRuns // the study itself will say what is wrong
	}
	if p, err := cell.player(&trial, 0); err != nil || p.play(l.Seed, 1) != nil {
		return DefaultRuns
	}
	return max(fewest, min(DefaultRuns, allRolls/int64(trial.series[0].values[0])))
}
