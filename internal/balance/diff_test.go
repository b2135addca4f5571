package balance

import (
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/examples"
	"gasctl/internal/locale"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/internal/testkit/workload"
	"gasctl/loader"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// folderOf takes the text of gasctl.yaml, and then the names and texts of other files.
func folderOf(settings string, more ...string) *project.Folder {
	files := fstest.MapFS{loader.SettingsFile: {Data: []byte("gasctl: 1\n" + settings)}}
	for pair := range slices.Chunk(more, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return project.ReadFS(files)
}

func validated(tb testing.TB, folder *project.Folder, overrides ...loader.Override) *project.Project {
	p, found := folder.Check(overrides)
	if p == nil {
		tb.Fatal(found)
	}
	return p
}

func exampleFolder(tb testing.TB, name string) *project.Folder {
	files, err := fs.Sub(examples.Files, name)
	if err != nil {
		tb.Fatal(err)
	}
	return project.ReadFS(files)
}

func TestChangesAreOfMeaning(t *testing.T) {
	const quests = "tables: {Q: {key: [id, step], columns: {id: string, step: int, note: string, gold: {type: int, list: true}}}}"
	for name, c := range map[string]struct {
		before, after *project.Folder
		want          []string
	}{
		"spelling": {
			folderOf(`effects: {A: {damage: "FLOOR(source.X*20%)+1d6", tags: [B, A], chance: {formula: 50%}, stacking: {duration: Refresh}}}`),
			folderOf(`effects: {A: {Tags: [A, B], damage: "floor((source.X * 0.2)) + roll(1, 6)", chance: 0.5, then: []}}`), nil,
		},
		"a curve's values as keys": {
			folderOf("curves: {C: {values: [5, 7]}}"), folderOf("curves: {C: {keys: {2: 8, 1: {value: 5}, 2.5: 9}}}"),
			[]string{`curves.C.keys.2|7|8`, `curves.C.keys."2.5"||9`},
		},
		"inherited": {
			folderOf("units: {A: {template: true, stats: {X: 1}}, B: {extends: A}, C: {extends: A, stats: {X: 5}}}"),
			folderOf("units: {A: {template: true, stats: {X: 2}}, B: {extends: A}, C: {extends: A, stats: {X: 5}}}"),
			[]string{"units.A.stats.X|1|2", "units.B.stats.X|1|2"},
		},
		"assets come and go": {
			folderOf("tags: [A.B]\nunits: {Old: {}, Off: {stats: {X: 1}}}"), folderOf("layers: [a]\nunits: {New: {learn: [F, G]}, Off: {disabled: true}}"),
			[]string{"layers||a", "tags.A.B|{}|", "units.New.learn||F, G", "units.Off.disabled|false|true", "units.Old|{}|"},
		},
		"lists": {
			folderOf("effects: {A: {modifiers: [{attribute: X, magnitude: 1}]}}\nmagnitudes: {M: 2}"),
			folderOf("effects: {A: {modifiers: [{attribute: X, op: add, magnitude: rank}]}}\nmagnitudes: {M: {formula: 3}}"),
			[]string{"magnitudes.M|2|3", "effects.A.modifiers.1.magnitude|1|rank"},
		},
		"rows": {
			folderOf(quests, "data/Q.csv", "id,step,note,gold\r\na,1,\"x\r\ny\",\"1,2\"\r\na,2,z,3\r\nb,1,,\r\n"),
			folderOf(quests, "data/Q.csv", "id,step,gold,note\na,2,\"3,4\",z\na,1,\"1,2\",\"x\ny\"\nc.d,1,,\n"),
			[]string{"Q.a.2.gold|3|3, 4", `Q."c.d".1.id||c.d`, `Q."c.d".1.step||1`, "Q.b.1.id|b|", "Q.b.1.step|1|"},
		},
		"what a broken file held is not new": {
			folderOf("units: {A: {stats: {X: 1}}}", "data/b.yaml", "units: {B: ["), folderOf("units: {A: {stats: {X: 2}}, B: {}}"),
			[]string{"units.A.stats.X|1|2"},
		},
	} {
		changes, _ := changesOf(c.before.Values(), c.after.Values())
		var got []string
		for row := range changes.Len() {
			values := changes.Row(row)
			got = append(got, fmt.Sprintf("%s|%s|%s", values[0], values[1], values[2]))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestACommentFitsOnAPullRequest(t *testing.T) {
	var rows strings.Builder
	for id := range 5000 {
		fmt.Fprintf(&rows, "%d,<b>*%[1]d*</b>\n", id)
	}
	after := validated(t, folderOf("tables: {Q: {key: id, columns: {id: int, text: string}}}", "data/Q.csv", "id,text\n"+rows.String()))
	c := Diff(Version{Name: locale.Verbatim("main")}, after)
	var comment strings.Builder
	markdown := render.Formats[slices.IndexFunc(render.Formats, func(f render.Format) bool { return f.Name == "markdown" })]
	if err := markdown.Write(&comment, c.Comment(), render.Options{}); err != nil {
		t.Fatal(err)
	}
	if comment.Len() > 65_536/2 || !strings.Contains(comment.String(), "of the 10003 rows of changes") {
		t.Errorf("it has %d bytes, and starts %.300s", comment.Len(), &comment)
	}
}

const gamblers = `
attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}, Attack: {}, Aim: {}}
effects: {Flip: {chance: source.Aim, damage: source.Attack}}
abilities: {Gamble: {cooldown: 1, effects: [Flip]}}
units: {Dummy: {immortal: true}, Gambler: {abilities: [Gamble], stats: {Attack: 20, Aim: 50%}}}
targets:
  Summary: {fight: [Gambler, Dummy], duration: 9, expect: {damage: 0..}}
  Units: {extends: Summary, table: breakdown, where: {effect: Flip}}
`

func TestOnlyWhatAChangeCannotReachIsLeftUnplayed(t *testing.T) {
	folder := folderOf(`attributes: {MaxHealth: {default: Life(1)}, Health: {pool: MaxHealth}, Attack: {default: 10}}
curves: {Life: {values: [100]}, Power: {values: [1]}}
tables: {Chart: {key: id, columns: {id: int, factor: float}, rows: [{id: 1, factor: 1}]}}
magnitudes: {Swing: Power(1) * Chart(1).factor * source.Attack}
damage_types: {cut: {formula: amount}}
effects:
  Hit: {damage: Swing + 1d2, damage_type: cut, then: [Echo]}
  Echo: {damage: 1}
  Rage: {duration: infinite, add: {Attack: 1}}
  Bomb: {damage: 1}
  Aura: {duration: infinite, add: {Attack: 1}}
slots: {hand: 1}
items: {Axe: {slot: hand, add: {Attack: 1}}}
affixes: {Keen: {kind: prefix, add: {Attack: 1}}}
abilities: {Hit: {cooldown: 1, effects: [Hit]}}
profiles: {Hero: {initial_effects: [Aura]}}
units: {Base: {template: true, stats: {Attack: 10}}, Hero: {extends: Base, profile: Hero, abilities: [Hit]}, Rat: {}, Other: {}}
scenarios: {Den: {duration: 3, attackers: [Hero+Axe+Keen+Rage], defenders: [Rat], script: [{at: 0, apply: Bomb, to: Rat}]}}
targets:
  Base: {fight: Den, expect: {time: 0..}}
  Ratio: {fight: [Other, Rat], duration: 1, relative_to: Base, expect: {time: 0..}}`)
	for path, reached := range map[string]bool{
		"curves.Life.values.1": true, "curves.Power.values.1": true, "Chart.1.factor": true, "damage_types.cut.formula": true,
		"effects.Echo.damage": true, "effects.Rage.add.Attack": true, "effects.Bomb.damage": true, "effects.Aura.add.Attack": true,
		"items.Axe.add.Attack": true, "affixes.Keen.add.Attack": true, "units.Base.stats.Attack": true, "scenarios.Den.duration": true,
		"units.Other.stats.Attack": false,
	} {
		c := Diff(Version{Folder: folder}, validated(t, folder, loader.Override{Path: path, Value: "20"}))
		if plans, _ := plansNamed(c.after, []string{"Base"}); c.isReached(plans[0]) != reached {
			t.Errorf("%s: a change is taken to reach the target: %v", path, !reached)
		}
		err := c.Play(t.Context(), sample.Options{Runs: 200})
		if moved := slices.ContainsFunc(c.Outcomes, func(o Outcome) bool { return o.hasMoved() }); err != nil || moved != reached {
			t.Errorf("%s: %v %+v", path, err, c.Outcomes)
		}
	}
}

func TestAScenarioThatSwingsIsNamed(t *testing.T) {
	wins := &results.Column{Opposite: "loss_rate"}
	got := largeWinRateChanges([]Outcome{
		{Label: Label{Name: "Calm", column: wins}, Before: 0.5, After: 0.55, Change: 0.05}, {Label: Label{Name: "Gank", title: results.Text("Gank"), column: new(results.Column)}, Change: 9},
		{Label: Label{Name: "Gank", title: results.Text("Gank"), column: wins}, Before: 0.5, After: 0.75, Change: 0.25}, {Label: Label{Name: "Boss", title: results.Text("Boss"), column: wins}, Before: 1, After: 0.0014, Change: -0.9986},
	})
	if want := "moves the win rate of Boss from 100% to 0.14% and Gank from 50% to 75%"; got.String() != want {
		t.Errorf("got %q", got)
	}
}

func TestTheErrorsOfChangesCoverTheTruth(t *testing.T) {
	const seeds, truth = 50, 10 * 20 * 0.05002 // ten swings
	folder := folderOf(gamblers)
	after := validated(t, folder, loader.Override{Path: "units.Gambler.stats.Aim", Value: "55.002%"})
	c, covered := Diff(Version{Folder: folder}, after), map[string]int{}
	for seed := range uint64(seeds) {
		all, err := c.outcomes(t.Context(), sample.Options{Seed: seed, Runs: 1200})
		if err != nil {
			t.Fatal(err)
		}
		for _, o := range all {
			// Independent pairs of runs would give an error of 1.96 * 20 * sqrt(10 * 0.05 * 0.95 / 1200).
			if math.Abs(o.Change-truth) <= o.Error && o.Error < 0.78 {
				covered[o.Name]++
			}
		}
	}
	for _, name := range []string{"Summary", "Units"} {
		if covered[name] < seeds*94/100 {
			t.Errorf("%s: %d of %d", name, covered[name], seeds)
		}
	}
}

// BenchmarkDiffOfOnePercent reports how many times the runs independent samples would need for as narrow an error.
func BenchmarkDiffOfOnePercent(b *testing.B) {
	folder := exampleFolder(b, "moba")
	before := validated(b, folder)
	attack, err := before.Values.Find("units.Sable.stats.Attack")
	if err != nil {
		b.Fatal(err)
	}
	after := validated(b, folder, loader.Override{Path: "units.Sable.stats.Attack", Value: fmt.Sprint(attack.Number * 1.01)},
		loader.Override{Path: "targets.SableDuelsPyra.expect", Value: "{win_rate: 0.., time_to_kill: 0.., damage: 0.., dps: 0..}"})
	plans, _ := plansNamed(after, []string{"SableDuelsPyra"})
	for b.Loop() {
		t, err := newPairedRun(b.Context(), &plans[0].Query, 6, before, sample.Options{Seed: 1, Runs: sample.DefaultRuns})
		if err == nil {
			err = t.playTo(b.Context(), sample.DefaultRuns)
		}
		if err != nil {
			b.Fatal(err)
		}
		was, is := readSide(plans[0], []*pairedRun{t}, beforeSide, allRuns), readSide(plans[0], []*pairedRun{t}, afterSide, allRuns)
		for _, key := range is.keys() {
			one := was.interval(key)
			other := is.interval(key)
			paired, _ := t.sums.Change(plans[0].Metrics[key.Metric])
			ratio := math.Hypot(one.margin, other.margin) / paired.Margin(stats.Confidence)
			b.ReportMetric(ratio*ratio, "x-runs/"+plans[0].Metrics[key.Metric])
		}
	}
}

// BenchmarkChangesOfTables compares 1.2 million cells, beside the time that reading them takes.
func BenchmarkChangesOfTables(b *testing.B) {
	files, err := workload.Tables(20, 5000)
	if err != nil {
		b.Fatal(err)
	}
	before, after := project.ReadFS(files).Values(), project.ReadFS(files).Values()
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			project.ReadFS(files)
		}
	})
	b.Run("compare", func(b *testing.B) {
		for b.Loop() {
			if changes, _ := changesOf(before, after); changes.Len() > 0 {
				b.Fatal("they differ")
			}
		}
	})
}
