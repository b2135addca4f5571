package gas_test

import (
	"os"
	"strings"
	"testing"
)

// squadGames are one battle of four against four under each order.
func squadGames(tb testing.TB) map[string]game {
	tb.Helper()
	gauge := string(must(os.ReadFile("testdata/squad.yaml")))
	rounds := strings.NewReplacer("order: gauge, speed: Speed, distance: 10000", "order: rounds, speed: Speed", "advance: 25%", "heal: 100").Replace(gauge)
	initiative := strings.NewReplacer("order: rounds, speed: Speed", "order: initiative, speed: Speed + 1d20", "Frost: {", "Frost: {priority: 1, ").Replace(rounds)
	return map[string]game{"Gauge": load(tb, gauge), "Rounds": load(tb, rounds), "Initiative": load(tb, initiative)}
}

func TestAFightInTurnsAllocatesNothing(t *testing.T) {
	for name, g := range squadGames(t) {
		f := g.fight("Squads")
		play := func() {
			for run := range uint64(20) {
				must(f.Run(1, run))
			}
		}
		play()
		play()
		if n := testing.AllocsPerRun(2, play); n > 0 {
			t.Errorf("%s: %v allocations in 20 fights", name, n)
		}
	}
}

func BenchmarkTurns(b *testing.B) {
	for name, g := range squadGames(b) {
		b.Run(name, func(b *testing.B) { benchmarkFight(b, g, "Squads") })
	}
}
