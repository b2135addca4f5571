package chart

import (
	"math"
	"strconv"
)

// A span is a range of values.
type span struct{ low, high float64 }

var emptySpan = span{math.Inf(1), math.Inf(-1)}

// with widens the span to hold a value, unless that is infinite.
func (s span) with(x float64) span {
	if math.IsInf(x, 0) {
		return s
	}
	return span{min(s.low, x), max(s.high, x)}
}

func (s span) share(x float64) float64 { return Share(x, s.low, s.high) }

// Share is where x lies between low and high, from 0 to 1. It halves them first so as not to overflow.
func Share(x, low, high float64) float64 {
	if part := (x/2 - low/2) / (high/2 - low/2); part > 0 {
		return min(part, 1)
	}
	return 0
}

// widened gives a span of one value, or of values that differ only by rounding, some room.
func (s span) widened() span {
	size := max(math.Abs(s.low), math.Abs(s.high))
	if s.high-s.low > max(1e-9*size, 1e-300) {
		return s
	}
	if size < 1e-300 {
		return span{0, 1}
	}
	return s.with(s.low - size/10).with(s.high + size/10)
}

// An axis places values between two pixels.
type axis struct {
	span
	from, to float64
	step     float64 // between ticks
	percent  bool
}

// newAxis has about so many ticks, at round values.
func newAxis(values span, ticks float64) axis {
	values = values.widened()
	rough := values.high/ticks - values.low/ticks
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * power
	for _, multiple := range []float64{5, 2, 1} {
		if rough <= 1.2*multiple*power {
			step = multiple * power
		}
	}
	return axis{span: values, step: step}
}

// rounded moves the ends out to ticks.
func (a axis) rounded() axis {
	a.span = a.with(math.Floor(a.low/a.step+1e-9) * a.step).with(math.Ceil(a.high/a.step-1e-9) * a.step)
	return a
}

func (a axis) at(x float64) float64 { return a.from + (a.to-a.from)*a.share(x) }

func (a axis) ticks() []float64 {
	var ticks []float64
	for i := math.Ceil(a.low/a.step - 1e-9); i <= a.high/a.step+1e-9; i++ {
		ticks = append(ticks, i*a.step+0) // adding 0 takes the sign off -0
	}
	return ticks
}

func (a axis) label(x float64) string {
	step, unit, size := a.step, "", max(math.Abs(a.low), math.Abs(a.high))
	switch {
	case x == 0:
		return "0"
	case size >= 1e12 || size < 1e-6:
		return strconv.FormatFloat(x, 'g', 10, 64)
	case a.percent:
		x, step, unit = 100*x, 100*step, "%"
	case step >= 1e6:
		x, step, unit = x/1e6, step/1e6, "M"
	case step >= 1e4:
		x, step, unit = x/1e3, step/1e3, "k"
	}
	return strconv.FormatFloat(x, 'f', max(0, -int(math.Floor(math.Log10(step)+1e-9))), 64) + unit
}

// labelWidth is the width that the labels of a y axis take.
func (a axis) labelWidth() float64 {
	most := 0.0
	for _, tick := range a.ticks() {
		most = max(most, textWidth(a.label(tick)))
	}
	return most + plotMargin
}

// yAxis draws an axis at the left, with a rule across the plot at each tick.
func (c *canvas) yAxis(y, x axis) {
	for _, tick := range y.ticks() {
		c.path("rule", "", x.from, y.at(tick), x.to, y.at(tick))
		c.text("tick end", x.from-6, y.at(tick), y.label(tick))
	}
}

// xAxis draws an axis below the plot.
func (c *canvas) xAxis(x axis, y float64, name string) {
	c.path("axis", "", x.from, y, x.to, y)
	for _, tick := range x.ticks() {
		c.path("axis", "", x.at(tick), y, x.at(tick), y+4)
		c.text("tick middle", x.at(tick), y+13, x.label(tick))
	}
	c.label("tick middle", (x.from+x.to)/2, y+28, name, x.to-x.from)
}
