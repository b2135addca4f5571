package sim

import (
	"context"
	"slices"

	"gasctl/sim/fight"
	"gasctl/sim/gas"
	"gasctl/table"
)

// The sizes of a trace.
const (
	MaxTraceEvents = 1_000_000
	lastEvents     = 200 // that are shown of a run that fails
)

// A Trace is one run of a Fight, event by event. Its tables are events and state.
type Trace struct {
	Fight
	Seed, Run uint64
	At        []float64 // the seconds whose state is wanted; by default, the end
}

// Play plays the run at each level. If the run fails, the tables that lead up to the error come with it.
func (t Trace) Play(ctx context.Context) (table.Set, error) {
	events := table.New("events", numberColumn("time"), textColumn("event"), textColumn("source"),
		textColumn("target"), textColumn("name"), numberColumn("amount"), textColumn("reason"))
	state := table.New("state", numberColumn("time"), textColumn("unit"), wholeColumn("level"),
		numberColumn("xp"), wholeColumn("points"), table.NewList("tags", table.Text))
	if t.LevelColumn() == OtherLevel {
		events.Columns = slices.Insert(events.Columns, 0, wholeColumn(OtherLevel))
		state.Columns = slices.Insert(state.Columns, 0, wholeColumn(OtherLevel))
	}
	if len(t.Levels) > 1 {
		events.Columns = slices.Insert(events.Columns, 0, wholeColumn("level"))
	}
	attributeColumns(state, t.Game)

	for _, level := range orUnset(t.Levels) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		cell := &fightCell{&t.Fight, level}
		f, err := cell.setUp()
		if err != nil {
			return nil, err
		}
		var other []table.Value // what the rows have in the column OtherLevel, if there is one
		if otherLevel(t, level) > 0 {
			other = []table.Value{table.IntOf(level)}
		}
		labels := other
		if len(t.Levels) > 1 {
			labels = append([]table.Value{table.IntOf(cell.firstLevel())}, other...)
		}
		heard := hearing{room: MaxTraceEvents - events.Len()}
		f.World().Listen(heard.hear)
		if err = f.Start(t.Seed, t.Run); err == nil {
			err = t.follow(f, state, other)
		}
		if err != nil {
			addEvents(events, labels, heard.events[max(0, len(heard.events)-lastEvents):])
			return table.Set{events, state}, failedRun(err, level, t.Seed, t.Run)
		}
		if heard.full {
			return nil, gas.Errorf(gas.Limit, "", "the trace has more than the limit of %d events; give it a shorter duration", MaxTraceEvents)
		}
		addEvents(events, labels, heard.events)
	}
	return table.Set{events, state}, nil
}

// A hearing keeps events. Once it is full it keeps only the last ones, which may yet explain an error.
type hearing struct {
	events []gas.Event
	room   int
	full   bool
}

func (h *hearing) hear(e gas.Event) {
	h.events = append(h.events, e)
	if h.full = h.full || len(h.events) > h.room; h.full && len(h.events) > 2*lastEvents {
		h.events = slices.Delete(h.events, 0, len(h.events)-lastEvents)
	}
}

// follow plays a run that has started to its end, and notes the state at each time that is asked for.
func (t Trace) follow(f *fight.Fight, state *table.Table, labels []table.Value) error {
	for _, at := range slices.Compact(slices.Sorted(slices.Values(t.At))) {
		if err := f.RunUntil(gas.FromSeconds(at)); err != nil {
			return err
		}
		if err := t.addState(state, labels, at, f); err != nil {
			return err
		}
	}
	if err := f.RunUntil(gas.MaxTime); err != nil || len(t.At) > 0 {
		return err
	}
	return t.addState(state, labels, gas.Seconds(f.World().Now()), f)
}

func (t Trace) addState(state *table.Table, labels []table.Value, at float64, f *fight.Fight) error {
	for _, u := range f.Units() {
		var tags []string
		for _, tag := range u.Tags() {
			tags = append(tags, t.Game.Tags[tag].Name)
		}
		progress := u.Progress()
		row, err := appendAttributes([]table.Value{
			table.FloatOf(at), table.TextOf(u.Name()), table.IntOf(progress.Level),
			table.FloatOf(progress.XP), table.IntOf(progress.Points), table.TextsOf(tags),
		}, t.Game, u)
		if err != nil {
			return err
		}
		state.Append(slices.Concat(labels, row)...)
	}
	return nil
}

func addEvents(events *table.Table, labels []table.Value, heard []gas.Event) {
	for _, e := range heard {
		amount := table.Null
		if e.Kind.HasAmount() {
			amount = table.FloatOf(e.Amount)
		}
		events.Append(append(slices.Clip(labels), table.FloatOf(gas.Seconds(e.Time)), table.TextOf(e.Kind.String()),
			nameOf(e.Source), nameOf(e.Target), textOrNull(e.Name), amount, textOrNull(e.Reason))...)
	}
}

func nameOf(u *gas.Unit) table.Value {
	if u == nil {
		return table.Null
	}
	return textOrNull(u.Name())
}
