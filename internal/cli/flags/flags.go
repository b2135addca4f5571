// Package flags declares the command-line flags that take numbers, names, lists and ranges.
package flags

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/model/formula"
)

// A funcValue is a flag with a syntax of its own. It keeps its texts, so that the call can be shown again.
type funcValue struct {
	texts []string
	parse func(text string) error
}

func (f *funcValue) String() string     { return strings.Join(f.texts, " ") }
func (f *funcValue) GetSlice() []string { return f.texts }
func (f *funcValue) Type() string       { return "string" }

func (f *funcValue) Set(text string) error {
	f.texts = append(f.texts, text)
	return f.parse(text)
}

// Func adds a flag that calls parse each time that it is given.
func Func(set *pflag.FlagSet, name, usage string, parse func(text string) error) {
	set.Var(&funcValue{parse: parse}, name, usage)
}

// A Rule says which numbers a flag takes, and what to say of any other.
type Rule struct {
	Holds   func(x float64) bool
	Message string
}

// The usual rules.
var (
	Any         = Rule{func(float64) bool { return true }, ""}
	NotNegative = Rule{func(x float64) bool { return x >= 0 }, "it cannot be below 0"}
	Count       = Rule{CountUpTo(1<<53 - 1).Holds, "it must be a whole number, 1 or more"}
)

// CountUpTo takes the whole numbers from 1 to most.
func CountUpTo(most float64) Rule {
	return Rule{func(x float64) bool { return x >= 1 && x == math.Trunc(x) && x <= most }, fmt.Sprintf("it must be a whole number from 1 to %.0f", most)}
}

func (r Rule) parse(text string) ([]float64, error) {
	list, err := ParseList(text)
	if slices.ContainsFunc(list, func(x float64) bool { return !r.Holds(x) }) {
		return nil, errors.New(r.Message)
	}
	return list, err
}

// List adds a flag that takes numbers and ranges. If it is given twice, both count.
func List(set *pflag.FlagSet, into *[]float64, name string, r Rule, usage string) {
	Func(set, name, usage, func(text string) error {
		list, err := r.parse(text)
		*into = append(*into, list...)
		return err
	})
}

// Number adds a flag that takes one number.
func Number[N int | int32 | int64 | uint64 | float64](set *pflag.FlagSet, into *N, name string, r Rule, usage string) {
	Func(set, name, usage, func(text string) error {
		list, err := r.parse(text)
		if err == nil && len(list) > 1 {
			err = errors.New("it must be one number")
		}
		if err == nil {
			*into = N(list[0])
		}
		return err
	})
}

// Names adds a flag that takes names separated by commas. If it is given twice, both count.
func Names(set *pflag.FlagSet, into *[]string, name, usage string) {
	Func(set, name, usage, func(text string) error {
		for part := range strings.SplitSeq(formula.NarrowSigns(text), ",") {
			if part = strings.TrimSpace(part); part == "" {
				return errors.New("write names separated by commas")
			}
			*into = append(*into, part)
		}
		return nil
	})
}

// Levels adds --levels.
func Levels(set *pflag.FlagSet, into *[]int32) {
	Func(set, "levels", "repeat at each of these `LEVELS`, such as 1..18 or 1,6,11; a loadout with @level stays at that level", func(text string) error {
		levels, err := ParseLevels(text)
		*into = append(*into, levels...)
		return err
	})
}

// DropLevels adds --levels and --level for a study of items, which has no loadouts.
func DropLevels(set *pflag.FlagSet, into *[]int32, byDefault string) {
	Levels(set, into)
	set.Lookup("levels").Usage = "repeat at each of these `LEVELS`, such as 1..18 or 1,6,11"
	set.Var(set.Lookup("levels").Value, "level", "drop the items at level `N` (default "+byDefault+")")
}

// Ranks adds --rank.
func Ranks(set *pflag.FlagSet, into *[]float64, byDefault string) {
	positive := Rule{func(x float64) bool { return x > 0 }, "it must be above 0"}
	List(set, into, "rank", positive, "repeat at each of these `RANKS`, such as 3 or 1..5 (default "+byDefault+")")
}

// A Rest is a flag that takes its value and all the arguments after it: --vs A B C.
type Rest struct {
	set    *pflag.FlagSet
	values []string
	starts []int // how many arguments came before each value
}

// AddRest adds such a flag.
func AddRest(set *pflag.FlagSet, name, usage string) *Rest {
	r := &Rest{set: set}
	set.Var(r, name, usage)
	return r
}

func (r *Rest) String() string { return strings.Join(r.values, " ") }

// Type is part of pflag.Value.
func (r *Rest) Type() string { return "string" }

// Set is part of pflag.Value.
func (r *Rest) Set(text string) error {
	r.values, r.starts = append(r.values, text), append(r.starts, r.set.NArg())
	return nil
}

// GetSlice returns all that the flag has taken.
func (r *Rest) GetSlice() (all []string) {
	ends := append(slices.Clip(r.starts), r.set.NArg())
	for i, value := range r.values {
		all = append(append(all, value), r.set.Args()[ends[i]:ends[i+1]]...)
	}
	return all
}

// Args returns the arguments that no Rest has taken.
func Args(set *pflag.FlagSet) []string {
	end := set.NArg()
	set.Visit(func(flag *pflag.Flag) {
		if r, is := flag.Value.(*Rest); is {
			end = min(end, r.starts[0])
		}
	})
	return set.Args()[:end]
}
