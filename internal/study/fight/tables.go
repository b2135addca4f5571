package fight

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
	"gasctl/table"
)

// A reporter holds all that the tables need from the game, so that shards can be merged without it.
type reporter struct {
	Level study.Level
	Clock Clock
	Sides Sides
	Turns bool           // whether the game has them
	Units []results.Cell // by place
	Pools map[int]string // by attribute

	Waves    int
	Starting int // how many of the units are not of later waves

	// Only those that the sums mention, by the numbers in their keys.
	Effects map[int]effect
	Tags    map[int]string
	Summons map[int]results.Cell
}

type effect struct {
	Name    results.Cell
	Instant bool
}

// Detach makes cell a study.Divisible.
func (c cell) Detach(blocks ...*sample.Sums) study.Reporter {
	game, lineUp := c.Game, c.Scenario.LineUp()
	r := &reporter{Level: c.Level, Sides: c.Sides(), Clock: Clock{c.Scenario.Duration, study.TimeUnit(game)}, Turns: game.TurnBased(), Pools: map[int]string{}, Effects: map[int]effect{}, Tags: map[int]string{}}
	for place, name := range game.UnitNames(lineUp) {
		r.Units = append(r.Units, results.Mention(name, &game.Units[lineUp[place].Unit].Asset))
	}
	for _, pool := range study.Pools(game) {
		r.Pools[int(pool)] = game.Attributes[pool].Name
	}
	r.Waves, r.Starting, r.Summons = len(c.Scenario.Waves), c.Scenario.Starting(), map[int]results.Cell{}
	for _, sums := range blocks {
		r.nameSummons(game, lineUp, sums)
		for _, key := range landed(sums) {
			e := &game.Effects[key.Item-1]
			if r.Effects[key.Item] = (effect{results.Name(&e.Asset), e.Lasts == model.Instant}); key.Tag != model.None {
				r.Tags[key.Tag] = game.Tags[key.Tag].Name
			}
		}
	}
	return r
}

// landed lists the keys of the effects that have rows.
func landed(sums *sample.Sums) []sample.Key {
	return slices.DeleteFunc(slices.Collect(maps.Keys(sums.Moments)), func(key sample.Key) bool { return key.Name != landedName })
}

// Merge makes reporter a study.Merger.
func (r *reporter) Merge(other study.Reporter) {
	if other, is := other.(*reporter); is && r.Effects != nil && r.Tags != nil && r.Summons != nil {
		maps.Copy(r.Summons, other.Summons)
		maps.Copy(r.Effects, other.Effects)
		maps.Copy(r.Tags, other.Tags)
	}
}

func (r *reporter) Report(into *results.Result, sums *sample.Sums) {
	summary := AddSummary(into, "summary", sums, r.Clock, r.Sides.Attackers)
	r.addEffects(into, sums)
	r.addUnits(into, sums)
	r.addHistogram(into, sums)
	summary.Label, summary.Subject, into.Subjects = study.SummaryLabel, r.Sides.subject(), r.Sides.subjects()
	r.addWaves(into, sums)
	r.Level.Label(0, into.Tables...)
}

// A Clock is how long a fight may last, and what its times count.
type Clock struct {
	Duration float64
	Unit     results.Unit
}

func (clock Clock) column(name string) results.Column {
	c := results.Sampled(name, clock.Unit).WithLabel(labels[name])
	c.Limits = &results.Range{Max: clock.Duration}
	return c
}

// labels are what people call the figures, by their names.
var labels = map[string]locale.Message{
	WinRate: locale.Msg("win rate"), LossRate: locale.Msg("loss rate"), drawRate: locale.Msg("draw rate"), timeoutRate: locale.Msg("timeout rate"),
	timeName: locale.Msg("fight length"), TimeToKill: locale.Msg("time to kill"), damageName: locale.Msg("damage"), DPSName: locale.Msg("DPS"),
	"count": locale.Msg("count##of hits"), "absorbed": locale.Msg("absorbed"), "overkill": locale.Msg("overkill"), "healing": locale.Msg("healing"),
	"uptime": locale.Msg("uptime"), "friendly": locale.Msg("friendly fire"),
	takenName: locale.Msg("damage taken"), overhealName: locale.Msg("overheal"), shortName: locale.Msg("time short of a cost"), turnsName: locale.Msg("turns taken"),
	deathRateName: locale.Msg("death rate"), deathTimeName: locale.Msg("time of death"), clearRateName: locale.Msg("clear rate"),
}

// Label returns what people call a figure of a fight.
func Label(figure string) locale.Message { return labels[figure] }

func amount(name string) results.Column { return results.Amount(name).WithLabel(labels[name]) }

func rate(name string) results.Column {
	return results.Sampled(name, results.Probability).WithLabel(labels[name])
}

func minor(c results.Column) results.Column {
	c.Minor = true
	return c
}

// AddSummary adds a table with one row: the main figures of a fight.
func AddSummary(into *results.Result, name string, s *sample.Sums, clock Clock, attackers locale.Message) *results.Table {
	t, kill, damage := into.AddTable(name, study.RunsColumn), key(TimeToKill), key(damageName)
	t.Add(results.Int(s.Runs))
	add := func(c results.Column, e stats.Estimate) { t.Insert(len(t.Columns), c, results.Estimated(e)) }
	for _, name := range rateNames {
		c := rate(name)
		if c.Minor = name != WinRate; name == WinRate {
			c.Opposite = LossRate
		}
		add(c, s.Rate(key(name)))
	}
	add(clock.column(timeName).AsDetail(), s.Mean(key(timeName)))
	noWin := locale.Msg("{0} won no fight", attackers)
	overWins := func(suffix string) results.Column {
		c := minor(clock.column(TimeToKill + suffix)).WithLabel(labels[TimeToKill])
		c.WhyBlank, c.Censoring = noWin, &results.Censoring{Share: timeoutRate, Waiver: timeoutRate}
		return c
	}
	add(overWins(""), s.OptionalMean(kill))
	for _, percent := range []float64{10, 50, 90} {
		add(study.Percentile(overWins(fmt.Sprint("_p", percent)), percent).AsDetail(), s.Quantile(kill, percent/100))
	}
	add(amount(damageName), s.Mean(damage))
	add(minor(results.Sampled("damage_stddev", results.Plain)).WithLabel(locale.Msg("damage std. dev.")).AsDetail(), s.StdDev(damage))
	perTime := results.Sampled(DPSName, results.Plain) // a ratio of sums has no Limits: one long fight can outweigh a hundred
	perTime.Label, perTime.WhyBlank = DPSLabel(clock.Unit), locale.Msg("the fight takes no time")
	add(perTime, DPS(s))
	return t
}

// DPSLabel is what people call the figure dps, in a game whose time has some unit.
func DPSLabel(time results.Unit) locale.Message {
	switch time {
	case results.Seconds:
		return labels[DPSName]
	case results.Rounds:
		return locale.Msg("damage per round")
	default:
		return locale.Msg("damage per time unit")
	}
}

// addEffects adds the tables breakdown and hits. Each unit's effects are sorted by damage, the greatest first.
func (r *reporter) addEffects(into *results.Result, sums *sample.Sums) {
	uptime := slices.Index(rowNames[:], "uptime")
	var figures []results.Column
	for i, name := range rowNames {
		figures = append(figures, amount(name))
		figures[i].Minor = i > slices.Index(rowNames[:], damageName)
	}
	figures[uptime].Unit = results.Share
	unit, effect := study.UnitColumn, results.Names("effect", schema.Effects).WithLabel(locale.Msg("effect"))
	breakdown := into.AddTable("breakdown", append([]results.Column{unit, effect, {Name: "instant", Type: table.Bool, Role: results.Hidden}}, figures...)...)
	hits := into.AddTable("hits", append([]results.Column{unit, effect, results.Names("tag", schema.Tags).WithLabel(locale.Msg("tag"))}, figures[:uptime]...)...)
	breakdown.WithLabel(locale.Msg("effects of each unit")).AsDetail()
	hits.WithLabel(locale.Msg("hits with a tag")).AsDetail()
	breakdown.Missing, hits.Missing = results.Zero, results.Zero
	breakdown.Fold = &results.Fold{By: "effect", If: "instant", Unless: rowNames[1:], Blank: "uptime", Note: locale.Msg("instant, with no damage or healing")}

	damage := func(key sample.Key) float64 {
		key.Name, key.Tag = damageName, model.None
		return sums.Mean(key).Value
	}
	rows := landed(sums)
	slices.SortFunc(rows, func(a, b sample.Key) int {
		return cmp.Or(r.comparePlaces(a.Place, b.Place), cmp.Compare(damage(b), damage(a)), compareKeys(a, b))
	})
	for _, key := range rows {
		unit, known := r.unitAt(key.Place)
		if !known { // only in a shard file that was tampered with
			continue
		}
		t, row := breakdown, []results.Cell{unit, r.Effects[key.Item].Name, results.Bool(r.Effects[key.Item].Instant)}
		if key.Tag != model.None {
			t, row[2] = hits, results.Text(r.Tags[key.Tag])
		}
		for _, key.Name = range rowNames {
			row = append(row, results.Estimated(sums.Mean(key)))
		}
		t.Add(row...)
	}
}

// timeoutShare is a hidden column with the share of the runs that time out, and that a figure leaves out.
var timeoutShare = results.Column{Name: "left out", Role: results.Hidden}

func (r *reporter) addUnits(into *results.Result, sums *sample.Sums) {
	deathTime := minor(r.Clock.column(deathTimeName))
	deathTime.WhyBlank, deathTime.Censoring = locale.Msg("the unit never died"), &results.Censoring{Share: timeoutShare.Name, Waiver: deathRateName}
	columns := []results.Column{
		study.UnitColumn, timeoutShare, amount(takenName), minor(amount(overhealName)),
		rate(deathRateName), deathTime, minor(r.Clock.column(shortName)),
	}
	if r.Turns {
		columns = append(columns, amount(turnsName))
	}
	pools := slices.Sorted(maps.Keys(r.Pools))
	for _, pool := range pools {
		columns = study.WithAssets(columns, schema.Attributes, []string{r.Pools[pool]})
		columns[len(columns)-1] = results.Amount(columns[len(columns)-1].Name).WithLabel(locale.Msg("{0} left", r.Pools[pool]))
	}
	t := into.AddTable("units", columns...).WithLabel(locale.Msg("units##table")).AsDetail()
	for place, name := range r.Units {
		at := func(name string) sample.Key { return sample.Key{Name: name, Place: place} }
		deaths, timeouts := sums.Rate(at(deathRateName)), sums.Rate(key(timeoutRate))
		timeouts.Value = min(timeouts.Value, stats.Shorten(1-deaths.Value)) // a run in which the unit dies counts, however it ends
		row := []results.Cell{name}
		for _, e := range []stats.Estimate{timeouts, sums.Mean(at(takenName)), sums.Mean(at(overhealName)), deaths, sums.OptionalMean(at(deathTimeName)), sums.Mean(at(shortName))} {
			row = append(row, results.Estimated(e))
		}
		if r.Turns {
			row = append(row, results.Estimated(sums.Mean(at(turnsName))))
		}
		for _, pool := range pools {
			if left := (sample.Key{Name: poolName, Place: place, Item: pool}); place < r.Starting {
				row = append(row, results.Estimated(sums.Mean(left)))
			} else { // over the runs in which its wave entered
				row = append(row, results.Estimated(sums.OptionalMean(left)))
			}
		}
		t.Add(row...)
		r.addSummonsOf(t, place, sums)
	}
}

func (r *reporter) addHistogram(into *results.Result, sums *sample.Sums) {
	const maxRows = 200
	t := into.AddTable("histogram", results.Column{Name: TimeToKill, Label: labels[TimeToKill], Unit: r.Clock.Unit, Role: results.Key, Low: "min", High: "max"},
		results.Column{Name: "min", Label: locale.Msg("from##a bin"), Role: results.Key}, results.Column{Name: "max", Label: locale.Msg("to##a bin"), Role: results.Key}, study.ChanceColumn.WithLabel(locale.Msg("share of the wins")), timeoutShare)
	t.Label, t.Subject, t.Detail, t.Missing = locale.Msg("distribution of the time to kill"), r.Sides.subject(), true, results.ZeroIfExact
	for _, c := range t.Columns {
		c.Censoring = &results.Censoring{Share: timeoutShare.Name}
	}
	for _, bin := range sums.Bins(key(TimeToKill), maxRows) {
		t.Add(results.Float(bin.Value), results.Float(bin.Min), results.Float(bin.Max), results.Estimated(bin.P), results.Estimated(sums.Rate(key(timeoutRate))))
	}
}
