package fight

import (
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
)

const clearRateName, clearTimeName = "clear_rate", "clear_time"

type waveSeries struct{ cleared, time *sample.Series }

func (p *worker) addWaves() {
	for wave := range p.Scenario.Waves {
		p.waves = append(p.waves, waveSeries{
			p.Add(sample.Series{Key: sample.Key{Name: clearRateName, Item: wave}}),
			p.Add(sample.Series{Key: sample.Key{Name: clearTimeName, Item: wave}, Optional: true}),
		})
	}
}

func (p *worker) recordWaves() {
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

// addWaves adds the table waves, unless the reporter is of a fight that has none.
func (r *reporter) addWaves(into *results.Result, sums *sample.Sums) {
	if r.Waves == 0 && len(r.Units) > 0 {
		return
	}
	number, cleared := results.Ints("wave").WithLabel(locale.Msg("wave")), r.Clock.column(timeName).WithLabel(locale.Msg("time when cleared"))
	number.Role, cleared.WhyBlank = results.Key, locale.Msg("no run cleared the wave")
	cleared.Censoring = &results.Censoring{Share: timeoutShare.Name, Waiver: clearRateName}
	t := into.AddTable("waves", number, rate(clearRateName), cleared, timeoutShare).WithLabel(locale.Msg("waves"))
	for wave := range r.Waves {
		rate, timeouts := sums.Rate(sample.Key{Name: clearRateName, Item: wave}), sums.Rate(key(timeoutRate))
		timeouts.Value = min(timeouts.Value, 1-rate.Value) // a run that clears the wave counts, however it ends
		t.Add(results.Int(wave+1), results.Estimated(rate), results.Estimated(sums.OptionalMean(sample.Key{Name: clearTimeName, Item: wave})), results.Estimated(timeouts))
	}
}
