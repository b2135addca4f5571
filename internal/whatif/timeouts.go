package whatif

import (
	"fmt"

	"gasctl/internal/render"
	"gasctl/internal/whatif/measure"
)

// maxTimeouts is the greatest share of runs that a figure may leave out because they timed out.
// The longest fights are the ones that time out, so the mean of the others is too low.
const maxTimeouts = 0.05

// timeouts returns the share of runs that a figure leaves out, in each study that it is made from.
func (r reading) timeouts(key measure.Key) []span {
	spans := []span{r.looks[0].span(measure.Figure{Estimate: r.own(key).Timeouts})}
	if r.divisor != nil {
		spans = append(spans, r.looks[1].span(measure.Figure{Estimate: r.divisor(key).Timeouts}))
	}
	return spans
}

// judgeTimeouts fails a figure that leaves out too many runs.
func (r reading) judgeTimeouts(key measure.Key) Verdict {
	verdict := Pass
	for _, s := range r.timeouts(key) {
		verdict = worse(verdict, s.judge(measure.Bounds{Max: maxTimeouts}, true))
	}
	return verdict
}

// excessTimeouts returns the share of runs that a figure leaves out, or 0 if it is within the limit.
func (r reading) excessTimeouts(key measure.Key) (share float64) {
	for _, s := range r.timeouts(key) {
		if s.value > maxTimeouts {
			share = max(share, s.value)
		}
	}
	return share
}

func explainTimeouts(share float64) string {
	return fmt.Sprintf("it leaves out the %s%% of runs that time out, and at most %v%% may", render.Rounded(100*share), 100*maxTimeouts)
}

func timeoutNote(target, metric string, level int32, share float64) string {
	waiver := "timeout_rate in the summary"
	if metric == "death_time" {
		waiver = "death_rate"
	}
	return fmt.Sprintf("%s cannot pass on %s at level %d: %s. Give it a longer duration, or bound %s too.", target, metric, level, explainTimeouts(share), waiver)
}
