package gas_test

import (
	"fmt"
	"strings"
	"testing"

	"gasctl/sim/gas"
)

// applied is a scenario in which a Post applies the effect E to itself at some times.
func applied(times ...float64) string {
	var steps []string
	for _, at := range times {
		steps = append(steps, fmt.Sprintf("{at: %v, apply: E}", at))
	}
	return "attackers: [Post, Post], script: [" + strings.Join(steps, ", ") + "]"
}

func TestApplying(t *testing.T) {
	const frozen = "attackers: [Post], script: [{at: 0, apply: E}, {at: 1, apply: Freeze}, {at: 2, apply: E}]"
	checkRules(t, []rule{
		{"requires", "effects: {E: {requires: [State], damage: 1}}", frozen, "0 Health=100; 2 Health=99"},
		{"blocked_by", "effects: {E: {blocked_by: [State.Frozen], damage: 1}}", frozen, "2 Health=99"},
		{"removed_by ends and stops, without on_expire", "effects: {E: {duration: 5, removed_by: [State.Frozen], add: {Power: 1}, on_expire: [Note]}}",
			frozen, "0 Power=11; 1 Power=10; 2 Power=10; 9 Count=0"},
		{"active_while", "effects: {E: {duration: 9, active_while: [State.Frozen], add: {Power: 1}}}", frozen, "0 Power=10; 1 Power=11; 2 Power=12; 3 Power=10"},
		{"if guards a let", "effects: {E: {let: {x: 1 / target.Count}, if: target.Count > 0, damage: x}}", applied(0), "0 Health=100"},
		{"a capture in a branch that is not taken", `effects: {E: {damage: "if(target.Count > 0, on_apply(1 / target.Count), 3)"}}`, applied(0), "0 Health=97"},
		{"a duration of 0 is resisted", "effects: {E: {duration: target.Count, damage: 5}}", applied(0), "0 Health=100"},
		{"removes and immunity go by tags and grants", `
effects:
  E: {duration: 9, tags: [Effect.Fire.Big], add: {Power: 1}}
  Ward: {duration: 2, removes: [Effect.Fire, State.Frozen], immune_to: [Effect]}`,
			"attackers: [Post+E+Freeze], script: [{at: 1, apply: Ward}, {at: 2, apply: E}, {at: 3, apply: E}]", "1 Power=10 tags=; 2 Power=10; 3 Power=11"},
		{"a lasting effect executes once, with its modifiers", "effects: {E: {duration: 3, add: {Power: 5}, damage: target.Power, on_expire: [Note]}}",
			applied(0), "0 Health=85 Count=0; 3 Health=85 Count=1"},
		{"rank is inherited or given", `
effects:
  E: {then: [R, {effect: R, rank: rank * 10}]}
  R: {add: {Count: rank}}`, "attackers: [Post], script: [{at: 0, apply: E, rank: 3}]", "0 Count=33"},
		{"a group is tested one by one", "effects: {E: {then: [{effect: Hurt, to: enemies, if: target.Power > 10, with: {amount: target.Power}}, {effect: Note, to: allies}]}}",
			"attackers: [Post], defenders: [Post, Post+Double], script: [{at: 0, apply: E}]", "0 Health=100 Count=1 1:Health=100 1:Count=0 2:Health=80"},
	})
}

func TestTicks(t *testing.T) {
	checkRules(t, []rule{
		{"one falls at expiry", "effects: {E: {duration: 3, period: 1, damage: 1}}", applied(0), "0 Health=100; 1 Health=99; 9 Health=97"},
		{"tick_on_apply", "effects: {E: {duration: 2, period: 1, tick_on_apply: true, damage: 1}}", applied(0), "0 Health=99; 9 Health=97"},
		{"just after expiry", "effects: {E: {duration: 2, period: 2 / 3, damage: 1}}", applied(0), "2 Health=97; 9 Health=97"},
		{"too long after expiry", "effects: {E: {duration: 2, period: 1.00006, damage: 1}}", applied(0), "9 Health=99"},
		{"let is calculated at each tick", "effects: {E: {duration: 2, period: 1, let: {x: source.Power}, damage: x + on_apply(source.Power)}}",
			"attackers: [Post+E], script: [{at: 1, apply: Double}]", "1 Health=80; 2 Health=50"},
		{"each_tick", `
effects:
  E:
    duration: 2
    period: 1
    modifiers: [{attribute: Power, magnitude: 1, each_tick: true}, {attribute: Speed, magnitude: 1, each_tick: false}, {attribute: Mana, magnitude: -5}]`,
			applied(0), "1 Power=11 Speed=101 Mana=95; 2 Power=12 Speed=100 Mana=90"},
		{"a paused effect ages", "effects: {E: {duration: 5, period: 1, damage: 1, paused_by: [State.Frozen], grants: [State.Silenced]}}",
			"attackers: [Post+E], script: [{at: 1.5, apply: Freeze}]", "2 tags=State.Frozen; 4 tags=State.Silenced; 9 Health=97 tags="},
		{"ticks come before expiries", "effects: {Buff: {duration: 1, add: {Power: 10}}, E: {duration: 2, period: 1, damage: source.Power}}",
			"attackers: [Post+Buff+E]", "1 Health=80; 2 Health=70"},
	})
}

func TestStacking(t *testing.T) {
	buff := func(stacking string) string {
		return "effects: {E: {duration: 2, add: {Power: 1}, on_expire: [Note], stacking: {by: target, " + stacking + "}}}"
	}
	dot := func(stacking string) string {
		return "effects: {E: {duration: 3, period: 1, tick_on_apply: true, damage: 1, stacking: {by: target, " + stacking + "}}}"
	}
	checkRules(t, []rule{
		{"copies", "effects: {E: {duration: 2, add: {Power: 1}}}", applied(0, 1), "1 Power=12; 2 Power=11; 3 Power=10"},
		{"refresh", buff("limit: 2"), applied(0, 1, 1.5), "1 Power=12; 3.4 Power=12 Count=0; 3.5 Power=10 Count=1"},
		{"keep", buff("duration: keep"), applied(0, 1), "1.9 Power=12; 2 Power=10"},
		{"extend", buff("duration: extend"), applied(0, 1), "3.9 Power=12; 4 Power=10"},
		{"deny", buff("limit: 1, at_limit: deny"), applied(0, 1), "1 Power=11; 2 Power=10"},
		{"expire one", buff("expire: one"), applied(0, 0), "2 Power=11 Count=0; 4 Power=10 Count=1"},
		{"no scale", buff("scale: false"), applied(0, 0), "0 Power=11"},
		{"on_full", buff("limit: 3, on_full: [Hurt]"), applied(0, 0, 1, 1), "0 Power=12; 1 Power=11 Health=90 Count=0"},
		{"a new stack does not tick, and keeps the beat", dot("period: keep"), applied(0, 0.5), "0.5 Health=99; 1 Health=97; 9 Health=93"},
		{"reset", dot("period: reset"), applied(0, 0.5), "1 Health=99; 1.5 Health=97"},
		{"divide and compound", `
effects:
  E:
    duration: 2
    modifiers: [{attribute: Speed, op: divide, magnitude: 2}, {attribute: Power, op: compound, magnitude: 2}]
    stacking: {by: target}`, applied(0, 0, 0), "0 Speed=25 Power=80"},
		{"what is done once is not scaled, and absorbs add up", "effects: {E: {duration: 5, absorb: 5, then: [Note], stacking: {by: target}}}",
			"attackers: [Post+E+E], script: [{at: 1, apply: Hurt, with: {amount: 14}}]", "1 Count=2 Health=96"},
		{"one that removes itself starts anew", "effects: {E: {duration: 5, tags: [Hit], removes: [Hit], let: {n: stacks}, add: {Count: n}, stacking: {by: target}}}",
			applied(0, 1), "1 Count=1"},
		{"by source", "effects: {E: {duration: 5, add: {Count: 1}, stacking: {by: source, limit: 1}}}",
			"attackers: [Post+E+E, Post], script: [{at: 1, apply: E, by: Post#2, to: Post}]", "0 Count=1; 1 Count=2"},
		{"all stacks take the new source and rank", "effects: {E: {duration: 5, add: {Count: source.Power * rank}, stacking: {by: target}}}",
			"attackers: [Post+E, Post], script: [{at: 1, apply: E, by: Post#2, to: Post, rank: 2}, {at: 2, apply: Double, by: Post#2}]", "1 Count=40; 2 Count=80"},
	})
}

func TestDamage(t *testing.T) {
	const report = "then: [{effect: Note, to: self, with: {amount: dealt * 10000 + absorbed * 100 + overkill}}]"
	const hit = "attackers: [Post], defenders: [%s, Post], script: [{at: 1, apply: E, to: %s}]"
	checkRules(t, []rule{
		{"absorbed, overkill and dealt", "effects: {Shield: {duration: 9, absorb: 30}, E: {damage: 150, " + report + "}}",
			fmt.Sprintf(hit, "Post+Shield", "Post#2"), "1 Count=1303020 1:alive=false"},
		{"the immortal", "effects: {E: {damage: 150, " + report + "}}", fmt.Sprintf(hit, "Dummy", "Dummy"), "1 Count=1500000 1:Health=100"},
		{"the oldest shield is used up first", `
effects:
  Old: {duration: 9, absorb: 5, grants: [State.Frozen], on_expire: [Note]}
  New: {duration: 9, absorb: 9, grants: [State.Silenced]}`,
			"attackers: [Post+Old+New], script: [{at: 1, apply: Hurt}, {at: 2, apply: Hurt}]", "1 Health=100 tags=State.Silenced; 2 Health=94 tags= Count=0"},
		{"types", `
damage_types: {fire: {formula: "amount * if(is(Effect.Fire), 2, 1) * if(is(Hit), 3, 1)", ignores_absorb: true}}
heal_types: {weak: {formula: amount / target.Power}}
effects:
  Shield: {duration: 9, absorb: 99}
  E: {damage: 5, damage_type: fire, heal: 20, heal_type: weak, tags: [Effect.Fire.Big], tags_if: {Hit.Crit: source.Power > 1}}`,
			"attackers: [Post+Shield], script: [{at: 1, apply: E}]", "1 Health=72"},
		{"damage below 0 does not heal", "effects: {E: {damage: 5 - target.Power}}", "attackers: [Post], script: [{at: 0, apply: Hurt}, {at: 1, apply: E}]", "1 Health=90"},
		{"an add on life is damage", "effects: {Shield: {duration: 9, absorb: 4}, E: {add: {Health: -10}}}",
			"attackers: [Post+Shield], script: [{at: 1, apply: E}]", "1 Health=94"},
		{"what the dead have put on others goes on", "effects: {E: {duration: 3, period: 1, damage: source.Power}}",
			"attackers: [Post+E, Post], script: [{at: 0, apply: E, to: Post#2}, {at: 0.5, apply: Hurt, with: {amount: 100}}]", "9 1:Health=70"},
	})
}

func TestTriggers(t *testing.T) {
	holder := func(triggers string) string {
		return `
effects:
  Burn: {damage: 10, tags: [Effect.Fire]}
  Bleed: {duration: 2, period: 1, damage: 1}
  T: {duration: infinite, triggers: [` + triggers + "]}"
	}
	const lethal = "attackers: [Post+T], defenders: [Post+T, Post], script: [{at: 1, apply: Hurt, to: Post#2, with: {amount: 500}}]"
	checkRules(t, []rule{
		{"thorns against thorns", holder("{when: damage_taken, effect: Hurt, with: {amount: 3}}"),
			"attackers: [Post+T], defenders: [Post+T], script: [{at: 0, apply: Hurt, to: Post#2}]", "0 Health=97 1:Health=87"},
		{"a far cause", holder("{when: damage_dealt, effect: Bleed}"),
			"attackers: [Post+T], defenders: [Post], script: [{at: 0, apply: Hurt, to: Post#2}]", "20 1:Health=88"},
		{"tags and cooldown", holder("{when: damage_taken, tags: [Effect], cooldown: 2, effect: Note, to: self, with: {amount: dealt}}"),
			"attackers: [Post+T], script: [{at: 0, apply: Hurt}, {at: 1, apply: Burn}, {at: 2, apply: Burn}, {at: 3, apply: Burn}]", "0 Count=0; 2 Count=10; 3 Count=20"},
		{"each hit is read alone", holder("{when: damage_taken, effect: Note, with: {amount: dealt}}") +
			"\n  E: {add: {Health: -4}, damage: 8, then: [{effect: Note, with: {amount: dealt * 100}}]}", "attackers: [Post+T], script: [{at: 0, apply: E}]", "0 Count=1212"},
		{"no damage, no trigger", holder("{when: damage_taken, effect: Note}"), "attackers: [Post+T], script: [{at: 0, apply: Hurt, with: {amount: 0}}]", "0 Count=0"},
		{"before then", holder("{when: damage_taken, effect: Double}") + "\n  E: {damage: 1, then: [{effect: Note, with: {amount: target.Power}}]}",
			"attackers: [Post+T], script: [{at: 0, apply: E}]", "0 Count=20"},
		{"a death trigger saves", holder("{when: death, effect: Mend, to: self}, {when: kill, effect: Note, to: self}"), lethal, "1 1:alive=true 1:Health=10 Count=0"},
		{"a damage trigger does not", holder("{when: damage_taken, effect: Mend, to: self}, {when: kill, effect: Note, to: self}"), lethal, "1 1:alive=false Count=1"},
		{"a death trigger reaches the killer", holder("{when: death, effect: Hurt}"), lethal, "1 Health=90 1:alive=false"},
		{"death ends only timed effects", "effects: {T: {duration: infinite, add: {Power: 1}}}",
			"attackers: [Post+T+Freeze, Post], script: [{at: 1, apply: Hurt, with: {amount: 100}}, {at: 1, apply: Stun}]", "1 Power=11 tags="},
	})
}

func TestARisingMaximumDoesNotSaveAUnitThatHasFallen(t *testing.T) {
	g := load(t, strings.Replace(common, "{pool: MaxHealth}", "{pool: MaxHealth, on_max_change: keep_missing}", 1), `
effects:
  Grow: {add: {MaxHealth: 50}}
  T: {duration: infinite, triggers: [{when: damage_taken, effect: Grow, to: self}]}`)
	w, u, foe := g.duel("Post+T", "Post")
	must(w.Apply(g.effect("Hurt"), foe, u, 1, gas.Param{Name: "amount", Value: 100}))
	g.want(u, "alive=false", "Health=0")
}
