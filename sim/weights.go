package sim

import (
	"context"
	"fmt"
	"slices"

	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/table"
)

// Weights asks what each of some steps in an attribute of the first attacker is worth in a fight.
// The fight is played with and without the step, on the same rolls. Its table is weights.
type Weights struct {
	Fight Fight
	Steps []gas.Boost
}

// stepMetrics are the figures that a step is judged by.
var stepMetrics = []string{rateNames[0], timeToKillName, damageName, dpsName}

// Cells makes Weights a Study.
func (w Weights) Cells() ([]Cell, error) {
	f := &w.Fight
	if len(f.Scenario.Attackers) == 0 {
		return nil, gas.Errorf(gas.Conflict, "scenarios."+f.Scenario.Name, "it has no attacker to give the steps to")
	}
	if err := checkLevels(f.Game, f.Levels, f.Scenario.LineUp()...); err != nil {
		return nil, err
	}
	var cells []Cell
	for _, step := range w.Steps {
		if fault := w.Refuses(step); fault != "" {
			return nil, gas.Errorf(gas.Conflict, "attributes."+f.Game.Attributes[step.Attribute].Name, "it %s", fault)
		}
		stepped := *f
		stepped.Boosts = append(slices.Clip(f.Boosts), step)
		for _, level := range orUnset(f.Levels) {
			plain := &fightCell{f, level}
			cells = append(cells, &stepCell{Pair{plain, &fightCell{&stepped, level}}, Legend{
				Of: OfWeights, Level: plain.firstLevel(), OtherLevel: otherLevel(f, level),
				Attribute: f.Game.Attributes[step.Attribute].Name, Step: step.Amount,
			}})
		}
	}
	return cells, nil
}

// Refuses says what keeps an attribute from taking a step, as the rest of a sentence about it, or "".
func (w Weights) Refuses(step gas.Boost) string {
	attributes := w.Fight.Game.Attributes
	if attribute := &attributes[step.Attribute]; attribute.IsPool() && step.Amount > 0 {
		return "is a pool, which cannot start above its maximum; step " + attributes[attribute.Pool].Name + " instead"
	}
	return ""
}

// Base is what a step is added to at the first of the levels, or 0 if that cannot be worked out.
func (w Weights) Base(id model.AttributeID) float64 {
	f := &w.Fight
	if len(f.Scenario.Attackers) == 0 {
		return 0
	}
	u, err := spawnAlone(exact.NewWorld(f.Game), gas.Recruit{Loadout: f.Scenario.Attackers[0].At(orUnset(f.Levels)[0])}, nil)
	if err != nil {
		return 0
	}
	e, _ := u.Explain(id)
	return e.Base
}

type stepCell struct {
	Pair
	about Legend
}

func (c *stepCell) Solve(context.Context) (bool, error) { return false, nil }

func (c *stepCell) legend(...*Sums) *Legend { return &c.about }

func (c *stepCell) Report(into *Result, sums *Sums) { c.about.report(into, sums) }

func (c *stepCell) subject() string {
	return fmt.Sprintf("the step %s=%s", c.about.Attribute, show(c.about.Step))
}

// mainFigures measure the error of each change by the figure that it changes, since a share of a
// change that is near 0 would never be reached.
func (c *stepCell) mainFigures(sums *Sums) []Estimate {
	figures := c.Before.mainFigures(sums.Side(0))
	for i, name := range []string{rateNames[0], damageName, dpsName, timeToKillName}[:len(figures)] {
		size := figures[i].Value
		if figures[i].Kind == Rate || size == 0 {
			size = 1
		}
		figures[i] = stepChange(sums, name)
		figures[i].Value = size
	}
	return figures
}

// stepChange is Sums.Change, but a win rate that the step has turned in no run is not thereby known to stay.
func stepChange(sums *Sums, metric string) Estimate {
	change, _ := sums.Change(metric)
	if metric == rateNames[0] && change.Kind != Exact {
		unseen := Estimate{Kind: Rate, Runs: sums.Runs}.Margin(Confidence)
		change.StandardError = max(change.StandardError, unseen/normalBound(Confidence))
	}
	return change
}

func (l *Legend) reportWeights(into *Result, sums *Sums) {
	rows := into.sheet("weights", []*table.Column{
		textColumn("attribute"), numberColumn("step"), wholeColumn("level"), textColumn("metric"), numberColumn("change"), numberColumn("error"),
	})
	for _, metric := range stepMetrics {
		change := stepChange(sums, metric)
		rows.add([]table.Value{
			table.TextOf(l.Attribute), table.FloatOf(l.Step), table.IntOf(l.Level), table.TextOf(metric),
			table.FloatOf(change.Value), table.FloatOf(change.Margin(Confidence)),
		})
	}
}
