package balance

import (
	"fmt"

	"gasctl/internal/results"
	"gasctl/internal/target"
)

// maxTimeouts is the greatest share of runs that a figure may leave out because they timed out.
// The longest fights are the ones that time out, so the mean of the others is too low.
const maxTimeouts = 0.05

// timeouts returns the share of runs that a figure leaves out, in each study that it is made from.
func (r reading) timeouts(key target.Key) []interval {
	spans := []interval{r.looks[0].interval(target.Figure{Estimate: r.own(key).Timeouts})}
	if r.divisor != nil {
		spans = append(spans, r.looks[1].interval(target.Figure{Estimate: r.divisor(key).Timeouts}))
	}
	return spans
}

// judgeTimeouts fails a figure that leaves out too many runs.
func (r reading) judgeTimeouts(key target.Key) Verdict {
	verdict := Pass
	for _, s := range r.timeouts(key) {
		verdict = worse(verdict, s.judge(results.Range{Max: maxTimeouts}, true))
	}
	return verdict
}

// excessTimeouts returns the share of runs that a figure leaves out, or 0 if it is within the limit.
func (r reading) excessTimeouts(key target.Key) (share float64) {
	for _, s := range r.timeouts(key) {
		if s.value > maxTimeouts {
			share = max(share, s.value)
		}
	}
	return share
}

func explainTimeouts(share float64) string {
	return fmt.Sprintf("it leaves out the %s%% of runs that time out, and at most %v%% may", results.Rounded(100*share), 100*maxTimeouts)
}

func (l *Label) timeoutNote(share float64) string {
	advice := "Give it a longer duration"
	if censoring := l.column.Censoring; censoring != nil && censoring.Waiver != "" {
		advice += ", or bound " + censoring.Waiver + " too"
	}
	return fmt.Sprintf("%s cannot pass on %s at level %d: %s. %s.", l.Name, l.Metric, l.Level, explainTimeouts(share), advice)
}
