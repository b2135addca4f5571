package main

import (
	"context"
	"math/rand/v2"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/registry"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// mainWithCoins is gasctl with one more study. testdata/scripts/new_study.txtar shows that this one
// registration gives it a command, targets, sweeps, shards, charts and a page.
func mainWithCoins() {
	registry.Register(coinsStudy)
	main()
}

// coinsStudy flips as many coins as a unit has Luck, and counts the heads.
var coinsStudy = &study.Definition{
	Use: "coins LOADOUT", Short: "Flip a unit's coins", MinArgs: 1, MaxArgs: 1, Sampled: true,
	Flags: func(set *pflag.FlagSet) study.Planner {
		var levels []int32
		flags.Levels(set, &levels)
		return func(_ context.Context, call *study.Call) (*study.Plan, error) { return planCoins(call, levels) }
	},
	Answer: func(r *results.Result) {
		r.Answer.Add(locale.Msg("on average, {0} coins show heads", r.Table("flips").Rows().Span("heads")))
	},
	Reporter: coinsReporter{},
	Target: &study.Target{
		Field:  "coins",
		Schema: `"coins": {"description": "A loadout that flips coins.", "type": "string", "x-study": {"arguments": [["loadout"]]}}`,
		Cell: func(q *study.Question, level int32) (study.Cell, error) {
			return &coinsCell{game: q.Game, loadout: q.Loadouts[0], coinsReporter: coinsReporter{study.Level{Asked: level, First: max(level, 1)}}}, nil
		},
	},
	Pages: []study.Page{{Kind: schema.Units, Panel: func(ctx context.Context, call *study.Call) (study.Panel, error) {
		r, err := call.Run(ctx, func(context.Context, *study.Call) (*study.Plan, error) { return planCoins(call, []int32{1, 2}) })
		return study.Panel{About: locale.Msg("Its coins"), Result: r}, err
	}}},
}

func planCoins(call *study.Call, asked []int32) (*study.Plan, error) {
	loadout := call.Loadout(call.Args[0])
	levels, err := call.Levels(asked, loadout)
	plan := &study.Plan{Charts: []results.Chart{{Table: "flips", X: "level", Y: []string{"heads"}}}}
	for _, level := range levels {
		plan.Cells = append(plan.Cells, &coinsCell{game: call.Game, loadout: loadout, coinsReporter: coinsReporter{level}})
	}
	return plan, err
}

type coinsCell struct {
	game    *model.Game
	loadout model.Loadout
	coins   float64
	coinsReporter
}

var headsKey = sample.Key{Name: "heads"}

func (c *coinsCell) Solve(context.Context) (study.Experiment, error) {
	u, err := study.SpawnAlone(exact.NewWorld(c.game), gas.Recruit{Loadout: c.loadout.At(c.Level.Asked)}, nil)
	if err == nil {
		c.coins, err = u.Value(model.Find[model.AttributeID](c.game.Attributes, "Luck"))
	}
	return c, err
}

func (c *coinsCell) NewPlayer(r *sample.Recorder) (*sample.Player, error) {
	heads := r.Add(sample.Series{Key: headsKey})
	return &sample.Player{Play: func(seed, run uint64) error {
		random, count := rand.New(rand.NewPCG(seed, run)), 0
		for range int(c.coins) {
			count += random.IntN(2)
		}
		r.Set(heads, float64(count))
		return nil
	}}, nil
}

func (c *coinsCell) MainFigures(s *sample.Sums) []stats.Estimate {
	return []stats.Estimate{s.Mean(headsKey)}
}
func (c *coinsCell) Detach(...*sample.Sums) study.Reporter { return c.coinsReporter }

type coinsReporter struct{ Level study.Level }

func (c coinsReporter) Report(r *results.Result, sums *sample.Sums) {
	heads := results.Amount("heads")
	heads.Label = locale.Msg("heads that came up")
	r.AddTable("flips", heads).Add(results.Estimated(sums.Mean(headsKey)))
	c.Level.Label(0, r.Tables...)
}
