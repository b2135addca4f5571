package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const duelProject = `gasctl: 1
tags: [Crit]
attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}, Attack: {}}
curves: {Ramp: {keys: {1: 10, 3: 30}}}
effects:
  Hit: {damage: source.Attack}
  Swing: {damage: "source.Attack * random(0.5, 1.5)", tags_if: {Crit: chance(20%)}, then: [{effect: Fluke, chance: 0.02%}]}
  Fluke: {damage: 1}
abilities:
  Attack: {cooldown: 1, effects: [Hit]}
  Gamble: {cooldown: "random(0.5, 1.5)", effects: [Swing]}
units:
  Post: {}
  Soldier: {abilities: [Attack], stats: {Attack: 20}}
  Gambler: {abilities: [Gamble], stats: {Attack: 21}, growth: {Attack: 1}}
items: {Gem: {}, Sword: {size: 1x2}}
containers: {Bag: {size: 3x2}}
loot: {Chest: {entries: [{item: Gem}, {item: Sword, weight: 2}]}}
`

func duelFolder(t *testing.T) string {
	folder := t.TempDir()
	writeSource(t, filepath.Join(folder, "gasctl.yaml"), duelProject)
	return folder
}

func mustCall(t *testing.T, folder string, args ...string) string {
	done := call(t, folder, args...)
	if done.status != exitFine {
		t.Fatalf("%v: %s", args, done.stderr)
	}
	return done.stdout
}

// playParts returns the files of a study's parts, the last first.
func playParts(t *testing.T, folder, line string, count int) (files []string) {
	out := t.TempDir()
	for i := count; i > 0; i-- {
		files = append(files, filepath.Join(out, fmt.Sprint(i, ".shard")))
		mustCall(t, folder, append(split(t, line), "--shard", fmt.Sprint(i, "/", count), "-o", files[len(files)-1])...)
	}
	return files
}

func TestMergedShardsEqualOneMachineToTheByte(t *testing.T) {
	const attack = " --sweep units.Gambler.stats.Attack="
	folder := duelFolder(t)
	for _, line := range []string{
		"simulate fight Gambler Soldier --runs 22100 --seed 7",
		"simulate fight Gambler Soldier --runs 1",
		"simulate fight Soldier Post --runs 500",
		"simulate fight Gambler Soldier --runs 900 --levels 1..4",
		"simulate fight Gambler Soldier --runs 700" + attack + "10..50:10",
		"simulate fight Gambler Soldier --runs 300 --levels 1,2" + attack + "10,20 --sweep attributes.MaxHealth.default=50..100:10",
		"simulate matrix --runs 500 --duration 20",
		"simulate matrix Gambler --vs Soldier Gambler@2 --runs 1000" + attack + "15,25",
		"simulate matrix Gambler Soldier --runs 300 --predictor Attack" + attack + "15,25",
		"simulate teams --pick 1 --from Gambler,Soldier --vs Soldier --runs 200 --levels 1,2 --sweep loot.Chest.entries.1.item=Gem,Sword",
		"simulate weights Gambler Soldier --step Attack=2,MaxHealth=10 --runs 1000",
		"simulate damage Gambler Gamble Post --runs 500 --levels 1,2" + attack + "15,25",
		"simulate loot Chest --into Bag --sample 2 --runs 300 --sweep loot.Chest.entries.1.weight=1..4",
		"simulate inventory Bag Gem Sword",
		"simulate inventory Bag Gem Gem --sweep items.Gem.stack=1,2",
		"simulate trace Gambler Soldier" + attack + "15,25",
		"simulate levels Gambler --levels 1..3" + attack + "1..4",
		"simulate curve Ramp --sweep curves.Ramp.keys.1=1..4",
		"eval 1d6+source.Attack --source Gambler" + attack + "1..4",
		"explain Gambler Attack" + attack + "1..4",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			whole := map[string]string{}
			for _, format := range []string{"json", "text", "html"} {
				whole[format] = mustCall(t, folder, append(split(t, line), "--format", format)...)
			}
			for _, count := range []int{1, 3, 7} {
				merge := append([]string{"merge"}, playParts(t, folder, line, count)...)
				for format, want := range whole {
					if got := mustCall(t, t.TempDir(), append(merge, "--format", format)...); got != want {
						t.Errorf("as %s, %d parts give\n%.2000s\nand one machine\n%.2000s", format, count, got, want)
					}
				}
			}
		})
	}
}

func TestManyPointsAndCellsAreTheSameOnAnyWorkers(t *testing.T) {
	t.Parallel()
	folder := duelFolder(t)
	for _, line := range []string{"simulate matrix --levels 1,2", "simulate fight Gambler Soldier --sweep units.Gambler.stats.Attack=10..30"} {
		args := append(split(t, line), "--runs", "450", "--duration", "20", "--format", "json", "--workers")
		if mustCall(t, folder, append(args, "1")...) != mustCall(t, folder, append(args, "3")...) {
			t.Errorf("%s depends on the workers", line)
		}
	}
}

func TestAPointOfASweepIsTheStudyWithThatValueSet(t *testing.T) {
	t.Parallel()
	folder, fight := duelFolder(t), "simulate fight Gambler Soldier --runs 300 --format csv --set units.Soldier.stats.Attack=25 "
	swept := strings.Split(mustCall(t, folder, split(t, fight+"--sweep units.Gambler.stats.Attack=15,30")...), "\n")
	for i, attack := range []string{"15", "30"} {
		alone := strings.Split(mustCall(t, folder, split(t, fight+"--set units.Gambler.stats.Attack="+attack)...), "\n")
		if swept[0] != "units.Gambler.stats.Attack,"+alone[0] || swept[i+1] != attack+","+alone[1] {
			t.Errorf("at %s the sweep has\n%s\nand the fight alone\n%s", attack, swept[i+1], alone[1])
		}
	}
}

func TestMergeRefusesPartsThatAreNotAllOfOneStudy(t *testing.T) {
	t.Parallel()
	const fight = "simulate fight Gambler Soldier --runs 600"
	folder, edited := duelFolder(t), duelFolder(t)
	writeSource(t, filepath.Join(edited, "gasctl.yaml"), strings.Replace(duelProject, "Attack: 20", "Attack: 19", 1))
	parts := playParts(t, folder, fight, 3)
	whole := readFile(t, parts[0])
	file := func(text string) string {
		path := filepath.Join(t.TempDir(), "other.shard")
		writeFile(t, path, []byte(text))
		return path
	}
	for _, c := range []struct{ third, says string }{
		{"", "part 3 of 3 is missing"},
		{parts[1], "part 2 of 3 is given twice"},
		{file(whole[:len(whole)/2]), "cut short"},
		{file(whole[:len(whole)-1]), "cut short"},
		{file(""), "cut short"},
		{file(whole[:len(whole)-6] + string([]byte{^whole[len(whole)-6]}) + whole[len(whole)-5:]), "damaged"},
		{file(whole + whole), "damaged"},
		{file(`{"summary": []}`), "not written by --shard"},
		{file(strings.Replace(whole, "shard 2", "shard 1", 1)), "another version"},
		{playParts(t, edited, fight, 3)[0], "from different data"},
		{playParts(t, folder, fight+" --seed 2", 3)[0], "--seed 2"},
		{playParts(t, folder, fight+" --set units.Soldier.stats.Attack=19", 3)[0], "a different study"},
		{playParts(t, folder, fight, 4)[1], "is one of 4"},
	} {
		done := call(t, folder, slices.DeleteFunc([]string{"merge", c.third, parts[1], parts[2]}, func(s string) bool { return s == "" })...)
		if done.status != exitContent || !strings.Contains(done.stderr, c.says) || done.stdout != "" {
			t.Errorf("it should say %q, and ends with %d: %s", c.says, done.status, done.stderr)
		}
	}

	// Another checkout of the same data is no other data.
	writeSource(t, filepath.Join(edited, "gasctl.yaml"), strings.ReplaceAll(duelProject, "\n", "\r\n"))
	if err := os.Rename(playParts(t, edited, fight+" --workers 1", 3)[0], parts[0]); err != nil {
		t.Fatal(err)
	}
	mustCall(t, filepath.Dir(parts[0]), "merge", "*.shard")
}
