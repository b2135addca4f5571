package bundle

import (
	"testing"

	"gasctl/model"
)

func TestOnlyAGameThatUsesAnAdditionNeedsFormat2(t *testing.T) {
	plain := func() *model.Game {
		game := sample()
		game.Tables, game.TableInfo, game.Effects, game.Abilities, game.Profiles, game.Units = nil, nil, nil, nil, nil, nil
		entry := model.LootEntry{Item: 0, Loot: none, If: none, Weight: none, Count: none, Pity: model.NoPity}
		game.Loot = []model.LootTable{{Asset: model.Asset{Name: "Chest"}, Picks: none, Nothing: none, MaxDrops: none, Entries: []model.LootEntry{entry}}}
		return game
	}
	for name, c := range map[string]struct {
		change func(*model.Game)
		want   uint32
	}{
		"nothing":   {func(*model.Game) {}, 1},
		"a counter": {func(g *model.Game) { g.Counters = []model.Counter{{Asset: model.Asset{Name: "Plus"}, Max: none}} }, 2},
		"unique":    {func(g *model.Game) { g.Loot[0].Unique = true }, 2},
		"max_drops": {func(g *model.Game) { g.Loot[0].MaxDrops = 0 }, 2},
		"pity":      {func(g *model.Game) { g.Loot[0].Entries[0].Pity.Hard = 0 }, 2},
		"with":      {func(g *model.Game) { g.Loot[0].Entries[0].With = []model.LootArgument{{Param: "luck"}} }, 2},
	} {
		game := plain()
		c.change(game)
		tables := tablesOf(game)
		body, err := write(tables, "")
		if err != nil {
			t.Fatal(err)
		}
		hasColumn := tables.Table("gas.loot").Column("unique") != nil
		if got := versionOf(body); got != c.want || hasColumn != (c.want == 2) {
			t.Errorf("with %s: format %d, want %d; has the added columns: %v", name, got, c.want, hasColumn)
		}
	}
}
