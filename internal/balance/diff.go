package balance

import (
	"context"
	"slices"
	"sync"

	"gasctl/diag"
	"gasctl/internal/balance/target"
	"gasctl/internal/locale"
	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/sim/sample"
	"gasctl/table"
	"gasctl/validate"
)

// A Comparison is what has changed since a version, and what that does.
type Comparison struct {
	Changes  *table.Table
	Outcomes []Outcome

	// PlaysAll gives figures and verdicts to the targets and scenarios that no change reaches too.
	PlaysAll bool

	compatibility *table.Table
	refusals      int // its rows, without those that could not be checked
	since         locale.Message
	notes         []locale.Message
	isReached     func(*target.Plan) bool // whether the changes can act on its figures

	before, after *project.Project // the earlier is nil if it cannot be played
	played        bool
	hasErrors     bool // the earlier version has some
}

// Diff lists what has changed in a project since an earlier version.
func Diff(earlier Version, after *project.Project) *Comparison {
	c := &Comparison{since: earlier.Name, after: after, compatibility: newCompatibility()}
	values := new(loader.Project)
	if earlier.Folder == nil {
		c.notes = append(c.notes, locale.Msg("{0} has no {1} in this folder, so everything is new.", c.since, loader.SettingsFile))
	} else if p, found := earlier.Folder.Check(nil); p != nil {
		c.before, values = p, p.Values
	} else {
		first := found[slices.IndexFunc(found, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })]
		values, c.hasErrors = earlier.Folder.Values(), true
		c.notes = append(c.notes, locale.Msg("{0} has {1}, so it has no outcomes, and the parts that cannot be read are not compared. The first is {2}: {3}",
			c.since, locale.Plural(found.Count(diag.Error), "{0} error", "{0} errors"), first.Pos, first.Message))
	}
	var changedRows map[string]bool
	c.Changes, changedRows = changesOf(values, after.Values)
	reach := sync.OnceValue(func() validate.Reach { return validate.ReachOf(&c.before.Result, &after.Result, changedRows) })
	c.isReached = func(plan *target.Plan) bool { return c.before == nil || reaches(reach(), plan) }
	return c
}

// Play finds the outcomes. Both versions are asked the questions of the project's targets and
// scenarios, on the same rolls. With s.Runs at 0, each level is played until its outcomes are clear.
func (c *Comparison) Play(ctx context.Context, s sample.Options) (err error) {
	if c.Outcomes, err = c.outcomes(ctx, s); err != nil {
		return err
	}
	c.played, c.notes = true, append(c.notes, RollNotes(c.after, nil)...)
	noted, unplayed := map[string]bool{}, map[string]bool{}
	for i := range c.Outcomes {
		o := &c.Outcomes[i]
		if o.unplayed {
			unplayed[o.Name] = true
		}
		if o.beforeErr != nil && !noted[o.Name] {
			noted[o.Name] = true
			c.notes = append(c.notes, locale.Msg("{0} cannot be calculated for {1}: {2}", o.title, c.since, o.beforeErr))
		}
		if o.timeouts > 0 && !noted[o.Name+"."+o.Metric] {
			noted[o.Name+"."+o.Metric] = true
			c.notes = append(c.notes, o.timeoutNote(o.timeouts))
		}
	}
	if len(unplayed) > 0 {
		c.notes = append(c.notes, locale.Plural(len(unplayed), "{0} target or scenario uses nothing that has changed, so it was not played. To play it, add --all.",
			"{0} targets and scenarios use nothing that has changed, so they were not played. To play them, add --all."))
	}
	return nil
}
