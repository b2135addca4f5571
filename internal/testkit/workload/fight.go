package workload

import (
	"math"
	"time"
)

// BaselineFight is the benchmark fight as a loop that knows no other: 180 s of a swing every 2 s
// with two rolls, a buff on a critical hit, and a bleed. It returns the damage and the number of hits.
func BaselineFight(state *uint64) (damage float64, hits int) {
	random := func() float64 {
		*state += 0x9e3779b97f4a7c15
		z := *state
		z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		return float64(int64((z^z>>31)>>11)) / (1 << 53)
	}
	const end, never = 180 * time.Second, time.Duration(math.MaxInt64)
	var swing, rend, frenzyEnds time.Duration
	tick, ticksLeft := never, 0
	for {
		switch now := min(tick, rend, swing); {
		case now > end:
			return damage, hits
		case now == tick:
			damage, hits, tick = damage+50, hits+1, tick+3*time.Second
			if ticksLeft--; ticksLeft == 0 {
				tick = never
			}
		case now == rend:
			rend, tick, ticksLeft = now+15*time.Second, now+3*time.Second, 5
		default:
			swing, hits = now+2*time.Second, hits+1
			if table := random(); table >= 0.05 {
				hit := 100 + 100*random()
				if now < frenzyEnds {
					hit *= 1.2
				}
				if table < 0.3 {
					hit, frenzyEnds = hit*2, now+5*time.Second
				}
				damage += hit
			}
		}
	}
}
