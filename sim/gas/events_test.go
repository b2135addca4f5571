package gas_test

import (
	"fmt"
	"strings"
	"testing"

	"gasctl/sim/gas"
)

func TestWhatATraceSays(t *testing.T) {
	for _, c := range []struct{ name, effects, want string }{
		{"an application's condition", "E: {then: [{effect: Note, if: source.Power > 10}]}", "apply E; stop Note application if"},
		{"one on a variable", "E: {let: {x: source.Power}, then: [{effect: Note, if: x > 10}]}", "apply E; stop Note application if"},
		{"its chance", "E: {then: [{effect: Note, chance: source.Count}]}", "apply E; stop Note application chance"},
		{"each of a group", "E: {then: [{effect: Note, to: allies, if: target.Count > 0}]}", "apply E; stop Note application if; stop Note application if"},
		{"a trigger's", "E: {duration: 1, damage: 1, triggers: [{when: damage_taken, effect: Note, if: dealt > 1}]}", "apply E; damage E; stop Note trigger if"},
		{"the effect's own", "E: {if: source.Power > 10}", "stop E if"},
		{"a change before the death that it causes", "E: {modifiers: [{attribute: Health, op: override, magnitude: 0}]}", "apply E; change Health E; death E"},
	} {
		g := load(t, common, "effects: {"+c.effects+"}")
		w := gas.NewWorld(g.Game)
		units := must(w.SpawnAll(g.recruit("Post", 0), g.recruit("Post", 0)))
		var heard []string
		w.Listen(func(e gas.Event) {
			heard = append(heard, strings.TrimSpace(fmt.Sprint(e.Kind, " ", e.Name, " ", e.Reason)))
		})
		must(w.Apply(g.effect("E"), units[0], units[0], 1))
		if got := strings.Join(heard, "; "); got != c.want {
			t.Errorf("%s: heard %q, want %q", c.name, got, c.want)
		}
	}
}
