package progress

import (
	"slices"

	"gasctl/diag"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/table"
)

func targetExperiment(q *study.Question) (*experiment, error) {
	name := q.Written.Get("progress").TextOr("")
	player := q.Economy.Player(name)
	if player == nil { // in the earlier version of a `diff`
		return nil, diag.New(diag.Pos{}, diag.UnknownName, "no player is named %q", name)
	}
	start, err := study.TargetStart(q)
	return newExperiment(q.Game, q.Economy, player, int(q.Written.Get("days").NumberOr(defaultDays)), start), err
}

func targetCell(q *study.Question, level int32) (study.Cell, error) {
	e, err := targetExperiment(q)
	if err != nil {
		return nil, err
	}
	if level > 0 {
		return nil, diag.New(diag.Pos{}, diag.Conflict, "a player's level comes from its xp, so a target on progress has no levels").
			WithHelp("to start at a higher level, write start: {xp: 1000}")
	}
	if day, picked := q.Picks[dayColumn.Name].Number(); picked && (day < 1 || day > float64(e.Days) || day != float64(int(day))) {
		return nil, diag.New(diag.Pos{}, diag.OutOfRange, "the target simulates days 1 to %d, so there is no day %s", e.Days, table.FormatFloat(day)).
			WithHelp("`days` says how many days are simulated")
	}
	_, picksEach := q.Picks[eachColumn.Name]
	e.HasEach = e.HasEach || picksEach
	return e, e.keep(func(name string) bool { return name == q.Table }, q.Picks)
}

// choices lists the texts that a key column can hold, so that a misspelt one is found by validation.
func choices(q *study.Question, column string) (texts []string) {
	e, err := targetExperiment(q)
	if err != nil {
		return nil
	}
	texts = []string{}
	switch column {
	case playerColumn.Name:
		return []string{e.Player.Name}
	case milestoneColumn.Name:
		return append(texts, e.Milestones...)
	case reasonColumn.Name:
		texts = reasonWords()
	case nameColumn.Name:
		if q.Table == daysTable {
			return namesOf(e.game, dayQuantities(e.asset))
		}
	}
	for _, a := range e.asset.Activities() {
		switch column {
		case activityColumn.Name:
			texts = append(texts, a.Name)
		case eachColumn.Name:
			texts = append(texts, a.Each)
		case reasonColumn.Name:
			texts = append(texts, namesOf(e.game, a.Cost.Quantities())...)
		default:
			texts = append(texts, namesOf(e.game, a.Changes)...)
		}
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(texts))), func(text string) bool { return text == "" })
}

func namesOf(game *model.Game, quantities []model.Quantity) (names []string) {
	for _, q := range quantities {
		names = append(names, game.QuantityName(q))
	}
	return names
}

func reasonWords() (words []string) {
	for _, reason := range reasons {
		words = append(words, reason.Value.Text)
	}
	return words
}
