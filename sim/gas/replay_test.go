package gas_test

import (
	"slices"
	"testing"

	"gasctl/sim/gas"
)

// Servers store a seed to replay a match. The amounts are those that the first release gives.
func TestASeedGivesTheSameRollsInEveryRelease(t *testing.T) {
	f := load(t, `
gasctl: 1
attributes: {MaxHealth: {default: 1e9}, Health: {pool: MaxHealth}}
effects:
  Roll: {damage: "3d1000 + randint(1, 999) * 10000 + random(0, 1) + if(chance(50%), 1e7, 0)"}
abilities:
  Roll: {cooldown: 1, effects: [Roll]}
units:
  A: {abilities: [Roll]}
  B: {abilities: [Roll]}
scenarios:
  Duel: {duration: 1, attackers: [A], defenders: [B]}
`).fight("Duel")
	var got []float64
	f.World().Listen(func(e gas.Event) {
		if e.Kind == gas.EventDamage {
			got = append(got, e.Amount)
		}
	})
	must(f.Run(7, 3))
	if want := []float64{16281445.234435134, 2561608.5569788534, 6811805.855746359, 14791902.175054202}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
