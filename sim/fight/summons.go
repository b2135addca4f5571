package fight

import (
	"iter"

	"gasctl/sim/gas"
)

// Entered reports whether a unit has taken part in the present run. One of a later wave may not have.
func (f *Fight) Entered(u *gas.Unit) bool { return f.roster.memberOf(u) != nil }

// Summoned yields each unit that has been summoned in the present run, oldest first, also those that are gone.
func (f *Fight) Summoned() iter.Seq[*gas.Unit] {
	return func(yield func(*gas.Unit) bool) {
		for _, m := range f.roster.members[f.starting:] {
			if m.unit.Summoner() != nil && !yield(m.unit) {
				return
			}
		}
	}
}

// Present lists the units of the line-up that have entered, and then the summons that are still there.
func (f *Fight) Present() (units []*gas.Unit) {
	for _, u := range f.units {
		if f.Entered(u) {
			units = append(units, u)
		}
	}
	for u := range f.Summoned() {
		if u.InWorld() {
			units = append(units, u)
		}
	}
	return units
}
