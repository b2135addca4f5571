package measure

import (
	"context"
	"slices"

	"gasctl/model"
	"gasctl/sim"
	"gasctl/table"
)

// A Question is what a target asks of one game.
type Question struct {
	Game    *model.Game
	Target  model.Target
	Metrics []string // columns

	table string
	picks map[string]table.Value // by column

	expectsTimeouts bool // whether the target bounds the share of runs that its times leave out
}

// OfScenario asks for some columns of a scenario's summary.
func OfScenario(game *model.Game, name string, scenario model.Scenario, metrics ...string) Question {
	t := model.Target{Name: name, Study: model.FightStudy, Scenario: scenario, Duration: -1}
	return Question{Game: game, Target: t, Metrics: metrics, table: "summary"}
}

// IsSummary reports whether the figures are those of a summary, which a sim.Pair compares run by run.
func (q *Question) IsSummary() bool { return q.table == "summary" }

func (q *Question) lineUp() []model.Loadout {
	return slices.Concat(q.Target.Scenario.LineUp(), q.Target.Loadouts)
}

// Level is the level that a plan's level stands for: itself, or for 0, that of the first loadout.
func (q *Question) Level(level int32) int32 {
	if lineUp := q.lineUp(); level == 0 && len(lineUp) > 0 {
		level = lineUp[0].Level
	}
	return max(level, 1)
}

func (q *Question) duration() float64 {
	switch t := &q.Target; {
	case t.Duration >= 0:
		return t.Duration
	case t.Study == model.FightStudy:
		return t.Scenario.Duration
	}
	return model.DefaultDuration
}

// cell is that of a study that depends on chance, at one level or none.
func (q *Question) cell(levels []int32) (sim.Cell, error) {
	t := q.Target
	t.Scenario.Duration = q.duration()
	var study sim.Study = sim.Fight{Game: q.Game, Scenario: t.Scenario, Levels: levels}
	if t.Study == model.LootStudy {
		study = sim.Loot{Game: q.Game, Table: t.Loot, Levels: levels, With: t.With, AnyRarity: q.anyRarity()}
	}
	if t.Study == model.DamageStudy {
		damage := sim.Damage{
			Game: q.Game, Source: t.Loadouts[0], Target: t.Loadouts[1], Ability: t.Ability, Effect: t.Effect,
			Levels: levels, Uses: 1, Duration: q.duration(), Endless: t.Duration >= 0,
		}
		if t.Rank > 0 {
			damage.Ranks = []float64{t.Rank}
		}
		if uses, picked := q.picks["uses"]; picked {
			damage.Uses = int(uses.Float)
		} else if q.table == "kill" {
			damage.Uses = 10
		}
		study = damage
	}
	cells, err := study.Cells()
	if err != nil {
		return nil, err
	}
	return cells[0], nil
}

// outline gives the study's tables for the sake of their columns, and refuses a level that it
// cannot have. It plays nothing.
func (q *Question) outline(levels []int32) (table.Set, error) {
	if q.Target.Study == model.UnitStudy {
		t, err := sim.Levels{Game: q.Game, Loadouts: q.Target.Loadouts, Levels: levels}.Empty()
		return table.Set{t}, err
	}
	cell, err := q.cell(levels)
	if err != nil {
		return nil, err
	}
	var result sim.Result
	cell.Report(&result, new(sim.Sums))
	return result.Tables, nil
}

// At works out all that is exact about the question at one of a plan's levels.
func (q *Question) At(ctx context.Context, level int32) (*Probe, error) {
	p := &Probe{Question: q}
	var levels []int32
	if level != 0 {
		levels = []int32{level}
	}
	var err error
	if t := &q.Target; t.Study == model.UnitStudy {
		p.exact.Tables, err = sim.Levels{Game: q.Game, Loadouts: t.Loadouts, Levels: []int32{q.Level(level)}}.Run(ctx)
		return p, err
	}
	if p.Cell, err = q.cell(levels); err != nil {
		return p, err
	}
	exact, err := p.Cell.Solve(ctx)
	if exact && err == nil {
		p.Cell.Report(&p.exact, nil)
		p.Cell = nil
	}
	return p, err
}

// anyRarity reports whether the question is about an item in whichever rarity it drops.
func (q *Question) anyRarity() bool {
	_, hasItem := q.picks["item"]
	_, hasRarity := q.picks["rarity"]
	return hasItem && !hasRarity
}
