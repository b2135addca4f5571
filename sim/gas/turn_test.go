package gas_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gasctl/model"
	"gasctl/sim/gas"
)

const turnAssets = `
effects:
  Burn: {duration: 3, period: 1, damage: 1}
  Hex: {duration: 3, period: 1, ticks_at: source_end, damage: 2}
  Again: {extra_turns: 1}
  Slow: {duration: infinite, percent: {Speed: -96%}}
abilities:
  Attack: {effects: [Hurt]}
  Jab: {action: free, effects: [Hurt]}
  Shout: {action: any_time, cooldown: 2, effects: [Hurt]}
units:
  Hero: {abilities: [Attack, Jab, Shout], stats: {Speed: 150}}
  Foe: {abilities: [Attack, Jab, Shout]}
`

func turnGame(t *testing.T, turns string, more ...string) game {
	t.Helper()
	return load(t, append([]string{common + "turns: {" + turns + "}", turnAssets}, more...)...)
}

// busyTurnWorlds have something in every field of the state that only turns use.
func busyTurnWorlds(t *testing.T) (worlds []*gas.World) {
	for _, turns := range []string{"order: initiative, speed: Speed", "order: gauge, speed: Speed", "order: rounds, speed: Speed"} {
		g := turnGame(t, turns)
		w, a, b := g.duel("Hero", "Foe")
		must(w.NextTurn())
		for _, effect := range []string{"Burn", "Hex", "Again", "Slow"} {
			must(w.Apply(g.effect(effect), a, b, 1))
		}
		if worlds = append(worlds, w); g.Game.Turns.Order == model.Rounds {
			ok(w.Try(gas.Trial{Source: a, Target: b, Ability: model.None, Effect: g.effect("Burn"), Rank: 1}))
		}
	}
	return worlds
}

// takeTurns plays empty turns, and says whose each was and when.
func takeTurns(w *gas.World, count int) string {
	var all []string
	for range count {
		u := must(w.NextTurn())
		all = append(all, fmt.Sprint(u.Name(), " ", gas.Seconds(w.Now())))
		ok(w.EndTurn())
	}
	return strings.Join(all, ", ")
}

func wantTurns(t *testing.T, w *gas.World, want string) {
	t.Helper()
	if got := takeTurns(w, strings.Count(want, ",")+1); got != want {
		t.Fatalf("the turns are %s, want %s", got, want)
	}
}

func TestAServerMayUseOnlyWhatTheTurnAllows(t *testing.T) {
	g := turnGame(t, "order: rounds, speed: Speed")
	w, hero, foe := g.duel("Hero", "Foe")
	use := func(u *gas.Unit, ability string, want gas.Readiness) {
		t.Helper()
		if got := must(u.Use(g.ability(ability), nil)); got != want {
			t.Fatalf("%s of %s is %v, want %v", ability, u.Name(), got, want)
		}
	}
	use(hero, "Attack", gas.NotItsTurn)
	wantError(t, w.EndTurn(), gas.Conflict, "", "nobody's turn")
	wantError(t, w.Advance(2*gas.Turn), gas.Conflict, "", "past a turn")
	if u := must(w.NextTurn()); u != hero || w.Now() != gas.Turn {
		t.Fatalf("it is the turn of %s at %v", u.Name(), w.Now())
	}
	_, err := w.NextTurn()
	wantError(t, err, gas.Conflict, "", "has not ended")
	use(foe, "Jab", gas.NotItsTurn)
	use(foe, "Shout", gas.Ready)
	use(hero, "Jab", gas.Ready)
	use(hero, "Jab", gas.UsedThisTurn)
	use(hero, "Attack", gas.Ready)
	use(hero, "Attack", gas.HasActed)
	use(hero, "Shout", gas.Ready)
	ok(w.EndTurn())
	wantTurns(t, w, "Foe 1")
	if mine, its := hero.Cooldown(g.ability("Shout")), foe.Cooldown(g.ability("Shout")); mine != 2*gas.Turn || its != gas.Turn {
		t.Errorf("the cooldowns are %v and %v", mine, its)
	}

	w, _, _ = load(t, common).duel("Post", "Post")
	_, err = w.NextTurn()
	wantError(t, err, gas.Conflict, "", "real time")
}

func TestAPlanGivesItsPriorityForOneRound(t *testing.T) {
	g := turnGame(t, "order: rounds, speed: Speed", "abilities: {Pounce: {priority: 1, effects: [Hurt]}}")
	w, _, foe := g.duel("Hero", "Foe")
	ok(foe.Plan(g.ability("Pounce"), nil))
	wantTurns(t, w, "Foe 1, Hero 1, Hero 2, Foe 2")
}

func TestNewcomersAndTheRevivedWait(t *testing.T) {
	for turns, want := range map[string]string{
		"order: rounds, speed: Speed":               "Hero 2, Foe 2, Post 2",
		"order: gauge, speed: Speed, distance: 300": "Hero 4, Foe 5, Post 5",
	} {
		g := turnGame(t, turns)
		w, _, foe := g.duel("Hero", "Foe")
		must(w.NextTurn())
		must(w.Spawn(g.recruit("Post", 1)))
		ok(w.Remove(must(w.Spawn(g.recruit("Hero", 1)))))
		must(w.Apply(g.effect("Again"), foe, foe, 1))
		ok(foe.SetBase(g.Game.Life, 0))
		ok(foe.Revive())
		ok(w.EndTurn())
		wantTurns(t, w, want)
	}
}

func TestNobodyHasATurnIfAllWait(t *testing.T) {
	w, _, _ := turnGame(t, "order: gauge, speed: 0").duel("Hero", "Foe")
	if u := must(w.NextTurn()); u != nil || w.Now() != 0 {
		t.Errorf("it is the turn of %v at %v", u, w.Now())
	}
}

func TestTheScheduleShowsTheGauge(t *testing.T) {
	g := turnGame(t, "order: gauge, speed: Speed, distance: 300")
	w, hero, foe := g.duel("Hero", "Foe")
	ok(w.Advance(gas.Turn))
	must(w.Apply(g.effect("Again"), foe, foe, 1))
	want := []gas.ScheduledTurn{{Unit: foe, At: gas.Turn, IsExtra: true}, {Unit: hero, At: 2 * gas.Turn, Left: 150}, {Unit: foe, At: 3 * gas.Turn, Left: 200}}
	if got := must(w.Schedule()); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheRoundingOfTurnsDoesNotAccumulate(t *testing.T) {
	g := turnGame(t, "order: gauge, speed: Speed, distance: 10000")
	w := gas.NewWorld(g.Game)
	hero := must(w.Spawn(g.recruit("Hero", 0)))
	if takeTurns(w, 30_001); w.Now() != gas.FromSeconds(2e6+200.0/3) {
		t.Fatalf("turn 30,001 is at %v", w.Now())
	}
	must(w.Apply(g.effect("Slow"), hero, hero, 1)) // At a speed of 6, a third of a nanosecond would grow to 8.
	if takeTurns(w, 2); w.Now() != 2_003_400*gas.Turn {
		t.Errorf("two turns later it is %v", w.Now())
	}
}

// reload moves all units to a new world through JSON.
func reload(w *gas.World, game *model.Game) (*gas.World, []gas.Adjustment, error) {
	var saved gas.SavedUnits
	ok(json.Unmarshal(must(json.Marshal(must(w.SaveUnits(w.Units()...)))), &saved))
	next := gas.NewWorld(game)
	ok(next.Advance(w.Now()))
	_, adjustments, err := next.RestoreUnits(saved)
	return next, adjustments, err
}

func TestRestoringIntoAnotherKindOfTimeIsReported(t *testing.T) {
	rounds := turnGame(t, "order: rounds, speed: Speed")
	g := load(t, common, "units: {Hero: {}, Foe: {}}")
	w, a, b := g.duel("Hero", "Foe")
	must(w.Apply(g.effect("Freeze"), a, b, 1))
	ok(w.Advance(gas.Turn / 2))
	next, adjustments, err := reload(w, rounds.Game)
	if left := next.Units()[1].Remaining(rounds.effect("Freeze")); err != nil || left != 2*gas.Turn || !strings.Contains(fmt.Sprint(adjustments), "now count turns") {
		t.Fatalf("%v is left, with %v and %v", left, adjustments, err)
	}
	wantTurns(t, next, "Hero 1, Foe 1")
}

func TestADamagedSaveOfTurnsIsRefused(t *testing.T) {
	g := turnGame(t, "order: rounds, speed: Speed")
	w, a, b := g.duel("Hero", "Foe")
	must(w.NextTurn())
	text := string(must(json.Marshal(must(w.SaveUnits(a, b)))))
	for good, bad := range map[string]string{`"acting":0`: `"acting":2`, `"round":[1]`: `"round":[1,1]`, `"next_round":1000000000`: `"next_round":-1`} {
		var saved gas.SavedUnits
		ok(json.Unmarshal([]byte(strings.Replace(text, good, bad, 1)), &saved))
		_, _, err := gas.NewWorld(g.Game).RestoreUnits(saved)
		wantError(t, err, gas.OutOfRange, "", "damaged")
	}
}

func TestAnInterruptBeforeATurnHasThePreciseTime(t *testing.T) {
	g := turnGame(t, "order: gauge, speed: Speed, distance: 10000", "effects: {Pull: {advance: 100%}}")
	w, hero, foe := g.duel("Hero", "Hero")
	ok(w.Advance(must(w.Schedule())[0].At))
	must(w.Apply(g.effect("Pull"), foe, foe, 1))
	must(w.Apply(g.effect("Pull"), hero, hero, 1))
	wantTurns(t, w, "Hero 66.666666667, Hero 66.666666667, Hero 133.333333333, Hero 133.333333333")
}
