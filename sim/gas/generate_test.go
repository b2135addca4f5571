package gas_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"gasctl/model"
)

// A generator writes games that use every feature of the runtime at random.
type generator struct {
	*rand.Rand
	order model.TurnOrder
	teams bool
}

func newGenerator(seed uint64) generator { return generator{Rand: rand.New(rand.NewPCG(seed, 0))} }

const generatedEffects, generatedAbilities = 10, 6

func (g generator) one(choices ...string) string { return choices[g.IntN(len(choices))] }

// some joins fields, each of which is there one time in a few.
func (g generator) some(oneIn int, fields ...string) (text string) {
	for _, field := range fields {
		if g.IntN(oneIn) == 0 {
			text += field + ", "
		}
	}
	return text
}

func (g generator) tag() string     { return g.one("[T.A]", "[T.B]", "[T.Stun]", "[Full]", "[Empty]") }
func (g generator) seconds() string { return g.one("0.33", "0.5", "1", "1.01", "2", "3.7") }

func (g generator) amount() string {
	return g.one("7", "1d20", "source.Power", "on_apply(source.Power) / 3", "on_create(target.Health) / 9", `"random(1, 9)"`, "rank * 3", "target.Speed / 20",
		"target.Wounds * 9", "on_create(source.Power) + on_create(target.Power)", "stacks * 4")
}

// application applies an effect above first, so that no chain is endless.
func (g generator) application(first int, more string) string {
	return fmt.Sprintf("{%s%seffect: E%d}", more, g.some(3, "to: "+g.recipient(g.one("self", "self", "enemies", "allies")), g.one("chance: 60%", "if: target.Wounds < 0.3")), first+g.IntN(generatedEffects-first))
}

func (g generator) effect(i int) string {
	text := g.some(3, "damage: "+g.amount(), "heal: "+g.amount(), "tags: "+g.one("[T.A]", "[T.B]")) +
		g.some(9, "xp: 40", "removes: "+g.tag(), "blocked_by: "+g.tag(), "chance: 70%", "cooldowns: {A0: -1, A1: 0.5}", "tags_if: {T.B: chance(30%)}")
	text += g.turnFieldsOfEffect()
	last := i == generatedEffects-1
	switch {
	case last:
	case !strings.Contains(text, "damage") && g.IntN(3) == 0:
		text += `let: {x: 1d6, high: x >= 3 and x < 6}, damage: "source.Power * if(high, 2, 1)", then: [` +
			fmt.Sprintf("{effect: E%d, if: %s}], ", i+1, g.one("high", "x > 4", "x == 2"))
	default:
		text += g.some(4, "then: ["+g.application(i+1, "")+"]")
	}
	if g.IntN(3) == 0 {
		return text + g.some(3, "add: {"+g.one("Mana: 25", "Mana: -20", "Health: -5", "Power: 1", "MaxMana: -7")+"}")
	}
	text += "duration: " + g.one(g.seconds(), g.seconds(), g.seconds(), "infinite") + ", " + g.moments()
	modifier := g.one("Power, magnitude: 5", "MaxHealth, op: percent, magnitude: 30%", "MaxHealth, magnitude: -30", "MaxMana, op: override, magnitude: 0",
		"Speed, magnitude: source.Power", "Speed, op: divide, magnitude: 2", "Power, magnitude: target.Mana / 10", "MaxMana, magnitude: source.Power",
		`Speed, magnitude: "if(has(target, T), 40, 0)"`, "Speed, magnitude: "+g.one("1", "2", "time"), "Speed, magnitude: 50 * source.Wounds",
		fmt.Sprintf(`Speed, magnitude: "stack_count(source, E%d)"`, g.IntN(generatedEffects)))
	if modifier = g.teamModifier(modifier); g.IntN(3) == 0 {
		text += "period: " + g.seconds() + ", " + g.some(2, "tick_on_apply: true")
		modifier += ", each_tick: false"
	}
	text += g.some(2, "modifiers: [{attribute: "+modifier+"}]") + g.some(8, "absorb: 15", "removed_by: "+g.tag(), "immune_to: [T.B]")
	text += g.one("", "", "grants: [T.A], ", "grants: [T.B], ", "grants: [T.Stun], ", "paused_by: [T.A], ", "active_while: [T.B], ")
	text += g.some(2, g.stacking(i, text))
	if !last {
		when := "when: " + g.one(append(g.events(), "damage_dealt", "damage_taken", "ability_used", "kill", "death")...) + ", cooldown: 0.7, "
		text += g.some(3, "triggers: ["+g.application(i+1, g.teamTrigger(when))+"]")
		if !strings.Contains(text, "infinite") {
			text += g.some(4, "on_expire: ["+g.application(i+1, "")+"]")
		}
	}
	return text
}

func (g generator) stacking(i int, effect string) string {
	text := g.one("", "limit: 2, ", "limit: 2, at_limit: deny, ")
	if text == "" && i < generatedEffects-1 && g.IntN(2) == 0 {
		text = "limit: 3, on_full: [" + g.application(i+1, "") + "], "
	}
	if strings.Contains(effect, "period") {
		text += g.some(3, "period: reset")
	}
	if !strings.Contains(effect, "infinite") {
		text += g.some(3, "expire: one", "duration: "+g.one("keep", "extend"))
	}
	return "stacking: {" + text + "by: " + g.one("target", "source") + "}"
}

func (g generator) condition() string {
	clause := func() string {
		effect := fmt.Sprint("E", g.IntN(generatedEffects))
		return g.one("time > 2.51", "time >= 4", "time * 2 - 1 < source.Power", "mod(time, 3) < 0.4", "floor(time / 2) == 2", "sqrt(time) > 2",
			"max(time, 3) / 2 >= 2.013", "remaining(target, "+effect+") < 0.77", "remaining(source, "+effect+") > cooldown(A0)", "cooldown(A1) > 0.42",
			"stack_count(target, "+effect+") < 1", "target.Health < 80% * target.MaxHealth", "source.Mana > 50", "target.Speed > 105",
			"has(target, T.A)", "not has(source, T.B)", "source.level > 1", "rank > 1", "target.Wounds > 0.2", "target.Health < 9 * source.Power",
			"source.Health < 70% * source.MaxHealth", "source.Mana <= 4 * source.Power", "60 >= source.Mana", "source.Health < source.Mana",
			"target.Health < 50% * target.MaxHealth", "not has(target, T)", "target.level == 1", "if(target.Mana > 70, 2, 1) * time > 6.1", "chance(30%)", g.one("time == 1", "time != 0"))
	}
	return g.one(clause(), clause()+" and "+clause(), clause()+" or "+clause())
}

func (g generator) unit() string {
	var rotation []string
	for _, i := range g.Perm(generatedAbilities)[:4] {
		rotation = append(rotation, fmt.Sprintf("{%sability: A%d}", g.some(2, `if: "`+g.teamCondition(g.condition())+`"`), i))
	}
	return g.some(2, "stats: {MaxMana: 9 * Power}", "growth: {Power: 2, Speed: Power / 4}") + "profile: P, abilities: [A0, A1, A2, A3, A4, Passive], learn: [A0, A5, Passive], rotation: [" + strings.Join(rotation, ", ") + "]"
}

func generate(seed uint64) string { return generateIn(model.RealTime, seed) }

func generateIn(order model.TurnOrder, seed uint64) string {
	g := newGenerator(seed)
	g.order, g.teams = order, seed >= firstTeamSeed
	var text strings.Builder
	follow := func() string { return g.one("keep_ratio", "keep_missing", "clamp") }
	fmt.Fprintf(&text, `
gasctl: 1
blocks_abilities: [T.Stun]
slots: {hand: 1}
tags: [T.A, T.B, T.Stun, Full, Empty]
attributes:
  MaxHealth: {default: 100 + Power * level}
  Health: {pool: MaxHealth, on_max_change: %s, full_tag: Full}
  MaxMana: {default: 100}
  Mana: {pool: MaxMana, on_max_change: %s, empty_tag: Empty}
  Power: {default: 10, max: 60}
  Speed: {default: 100, round: floor}
  Wounds: {default: "1 - Health / max(MaxHealth, 1)"}
curves: {XP: {values: [0, 50, 120]}}
profiles: {P: {total_xp: XP}}
items: {Staff: {slot: hand, add: {Power: 5}, effects: [%s]}}
units: {U: {%s}, V: {%s}}
effects:
`, follow(), follow(), generator{Rand: g.Rand}.application(0, ""), g.unit(), g.unit())
	for i := range generatedEffects {
		fmt.Fprintf(&text, "  E%d: {%s}\n", i, g.effect(i))
	}
	fmt.Fprintf(&text, "abilities:\n  Passive: {passive: true, effects: [%s]}\n", g.application(0, ""))
	for i := range generatedAbilities {
		fmt.Fprintf(&text, "  A%d: {%scooldown: %s, target: %s, effects: [%s, %s]}\n", i,
			g.timing()+g.some(4, "cost: {"+g.one("Mana: 30", "Mana: 20 + time", "Health: 9", "Mana: 10 * 1d8", "Mana: target.Health / 3", "Mana: on_create(2 * target.Power)")+"}", "blocked_by: "+g.tag()),
			g.one(g.seconds(), "100 / source.Power"), g.target(g.one("enemy", "enemy", "weakest_enemy", "self", "weakest_ally")),
			g.application(0, g.some(5, "rank: on_create(1d3)")), g.application(0, ""))
	}
	fmt.Fprintf(&text, `scenarios:
  S:
    duration: 12
    attackers: [U+Staff, V%s]
    defenders: [V@2%s]
    script: [{at: 1.23, use: A2}, {at: 3, apply: E0, to: V}, {at: 4.01, unequip: Staff}, {at: 7.77, revive: V}, {at: 9, equip: Staff}]
`, g.one("", "", ", U, V@3, U@2"), g.one("", ", U", ", U, V, U@3, U"))
	return g.withMechanics(g.withTeams(text.String()), seed) + g.turnsSetting()
}
