package flags

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gasctl/model/formula"
	"gasctl/table"
)

// MaxNumbers is the most numbers in a list.
const MaxNumbers = 100_000

// ParseList reads numbers and ranges that are separated by commas: 1,6,11 or 1..18 or 1,10..100:10.
func ParseList(text string) ([]float64, error) {
	var list []float64
	for part := range strings.SplitSeq(formula.Narrow(text), ",") {
		part = strings.TrimSpace(part)
		if x, err := strconv.ParseFloat(part, 64); err == nil && formula.Finite(x) {
			list = append(list, x)
			continue
		}
		r, err := formula.ParseRange(part)
		if err != nil && !strings.Contains(part, "..") {
			if r, err = formula.ParseRange(part + ".." + part); err != nil {
				return nil, fmt.Errorf("%q is neither a number nor a range such as 1..18", part)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%q %w", part, err)
		}
		if r.Len() > MaxNumbers-len(list) {
			return nil, fmt.Errorf("that is more than the limit of %d numbers", MaxNumbers)
		}
		for i := range r.Len() {
			list = append(list, r.At(i))
		}
	}
	return list, nil
}

// ParseLevels reads a list of levels.
func ParseLevels(text string) ([]int32, error) {
	list, err := ParseList(text)
	levels := make([]int32, len(list))
	for i, x := range list {
		if x < 1 || x > math.MaxInt32 || x != math.Trunc(x) {
			return nil, fmt.Errorf("%s is not a level; a level is a whole number, 1 or more", table.FormatFloat(x))
		}
		levels[i] = int32(x)
	}
	return levels, err
}

// ParseNumber reads one number, which may be a percentage.
func ParseNumber(text string) (x float64, ok bool) {
	list, err := ParseList(text)
	if err != nil || len(list) != 1 {
		return 0, false
	}
	return list[0], true
}
