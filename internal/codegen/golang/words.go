//nolint:unused // it is there for the generated code beside it
package golang

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// words gives the name that designers write for each constant of an enum or of flags.
type words map[int64]string

func (w words) has(number int64) bool {
	_, found := w[number]
	return found
}

func (w words) numbers() map[string]int64 {
	numbers := make(map[string]int64, len(w))
	for number, word := range w {
		numbers[word] = number
	}
	return numbers
}

func (w words) mask() (all int64) {
	for number := range w {
		all |= number
	}
	return all
}

func (w words) name(number int64) string {
	if word, found := w[number]; found {
		return word
	}
	return "(" + strconv.FormatInt(number, 10) + ")"
}

func (w words) flagNames(sum int64) string {
	var names []string
	for _, number := range slices.Sorted(maps.Keys(w)) {
		if sum&number == number {
			names, sum = append(names, w[number]), sum&^number
		}
	}
	if sum != 0 {
		names = append(names, w.name(sum))
	}
	return strings.Join(names, "|")
}
