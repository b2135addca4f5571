// Package measure joins a target to its study.
//
// A Question is a study on one game, with the table, rows and columns that a target reads. A Probe
// is a Question at one level, and gives Figures. A Plan is a target's Question with its levels and
// its bounds; making one plays nothing, so it is part of every validation.
package measure

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A Plan is a target that is ready to be checked.
type Plan struct {
	Question
	Base   *Question  // what its figures are divided by, or nil
	Levels []int32    // one 0 if the study takes its own
	Bounds [][]Bounds // by level, and then by metric
	Places []diag.Pos // of the bounds, by metric
}

// Questions are its own, and then that of its base if it has one.
func (p *Plan) Questions() []*Question {
	if p.Base == nil {
		return []*Question{&p.Question}
	}
	return []*Question{&p.Question, p.Base}
}

// chances are the columns that hold a rate or a probability.
var chances = []string{"win_rate", "loss_rate", "draw_rate", "timeout_rate", "death_rate", "probability"}

// IsChance reports whether a metric, by its index, is a rate or a probability.
func (p *Plan) IsChance(metric int) bool {
	return p.Base == nil && p.Target.Study != model.UnitStudy && slices.Contains(chances, p.Metrics[metric])
}

// Bounds include their ends. An end that is not given is infinite.
type Bounds struct{ Min, Max float64 }

// Plans makes the plans of a game's targets, and leaves out those in which it finds faults.
func Plans(game *model.Game, targets []model.Target, values *loader.Project, report *diag.List) []*Plan {
	all := planner{game: game, report: report, drafts: map[string]*draft{}}
	for _, t := range targets {
		d := &draft{planner: &all, written: values.Asset(schema.Targets, t.Name).Value}
		d.Question = Question{Game: game, Target: t}
		all.drafts[t.Name] = d
		d.resolve()
	}
	var plans []*Plan
	for _, t := range targets {
		if d := all.drafts[t.Name]; d.finish() {
			plans = append(plans, &d.Plan)
		}
	}
	return plans
}

type planner struct {
	game   *model.Game
	report *diag.List
	drafts map[string]*draft
	world  *gas.World // made when a bound first needs it
}

// A draft is a Plan in the making.
type draft struct {
	*planner
	Plan
	written *value.Node
	listed  []int32      // the levels that it names itself
	shape   *table.Table // the columns of its table; nil if that is not known
	faulty  bool
}

func (d *draft) fail(fault diag.Diagnostic) {
	d.faulty = true
	d.report.Add(fault)
}

// failAt reports what a study has refused.
func (d *draft) failAt(n *value.Node, err error) {
	code := diag.OutOfRange
	if fault, ok := errors.AsType[*gas.Error](err); ok {
		code = diag.Code(fault.Code)
	}
	d.fail(diag.New(n.Pos, code, "%v", err))
}

// resolve does what needs no other target.
func (d *draft) resolve() {
	var err error
	if d.Target.Levels != "" {
		if d.listed, err = sim.ParseLevels(d.Target.Levels); err != nil {
			d.fail(diag.New(d.written.Get("levels").Pos, diag.WrongType, "the levels cannot be read: %v", err))
		}
	}
	tables, err := d.outline(nil)
	if err != nil {
		d.failAt(d.written.Get(d.Target.Study.Words()[d.Target.Study]), err)
	} else if d.resolveTable(tables); d.shape != nil {
		d.resolvePicks()
		d.resolveMetrics(tables)
	}
}

// finish settles the levels, the base and the bounds, and reports whether the plan is sound.
func (d *draft) finish() bool {
	if d.faulty {
		return false
	}
	levels := d.written.Get("levels")
	if d.Target.RelativeTo != "" {
		base := d.drafts[d.Target.RelativeTo]
		if base == nil || base.shape == nil {
			return false
		}
		d.resolveBase(base)
		if levels == nil {
			levels = d.written.Get("relative_to")
		}
	}
	if levels == nil {
		levels = d.written
	}
	d.Levels = d.levels()
	for _, q := range d.Questions() {
		if d.Levels[0] != 0 && (q == d.Base || levels != d.written) { // a unit has all of its own levels
			if _, err := q.outline([]int32{slices.Max(d.Levels)}); err != nil {
				d.failAt(levels, err)
			}
		}
	}
	d.checkLevelsMove(levels)
	if d.workOutBounds(); !d.faulty {
		d.checkRowCanOccur()
	}
	return !d.faulty
}

// checkLevelsMove refuses levels that would head rows and never be played.
func (d *draft) checkLevelsMove(levels *value.Node) {
	moves := func(q *Question) bool {
		return len(q.lineUp()) == 0 || slices.ContainsFunc(q.lineUp(), func(l model.Loadout) bool { return l.Level == 0 })
	}
	if len(d.listed) > 0 && !slices.ContainsFunc(d.Questions(), moves) && !slices.Equal(d.Levels, []int32{d.Level(0)}) {
		d.fail(diag.New(levels.Pos, diag.Conflict, "these levels would never be played, since every loadout has an @level of its own").
			WithHelp("take the @level off the loadouts that are to vary, or take the levels out"))
	}
}

func (d *draft) levels() []int32 {
	for from := d; from != nil; from = d.drafts[from.Target.RelativeTo] {
		if len(from.listed) > 0 {
			return slices.Compact(slices.Sorted(slices.Values(from.listed)))
		}
	}
	if d.Target.Study != model.UnitStudy || d.Target.Loadouts[0].Level != 0 {
		return []int32{0}
	}
	top := d.game.MaxLevel(d.Target.Loadouts[0].Unit)
	if top > sim.MaxCells {
		d.fail(diag.New(d.written.Get("unit").Pos, diag.Limit, "the unit has more than the limit of %d levels to check", sim.MaxCells).WithHelp("name some in `levels`"))
		top = 1
	}
	levels := make([]int32, max(top, 1))
	for i := range levels {
		levels[i] = int32(i + 1)
	}
	return levels
}

func (d *draft) workOutBounds() {
	d.Bounds = make([][]Bounds, len(d.Levels))
	for metric, e := range d.Target.Expect {
		written := d.written.Get("expect").Get(e.Metric)
		d.Places = append(d.Places, written.Pos)
		low, high := d.link(e.Min, math.Inf(-1)), d.link(e.Max, math.Inf(1))
		for i, level := range d.Levels {
			in := &gas.Inputs{Level: gas.Given(float64(d.Level(level)))}
			least, lowErr := low(in)
			most, highErr := high(in)
			if lowErr != nil || highErr != nil {
				d.failAt(written, &sim.RunError{Err: cmp.Or(lowErr, highErr), Level: d.Level(level)})
				break
			}
			if least > most && !sim.Alike(least, most) {
				d.fail(diag.New(written.Pos, diag.OutOfRange, "nothing can meet the bounds on %s: at level %d they run from %s down to %s",
					e.Metric, d.Level(level), table.FormatFloat(least), table.FormatFloat(most)))
				break
			}
			// A formula may well climb past 100%, but such a bound has lost its sign, and a `max` would always be met.
			if d.IsChance(metric) && (least >= 2 || most >= 2 && e.Max != nil) {
				d.fail(diag.New(written.Pos, diag.OutOfRange, "%s lies between 0 and 1, and its bounds reach far above that", e.Metric).
					WithHelp("for a percentage, write its sign: 45%%..55%%"))
				break
			}
			d.Bounds[i] = append(d.Bounds[i], Bounds{sim.Tidy(least), sim.Tidy(most)})
		}
	}
}

func (p *planner) link(f *formula.Formula, absent float64) func(*gas.Inputs) (float64, error) {
	value, constant := absent, true
	if f != nil {
		value, constant = f.Constant()
	}
	if constant {
		return func(*gas.Inputs) (float64, error) { return value, nil }
	}
	if p.world == nil {
		p.world = gas.NewWorld(p.game)
	}
	return p.world.Link(f).Eval
}
