package table

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Kind says what a Value is.
type Kind uint8

// The kinds, each with the fields of Value that it uses.
const (
	NullKind     Kind = iota
	IntKind           // Int
	FloatKind         // Float
	BoolKind          // Int: 0 or 1
	TextKind          // Text
	DateKind          // Int: days since 1970-01-01
	ListKind          // Items
	RecordKind        // Names and Items
	DateTimeKind      // Int: seconds since 1970-01-01T00:00:00
)

// A Value is one cell of a table.
type Value struct {
	Kind  Kind
	Int   int64
	Float float64
	Text  string
	Items []Value
	Names []string
}

// Null is a blank cell, or a figure that cannot be worked out.
var Null = Value{}

// IntOf returns a whole number.
func IntOf[N ~int | ~int32 | ~int64](n N) Value { return Value{Kind: IntKind, Int: int64(n)} }

// FloatOf returns a number, or Null if it is not finite, as the mean of no runs is not.
func FloatOf(x float64) Value {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return Null
	}
	return Value{Kind: FloatKind, Float: x}
}

// BoolOf returns true or false.
func BoolOf(b bool) Value {
	if b {
		return Value{Kind: BoolKind, Int: 1}
	}
	return Value{Kind: BoolKind}
}

// TextOf returns a text.
func TextOf(text string) Value { return Value{Kind: TextKind, Text: text} }

// DateOf returns the date so many days after 1970-01-01.
func DateOf(days int32) Value { return Value{Kind: DateKind, Int: int64(days)} }

// DateTimeOf returns the time so many seconds after 1970-01-01T00:00:00.
func DateTimeOf(seconds int64) Value { return Value{Kind: DateTimeKind, Int: seconds} }

// RecordOf returns a record without names, as Append takes it.
func RecordOf(fields ...Value) Value { return Value{Kind: RecordKind, Items: fields} }

// ListOf returns a list.
func ListOf(items []Value) Value { return Value{Kind: ListKind, Items: items} }

// TextsOf returns a list of texts.
func TextsOf(texts []string) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = TextOf(text)
	}
	return ListOf(items)
}

// Number returns the value as a number, if it is one.
func (v Value) Number() (float64, bool) {
	if v.Kind == IntKind {
		return float64(v.Int), true
	}
	return v.Float, v.Kind == FloatKind
}

// String gives the value at full precision: "" for Null, "2027-03-04" for a date, "a, b" for a
// list and "{x: 1, y: [a, b]}" for a record.
func (v Value) String() string {
	switch v.Kind {
	case IntKind:
		return strconv.FormatInt(v.Int, 10)
	case FloatKind:
		return FormatFloat(v.Float)
	case BoolKind:
		return strconv.FormatBool(v.Int != 0)
	case DateKind:
		return time.Unix(v.Int*24*60*60, 0).UTC().Format(time.DateOnly)
	case DateTimeKind:
		return time.Unix(v.Int, 0).UTC().Format("2006-01-02T15:04:05")
	case ListKind:
		return v.joinItems()
	case RecordKind:
		return "{" + v.joinItems() + "}"
	default:
		return v.Text
	}
}

func (v Value) joinItems() string {
	parts := make([]string, len(v.Items))
	for i, item := range v.Items {
		parts[i] = item.String()
		if item.Kind == ListKind {
			parts[i] = "[" + parts[i] + "]"
		}
		if v.Kind == RecordKind {
			parts[i] = v.Names[i] + ": " + parts[i]
		}
	}
	return strings.Join(parts, ", ")
}

// FormatFloat gives the shortest decimal that reads back as x, with an exponent only if x is huge or tiny.
func FormatFloat(x float64) string {
	if x == 0 {
		return "0"
	}
	if size := math.Abs(x); size < 1e-6 || size >= 1e21 {
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// FormatPercent gives 0.07 as "7%". It moves the point in decimal, because 100 * x would leave dust.
func FormatPercent(x float64) string {
	hundredfold, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', -1, 64)+"e2", 64)
	return FormatFloat(hundredfold) + "%"
}
