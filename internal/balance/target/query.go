package target

import (
	"slices"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/sim/sample"
	"gasctl/validate"
)

// A Query is what a target reads from its study of one game.
type Query struct {
	study.Question
	Metrics []string // the columns
	IsMain  bool     // whether its table is the study's first

	study   *study.Target
	shape   *results.Table // that table without rows; nil if it is not known
	bounded []string       // the columns that the target, or one that is relative to it, has bounds on
}

// Column describes a metric, by its index.
func (q *Query) Column(metric int) *results.Column { return q.shape.Column(q.Metrics[metric]) }

// Subject is that of the table that it reads.
func (q *Query) Subject() locale.Message { return q.shape.Subject }

// IsScenario reports whether it compares a scenario for `diff`. It then has no bounds and no verdicts.
func (q *Query) IsScenario() bool { return len(q.Expect) == 0 }

// HasLevels reports whether the table that it reads has a column of levels.
func (q *Query) HasLevels() bool { return q.shape.Column(study.LevelColumn.Name) != nil }

// ReadsAll reports whether any asset may affect its figures, and not only those that it refers to.
func (q *Query) ReadsAll() bool { return q.study.ReadsAll }

// LineUp lists the loadouts that its study plays.
func (q *Query) LineUp() []model.Loadout {
	if q.study.LineUp != nil {
		return q.study.LineUp(&q.Question)
	}
	return q.Question.LineUp()
}

// Level returns the level that one of a plan's levels stands for: itself, or for 0, that of the first loadout.
func (q *Query) Level(level int32) int32 {
	if lineUp := q.LineUp(); level == 0 && len(lineUp) > 0 {
		level = lineUp[0].Level
	}
	return max(level, 1)
}

// outline returns the study's tables for the sake of their columns, and refuses a level that it
// cannot have. It plays nothing.
func (q *Query) outline(level int32) (*results.Result, error) {
	cell, err := q.study.Cell(&q.Question, level)
	if err != nil {
		return nil, err
	}
	r := new(results.Result)
	cell.Report(r, new(sample.Sums))
	return r, nil
}

// On returns the same query of another version of the game, or nil if that lacks something that it
// names. A scenario is played as the other version writes it.
func (q *Query) On(other *validate.Result) *Query {
	moved, from, to, complete := *q, q.Game, other.Game, true
	loadouts := func(all []model.Loadout) []model.Loadout {
		all = slices.Clone(all)
		for i := range all {
			var err error
			all[i], err = validate.Loadout(to, all[i].Text, diag.Pos{})
			complete = complete && err == nil
		}
		return all
	}
	t := &moved.Target
	moved.Game, t.Loadouts = to, loadouts(t.Loadouts)
	t.Economy = other.Economy
	if t.Scenario.Name == "" {
		t.Scenario.Attackers, t.Scenario.Defenders = loadouts(t.Scenario.Attackers), loadouts(t.Scenario.Defenders)
	} else if i := slices.IndexFunc(other.Scenarios, func(s model.Scenario) bool { return s.Name == t.Scenario.Name }); i >= 0 {
		t.Scenario = other.Scenarios[i]
	} else {
		return nil
	}
	if !complete || !move(&t.Loot, from.Loot, to.Loot) || !move(&t.Ability, from.Abilities, to.Abilities) || !move(&t.Effect, from.Effects, to.Effects) {
		return nil
	}
	return &moved
}

// move changes an id to the one that its asset has in another game, and reports whether it has one.
func move[ID ~int32, A model.Named](id *ID, from, to []A) bool {
	if *id == model.None {
		return true
	}
	*id = model.Find[ID](to, from[*id].AssetName())
	return *id != model.None
}

// PickedRow says what `where` picks, such as "Brann" or "uses 5". It is empty if there is no `where`.
func (q *Query) PickedRow() locale.Message {
	var parts []locale.Message
	for _, column := range q.shape.Columns {
		if picked, found := q.Picks[column.Name]; found {
			parts = append(parts, column.Naming(locale.Verbatim(picked.String()), 1))
		}
	}
	return locale.List(parts)
}
