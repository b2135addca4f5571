package balance

import (
	"math"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/table"
)

// maxNamed is how many targets a sentence names, and mostExplained how many get a sentence of their own.
const maxNamed, maxExplained = 10, 3

// answer names the targets that have not passed, and gives their figures. If all have, it gives the closest.
func (fs Findings) answer() (a results.Answer) {
	if len(fs) == 0 {
		a.Status = results.Unclear
		a.Add(locale.Msg("there are no targets to check"))
		return a
	}
	for _, verdict := range []Verdict{Fail, Unclear} {
		if missed := fs.firstOfEach(verdict); missed != nil {
			a.Status = max(a.Status, verdict.status())
			a.Add(fs.describeMissed(verdict, missed))
			for i := range missed[:min(len(missed), maxExplained)] {
				a.Add(missed[i].describe(fs.isOfOneTarget()))
			}
		}
	}
	if a.Status != results.Neutral {
		return a
	}
	a.Status = results.Passed
	all, closest := locale.Msg("all {0} checks pass", len(fs)), fs.closest()
	switch {
	case len(fs) == 1:
		a.Add(locale.Msg("{0} passes", fs[0].title), fs[0].describe(true))
	case closest == nil:
		a.Add(all)
	case fs.isOfOneTarget():
		a.Add(locale.Msg("{0}; the closest is {1}", all, closest.describeDistance()), closest.describe(true))
	default:
		a.Add(locale.Msg("{0}; the closest is {1}, {2}", all, closest.title, closest.describeDistance()), closest.describe(false))
	}
	return a
}

func (fs Findings) isOfOneTarget() bool { return fs[0].Name == fs[len(fs)-1].Name }

// firstOfEach returns, for each target that has findings with a verdict, the first of them.
func (fs Findings) firstOfEach(verdict Verdict) (firsts Findings) {
	for i := range fs {
		if fs[i].Verdict == verdict && (firsts == nil || firsts[len(firsts)-1].Name != fs[i].Name) {
			firsts = append(firsts, fs[i])
		}
	}
	return firsts
}

func (fs Findings) describeMissed(verdict Verdict, missed Findings) locale.Message {
	var names []locale.Message
	for i := range missed {
		names = append(names, missed[i].title.Message())
	}
	targets, count := results.Few(names, maxNamed), fs.Count(verdict)
	switch {
	case len(fs) == 1 && verdict == Fail:
		return locale.Msg("{0} fails", targets)
	case len(fs) == 1:
		return locale.Msg("{0} is unclear", targets)
	case verdict == Fail:
		return locale.Plural(count, "{0} of {1} checks fails: {2}", "{0} of {1} checks fail: {2}", len(fs), targets)
	}
	return locale.Plural(count, "{0} of {1} checks is unclear: {2}", "{0} of {1} checks are unclear: {2}", len(fs), targets)
}

// closest returns the finding that is nearest to a bound, or nil if none has a bound that it can be measured against.
func (fs Findings) closest() (closest *Finding) {
	least := math.Inf(1)
	for i := range fs {
		if room := slices.Min(fs[i].distancesToBounds()); room < least {
			closest, least = &fs[i], room
		}
	}
	return closest
}

// distancesToBounds returns how far the figure is above its minimum and below its maximum: for a rate as a
// difference, and otherwise as a share of the bound. It is infinite for a bound that says nothing
// about closeness: an open one, one that the figure cannot pass, or one that it must equal.
func (f *Finding) distancesToBounds() []float64 {
	room := []float64{f.Value - f.Min, f.Max - f.Value}
	for i, bound := range []float64{f.Min, f.Max} {
		switch isRate := f.unit().IsPercent(); {
		case math.IsInf(bound, 0) || bound == 0 || f.Min == f.Max || isRate && bound == 1:
			room[i] = math.Inf(1)
		case !isRate:
			room[i] /= math.Abs(bound)
		}
	}
	return room
}

// describeDistance says how far the figure is from its nearer bound: "3% above its minimum".
func (f *Finding) describeDistance() locale.Message {
	const roundingError = 1e-9
	room := f.distancesToBounds()
	least, nearMin := slices.Min(room), room[0] <= room[1]
	switch {
	case least < roundingError && nearMin:
		return locale.Msg("at its minimum")
	case least < roundingError:
		return locale.Msg("at its maximum")
	}
	number := results.Fixed(100*least, results.DecimalsFor(100*least, 1))
	distance := locale.Verbatim(number + "%")
	if f.unit().IsPercent() {
		distance = locale.Msg("{0} percentage points", number)
	}
	if !f.quantity().IsExact() {
		distance = locale.Msg("about {0}", distance)
	}
	if nearMin {
		return locale.Msg("{0} above its minimum", distance)
	}
	return locale.Msg("{0} below its maximum", distance)
}

func (f *Finding) quantity() results.Quantity {
	return results.Quantity{Value: f.Value, Margin: f.Error, Unit: f.unit()}
}

// describe gives the figure and its bounds to people. The formats of CI get explain instead.
func (f *Finding) describe(withoutName bool) locale.Message {
	wanted := locale.Msg("from {0} to {1}", f.quote(f.Min), f.quote(f.Max))
	switch {
	case f.Min == f.Max:
		wanted = f.quote(f.Min)
	case math.IsInf(f.Max, 1):
		wanted = locale.Msg("at least {0}", f.quote(f.Min))
	case math.IsInf(f.Min, -1):
		wanted = locale.Msg("at most {0}", f.quote(f.Max))
	}
	figure := f.words()
	if !f.hasNoLevels {
		figure = locale.Msg("{0} at level {1}", figure, f.Level)
	}
	var text locale.Message
	switch {
	case math.IsNaN(f.Value):
		text = locale.Msg("{0} has no value, because {1}", figure, f.Reason)
	case f.Timeouts > 0 && f.Verdict != Pass:
		text = locale.Msg("{0} leaves out too many fights that run out of time", figure)
	case f.Verdict == Unclear:
		text = locale.Msg("{0} is {1}, and {3} runs were too few to be sure that it is {2}", figure, f.describeValue(), wanted, f.Runs)
	default:
		text = locale.Msg("{0} is {1}, and must be {2}", figure, f.describeValue(), wanted)
	}
	if withoutName {
		return text
	}
	return locale.Msg("{0}: {1}", f.title, text)
}

// describeValue gives the value in full if rounding would make it look like a bound that it misses.
func (f *Finding) describeValue() locale.Message {
	q := f.quantity()
	looksLike := func(bound float64) bool {
		return !math.IsInf(bound, 0) && q.String() == results.Quantity{Value: bound, Unit: q.Unit}.String()
	}
	switch low, high := q.Interval(); {
	case f.Verdict == Pass:
		return q.Quote()
	case f.Verdict == Unclear && low >= f.Min && high <= f.Max: // a verdict needs more confidence than this interval has
		return q.Quote()
	case q.IsExact() && (looksLike(f.Min) || looksLike(f.Max)):
		return f.quote(f.Value)
	case q.IsExact():
		return q.Quote()
	}
	return q.WithUnit(q.String())
}

// quote gives an exact number in the figure's unit, without rounding.
func (f *Finding) quote(x float64) locale.Message {
	q := results.Quantity{Unit: f.unit()}
	if q.Unit.IsPercent() {
		return locale.Verbatim(table.FormatPercent(x))
	}
	return q.WithUnit(table.FormatFloat(x))
}
