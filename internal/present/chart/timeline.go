package chart

import (
	"math"

	"gasctl/internal/locale"
)

// A Lane is one row of a timeline: what a unit does with one ability or effect, and when it has that effect.
type Lane struct {
	Unit, Name locale.Message
	Marks      []Mark
}

// A Mark is something that happens, or lasts.
type Mark struct {
	Kind     MarkKind
	From, To float64 // seconds or turns; To is only of what lasts
	Amount   float64
	Tip      locale.Message
}

// MarkKind says what a Mark is.
type MarkKind uint8

// The kinds, in the order that they are drawn.
const (
	Lasts MarkKind = iota
	Damage
	Heal
	Use
	Turn
	ExtraTurn
	Death
)

// drawTimeline needs the lanes of each unit to be together.
func drawTimeline(c *canvas, f *Figure) {
	const row = 18
	times, greatest, left := span{0, 0}, math.SmallestNonzeroFloat64, 0.0
	for _, lane := range f.Lanes {
		left = max(left, min(textWidth(lane.Name.In(f.Language)), longestLabel)+2*plotMargin)
		for _, m := range lane.Marks {
			if times = times.with(m.From).with(m.To); m.Kind == Damage || m.Kind == Heal {
				greatest = max(greatest, m.Amount)
			}
		}
	}
	x := newAxis(times, 10)
	c.width = max(maxWidth, left+400)
	x.from, x.to = left, c.width-plotMargin
	tops := make([]float64, len(f.Lanes))
	bottom := 0.0
	for i, lane := range f.Lanes {
		if i == 0 || !lane.Unit.Equal(f.Lanes[i-1].Unit) {
			c.rect("strip", 0, bottom+4, c.width, row, "")
			c.text("heading", 6, bottom+4+row/2, lane.Unit.In(f.Language))
			bottom += row + 6
		}
		tops[i], bottom = bottom, bottom+row
	}
	c.height = bottom + 4 + footer
	for _, tick := range x.ticks() {
		c.path("rule", "", x.at(tick), 4, x.at(tick), bottom+4)
	}
	unit := locale.Msg("seconds")
	if f.InTurns {
		unit = locale.Msg("turns##unit")
	}
	c.xAxis(x, bottom+4, unit.In(f.Language))
	for i, lane := range f.Lanes {
		c.label("end", left-plotMargin, tops[i]+row/2, lane.Name.In(f.Language), longestLabel)
		for kind := Lasts; kind <= Death; kind++ {
			for _, m := range lane.Marks {
				if m.Kind == kind {
					c.mark(m, x, tops[i]+row/2, 2+6*math.Sqrt(max(0, m.Amount)/greatest))
				}
			}
		}
	}
}

func (c *canvas) mark(m Mark, x axis, y, radius float64) {
	at, tip := x.at(m.From), m.Tip.In(c.language)
	switch m.Kind {
	case Lasts:
		c.rect("lasts c4", at, y-5, max(x.at(m.To)-at, 2), 10, tip)
		c.translatedKey("c4 pale", locale.Msg("effect on this unit"))
	case Damage:
		c.dot("dot c1", at, y, radius, tip)
		c.translatedKey("round c1", locale.Msg("damage dealt"))
	case Heal:
		c.dot("dot c2", at, y, radius, tip)
		c.translatedKey("round c2", locale.Msg("healing given"))
	case Use:
		c.path("bar c0", tip, at-3, y-6, at+5, y, at-3, y+6)
		c.translatedKey("c0 arrow", locale.Msg("use##event"))
	case Turn:
		c.rect("bar c6", at-3, y-6, 6, 12, tip)
		c.translatedKey("c6", locale.Msg("turn##event"))
	case ExtraTurn:
		c.rect("bar c5", at-3, y-6, 6, 12, tip)
		c.translatedKey("c5", locale.Msg("extra turn"))
	case Death:
		c.path("cross", tip, at-5, y-5, at+5, y+5, at, y, at+5, y-5, at-5, y+5)
	}
}
