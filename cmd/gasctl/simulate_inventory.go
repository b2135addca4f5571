package main

import (
	"context"

	"github.com/spf13/cobra"

	"gasctl/internal/argument"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/sim"
	"gasctl/table"
)

func (a *app) inventoryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inventory CONTAINER STEP...",
		Short: "Put items into a container, step by step, and draw it",
		Long: `Take some steps with an empty container. Cell 0,0 is top left.

  Sword             add an item: top up its stacks, then take the first place that fits
  Potion:12         add several
  Sword/Magic       add one of a rarity, with its affixes rolled
  Shield@2,0        place one at a cell
  take=0,0          hold the item that covers a cell
  put=2,0           place the item that was held last
  identify=0,0      reveal an item's affixes
  equip=0,0         wear an item; one that it replaces is held
  unequip=weapon    hold the oldest item in a slot`,
		Example: "  gasctl simulate inventory Backpack Longsword/Rare Potion:12 identify=0,0\n  gasctl simulate inventory Belt Potion Dagger Dagger --pack",
		Args:    cobra.MinimumNArgs(1),
	}
	var asked sim.Inventory
	var level int
	cmd.Flags().BoolVar(&asked.Pack, "pack", false, "if something finds no room, search for any arrangement of it all")
	numberFlag(cmd, &level, "level", aLevel, "drop the items at the level `N` (default each one's own)")
	cmd.Flags().Uint64Var(&asked.Seed, "seed", sim.DefaultSeed, "take the rolls from the seed `N`")
	return a.studies(cmd, func(ctx context.Context, p *project.Project, args []string) (*render.Result, error) {
		given, study := argument.Resolver{Project: p}, asked
		study.Game, study.Container, study.Level = p.Game, given.Container(args[0]), int32(level)
		for _, text := range args[1:] {
			study.Steps = append(study.Steps, given.InventoryStep(text))
		}
		if err := given.Err(); err != nil {
			return nil, err
		}
		tables, contents, err := study.Run(ctx)
		if err != nil {
			return nil, err
		}
		result := &render.Result{Tables: tables, Charts: []render.Chart{render.GridChart(p.Game, study.Container, contents)}}
		if study.Pack {
			result.Notes = packNotes(tables.Table("summary").Column("fits").Value(0))
		}
		return result, nil
	})
}

func packNotes(fits table.Value) []string {
	const shown = "; the grid is shown as the steps left it."
	switch {
	case fits.Kind == table.NullKind:
		return []string{"The search for an arrangement gave up, so there may be one" + shown}
	case fits.Int == 0:
		return []string{"No arrangement has room for everything" + shown}
	}
	return nil
}
