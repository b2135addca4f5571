package sim

import (
	"cmp"
	"maps"
	"slices"

	"gasctl/model"
	"gasctl/table"
)

func (c *fightCell) Report(into *Result, sums *Sums) { c.legend(sums).report(into, sums) }

func (l *Legend) reportFight(into *Result, sums *Sums) {
	r := fightReport{l, into, sums, table.IntOf(l.Level)}
	r.summary()
	r.effects()
	r.units()
	r.histogram()
}

func (c *fightCell) mainFigures(sums *Sums) []Estimate {
	wins := sums.rate(Key{Name: rateNames[0]})
	figures := []Estimate{wins, sums.mean(Key{Name: damageName}), dps(sums)}
	if wins.Value >= 0.25 { // the time of a rare win would take without end
		figures = append(figures, sums.meanOf(sums.Moments[Key{Name: timeToKillName}]))
	}
	return figures
}

func dps(sums *Sums) Estimate {
	e, damage, time := sums.Ratios[Key{Name: dpsName}].weighted(1), sums.all(Key{Name: damageName}), sums.all(Key{Name: timeName})
	e.Sway = (damage.Max - damage.Min + times(e.Value, time.Max-time.Min)) / time.Mean
	e.leap = sums.mean(Key{Name: damageName}).leap / time.Mean
	return sums.known(e)
}

type fightReport struct {
	*Legend
	into  *Result
	sums  *Sums
	level table.Value
}

// summaryOf gives the main figures of a fight, and the names of their columns.
func summaryOf(s *Sums) (names []string, figures []Estimate) {
	kill, damage := Key{Name: timeToKillName}, Key{Name: damageName}
	for _, name := range rateNames {
		figures = append(figures, s.rate(Key{Name: name}))
	}
	figures = append(figures,
		s.mean(Key{Name: timeName}), s.meanOf(s.Moments[kill]), s.quantile(kill, 0.1), s.quantile(kill, 0.5), s.quantile(kill, 0.9),
		s.mean(damage), s.stddev(damage), dps(s))
	names = append(rateNames[:],
		timeName, timeToKillName, timeToKillName+"_p10", timeToKillName+"_p50", timeToKillName+"_p90",
		damageName, "damage_stddev", dpsName)
	return names, figures
}

func (r *fightReport) summary() {
	names, figures := summaryOf(r.sums)
	r.into.sheet("summary", []*table.Column{wholeColumn("level"), wholeColumn("runs")}, names...).
		add([]table.Value{r.level, table.IntOf(r.sums.Runs)}, figures...)
}

func byUnit(more ...*table.Column) []*table.Column {
	return append([]*table.Column{wholeColumn("level"), textColumn("unit")}, more...)
}

// effects fills breakdown and hits. Each unit's effects stand by their damage, the greatest first.
func (r *fightReport) effects() {
	hitNames := rowNames[:slices.Index(rowNames[:], "uptime")]
	breakdown := r.into.sheet("breakdown", byUnit(textColumn("effect")), rowNames[:]...)
	hits := r.into.sheet("hits", byUnit(textColumn("effect"), textColumn("tag")), hitNames...)

	var rows []Key
	for key := range r.sums.Moments {
		if key.Name == landedName {
			rows = append(rows, key)
		}
	}
	damage := func(key Key) float64 {
		key.Name, key.Tag = damageName, model.None
		return r.sums.mean(key).Value
	}
	slices.SortFunc(rows, func(a, b Key) int {
		return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(damage(b), damage(a)), compareKeys(a, b))
	})
	for _, key := range rows {
		var figures []Estimate
		for _, key.Name = range rowNames {
			figures = append(figures, r.sums.mean(key))
		}
		labels := []table.Value{r.level, table.TextOf(r.Units[key.Place]), table.TextOf(r.Effects[int(effectOf(key))])}
		if key.Tag == model.None {
			breakdown.add(labels, figures...)
		} else {
			hits.add(append(labels, table.TextOf(r.Tags[key.Tag])), figures[:len(hitNames)]...)
		}
	}
}

func (r *fightReport) units() {
	names, pools := []string{takenName, overhealName, deathRateName, deathTimeName, shortName}, slices.Sorted(maps.Keys(r.Pools))
	for _, pool := range pools {
		name := r.Pools[pool]
		if slices.Contains(names, name) {
			name = "attributes." + name
		}
		names = append(names, name)
	}
	rows := r.into.sheet("units", byUnit(), names...)
	for place, name := range r.Units {
		key := func(name string) Key { return Key{Name: name, Place: place} }
		figures := []Estimate{
			r.sums.mean(key(takenName)), r.sums.mean(key(overhealName)), r.sums.rate(key(deathRateName)),
			r.sums.meanOf(r.sums.Moments[key(deathTimeName)]), r.sums.mean(key(shortName)),
		}
		for _, pool := range pools {
			figures = append(figures, r.sums.mean(Key{Name: poolName, Place: place, Item: pool}))
		}
		rows.add([]table.Value{r.level, table.TextOf(name)}, figures...)
	}
}

func (r *fightReport) histogram() {
	const mostRows = 200
	labels := []*table.Column{wholeColumn("level"), numberColumn(timeToKillName), numberColumn("min"), numberColumn("max")}
	rows := r.into.sheet("histogram", labels, "probability")
	spread := r.sums.Spreads[Key{Name: timeToKillName}]
	wins := spread.count()
	for _, bar := range spread.bars(mostRows) {
		rows.add([]table.Value{r.level, table.FloatOf(bar.mean()), table.FloatOf(bar.Min), table.FloatOf(bar.Max)}, r.sums.share(bar.Count, wins))
	}
}
