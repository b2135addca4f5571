package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/internal/whatif"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim"
)

func (a *app) simulateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "simulate",
		Short:   "Show what the numbers do: curves, levels, damage, fights and loot",
		Example: "  gasctl simulate levels Pyra\n  gasctl simulate fight Pyra Brann --levels 1,6,11",
	}
	cmd.AddCommand(
		a.curveCommand(),
		a.levelsCommand(),
		a.damageCommand(),
		a.fightCommand(),
		a.traceCommand(),
		a.matrixCommand(),
		a.weightsCommand(),
		a.lootCommand(),
		a.affixesCommand(),
		a.inventoryCommand(),
	)
	return cmd
}

// sample works out a study that depends on chance.
func (a *app) sample(ctx context.Context, study sim.Study, s sim.Sampling, charts ...render.Chart) (*render.Result, error) {
	if leveled, is := study.(sim.Leveled); is {
		if err := checkLevelsMove(leveled); err != nil {
			return nil, err
		}
		charts = byLevel(leveled.LevelColumn(), charts)
	}
	s.Progress = a.progress.Set
	tables, err := whatif.RunStudy(ctx, study, s)
	if err != nil {
		return nil, err
	}
	result := &render.Result{Tables: tables, Charts: charts}
	if outfitted, is := study.(sim.Outfitted); is {
		result.Notes = outfitted.RollNotes()
	}
	return result, nil
}

func checkLevelsMove(study sim.Leveled) error {
	if study.LevelColumn() == "" {
		return errors.New("--levels would change nothing, since every loadout has an @level of its own; take that off those that are to vary")
	}
	return nil
}

// byLevel turns charts to the column that follows --levels.
func byLevel(column string, charts []render.Chart) []render.Chart {
	charts = slices.Clone(charts)
	for i := range charts {
		chart := &charts[i]
		if chart.X == "level" {
			chart.X = column
		}
		if at := slices.Index(chart.Series, "level"); at >= 0 {
			chart.Series = slices.Concat(chart.Series[:at], []string{column}, chart.Series[at+1:])
		}
	}
	return charts
}

// arguments resolves the names that a command is given, and keeps every fault in them.
type arguments struct {
	*project.Project
	faults diag.Diagnostics
}

func (r *arguments) err() error {
	if len(r.faults) == 0 {
		return nil
	}
	return r.faults
}

func (r *arguments) keep(err error) {
	if found, ok := errors.AsType[diag.Diagnostics](err); ok {
		r.faults = append(r.faults, found...)
	}
}

func (r *arguments) loadout(text string) model.Loadout {
	loadout, err := r.Loadout(text)
	r.keep(err)
	return loadout
}

// find returns the index of a name among those of a kind, or model.None.
func (r *arguments) find(noun, name string, names []string) int32 {
	i := slices.Index(names, name)
	if i < 0 {
		fault := diag.New(diag.InText("argument", name), diag.UnknownName, "no %s is named %q", noun, name).Inside(name, 0, len(name))
		switch {
		case noun == "item" && model.Find[int32](r.Game.Loot, name) != model.None:
			fault.Help = "it is a loot table; gasctl simulate loot " + name + " lists its items"
		case noun == "loot table" && model.Find[int32](r.Game.Items, name) != model.None:
			fault.Help = "it is an item; name a table that drops it, from gasctl show loot"
		default:
			kinds := slices.DeleteFunc(slices.Clone(schema.Kinds), func(kind schema.Kind) bool { return kind.Noun() != noun })
			fault = r.Values.Explain(fault.Suggesting(name, names), name, kinds...)
		}
		r.faults = append(r.faults, fault)
	}
	return int32(i)
}

// action resolves an ability or an effect. A bare name that is both is the ability.
func (r *arguments) action(text string) (model.AbilityID, model.EffectID) {
	abilities, effects := model.Names(r.Game.Abilities), model.Names(r.Game.Effects)
	if name, is := strings.CutPrefix(text, "effects."); is {
		return model.None, model.EffectID(r.find("effect", name, effects))
	}
	if name, is := strings.CutPrefix(text, "abilities."); is {
		return model.AbilityID(r.find("ability", name, abilities)), model.None
	}
	i := int(r.find("ability or effect", text, slices.Concat(abilities, effects)))
	if i < len(abilities) {
		return model.AbilityID(i), model.None
	}
	return model.None, model.EffectID(i - len(abilities))
}
