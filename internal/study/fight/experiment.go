package fight

import (
	"cmp"
	"math"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/exact"
	driver "gasctl/sim/fight"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// An Experiment is a scenario at one level.
type Experiment struct {
	Game     *model.Game
	Scenario *model.Scenario
	Level    study.Level
	Boosts   []gas.Boost // of the first attacker
}

// Notes says what the figures of the fight leave out.
func (e Experiment) Notes() []locale.Message {
	return study.RollNotes(e.Game, study.Wearers(e.Scenario)...)
}

// SetUp makes the fight's world and its units.
func (e Experiment) SetUp() (*driver.Fight, error) {
	lineUp := driver.LineUp(e.Game, e.Scenario, e.Level.Asked)
	if len(lineUp) > 0 {
		lineUp[0].Boosts = e.Boosts
	}
	world := exact.NewWorld(e.Game)
	world.Stratify()
	return driver.New(world, e.Scenario, lineUp)
}

// Unwinnable reports whether a defender is immortal, so that the win rate is known to be 0.
func (e Experiment) Unwinnable() bool {
	return slices.ContainsFunc(e.Scenario.Defenders, func(l model.Loadout) bool { return e.Game.Units[l.Unit].Immortal })
}

// The names of what is recorded in each run. Most are also those of columns.
const (
	WinRate    = "win_rate"
	TimeToKill = "time_to_kill"
	DPSName    = "dps"

	lossRate, drawRate, timeoutRate    = "loss_rate", "draw_rate", "timeout_rate"
	timeName, damageName               = "time", "damage"
	takenName, overhealName, shortName = "damage_taken", "overheal", "time_short"
	deathRateName, deathTimeName       = "death_rate", "death_time"
	turnsName                          = "turns"
	poolName                           = "pool"
	landedName                         = "landed" // of an effect: whether it has a row at all
)

// MainMetrics are the figures by which two versions of a fight are compared.
var MainMetrics = []string{WinRate, TimeToKill, damageName, DPSName}

var (
	outcomes  = [...]driver.Outcome{driver.Win, driver.Loss, driver.Draw, driver.Timeout}
	rateNames = [...]string{WinRate, lossRate, drawRate, timeoutRate}
	rowNames  = [...]string{"count", damageName, "absorbed", "overkill", "healing", "uptime", "friendly"}
)

func key(name string) sample.Key { return sample.Key{Name: name} }

// rowKey names a figure of one effect of one unit. Its Item is never 0, so its damage is not that of the whole fight.
func rowKey(name string, place int, effect model.EffectID, tag model.TagID) sample.Key {
	return sample.Key{Name: name, Place: place, Item: int(effect) + 1, Tag: int(tag)}
}

// MainFigures makes Experiment a study.Experiment. They are in the order of MainMetrics.
func (e Experiment) MainFigures(sums *sample.Sums) []stats.Estimate {
	wins, timeToKill := sums.Rate(key(WinRate)), sums.OptionalMean(key(TimeToKill))
	if wins.Value < 0.25 { // rare wins would take too many runs to time precisely
		timeToKill = stats.Exactly(0)
	}
	if wins.Value == 0 && e.Unwinnable() { // ruling out a rare win by sampling would take more runs than the damage does
		wins = stats.Exactly(0)
	}
	return []stats.Estimate{wins, timeToKill, sums.Mean(key(damageName)), DPS(sums)}
}

// DPS estimates the attackers' damage over the time of all runs together.
func DPS(sums *sample.Sums) stats.Estimate {
	e, damage, time := sums.Ratio(DPSName), sums.All(key(damageName)), sums.All(key(timeName))
	e.Influence = (damage.Max - damage.Min + stats.Mul(e.Value, time.Max-time.Min)) / time.Mean
	if tail := sums.Mean(key(damageName)).Tail / time.Mean; math.Abs(tail) > math.Abs(e.Tail) { // it knows of unseen jackpots
		e.Tail = tail
	}
	return e
}

type player struct {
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
	p := &player{Experiment: e, Recorder: r, fight: fight, pools: study.Pools(e.Game)}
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

func (p *player) play(seed, run uint64) error {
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

func (p *player) recordUnits() error {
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

func (p *player) recordRows(end gas.Time) {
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
func (p *player) addRows(rows []*gas.Row) {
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

// IsDeterministic plays some runs to see that they make no roll, and that the random order in which
// the units act changes nothing.
func (e Experiment) IsDeterministic(seed uint64) bool {
	const orders = 32
	fight, err := e.SetUp()
	if err != nil {
		return false
	}
	var probe exact.Brancher
	fight.World().SetRoller(&probe)
	var first []driver.UnitTally
	for run := range uint64(orders) {
		if _, err := fight.Run(seed, run+1); err != nil || probe.Rolled() {
			return false
		}
		for place, u := range fight.Units() {
			if run == 0 {
				first = append(first, fight.Tally(u))
			} else if fight.Tally(u) != first[place] {
				return false
			}
		}
	}
	return true
}
