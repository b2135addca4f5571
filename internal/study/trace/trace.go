// Package trace is the study that shows one run of a fight, event by event.
package trace

import (
	"context"
	"slices"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	"gasctl/model"
	"gasctl/schema"
	driver "gasctl/sim/fight"
	"gasctl/sim/gas"
)

const (
	maxEvents  = 1_000_000
	lastEvents = 200 // that are shown of a run that fails
)

// Study is `simulate trace`.
var Study = &study.Definition{
	Use:   "trace {LOADOUT LOADOUT | SCENARIO}",
	Short: "Show one run of a fight, event by event",
	Example: "  gasctl simulate trace Pyra@6 Brann@6\n  gasctl simulate trace Pyra@6 Brann@6 --run 17 --at 0,2.5 --table state\n" +
		"  gasctl simulate trace Pyra@6 Brann@6 --unit Brann --event damage,heal",
	MinArgs: 1, MaxArgs: 2, Sampled: true,
	ReadsNamed: true, Answer: answer,
	Flags: func(set *pflag.FlagSet) study.Planner {
		for _, name := range []string{"runs", "error", "workers"} { // they change no run, but a call that is copied from a fight may have them
			set.Lookup(name).Hidden = true
		}
		asked, fightFlags := trace{run: 1}, fight.AddFlags(set)
		asked.filter.addFlags(set)
		flags.Number(set, &asked.run, "run", flags.Count, "show run number `N` of simulate fight (default 1)")
		flags.List(set, &asked.at, "at", flags.NotNegative, "show every unit at each of these `SECONDS`, such as 1,2.5 or 0..10 (default the end)")
		return func(_ context.Context, call *study.Call) (_ *study.Plan, err error) {
			t := asked
			t.seed = call.Sampling.Seed
			if t.fights, err = fightFlags.Fights(call); err == nil {
				t.filter = t.filter.checked(call, t.fights[0].Scenario)
				err = call.Err()
			}
			return &study.Plan{Cells: study.Direct(t.play)}, err
		}
	},
	Pages: []study.Page{{Kind: schema.Scenarios, Panel: panel}},
}

type trace struct {
	fights    []fight.Experiment // one for each level
	seed, run uint64
	at        []float64 // the times at which the state is wanted; by default, the end
	filter    filter
	charted   []string // the attributes that get a line; nil is all
}

// panel follows the first run at the highest level. It lists no tables, because a long fight has
// many thousands of events.
func panel(ctx context.Context, call *study.Call) (p study.Panel, err error) {
	const moments = 100
	scenario := call.Scenario(call.Args[0])
	levels := study.OpenLevels(call.Game, &scenario)
	levels = levels[max(0, len(levels)-1):]
	p = study.Panel{About: locale.Msg("The first run"), Command: "simulate trace " + scenario.Name + study.LevelsFlag(levels), Result: new(results.Result)}
	t, first := trace{seed: call.Sampling.Seed, run: 1}, new(results.Result)
	if t.fights, err = fight.AtLevels(call.Game, &scenario, levels); err == nil {
		err = t.play(ctx, first)
	}
	if err != nil {
		return p, err
	}
	if level := t.fights[0].Level; level.Other {
		p.About = locale.Msg("The first run, at level {0} for the units that have no level of their own", level.Asked)
	} else if level.Asked > 0 {
		p.About = locale.Msg("The first run, at level {0}", level.Asked)
	}
	for i := range moments + 1 {
		t.at = append(t.at, first.Table("state").Column("time").Estimate(0).Value*float64(i)/moments)
	}
	for _, pool := range study.Pools(call.Game) {
		t.charted = append(t.charted, call.Game.Attributes[pool].Name)
	}
	err = t.play(ctx, p.Result)
	answer(p.Result)
	p.Result.ChartsOnly, p.Result.Notes = len(p.Result.Tables), nil // the fight's panel has the same notes
	return p, err
}

// play plays the run at each level. If it fails, the error holds the events that lead up to it.
func (t trace) play(ctx context.Context, r *results.Result) error {
	const maxTimelines = 4
	room := maxEvents
	for i, f := range t.fights {
		if err := ctx.Err(); err != nil {
			return err
		}
		played, err := f.SetUp()
		if err != nil {
			return err
		}
		one, log := new(results.Result), eventLog{filter: &t.filter, room: room}
		events, state := one.AddTable("events", eventColumns(f.Game, &t.filter)...), one.AddTable("state", stateColumns(f.Game)...)
		events.Label, state.Label, state.Detail = locale.Msg("events"), locale.Msg("state of each unit"), len(t.at) == 0
		played.World().Listen(log.add)
		if err = played.Start(t.seed, t.run); err == nil {
			err = t.follow(f.Game, played, state)
		}
		if err != nil {
			log.events = log.events[max(0, len(log.events)-lastEvents):]
		} else if log.full {
			return gas.Errorf(gas.Limit, "", "the trace has more than the limit of %d events; give it a shorter duration, or filter it with --unit, --event or --name", maxEvents)
		}
		for _, e := range log.events {
			events.Add(eventRow(f.Game, e)...)
		}
		title := locale.Msg("one run, event by event")
		if f.Level.LabelOther(0, state); len(t.fights) > 1 {
			f.Level.Label(0, events)
			title = locale.Msg("{0} at level {1}", title, f.Level.Asked)
		} else {
			f.Level.LabelOther(0, events)
		}
		addEnding(one, f, played)
		r.Append(one)
		if room -= len(log.events); err != nil {
			r.Tables = r.Tables[:len(r.Tables)-1] // the endings, since this run has none
			return study.WithResult(study.InRun(err, f.Level.Asked, t.seed, t.run), r)
		}
		if picture := timeline(f.Game, title, log.events, len(t.filter.events) == 0); i < maxTimelines && len(picture.Figure.Lanes) > 0 {
			if len(t.fights) > maxTimelines {
				picture.Note = locale.Sentences(picture.Note, locale.Msg("The first {0} of {1} runs are drawn.", maxTimelines, len(t.fights)))
			}
			r.Charts = append(r.Charts, picture)
		}
	}
	lines := results.Chart{Table: "state", X: "time", Y: t.charted, Series: []string{"unit"}, Moving: true}
	if len(t.fights) > 1 { // otherwise a unit that gains a level keeps its line
		lines.Series = []string{t.fights[0].Level.Axis(), "unit"}
	}
	r.Charts, r.Notes = append(r.Charts, lines), t.fights[0].Notes()
	return nil
}

// An eventLog keeps events. Once it is full it keeps only the last ones, which may explain an error.
type eventLog struct {
	filter *filter
	events []gas.Event
	room   int
	full   bool
}

func (l *eventLog) add(e gas.Event) {
	if !l.filter.allows(e) {
		return
	}
	l.events = append(l.events, e)
	if l.full = l.full || len(l.events) > l.room; l.full && len(l.events) > 2*lastEvents {
		l.events = slices.Delete(l.events, 0, len(l.events)-lastEvents)
	}
}

// follow plays a run that has started to its end, and adds the state at each time that is asked for.
func (t trace) follow(game *model.Game, played *driver.Fight, state *results.Table) error {
	for _, at := range slices.Compact(slices.Sorted(slices.Values(t.at))) {
		if err := played.RunUntil(gas.FromSeconds(at)); err != nil {
			return err
		}
		if err := t.filter.addState(state, game, at, played.Present()); err != nil {
			return err
		}
	}
	if err := played.RunUntil(gas.MaxTime); err != nil || len(t.at) > 0 {
		return err
	}
	return t.filter.addState(state, game, gas.Seconds(played.World().Now()), played.Present())
}
