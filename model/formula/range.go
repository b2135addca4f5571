package formula

import (
	"errors"
	"math"
	"math/big"
	"strings"
)

// A Range is LOW..HIGH or LOW..HIGH:STEP. Its values are evaluated in decimal and rounded once,
// so 0..0.3:0.1 ends at 0.3.
type Range struct {
	Low, High float64
	HasStep   bool // the step is 1 if not

	// The first value, the last that may be reached, and the step, each over the denominator.
	first, last, step, denominator int64
}

// The errors of ParseRange. Each message is meant to follow the text of the range.
var (
	ErrNotRange = errors.New("is not a range such as 1..18 or 0..1:0.1")
	ErrReversed = errors.New("ends below its start")
	ErrStep     = errors.New("needs a step above 0")
	ErrDigits   = errors.New("has too many digits to be exact")
)

// ParseRange reads a range. Its numbers may be percentages.
func ParseRange(text string) (Range, error) {
	bounds, step, hasStep := strings.Cut(Narrow(text), ":")
	low, high, _ := strings.Cut(bounds, "..")
	if !hasStep {
		step = "1"
	}
	var exact [3]*big.Rat
	denominator := big.NewInt(1)
	for i, part := range []string{low, high, step} {
		if exact[i] = decimal(part); exact[i] == nil {
			return Range{}, ErrNotRange
		}
		shared := new(big.Int).GCD(nil, nil, denominator, exact[i].Denom())
		denominator.Mul(denominator, new(big.Int).Quo(exact[i].Denom(), shared))
	}
	var scaled [3]int64
	for i := range exact {
		numerator := new(big.Rat).Mul(exact[i], new(big.Rat).SetInt(denominator)).Num()
		// A quotient of two exact floats is rounded once.
		if numerator.BitLen() > 53 || denominator.BitLen() > 53 {
			return Range{}, ErrDigits
		}
		scaled[i] = numerator.Int64()
	}
	r := Range{HasStep: hasStep, first: scaled[0], last: scaled[1], step: scaled[2], denominator: denominator.Int64()}
	r.Low, r.High = r.At(0), float64(r.last)/float64(r.denominator)
	switch {
	case r.last < r.first:
		return Range{}, ErrReversed
	case r.step <= 0:
		return Range{}, ErrStep
	}
	return r, nil
}

// decimal reads a signed number or percentage exactly, or returns nil.
func decimal(text string) *big.Rat {
	text, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	l := lexer{text: strings.TrimPrefix(text, "-")}
	// The lexer keeps out what else big.Rat reads, such as 1/3 and 0x10, and exponents that would fill memory.
	t := l.next()
	if t.kind != tokenNumber || t.start != 0 || t.end != len(l.text) || len(text) > 40 || strings.HasPrefix(l.text, ".") {
		return nil
	}
	if t.number == 0 {
		text = t.text
	}
	exact, ok := new(big.Rat).SetString(text)
	if !ok || (t.number == 0) != (exact.Sign() == 0) {
		return nil
	}
	if percent {
		exact.Quo(exact, big.NewRat(100, 1))
	}
	return exact
}

// Len is the number of values.
func (r Range) Len() int { return int(min((r.last-r.first)/r.step, math.MaxInt32-1)) + 1 }

// At returns a value, counted from 0.
func (r Range) At(i int) float64 { return float64(r.first+int64(i)*r.step) / float64(r.denominator) }
