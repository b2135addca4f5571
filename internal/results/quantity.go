package results

import (
	"math"
	"strconv"
	"strings"

	"gasctl/internal/locale"
	"gasctl/model/formula"
)

// A Quantity is a number with all that is needed to show it to people.
type Quantity struct {
	Value    float64
	Margin   float64 // the half-width of the 95% interval; 0 if it is exact, and NaN if the runs are too few to tell
	Unit     Unit
	Limits   *Range // that the true value cannot pass; may be nil
	IsChange bool   // whether it is a difference, which is shown with its sign
}

// IsExact reports whether the quantity has no error worth showing.
func (q Quantity) IsExact() bool { return q.Margin <= formula.Epsilon*max(1, math.Abs(q.Value)) }

// Interval returns the 95% interval, within the limits. If the error is not known, it is as wide as they are.
func (q Quantity) Interval() (low, high float64) {
	limits := q.limits()
	if math.IsNaN(q.Margin) {
		return limits.Min, limits.Max
	}
	return max(q.Value-q.Margin, limits.Min), min(q.Value+q.Margin, limits.Max)
}

func (q Quantity) limits() Range {
	limits := Range{math.Inf(-1), math.Inf(1)}
	switch {
	case q.IsChange:
	case q.Unit.IsPercent():
		limits = Range{0, 1}
	case q.Limits != nil:
		limits = *q.Limits
	}
	return Range{min(limits.Min, q.Value), max(limits.Max, q.Value)}
}

// Exceeds reports whether q is greater than another quantity by more than their errors.
func (q Quantity) Exceeds(other Quantity) bool {
	low, _ := q.Interval()
	_, high := other.Interval()
	return low-high > formula.Epsilon*max(math.Abs(low), math.Abs(high)) || low > high && (low == 0 || high == 0)
}

// Parts returns the value and its error as a table shows them: "77.5%" and "± 2.7%". If that would
// reach past a limit, the error is a range: "100%" and "(98.1–100%)". It is "" if there is none to show.
func (q Quantity) Parts() (value, margin string) {
	if q.IsExact() || math.IsNaN(q.Margin) {
		return q.signed(q.rounded(q.Value)), ""
	}
	decimals := lastPlace(q.scale()*q.Margin, 2)
	value, margin = q.fixed(q.Value, decimals), Fixed(q.scale()*q.Margin, decimals)
	shown, _ := strconv.ParseFloat(Fixed(q.scale()*q.Value, decimals), 64)
	shownMargin, _ := strconv.ParseFloat(margin, 64)
	reach, limits := shownMargin*(1-formula.Epsilon), q.limits()
	if shown-reach >= q.scale()*limits.Min && shown+reach <= q.scale()*limits.Max {
		return q.signed(value), "± " + margin + q.percentSign()
	}
	low, high := q.Interval()
	return value, "(" + strings.TrimSuffix(q.fixed(low, decimals), "%") + "–" + q.fixed(high, decimals) + ")"
}

// String joins the Parts.
func (q Quantity) String() string {
	value, margin := q.Parts()
	return strings.TrimSpace(value + " " + margin)
}

// Short returns the value alone, with no digit beyond the first that the error touches, but at least one.
func (q Quantity) Short() string {
	size := math.Abs(q.scale() * q.Value)
	if q.IsExact() || size == 0 {
		return q.rounded(q.Value)
	}
	decimals := lastPlace(size, 3)
	if !math.IsNaN(q.Margin) {
		decimals = max(min(decimals, lastPlace(q.scale()*q.Margin, 1)), lastPlace(size, 1))
	}
	return q.fixed(q.Value, decimals)
}

// Quote returns the quantity for a sentence: "184.2", or if it is sampled, "about 78%".
func (q Quantity) Quote() locale.Message {
	if q.IsExact() {
		return q.WithUnit(q.Short())
	}
	return locale.Msg("about {0}", q.WithUnit(q.Short()))
}

// WithUnit adds the quantity's unit to a number.
func (q Quantity) WithUnit(number string) locale.Message {
	switch {
	case q.IsChange && q.Unit.IsPercent():
		return locale.Msg("{0} percentage points", strings.TrimSuffix(number, "%"))
	case q.Unit == Seconds:
		return locale.Msg("{0} s", number)
	case q.Unit == Rounds && number == "1":
		return locale.Plural(1, "{0} round", "{0} rounds")
	case q.Unit == Rounds:
		return locale.Msg("{0} rounds", number)
	}
	return locale.Verbatim(number)
}

func (q Quantity) scale() float64 {
	if q.Unit.IsPercent() {
		return 100
	}
	return 1
}

func (q Quantity) percentSign() string {
	if q.Unit.IsPercent() {
		return "%"
	}
	return ""
}

func (q Quantity) signed(text string) string {
	if q.IsChange && q.Value > 0 {
		return "+" + text
	}
	return text
}

func (q Quantity) rounded(x float64) string {
	if q.Unit.IsPercent() {
		return Percent(x)
	}
	return Rounded(x)
}

// fixed shows x with so many decimals, unless it is at a limit, or would wrongly read as 0% or 100%.
func (q Quantity) fixed(x float64, decimals int) string {
	text, limits := Fixed(q.scale()*x, decimals), q.limits()
	switch {
	case x == limits.Min || x == limits.Max:
		return q.rounded(x)
	case !q.Unit.IsPercent() || q.IsChange:
	case text == Fixed(0, decimals) && x > 0:
		text = Fixed(100*x, DecimalsFor(100*x, 1))
	case text == Fixed(100, decimals) && x < 1:
		return Percent(x)
	}
	return text + q.percentSign()
}

// Percent is Rounded for a share: 0.4517 is "45.17%". One that is short of 1 never reads as 100%.
func Percent(x float64) string {
	const mostDecimals = 6
	text := Rounded(100 * x)
	if text == "100" && x < 1 {
		decimals := DecimalsFor(100*(1-x), 1)
		if text = Fixed(100*x, decimals); decimals > mostDecimals {
			text = ">99." + strings.Repeat("9", mostDecimals)
		}
	}
	return text + "%"
}
