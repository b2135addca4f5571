package balance

import (
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"gasctl/internal/balance/target"
	"gasctl/internal/codegen"
	"gasctl/internal/project"
	"gasctl/internal/testkit/seeded"
	"gasctl/internal/testkit/testedit"
	"gasctl/loader"
	"gasctl/sim/sample"
)

// moveAlthoughUnreached plays both versions of all that Diff would leave out. It returns how many
// outcomes those are, and the first that is not exactly the same in both.
func moveAlthoughUnreached(t *rapid.T, before *project.Folder, after *project.Project) (count int, moved *Outcome) {
	c := Diff(Version{Folder: before}, after)
	isReached := c.isReached
	c.isReached = func(plan *target.Plan) bool { return !isReached(plan) }
	outcomes, err := c.outcomes(t.Context(), sample.Options{Seed: 1, Runs: 4, Workers: 1})
	if err != nil { // the later version cannot be played
		return 0, nil
	}
	outcomes = slices.DeleteFunc(outcomes, func(o Outcome) bool { return o.unplayed })
	for i, o := range outcomes {
		if o.beforeErr != nil || o.Before != o.After && !(math.IsNaN(o.Before) && math.IsNaN(o.After)) {
			return len(outcomes), &outcomes[i]
		}
	}
	return len(outcomes), nil
}

func TestWhatNoChangeReachesPlaysTheSameInBothVersions(t *testing.T) {
	projects := []testedit.Project{testedit.InFolder(t, "testdata/reach")}
	for _, name := range []string{"moba", "arpg", "squad"} {
		projects = append(projects, testedit.InFolder(t, "../../examples/"+name))
	}
	folders, unreached := make([]*project.Folder, len(projects)), 0
	for i, p := range projects {
		folders[i] = validated(t, project.ReadFS(p.Files)).Folder
	}
	seeded.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		i := max(0, random.IntN(len(projects)*4)-len(projects)*3) // the small project is quick, so it is taken most often
		for range 20 {
			edited, what := projects[i].Edit(random)
			after, _ := folders[i].ReadAgain(edited.Files).Check(nil)
			if after == nil {
				continue
			}
			count, moved := moveAlthoughUnreached(t, folders[i], after)
			if unreached += count; moved != nil {
				t.Fatalf("in %s, %s, which is taken not to reach %+v", edited.Name, what, *moved)
			}
			return
		}
	})
	if unreached < 500 {
		t.Errorf("only %d outcomes were not reached, which tests too little", unreached)
	}
}

func TestAChangeReachesWhatDoesNotNameIt(t *testing.T) {
	folder := project.ReadFS(testedit.InFolder(t, "testdata/reach").Files)
	saved := validated(t, folder)
	for _, c := range []struct {
		path, value string
		want        []string
	}{
		{"affixes.Keen.weight", "9", []string{"Drops", "Farms"}},
		{"profiles.Idol.initial_effects", "[Bless]", []string{"Blessed"}}, // its default layer changes
		{"Prizes.1.gold", "7", []string{"Farms"}},
		{"counters.Keys.start", "2", []string{"Farms"}},
		{"items.Ring.add.Attack", "9", nil}, // only a cell names it
		{"attributes.Attack.title", "Might", nil},
		{"attributes.Luck.default", "3", []string{"Blessed", "Drops", "Duel", "Farms"}},
	} {
		whatIf, err := saved.With(loader.Override{Path: c.path, Value: c.value})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for name, reached := range TargetsReached(saved, whatIf) {
			if reached {
				got = append(got, name)
			}
		}
		if slices.Sort(got); !slices.Equal(got, c.want) {
			t.Errorf("%s reaches %q, want %q", c.path, got, c.want)
		}
	}
}

func TestDiffStopsWhenAChangeIsClear(t *testing.T) {
	folder := folderOf(gamblers + "scenarios: {Round: {duration: 9, attackers: [Gambler@1], defenders: [Dummy@1]}}")
	errorOf := func(aim string, runs int64) float64 {
		c := Diff(Version{Folder: folder}, validated(t, folder, loader.Override{Path: "units.Gambler.stats.Aim", Value: aim}))
		if err := c.Play(t.Context(), sample.Options{Seed: 1, Runs: runs}); err != nil {
			t.Fatal(err)
		}
		return c.Outcomes[slices.IndexFunc(c.Outcomes, func(o Outcome) bool { return o.Name == "Round" && o.Metric == "damage" })].Error
	}
	if got, first := errorOf("80.5%", 0), errorOf("80.5%", minPairedRuns); got != first {
		t.Errorf("a large change has the error %v, and at the first look %v", got, first)
	}
	if got, first := errorOf("50.15%", 0), errorOf("50.15%", minPairedRuns); got >= first {
		t.Errorf("a small change has the error %v, and at the first look %v", got, first)
	}
}

func TestCompatibilityIsThatOfTheWholeBundles(t *testing.T) {
	tangled := testedit.InFolder(t, "../../validate/testdata/tangled")
	withoutCounters := testedit.Project{Files: maps.Clone(tangled.Files)} // it has format 1
	withoutCounters.Files[loader.SettingsFile] = &fstest.MapFile{Data: regexp.MustCompile(`counters:\n.*\n|  Pouch:.*\n|, always: .*\]`).ReplaceAll(tangled.Files[loader.SettingsFile].Data, nil)}
	projects, breaking := []testedit.Project{tangled.Split(), withoutCounters.Split()}, 0
	folders := []*project.Folder{validated(t, project.ReadFS(projects[0].Files)).Folder, validated(t, project.ReadFS(projects[1].Files)).Folder}
	seeded.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		i := random.IntN(2)
		edited, what := projects[i].Edit(random)
		after, _ := folders[i].ReadAgain(edited.Files).Check(nil)
		if after == nil {
			return
		}
		c, want := Diff(Version{Folder: folders[random.IntN(2)]}, after), 0
		c.CheckCompatibility()
		for group, old := range c.before.Shipments() {
			if len(after.Shipments()) != 2 {
				return
			}
			want += len(codegen.BreakingChanges(old.Game, after.Shipments()[group].Game))
		}
		if breaking += min(want, 1); c.compatibility.Len() != want {
			t.Fatalf("%s gives %d reasons, and the whole bundles %d", what, c.compatibility.Len(), want)
		}
	})
	if breaking < 5 {
		t.Errorf("only %d changes were breaking, which tests too little", breaking)
	}
}
