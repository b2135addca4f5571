package argument

import (
	"errors"
	"math"
	"strings"

	"gasctl/diag"
	"gasctl/internal/render"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A WeightStep is an amount to add to an attribute.
type WeightStep struct {
	attribute string
	amount    float64
	text      string
}

// Weights resolves the steps of a fight. It judges their sizes only if nothing is at fault so far.
func (r *Resolver) Weights(fight sim.Fight, steps []WeightStep) sim.Weights {
	study, sound := sim.Weights{Fight: fight}, r.Err() == nil
	for _, step := range steps {
		id := r.Find("attribute", step.attribute, model.Names(r.Game.Attributes))
		boost := gas.Boost{Attribute: model.AttributeID(id), Amount: step.amount}
		if study.Steps = append(study.Steps, boost); sound && id != model.None {
			r.checkStep(study, boost, step.text)
		}
	}
	return study
}

// checkStep lays what is wrong with a step at the flag.
func (r *Resolver) checkStep(study sim.Weights, step gas.Boost, text string) {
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

// ReadWeightSteps reads Attack=10,CritChance=5%.
func ReadWeightSteps(text string) (steps []WeightStep, _ error) {
	for pair := range strings.SplitSeq(formula.NarrowSigns(text), ",") {
		name, amount, _ := strings.Cut(pair, "=")
		numbers, err := sim.ParseList(amount)
		if err != nil || len(numbers) != 1 {
			return nil, errors.New("it takes attributes with one number each, such as Attack=10,CritChance=5%")
		}
		steps = append(steps, WeightStep{strings.TrimSpace(name), numbers[0], strings.TrimSpace(pair)})
	}
	return steps, nil
}
