package gas_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gasctl/model"
	"gasctl/sim/fight"
	"gasctl/sim/gas"
)

var games = flag.Uint64("games", 150, "how many generated games each property is tried on")

// forGames tries a property on games in real time.
func forGames(t *testing.T, property func(g game, seed uint64)) {
	t.Helper()
	forGamesIn(t, func(uint64) model.TurnOrder { return model.RealTime }, property)
}

// forFights tries a property on games in real time, and then on games in turns.
func forFights(t *testing.T, property func(g game, seed uint64)) {
	t.Helper()
	forGames(t, property)
	forGamesIn(t, turnOrderOf, property)
}

func turnOrderOf(seed uint64) model.TurnOrder { return model.Rounds + model.TurnOrder(seed%3) }

func forGamesIn(t *testing.T, order func(seed uint64) model.TurnOrder, property func(g game, seed uint64)) {
	t.Helper()
	for seed := range *games {
		if seed%2 == 1 {
			seed += firstTeamSeed
		}
		inGame := prefixed{t, fmt.Sprintf("in the %s game of seed %d: ", order(seed).Words()[order(seed)], seed)}
		switch result, err := check(generateIn(order(seed), seed)); {
		case err == nil:
			property(game{result, inGame}, seed)
		case !strings.Contains(err.Error(), "[cycle]"): // which a few games have by chance
			inGame.Fatalf("%v", err)
		}
	}
}

// atLeastHalf keeps a property from passing only because its games fail, and so are skipped.
func atLeastHalf(t *testing.T, checked *int) {
	if *checked < int(*games)/2 {
		t.Errorf("only %d of %d games were checked", *checked, *games)
	}
}

// state is all that can be read of a fight.
func state(g game, f *fight.Fight) []string {
	lines := []string{fmt.Sprint(f.Outcome(), f.World().Now())}
	for _, u := range f.Present() {
		line := fmt.Sprint(u.Name(), f.Tally(u), u.Tags(), u.Progress())
		for id := range g.Game.Attributes {
			line += fmt.Sprint(u.Value(model.AttributeID(id)))
		}
		lines = append(lines, line)
	}
	for _, row := range f.Rows() {
		if row.Applied+row.Count > 0 {
			lines = append(lines, fmt.Sprint(row.Place, row.Summon, row.Effect, row.Tag, row.Tally, row.Uptime))
		}
	}
	slices.Sort(lines)
	return lines
}

func trace(g game, f *fight.Fight, run uint64) (lines []string) {
	f.World().Listen(func(e gas.Event) {
		target := -1
		if e.Target != nil {
			target = e.Target.Place()
		}
		lines = append(lines, fmt.Sprint(e.Time, e.Kind, e.Source.Place(), target, " ", e.Name, " ", e.Amount, e.Reason))
	})
	defer f.World().Listen(nil)
	lines = append(lines, fmt.Sprint(f.Run(1, run)))
	return append(lines, state(g, f)...)
}

func same(t failer, what string, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("%s: after %q comes\n%s, want\n%s", what, got[max(i-3, 0):i], got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("%s: %d lines, want %d", what, len(got), len(want))
	}
}

func TestShortcutsChangeNothing(t *testing.T) {
	finished := 0
	forFights(t, func(g game, _ uint64) {
		quick := g.fight("S")
		for run := range uint64(3) {
			plain := g.plainFight("S")
			want := trace(g, plain, run)
			same(g.t, "skipping decisions", trace(g, quick, run), want)
			outcome, err := quick.Run(1, run)
			if !slices.Contains(want, fmt.Sprint(outcome, err)) {
				g.t.Fatalf("with no listener, the fight ends otherwise: %v %v", outcome, err)
			}
			if err == nil {
				finished++
				same(g.t, "starting from a snapshot", state(g, quick), state(g, plain))
			}
		}
	})
	if finished < int(*games)*4 {
		t.Errorf("only %d fights ran to their end", finished)
	}
}

// watch plays a fight, and calls look after every event.
func watch(f *fight.Fight, look func(gas.Event)) (finished bool) {
	f.World().Listen(look)
	_, err := f.Run(1, 0)
	return err == nil
}

func TestLookingAtAFightChangesNothing(t *testing.T) {
	checked := 0
	defer atLeastHalf(t, &checked)
	forFights(t, func(g game, _ uint64) {
		whole, inSteps := g.fight("S"), g.fight("S")
		if _, err := whole.Run(1, 0); err != nil {
			return
		}
		checked++
		ok(inSteps.Start(1, 0))
		for at := gas.Time(0); inSteps.Outcome() == fight.Undecided; at += 13 * time.Millisecond {
			ok(inSteps.RunUntil(at))
		}
		same(g.t, "in steps", state(g, inSteps), state(g, whole))
	})
}

func TestCachedValuesAreUpToDate(t *testing.T) {
	forFights(t, func(g game, _ uint64) {
		f := g.fight("S")
		watch(f, func(gas.Event) {
			if stale := gas.StaleValue(f.World()); stale != "" {
				g.t.Fatalf("at %v, %s", f.World().Now(), stale)
			}
		})
	})
}

func TestPoolsStayWithinTheirBounds(t *testing.T) {
	checked := 0
	defer atLeastHalf(t, &checked)
	forFights(t, func(g game, _ uint64) {
		f := g.fight("S")
		if !watch(f, nil) {
			return
		}
		checked++
		watch(f, func(gas.Event) {
			for _, u := range f.World().Units() {
				for _, name := range []string{"Health", "Mana"} {
					amount, top := must(u.Value(g.attribute(name))), must(u.Value(g.attribute("Max"+name)))
					if g.Game.Attributes[g.attribute(name)].Shared { // Its maximum is that of another unit.
						top = math.Inf(1)
					}
					if amount < 0 || amount > max(top, 0) || name == "Health" && top > 0 && u.Alive() != (amount > 0) {
						g.t.Fatalf("at %v, %s of %s is %v of %v, and alive is %v", f.World().Now(), name, u.Name(), amount, top, u.Alive())
					}
				}
			}
		})
	})
}

func TestTheBreakdownSumsToTheDamage(t *testing.T) {
	forFights(t, func(g game, _ uint64) {
		f := g.fight("S")
		var heard, taken float64
		finished := watch(f, func(e gas.Event) {
			if e.Kind == gas.EventDamage {
				heard += e.Amount
			}
		})
		for _, u := range slices.AppendSeq(slices.Clone(f.Units()), f.Summoned()) {
			taken += u.Tally().Taken
		}
		if total := totalDamage(f); finished && (math.Abs(total-heard) > 1e-6 || math.Abs(total-taken) > 1e-6) {
			g.t.Fatalf("the rows have %v, the events %v and the units %v", total, heard, taken)
		}
	})
}

func TestRemovingAModifierLeavesNoTrace(t *testing.T) {
	g := load(t, generate(0))
	speed := g.attribute("Speed")
	for seed := range *games {
		random := newGenerator(seed)
		_, all, rest := g.duel("V", "V")
		var doomed []gas.ModifierID
		for range 8 {
			m := gas.Modifier{
				Attribute: g.attribute(random.one("Speed", "Power", "MaxHealth")), Op: model.Op(random.IntN(6)),
				Layer: model.LayerID(random.IntN(2)), Magnitude: 0.5 + random.Float64(),
			}
			id := must(all.AddModifier(m))
			if must(all.Value(speed)); random.IntN(2) == 0 {
				doomed = append(doomed, id)
			} else {
				must(rest.AddModifier(m))
			}
		}
		for _, i := range random.Perm(len(doomed)) {
			ok(all.RemoveModifier(doomed[i]))
		}
		for _, name := range []string{"Speed", "Power", "MaxHealth"} {
			if got, want := g.read(all, name), g.read(rest, name); got != want {
				t.Fatalf("seed %d: %s is %s, want %s", seed, name, got, want)
			}
		}
	}
}

func TestARestoredWorldHasTheSameFuture(t *testing.T) {
	forGames(t, func(g game, seed uint64) {
		w := gas.NewWorld(g.Game)
		units, err := w.SpawnAll(g.recruit("U+Staff", 0), g.recruit("V@2", 1))
		if err != nil {
			return
		}
		play := func(seed uint64) (keys []string) {
			random := newGenerator(seed)
			w.Seed(seed, 0)
			for range 30 {
				_, useErr := units[random.IntN(2)].Use(model.AbilityID(random.IntN(generatedAbilities)), nil)
				keys = append(keys, fmt.Sprintf("%v %v %x", useErr, w.Advance(300*time.Millisecond), w.AppendKey(nil)))
			}
			return keys
		}
		play(seed)
		var middle gas.Snapshot
		w.Save(&middle)
		first := play(seed + 1)
		ok(w.Restore(&middle))
		same(g.t, "after restoring", play(seed+1), first)
	})
}

func TestExplainGivesWhatMutingWould(t *testing.T) {
	g := load(t, generate(0))
	for seed, size := range []int{1, 2, 3, 5, 8, 13, 21, 34, 55, 100, 700} {
		random := newGenerator(uint64(seed))
		_, u, _ := g.duel("V", "V")
		for _, name := range []string{"Speed", "Power", "MaxMana"} {
			id := g.attribute(name)
			for range size {
				m := gas.Modifier{Attribute: id, Op: model.Op(random.IntN(5)), Layer: model.LayerID(random.IntN(2)), Magnitude: 0.9 + random.Float64()/5}
				if random.IntN(size) == 0 {
					m.Op = model.Override
				}
				ok(u.MuteModifier(must(u.AddModifier(m)), random.IntN(9) == 0))
			}
			for _, line := range must(u.Explain(id)).Modifiers {
				ok(u.MuteModifier(line.ID, true))
				want := must(u.Value(id))
				if line.Without != want && (size <= 100 || math.Abs(line.Without/want-1) > 1e-13) {
					t.Fatalf("of %d modifiers, %+v: muted, %s is %v", size, line, name, want)
				}
				ok(u.MuteModifier(line.ID, line.Muted))
			}
		}
	}
}

func TestShortcutsChangeNothingInACrowd(t *testing.T) {
	for _, c := range crowds {
		g := crowdGame(t, c.leader, c.rotation, c.life, 35)
		same(prefixed{t, c.name + ": "}, "skipping decisions", trace(g, g.fight("S"), 1), trace(g, g.plainFight("S"), 1))
	}
}
