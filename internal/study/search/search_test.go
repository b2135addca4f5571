package search_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/registry"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
	"gasctl/table"
)

// A hit's mean is Attack * (1 + Crit), and there is one each second from 0.
const rules = `
gasctl: 1
attributes:
  MaxHealth: {default: 100}
  Health: {pool: MaxHealth}
  Attack: {}
  Crit: {}
effects:
  Hit: {damage: "source.Attack * random(0.8, 1.2) * if(chance(source.Crit), 2, 1)"}
abilities:
  Attack: {cooldown: 1, effects: [Hit]}
units:
  Hunter: {abilities: [Attack], stats: {Attack: 100, Crit: 10%}}
  Dummy: {immortal: true}
`

type item struct {
	slot         int
	attack, crit float64
}

// An armory is a game whose items are named I0, I1 and so on.
type armory struct {
	*project.Project
	items []item
}

func newArmory(tb testing.TB, items []item) armory {
	tb.Helper()
	text := rules + "slots:\n"
	for slot := range items[len(items)-1].slot + 1 {
		text += fmt.Sprintf("  s%d: 1\n", slot)
	}
	text += "items:\n"
	for i, item := range items {
		text += fmt.Sprintf("  I%d: {slot: s%d, add: {Attack: %v, Crit: %v}}\n", i, item.slot, item.attack, item.crit)
	}
	p, found := project.ReadFS(fstest.MapFS{"gasctl.yaml": {Data: []byte(text)}}).Check(nil)
	if p == nil {
		tb.Fatal(found)
	}
	return armory{p, items}
}

// meanHit is the closed form for a loadout.
func (a armory) meanHit(loadout string) float64 {
	attack, crit := 100.0, 0.1
	for _, name := range strings.Split(loadout, "+")[1:] {
		var i int
		_, _ = fmt.Sscanf(name, "I%d", &i)
		attack, crit = attack+a.items[i].attack, crit+a.items[i].crit
	}
	return attack * (1 + min(crit, 1))
}

// builds lists every loadout.
func (a armory) builds() []string {
	all := []string{"Hunter"}
	for slot := range a.items[len(a.items)-1].slot + 1 {
		shorter := all
		all = nil
		for _, build := range shorter {
			for i, item := range a.items {
				if item.slot == slot {
					all = append(all, fmt.Sprint(build, "+I", i))
				}
			}
		}
	}
	return all
}

func (a armory) bestHit() (best float64) {
	for _, build := range a.builds() {
		best = max(best, a.meanHit(build))
	}
	return best
}

func simulate(tb testing.TB, p *project.Project, command string, o sample.Options) *results.Result {
	tb.Helper()
	args, set := strings.Fields(command), pflag.NewFlagSet("", pflag.ContinueOnError)
	planner := registry.Named(args[0]).Flags(set)
	if err := set.Parse(args[1:]); err != nil {
		tb.Fatal(err)
	}
	r, err := p.Call(study.Call{Args: flags.Args(set), Sampling: o}).Run(tb.Context(), planner)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func first(r *results.Result, tableName, column string) results.Cell {
	return r.Table(tableName).Column(column).Cell(0)
}

// nearTies has nine builds. The best five lie within 1.3% of each other.
var nearTies = []item{{0, 20, 0}, {0, 0, 0.223}, {0, 10, 0.097}, {1, 20, 0}, {1, 0, 0.205}, {1, 10, 0.093}}

func TestTheBestIsFirstAndItsValueIsUnbiased(t *testing.T) {
	const seeds, hits, tolerance = 100, 3, 0.004
	a := newArmory(t, nearTies)
	best, wrong, uncovered := a.bestHit(), 0, 0
	var errors []float64
	for seed := range uint64(seeds) {
		r := simulate(t, a.Project, "gear Hunter --vs Dummy --duration 2 --by damage --top 1", sample.Options{Seed: seed, Error: tolerance})
		hit, value := a.meanHit(first(r, "best", "choice").Value.Text), first(r, "best", "value")
		if hit < best*(1-tolerance) {
			wrong++
		}
		if math.Abs(value.Value.Float-hits*hit) > value.Error.Float {
			uncovered++
		}
		if errors = append(errors, value.Value.Float-hits*hit); value.Error.Float > tolerance*value.Value.Float {
			t.Errorf("seed %d: %v ± %v does not meet the error", seed, value.Value, value.Error)
		}
	}
	if wrong > 1 || uncovered > 10 {
		t.Errorf("of %d seeds, %d miss the best and %d intervals miss the true value", seeds, wrong, uncovered)
	}
	if m := stats.MomentsOf(errors); math.Abs(m.Mean) > 3*m.StdDev()/math.Sqrt(seeds) {
		t.Errorf("the values are off by %v on average, with a deviation of %v", m.Mean, m.StdDev())
	}
}

func TestTheResultIsTheSameForAnyNumberOfWorkers(t *testing.T) {
	a := newArmory(t, nearTies)
	rows := func(workers int) (text string) {
		best := simulate(t, a.Project, "gear Hunter --vs Dummy --duration 9", sample.Options{Seed: 1, Workers: workers, Error: 0.005}).Table("best").Plain()
		for row := range best.Len() {
			text += table.ListOf(best.Row(row)).String() + "\n"
		}
		return text
	}
	if one, three := rows(1), rows(3); one != three {
		t.Errorf("one worker gives\n%s\nand three give\n%s", one, three)
	}
}

func TestALargeSpaceIsClimbed(t *testing.T) {
	// Seven slots of six items make 279,936 builds. The last item of each slot is the best in both ways.
	var items []item
	for i := range 42 {
		items = append(items, item{i / 6, float64(i%6) * 4, float64(i%6) / 100})
	}
	r := simulate(t, newArmory(t, items).Project, "gear Hunter --vs Dummy --duration 9 --top 1", sample.Options{Seed: 1, Error: 0.005})
	got := fmt.Sprint(first(r, "summary", "candidates"), " ", first(r, "summary", "method"), " ", first(r, "best", "choice"))
	if want := "279936 search Hunter+I11+I17+I23+I29+I35+I41+I5"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A critical hit kills at once, so many runs take no time. The others take one second and deal 200.
func TestRunsThatTakeNoTimeCountTowardsDPS(t *testing.T) {
	text := strings.NewReplacer(" * random(0.8, 1.2)", "", "{immortal: true}", "{stats: {MaxHealth: 200}}").Replace(rules) + "slots: {ring: 1}\nitems:\n"
	for i := range 3 {
		text += fmt.Sprintf("  I%d: {slot: ring, add: {Crit: %d%%}}\n", i, 60+10*i)
	}
	p, found := project.ReadFS(fstest.MapFS{"gasctl.yaml": {Data: []byte(text)}}).Check(nil)
	if p == nil {
		t.Fatal(found)
	}
	for seed := range uint64(10) { // with some seeds, all eight runs of a candidate take no time
		r := simulate(t, p, "gear Hunter --vs Dummy --by dps --top 1", sample.Options{Seed: seed, Runs: 8})
		if got := first(r, "summary", "candidates").String(); got != "3" {
			t.Errorf("seed %d: %s candidates", seed, got)
		}
	}
	if got := first(simulate(t, p, "gear Hunter --vs Dummy --by dps --top 1", sample.Options{Error: 0.1}), "best", "choice").String(); got != "Hunter+I2" {
		t.Errorf("the first is %s", got)
	}
}
