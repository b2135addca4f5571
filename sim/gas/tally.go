package gas

import (
	"math/bits"

	"gasctl/model"
)

// A Tally is what some executions have done in one fight.
type Tally struct {
	Count    float64 // executions
	Damage   float64 // dealt, which includes Absorbed and Friendly but not Overkill
	Absorbed float64
	Overkill float64
	Friendly float64 // dealt to the source's own side
	Healing  float64 // life gained
}

func (t *Tally) add(part Tally) {
	t.Count += part.Count
	t.Healing += part.Healing
	t.Damage += part.Damage
	t.Absorbed += part.Absorbed
	t.Overkill += part.Overkill
	t.Friendly += part.Friendly
}

// A Row tallies one effect of one source, or with a Tag, those of its executions that had that
// conditional tag.
type Row struct {
	Place  int // of the source in the line-up
	Effect model.EffectID
	Tag    model.TagID // model.None for the effect as a whole
	figures
	hits []*Row // by tags_if
}

type figures struct {
	Tally
	Applied float64 // how often it landed; 0 with a Tag
	Uptime  Time    // for which at least one copy was on some unit and not paused; complete once the fight is over

	copies int32
	since  Time
}

// A UnitTally is what has been done to one unit since it was made.
type UnitTally struct {
	Taken    float64 // with what was absorbed, and without overkill
	Overkill float64
	Overheal float64
	Deaths   int
	DiedAt   Time // the first time
}

// Tally is what has been done to the unit.
func (u *Unit) Tally() UnitTally { return u.tally }

// landed counts an application, and returns its row.
func (e *effect) landed(source *Unit) *Row {
	if source != e.lastSource {
		e.findRow(source)
	}
	e.lastRow.Applied++
	return e.lastRow
}

// findRow puts a row among those of the fight when its effect first lands.
func (e *effect) findRow(source *Unit) {
	w := source.w
	if e.lastSource, e.lastRow = source, &w.spareRow; w.driver == nil {
		return
	}
	e.rows = append(e.rows, make([]*Row, max(0, source.place+1-len(e.rows)))...)
	if e.lastRow = e.rows[source.place]; e.lastRow != nil {
		return
	}
	row := &Row{Place: source.place, Effect: e.id, Tag: model.None}
	for _, tag := range e.TagsIf {
		row.hits = append(row.hits, &Row{Place: source.place, Effect: e.id, Tag: tag.Tag})
	}
	e.rows[source.place], e.lastRow, w.rows = row, row, append(append(w.rows, row), row.hits...)
}

func (r *Row) addHits(tagged uint64, part Tally) {
	for ; tagged != 0 && r.hits != nil; tagged &= tagged - 1 {
		r.hits[bits.TrailingZeros64(tagged)].add(part)
	}
}

// open counts copies that start or stop working.
func (r *Row) open(now Time, by int32) {
	if r.copies > 0 {
		r.Uptime += now - r.since
	}
	r.copies += by
	r.since = now
}
