// Package affixes is the study of how likely an item of a rarity is to get each affix.
package affixes

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/sim/inventory"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// Study is `simulate affixes`.
var Study = &study.Definition{
	Use:     "affixes ITEM --rarity RARITY",
	Short:   "Show how likely an item of a rarity is to get each affix",
	Example: "  gasctl simulate affixes Longsword --rarity Rare\n  gasctl simulate affixes Longsword --rarity Magic --level 15",
	MinArgs: 1, MaxArgs: 1, Sampled: true, Answer: answer,
	ReadsNamed: true,
	Flags: func(set *pflag.FlagSet) study.Planner {
		var asked []int32
		flags.DropLevels(set, &asked, "the item's own")
		rarityName := set.String("rarity", "", "the `RARITY` that the item drops with")
		return func(_ context.Context, call *study.Call) (*study.Plan, error) {
			if *rarityName == "" {
				return nil, study.UsageError("--rarity is needed, because the rarity says how many affixes an item gets")
			}
			item := study.Find[model.ItemID](call, "item", call.Args[0], call.Game.Items)
			rarity := study.Find[model.RarityID](call, "rarity", *rarityName, call.Game.Rarities)
			levels, err := call.Levels(asked)
			if err != nil {
				return nil, err
			}
			subject := locale.Msg("{1} {0}##an item of a rarity", results.Name(&call.Game.Items[item].Asset), study.Rarity(call.Game, rarity))
			plan := &study.Plan{Charts: []results.Chart{study.OddsChart(asked, "affixes", "affix")}, Subjects: []locale.Message{subject}}
			for _, level := range levels {
				plan.Cells = append(plan.Cells, &cell{game: call.Game, item: item, rarity: rarity, level: level.Asked})
			}
			return plan, nil
		}
	},
}

type cell struct {
	game   *model.Game
	item   model.ItemID
	rarity model.RarityID
	level  int32 // 0 is the item's own

	candidates []model.AffixID           // sorted; only of the kinds that the rarity gives
	exact      map[model.AffixID]float64 // nil if the cell is sampled
}

func (c *cell) Solve(ctx context.Context) (study.Experiment, error) {
	pool, err := inventory.NewDropper(c.game, sample.DefaultSeed).AffixPool(c.item, c.rarity, c.level)
	if err != nil {
		return nil, study.AtLevel(err, c.level)
	}
	for kind, candidates := range pool.Candidates {
		if slices.ContainsFunc(pool.Counts, func(count inventory.Count) bool { return count.Of[kind] > 0 }) {
			for _, candidate := range candidates {
				c.candidates = append(c.candidates, candidate.Affix)
			}
		}
	}
	slices.Sort(c.candidates)
	if c.exact = affixOdds(pool); c.exact == nil {
		return c, nil
	}
	return nil, ctx.Err()
}

func key(id model.AffixID) sample.Key { return sample.Key{Name: "affix", Item: int(id)} }

func (c *cell) NewPlayer(r *sample.Recorder) (*sample.Player, error) {
	dropper, series := inventory.NewDropper(c.game, sample.DefaultSeed), make([]*sample.Series, len(c.game.Affixes))
	for _, id := range c.candidates {
		series[id] = r.Add(sample.Series{Key: key(id)})
	}
	dropper.Stratify()
	pool, err := dropper.AffixPool(c.item, c.rarity, c.level)
	var drawn []inventory.Candidate
	return &sample.Player{Play: func(seed, run uint64) error {
		for _, id := range c.candidates {
			r.Set(series[id], 0)
		}
		dropper.Seed(seed, run)
		drawn = pool.Draw(drawn)
		for _, candidate := range drawn {
			r.Set(series[candidate.Affix], 1)
		}
		return nil
	}}, err
}

func (c *cell) MainFigures(sums *sample.Sums) (rates []stats.Estimate) {
	for _, id := range c.candidates {
		rates = append(rates, sums.Rate(key(id)))
	}
	return rates
}

func (c *cell) Report(r *results.Result, sums *sample.Sums) {
	t := r.AddTable("affixes", study.AffixColumn, results.Texts("kind").WithLabel(locale.Msg("kind##of an affix")), study.ChanceColumn).WithLabel(locale.Msg("affixes"))
	t.Missing = results.Zero
	for _, id := range c.candidates {
		affix, probability := &c.game.Affixes[id], stats.Exactly(min(1, stats.ShortenOdds(c.exact[id])))
		if c.exact == nil {
			probability = sums.Rate(key(id))
		} else if probability.Value == 0 {
			continue
		}
		t.Add(results.Name(&affix.Asset), kindCell(affix.Kind.Words()[affix.Kind]), results.Estimated(probability))
	}
	study.Level{First: cmp.Or(c.level, c.game.Items[c.item].Level)}.Label(0, t)
}

func kindCell(word string) results.Cell {
	return results.Term(word, map[string]locale.Message{"prefix": locale.Msg("prefix"), "suffix": locale.Msg("suffix")}[word])
}

// answer counts the affixes that can come up, and gives the range of their chances.
func answer(r *results.Result) {
	rows, item := r.Table("affixes").Rows("affix", "probability"), r.Subject(0, locale.Msg("the item"))
	if rows.Len() == 0 {
		r.Answer.Add(locale.Msg("{0} can get no affix", item))
		return
	}
	r.Answer.Add(locale.Plural(len(rows.By("affix")), "{0} affix is possible on {1}", "{0} affixes are possible on {1}", item))
	r.Answer.Add(study.Absences(rows, func(affixes locale.Message) locale.Message { return locale.Msg("{0} cannot come up", affixes) }, "affix")...)
	r.Answer.Add(locale.Msg("the chance of each affix is {0}", rows.Span("probability")))
}
