package cell

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"gasctl/table"
)

// excelDigits is how many digits of a number a spreadsheet keeps.
const excelDigits = 15

// A decimal is a number as it is written: digits × 10^exponent. Percentages and scales are worked
// out on it, so that a number is rounded to binary only once.
type decimal struct {
	digits   uint64 // the first 19, without the zeros that end them
	rest     string // the digits that follow those, if they are not all zeros
	exponent int    // of the last of digits
	negative bool
}

var powers = func() (p [20]uint64) {
	p[0] = 1
	for i := 1; i < len(p); i++ {
		p[i] = 10 * p[i-1]
	}
	return p
}()

// parseDecimal reads a sign, digits with at most one point, and an exponent.
func parseDecimal(text string) (d decimal, ok bool) {
	i, point := 0, false
	if text != "" && (text[0] == '-' || text[0] == '+') {
		d.negative, i = text[0] == '-', 1
	}
	var rest []byte
	for ; i < len(text); i++ {
		b := text[i]
		if b == '.' && !point {
			point = true
			continue
		}
		if !isDigit(b) {
			break
		}
		ok = true
		if d.digits < powers[18] {
			d.digits = d.digits*10 + uint64(b-'0')
		} else {
			rest = append(rest, b)
			d.exponent++
		}
		if point {
			d.exponent--
		}
	}
	if i < len(text) {
		if !ok || text[i] != 'e' && text[i] != 'E' {
			return d, false
		}
		shift, err := strconv.ParseInt(text[i+1:], 10, 32)
		if err != nil {
			return d, false
		}
		d.exponent += int(shift)
	}
	if rest != nil {
		d.rest = strings.TrimRight(string(rest), "0")
	}
	return d.normalize(), ok
}

// decimalOf returns the shortest decimal that gives a positive float.
func decimalOf(x float64) decimal {
	if x < 1<<53 && x == math.Trunc(x) {
		return decimal{digits: uint64(x)}.normalize()
	}
	d, _ := parseDecimal(strconv.FormatFloat(x, 'e', -1, 64))
	return d
}

// normalize drops the zeros that end the digits, and the sign of zero.
func (d decimal) normalize() decimal {
	if d.digits == 0 {
		return decimal{}
	}
	for d.rest == "" && d.digits%10 == 0 {
		d.digits /= 10
		d.exponent++
	}
	return d
}

func (d decimal) length() int {
	n := 1
	for n < len(powers) && d.digits >= powers[n] {
		n++
	}
	return n
}

// magnitude is how many digits stand before the point.
func (d decimal) magnitude() int { return d.length() + d.exponent }

// roundLikeExcel rounds a stored number to 15 digits: its shortest decimal, half up.
func (d decimal) roundLikeExcel() decimal {
	if d.digits < powers[excelDigits] {
		return d
	}
	// The shortest decimal is within a quarter of the 15th digit of what is stored, so it only has
	// to be calculated when what is cut off is near a half.
	unit := powers[d.length()-excelDigits]
	if cut := d.digits % unit; 4*cut > unit && 4*cut < 3*unit {
		shortest, finite := parseDecimal(strconv.FormatFloat(d.float(), 'e', -1, 64))
		if !finite {
			return d
		}
		d = shortest
	}
	extra := max(0, d.length()-excelDigits)
	d.digits, d.rest = (d.digits+powers[extra]/2)/powers[extra], ""
	d.exponent += extra
	return d.normalize()
}

// float returns the nearest float, which may be infinite.
func (d decimal) float() float64 {
	const exactPowers = 22 // floats hold the powers of ten up to this one exactly
	var x float64
	switch {
	case d.digits >= 1<<53 || d.exponent > exactPowers || d.exponent < -exactPowers:
		x, _ = strconv.ParseFloat(d.scientific(), 64)
		return x
	case d.exponent < 0:
		x = float64(d.digits) / math.Pow10(-d.exponent)
	default:
		x = float64(d.digits) * math.Pow10(d.exponent)
	}
	if d.negative {
		return -x
	}
	return x
}

// divide divides by a scale, and rounds once.
func (d decimal) divide(scale decimal) float64 {
	const beyondFloats = 400
	d.exponent -= scale.exponent
	d.negative = d.negative != scale.negative && d.digits != 0
	if scale.digits <= 1 || d.exponent > beyondFloats || d.exponent < -beyondFloats {
		return d.float()
	}
	d.rest = d.rest[:min(len(d.rest), beyondFloats)]
	exact, _ := new(big.Rat).SetString(d.scientific())
	x, _ := exact.Quo(exact, new(big.Rat).SetUint64(scale.digits)).Float64()
	return x
}

// scientific keeps the rest behind the point, since strconv misplaces one that follows over 800 digits.
func (d decimal) scientific() string {
	text := strconv.FormatUint(d.digits, 10) + "." + d.rest + "e" + strconv.Itoa(d.exponent)
	if d.negative {
		return "-" + text
	}
	return text
}

// String writes the number out, with an exponent only if it is huge or tiny.
func (d decimal) String() string {
	if size := d.magnitude(); size > 21 || size < -20 {
		return strconv.FormatFloat(d.float(), 'e', -1, 64)
	}
	return strconv.FormatFloat(d.float(), 'f', -1, 64)
}

// Multiply returns the exact product of two numbers as they are printed: 0.07 times 100 is 7.
func Multiply(x, scale float64) string {
	a, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'e', -1, 64))
	b, _ := new(big.Rat).SetString(strconv.FormatFloat(scale, 'e', -1, 64))
	if a == nil || b == nil {
		return table.FormatFloat(x * scale)
	}
	digits, _ := a.Mul(a, b).FloatPrec()
	return a.FloatString(digits)
}
