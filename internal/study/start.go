package study

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/model"
	"gasctl/model/formula"
)

// A StartFlag is --start, which says what a player has at first.
type StartFlag struct {
	names  []string
	values []float64
}

// AddStartFlag declares it.
func AddStartFlag(set *pflag.FlagSet) *StartFlag {
	f := new(StartFlag)
	flags.Func(set, "start", "start with this much of a counter, an item or xp, as `NAME=VALUE`; it may be repeated", func(text string) error {
		name, number, _ := formula.Cut(text, "=")
		x, isNumber := flags.ParseNumber(number)
		if name = strings.TrimSpace(name); name == "" || !isNumber {
			return errors.New("write a name and one number, such as Gold=500")
		}
		f.names, f.values = append(f.names, name), append(f.values, x)
		return nil
	})
	return f
}

// Amounts resolves the flag's names. The call must have an Economy, and keeps the faults.
func (f *StartFlag) Amounts(call *Call) (amounts []model.FixedAmount) {
	for i, name := range f.names {
		q, err := call.Economy.Quantity("--start", name)
		call.Keep(err)
		amounts = append(amounts, model.FixedAmount{Quantity: q, Value: f.values[i]})
	}
	return amounts
}

// TargetStart resolves the `start` of a target in the game that is asked.
func TargetStart(q *Question) (amounts []model.FixedAmount, _ error) {
	for _, entry := range q.Written.Get("start").Entries() {
		quantity, err := q.Economy.Quantity("start", entry.Key)
		if err != nil {
			return nil, err
		}
		amounts = append(amounts, model.FixedAmount{Quantity: quantity, Value: entry.Value.NumberOr(0)})
	}
	return amounts, nil
}
