package codegen

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gasctl/bundle"
	"gasctl/internal/exchange"
	"gasctl/internal/testkit/workload"
)

var keep = flag.String("keep", "", "build the programs of BenchmarkOpen in this folder, and leave them there")

// BenchmarkOpen times, in each language, the opening of a bundle of 1.2 million cells against the
// parsing of the same tables from JSON. Each program times itself, and prints figures with their units.
// That of C++ needs nlohmann/json.hpp.
func BenchmarkOpen(b *testing.B) {
	folder := *keep
	if folder == "" {
		folder = b.TempDir()
	}
	sources, err := workload.TablesAsCSV(20, 5000)
	check(b, err)
	project := b.TempDir()
	check(b, os.CopyFS(project, sources))
	writeFile(b, filepath.Join(project, "data/rules.yaml"), `
attributes: {Power: {default: 80}}
units: {Mage: {}}
curves: {Damage: {interp: cubic, values: [80, 115, 150, 185, 220]}}
magnitudes:
  Bolt: floor((Damage(rank) + 60% * source.Power) * 100 / (100 + target.Power))
`)
	game := gameIn(b, project)
	game.Name = "game"
	data, err := bundle.Encode(game)
	check(b, err)
	var members []string
	for _, file := range exchange.JSONFiles(game.Tables) {
		members = append(members, strconv.Quote(strings.TrimSuffix(file.Name, ".json"))+":"+string(file.Data))
	}
	// Without its indentation, which would only slow the baseline.
	var text bytes.Buffer
	check(b, json.Compact(&text, []byte("{"+strings.Join(members, ",")+"}")))
	files := []string{writeFile(b, filepath.Join(folder, "game.gasb"), data), writeFile(b, filepath.Join(folder, "game.json"), text.Bytes())}

	measure := func(language string, build func(w workshop, generated []string) []string) {
		b.Run(language, func(b *testing.B) {
			w := workshop{b, filepath.Join(folder, language)}
			_, generated := w.generate(language, game)
			words := strings.Fields(w.run(append(build(w, generated), files...)...))
			b.ReportMetric(0, "ns/op")
			for i := 0; i+1 < len(words); i += 2 {
				figure, err := strconv.ParseFloat(words[i], 64)
				check(b, err)
				b.ReportMetric(figure, words[i+1])
			}
		})
	}
	measure("go", func(w workshop, _ []string) []string {
		w.source("go/bench.go", "main.go", "gamedata")
		return w.buildGo()
	})
	measure("csharp", func(w workshop, generated []string) []string {
		return w.buildCSharp(generated, []string{w.source("csharp/Bench.cs", "Bench.cs", "GameData")})
	})
	measure("cpp", func(w workshop, _ []string) []string {
		return w.buildCpp(w.source("cpp/bench.cpp", "bench.cpp", "GameData"), "-std=c++17", "-O2")
	})
}
