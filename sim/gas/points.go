package gas

import (
	"math"

	"gasctl/model/formula"
)

// MaxPointsPerLevel is how many upgrade points one level may earn.
const MaxPointsPerLevel = 1_000_000_000

// maxSummedLevels is the highest level of a unit whose points_per_level is a formula.
const maxSummedLevels = 1_000_000

// pointTotals adds up a formula of points_per_level, as far as the highest level that was asked for.
type pointTotals struct {
	perLevel expr
	totals   []int64 // at level 1, 2, ...
}

func (p *pointTotals) at(u *Unit, level int32) int64 {
	if int(level) > len(p.totals) && !p.extend(u, level) {
		return 0
	}
	return p.totals[level-1]
}

func (p *pointTotals) extend(u *Unit, level int32) bool {
	f, total := &frame{source: u, target: u}, int64(0)
	if level > maxSummedLevels {
		p.perLevel.fail(f, Limit, "level %d is above the limit of %d for points that are a formula", level, maxSummedLevels)
	}
	for len(p.totals) < int(level) && u.w.err == nil {
		if len(p.totals) > 0 {
			total = p.totals[len(p.totals)-1]
		}
		f.in[formula.InputLevel] = float64(len(p.totals) + 1)
		points := formula.Snap(p.perLevel.eval(f))
		if points < 0 || points > MaxPointsPerLevel || points != math.Trunc(points) {
			p.perLevel.fail(f, OutOfRange, "the number of points is %s, but must be a whole number from 0 to %d", show(points), MaxPointsPerLevel)
		}
		if u.w.err == nil {
			p.totals = append(p.totals, total+int64(points))
		}
	}
	return u.w.err == nil
}
