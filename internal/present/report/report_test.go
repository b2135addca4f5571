package report

import (
	"context"
	"fmt"
	"html"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/internal/project"
	"gasctl/internal/testkit/workload"
)

func reportOf(tb testing.TB, files fstest.MapFS) *Report {
	root := tb.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		tb.Fatal(err)
	}
	p, found := project.Read(root).Check(nil)
	if p == nil {
		tb.Fatal(found)
	}
	r, err := New(p, found, "")
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func arena(t *testing.T) *Report {
	return reportOf(t, fstest.MapFS{"gasctl.yaml": {Data: []byte(`gasctl: 1
attributes: {MaxHealth: {default: 1000}, Health: {pool: MaxHealth}, Mana: {default: 500}, Zero: {}}
curves: {Power: {keys: {1: 10, 2.5: 25, 3: 30}}}
effects:
  Spell: {template: true, chance: 7%}
  Bolt: {extends: Spell, damage: Power(rank), duration: 1, period: 1, stacking: {by: target, limit: 2}}
  Void: {damage: 1 / source.Zero}
abilities:
  Zap: {max_rank: 3, cost: {Mana: 40 + 5 * rank}, effects: [Bolt]}
  Fizzle: {cooldown: 1, effects: [Void]}
profiles: {Caster: {abilities: [Zap]}}
units: {Mage: {profile: Caster, abilities: [Fizzle]}}
`)}})
}

func TestAnAssetHasItsFieldsAndReferences(t *testing.T) {
	c := arena(t).Catalog
	bolt := c.byPath["effects.Bolt"]
	for _, want := range []Field{
		{Path: "chance", Text: "7%", Place: "gasctl.yaml:5:35", Holds: Number, From: "Spell"},
		{Path: "damage", Text: "Power(rank)", Place: "gasctl.yaml:6:34", Holds: Formula},
		{Path: "stacking.limit", Text: "2", Place: "gasctl.yaml:6:101", Holds: Whole},
		{Path: `keys."2.5"`, Text: "25", Place: "gasctl.yaml:3:37", Holds: Number},
	} {
		if all := slices.Concat(bolt.Fields, c.byPath["curves.Power"].Fields); !slices.Contains(all, want) {
			t.Errorf("%+v is not among %+v", want, all)
		}
	}
	var uses []string
	for _, used := range bolt.Uses {
		uses = append(uses, c.Assets[used].path())
	}
	if !slices.Equal(uses, []string{"curves.Power", "effects.Spell"}) {
		t.Errorf("it uses %v", uses)
	}
}

// A slider sends a field's path, so each must name the value that is shown.
func TestEveryNumberOfTheExamplesCanBeFoundByItsPath(t *testing.T) {
	for _, example := range []string{"moba", "arpg"} {
		p, _ := project.Read("../../../examples/" + example).Check(nil)
		for _, e := range newCatalog(p, "", nil).Assets {
			for _, f := range e.Fields {
				if f.Holds == "" || e.Kind == "tables" {
					continue
				}
				path := e.path() + "." + f.Path
				if node, err := p.Values.Find(path); err != nil || written(node) != f.Text {
					t.Errorf("%s is shown as %s: %v", path, f.Text, err)
				}
			}
		}
	}
}

func TestAnAbilityIsShownByRank(t *testing.T) {
	panels, err := arena(t).saved[Thorough].study(t.Context(), "abilities.Zap")
	if err != nil {
		t.Fatal(err)
	}
	ranks := panels[0].Result.Tables[0]
	for column, want := range map[string]string{"damage": "[0.70 1.40 2.10]", "most": "[10.00 20.00 30.00]", "cost.Mana": "[45.00 50.00 55.00]"} {
		if got := fmt.Sprintf("%.2f", ranks.Column(column).Data.Floats); got != want {
			t.Errorf("%s is %s, not %s", column, got, want)
		}
	}
	if want := "simulate damage Mage@1 Zap Mage@1 --rank 1..3"; panels[0].Command != want {
		t.Errorf("the command is %s", panels[0].Command)
	}
}

func TestAStudyThatFailsOrRunsOutOfTimeSaysSo(t *testing.T) {
	r := arena(t)
	if got, err := r.Study(t.Context(), Slot{Path: "abilities.Fizzle"}, nil, Quick); err != nil || !strings.Contains(string(got), "gasctl.yaml:7:18") {
		t.Errorf("got %v and %s", err, got)
	}
	late, stop := context.WithTimeout(t.Context(), 0)
	defer stop()
	if got, err := r.Study(late, Slot{Path: "units.Mage"}, nil, Quick); err != nil || !strings.Contains(string(got), "left out") {
		t.Errorf("got %v and %s", err, got)
	}
}

func TestALargeProjectHasEveryChartThatFitsAndSaysWhichItLacks(t *testing.T) {
	var page strings.Builder
	r, progress := reportOf(t, workload.Assets(200)), func(_, _ int64) {}
	if err := r.Write(t.Context(), &page, "", progress); err != nil {
		t.Fatal(err)
	}
	if got := strings.Count(page.String(), `"><section class="panel" `); got != 100+100+10 || strings.Contains(page.String(), "the first 1") {
		t.Errorf("it has %d studies", got)
	}
	// Of the first 64, the units take all their 10 turns, and curves and abilities share the rest.
	paths := r.Catalog.studyPaths()
	kept, err := r.studiesThatFit(t.Context(), paths, budget{1, timeLimit}, func(int) {})
	leftOut := r.Catalog.describeLeftOut(paths, len(kept))
	if err != nil || len(kept) != 64 || !strings.Contains(leftOut.String(), "the first 27 of 100 curves, the first 27 of 100 abilities.") {
		t.Errorf("it keeps %d, and says %q: %v", len(kept), leftOut, err)
	}
}

func TestAnAbilityShowsItsHealsShieldsAndRolledTimes(t *testing.T) {
	r := reportOf(t, fstest.MapFS{"gasctl.yaml": {Data: []byte(`gasctl: 1
attributes: {MaxHealth: {default: 1000}, Health: {pool: MaxHealth}}
effects:
  Salve: {params: {amount: 1}, heal: amount + 1% * target.MaxHealth}
  Ward: {duration: 2, absorb: 50 * rank}
abilities:
  Aid: {target: self, max_rank: 2, cooldown: 1d6 + rank, effects: [{effect: Salve, with: {amount: 20 * rank}}, Ward]}
units: {Monk: {abilities: [Aid]}, Post: {immortal: true, stats: {MaxHealth: 9000}}}
`)}})
	panels, err := r.saved[Thorough].study(t.Context(), "abilities.Aid")
	if err != nil {
		t.Fatal(err)
	}
	if got := panels[0].Result.Answer.Message().String(); !strings.HasPrefix(got, "The healing (Salve) of Aid is from 30 (rank 1) to 50 (rank 2).") {
		t.Errorf("the answer is %s", got)
	}
	for name, want := range map[string]string{
		"heal (Salve)": "[30.0 50.0]", "shield (Ward)": "[50.0 100.0]", "mean cooldown": "[4.5 5.5]", "most cooldown": "[7.0 8.0]",
	} {
		if column := panels[0].Result.Tables[0].Column(name); column == nil || fmt.Sprintf("%.1f", column.Data.Floats) != want {
			t.Errorf("%s is %v, not %s", name, column, want)
		}
	}
}

func TestAScenarioIsDrawnByTheLevelThatItLeavesOpen(t *testing.T) {
	r := reportOf(t, fstest.MapFS{"gasctl.yaml": {Data: []byte(`gasctl: 1
attributes: {MaxHealth: {default: 10 * level}, Health: {pool: MaxHealth}}
effects: {Hit: {damage: 10}}
abilities: {Hit: {cooldown: 1, effects: [Hit]}}
profiles: {All: {max_level: 4}}
units: {Hero: {profile: All, abilities: [Hit]}, Rat: {profile: All}}
scenarios: {Den: {attackers: [Hero@3], defenders: [Rat]}}
`)}})
	got, err := r.Study(t.Context(), Slot{Path: "scenarios.Den"}, nil, Quick)
	for _, want := range []string{"time to kill (s) by other units' level", "other units' level 4, Time to kill (s) 3: 100%", "Den --levels 4"} {
		if err != nil || !strings.Contains(html.UnescapeString(string(got)), want) {
			t.Errorf("it lacks %s: %v", want, err)
		}
	}
}
