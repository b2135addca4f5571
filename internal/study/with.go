package study

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/inventory"
)

// LootParams are the values that --with gives to the parameters of loot tables.
type LootParams map[string]float64

// AddWithFlag declares --with.
func AddWithFlag(set *pflag.FlagSet) LootParams {
	with := LootParams{}
	flags.Func(set, "with", "set the parameters of the loot tables: `NAME=VALUE,...`", with.parse)
	return with
}

// parse reads parameters such as luck=2,boss=true.
func (with LootParams) parse(text string) error {
	for pair := range strings.SplitSeq(formula.NarrowSigns(text), ",") {
		name, value, _ := strings.Cut(pair, "=")
		name, value = strings.TrimSpace(name), strings.NewReplacer("true", "1", "false", "0").Replace(strings.ToLower(value))
		x, isNumber := flags.ParseNumber(value)
		if !isNumber {
			return errors.New("write a name and one number, such as luck=2")
		}
		if _, twice := with[name]; twice {
			return fmt.Errorf("%s is given twice", name)
		}
		with[name] = x
	}
	return nil
}

// Check refuses a sweep of a default that the flag replaces. The call keeps a fault for each parameter
// that none of the tables has. Its first argument names them in the message.
func (with LootParams) Check(call *Call, tables ...model.LootTableID) error {
	for _, path := range call.Swept {
		if name, is := Overrides(path, with); is {
			return UsageError("--sweep would change nothing, because --with gives " + name + " in place of that default; leave it out of --with")
		}
	}
	if slices.Contains(tables, model.None) {
		return nil
	}
	var declared []string
	for _, id := range tables {
		declared = append(declared, inventory.Params(call.Game, id)...)
	}
	for _, param := range slices.Sorted(maps.Keys(with)) {
		if !slices.Contains(declared, param) {
			call.Unknown("parameter of "+call.Args[0], param, declared)
		}
	}
	return nil
}

// Overrides reports whether a path is the default of a loot parameter that is given a value anyway.
func Overrides(path string, given map[string]float64) (name string, is bool) {
	parts, _ := loader.ParsePath(path)
	if len(parts) != 4 || schema.Fold(parts[0]) != string(schema.Loot) || schema.Fold(parts[2]) != "params" {
		return "", false
	}
	_, is = given[parts[3]]
	return parts[3], is
}
