package cell

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func typed(text string) Cell  { return Cell{text, Typed} }
func number(text string) Cell { return Cell{text, Number} }

// check compares what each cell is read as, or the code of its fault, with what is wanted.
func check[T any](t *testing.T, read func(Cell) (T, *Fault), cases map[Cell]string) {
	t.Helper()
	for c, want := range cases {
		v, fault := read(c)
		got := fmt.Sprint(v)
		if fault != nil {
			got = string(fault.Code)
		}
		if got != want {
			t.Errorf("%q in form %d: got %s, want %s", c.Text, c.Form, got, want)
		}
	}
}

func TestFloat(t *testing.T) {
	check(t, Cell.Float, map[Cell]string{
		typed("010"): "10", typed(" +1.5\u00a0"): "1.5", typed(".5"): "0.5", typed("1E+3"): "1000", typed("-0"): "0",
		typed("1.1%"): "0.011", typed("15 %"): "0.15", typed("１２．５％"): "0.125", typed("−3"): "-3",
		typed("0.30000000000000004"): "0.30000000000000004", number("0.30000000000000004"): "0.3",
		number("95040.000000000015"): "95040", {"0.15", Percent}: "0.15", {"1234", Thousands}: "1234",
		{"1,5", CommaField}: "1.5", {"1,5%", CommaField}: "0.015", {"1.234,5", CommaField}: "ambiguous",
		{"1,5", Field}: "ambiguous", typed("1,234"): "ambiguous",
		typed("4315." + strings.Repeat("9", 4000) + "5"): "4316",
		typed("NaN"): "wrong-type", typed(".inf"): "wrong-type", typed("1e999"): "out-of-range", typed("0x10"): "wrong-type",
		typed("1_000"): "wrong-type", typed("max(1,2)"): "wrong-type", typed("%"): "wrong-type", {}: "wrong-type",
		{"TRUE", Bool}: "wrong-type", {"2025-01-02", Date}: "wrong-type",
		{"#REF!", Error}: "cell-error", {" #N/A", Field}: "cell-error", {"#WERT!", CommaField}: "cell-error", {"", Unsaved}: "cell-error",
	})
}

func TestScaled(t *testing.T) {
	by := func(scale float64) func(Cell) (float64, *Fault) {
		return func(c Cell) (float64, *Fault) { return c.Scaled(scale) }
	}
	check(t, by(100), map[Cell]string{typed("1.1"): "0.011", number("2500"): "25", typed("15%"): "ambiguous"})
	check(t, by(0.3), map[Cell]string{typed("2.1"): "7", typed("-0.9"): "-3", typed("0"): "0"})
}

func TestInt(t *testing.T) {
	check(t, Cell.Int, map[Cell]string{
		typed("010"): "10", typed("7.0"): "7", number("95040.000000000015"): "95040", number("2.6"): "wrong-type",
		typed("9007199254740993"): "9007199254740993", typed("-9223372036854775808"): "-9223372036854775808",
		typed("9223372036854775808"): "out-of-range", typed("100000000000000000001"): "out-of-range",
		typed("1000000000000000000.5"): "wrong-type", number("999999999999999"): "999999999999999",
		number("1E+15"): "ambiguous", {"1.23457E+11", Field}: "ambiguous", {"1E+3", Field}: "1000", {"0.15", Percent}: "wrong-type",
	})
}

func TestText(t *testing.T) {
	check(t, Cell.String, map[Cell]string{
		typed(" a "): " a ", number("1.1000000000000001"): "1.1", number("1.001E+3"): "1001", {"TRUE", Bool}: "TRUE",
		typed("#N/A"): "#N/A", {"#N/A", Field}: "cell-error", {"2025-01-02", Date}: "wrong-type", number("1.2E+17"): "ambiguous",
	})
	check(t, Cell.Name, map[Cell]string{typed("\u3000火球\u200b"): "火球", typed("no"): "no"})
}

func TestAsTyped(t *testing.T) {
	check(t, func(c Cell) (string, *Fault) { return c.AsTyped().String() }, map[Cell]string{
		{"10:09:09", Date}: "10:09:09", {"2027-03-04T10:09:09", Date}: "2027-03-04 10:09:09",
		{"2027-01-02", Date}: "wrong-type", {"2027-01-02T00:00:00", Date}: "wrong-type", {"1900-02-10T17:05:00", Date}: "wrong-type",
		{"0.15", Percent}: "15%", {"7.0000000000000007E-2", Percent}: "7%", {"0", Percent}: "0%", number("0.15"): "0.15",
	})
}

func TestBool(t *testing.T) {
	check(t, Cell.Bool, map[Cell]string{
		typed("Yes"): "true", typed("是"): "true", number("1"): "true", {"TRUE", Bool}: "true", typed("ＴＲＵＥ"): "true",
		typed(" no"): "false", typed("否"): "false", number("0"): "false", number("2"): "wrong-type", {"#N/A", Error}: "cell-error",
	})
}

func TestDate(t *testing.T) {
	day := func(c Cell) (string, *Fault) {
		days, fault := c.Date()
		return time.Unix(0, 0).UTC().AddDate(0, 0, int(days)).Format("2 Jan 2006"), fault
	}
	const want = "4 Mar 2027"
	check(t, day, map[Cell]string{
		{"2027-03-04", Date}: want, typed("2027/3/4"): want, typed("2027年3月4日"): want, typed("20270304"): want,
		{"2027-03-04T00:00:00+08:00", Date}: want, typed("1969-12-31"): "31 Dec 1969",
		typed("03/04/2027"): "ambiguous", typed("2027-02-30"): "wrong-type", number("45659"): "wrong-type",
		{"2027-03-04T10:00:00", Date}: "wrong-type", {"#REF!", Error}: "cell-error",
	})
}

func TestSplit(t *testing.T) {
	joined := func(split func(Cell) ([]Cell, *Fault)) func(Cell) (string, *Fault) {
		return func(c Cell) (string, *Fault) {
			items, fault := split(c)
			var texts []string
			for _, item := range items {
				texts = append(texts, item.Text)
			}
			return strings.Join(texts, "/"), fault
		}
	}
	check(t, joined(Cell.Split), map[Cell]string{
		typed("a, b,c\r\nd，e，"): "a/b/c/d/e", typed("a|b｜c"): "a/b/c", typed("1001,5|1002,3"): "ambiguous", typed("a，b、c"): "ambiguous",
		typed("a;b；c"): "a/b/c", typed("a,\nb"): "a/b", {}: "", number("5"): "5", typed("100,200"): "100/200",
		{"1,5", CommaField}: "1/5", {"100200", Thousands}: "ambiguous", typed("1,000"): "ambiguous",
		typed("0, 1,500, 2,500"): "ambiguous", typed("1,,2"): "wrong-type",
	})
	check(t, joined(Cell.SplitFloats), map[Cell]string{{"1,5", CommaField}: "ambiguous", {"1,5|2,5", CommaField}: "1,5/2,5", {"1,5", Field}: "1/5"})
}

func TestNumberCellsAreRoundedToFifteenDigits(t *testing.T) {
	for seed := range 20000 {
		x := rapid.Float64Range(1e-9, 1e14).Example(seed)
		if seed%2 == 0 { // one that ends in a 5 just past the last digit kept
			x, _ = strconv.ParseFloat(strings.Replace(strconv.FormatFloat(x, 'e', 14, 64), "e", "5e", 1), 64)
		}
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, 64), "e")
		shortest, _ := new(big.Rat).SetString(mantissa)
		want, _ := strconv.ParseFloat(shortest.FloatString(14)+"e"+exponent, 64) // FloatString rounds halves up
		stored := strconv.FormatFloat(x, 'E', 16, 64)
		if got, _ := number(stored).Float(); got != want {
			t.Fatalf("%s: got %v, want %v", stored, got, want)
		}
	}
}

func FuzzCell(f *testing.F) {
	for _, seed := range []string{"1.5e3", "-12%", "1,5;2", "2027/3/4", "123456789012345678901234.5", "1e-2147483648"} {
		f.Add(seed, uint8(Typed))
	}
	f.Fuzz(func(t *testing.T, text string, form uint8) {
		c := Cell{text, Form(form) % (Unsaved + 1)}
		_, _ = c.Date()
		_, _ = c.Bool()
		_, _ = c.SplitFloats()
		_, _ = c.Scaled(3)
		x, fault := c.Float()
		if math.IsNaN(x) || math.IsInf(x, 0) {
			t.Fatalf("got %v", x)
		}
		if want, err := strconv.ParseFloat(text, 64); err == nil && fault == nil && c.IsText() && x != want {
			t.Fatalf("got %v, want %v", x, want)
		}
		n, fault := c.Int()
		if want, err := strconv.ParseInt(text, 10, 64); err == nil && c.IsText() && (fault != nil || n != want) {
			t.Fatalf("got %v and %v, want %v", n, fault, want)
		}
	})
}
