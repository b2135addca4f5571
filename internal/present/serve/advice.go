package serve

import (
	"context"
	"html/template"
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/writeback"
)

// advice says how to write a what-if into the files.
type advice struct {
	Steps []step
	Notes []string
}

// A step is one edit of a file.
type step struct{ writeback.Edit }

// The template "step" chooses its sentence by these.
func (s step) InsertsLine() bool { return s.Action == writeback.InsertLine }
func (s step) WritesCell() bool  { return s.Action == writeback.WriteCell }
func (s step) AddsColumn() bool  { return s.Action == writeback.AddColumn }
func (s step) LineAbove() int    { return int(s.Place.Line) - 1 }
func (s step) Sheet() string     { return diag.Pos{Source: s.Place.Source}.String() }

// adviseOnWhatIfs sends the advice for each what-if as HTML, by the what-if's path.
func adviseOnWhatIfs(_ context.Context, j *job, _ struct{}) (err error) {
	last := map[string]int{} // the factor of a curve replaces the edit of a single key
	for i, e := range j.edits {
		last[e.path] = i
	}
	all := map[string]advice{}
	for i, e := range j.edits {
		if last[e.path] != i {
			continue
		}
		a, given := all[e.whatIf], j.project.Values.Advise(loader.Override{Flag: whatIfLabel, Path: e.path, Value: asYAML(e.text)})
		for _, each := range given.Edits {
			a.Steps = append(a.Steps, step{each})
		}
		a.Notes = slices.Compact(append(a.Notes, given.Notes...))
		all[e.whatIf] = a
	}
	shown := map[string]template.HTML{}
	for path, a := range all {
		if shown[path], err = fill(j.language, "advice", a); err != nil {
			return err
		}
	}
	j.send(shown)
	return nil
}
