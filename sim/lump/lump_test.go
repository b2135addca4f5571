package lump_test

import (
	"math"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/sim/inventory"
	"gasctl/sim/lump"
	"gasctl/validate"
)

func TestTheRuleOfACounter(t *testing.T) {
	const game = `
gasctl: 1
items: {A: {}}
counters: {N: {}, Other: {max: 3}}
curves:
  Flat: {keys: {0: 1, 5: 2}}
  Rising: {keys: {0: 1, 5: 2}, after: linear}
tables:
  Rows: {key: id, columns: {id: int, x: int, ys: {type: int, list: true}}, rows: [{id: 1, x: 5, ys: [1, 2]}, {id: 4, x: 6, ys: [3]}]}
  Chart: {key: [a, b], columns: {a: int, b: int, x: int}, rows: [{a: 1, b: 0, x: 5}, {a: 1, b: 1, x: 6}]}
loot:
  T:
    params: {need: 6}
    entries:
`
	endless := lump.Rule{From: math.Inf(1)}
	for entries, want := range map[string]lump.Rule{
		`{item: A}`:                                    {Unread: true},
		`{item: A, if: N >= 7}`:                        {From: 7},
		`{item: A, if: N == 7}`:                        {From: 8},
		`{item: A, if: N >= need}`:                     {From: 6},
		`{item: A, if: 2 * N + Other > 9}`:             {From: 5},
		`{item: A, if: not N < 3 and Other == 1}`:      {From: 3},
		`{item: A, if: "x = N / 2; floor(x) >= 2"}`:    {From: 4},
		`{item: A, weight: "min(N, 4) + Other"}`:       {From: 4},
		`{item: A, weight: "clamp(10 - N, 1, 5)"}`:     {From: 9},
		`{item: A, weight: "if(N < 2, N, 9)"}`:         {From: 2},
		`{item: A, if: "min(N, Other) >= 3"}`:          {From: 3},
		`{item: A, if: "2 == min(Other, N, 9)"}`:       {From: 3},
		`{item: A, if: "max(N, Other) < 3"}`:           {From: 3},
		`{item: A, if: "min(N, Other) >= N"}`:          endless,
		`{item: A, if: "min(N, Other) >= Other"}`:      endless,
		`{item: A, if: "min(N, Other) - Other >= 0"}`:  endless,
		`{item: A, weight: Flat(N)}`:                   {From: 5},
		`{item: A, weight: "Rows(N).x ?? 1"}`:          {From: 5},
		`{item: A, if: "mod(N + 1, 4) == mod(N, 6)"}`:  {Period: 12},
		`{item: A, pity: {counter: N, hard: 90}}`:      {From: 89},
		`{item: A, weight: "Rows(N).ys[1] ?? 1"}`:      {From: 5},
		`{item: A, weight: "Rows(1).ys[N]"}`:           endless,
		`{item: A, weight: "Chart(1, N).x ?? 1"}`:      endless,
		`{item: A, weight: Rising(N)}`:                 endless,
		`{item: A, weight: N}`:                         endless,
		`{item: A, if: "mod(N * N, 4) == 0"}`:          endless,
		`{item: A, if: N >= 7, gain: {N: Other - 1}}`:  endless,
		`{item: A, if: N >= 7, set: {N: 0}, count: 2}`: {From: 7},
	} {
		var report diag.List
		files := fstest.MapFS{"gasctl.yaml": {Data: []byte(game + "      - {gain: {N: 1d3}}\n      - " + entries)}}
		result := validate.Project(loader.Read(files, &report).Resolve(nil, &report), &report)
		if report.HasErrors() {
			t.Fatal(report.Sorted())
		}
		names := inventory.NewDropper(result.Game, 1).NewCounters().Names()
		analysis := lump.New(result.Game, len(names))
		analysis.AddLoot(0, names, lump.Exactly(1), nil)
		if got := analysis.Rules()[0]; got != want {
			t.Errorf("%s: got %+v, want %+v", entries, got, want)
		}
	}
}
