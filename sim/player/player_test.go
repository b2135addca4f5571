package player_test

import (
	"testing"
	"testing/fstest"

	"gasctl/internal/project"
	"gasctl/internal/testkit/workload"
	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/fight"
	"gasctl/sim/player"
)

// economy has a routine of a usual length, in which the activities that are done most come last.
const economy = `
gasctl: 1
slots: {weapon: 1}
attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}, Attack: {default: 10}}
curves:
  Experience: {formula: 500 * (x - 1)^2, range: 1..100}
  Success: {keys: {0: 90%, 15: 20%}}
profiles: {Hero: {total_xp: Experience}}
effects: {Hit: {chance: 80%, damage: source.Attack}}
abilities: {Attack: {cooldown: 1, effects: [Hit]}}
units:
  Knight: {profile: Hero, abilities: [Attack], growth: {Attack: 1, MaxHealth: 20}}
  Boss: {abilities: [Attack], growth: {Attack: 2, MaxHealth: 100}}
items: {Gold: {}, Gems: {}, Ore: {}, Hero: {}, Scrap: {}, Stick: {slot: weapon}, Sword: {slot: weapon, add: {Attack: 5 * item_level}}}
counters: {Stamina: {max: 240}, Plus: {max: 15}, Stage: {}, KnightLevel: {}, ClericLevel: {}}
loot:
  Mine: {nothing: 3, entries: [{item: Ore, count: 1..3}]}
  Banner: {entries: [{item: Hero, weight: 1, pity: {hard: 90}}, {item: Scrap, weight: 99}]}
  Forge: {entries: [{weight: Success(Plus), gain: {Plus: 1}}, {weight: 1 - Success(Plus), gain: {Plus: 0}}]}
activities:
  Login: {limit: 1, gain: {Stamina: 180, Gems: 60}}
  Shop: {limit: 2, per: 7, cost: {Ore: 10}, gain: {Gems: 100}}
  Enhance: {if: Plus < level / 4, cost: {Gold: 100 * (Plus + 1)}, loot: Forge}
  Train: {each: [Knight, Cleric], if: "{each}Level < level", cost: {Gold: "200 * ({each}Level + 1)"}, gain: {"{each}Level": 1}}
  Pull: {cost: {Gems: 160}, loot: Banner}
  Dungeon: {cost: {Stamina: 10}, minutes: 2, gain: {xp: 300, Gold: 100 + 10 * level}, loot: Mine}
  Challenge: {tries: 3, fight: ["Knight@{level}+Sword@{Plus + 1}", "Boss@{Stage + 1}"], gain: {Stage: 1}}
  Duel: {fight: ["Knight@{level + 9}", Boss@3], gain: {Gold: 1}}
  NewDuel: {fight: ["Knight@{level + 9}", "Boss@3+Stick@{randint(1, 1000000)}"], gain: {Gold: 1}}
players:
  Peaceful:
    profile: Hero
    minutes: 45
    routine: [Login, Shop, Enhance, Train, Pull, Dungeon]
    milestones: {Level30: level >= 30, FirstHero: Hero >= 1, Rich: Gold >= 100000}
  Fighter: {extends: Peaceful, routine: [Login, Shop, Enhance, Train, Pull, Challenge, Dungeon]}
scenarios:
  Duel: {attackers: [Knight@10], defenders: [Boss@3]}
`

func load(tb testing.TB) *project.Project {
	p, found := project.ReadFS(fstest.MapFS{"gasctl.yaml": {Data: []byte(economy)}}).Check(nil)
	if p == nil {
		tb.Fatal(found)
	}
	return p
}

func play(tb testing.TB, r *player.Routine, run uint64) {
	err := r.Start(1, run)
	for day := 0; day < 90 && err == nil; day++ {
		err = r.PlayDay()
	}
	if err != nil {
		tb.Fatal(err)
	}
}

func TestARunAllocatesNothingOnceItHasBeenPlayed(t *testing.T) {
	p := load(t)
	for _, name := range []string{"Peaceful", "Fighter"} {
		r := player.NewRoutine(p.Game, p.Economy.Player(name))
		if allocations := testing.AllocsPerRun(3, func() { play(t, r, 1) }); allocations > 0 {
			t.Errorf("a run of %s allocates %v times", name, allocations)
		}
	}
}

// A player keeps fights, loot tables and the values of formulas from its earlier runs.
func TestARunDoesNotDependOnEarlierRuns(t *testing.T) {
	p := load(t)
	asset := p.Economy.Player("Fighter")
	used := player.NewRoutine(p.Game, asset)
	for run := uint64(1); run <= 10; run++ {
		fresh := player.NewRoutine(p.Game, asset)
		play(t, used, run)
		play(t, fresh, run)
		for i, a := range used.Activities {
			for j, flow := range a.Flows {
				if want := fresh.Activities[i].Flows[j]; flow != want {
					t.Errorf("run %d, %s of %s: got %v, want %v", run, p.Game.QuantityName(a.Changes[j]), a.Label(), flow, want)
				}
			}
		}
	}
}

func TestFlowsAddUpToWhatThePlayerHas(t *testing.T) {
	p := load(t)
	r := player.NewRoutine(p.Game, p.Economy.Player("Fighter"))
	play(t, r, 1)
	totals := map[model.Quantity]float64{}
	for _, a := range r.Activities {
		for i, flow := range a.Flows {
			totals[a.Changes[i]] += flow.Gained - flow.Spent
		}
	}
	for q, total := range totals {
		if total != r.Get(q) {
			t.Errorf("the flows of %s add up to %v, and the player has %v", p.Game.QuantityName(q), total, r.Get(q))
		}
	}
}

func TestOneTryIsPaidEvenIfThePlayerCannotPay(t *testing.T) {
	p := load(t)
	poor := player.New(p.Game, &model.Player{Profile: model.None})
	a := poor.Activity(&p.Economy.Named("Shop")[0])
	gems, ore := a.Changes[0], a.Changes[1]
	if err := poor.Start(1, 1, model.FixedAmount{Quantity: ore, Value: 4}); err != nil {
		t.Fatal(err)
	}
	if won, err := a.Do(); !won || err != nil || poor.Get(gems) != 100 || poor.Get(ore) != 0 || a.Flows[1].Spent != 10 {
		t.Errorf("won %v, error %v, %v gems, %v ore, flows %v", won, err, poor.Get(gems), poor.Get(ore), a.Flows)
	}
}

// BenchmarkActivity plays a routine without fights. The goal is a third of BenchmarkBaselineFight for each activity.
func BenchmarkActivity(b *testing.B) { benchmarkRoutine(b, "Peaceful") }

// BenchmarkRoutineWithFights includes setting up each fight that has not been met before.
func BenchmarkRoutineWithFights(b *testing.B) { benchmarkRoutine(b, "Fighter") }

func benchmarkRoutine(b *testing.B, name string) {
	p := load(b)
	r, count, run := player.NewRoutine(p.Game, p.Economy.Player(name)), 0, uint64(0)
	r.Stratify()
	r.AfterActivity = func(*player.Scheduled, bool) error {
		count++
		return nil
	}
	b.ReportAllocs()
	for b.Loop() {
		run++
		play(b, r, run)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(count), "ns/activity")
	b.ReportMetric(float64(count)/float64(run), "activities/op")
}

func BenchmarkBaselineFight(b *testing.B) {
	var state uint64
	for b.Loop() {
		workload.BaselineFight(&state)
	}
}

// BenchmarkFight plays one fight alone and in an activity. The goal is that the second takes at most twice as long.
// NewDuel has another line-up each time, so it also shows the cost of setting one up.
func BenchmarkFight(b *testing.B) {
	p := load(b)
	b.Run("alone", func(b *testing.B) {
		f, err := fight.New(exact.NewWorld(p.Game), &p.Scenarios[0], fight.LineUp(p.Game, &p.Scenarios[0], 0))
		for run := uint64(1); err == nil && b.Loop(); run++ {
			_, err = f.Run(1, run)
		}
		if err != nil {
			b.Fatal(err)
		}
	})
	for _, name := range []string{"Duel", "NewDuel"} {
		b.Run(name, func(b *testing.B) {
			duelist := player.New(p.Game, &model.Player{Profile: model.None})
			a, err := duelist.Activity(&p.Economy.Named(name)[0]), duelist.Start(1, 1)
			b.ReportAllocs()
			for err == nil && b.Loop() {
				_, err = a.Do()
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
