package fight

import (
	"math"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/study"
	"gasctl/model"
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

	LossRate, drawRate, timeoutRate    = "loss_rate", "draw_rate", "timeout_rate"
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
	rateNames = [...]string{WinRate, LossRate, drawRate, timeoutRate}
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

// IsDeterministic plays some runs to see that they make no roll, and that the random order in which
// the units act changes nothing.
func (e Experiment) IsDeterministic(seed uint64) bool {
	fight, err := e.SetUp()
	if err != nil {
		return false
	}
	var probe exact.Brancher
	fight.World().SetRoller(&probe)
	return study.AllRunsAlike(func(run uint64) (tallies []driver.UnitTally, ok bool) {
		if _, err := fight.Run(seed, run); err != nil || probe.Rolled() {
			return nil, false
		}
		for _, u := range fight.Units() {
			tallies = append(tallies, fight.Tally(u))
		}
		return tallies, true
	})
}
