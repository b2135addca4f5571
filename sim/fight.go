package sim

import (
	"cmp"
	"context"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/exact"
	"gasctl/sim/fight"
	"gasctl/sim/gas"
)

// Fight asks how a scenario goes. Its tables are summary, breakdown, hits, units and histogram.
type Fight struct {
	Game     *model.Game
	Scenario model.Scenario
	Levels   []int32
	Boosts   []gas.Boost // of the first attacker
}

// Duel is the scenario of one unit against another.
func Duel(attacker, defender model.Loadout) model.Scenario {
	return model.Scenario{Duration: model.DefaultDuration, Attackers: []model.Loadout{attacker}, Defenders: []model.Loadout{defender}}
}

// Cells makes Fight a Study.
func (f Fight) Cells() ([]Cell, error) {
	if err := checkLevels(f.Game, f.Levels, f.Scenario.LineUp()...); err != nil {
		return nil, err
	}
	return grid(f.Levels, nil, func(level int32, _ float64) Cell { return &fightCell{&f, level} })
}

type fightCell struct {
	*Fight
	level int32
}

func (c *fightCell) Solve(context.Context) (bool, error) { return false, nil }

func (c *fightCell) setUp() (*fight.Fight, error) {
	lineUp := fight.LineUp(c.Game, &c.Scenario, c.level)
	if len(lineUp) > 0 {
		lineUp[0].Boosts = c.Boosts
	}
	return fight.New(exact.NewWorld(c.Game), &c.Scenario, lineUp)
}

// firstLevel is the level of the first loadout.
func (c *fightCell) firstLevel() int32 {
	return levelOf(append(c.Scenario.LineUp(), model.Loadout{})[0], c.level)
}

// What is noted of each run, beside its damage. The names are those of the columns.
const (
	timeName, timeToKillName, dpsName = "time", "time_to_kill", "dps"

	takenName, overhealName, shortName = "damage_taken", "overheal", "time_short"
	deathRateName, deathTimeName       = "death_rate", "death_time"
	poolName                           = "pool"

	// Of a gas.Row, and in no table: it says that the effect landed at all.
	landedName = "landed"
)

var (
	outcomes  = [...]fight.Outcome{fight.Win, fight.Loss, fight.Draw, fight.Timeout}
	rateNames = [...]string{"win_rate", "loss_rate", "draw_rate", "timeout_rate"}
	rowNames  = [...]string{"count", "damage", "absorbed", "overkill", "healing", "uptime", "friendly"}
)

// rowKey names a figure of a gas.Row. Its Item is never 0, as that of the fight's own damage is.
func rowKey(name string, side, place int, effect model.EffectID, tag model.TagID) Key {
	return Key{Name: name, Side: side, Place: place, Item: int(effect) + 1, Tag: int(tag)}
}

func effectOf(key Key) model.EffectID { return model.EffectID(key.Item - 1) }

type fightPlayer struct {
	*fightCell
	*record
	fight *fight.Fight
	side  int
	pools []model.AttributeID

	rates                    [len(outcomes)]*series
	time, timeToKill, damage *series
	units                    []unitSeries
	rows                     []rowSeries
}

type unitSeries struct {
	taken, overheal, short, died, diedAt *series
	pools                                []*series
}

type rowSeries struct {
	row     *gas.Row
	figures [len(rowNames)]*series
	landed  *series
}

func (c *fightCell) player(into *record, side int) (player, error) {
	f, err := c.setUp()
	if err != nil {
		return nil, err
	}
	p := &fightPlayer{fightCell: c, record: into, fight: f, side: side, pools: poolsOf(c.Game)}
	add := func(name string, place int) *series {
		return into.add(series{key: Key{Name: name, Side: side, Place: place}})
	}
	for i, name := range rateNames {
		p.rates[i] = add(name, 0)
	}
	p.time, p.damage, p.timeToKill = add(timeName, 0), add(damageName, 0), add(timeToKillName, 0)
	p.timeToKill.optional, p.timeToKill.spread = true, true
	into.relate(Key{Name: dpsName, Side: side}, p.dps())
	for place := range f.Units() {
		u := unitSeries{
			taken: add(takenName, place), overheal: add(overhealName, place), short: add(shortName, place),
			died: add(deathRateName, place), diedAt: add(deathTimeName, place),
		}
		u.diedAt.optional = true
		for _, pool := range p.pools {
			u.pools = append(u.pools, into.add(series{key: Key{Name: poolName, Side: side, Place: place, Item: int(pool)}}))
		}
		p.units = append(p.units, u)
	}
	return p, nil
}

func (p *fightPlayer) dps() metric { return metric{dpsName, p.damage, p.time} }

func (p *fightPlayer) metrics() []metric {
	metrics := []metric{p.dps()}
	for _, s := range append(p.rates[:], p.time, p.timeToKill, p.damage) {
		metrics = append(metrics, metric{name: s.key.Name, of: s})
	}
	return metrics
}

func (p *fightPlayer) play(seed, run uint64) error {
	outcome, err := p.fight.Run(seed, run)
	if err == nil {
		err = p.noteUnits()
	}
	if err != nil {
		return failedRun(err, p.level, seed, run)
	}
	for i, s := range p.rates {
		p.note(s, formula.Truth(outcome == outcomes[i]))
	}
	end := p.fight.World().Now()
	seconds := gas.Seconds(end)
	p.note(p.time, seconds)
	p.noteIf(p.timeToKill, outcome == fight.Win, seconds)
	p.noteRows(end)
	return nil
}

func (p *fightPlayer) noteUnits() error {
	for place, u := range p.fight.Units() {
		s, tally := &p.units[place], p.fight.Tally(u)
		p.note(s.taken, tally.Taken)
		p.note(s.overheal, tally.Overheal)
		p.note(s.short, gas.Seconds(tally.Short))
		p.note(s.died, formula.Truth(tally.Deaths > 0))
		p.noteIf(s.diedAt, tally.Deaths > 0, gas.Seconds(tally.DiedAt))
		for i, pool := range p.pools {
			left, err := u.Value(pool)
			if err != nil {
				return err
			}
			p.note(s.pools[i], left)
		}
	}
	return nil
}

func (p *fightPlayer) noteRows(end gas.Time) {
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
			p.note(s.figures[j], x)
		}
		p.note(s.landed, row.Applied+row.Count)
		if row.Tag == model.None && row.Place < len(p.Scenario.Attackers) {
			damage += row.Damage - row.Friendly
		}
	}
	p.note(p.damage, damage)
}

// addRows takes up the rows that are new. It keeps all in an order of their own, since workers meet
// them in different orders, and that would change the last bits of their sum.
func (p *fightPlayer) addRows(rows []*gas.Row) {
	for _, row := range rows[len(p.rows):] {
		add := func(name string) *series {
			return p.add(series{key: rowKey(name, p.side, row.Place, row.Effect, row.Tag)})
		}
		s := rowSeries{row: row, landed: add(landedName)}
		for i, name := range rowNames {
			s.figures[i] = add(name)
		}
		p.rows = append(p.rows, s)
	}
	slices.SortFunc(p.rows, func(a, b rowSeries) int { return compareKeys(a.landed.key, b.landed.key) })
}

func compareKeys(a, b Key) int {
	return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.Item, b.Item), cmp.Compare(a.Tag, b.Tag))
}

// certain plays some runs to see that they make no roll, and that the order of the units, which is
// drawn too, changes nothing.
func (p *fightPlayer) certain(seed uint64) [2]bool {
	const orders = 32
	f, err := p.setUp()
	if err != nil {
		return [2]bool{}
	}
	var spy exact.Brancher
	f.World().SetRoller(&spy)
	var first []fight.UnitTally
	for run := range uint64(orders) {
		if _, err := f.Run(seed, run+1); err != nil || spy.Rolled() {
			return [2]bool{}
		}
		for place, u := range f.Units() {
			if run == 0 {
				first = append(first, f.Tally(u))
			} else if f.Tally(u) != first[place] {
				return [2]bool{}
			}
		}
	}
	return [2]bool{true}
}
