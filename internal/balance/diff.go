package balance

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
	"gasctl/internal/results"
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
	since         string
	notes         []string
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
		c.notes = append(c.notes, fmt.Sprintf("%s has no %s in this folder, so all is new.", earlier.Name, loader.SettingsFile))
	} else if p, found := earlier.Folder.Check(nil); p != nil {
		c.before, values = p, p.Values
	} else {
		first := found[slices.IndexFunc(found, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })]
		values, c.hasErrors = earlier.Folder.Values(), true
		c.notes = append(c.notes, fmt.Sprintf("%s has %s, so it has no outcomes, and what cannot be read of it is not compared. The first is %s: %s",
			earlier.Name, render.Count(found.Count(diag.Error), "error"), first.Pos, first.Message))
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
			c.notes = append(c.notes, fmt.Sprintf("%s cannot be worked out for %s: %v", o.Name, c.since, o.beforeErr))
		}
		if o := &c.Outcomes[i]; o.timeouts > 0 && !noted[o.Name+"."+o.Metric] {
			noted[o.Name+"."+o.Metric] = true
			c.notes = append(c.notes, o.timeoutNote(o.timeouts))
		}
	}
	return nil
}

// Result has the tables `changes`, `outcomes` and `compatibility`.
func (c *Comparison) Result() *results.Result {
	moved := 0
	for i := range c.Outcomes {
		if c.Outcomes[i].moved() {
			moved++
		}
	}
	summary := fmt.Sprintf("%s changed since %s", render.Count(c.Changes.Len(), "value"), c.since)
	if c.hasErrors { // a count would leave out what the errors hide
		summary = fmt.Sprintf("The project could not be compared with %s in full", c.since)
	} else if c.played {
		summary += fmt.Sprintf(", and %d of %s moved", moved, render.Count(len(c.Outcomes), "outcome"))
	}
	notes := append([]string{summary + "."}, c.notes...)
	if lead := strings.TrimSpace(headline(c.Outcomes) + " " + swings(c.Outcomes)); lead != "" {
		notes = slices.Insert(notes, 0, lead)
	}
	if count := c.compatibility.Len(); count > 0 {
		notes = append(notes, fmt.Sprintf("A game that was built with the generated code of %s would refuse the new bundle, for %s.", c.since, render.Count(count, "reason")))
	}
	tables := []*results.Table{results.Wrap(c.Changes), outcomeTable("outcomes", c.Outcomes), results.Wrap(c.compatibility)}
	return &results.Result{Tables: tables, Notes: notes}
}

// Brief is a Result with only the outcomes that have moved or flipped.
func (c *Comparison) Brief() *results.Result {
	result, notable := c.Result(), c.notable()
	if result.Tables[1] = outcomeTable("outcomes", notable); len(notable) > 0 && len(notable) < len(c.Outcomes) {
		result.Notes = append(result.Notes, "--table outcomes lists those that did not move too.")
	}
	return c.withoutEmptyCompatibility(result)
}

func (c *Comparison) notable() []Outcome {
	return slices.DeleteFunc(slices.Clone(c.Outcomes), func(o Outcome) bool { return !o.moved() && !o.flipped() })
}

// Comment is a Result that fits in a comment on a pull request, led by the outcomes whose verdicts have
// flipped. If the whole would not fit, it leaves out the outcomes that have not moved and then the last rows, and says so.
func (c *Comparison) Comment() *results.Result {
	// GitHub takes 65,536 characters. A pull request's reader wants both tables.
	const bytesOfTable, bytesOfVerdicts, bytesOfCompatibility = 26_000, 6_000, 3_000
	result := c.withoutEmptyCompatibility(c.Result())
	if rowsWithin(result.Tables[1], bytesOfTable) < len(c.Outcomes) {
		result.Tables[1] = outcomeTable("outcomes", c.notable())
	}
	for i, whole := range result.Tables {
		rows := []int{c.Changes.Len(), len(c.Outcomes), c.compatibility.Len()}[i]
		if fit := rowsWithin(whole, []int{bytesOfTable, bytesOfTable, bytesOfCompatibility}[i]); fit < rows {
			result.Tables[i] = whole.Head(fit)
			result.Notes = append(result.Notes, fmt.Sprintf("This shows %d of the %d %s; the other formats list them all.", fit, rows,
				[]string{"changes", "outcomes", "reasons"}[i]))
		}
	}
	if flipped := outcomeTable("verdicts", slices.DeleteFunc(slices.Clone(c.Outcomes), func(o Outcome) bool { return !o.flipped() })); flipped.Len() > 0 {
		lead := flipped.Head(rowsWithin(flipped, bytesOfVerdicts))
		if lead.Len() < flipped.Len() {
			result.Notes = append(result.Notes, fmt.Sprintf("This shows %d of the %d verdicts that have turned.", lead.Len(), flipped.Len()))
		}
		result.Tables = slices.Insert(result.Tables, 0, lead)
	}
	return result
}

// rowsWithin returns how many rows of a table fit in so many bytes of Markdown.
func rowsWithin(t *results.Table, room int) int {
	for row := range t.Len() {
		for _, column := range t.Visible() {
			cell := column.Cell(row)
			text := cell.String()
			if column.Type == table.Float {
				text = results.Rounded(cell.Value.Float)
			}
			if column.Errors != nil {
				text += "   " + results.Rounded(cell.Error.Float)
			}
			if room -= len(render.MarkdownText(text)) + len("|  "); room < 0 {
				return row
			}
		}
	}
	return t.Len()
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
