package fight

import (
	"cmp"
	"maps"
	"slices"

	"gasctl/internal/results"
	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
)

// summonedName names the series of whether an owner's summons of one unit have a row at all.
const summonedName = "summoned"

// resultPlace is the Place in the keys of a unit of the line-up, or of all its summons of one unit.
// It is the same in every worker and shard.
func resultPlace(lineUp, owner int, summon model.UnitID) int { return owner + lineUp*(int(summon)+1) }

var summonNames = [...]string{summonedName, takenName, overhealName, shortName, turnsName}

// summonSeries are the figures of one owner's summons of one unit.
type summonSeries struct {
	place   int
	figures [len(summonNames)]*sample.Series
	sums    [len(summonNames)]float64 // of the present run
}

func (p *worker) recordSummons() {
	for u := range p.fight.Summoned() {
		place, tally := resultPlace(len(p.units), u.Owner().Place(), u.ID()), p.fight.Tally(u)
		at, found := slices.BinarySearchFunc(p.summons, place, func(s summonSeries, place int) int { return s.place - place })
		if !found {
			p.summons = slices.Insert(p.summons, at, summonSeries{place: place})
			for i, name := range summonNames {
				p.summons[at].figures[i] = p.Add(sample.Series{Key: sample.Key{Name: name, Place: place}})
			}
		}
		for i, x := range [len(summonNames)]float64{1, tally.Taken, tally.Overheal, gas.Seconds(tally.Short), float64(tally.Turns)} {
			p.summons[at].sums[i] += x
		}
	}
	for i := range p.summons {
		s := &p.summons[i]
		for j, x := range s.sums {
			p.Set(s.figures[j], x)
		}
		clear(s.sums[:])
	}
}

// nameSummons names the summons that some sums mention.
func (r *reporter) nameSummons(game *model.Game, lineUp []model.Loadout, sums *sample.Sums) {
	var owners []string
	for key := range sums.Moments {
		if key.Place < len(lineUp) || key.Name != summonedName && key.Name != landedName {
			continue
		}
		if owners == nil {
			owners = game.UnitNames(lineUp)
		}
		owner, unit := key.Place%len(lineUp), &game.Units[key.Place/len(lineUp)-1].Asset
		r.Summons[key.Place] = results.Mention(model.SummonName(owners[owner], unit.Name), unit)
	}
}

func (r *reporter) unitAt(place int) (name results.Cell, known bool) {
	if place >= 0 && place < len(r.Units) {
		return r.Units[place], true
	}
	name, known = r.Summons[place]
	return name, known
}

// comparePlaces puts summons right after their owner.
func (r *reporter) comparePlaces(a, b int) int {
	lineUp := max(len(r.Units), 1)
	return cmp.Or(cmp.Compare(a%lineUp, b%lineUp), cmp.Compare(a, b))
}

// addSummonsOf adds an owner's summons to the table units. They have no figures of deaths and pools.
func (r *reporter) addSummonsOf(t *results.Table, owner int, sums *sample.Sums) {
	for _, place := range slices.Sorted(maps.Keys(r.Summons)) {
		if place%len(r.Units) != owner {
			continue
		}
		row := make([]results.Cell, len(t.Columns))
		row[0] = r.Summons[place]
		for _, name := range summonNames[1:] {
			// A pool may have the name of a figure that this game lacks.
			if i := slices.IndexFunc(t.Columns[:len(row)-len(r.Pools)], func(c *results.Column) bool { return c.Name == name }); i >= 0 {
				row[i] = results.Estimated(sums.Mean(sample.Key{Name: name, Place: place}))
			}
		}
		t.Add(row...)
	}
}
