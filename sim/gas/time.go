package gas

import (
	"time"

	"gasctl/sim/internal/queue"
)

// Time is a moment since the world began, or a span, in whole nanoseconds.
type Time = time.Duration

// MaxTime is the limit on any time or duration.
const MaxTime Time = 1e9 * time.Second

const never = queue.Never

// FromSeconds rounds to the nearest nanosecond. What lies beyond MaxTime either way stays just beyond it.
func FromSeconds(seconds float64) Time {
	switch {
	case seconds < -1e9:
		return -MaxTime - 1
	case !(seconds <= 1e9):
		return MaxTime + 1
	case seconds < 0:
		return -Time(float64(seconds*-1e9) + 0.5)
	}
	return Time(float64(seconds*1e9) + 0.5)
}

// Seconds is the nearest float64 to a time, so that 0.3 s reads as 0.3.
func Seconds(t Time) float64 { return float64(t) / 1e9 }
