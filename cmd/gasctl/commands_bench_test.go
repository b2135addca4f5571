package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/internal/testkit/workload"
)

// timedCalls are a call of each command on an example, and one on a large input. A call starts with
// the name of its folder. A command that is not timed in each format names the one that it has.
var timedCalls = []struct{ name, small, large, only string }{
	{name: "validate", small: "moba validate", large: "faults validate"}, // 10,000 diagnostics
	{name: "build", small: "moba build", large: "rows build", only: "text"},
	{name: "show", small: "moba show units", large: "rows show Table0"}, // 100,000 rows of 12 columns
	{name: "eval", small: "moba eval 3d6+source.Attack --source Pyra", large: "moba eval 3d6*rank --rank 1..10000"},
	{name: "explain", small: "moba explain Brann@6 MaxHealth", large: "army explain U0 Attack --sweep units.U0.stats.Attack=1..2000"},
	{name: "curve", small: "moba simulate curve Experience", large: "moba simulate curve Experience --at 0..9.9999:0.0001"},
	{name: "levels", small: "moba simulate levels Pyra", large: "heroes simulate levels " + heroes(100)},
	{name: "damage", small: "moba simulate damage Sable@6 Attack Brann@6", large: "heroes simulate damage Hero0 H0S0 Hero1 --levels 1..20 --rank 1..5 --uses 20"},
	{name: "fight", small: "moba simulate fight Pyra@6 Brann@6", large: "heroes simulate fight Hero0 Hero1 --levels 1..20 --runs 1000"},
	{name: "trace", small: "moba simulate trace Pyra@6 Brann@6", large: "moba simulate trace Sable@11 Dummy --duration 50000"}, // 470,000 events
	{name: "matrix", small: "moba simulate matrix --levels 6 --runs 1000", large: "army simulate matrix --runs 10"},            // 100 by 100
	{
		name: "weights", small: "moba simulate weights Sable@6 Brann@6 --step Attack=5",
		large: "heroes simulate weights Hero0 Hero1 --step Attack=5,Armor=5,MaxHealth=100 --levels 1..20 --runs 200",
	},
	{
		name: "sweep", small: "moba simulate fight Pyra Brann --runs 1000 --sweep units.Pyra.stats.Attack=40..80:10",
		large: "army simulate fight U0 U1 --runs 10 --sweep units.U0.stats.Attack=1..50 --sweep units.U1.stats.Attack=1..50",
	},
	{name: "merge", small: "moba merge build/*.shard", large: "army merge build/*.shard"},
	{name: "loot", small: "arpg simulate loot Boss", large: "arpg simulate loot Boss --sample 20000"},
	{name: "affixes", small: "arpg simulate affixes Longsword --rarity Rare", large: "arpg simulate affixes Longsword --rarity Rare --levels 1..1000"},
	{name: "inventory", small: "arpg simulate inventory Backpack Longsword/Rare Potion:12", large: "arpg simulate inventory Backpack" + strings.Repeat(" Potion take=0,0", 5000)},
	{name: "test", small: "moba test", large: "heroes test"},                                                         // 100 targets at 20 levels
	{name: "diff", small: "moba diff . --set units.Pyra.stats.Power=30 --runs 1000", large: "heroes diff ../edited"}, // 2,000 changes
	{
		name: "tune", small: "moba tune PyraClearsFootmen --vary units.Footman.stats.MaxHealth=200..900",
		large: "heroes tune Sturdy0 --vary units.Hero0.stats.MaxHealth=1..10000",
	},
	{name: "report", small: "moba report", large: "heroes report", only: "html"},
	{name: "gen", small: "moba gen --lang csharp --out build/code", large: "heroes gen --lang csharp --out build/code", only: "text"},
	{name: "export-json", small: "moba export json --out build/json", large: "rows export json --out build/json", only: "text"},
	{name: "export-unreal", small: "moba export unreal --out build/unreal", large: "rows export unreal --out build/unreal", only: "text"},
}

func heroes(n int) string {
	var names []string
	for i := range n {
		names = append(names, fmt.Sprint("Hero", i))
	}
	return strings.Join(names, " ")
}

const armyRules = `gasctl: 1
attributes: {MaxHealth: {default: 200}, Health: {pool: MaxHealth}, Attack: {}}
effects: {Hit: {damage: source.Attack + 1d20}}
abilities: {Swing: {cooldown: 1, effects: [Hit]}}
units:
`

// timedProjects writes the folders of timedCalls.
func timedProjects(b *testing.B) (root string) {
	root = b.TempDir()
	rows, err := workload.TablesAsCSV(1, 100_000)
	if err != nil {
		b.Fatal(err)
	}
	roster, targets := workload.Assets(2000), []byte("targets:\n")
	army := []byte(armyRules)
	for i := range 100 {
		army = fmt.Appendf(army, "  U%d: {abilities: [Swing], stats: {Attack: %d}}\n", i, 10+i/5)
		targets = fmt.Appendf(targets, "  Sturdy%d: {unit: Hero%[1]d, expect: {MaxHealth: 4500..9000}}\n", i)
	}
	roster["data/targets.yaml"] = &fstest.MapFile{Data: targets}
	rewritten := func(files fstest.MapFS, pairs ...string) fstest.MapFS {
		copied, changes := fstest.MapFS{}, strings.NewReplacer(pairs...)
		for name, file := range files {
			copied[name] = &fstest.MapFile{Data: []byte(changes.Replace(string(file.Data)))}
		}
		return copied
	}
	for name, files := range map[string]fstest.MapFS{
		"rows": rows, "heroes": roster, "army": {"gasctl.yaml": {Data: army}},
		"edited": rewritten(roster, "cooldown: ", "cooldown: 1", "duration: ", "duration: 1"),
		"faults": rewritten(workload.Assets(10_000), "source.Attack", "source.Atack", "attribute: Attack", "attribute: Atack"),
	} {
		err = errors.Join(err, os.CopyFS(filepath.Join(root, name), files))
	}
	for _, name := range []string{"moba", "arpg"} {
		err = errors.Join(err, os.CopyFS(filepath.Join(root, name), os.DirFS(filepath.Join(repository, "examples", name))))
	}
	if err != nil {
		b.Fatal(err)
	}
	for _, part := range []string{"1", "2"} {
		shard := " --shard " + part + "/2 -o build/" + part + ".shard"
		timedCall(b, root, "moba simulate fight Pyra@6 Brann@6"+shard, io.Discard)
		timedCall(b, root, "army simulate matrix --runs 2"+shard, io.Discard)
	}
	return root
}

func timedCall(b *testing.B, root, line string, out io.Writer) {
	var stderr bytes.Buffer
	words := strings.Fields(line)
	status := run(b.Context(), filepath.Join(root, words[0]), words[1:], stream{Writer: out}, stream{Writer: &stderr})
	if status != exitFine && (status != exitContent || words[1] != "validate" && words[1] != "test") {
		b.Fatalf("status %d: %.1000s", status, &stderr)
	}
}

type byteCounter int

func (n *byteCounter) Write(data []byte) (int, error) {
	*n += byteCounter(len(data))
	return len(data), nil
}

// BenchmarkCommands times each command in each of its formats, from reading the project to the last
// byte of output. Its parts are named as Commands/show/large/xlsx is.
func BenchmarkCommands(b *testing.B) {
	root := timedProjects(b)
	for _, c := range timedCalls {
		cmd, _, _ := newRoot(new(app)).Find(strings.Fields(c.small)[1:])
		formats := slices.DeleteFunc(formatNames(cmd), func(name string) bool { return c.only != "" && name != c.only })
		for _, input := range [][2]string{{"small", c.small}, {"large", c.large}} {
			for _, format := range formats {
				b.Run(c.name+"/"+input[0]+"/"+format, func(b *testing.B) {
					var size byteCounter
					for b.Loop() {
						size = 0
						timedCall(b, root, input[1]+" --format "+format, &size)
					}
					b.ReportMetric(float64(size)/1e3, "kB")
				})
			}
		}
	}
}
