package exact_test

import (
	"math"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/validate"
)

func TestTheMeanOfAnItemThatHasNotDropped(t *testing.T) {
	for _, c := range []struct {
		magnitude         string
		mean, atMeanRolls float64
		tolerance         float64 // 0 if the mean is exact
	}{
		{"if(1d6 == 6, 60, 0)", 10, 0, 0},
		{"max(1d20, 1d20)", 13.825, 10.5, 0},
		{"if(chance(25%), 2, 0) * source.Size", 50, 0, 0},
		{"10 - random(1, 6)", 6.5, 6.5, 1e-15},
		{"if(random(0, 1) < 10%, 60, 0)", 6, 0, 1e-15},
		{"max(random(0, 1), random(0, 1))", 2.0 / 3, 0.5, 1e-4},
		{"max(random(0, 1), random(0, 1), random(0, 1))", 0.75, 0.5, 1e-3},
		{"max(random(0, 1), random(0, 1)) * source.Size", 200.0 / 3, 50, 0.1},
	} {
		var report diag.List
		text := `
gasctl: 1
slots: {hand: 1}
attributes: {Power: {}, Size: {default: 100}}
units: {Hero: {}}
items: {Club: {slot: hand, add: {Power: "` + c.magnitude + `"}}}`
		game := validate.Project(loader.Read(fstest.MapFS{"gasctl.yaml": {Data: []byte(text)}}, &report).Resolve(nil, &report), &report).Game
		club := model.LoadoutExtra{Item: 0, Effect: model.None}
		power := func(w *gas.World) float64 {
			u, err := w.Spawn(gas.Recruit{Loadout: model.Loadout{Extras: []model.LoadoutExtra{club}}})
			if err != nil {
				t.Fatal(err)
			}
			x, _ := u.Value(0)
			return x
		}
		if got := power(exact.NewWorld(game)); math.Abs(got-c.mean) > c.tolerance {
			t.Errorf("%s has the mean %v, want %v", c.magnitude, got, c.mean)
		}
		if got := power(gas.NewWorld(game)); got != c.atMeanRolls {
			t.Errorf("%s is %v on a server, want %v", c.magnitude, got, c.atMeanRolls)
		}
		if parts := exact.FixedParts(game, club); len(parts) != 1 || parts[0].Approximate != (c.tolerance > 0) {
			t.Errorf("%s: %+v", c.magnitude, parts)
		}
	}
}
