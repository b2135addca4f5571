package gas_test

import (
	"testing"
	"time"

	"gasctl/model"
	"gasctl/sim/fight"
	"gasctl/sim/gas"
)

// caster is a unit that has the ability A, and some more assets.
func caster(ability, rest string) string {
	return "abilities: {A: {" + ability + "}}\nunits: {Mage: {abilities: [A]}}\n" + rest
}

func TestAbilities(t *testing.T) {
	const duel = "attackers: [Mage], defenders: [Post]"
	const stunned = duel + ", script: [{at: 1.5, apply: Stun}]"
	const ray = "effects: {Ray: {duration: 3, period: 1, damage: 1}}"
	checkRules(t, []rule{
		{"cost, cast time and delay", caster("cooldown: 3, cast_time: 1.5, delay: 0.5, cost: {Mana: 40}, effects: [Hurt]", ""), duel,
			"0 Mana=60; 1.9 1:Health=100; 2 1:Health=90; 20 Mana=20 1:Health=80"},
		{"a cost in thirds", caster("cooldown: 1, cost: {Mana: 100 / 3}, effects: [Hurt]", ""), duel, "9 Mana=0 1:Health=70"},
		{"a cost from a base", caster("cooldown: 1, cost: {Power: 4}, effects: [Hurt]", ""), duel, "9 Power=2 1:Health=80"},
		{"a stun delays", caster("cooldown: 1, effects: [Hurt]", ""), stunned, "2.4 1:Health=80; 2.5 1:Health=70"},
		{"unless it is ignored", caster("cooldown: 1, ignores: [State.Stunned], effects: [Hurt]", ""), stunned, "2 1:Health=70"},
		{"requires", caster("cooldown: 9, requires: [State.Frozen], effects: [Hurt]", ""), duel + ", script: [{at: 2, apply: Freeze}]", "1 1:Health=100; 2 1:Health=90"},
		{"a stun breaks a cast", caster("cooldown: 9, cast_time: 2, cost: {Mana: 5}, effects: [Hurt]", ""), stunned, "8 1:Health=100 Mana=95"},
		{"but not a flight", caster("cooldown: 9, delay: 2, effects: [Hurt]", ""), stunned, "2 1:Health=90"},
		{"a channel lands nothing on its dead caster", caster("cooldown: 9, channel: 1, target: self, effects: [{effect: Hurt, with: {amount: 100}}, E]",
			"effects: {E: {duration: infinite, xp: 5}}"), "attackers: [Mage, Post]", "0 alive=false xp=0"},
		{"a broken channel takes only its own stack", caster("cooldown: 60, channel: 3, effects: [E]", "effects: {E: {duration: 9, add: {Count: 1}, stacking: {by: target}}}"),
			duel + ", script: [{at: 1, apply: E, by: Post}, {at: 1, apply: E, by: Post}, {at: 1.5, apply: Stun}]", "1 1:Count=3; 2 1:Count=2"},
		{"a channel keeps the caster busy", caster("channel: 3, effects: [Ray]", ray), duel, "3 1:Health=97; 6 1:Health=94"},
		{"a broken channel ends its effects", caster("cooldown: 60, channel: 3, effects: [Ray]", ray), stunned, "9 1:Health=99"},
		{"also those in flight", caster("cooldown: 60, channel: 3, delay: 2, effects: [Ray]", ray), stunned, "9 1:Health=100"},
		{"death breaks a cast", caster("cast_time: 2, effects: [Hurt]", ""),
			"attackers: [Mage, Post], defenders: [Post], script: [{at: 1, apply: Hurt, with: {amount: 100}}]", "9 2:Health=100"},
		{"a buff of 1 s does not cover a hit at 1 s", caster("cooldown: 1, effects: [{effect: Hurt, with: {amount: source.Power}}]", "effects: {B: {duration: 1, add: {Power: 10}}}"),
			"attackers: [Mage+B], defenders: [Post]", "1 1:Health=70"},
		{"cooldowns move", caster("cooldown: 9, effects: [Hurt]", "effects: {E: {cooldowns: {A: -6}}}"), duel + ", script: [{at: 1, apply: E}]", "2.9 1:Health=90; 3 1:Health=80"},
		{"once an instant", caster("cooldown: 9, effects: [Hurt, {effect: E, to: self}]", "effects: {E: {cooldowns: {A: -9}}}"), duel, "0 1:Health=90"},
		{"and then when its cooldown would have ended", caster("cooldown: 1, effects: [Hurt, {effect: E, to: self, if: time == 0}]", "effects: {E: {cooldowns: {A: -9}}}"), duel,
			"0.99 1:Health=90; 1 1:Health=80"},
		{"or at the next poll, if its condition reads the clock", `
effects: {E: {cooldowns: {A: -9}}}
abilities: {A: {cooldown: 1, effects: [Hurt, {effect: E, to: self, if: time == 0}]}}
units: {Mage: {abilities: [A], rotation: [{ability: A, if: time < 9}]}}`, duel, "0.04 1:Health=90; 0.05 1:Health=80; 1.05 1:Health=70"},
		{"the first enemy alive", caster("cooldown: 1, effects: [{effect: Hurt, with: {amount: 60}}]", ""), "attackers: [Mage], defenders: [Post, Post]", "1 1:Health=0 2:Health=100; 2 2:Health=40"},
		{"the weakest by share", caster("cooldown: 9, target: weakest_ally, effects: [Mend]", "items: {Belt: {slot: hand, add: {MaxHealth: 900}}}"),
			"attackers: [Mage, Post+Belt], script: [{at: 0, apply: Hurt}, {at: 0, apply: Hurt, to: Post, with: {amount: 500}}]", "0 Health=90 1:Health=510"},
		{"ability_used", caster("cooldown: 1, tags: [Effect.Fire], effects: [Hurt]", "effects: {T: {duration: infinite, triggers: [{when: ability_used, tags: [Effect], effect: Note}]}}"),
			"attackers: [Mage+T], defenders: [Post]", "1 1:Count=2"},
		{"captures", caster("cooldown: 99, delay: 1, cost: {Mana: 30}, effects: [E, {effect: Note, to: self, with: {amount: on_create(source.Power) + on_apply(source.Power)}}]", `
effects:
  E: {duration: 1, on_expire: [Late], add: {Speed: on_create(source.Mana), Power: on_apply(source.Power)}}
  Late: {add: {Count: on_create(source.Power + time) + source.Power}}`),
			duel + ", script: [{at: 0.5, apply: Double}, {at: 1.5, apply: Double}]", "1.6 Count=30 1:Speed=200 1:Power=30; 2 1:Count=50"},
		{"a script's use must be ready", "abilities: {A: {cooldown: 5, effects: [Hurt]}}\nunits: {Mage: {abilities: [A], rotation: []}}",
			duel + ", script: [{at: 1, use: A}, {at: 2, use: A}, {at: 6, use: A, to: Mage}]", "5 1:Health=90; 6 Health=90"},
	})
}

func TestRotationConditions(t *testing.T) {
	when := func(condition string) string {
		return "abilities: {A: {cooldown: 99, effects: [Note]}}\nunits: {Mage: {abilities: [A], rotation: [{ability: A, if: \"" + condition + "\"}]}}"
	}
	const duel = "attackers: [Mage], defenders: [Post+Freeze]"
	checkRules(t, []rule{
		{"on the grid", when("time >= 7.5"), duel, "7.49 1:Count=0; 7.5 1:Count=1"},
		{"between its points", when("time > 7.5"), duel, "7.54 1:Count=0; 7.55 1:Count=1"},
		{"at an event between them", when("time > 7.51"), duel + ", script: [{at: 7.52, apply: Double}]", "7.52 1:Count=1"},
		{"remaining", when("remaining(target, Freeze) <= 0.5"), duel, "1.49 1:Count=0; 1.5 1:Count=1"},
		{"a window", when("mod(time + 1, 10) < 0.01"), duel, "8.99 1:Count=0; 9 1:Count=1"},
		{"one that cannot be foreseen", when("time * time >= 9"), duel, "2.99 1:Count=0; 3 1:Count=1"},
		{"the target's life", when("target.Health < 95"), duel + ", script: [{at: 3.33, apply: Hurt, to: Post}]", "3.32 1:Count=0; 3.33 1:Count=1"},
	})
}

const soldiers = `
effects:
  Jab: {damage: 30, tags_if: {Hit.Crit: target.Health < 80}}
  Shield: {duration: 9, absorb: 5}
abilities:
  Jab: {cooldown: 1, effects: [Jab]}
  Throw: {cooldown: 1, delay: 0.5, effects: [Jab]}
  Pray: {cooldown: 1, cost: {Mana: 40}, target: self, effects: [Mend, Freeze]}
  Free: {effects: [Jab]}
units:
  Soldier: {abilities: [Jab]}
  Thrower: {abilities: [Throw]}
  Priest: {abilities: [Pray], stats: {Health: 85}}
  Cheat: {abilities: [Free]}
scenarios:
  Win: {attackers: [Soldier], defenders: [Post+Shield]}
  Loss: {attackers: [Post], defenders: [Soldier]}
  Draw: {attackers: [Thrower], defenders: [Thrower]}
  Timeout: {duration: 2, attackers: [Soldier], defenders: [Post]}
  Mirror: {attackers: [Soldier], defenders: [Soldier]}
  Prayer: {duration: 10, attackers: [Priest]}
  Cheat: {attackers: [Cheat], defenders: [Post]}`

func TestOutcomes(t *testing.T) {
	g := load(t, common, soldiers)
	for name, want := range map[string]struct {
		outcome fight.Outcome
		seconds float64
	}{"Win": {fight.Win, 3}, "Loss": {fight.Loss, 3}, "Draw": {fight.Draw, 3.5}, "Timeout": {fight.Timeout, 2}} {
		f := g.fight(name)
		if got := must(f.Run(1, 0)); got != want.outcome || gas.Seconds(f.World().Now()) != want.seconds {
			t.Errorf("%s: %v at %v", name, got, f.World().Now())
		}
	}
	_, err := g.newFight(gas.NewWorld(g.Game), "Cheat")
	wantError(t, err, gas.Conflict, "abilities.Free", "no cooldown")
}

func TestAMirrorMatchIsEven(t *testing.T) {
	f, wins := load(t, common, soldiers).fight("Mirror"), 0
	for run := range uint64(4000) {
		if must(f.Run(1, run)) == fight.Win {
			wins++
		}
	}
	if wins < 1880 || wins > 2120 {
		t.Errorf("%d wins of 4000", wins)
	}
}

func (g game) row(f *fight.Fight, effect string, tagged bool) *gas.Row {
	for _, row := range f.Rows() {
		if row.Effect == g.effect(effect) && (row.Tag != model.None) == tagged {
			return row
		}
	}
	return &gas.Row{}
}

func TestTallies(t *testing.T) {
	g := load(t, common, soldiers)
	win, prayer := g.fight("Win"), g.fight("Prayer")
	for run := range uint64(2) {
		must(win.Run(1, run))
		must(prayer.Run(1, run))
		for what, pair := range map[string][2]any{
			"jabs":     {g.row(win, "Jab", false).Tally, gas.Tally{Count: 4, Damage: 105, Absorbed: 5, Overkill: 15}},
			"crits":    {g.row(win, "Jab", true).Tally, gas.Tally{Count: 3, Damage: 75, Overkill: 15}},
			"shield":   {g.row(win, "Shield", false).Applied, 1.0},
			"victim":   {win.Units()[1].Tally(), gas.UnitTally{Taken: 105, Overkill: 15, Deaths: 1, DiedAt: 3 * time.Second}},
			"healing":  {g.row(prayer, "Mend", false).Healing, 15.0},
			"overlaps": {g.row(prayer, "Freeze", false).Uptime, 3 * time.Second},
			"priest":   {prayer.Tally(prayer.Units()[0]), fight.UnitTally{UnitTally: gas.UnitTally{Overheal: 5}, Short: 8 * time.Second}},
		} {
			if pair[0] != pair[1] {
				t.Errorf("%s: got %+v, want %+v", what, pair[0], pair[1])
			}
		}
	}
}

func TestAnotherEffectDoesNotChangeTheRolls(t *testing.T) {
	damage := func(effects string) float64 {
		g := load(t, common, caster("cooldown: 1, effects: ["+effects+"]", `
effects: {Aaa: {add: {Count: 1d6}}, Roll: {damage: 3d100}}
scenarios: {S: {duration: 20, attackers: [Mage], defenders: [Dummy]}}`))
		f := g.fight("S")
		must(f.Run(7, 3))
		return totalDamage(f)
	}
	if alone, beside := damage("Roll"), damage("Aaa, Roll"); alone != beside || alone == 0 {
		t.Errorf("%v alone, and %v beside another roll", alone, beside)
	}
}

func TestRollsInMakingAUnitAreMadeForEachRun(t *testing.T) {
	g := load(t, common, "effects: {E: {duration: infinite, add: {Power: 1d1000}}}\nscenarios: {S: {attackers: [Post+E]}}")
	f, seen := g.fight("S"), map[string]bool{}
	for _, run := range []uint64{0, 1, 2, 0, 1} {
		must(f.Run(1, run))
		seen[g.read(f.Units()[0], "Power")] = true
	}
	if len(seen) != 3 {
		t.Errorf("three runs gave %v", seen)
	}
}

func TestTrials(t *testing.T) {
	g := load(t, common, caster("cooldown: 9, cast_time: 1, cost: {Mana: 500}, effects: [Dot]", `
effects:
  Dot: {duration: 3, period: 1, damage: source.Power * rank}
  Old: {duration: 1, period: 0.5, damage: 1, modifiers: [{attribute: Power, magnitude: 10, each_tick: false}]}
  Roll: {damage: 1d2}`))
	w, mage, post := g.duel("Mage+Old", "Post")
	post.SetUndying(true)
	var start gas.Snapshot
	w.Save(&start)
	trial := gas.Trial{Source: mage, Target: post, Ability: g.ability("A"), Rank: 2, Duration: time.Minute}
	ok(w.Try(trial))
	g.want(mage, "Mana=100", "Health=100", "Power=20")
	g.want(post, "Health=0", "alive=true")
	if got := post.Tally(); got.Taken != 100 || got.Overkill != 20 || w.Now() != 4*time.Second {
		t.Errorf("%+v at %v", got, w.Now())
	}

	ok(w.Restore(&start))
	trial.Duration = 2500 * time.Millisecond
	ok(w.Try(trial))
	g.want(post, "Health=60")

	key := func(rolls ...gas.FixedRoll) string {
		ok(w.Restore(&start))
		for _, roll := range rolls {
			w.SetRoller(roll)
			ok(w.Try(gas.Trial{Source: mage, Target: post, Ability: model.None, Effect: g.effect("Roll")}))
		}
		return string(w.AppendKey(nil))
	}
	if key(gas.MinRoll, gas.MaxRoll) != key(gas.MaxRoll, gas.MinRoll) || key(gas.MinRoll) == key(gas.MaxRoll) {
		t.Error("states must have the same key exactly if they are alike")
	}
}

func TestATrialThatStacksAnEarlierEffectStartsItAgain(t *testing.T) {
	g := load(t, common, `
effects:
  Wait: {duration: 10}
  Bleed: {duration: 2, period: 1, damage: 1, stacking: {by: target, duration: extend}}`)
	w, mage, post := g.duel("Post", "Post+Bleed")
	ok(w.Try(gas.Trial{Source: mage, Target: post, Ability: model.None, Effect: g.effect("Wait"), Duration: time.Minute}))
	ok(w.Try(gas.Trial{Source: mage, Target: post, Ability: model.None, Effect: g.effect("Bleed")}))
	if next, more := w.Pending(false); next != 11*time.Second || !more {
		t.Errorf("the next thing is due at %v, and more is %v", next, more)
	}
	ok(w.Advance(time.Minute))
	g.want(post, "Health=92")
}

func TestATrialFollowsAnEndlessEffectThatHarms(t *testing.T) {
	g := load(t, common, "effects: {Curse: {duration: infinite, period: 1, damage: 10}}")
	w, source, target := g.duel("Post", "Post")
	ok(w.Try(gas.Trial{Source: source, Target: target, Ability: model.None, Effect: g.effect("Curse"), Rank: 1, Duration: 5 * time.Second, Endless: true}))
	g.want(target, "Health=50")
}

func TestARotationStopsAtACooldownThatComesToNothing(t *testing.T) {
	g := load(t, common, `
abilities: {Jab: {cooldown: 10 - source.Power, effects: [Hurt]}}
units: {Boxer: {abilities: [Jab]}}
scenarios: {S: {attackers: [Boxer], defenders: [Dummy]}}`)
	_, err := g.fight("S").Run(1, 1)
	wantError(t, err, gas.OutOfRange, "abilities.Jab.cooldown", "source.Power = 10")
}

func TestACostStandsInForACooldown(t *testing.T) {
	monk := func(cost, effects string) *fight.Fight {
		return load(t, common, `
effects:
  Charge: {duration: infinite, period: 1, add: {Mana: 50}}
  Refund: {add: {Mana: 10}}
abilities: {Blast: {cost: {Mana: `+cost+`}, effects: [Note`+effects+`]}}
units: {Monk: {abilities: [Blast], stats: {Mana: 10}}}
scenarios: {S: {duration: 5, attackers: [Monk+Charge], defenders: [Dummy]}}`).fight("S")
	}
	f := monk("100", "")
	must(f.Run(1, 1))
	if uses := f.Rows()[1].Count; uses != 2 { // at 2 and 4 s
		t.Errorf("%v uses", uses)
	}
	wantError(t, second(monk("10 - source.Power", "").Run(1, 1)), gas.OutOfRange, "abilities.Blast.cost.Mana", "the cost is 0")
	wantError(t, second(monk("10", ", {effect: Refund, to: self}").Run(1, 1)), gas.Conflict, "abilities.Blast.cost", "with less Mana")
}

func TestLookingDoesNotCutAPoolWhoseMaximumReadsTheClock(t *testing.T) {
	g := load(t, common, `
attributes: {Tide: {pool: MaxMana, on_max_change: clamp}}
effects: {Dip: {duration: infinite, add: {MaxMana: "10 * abs(time - 5) - 50"}}}
scenarios: {S: {duration: 10, attackers: [Post+Dip]}}`)
	f := g.fight("S")
	ok(f.Start(1, 1))
	ok(f.RunUntil(5 * time.Second))
	g.want(f.Units()[0], "MaxMana=50", "Tide=50")
	ok(f.RunUntil(gas.MaxTime))
	looked := state(g, f)
	must(f.Run(1, 1))
	same(t, "after looking", looked, state(g, f))
}

func TestAUnitIsShortOfAnAbilityThatItHasJustUsed(t *testing.T) {
	f := load(t, common, caster("cooldown: 1, cost: {Mana: 60}, target: self, effects: [Reset]", `
effects: {Reset: {cooldowns: {A: -5}}}
scenarios: {S: {duration: 10, attackers: [Mage]}}`)).fight("S")
	if must(f.Run(1, 0)); f.Tally(f.Units()[0]).Short != 10*time.Second {
		t.Errorf("got %+v", f.Tally(f.Units()[0]))
	}
}
