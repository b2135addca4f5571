package gas_test

import "testing"

func held(op, magnitude string) string {
	return "{duration: infinite, modifiers: [{attribute: Speed, op: " + op + ", magnitude: " + magnitude + "}]}"
}

func instant(op, magnitude string) string {
	return "{modifiers: [{attribute: Speed, op: " + op + ", magnitude: " + magnitude + "}]}"
}

func TestAttributes(t *testing.T) {
	checkRules(t, []rule{
		{"percents add up", "effects: {E: " + held("percent", "50%") + "}", "attackers: [Post+E+E]", "0 Speed=200"},
		{"compounds multiply", "effects: {E: " + held("compound", "1.5") + "}", "attackers: [Post+E+E]", "0 Speed=225"},
		{"divisors add up", "effects: {E: " + held("divide", "2.5") + "}", "attackers: [Post+E+E]", "0 Speed=25"},
		{"a divisor of 0 counts as 1", "effects: {E: " + held("divide", "0.5") + "}", "attackers: [Post+E+E]", "0 Speed=100"},
		{"add_final comes last", "effects: {E: " + held("add_final", "5") + ", F: " + held("compound", "2") + "}", "attackers: [Post+E+F]", "0 Speed=205"},
		{"the oldest override wins", "effects: {E: " + held("override", "42") + ", F: " + held("override", "50") + "}",
			"attackers: [Post+E+F], script: [{at: 1, remove: E}]", "0 Speed=42; 1 Speed=50"},
		{"equipment, then buffs", `
items: {Sword: {slot: hand, add: {Power: 90}, percent: {Power: 20%}}}
effects: {Rage: {duration: 5, add: {Power: 10}, percent: {Power: 50%}}}`,
			"attackers: [Post+Rage+Sword]", "0 Power=195; 5 Power=120"},
		{"instant operations change the base",
			"effects: {A: " + instant("add_final", "20") + ", P: " + instant("percent", "50%") + ", C: " + instant("compound", "2") +
				", D: " + instant("divide", "4") + ", O: " + instant("override", "7") + "}",
			"attackers: [Post], script: [{at: 0, apply: A}, {at: 1, apply: P}, {at: 2, apply: C}, {at: 3, apply: D}, {at: 4, apply: O}]",
			"0 Speed=120; 1 Speed=180; 2 Speed=360; 3 Speed=90; 4 Speed=7"},
		{"the base is held to its limits", `
attributes: {Luck: {min: 0, max: Power}}
effects: {Up: {add: {Luck: 50}}, Down: {add: {Luck: -3}}}`,
			"attackers: [Post], script: [{at: 0, apply: Up}, {at: 1, apply: Down}]", "0 Luck=10; 1 Luck=7"},
		{"rounding ignores rounding errors, and limits come last", `
attributes: {Armor: {default: 100, round: floor}, Cap: {default: 3.4, round: ceil, max: 3.5}}
effects: {E: {duration: infinite, percent: {Armor: 15%}}}`, "attackers: [Post+E]", "0 Armor=115 Cap=3.5"},
		{"a derived base keeps its instant changes", `
attributes: {Might: {default: 2 * Power}}
effects: {Train: {add: {Might: 5}}}`,
			"attackers: [Post], script: [{at: 1, apply: Train}, {at: 2, apply: Double}]", "0 Might=20; 1 Might=25; 2 Might=45"},
		{"magnitudes are calculated before any acts", "effects: {Swap: {add: {Power: target.Speed, Speed: target.Power}}}",
			"attackers: [Post+Swap]", "0 Power=110 Speed=110"},
		{"pools change after other attributes", `
attributes: {MaxFuel: {default: 10}, Fuel: {pool: MaxFuel, on_max_change: clamp}}
effects: {Tank: {modifiers: [{attribute: Fuel, magnitude: 5}, {attribute: MaxFuel, magnitude: 10}]}}`,
			"attackers: [Post], script: [{at: 1, apply: Tank}]", "1 Fuel=15"},
		{"a held modifier follows another unit", "effects: {Link: {duration: 5, add: {Speed: source.Power + base(target.Speed)}}}",
			"attackers: [Post, Post], script: [{at: 0, apply: Link, to: Post#2}, {at: 1, apply: Double}]",
			"0 1:Speed=210; 1 1:Speed=220; 5 1:Speed=100"},
		{"a held modifier follows tags, life and the clock", `
effects:
  E:
    duration: 10
    add: {Power: "if(has(target, State), 5, 0)", Count: target.MaxHealth - target.Health, Speed: "remaining(target, E)"}`,
			"attackers: [Post+E], script: [{at: 1, apply: Stun}, {at: 1, apply: Hurt}]",
			"0 Power=10 Count=0 Speed=110; 1.5 Power=15 Count=10 Speed=108.5; 2 Power=10; 10 Speed=100"},
		{"one formula with steps serves two units at once", `
effects:
  Link: {duration: 5, params: {k: 0}, add: {Power: "a = k + 1; b = source.Power; a * a + b - b * (a - a)"}}`,
			"attackers: [Post, Post, Post], script: [{at: 0, apply: Link, to: Post#2, with: {k: 1}}, {at: 0, apply: Link, by: Post#2, to: Post#3, with: {k: 2}}]",
			"0 2:Power=43 1:Power=24"},
		{"muting leaves the effect there", "effects: {E: {duration: 5, add: {Power: 5}, grants: [State.Frozen]}}",
			"attackers: [Post+E], script: [{at: 1, mute: E}, {at: 2, unmute: E}]", "1 Power=10 tags=State.Frozen; 2 Power=15"},
	})
}

func TestPools(t *testing.T) {
	const grow = `
attributes:
  Top: {default: 100}
  Ratio: {pool: Top, default: 60}
  Missing: {pool: Top, default: 60, on_max_change: keep_missing}
  Clamped: {pool: Top, default: 60, on_max_change: clamp, full_tag: Life.Full, empty_tag: Life.Empty}
effects: {Size: {params: {to: 0}, duration: 1, modifiers: [{attribute: Top, op: override, magnitude: to}]}}
items: {Bag: {slot: hand, add: {Top: 100, MaxHealth: 50}}}`
	size := func(to string) string {
		return "attackers: [Post], script: [{at: 1, apply: Size, with: {to: " + to + "}}]"
	}
	checkRules(t, []rule{
		{"the maximum rises", grow, size("200"), "1 Ratio=120 Missing=160 Clamped=60 tags=; 2 Ratio=60 Missing=60"},
		{"the maximum falls", grow, size("20"), "1 Ratio=12 Missing=0 Clamped=20 tags=Life.Full; 2 Ratio=60 Missing=80 Clamped=20 tags="},
		{"the share is remembered at 0", grow, size("0"), "1 Ratio=0 tags=Life.Empty; 2 Ratio=60 Clamped=0"},
		{"a stated start is not scaled by equipment", grow, "attackers: [Post+Bag]", "0 Ratio=60 Missing=60 Health=150"},
		{"twelve twelfths kill", "effects: {Dot: {duration: 99, period: 1, damage: 100 / 12}}",
			"attackers: [Post+Dot, Post]", "11 alive=true; 12 alive=false Health=0"},
		{"the dead stay at 0", "effects: {Big: {duration: infinite, add: {MaxHealth: 5 * source.Power}}}",
			"attackers: [Post, Post], script: [{at: 0, apply: Big, by: Post#2, to: Post}, {at: 1, apply: Hurt, with: {amount: 999}}, {at: 2, apply: Double, by: Post#2}]",
			"0 Health=150; 2 MaxHealth=200 Health=0"},
		{"a maximum life of 0 kills", "effects: {Shrink: {duration: 1, add: {MaxHealth: -100}}}",
			"attackers: [Post, Post], script: [{at: 1, apply: Shrink}]", "3 alive=false MaxHealth=100 Health=0"},
	})
}

func TestKeepMissingNeverKills(t *testing.T) {
	g := load(t, `
gasctl: 1
attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth, on_max_change: keep_missing}}
units: {Post: {stats: {Health: 30}}}`)
	_, u, _ := g.duel("Post", "Post")
	ok(u.SetBase(g.attribute("MaxHealth"), 50))
	g.want(u, "Health=1", "alive=true")
}

const heroes = `
curves: {Total: {values: [0, 100, 300, 600]}}
attributes: {MaxFuel: {default: 10}, Fuel: {pool: MaxFuel, on_max_change: clamp}}
effects:
  Learn: {params: {amount: 0}, xp: amount}
  Tough: {duration: infinite, add: {MaxFuel: 10 * rank}}
  Dead: {duration: infinite, grants: [State.Dead]}
  Ready: {add: {Count: 1}}
abilities:
  Tough: {passive: true, effects: [Tough]}
  Jab: {cooldown: 1, max_rank: 2, effects: [Hurt]}
profiles: {Hero: {total_xp: Total, death_effect: Dead, full_stats_effect: Ready}}
units: {Knight: {profile: Hero, growth: {MaxHealth: 50}, learn: [Tough, Jab, Tough, Jab]}}`

func TestLevels(t *testing.T) {
	checkRules(t, []rule{
		{"a unit has its level's experience", heroes, "attackers: [Knight@3]", "0 xp=300 Health=200 Fuel=30 Count=1"},
		{"one gain passes several levels, and renews passives", heroes,
			"attackers: [Knight], script: [{at: 0, apply: Hurt, with: {amount: 50}}, {at: 1, apply: Learn, with: {amount: 300}}]",
			"0 Fuel=20; 1 level=3 MaxHealth=200 Health=100 MaxFuel=30 Fuel=20"},
		{"the level stops at the top, and never falls", heroes,
			"attackers: [Knight], script: [{at: 1, apply: Learn, with: {amount: 9999}}, {at: 2, apply: Learn, with: {amount: -9999}}]",
			"1 level=4 xp=9999; 2 level=4 xp=600"},
		{"reviving", heroes, "attackers: [Knight@2, Post], script: [{at: 1, apply: Hurt, with: {amount: 999}}, {at: 2, apply: Mend}, {at: 3, revive: Knight}]",
			"2 Health=0 tags=State.Dead; 3 Health=150 tags= level=2 MaxFuel=20 Count=2"},
		{"an aura reaches those later in the line-up", `
effects: {Aura: {duration: infinite, add: {MaxHealth: 20}}}
abilities: {Aura: {passive: true, effects: [{effect: Aura, to: allies}]}}
units: {Bard: {abilities: [Aura]}}`, "attackers: [Post, Bard, Post], defenders: [Post]", "0 Health=120 1:Health=120 2:Health=120 3:Health=100"},
	})
}

func TestEquipment(t *testing.T) {
	const items = `
effects: {Glow: {duration: infinite, add: {Speed: 1}, stacking: {by: target, limit: 1}}}
items:
  Staff: {slot: hand, add: {Power: 100}, effects: [Glow]}
  Orb: {slot: hand, add: {Power: 50}, effects: [Glow]}
  Wand: {slot: hand, level: 3, add: {Power: "randint(1, 4) + item_level"}}`
	checkRules(t, []rule{
		{"an effect stays while any item gives it", items, "attackers: [Post+Staff+Orb], script: [{at: 1, unequip: Staff}, {at: 2, unequip: Orb}]",
			"0 Power=160 Speed=101; 1 Power=60 Speed=101; 2 Power=10 Speed=100"},
		{"equipping replaces the oldest, with mean rolls", items, "attackers: [Post+Staff+Orb], script: [{at: 1, equip: Wand}]", "1 Power=65.5"},
		{"a muted item keeps its effects", items, "attackers: [Post+Staff], script: [{at: 1, mute: Staff}, {at: 2, unmute: Staff}]",
			"1 Power=10 Speed=101; 2 Power=110"},
	})
}

func TestAStatedStartIsNotScaledEvenIfItHasChanged(t *testing.T) {
	g := load(t, common, `
effects: {Regen: {duration: infinite, period: 1, tick_on_apply: true, heal: 1}}
items: {Plate: {slot: hand, add: {MaxHealth: 100}}}
profiles: {Hero: {initial_effects: [Regen]}}
units:
  Hurt: {profile: Hero, stats: {Health: 20}}
  Half: {profile: Hero, stats: {Health: MaxHealth / 2}}`)
	_, hurt, half := g.duel("Hurt+Plate", "Half+Plate")
	g.want(hurt, "Health=21")
	g.want(half, "Health=101")
}
