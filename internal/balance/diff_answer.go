package balance

import (
	"cmp"
	"math"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
)

// headline says what the change does to the targets. It is empty if there are none.
func headline(outcomes []Outcome) (a results.Answer) {
	var targets []*Outcome
	verdicts := map[string][2]Verdict{}
	for i := range outcomes {
		if o := &outcomes[i]; o.Verdicts[afterSide] != "" {
			v, seen := verdicts[o.Name]
			if !seen {
				targets = append(targets, o)
			}
			verdicts[o.Name] = [2]Verdict{worse(v[beforeSide], o.Verdicts[beforeSide]), worse(v[afterSide], o.Verdicts[afterSide])}
		}
	}
	named := func(after Verdict, was ...Verdict) locale.Message {
		var names []locale.Message
		for _, o := range targets {
			if v := verdicts[o.Name]; v[afterSide] == after && slices.Contains(was, v[beforeSide]) {
				names, a.Status = append(names, o.title.Message()), max(a.Status, after.status())
			}
		}
		return results.Few(names, maxNamed)
	}
	for _, sentence := range []locale.Message{
		locale.Msg("breaks {0}", named(Fail, Pass, Unclear)), locale.Msg("may break {0}", named(Unclear, Pass)),
		locale.Msg("fixes {0}", named(Pass, Fail)), locale.Msg("may fix {0}", named(Unclear, Fail)),
		locale.Msg("fails {0}", named(Fail, "")), locale.Msg("still fails {0}", named(Fail, Fail)),
	} {
		if !sentence.Args[0].IsZero() {
			a.Add(sentence)
		}
	}
	if len(targets) == 0 && !slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.unplayed && o.hasBounds() }) || a.Sentences != nil {
		return a
	}
	// A target that is unclear in the later version may have been broken, unless the change leaves it alone.
	var unsure []locale.Message
	for _, t := range targets {
		if slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.Name == t.Name && o.Verdicts[afterSide] == Unclear && o.hasMoved() }) {
			unsure = append(unsure, t.title.Message())
		}
	}
	if unsure == nil {
		a.Add(locale.Msg("breaks no target"))
	} else {
		a.Status = results.Unclear
		a.Add(locale.Msg("breaks no target for certain, but these runs are too few to judge {0}", results.Few(unsure, maxNamed)))
	}
	return a
}

// largeWinRateChanges names the scenarios whose win rates have moved far, which no verdict would show.
func largeWinRateChanges(outcomes []Outcome) locale.Message {
	const far = 0.1
	swung := slices.DeleteFunc(slices.Clone(outcomes), func(o Outcome) bool {
		return o.Verdicts[afterSide] != "" || o.column.Opposite == "" || !(math.Abs(o.Change) >= max(far, o.Error))
	})
	if len(swung) == 0 {
		return locale.Message{}
	}
	slices.SortStableFunc(swung, func(a, b Outcome) int { return cmp.Compare(math.Abs(b.Change), math.Abs(a.Change)) })
	named := map[string]bool{}
	swung = slices.DeleteFunc(swung, func(o Outcome) (again bool) { // each scenario at the level where it moves most
		again, named[o.Name] = named[o.Name], true
		return again
	})
	var parts []locale.Message
	for _, o := range swung {
		name := o.title.Message()
		if slices.ContainsFunc(outcomes, func(other Outcome) bool { return other.Name == o.Name && other.Level != o.Level }) {
			name = locale.Msg("{0} at level {1}", name, o.Level)
		}
		rate := func(x float64) string {
			return results.Quantity{Value: x, Margin: o.Error, Unit: results.Probability}.Short()
		}
		parts = append(parts, locale.Msg("{0} from {1} to {2}##a rate that moves", name, rate(o.Before), rate(o.After)))
	}
	return locale.Msg("moves the win rate of {0}", results.Few(parts, maxExplained))
}

// answer says what the changes do to the targets and to the win rates, and then counts them.
func (c *Comparison) answer() results.Answer {
	a, moved := headline(c.Outcomes), 0
	for i := range c.Outcomes {
		if c.Outcomes[i].hasMoved() {
			moved++
		}
	}
	summary := locale.Plural(c.Changes.Len(), "{0} value changed since {1}", "{0} values changed since {1}", c.since)
	switch {
	case c.hasErrors: // a count would leave out what the errors hide
		summary, a.Status = locale.Msg("the project could not be compared with {0} in full", c.since), max(a.Status, results.Unclear)
	case c.played:
		summary = locale.Plural(len(c.Outcomes), "{1}, and {2} of {0} outcome moved", "{1}, and {2} of {0} outcomes moved", summary, moved)
	}
	a.Add(largeWinRateChanges(c.Outcomes), summary)
	if a.Status = max(a.Status, results.Passed); c.Changes.Len() > 0 {
		a.Status = max(a.Status, results.Changed)
	}
	return a
}
