package fight

import (
	"cmp"
	"maps"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
)

// This file records and reports summons and waves.

const (
	summonedName  = "summoned" // whether an owner's summons of one unit have a row at all
	clearRateName = "clear_rate"
	clearTimeName = "clear_time"
)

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

func (p *player) recordSummons() {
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

type waveSeries struct{ cleared, time *sample.Series }

func (p *player) addWaves() {
	for wave := range p.Scenario.Waves {
		p.waves = append(p.waves, waveSeries{
			p.Add(sample.Series{Key: sample.Key{Name: clearRateName, Item: wave}}),
			p.Add(sample.Series{Key: sample.Key{Name: clearTimeName, Item: wave}, Optional: true}),
		})
	}
}

func (p *player) recordWaves() {
	times := p.fight.WavesCleared()
	for i, s := range p.waves {
		cleared, at := i < len(times), 0.0
		if cleared {
			at = gas.Seconds(times[i])
		}
		p.Set(s.cleared, formula.Truth(cleared))
		p.SetIf(s.time, cleared, at)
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

// addWaves adds the table waves, unless the reporter is of a fight that has none.
func (r *reporter) addWaves(into *results.Result, sums *sample.Sums) {
	if r.Waves == 0 && len(r.Units) > 0 {
		return
	}
	number, cleared := results.Ints("wave").WithLabel(locale.Msg("wave")), r.Clock.column(timeName).WithLabel(locale.Msg("time when cleared"))
	number.Role, cleared.WhyBlank = results.Key, locale.Msg("no run cleared the wave")
	cleared.Censoring = &results.Censoring{Share: leftOut.Name, Waiver: clearRateName}
	t := into.AddTable("waves", number, rate(clearRateName), cleared, leftOut).WithLabel(locale.Msg("waves"))
	for wave := range r.Waves {
		rate, timeouts := sums.Rate(sample.Key{Name: clearRateName, Item: wave}), sums.Rate(key(timeoutRate))
		timeouts.Value = min(timeouts.Value, 1-rate.Value) // a run that clears the wave counts, however it ends
		t.Add(results.Int(wave+1), results.Estimated(rate), results.Estimated(sums.OptionalMean(sample.Key{Name: clearTimeName, Item: wave})), results.Estimated(timeouts))
	}
}
