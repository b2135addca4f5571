package gas_test

import (
	"fmt"
	"strings"
	"testing"

	"gasctl/sim/gas"
)

// crowds are kinds of fight whose work could grow with the square of the units. Each has the
// abilities of a side's leader, and the rotation of the rest.
var crowds = []struct{ name, leader, rotation, life string }{
	{"Heroes", "", "Shout, {ability: Enrage, if: time >= 20}, {ability: Gash, if: 'remaining(target, Bleed) < 2'}, Strike, " +
		"{ability: Sunder, if: 'stack_count(target, Sunder) < 5'}, {ability: Slam, if: source.Rage > 50 or target.Health < 20% * target.MaxHealth}, Attack", "1e9"},
	{"Deaths", "", "Strike, Attack", "2000"},
	{"Executes", "", "{ability: Strike, if: target.Health < 20% * target.MaxHealth}, Attack", "2000"},
	{"Dots", "", "Rend, Gash, Attack", "1e9"},
	{"Healers", "", "{ability: Mend, if: target.Health < 50% * target.MaxHealth}, Snipe", "2000"},
	{"Auras", "Banner, Rally,", "Attack", "1e9"},
	{"Clocks", "", "{ability: Strike, if: 'mod(time, 10) < 2'}, {ability: Enrage, if: cooldown(Strike) > 3}, Attack", "1e9"},
	{"Novas", "Nova,", "Attack", "1e9"},
}

// crowdGame has a scenario S of two sides of some size. No two units of a side act in the same instants.
func crowdGame(tb testing.TB, leader, rotation, life string, size int) game {
	var text strings.Builder
	text.WriteString(`
effects:
  Spikes: {duration: infinite, triggers: [{when: damage_taken, effect: Echo, chance: 10%}]}
  Mend: {heal: 150}
  Banner: {duration: infinite, add: {Attack: 10% * source.Armor}}
  Rally: {duration: 1, add: {Armor: 1d20}}
  Scorch: {duration: 3, period: 1, damage: 10% * on_create(source.Attack + source.Armor)}
abilities:
  Spikes: {passive: true, effects: [Spikes]}
  Banner: {passive: true, effects: [{effect: Banner, to: allies}]}
  Rally: {cooldown: 2, target: self, effects: [Rally]}
  Nova: {cooldown: 4, effects: [{effect: Scorch, to: enemies}]}
  Mend: {cooldown: 4 / source.Haste, target: weakest_ally, effects: [Mend]}
  Snipe: {cooldown: 2 / source.Haste, target: weakest_enemy, effects: [Blow]}
units:
`)
	var names []string
	for i := range size {
		steps := strings.ReplaceAll(leader, "Banner,", "") + rotation
		fmt.Fprintf(&text, "  U%d: {stats: {MaxHealth: %s, Haste: %v}, rotation: [%s], ", i, life, 1+float64(i)/float64(size)*0.97, steps)
		fmt.Fprintf(&text, "abilities: [%s Attack, Strike, Slam, Gash, Sunder, Enrage, Shout, Instincts, Spikes, Rend, Mend, Snipe]}\n", leader)
		names, leader = append(names, fmt.Sprint("U", i)), ""
	}
	fmt.Fprintf(&text, "scenarios: {S: {duration: 30, attackers: [%[1]s], defenders: [%[1]s]}}\n", strings.Join(names, ", "))
	return benchmarkGame(tb, text.String())
}

// BenchmarkCrowd shows that an event costs about the same in a fight of any size.
func BenchmarkCrowd(b *testing.B) {
	for _, c := range crowds {
		for _, size := range []int{1, 5, 50, 500} {
			b.Run(fmt.Sprint(c.name, "/", size), func(b *testing.B) {
				f, events := crowdGame(b, c.leader, c.rotation, c.life, size).fight("S"), 0
				f.World().Listen(func(e gas.Event) {
					if e.Kind != gas.EventStop {
						events++
					}
				})
				runs := uint64(max(100/size, 1))
				play := func() {
					for run := range runs {
						must(f.Run(1, run))
					}
				}
				play()
				f.World().Listen(nil)
				for b.Loop() {
					play()
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*events), "ns/event")
				b.ReportMetric(float64(events)/float64(runs), "events")
			})
		}
	}
}
