package bundle

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/cespare/xxhash/v2"

	"gasctl/model"
	"gasctl/table"
)

// manyCells returns a game of 20 tables, each of 5,000 rows and 12 mixed columns.
func manyCells() *model.Game {
	const rows = 5000
	random := rand.New(rand.NewPCG(1, 1))
	n := func(below int) table.Value { return table.IntOf(random.IntN(below)) }
	game := &model.Game{Settings: model.Settings{Name: "game", Life: model.None, Turns: model.Turns{Speed: model.None}}}
	for i := range 20 {
		t := table.New(fmt.Sprintf("Table%02d", i), table.NewColumn("id", table.Int), table.NewColumn("name", table.Text),
			table.NewColumn("text", table.Text), table.NewColumn("kind", table.Text), table.NewColumn("level", table.Int),
			table.NewColumn("hp", table.Int), table.NewColumn("attack", table.Float), table.NewColumn("rate", table.Float),
			table.NewColumn("flag", table.Bool), table.NewColumn("big", table.Int), table.NewList("codes", table.Int),
			&table.Column{Name: "link", Type: table.Ref, To: "Table00"})
		t.Key = []int{0}
		for row := range rows {
			t.Append(table.IntOf(row), table.TextOf(fmt.Sprintf("item_%d_%d", i, row)),
				table.TextOf("Deals damage over time, variant "+n(500).String()), table.TextOf("Kind"+n(5).String()), n(100), n(99999),
				table.FloatOf(random.Float64()), table.FloatOf(random.Float64()), n(2), n(1<<30),
				table.ListOf([]table.Value{n(999), n(999), n(999)}), n(rows))
		}
		game.Tables = append(game.Tables, t)
	}
	return game
}

func BenchmarkEncode(b *testing.B) {
	game := manyCells()
	b.ReportAllocs()
	for b.Loop() {
		b.SetBytes(int64(len(encode(b, game))))
	}
}

// BenchmarkReadFile reports its time as a multiple of only reading and hashing the file. The goal is 4.
func BenchmarkReadFile(b *testing.B) {
	path := filepath.Join(b.TempDir(), "game.gasb")
	if err := os.WriteFile(path, encode(b, manyCells()), 0o600); err != nil {
		b.Fatal(err)
	}
	var baseline time.Duration
	for b.Loop() {
		if _, err := ReadFile(path); err != nil {
			b.Fatal(err)
		}
		b.StopTimer()
		began := time.Now()
		data, err := os.ReadFile(path)
		if err != nil || xxhash.Sum64(data[:len(data)-checksumSize]) != Checksum(data) {
			b.Fatal("cannot read the bundle back:", err)
		}
		baseline += time.Since(began)
		b.StartTimer()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(baseline), "x-baseline")
}
