// Times a bundle against its JSON, for bench_test.go.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"game/gamedata"
	"gasctl/sim/gas"
)

type row struct {
	ID, Level, HP, Big, Link int64
	Name, Text, Kind         string
	Attack, Rate             float64
	Flag                     bool
	Codes                    []int64
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// milliseconds is the median of five runs.
func milliseconds(work func()) float64 {
	var times []float64
	for range 5 {
		start := time.Now()
		work()
		times = append(times, time.Since(start).Seconds()*1000)
	}
	slices.Sort(times)
	return times[2]
}

func main() {
	data, text := must(os.ReadFile(os.Args[1])), must(os.ReadFile(os.Args[2]))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	b := must(gamedata.Open(data))
	runtime.ReadMemStats(&after)
	open := milliseconds(func() { must(gamedata.Open(data)) })
	parse := milliseconds(func() {
		var tables map[string][]row
		must(0, json.Unmarshal(text, &tables))
	})
	fmt.Println(open, "open-ms", parse, "json-ms", open/parse, "open/json", 1+float64(after.TotalAlloc-before.TotalAlloc)/float64(len(data)), "memory/file")

	world := gas.NewWorld(b.Game)
	unit := must(world.Spawn(gas.Recruit{}))
	bolt, in := b.Magnitudes.At(0), gas.Inputs{Source: unit, Target: unit, Rank: 2.5}
	total := 0.0
	each := func(name string, work func(i int) float64) {
		const count = 200000
		run := func() {
			for i := range count {
				total += work(i)
			}
		}
		fmt.Println(milliseconds(run)*1e6/count, name+"-ns", testing.AllocsPerRun(1, run), name+"-allocs")
	}
	each("key", func(i int) float64 { row, _ := b.Tables.Table7.Find(int64(1 + i*7919%5000)); return row.Attack() })
	each("curve", func(i int) float64 { return b.Curves.At(0).At(float64(i%50) / 10) })
	each("magnitude", func(int) float64 { return must(bolt.Evaluate(world, in)) })
}
