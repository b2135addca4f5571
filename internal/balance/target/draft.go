package target

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/sim/stats"
	"gasctl/table"
)

type planner struct {
	values *loader.Project
	report *diag.List
	drafts map[string]*draft
	world  *gas.World // made when a bound first needs it
}

// A draft is a Plan that is being made.
type draft struct {
	*planner
	Plan
	listed []int32 // the levels that the target names itself
	faulty bool
}

func (d *draft) fail(fault diag.Diagnostic) {
	d.faulty = true
	d.report.Add(fault)
}

// failAt reports at a value what a study has refused.
func (d *draft) failAt(n *value.Node, err error) {
	fault := diag.New(n.Pos, diag.OutOfRange, "%v", err)
	if own, is := errors.AsType[diag.Diagnostic](err); is {
		if fault = own; own.Pos.File() == "" {
			fault.Pos = n.Pos
		}
	} else if runtime, is := errors.AsType[*gas.Error](err); is {
		fault.Code = diag.Code(runtime.Code)
	}
	d.fail(fault)
}

// resolve does the part that needs no other target.
func (d *draft) resolve() {
	var err error
	if levels := d.Written.Get("levels"); len(levels.Texts()) > 0 {
		if d.listed, err = flags.ParseLevels(strings.Join(levels.Texts(), ",")); err != nil {
			d.fail(diag.New(levels.Pos, diag.WrongType, "the levels cannot be read: %v", err))
		}
	}
	outline, err := d.outline(0)
	if err != nil {
		d.failAt(d.Written.Get(d.Study), err)
	} else if d.resolveTable(outline); d.shape != nil {
		d.resolvePicks()
		d.resolveMetrics(outline)
	}
}

// finish adds the base, the levels and the bounds, and reports whether the plan has no faults.
func (d *draft) finish() bool {
	if d.faulty {
		return false
	}
	levels := d.Written.Get("levels")
	if d.RelativeTo != "" {
		base := d.drafts[d.RelativeTo]
		if base == nil || base.shape == nil {
			return false
		}
		d.resolveBase(base)
		if levels == nil {
			levels = d.Written.Get("relative_to")
		}
	}
	if levels == nil {
		levels = d.Written
	}
	d.Levels = d.levels()
	for _, q := range d.Queries() {
		if d.Levels[0] != 0 && (q == d.Base || levels != d.Written) { // a unit has all of its own levels
			if _, err := q.outline(slices.Max(d.Levels)); err != nil {
				d.failAt(levels, err)
			}
		}
	}
	d.checkLevelsMove(levels)
	if d.evalBounds(); !d.faulty {
		d.checkRowsCanOccur()
	}
	return !d.faulty
}

// checkLevelsMove refuses levels that would label rows but never be played.
func (d *draft) checkLevelsMove(levels *value.Node) {
	moves := func(q *Query) bool { return !study.AllFixed(q.LineUp()) }
	if len(d.listed) > 0 && !slices.ContainsFunc(d.Queries(), moves) && !slices.Equal(d.Levels, []int32{d.Level(0)}) {
		d.fail(diag.New(levels.Pos, diag.Conflict, "these levels would never be used, because every loadout has its own @level").
			WithHelp("remove the @level from the loadouts whose level should change, or remove `levels`"))
	}
}

// checkRowsCanOccur refuses a target that would pass only because what it picks cannot happen. Bounds
// of 0 say just that, and bounds above 0 fail by themselves.
func (d *draft) checkRowsCanOccur() {
	all := slices.Concat(d.Bounds...)
	if d.study.CanOccur == nil || slices.ContainsFunc(all, func(b results.Range) bool { return b.Min > 0 }) ||
		!slices.ContainsFunc(all, func(b results.Range) bool { return b.Max > 0 }) {
		return
	}
	if err := d.study.CanOccur(&d.Question); err != nil {
		d.failAt(d.Written.Get("where"), err)
	}
}

func (d *draft) levels() []int32 {
	for from := d; from != nil; from = d.drafts[from.RelativeTo] {
		if len(from.listed) > 0 {
			return slices.Compact(slices.Sorted(slices.Values(from.listed)))
		}
	}
	if d.study.Levels != nil {
		if levels, err := d.study.Levels(&d.Question); err != nil {
			d.failAt(d.Written.Get(d.Study), err)
		} else if levels != nil {
			return levels
		}
	}
	return []int32{0}
}

func (d *draft) evalBounds() {
	d.Bounds = make([][]results.Range, len(d.Levels))
	for metric, e := range d.Expect {
		written := d.Written.Get("expect").Get(e.Metric)
		d.Places = append(d.Places, written.Pos)
		low, high := d.link(e.Min, math.Inf(-1)), d.link(e.Max, math.Inf(1))
		for i, level := range d.Levels {
			in := &gas.Inputs{Level: gas.Given(float64(d.Level(level)))}
			least, lowErr := low(in)
			most, highErr := high(in)
			if lowErr != nil || highErr != nil {
				d.failAt(written, &study.RunError{Err: cmp.Or(lowErr, highErr), Level: d.Level(level)})
				break
			}
			if least > most && !stats.NearlyEqual(least, most) {
				d.fail(diag.New(written.Pos, diag.OutOfRange, "nothing can meet the bounds on %s: at level %d the minimum, %s, is above the maximum, %s",
					e.Metric, d.Level(level), table.FormatFloat(least), table.FormatFloat(most)))
				break
			}
			// A formula may climb a little past 100%, but a bound this high has lost its percent sign.
			if d.IsProbability(metric) && (least >= 2 || most >= 2 && e.Max != nil) {
				d.fail(diag.New(written.Pos, diag.OutOfRange, "%s is between 0 and 1, but its bounds are far above 1", e.Metric).
					WithHelp("for a percentage, add a %% sign: 45%%..55%%"))
				break
			}
			d.Bounds[i] = append(d.Bounds[i], results.Range{Min: stats.Shorten(least), Max: stats.Shorten(most)})
		}
	}
}

func (d *draft) link(f *formula.Formula, absent float64) func(*gas.Inputs) (float64, error) {
	bound, constant := absent, true
	if f != nil {
		bound, constant = f.Constant()
	}
	if constant {
		return func(*gas.Inputs) (float64, error) { return bound, nil }
	}
	if d.world == nil {
		d.world = gas.NewWorld(d.Game)
	}
	return d.world.Link(f).Eval
}
