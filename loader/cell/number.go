package cell

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"gasctl/diag"
)

// Float reads the cell as a finite number. "15%" is 0.15. Text that is no number at all, such as
// a formula, gives a fault whose code is wrong-type.
func (c Cell) Float() (float64, *Fault) {
	d, fault := c.decimal("a number")
	if fault != nil {
		return 0, fault
	}
	return c.finite(d.float())
}

// Scaled reads the cell as a number and divides it by scale: at 10000, 2500 is 0.25.
func (c Cell) Scaled(scale float64) (float64, *Fault) {
	if scale == 1 {
		return c.Float()
	}
	d, fault := c.decimal("a number")
	if fault != nil {
		return 0, fault
	}
	divisor := decimalOf(scale)
	if c.IsPercent() && d.digits != 0 {
		return 0, Faultf(diag.Ambiguous, "is a percentage, in a column whose numbers are divided by %s", divisor).
			WithHelp("write it as a plain number, in which " + divisor.String() + " stands for 100%")
	}
	return c.finite(d.divide(divisor))
}

// IsPercent reports whether a number is written or shown as a percentage.
func (c Cell) IsPercent() bool {
	return c.Form == Percent || c.IsText() && strings.HasSuffix(narrow(Trim(c.Text)), "%")
}

func (c Cell) finite(x float64) (float64, *Fault) {
	if math.IsInf(x, 0) {
		return 0, Faultf(diag.OutOfRange, "is too large to be a number: %s", Cell{c.Text, Typed}.Shown())
	}
	if x == 0 {
		return 0, nil // never -0, whose bytes differ
	}
	return x, nil
}

// Int reads the cell as a whole number of 64 bits, which may be written 0x100.
func (c Cell) Int() (int64, *Fault) {
	const shownInFull = 11 // Excel's General format gives a longer number an exponent, in CSV too
	if n, is := c.plainInt(); is {
		return n, nil
	}
	d, fault := c.decimal("a whole number")
	if fault != nil {
		if text := narrow(Trim(c.Text)); c.IsText() && hexadecimal.MatchString(text) {
			n, err := strconv.ParseInt(text, 0, 64)
			if err != nil {
				return 0, c.tooLargeForInt()
			}
			return n, nil
		}
		return 0, fault
	}
	size := d.magnitude()
	switch {
	case c.IsNumber() && size > excelDigits:
		return 0, tooLong(d)
	case d.exponent < 0 || d.rest != "" && size <= 19:
		return 0, c.wrongType("a whole number")
	case size > shownInFull && d.exponent > 0 && (c.Form == Field || c.Form == CommaField) && strings.Contains(c.Text, "E+"):
		return 0, Faultf(diag.Ambiguous, "is %s, which is a long number that Excel has shortened", c.Shown()).
			WithHelp("format the column as text, type the number in full, and save again")
	}
	if size <= 19 {
		switch n := d.digits * powers[d.exponent]; {
		case d.negative && n <= 1<<63:
			return int64(-n), nil
		case n < 1<<63:
			return int64(n), nil
		}
	}
	return 0, c.tooLargeForInt()
}

// plainInt reads a cell that has only digits, and few enough for Excel. Most cells of a large table are such.
func (c Cell) plainInt() (n int64, is bool) {
	if c.Form != Number && c.Form != Typed || c.Text == "" || len(c.Text) > excelDigits {
		return 0, false
	}
	for i := range len(c.Text) {
		if !isDigit(c.Text[i]) {
			return 0, false
		}
		n = 10*n + int64(c.Text[i]-'0')
	}
	return n, true
}

var hexadecimal = regexp.MustCompile(`^[-+]?0[xX][[:xdigit:]]+$`)

func (c Cell) tooLargeForInt() *Fault {
	return Faultf(diag.OutOfRange, "is %s, which is too large for a 64-bit whole number", c.Shown())
}

func tooLong(d decimal) *Fault {
	return Faultf(diag.Ambiguous, "is a number cell of about %s, and Excel keeps only the first 15 digits of a number", d).
		WithHelp("format the cell as text, and type it again")
}

var (
	groupedDigits   = regexp.MustCompile(`^[-+]?[\d.]*\d,\d[\d,.]*$`)
	groupedByPoints = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(\.\d{3})+$`)
)

// decimal reads the cell's number. wanted says what it should be, for the fault.
func (c Cell) decimal(wanted string) (decimal, *Fault) {
	if c.IsNumber() {
		d, ok := parseDecimal(c.Text)
		if !ok {
			return d, Faultf(diag.CellError, "is a number cell that holds %s", Cell{c.Text, Typed}.Shown())
		}
		return d.roundLikeExcel(), nil
	}
	if !c.IsText() {
		return decimal{}, c.wrongType(wanted)
	}
	if c.Form == CommaField && strings.Contains(c.Text, ".") && groupedByPoints.MatchString(Trim(c.Text)) {
		return decimal{}, Faultf(diag.Ambiguous, "is %s, where the point could be a thousands separator, because this file uses semicolons between columns", c.Shown()).
			WithHelp("use a decimal comma and no thousands separator, such as 1234,5")
	}
	if d, ok := parseDecimal(c.Text); ok {
		return d, nil
	}
	text, percent := strings.CutSuffix(narrow(Trim(c.Text)), "%")
	text = Trim(text)
	d, ok := parseDecimal(text)
	if !ok && c.Form == CommaField {
		d, ok = parseDecimal(strings.Replace(text, ",", ".", 1))
	}
	switch {
	case ok && percent:
		d.exponent -= 2
		return d.normalize(), nil
	case ok:
		return d, nil
	case groupedDigits.MatchString(text):
		return d, Faultf(diag.Ambiguous, "is %s, where the comma could be a decimal point or a thousands separator", c.Shown()).
			WithHelp("use a decimal point and no thousands separator, such as 1234.5")
	}
	return d, c.wrongType(wanted)
}

var (
	inBrackets = regexp.MustCompile(`^\([\d.,]+%?\)$`)
	shortDate  = regexp.MustCompile(`^((19|20)\d\d(-(0?[1-9]|1[0-2])-|/(0?[1-9]|1[0-2])/)[0-3]?\d|[0-3]?\d/[0-3]?\d/(19|20)\d\d)$`)
)

// NoFormula returns a fault if a text parses as a formula but probably is a negative number, such as (5),
// or a date, such as 3/4/2027. For any other cell it returns nil.
func (c Cell) NoFormula() *Fault {
	switch text := Trim(c.Text); {
	case text == "" || text[0] != '(' && !isDigit(text[0]):
	case (c.Form == Field || c.Form == CommaField) && text[0] == '(' && inBrackets.MatchString(text):
		return Faultf(diag.Ambiguous, "is %s, which could be a spreadsheet's way to write a negative number", c.Shown()).
			WithHelp("write it with a minus sign, or with no brackets")
	case len(text) <= len(time.DateOnly) && shortDate.MatchString(text):
		return Faultf(diag.WrongType, "must be a number or a formula, but is the date %s", text).
			WithHelp("for arithmetic, put spaces around each sign")
	}
	return nil
}
