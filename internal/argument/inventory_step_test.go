package argument

import (
	"testing"

	"gasctl/internal/project"
	"gasctl/sim"
)

func FuzzInventoryStep(f *testing.F) {
	p, found := project.Read("../../examples/arpg").Check(nil)
	if p == nil {
		f.Fatal(found)
	}
	for _, seed := range []string{"Potion:12", "Dagger/Rare:2@1,0", "Gold：999999999999＠０，０", "Put=0,0", "take=-1,99999999999", "unequip=ring", "=", "@:/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		given := Resolver{Project: p}
		steps := []sim.InventoryStep{given.InventoryStep("Ring/Magic"), given.InventoryStep(text)}
		if given.Err() != nil || steps[1].Count > 1000 && steps[1].Count < 1e6 {
			return
		}
		tables, _, err := sim.Inventory{Game: p.Game, Container: given.Container("Belt"), Steps: steps, Pack: true}.Run(t.Context())
		if err == nil && tables.Table("steps").Len() != 2 {
			t.Error("a step has no row")
		}
	})
}
