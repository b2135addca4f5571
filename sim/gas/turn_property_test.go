package gas_test

import (
	"fmt"
	"slices"
	"testing"

	"gasctl/model"
	"gasctl/sim/gas"
)

// The methods of generator in this file give nothing in real time.

func (g generator) turnsSetting() string {
	switch g.order {
	case model.RealTime:
		return ""
	case model.Gauge:
		return "turns: {order: gauge, speed: Speed + Power}"
	default:
		return fmt.Sprintf("turns: {order: %s, speed: %s}", g.order.Words()[g.order], g.one("Speed", "Speed / 10 + 1d6"))
	}
}

func (g generator) turnFieldsOfEffect() string {
	switch g.order {
	case model.RealTime:
		return ""
	case model.Gauge:
		return g.some(8, "advance: "+g.one("30%", "-40%", `"if(chance(20%), 1, 0)"`), `extra_turns: "if(chance(20%), 1, 0)"`)
	default:
		return g.some(8, `extra_turns: "if(chance(20%), 1, 0)"`)
	}
}

func (g generator) moments() string {
	if g.order == model.RealTime {
		return ""
	}
	words := model.TargetStart.Words()
	if g.order == model.Gauge {
		words = words[:model.RoundEnd]
	}
	return g.some(3, "ticks_at: "+g.one(words...), "counts_at: "+g.one(words...))
}

// timing gives the fields of an ability that depend on the kind of time.
func (g generator) timing() string {
	switch g.order {
	case model.RealTime:
		return g.some(4, "cast_time: "+g.seconds(), "delay: "+g.seconds(), "channel: "+g.seconds())
	case model.Gauge:
		return g.one("", "", "action: free, ", "action: any_time, ")
	default:
		return g.one("", "", "action: free, ", "action: any_time, ", "priority: "+g.one("1", "-1", "1d2")+", ")
	}
}

func (g generator) events() (more []string) {
	if g.order == model.RealTime {
		return nil
	}
	return []string{"turn_start", "turn_end"}
}

// serverStep makes one random call of a server in turns, and describes the world after it.
func serverStep(w *gas.World, random generator) string {
	var err error
	acting, _ := w.Acting()
	switch u, ability := w.Units()[random.IntN(len(w.Units()))], model.AbilityID(random.IntN(generatedAbilities)); {
	case random.IntN(4) == 0:
		_, err = u.Use(ability, nil)
	case random.IntN(9) == 0:
		err = u.Plan(ability, nil)
	case acting == nil:
		_, err = w.NextTurn()
	case random.IntN(3) == 0:
		err = w.EndTurn()
	default:
		_, err = acting.Use(ability, nil)
	}
	text := fmt.Sprint(err, w.Now())
	for _, u := range w.Units() {
		text += fmt.Sprint(" ", u.Name(), u.Cooldown(0), u.Cooldown(1))
		for _, e := range u.Effects() {
			text += fmt.Sprint(" ", e.Effect, e.Stacks, e.Remaining)
		}
		life, _ := u.Value(w.Game().Life)
		text += fmt.Sprintf(" %.6f", life)
	}
	turns, _ := w.Schedule()
	for _, turn := range turns {
		text += fmt.Sprintf(" %s %v %.6f", turn.Unit.Name(), turn.IsExtra, gas.Seconds(turn.At))
	}
	return text
}

func TestTurnsGoOnAfterASnapshotOrASave(t *testing.T) {
	checked := 0
	defer atLeastHalf(t, &checked)
	forGamesIn(t, turnOrderOf, func(g game, seed uint64) {
		w := gas.NewWorld(g.Game)
		if _, err := w.SpawnAll(g.recruit("U+Staff", 0), g.recruit("V@2", 1), g.recruit("V", 0)); err != nil {
			return
		}
		play := func(w *gas.World, seed uint64) (lines []string) {
			random := newGenerator(seed)
			w.Seed(seed, 0)
			for range 40 {
				lines = append(lines, serverStep(w, random))
			}
			return lines
		}
		if slices.ContainsFunc(play(w, seed), func(line string) bool { return line[0] != '<' }) {
			return // An error may leave a turn half played.
		}
		checked++
		var middle gas.Snapshot
		w.Save(&middle)
		reloaded, adjustments, err := reload(w, g.Game)
		if err != nil || adjustments != nil {
			g.t.Fatalf("restoring gives %v and %v", adjustments, err)
		}
		future := play(w, seed+1)
		ok(w.Restore(&middle))
		same(g.t, "after a snapshot", play(w, seed+1), future)
		same(g.t, "after a save", play(reloaded, seed+1), future)
	})
}
