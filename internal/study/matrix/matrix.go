// Package matrix is the study that plays each attacker against each defender.
package matrix

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/pflag"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
	"gasctl/table"
)

// Study is `simulate matrix`.
var Study = &study.Definition{
	Use:   "matrix [LOADOUT...] [--vs LOADOUT...]",
	Short: "Simulate a fight between every pair of loadouts",
	Long: "Simulate each attacker against each defender. If you name no loadouts, all units are attackers. Without\n" +
		"--vs, the attackers are also the defenders. A tag in place of a unit means all the units that have it.\n" +
		"Loadouts that are joined by commas fight as a team.",
	Example: "  gasctl simulate matrix Pyra Brann Sable Wren --levels 6\n  gasctl simulate matrix Pyra@6 Sable@6 --vs Brann@6 Footman\n" +
		"  gasctl simulate matrix tags.Role@6 --table ranking\n  gasctl simulate matrix tags.Role@6 --predictor \"MaxHealth + 10 * Attack\"",
	MaxArgs: study.Unlimited, Sampled: true,
	ReadsNamed: true,
	Candidates: map[string]schema.Kind{"": schema.Units},
	Flags:      declareFlags, Summarize: summarize, Answer: answer, Reporter: reporter{}, Form: form,
}

func summarize(r *results.Result) {
	addRanking(r)
	addPredictor(r)
}

func declareFlags(set *pflag.FlagSet) study.Planner {
	var levels []int32
	var duration float64
	versus := flags.AddRest(set, "vs", "the defenders: this `LOADOUT`, and all that follow it")
	flags.Levels(set, &levels)
	flags.Number(set, &duration, "duration", flags.NotNegative, "end each fight after this many `SECONDS`, or this much time in a turn-based game (default 300)")
	rating := set.String("predictor", "", "check whether this attribute or `FORMULA` of a unit predicts the winner")
	return func(_ context.Context, call *study.Call) (_ *study.Plan, err error) {
		attackers := teamsOf(call, call.Args)
		defenders, duration := attackers, duration
		if !set.Changed("duration") {
			duration = call.Game.FightDuration()
		}
		if set.Changed("vs") {
			defenders = teamsOf(call, versus.GetSlice())
		}
		all := slices.Concat(slices.Concat(attackers, defenders)...)
		if _, err := call.Levels(levels, all...); err != nil {
			return nil, err
		}
		switch fights := len(attackers) * len(defenders) * max(1, len(levels)); {
		case fights == 0:
			return nil, study.UsageError("the game has no units")
		case fights > study.MaxCells:
			return nil, gas.Errorf(gas.Limit, "", "this matrix has %d fights, which is more than the limit of %d; name fewer loadouts or levels", fights, study.MaxCells)
		}
		// All rows have the same columns, so if one needs other_level, all get it.
		other := len(levels) > 0 && slices.ContainsFunc(attackers, func(team []model.Loadout) bool { return team[0].Level != 0 })
		plan := &study.Plan{Notes: study.RollNotes(call.Game, all...), Charts: []results.Chart{{
			Kind: results.Heat, Table: "matrix", X: "defender", Y: []string{fight.WinRate, fight.TimeToKill},
			Series: []string{study.Level{Other: other}.Axis(), "attacker"}, ReplacesRows: true,
		}}}
		var rater *predictor
		if set.Changed("predictor") {
			if rater, err = newPredictor(call.Game, *rating); err != nil {
				return nil, err
			}
			plan.Charts = append(plan.Charts, predictorChart(study.Level{Other: other}.Axis()))
		}
		for _, attacker := range attackers {
			for _, defender := range defenders {
				fights, _ := fight.AtLevels(call.Game, &model.Scenario{Duration: duration, Attackers: attacker, Defenders: defender}, levels) // the levels were checked above
				for _, f := range fights {
					f.Level.Other = other
					ratings, err := rater.ratings(f)
					if err != nil {
						return nil, err
					}
					plan.Cells = append(plan.Cells, &cell{f, reporter{nameOf(call.Game, attacker), nameOf(call.Game, defender), f.Level, study.TimeUnit(call.Game), ratings}})
				}
			}
		}
		return plan, nil
	}
}

// teamsOf resolves teams, each once. A tag stands for every unit that has it, and no text at all for every unit.
func teamsOf(call *study.Call, texts []string) (teams [][]model.Loadout) {
	if len(texts) == 0 {
		texts = model.Names(call.Game.Units)
	}
	seen := map[string]bool{}
	for _, given := range texts {
		for _, text := range expandTags(call, given) {
			if seen[text] {
				continue
			}
			team := call.Team(text)
			if slices.ContainsFunc(team, func(l model.Loadout) bool { return l.Text == "" }) {
				break // it has a fault, which the tag's other units would mostly repeat
			}
			seen[text], teams = true, append(teams, team)
		}
	}
	return teams
}

// expandTags lists the teams that the tags of one stand for, in every combination.
func expandTags(call *study.Call, text string) []string {
	members := model.SplitTeam(text)
	teams := expandTag(call, members[0])
	for _, member := range members[1:] {
		choices, shorter := expandTag(call, member), teams
		if len(shorter)*len(choices) > study.MaxCells {
			call.Keep(study.Fault("argument", text, diag.Limit, "this makes more than the limit of %d teams", study.MaxCells))
			return nil
		}
		teams = nil
		for _, team := range shorter {
			for _, choice := range choices {
				teams = append(teams, team+","+choice)
			}
		}
	}
	return teams
}

// nameOf names a team as it was written, and titles it with the titles of its units.
func nameOf(game *model.Game, team []model.Loadout) results.Cell {
	var names []results.Cell
	for _, l := range team {
		names = append(names, study.LoadoutName(game, l))
	}
	return study.JoinNames(names, ",")
}

// expandTag puts each unit that has a tag in its place: Hero@6 gives Pyra@6 and Sable@6. A bare name
// that is both a tag and a unit is the unit.
func expandTag(call *study.Call, text string) (loadouts []string) {
	name, rest, isTag := study.CutTag(call.Game, text, call.Game.Units)
	if !isTag {
		return []string{text}
	}
	tag := model.Find[model.TagID](call.Game.Tags, name)
	if tag == model.None {
		call.Unknown("tag", name, model.Names(call.Game.Tags))
		return nil
	}
	for i := range call.Game.Units {
		if unit := &call.Game.Units[i]; call.Game.AnyTagMatches(unit.Tags, []model.TagID{tag}) {
			loadouts = append(loadouts, unit.Name+rest)
		}
	}
	if loadouts == nil {
		call.Keep(diag.New(diag.InText("argument", text), diag.UnknownName, "no unit has the tag %q in its `tags`", name).Inside(text, 0, len(text)-len(rest)))
	}
	return loadouts
}

type cell struct {
	fight fight.Experiment
	reporter
}

func (c *cell) Solve(context.Context) (study.Experiment, error) { return c.fight, nil }
func (c *cell) Detach(...*sample.Sums) study.Reporter           { return c.reporter }
func (c *cell) String() string                                  { return c.Attacker.Value.Text + " against " + c.Defender.Value.Text }

type reporter struct {
	Attacker, Defender results.Cell
	Level              study.Level
	TimeUnit           results.Unit
	Ratings            []float64 // of the attacker and the defender; nil without --predictor
}

func (r reporter) Report(into *results.Result, sums *sample.Sums) {
	t := fight.AddSummary(into, "matrix", sums, fight.Clock{Duration: math.Inf(1), Unit: r.TimeUnit}, locale.Message{}).WithLabel(locale.Msg("all fights"))
	r.Level.Label(0, t)
	t.Insert(0, results.Names("defender", schema.Units).WithLabel(locale.Msg("defender")), r.Defender)
	t.Insert(0, results.Names("attacker", schema.Units).WithLabel(locale.Msg("attacker")), r.Attacker)
	if len(r.Ratings) == 2 {
		addRatings(t, r.Ratings[0], r.Ratings[1])
	}
}

// A standing sums up one attacker's rows at one level and one point of a sweep.
type standing struct {
	keys         []results.Cell
	round        int // how many standings of the same attacker came before it
	fights       float64
	rate, margin float64 // sums
}

// addRanking adds the table `ranking`: each attacker's mean win rate at each level, the best first.
//
// All fights are played on the same rolls, so their errors are correlated. The error of the mean is
// therefore the mean of the errors.
func addRanking(r *results.Result) {
	matrix := r.Table("matrix")
	if matrix == nil || matrix.Column("attacker") == nil || matrix.Column(fight.WinRate) == nil { // a shard file may hold any tables
		return
	}
	attackers, rates := matrix.Column("attacker"), matrix.Column(fight.WinRate)
	keys := slices.DeleteFunc(slices.Clone(matrix.Columns), func(c *results.Column) bool { return c.Role != results.Key || c.Name == "defender" })

	var standings []*standing
	byKeys, rounds := map[string]*standing{}, map[string]int{}
	for row := range matrix.Len() {
		cells := cellsOf(keys, row)
		s := byKeys[fmt.Sprintf("%q", cells)]
		if s == nil {
			attacker := attackers.Cell(row).String()
			s = &standing{keys: cells, round: rounds[attacker]}
			standings, byKeys[fmt.Sprintf("%q", cells)], rounds[attacker] = append(standings, s), s, s.round+1
		}
		s.fights, s.rate, s.margin = s.fights+1, s.rate+rates.Cell(row).Value.Float, s.margin+rates.Cell(row).Error.Float
	}
	mean := func(s *standing) float64 { return stats.Shorten(s.rate / s.fights) }
	slices.SortStableFunc(standings, func(a, b *standing) int { return cmp.Or(cmp.Compare(a.round, b.round), cmp.Compare(mean(b), mean(a))) })

	ranking := (&results.Table{Name: "ranking", Columns: append(keys, rates)}).Head(0)
	ranking.Label, ranking.Columns[len(keys)].Label = locale.Msg("ranking"), locale.Msg("mean win rate")
	for _, s := range standings {
		ranking.Add(append(s.keys, results.Cell{Value: table.FloatOf(mean(s)), Error: table.FloatOf(s.margin / s.fights)})...)
	}
	r.Tables = append(r.Tables, ranking)
}
