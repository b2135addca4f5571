package progress

import (
	"context"
	"math"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/player"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
	"gasctl/table"
)

// An experiment is one player for some days. It is a cell of the study.
type experiment struct {
	*reporter
	game  *model.Game
	asset *model.Player
	start []model.FixedAmount
	daily []model.Quantity // one for each of the reporter's Names
}

func newExperiment(game *model.Game, economy *model.Economy, asset *model.Player, days int, start []model.FixedAmount) *experiment {
	r := &reporter{Player: asset.Asset, Days: days}
	r.HasEach = slices.ContainsFunc(economy.Activities, func(a model.Activity) bool { return a.Each != "" })
	for _, m := range asset.Milestones {
		r.Milestones = append(r.Milestones, m.Name)
	}
	for _, a := range asset.Activities() {
		r.Activities = append(r.Activities, activity{Asset: a.Asset, Each: eachCell(game, a.Each), Changes: labelsOf(game, a.Changes)})
	}
	return &experiment{reporter: r, game: game, asset: asset, start: start}
}

// dayQuantities lists what the table `days` shows of a player: the level, and the counters and items that its routine can change.
func dayQuantities(asset *model.Player) []model.Quantity {
	all := append([]model.Quantity{model.PlayerLevel}, changesOf(asset)...)
	return slices.DeleteFunc(all, func(q model.Quantity) bool { return q == model.PlayerXP })
}

// keep says which tables are wanted, and which rows of `days`, because recording them all can take longer than the play.
func (e *experiment) keep(wanted func(table string) bool, picks map[string]table.Value) error {
	e.HasFlows, e.HasBlocked = wanted(flowsTable), wanted(blockedTable) && e.OnlyNames == nil
	if !wanted(daysTable) {
		return nil
	}
	e.daily, e.FirstDay, e.LastDay = e.OnlyNames.apply(e.game, dayQuantities(e.asset)), 1, e.Days
	if name, picked := picks[nameColumn.Name]; picked {
		e.daily = slices.DeleteFunc(e.daily, func(q model.Quantity) bool { return e.game.QuantityName(q) != name.Text })
	}
	if day, picked := picks[dayColumn.Name].Number(); picked {
		e.FirstDay, e.LastDay = int(day), int(day)
	}
	e.Names = labelsOf(e.game, e.daily)
	if rows := len(e.Names) * (e.LastDay - e.FirstDay + 1); rows > maxDayRows && picks == nil {
		return gas.Errorf(gas.Limit, "players."+e.asset.Name, "the table days would have %d rows, and the limit is %d; play fewer days, or choose another table with --table", rows, maxDayRows)
	}
	return nil
}

// notes says what the figures leave out.
func (e *experiment) notes() []locale.Message {
	var loadouts []model.Loadout
	for _, a := range e.asset.Activities() {
		if a.Fight != nil {
			loadouts = append(loadouts, study.Wearers(a.Fight.Known)...)
		}
	}
	return study.RollNotes(e.game, loadouts...)
}

// Solve is part of study.Cell.
func (e *experiment) Solve(context.Context) (study.Experiment, error) { return e, nil }

// Detach is part of study.Divisible.
func (e *experiment) Detach(...*sample.Sums) study.Reporter { return e.reporter }

// MainFigures is part of study.Experiment. They are the share and the median day of each
// milestone, or without milestones, the mean of each name on the last day.
func (e *experiment) MainFigures(sums *sample.Sums) (figures []stats.Estimate) {
	for i := range e.Milestones {
		figures = append(figures, sums.Rate(reachedKey(i)))
		if median := sums.Quantile(milestoneKey(i), 0.5); formula.Finite(median.Margin(stats.Confidence)) {
			figures = append(figures, median)
		}
	}
	for i := 0; len(e.Milestones) == 0 && i < len(dayQuantities(e.asset)); i++ {
		figures = append(figures, sums.Mean(finalKey(i)))
	}
	return figures
}

// A recording is a value that is copied to a series at the end of a day or a run.
type recording struct {
	series *sample.Series
	value  *float64
}

// A worker plays runs, and records them.
type worker struct {
	*experiment
	*sample.Recorder
	routine *player.Routine

	reached, milestoneDays []*sample.Series
	byDay                  [][]recording // from FirstDay on
	atEnd                  []recording
}

// newRoutine is shared by sampling and the log, so that a run has the same rolls in both.
func (e *experiment) newRoutine() *player.Routine {
	routine := player.NewRoutine(e.game, e.asset)
	routine.Stratify()
	return routine
}

// NewPlayer is part of sample.Experiment.
func (e *experiment) NewPlayer(r *sample.Recorder) (*sample.Player, error) {
	w := &worker{experiment: e, Recorder: r, routine: e.newRoutine()}
	for i := range e.Milestones {
		w.reached = append(w.reached, r.Add(sample.Series{Key: reachedKey(i)}))
		w.milestoneDays = append(w.milestoneDays, r.Add(sample.Series{Key: milestoneKey(i), Histogram: true}))
	}
	for day := e.FirstDay; day <= e.LastDay && e.daily != nil; day++ {
		recordings := make([]recording, len(e.daily))
		for i, q := range e.daily {
			recordings[i] = recording{r.Add(sample.Series{Key: dayKey(day, i), Histogram: true}), w.routine.Address(q)}
		}
		w.byDay = append(w.byDay, recordings)
	}
	w.addTotals()
	return &sample.Player{Play: w.play, Deterministic: e.isDeterministic, World: w.routine.World()}, nil
}

// addTotals adds the series that are recorded at the end of a run.
func (w *worker) addTotals() {
	add := func(key sample.Key, value *float64) {
		w.atEnd = append(w.atEnd, recording{w.Add(sample.Series{Key: key}), value})
	}
	if len(w.Milestones) == 0 {
		for i, q := range dayQuantities(w.asset) {
			add(finalKey(i), w.routine.Address(q))
		}
	}
	for i, a := range w.routine.Activities {
		for j := 0; w.HasFlows && j < len(a.Flows); j++ {
			for k, value := range [len(flowNames)]*float64{&a.Flows[j].Gained, &a.Flows[j].Spent, &a.Flows[j].Wasted} {
				add(flowKey(k, i, j), value)
			}
		}
		for j := 0; w.HasBlocked && j < len(a.Blocked); j++ {
			add(blockedKey(i, j), &a.Blocked[j])
		}
	}
}

func (w *worker) play(seed, run uint64) error {
	err := w.routine.Start(seed, run, w.start...)
	for day := 1; day <= w.Days && err == nil; day++ {
		if err = w.routine.PlayDay(); w.byDay != nil && w.FirstDay <= day && day <= w.LastDay {
			w.record(w.byDay[day-w.FirstDay])
		}
	}
	w.record(w.atEnd)
	for i, day := range w.routine.Reached {
		w.Set(w.reached[i], formula.Truth(day > 0))
		if w.Set(w.milestoneDays[i], float64(day)); day == 0 {
			w.Set(w.milestoneDays[i], math.Inf(1)) // so that a percentile that lies among these runs has no value
		}
	}
	return study.InRun(err, 0, seed, run)
}

func (w *worker) record(all []recording) {
	for _, r := range all {
		w.Set(r.series, *r.value)
	}
}

// isDeterministic plays some runs to see that they make no roll, and that the random order in which
// the units of a fight act wins or loses none.
func (e *experiment) isDeterministic(seed uint64) bool {
	routine, probe := e.newRoutine(), new(exact.Brancher)
	routine.SetRoller(probe)
	var losses []int // the places of the lost fights among all activities of a run
	count := 0
	routine.AfterActivity = func(_ *player.Scheduled, won bool) error {
		if count++; !won {
			losses = append(losses, count)
		}
		if probe.Rolled() {
			return exact.ErrInexact
		}
		return nil
	}
	return study.AllRunsAlike(func(run uint64) ([]int, bool) {
		count, losses = 0, nil
		err := routine.Start(seed, run, e.start...)
		for day := 0; day < e.Days && err == nil; day++ {
			err = routine.PlayDay()
		}
		return losses, err == nil && !probe.Rolled()
	})
}

// Report is part of study.Cell.
func (e *experiment) Report(r *results.Result, sums *sample.Sums) {
	e.reporter.Report(r, sums)
	r.Note(e.notes()...)
}
