package argument

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim"
	"gasctl/sim/inventory"
)

// ReadParams adds the parameters of a loot table that are given as luck=2,boss=true.
func ReadParams(into map[string]float64, text string) error {
	for pair := range strings.SplitSeq(formula.NarrowSigns(text), ",") {
		name, value, _ := strings.Cut(pair, "=")
		name, value = strings.TrimSpace(name), strings.NewReplacer("true", "1", "false", "0").Replace(strings.ToLower(value))
		numbers, err := sim.ParseList(value)
		if err != nil || len(numbers) != 1 {
			return errors.New("it takes a name and one number, such as luck=2")
		}
		if _, twice := into[name]; twice {
			return fmt.Errorf("%s is given twice", name)
		}
		into[name] = numbers[0]
	}
	return nil
}

// LootTable resolves the name of one, and those of the parameters that it is given.
func (r *Resolver) LootTable(name string, params map[string]float64) model.LootTableID {
	id := model.LootTableID(r.Find("loot table", name, model.Names(r.Game.Loot)))
	if id != model.None {
		for _, param := range slices.Sorted(maps.Keys(params)) {
			r.Find("parameter of "+name, param, inventory.Params(r.Game, id))
		}
	}
	return id
}
