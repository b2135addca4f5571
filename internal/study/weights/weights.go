// Package weights is the study of what a step in an attribute of the first attacker is worth. It
// plays a fight with and without the step, on the same rolls.
package weights

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
	"gasctl/table"
)

// Study is `simulate weights`.
var Study = &study.Definition{
	Use:   "weights {LOADOUT LOADOUT | SCENARIO} --step ATTRIBUTE=AMOUNT,...",
	Short: "Show what a little more of each attribute is worth in a fight",
	Long: "Simulate a fight with and without an increase in one base attribute of the first attacker, with the same\n" +
		"random rolls. Show how much the win rate, the time to kill, the damage and the dps change.",
	Example: "  gasctl simulate weights Sable@6 Brann@6 --step Attack=10,MaxHealth=100",
	MinArgs: 1, MaxArgs: 2, Sampled: true,
	ReadsNamed: true,
	Flags:      declareFlags, Answer: answer, Reporter: reporter{},
}

// A step is an amount to add to an attribute.
type step struct {
	attribute, text string
	amount          float64
}

func declareFlags(set *pflag.FlagSet) study.Planner {
	var steps []step
	flags.Func(set, "step", "the increases to try, one at a time: `ATTRIBUTE=AMOUNT,...`", func(text string) error {
		for pair := range strings.SplitSeq(formula.NarrowSigns(text), ",") {
			name, amount, _ := strings.Cut(pair, "=")
			x, isNumber := flags.ParseNumber(amount)
			if !isNumber {
				return errors.New("write attributes with one number each, such as Attack=10,CritChance=5%")
			}
			steps = append(steps, step{strings.TrimSpace(name), strings.TrimSpace(pair), x})
		}
		return nil
	})
	asked := fight.AddFlags(set)
	return func(_ context.Context, call *study.Call) (*study.Plan, error) {
		if len(steps) == 0 {
			return nil, study.UsageError("--step is needed, to say which attributes to increase")
		}
		fights, err := asked.Fights(call)
		if err == nil && len(fights[0].Scenario.Attackers) == 0 {
			err = gas.Errorf(gas.Conflict, "scenarios."+fights[0].Scenario.Name, "it has no attacker whose attributes could be increased")
		}
		if err != nil && call.Err() == nil { // faults in names are reported together with those of the steps
			return nil, err
		}
		var cells []study.Cell
		for _, s := range steps {
			boost := gas.Boost{Attribute: study.Find[model.AttributeID](call, "attribute", s.attribute, call.Game.Attributes), Amount: s.amount}
			if err == nil && boost.Attribute != model.None {
				call.Keep(check(fights[0], boost, s.text))
			}
			for _, plain := range fights {
				boosted := plain
				boosted.Boosts = []gas.Boost{boost}
				cells = append(cells, &cell{sample.Pair{plain, boosted}, reporter{s.attribute, s.amount, plain.Level, study.TimeUnit(call.Game)}})
			}
		}
		if call.Err() != nil {
			return nil, call.Err()
		}
		subjects := []locale.Message{fights[0].Sides().Attackers}
		return &study.Plan{Cells: cells, Charts: charts(fights[0].Level.Axis(), study.TimeUnit(call.Game)), Notes: fights[0].Notes(), Subjects: subjects}, nil
	}
}

// check refuses a step that cannot be taken, or that probably does not mean what it says.
func check(f fight.Experiment, boost gas.Boost, text string) error {
	const largestShare = 5 // an attribute above 500% is not written as a percentage
	a := &f.Game.Attributes[boost.Attribute]
	if a.IsPool() && boost.Amount > 0 {
		return study.Fault("--step", text, diag.Conflict, "%s is a pool, which cannot start above its maximum; increase %s instead", a.Name, f.Game.Attributes[a.Pool].Name)
	}
	// If the unit cannot be made, the fight reports that.
	if u, err := study.SpawnAlone(exact.NewWorld(f.Game), gas.Recruit{Loadout: f.Scenario.Attackers[0].At(f.Level.Asked)}, nil); err == nil && strings.Contains(text, "%") {
		if e, _ := u.Explain(boost.Attribute); math.Abs(e.Base) >= largestShare {
			return study.Fault("--step", text, diag.Ambiguous,
				"a step is a plain amount, so this adds %s to a %s of %s; write %[2]s=%[1]s for that amount, or %[2]s=%[4]s for that percentage of it",
				table.FormatFloat(boost.Amount), a.Name, results.Rounded(e.Base), table.FormatFloat(stats.Shorten(e.Base*boost.Amount)))
		}
	}
	return nil
}

// charts gives each metric its own pictures, because they are in different units.
func charts(level string, timeUnit results.Unit) []results.Chart {
	change := []string{"change"}
	all := []results.Chart{{Table: "weights", X: level, Y: change, Series: []string{"metric", "attribute", "step"}, Only: results.InText}}
	summary := figures(timeUnit)
	for _, c := range []results.Chart{{X: level, Series: []string{stepLabel}}, {Kind: results.Bars, X: stepLabel, Series: []string{level}}} {
		for _, metric := range fight.MainMetrics {
			c.Table, c.Y, c.Where, c.Is, c.Only = "weights", change, "metric", metric, results.InPictures
			c.Title = locale.Msg("change in {0}", summary.Column(metric).Header())
			all = append(all, c)
		}
	}
	return all
}

// figures returns a table that describes the metrics.
func figures(timeUnit results.Unit) *results.Table {
	return fight.AddSummary(new(results.Result), "", new(sample.Sums), fight.Clock{Unit: timeUnit}, locale.Message{})
}

type cell struct {
	sample.Pair
	reporter
}

func (c *cell) Solve(context.Context) (study.Experiment, error) { return c, nil }
func (c *cell) Detach(...*sample.Sums) study.Reporter           { return c.reporter }
func (c *cell) String() string                                  { return "the step " + c.Attribute + "=" + table.FormatFloat(c.Step) }

// MainFigures measures the error of each change against the figure that changes. A change near 0
// would never reach a relative error of its own.
func (c *cell) MainFigures(sums *sample.Sums) (changes []stats.Estimate) {
	plain := c.Pair[0].(fight.Experiment)
	for i, figure := range plain.MainFigures(sums.Sides[0]) {
		metric := fight.MainMetrics[i]
		if figure.Kind == stats.Exact && (metric == fight.TimeToKill || metric == fight.WinRate && plain.Unwinnable()) {
			continue // the fight itself does not wait for these
		}
		change := changeOf(sums, metric)
		if change.Value = figure.Value; figure.Kind == stats.Rate || figure.Value == 0 {
			change.Value = 1
		}
		changes = append(changes, change)
	}
	return changes
}

// changeOf is Sums.Change, except that a win rate keeps an error even if the step changed no run's outcome.
func changeOf(sums *sample.Sums, metric string) stats.Estimate {
	change, _ := sums.Change(metric)
	if metric == fight.WinRate && change.Kind != stats.Exact {
		unseen := stats.Estimate{Kind: stats.Rate, Runs: sums.Runs}.Margin(stats.Confidence)
		change.StandardError = max(change.StandardError, unseen/stats.NormalQuantile(stats.Confidence))
	}
	return change
}

// stepLabel is a hidden column with the attribute and its step: "Attack +5".
const stepLabel = "attribute and step"

type reporter struct {
	Attribute string
	Step      float64
	Level     study.Level
	TimeUnit  results.Unit
}

func (r reporter) Report(into *results.Result, sums *sample.Sums) {
	t := into.AddTable("weights", study.AttributeColumn, results.Column{Name: "step", Label: locale.Msg("step##of an attribute"), Role: results.Key}, study.MetricColumn,
		results.Column{Name: "change", Label: locale.Msg("change"), Unit: results.Change, Error: "error"},
		results.Column{Name: stepLabel, Type: table.Text, Label: study.AttributeColumn.Label, Role: results.Hidden})
	label := r.Attribute + " " + strings.Replace("+"+table.FormatFloat(r.Step), "+-", "-", 1)
	described := figures(r.TimeUnit)
	for _, metric := range fight.MainMetrics {
		figure := described.Column(metric)
		t.Add(results.Text(r.Attribute), results.Float(r.Step), results.Term(metric, figure.Header().Capitalized()), results.Estimated(changeOf(sums, metric)).In(figure.Unit), results.Text(label))
	}
	r.Level.Label(2, t.WithLabel(locale.Msg("stat weights")))
}
