package balance

import (
	"context"
	"maps"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/sim/sample"
	"gasctl/table"
)

// A Comparison is what has changed since a version, and what that does.
type Comparison struct {
	Changes  *table.Table
	Outcomes []Outcome

	compatibility *table.Table
	since         locale.Message
	notes         []locale.Message
	touched       map[string]bool // the paths of the assets that have changed, and "" if a setting has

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
	c.Changes, c.touched = changesOf(values, after.Values)
	return c
}

// Play finds the outcomes. Both versions are asked the questions of the project's targets and
// scenarios, on the same rolls.
func (c *Comparison) Play(ctx context.Context, s sample.Options) (err error) {
	if c.Outcomes, err = c.outcomes(ctx, s); err != nil {
		return err
	}
	c.played, c.notes = true, append(c.notes, RollNotes(c.after, nil)...)
	noted := map[string]bool{}
	for i := range c.Outcomes {
		if o := &c.Outcomes[i]; o.beforeErr != nil && !noted[o.Name] {
			noted[o.Name] = true
			c.notes = append(c.notes, locale.Msg("{0} cannot be calculated for {1}: {2}", o.title, c.since, o.beforeErr))
		}
		if o := &c.Outcomes[i]; o.timeouts > 0 && !noted[o.Name+"."+o.Metric] {
			noted[o.Name+"."+o.Metric] = true
			c.notes = append(c.notes, o.timeoutNote(o.timeouts))
		}
	}
	return nil
}

// localKinds are those whose assets act only where something names them. An attribute, a profile or a
// setting can act on a fight that never mentions it.
var localKinds = []schema.Kind{
	schema.Curves, schema.Magnitudes, schema.Effects, schema.Abilities, schema.Units, schema.Items, schema.Affixes,
	schema.Loot, schema.Counters, schema.Tables, schema.Scenarios, schema.Activities, schema.Players, schema.Targets,
}

// affected returns a function that reports whether any change can affect the asset at a path.
func (c *Comparison) affected() func(path string) bool {
	users := map[string][]string{}
	c.after.Uses(func(user *loader.Asset, used []*loader.Asset) {
		for _, other := range used {
			path := assetPath(other.Kind, other.Name)
			users[path] = append(users[path], assetPath(user.Kind, user.Name))
		}
	})
	reached := map[string]bool{}
	for _, path := range graph.Reachable(slices.Collect(maps.Keys(c.touched)), func(path string) []string { return users[path] }) {
		if kind, _, _ := strings.Cut(path, "."); !slices.Contains(localKinds, schema.Kind(kind)) {
			return func(string) bool { return true }
		}
		reached[path] = true
	}
	return func(path string) bool { return reached[path] }
}
