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
	Place  int          // of the source in the line-up, or of its Owner
	Summon model.UnitID // model.None unless the row is that of all the owner's summons of this unit
	Effect model.EffectID
	Tag    model.TagID // model.None for the effect as a whole
	rowState
	tagged []*Row // by tags_if
}

type rowState struct {
	Tally
	Applied float64 // how often it landed; 0 with a Tag
	Uptime  Time    // for which at least one copy was on some unit and not paused; complete once the fight is over

	active int32 // copies
	since  Time  // when that last changed
}

// A UnitTally is what has been done to one unit since it was made.
type UnitTally struct {
	Taken    float64 // with what was absorbed, and without overkill
	Overkill float64
	Overheal float64
	Turns    int // that it has begun, without extra ones
	Deaths   int
	DiedAt   Time // the first time
}

// Tally is what has been done to the unit.
func (u *Unit) Tally() UnitTally { return u.tally }

// A rowTable holds the rows of a world that has a driver. In any other, one spare row takes all the tallies.
type rowTable struct {
	rows  []*Row
	spare Row
}

// countApplication counts a landing, and returns its row.
func (e *effect) countApplication(source *Unit) (row *Row) {
	if place := uint(source.place); place < uint(len(e.rows)) && source.group == nil {
		row = e.rows[place]
	}
	if row == nil {
		row = e.findRow(source)
	}
	row.Applied++
	return row
}

func (e *effect) findRow(source *Unit) *Row {
	l, place := &e.w.tallies, source.place
	if e.w.driver == nil {
		return &l.spare
	}
	if g := source.group; g != nil {
		row := g.rows[e]
		if row == nil {
			row = l.add(e, g.owner.place, g.archetype.id)
			put(&g.rows, e, row)
		}
		return row
	}
	e.rows = append(e.rows, make([]*Row, max(0, place+1-len(e.rows)))...)
	e.rows[place] = l.add(e, place, model.None)
	return e.rows[place]
}

func (l *rowTable) add(e *effect, place int, summon model.UnitID) *Row {
	row := &Row{Place: place, Summon: summon, Effect: e.id, Tag: model.None}
	for _, tag := range e.TagsIf {
		row.tagged = append(row.tagged, &Row{Place: place, Summon: summon, Effect: e.id, Tag: tag.Tag})
	}
	l.rows = append(append(l.rows, row), row.tagged...)
	return row
}

// addTagged adds to the row of each conditional tag that an execution has.
func (r *Row) addTagged(tagged uint64, part Tally) {
	for ; tagged != 0 && r.tagged != nil; tagged &= tagged - 1 {
		r.tagged[bits.TrailingZeros64(tagged)].add(part)
	}
}

// countActive counts copies that start or stop being active, for the uptime.
func (r *Row) countActive(now Time, by int32) {
	if r.active > 0 {
		r.Uptime += now - r.since
	}
	r.active, r.since = r.active+by, now
}
