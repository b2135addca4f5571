package balance

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/balance/target"
	"gasctl/internal/results"
)

// judgeOnce gives a verdict on a fixed number of runs. There is only one look, so it may take all the risk.
func (r reading) judgeOnce(plan *target.Plan, level int, key target.Key) Verdict {
	if isScenario := len(plan.Expect) == 0; isScenario || r == nil {
		return ""
	}
	s, bounds, isProbability := r.interval(key), plan.Bounds[level][key.Metric], plan.IsProbability(key.Metric)
	if s.judge(bounds, isProbability) == Unclear && !slices.ContainsFunc(r, func(o observation) bool { return !o.large }) {
		const widening = 3.29 / 1.96 // from 95% to 99.9%
		half := widening*s.margin + s.unseen
		s.low, s.high = max(s.low, s.value-half), min(s.high, s.value+half)
	}
	timeouts, _ := r.judgeTimeouts(key)
	return worse(s.judge(bounds, isProbability), timeouts)
}

// worse returns the worse of two verdicts.
func worse(a, b Verdict) Verdict {
	order := []Verdict{"", Pass, Unclear, Fail}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// flipped reports whether the outcome's verdict has changed.
func (o *Outcome) flipped() bool {
	return o.Verdicts[beforeSide] != o.Verdicts[afterSide] && o.Verdicts != [2]Verdict{"", Pass}
}

// headline says what the change does to the targets, or is empty if there are none.
func headline(outcomes []Outcome) string {
	var names []string
	verdicts := map[string][2]Verdict{}
	for i := range outcomes {
		if o := &outcomes[i]; o.Verdicts[afterSide] != "" {
			v, seen := verdicts[o.Name]
			if !seen {
				names = append(names, o.Name)
			}
			verdicts[o.Name] = [2]Verdict{worse(v[beforeSide], o.Verdicts[beforeSide]), worse(v[afterSide], o.Verdicts[afterSide])}
		}
	}
	var sentences []string
	for _, kind := range []struct {
		words string
		after Verdict
		was   []Verdict
	}{
		{"Breaks", Fail, []Verdict{Pass, Unclear}},
		{"May break", Unclear, []Verdict{Pass}},
		{"Mends", Pass, []Verdict{Fail}},
		{"May mend", Unclear, []Verdict{Fail}},
		{"Fails", Fail, []Verdict{""}},
		{"Still fails", Fail, []Verdict{Fail}},
	} {
		const mostNamed = 10
		these := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return verdicts[name][afterSide] != kind.after || !slices.Contains(kind.was, verdicts[name][beforeSide])
		})
		if len(these) > mostNamed {
			these = append(these[:mostNamed], fmt.Sprintf("and %d more", len(these)-mostNamed))
		}
		if len(these) > 0 {
			sentences = append(sentences, kind.words+" "+strings.Join(these, ", ")+".")
		}
	}
	if len(names) > 0 && sentences == nil {
		return "Breaks no target."
	}
	return strings.Join(sentences, " ")
}

// swings names the scenarios whose win rates have moved far, which no verdict would show.
func swings(outcomes []Outcome) string {
	const far, mostNamed = 0.1, 3
	swung := slices.DeleteFunc(slices.Clone(outcomes), func(o Outcome) bool {
		return o.Verdicts[afterSide] != "" || o.column.Opposite == "" || !(math.Abs(o.Change) >= max(far, o.Error))
	})
	if len(swung) == 0 {
		return ""
	}
	slices.SortStableFunc(swung, func(a, b Outcome) int { return cmp.Compare(math.Abs(b.Change), math.Abs(a.Change)) })
	named := map[string]bool{}
	swung = slices.DeleteFunc(swung, func(o Outcome) (again bool) { // each scenario at the level where it moves most
		again, named[o.Name] = named[o.Name], true
		return again
	})
	var parts []string
	for _, o := range swung[:min(len(swung), mostNamed)] {
		if slices.ContainsFunc(outcomes, func(other Outcome) bool { return other.Name == o.Name && other.Level != o.Level }) {
			o.Name += fmt.Sprintf(" at level %d", o.Level)
		}
		parts = append(parts, fmt.Sprintf("%s from %s%% to %s%%", o.Name, results.Rounded(100*o.Before), results.Rounded(100*o.After)))
	}
	if len(swung) > mostNamed {
		parts = append(parts, fmt.Sprintf("%d more", len(swung)-mostNamed))
	}
	return "Moves the win rate of " + diag.Series(parts, "and") + "."
}
