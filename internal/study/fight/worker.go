package fight

import (
	"cmp"
	"slices"

	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	driver "gasctl/sim/fight"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
)

type worker struct {
	Experiment
	*sample.Recorder
	fight *driver.Fight
	pools []model.AttributeID

	rates                    [len(outcomes)]*sample.Series
	time, timeToKill, damage *sample.Series
	units                    []unitSeries
	rows                     []rowSeries
	summons                  []summonSeries
	waves                    []waveSeries
}

type unitSeries struct {
	taken, overheal, short, died, diedAt *sample.Series
	turns                                *sample.Series // nil in real time
	pools                                []*sample.Series
}

type rowSeries struct {
	row     *gas.Row
	figures [len(rowNames)]*sample.Series
	landed  *sample.Series
}

// NewPlayer makes Experiment a sample.Experiment.
func (e Experiment) NewPlayer(r *sample.Recorder) (*sample.Player, error) {
	fight, err := e.SetUp()
	if err != nil {
		return nil, err
	}
	p := &worker{Experiment: e, Recorder: r, fight: fight, pools: study.Pools(e.Game)}
	add := func(name string, place int) *sample.Series {
		return r.Add(sample.Series{Key: sample.Key{Name: name, Place: place}})
	}
	for i, name := range rateNames {
		p.rates[i] = add(name, 0)
	}
	p.time, p.damage, p.timeToKill = add(timeName, 0), add(damageName, 0), add(TimeToKill, 0)
	p.timeToKill.Optional, p.timeToKill.Histogram = true, true
	for place := range fight.Units() {
		u := unitSeries{
			taken: add(takenName, place), overheal: add(overhealName, place), short: add(shortName, place),
			died: add(deathRateName, place), diedAt: add(deathTimeName, place),
		}
		if u.diedAt.Optional = true; e.Game.TurnBased() {
			u.turns = add(turnsName, place)
		}
		for _, pool := range p.pools {
			u.pools = append(u.pools, r.Add(sample.Series{Key: sample.Key{Name: poolName, Place: place, Item: int(pool)}, Optional: place >= e.Scenario.Starting()}))
		}
		p.units = append(p.units, u)
	}
	p.addWaves()
	metrics := []sample.Metric{{Name: DPSName, Of: p.damage, Over: p.time}}
	r.AddRatios(metrics[0])
	for _, s := range append(p.rates[:], p.time, p.timeToKill, p.damage) {
		metrics = append(metrics, sample.Metric{Name: s.Key.Name, Of: s})
	}
	return &sample.Player{Play: p.play, Deterministic: e.IsDeterministic, World: fight.World(), Metrics: metrics}, nil
}

func (p *worker) play(seed, run uint64) error {
	outcome, err := p.fight.Run(seed, run)
	if err == nil {
		err = p.recordUnits()
	}
	if err != nil {
		return study.InRun(err, p.Level.Asked, seed, run)
	}
	for i, s := range p.rates {
		p.Set(s, formula.Truth(outcome == outcomes[i]))
	}
	end := p.fight.World().Now()
	seconds := gas.Seconds(end)
	p.Set(p.time, seconds)
	p.SetIf(p.timeToKill, outcome == driver.Win, seconds)
	p.recordRows(end)
	p.recordSummons()
	p.recordWaves()
	return nil
}

func (p *worker) recordUnits() error {
	for place, u := range p.fight.Units() {
		s, tally := &p.units[place], p.fight.Tally(u)
		p.Set(s.taken, tally.Taken)
		p.Set(s.overheal, tally.Overheal)
		p.Set(s.short, gas.Seconds(tally.Short))
		p.Set(s.died, formula.Truth(tally.Deaths > 0))
		p.SetIf(s.diedAt, tally.Deaths > 0, gas.Seconds(tally.DiedAt))
		if s.turns != nil {
			p.Set(s.turns, float64(tally.Turns))
		}
		for i, pool := range p.pools {
			if !p.fight.Entered(u) {
				p.SetIf(s.pools[i], false, 0)
				continue
			}
			left, err := u.Value(pool)
			if err != nil {
				return err
			}
			p.Set(s.pools[i], left)
		}
	}
	return nil
}

func (p *worker) recordRows(end gas.Time) {
	rows := p.fight.Rows()
	if len(rows) > len(p.rows) {
		p.addRows(rows)
	}
	damage := 0.0
	for i := range p.rows {
		s := &p.rows[i]
		row := s.row
		uptime := float64(row.Uptime) / float64(max(end, 1))
		for j, x := range [len(rowNames)]float64{row.Count, row.Damage, row.Absorbed, row.Overkill, row.Healing, uptime, row.Friendly} {
			p.Set(s.figures[j], x)
		}
		p.Set(s.landed, row.Applied+row.Count)
		if row.Tag == model.None && row.Place < len(p.Scenario.Attackers) {
			damage += row.Damage - row.Friendly
		}
	}
	p.Set(p.damage, damage)
}

// addRows adds series for the rows that are new. It sorts all rows, because workers meet them in
// different orders, and the order changes the last bits of their sum.
func (p *worker) addRows(rows []*gas.Row) {
	for _, row := range rows[len(p.rows):] {
		add := func(name string) *sample.Series {
			return p.Add(sample.Series{Key: rowKey(name, resultPlace(len(p.units), row.Place, row.Summon), row.Effect, row.Tag)})
		}
		s := rowSeries{row: row, landed: add(landedName)}
		for i, name := range rowNames {
			s.figures[i] = add(name)
		}
		p.rows = append(p.rows, s)
	}
	slices.SortFunc(p.rows, func(a, b rowSeries) int { return compareKeys(a.landed.Key, b.landed.Key) })
}

func compareKeys(a, b sample.Key) int {
	return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.Item, b.Item), cmp.Compare(a.Tag, b.Tag))
}
