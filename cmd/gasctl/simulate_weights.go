package main

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim"
	"gasctl/sim/gas"
	"gasctl/table"
)

func (a *app) weightsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "weights {LOADOUT LOADOUT | SCENARIO} --step ATTRIBUTE=AMOUNT,...",
		Short: "Show what a little more of each attribute is worth in a fight",
		Long: "Play a fight with and without a step in the first attacker's base of an attribute, on the same rolls,\n" +
			"and show how much the win rate, the time to kill, the damage and the dps change.",
		Example: "  gasctl simulate weights Sable@6 Brann@6 --step Attack=10,MaxHealth=100",
		Args:    cobra.RangeArgs(1, 2),
	}
	var steps []attributeStep
	cmd.Flags().Var(&readFlag{read: func(text string) error {
		more, err := readSteps(text)
		steps = append(steps, more...)
		return err
	}}, "step", "try each of these, as `ATTRIBUTE=AMOUNT,...`, one at a time")
	fightOf, sampling := fightFlags(cmd), samplingFlags(cmd)
	return a.studies(cmd, func(ctx context.Context, p *project.Project, args []string) (*render.Result, error) {
		if len(steps) == 0 {
			return nil, usageError(cmd, "--step is needed, to say which attributes to weigh")
		}
		given := arguments{Project: p}
		fight, err := fightOf(p, args)
		if given.keep(err); err != nil && given.err() == nil {
			return nil, err
		}
		study := sim.Weights{Fight: fight}
		for _, step := range steps {
			id := given.find("attribute", step.attribute, model.Names(p.Game.Attributes))
			boost := gas.Boost{Attribute: model.AttributeID(id), Amount: step.amount}
			if study.Steps = append(study.Steps, boost); err == nil && id != model.None {
				given.checkStep(study, boost, step.text)
			}
		}
		if err := given.err(); err != nil {
			return nil, err
		}
		// The metrics are in different units, so each is a series of its own, drawn only where something varies.
		return a.sample(ctx, study, *sampling,
			render.Chart{Kind: render.Lines, Table: "weights", X: "level", Y: []string{"change"}, Series: []string{"metric", "attribute", "step"}, Each: "metric", Step: "step"},
			render.Chart{Kind: render.Bars, Table: "weights", X: "attribute", Y: []string{"change"}, Series: []string{"level", "step"}, Each: "metric", Step: "step"})
	})
}

type attributeStep struct {
	attribute string
	amount    float64
	text      string
}

// checkStep lays what is wrong with a step at the flag.
func (r *arguments) checkStep(study sim.Weights, step gas.Boost, text string) {
	const greatestShare = 5 // an attribute above 500% is not written as a percentage
	fail := func(code diag.Code, format string, args ...any) {
		r.faults = append(r.faults, diag.New(diag.InText("--step", text), code, format, args...).Inside(text, 0, len(text)))
	}
	name := r.Game.Attributes[step.Attribute].Name
	if fault := study.Refuses(step); fault != "" {
		fail(diag.Conflict, "%s %s", name, fault)
	} else if !strings.Contains(text, "%") {
		return
	} else if base := study.Base(step.Attribute); math.Abs(base) >= greatestShare {
		fail(diag.Ambiguous, "a step is added as it is, so this adds %s to a %s of %s; write %[2]s=%[1]s for that, or %[2]s=%[4]s for that share of it",
			table.FormatFloat(step.Amount), name, render.Rounded(base), table.FormatFloat(sim.Tidy(base*step.Amount)))
	}
}

func readSteps(text string) (steps []attributeStep, _ error) {
	for pair := range strings.SplitSeq(formula.NarrowSigns(text), ",") {
		name, amount, _ := strings.Cut(pair, "=")
		numbers, err := sim.ParseList(amount)
		if err != nil || len(numbers) != 1 {
			return nil, errors.New("it takes attributes with one number each, such as Attack=10,CritChance=5%")
		}
		steps = append(steps, attributeStep{strings.TrimSpace(name), numbers[0], strings.TrimSpace(pair)})
	}
	return steps, nil
}
