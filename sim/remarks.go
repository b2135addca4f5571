package sim

import (
	"sync/atomic"

	"gasctl/sim/gas"
)

// Remarks collects what a reader must know of a study's figures, and the tables do not show.
// Goroutines may share one, and a nil one keeps nothing.
type Remarks struct{ made [len(remarkTexts)]atomic.Bool }

type remark int

const (
	cutOff remark = iota
	endless
	meanRolls
	sampledEnds
	sampledKills
)

var remarkTexts = [...]string{
	cutOff:       "The use was still under way when --duration ran out; what it does after that is not counted.",
	endless:      "The use leaves an endless effect that goes on doing harm; to count its ticks, say for how long with --duration.",
	meanRolls:    "Making the unit takes a roll: each is counted as its mean, and a chance as a hit if it is 50% or more.",
	sampledEnds:  "Where the method is sampled, min and max are only the least and the most that came up.",
	sampledKills: "The later chances to kill have too many outcomes to follow, and are sampled: a 0 or a 1 there is not certain.",
}

func (r *Remarks) note(what remark) {
	if r != nil && !r.made[what].Load() {
		r.made[what].Store(true)
	}
}

// Sentences gives the remarks that have been made.
func (r *Remarks) Sentences() (sentences []string) {
	for what, text := range remarkTexts {
		if r.made[what].Load() {
			sentences = append(sentences, text)
		}
	}
	return sentences
}

// A meanRoller gives each roll its mean, and remarks on that.
type meanRoller struct{ remarks *Remarks }

func (m meanRoller) mean() gas.Roller {
	m.remarks.note(meanRolls)
	return gas.MeanRoll
}

func (m meanRoller) Chance(p float64) bool            { return m.mean().Chance(p) }
func (m meanRoller) RandInt(low, high int64) float64  { return m.mean().RandInt(low, high) }
func (m meanRoller) Dice(count, sides int64) float64  { return m.mean().Dice(count, sides) }
func (m meanRoller) Random(low, high float64) float64 { return m.mean().Random(low, high) }
