package progress

import (
	"context"
	"slices"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/player"
	"gasctl/table"
)

const (
	maxLogRows      = 1_000_000
	rowsBeforeError = 200
)

// A logger makes the table `log`, which has a row for each activity of one run.
type logger struct {
	*experiment
	routine *player.Routine
	table   *results.Table
	logged  []bool // by milestone
}

// log plays one run. An error comes with the rows that lead up to it.
func (e *experiment) log(ctx context.Context, r *results.Result, seed, run uint64) error {
	columns := slices.Concat([]results.Column{playerColumn, dayColumn}, e.activityColumns())
	columns = append(columns, results.Column{Name: "fight", Label: locale.Msg("fight##its outcome"), Type: table.Text, Minor: true})
	for _, name := range []string{"spent", "gained", "wasted"} {
		columns = append(columns, results.Column{Name: name, Label: flowLabels[name], Type: table.Text, Minor: true})
	}
	columns = append(columns, study.OwnLevelColumn, results.Column{Name: "milestones", Label: locale.Msg("milestones"), Type: table.Text, List: true, Minor: true})
	l := &logger{e, e.newRoutine(), r.AddTable(logTable, columns...).WithLabel(locale.Msg("activities of one run")), make([]bool, len(e.Milestones))}
	l.routine.AfterActivity = func(a *player.Scheduled, won bool) error {
		if l.table.Len() > maxLogRows {
			return gas.Errorf(gas.Limit, "players."+e.asset.Name, "the log has more than the limit of %d rows", maxLogRows)
		}
		l.add(a, won)
		return ctx.Err()
	}
	err := l.routine.Start(seed, run, e.start...)
	for day := 0; day < e.Days && err == nil; day++ {
		err = l.routine.PlayDay()
	}
	if err == nil {
		return nil
	}
	var last []int
	for row := max(0, l.table.Len()-rowsBeforeError); row < l.table.Len(); row++ {
		last = append(last, row)
	}
	return study.WithResult(study.InRun(err, 0, seed, run), &results.Result{Tables: []*results.Table{l.table.Select(last)}})
}

func (l *logger) add(a *player.Scheduled, won bool) {
	own := &l.Activities[slices.Index(l.routine.Activities, a)]
	var outcome results.Cell
	if a.Fight != nil && won {
		outcome = results.Term("won", locale.Msg("won"))
	} else if a.Fight != nil {
		outcome = results.Term("lost", locale.Msg("lost"))
	}
	list := func(part func(player.Flow) float64) results.Cell {
		var amounts []string
		for i, flow := range a.Flows {
			if x := part(flow); x != 0 {
				amounts = append(amounts, own.Changes[i].cell().String()+": "+results.Rounded(x))
			}
		}
		return results.Text(strings.Join(amounts, ", "))
	}
	var reached []results.Cell
	for i, day := range l.routine.Reached {
		if day > 0 && !l.logged[i] {
			l.logged[i], reached = true, append(reached, results.Text(l.Milestones[i]))
		}
	}
	row := append([]results.Cell{results.Name(&l.Player), results.Int(int(l.routine.Get(model.PlayerDay)))}, l.activityCells(own)...)
	l.table.Add(append(row, outcome,
		list(func(f player.Flow) float64 { return f.Spent }), list(func(f player.Flow) float64 { return f.Gained }),
		list(func(f player.Flow) float64 { return f.Wasted }), results.Int(int(l.routine.Get(model.PlayerLevel))), results.List(reached))...)
	clear(a.Flows)
}
