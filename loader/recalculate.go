package loader

import (
	"maps"
	"slices"
	"strconv"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/recalc"
	"gasctl/loader/value"
)

// A whatIf is how some Sources differ from the files.
type whatIf struct {
	keepSaved bool // formulas keep their saved results

	saved     *Sources // the sources with no override; nil if these are they
	overrides []Override
	edits     map[diag.Pos]cellEdit // what the overrides would type into the workbooks
	results   recalc.Changes        // the formulas that have new results
}

// A cellEdit is the new contents of a cell, and the path whose override gives them.
type cellEdit struct {
	cell.Cell
	path string
}

// KeepingSaved returns the same sources, in which no override recalculates an Excel formula.
func (s *Sources) KeepingSaved() *Sources {
	kept := s.clone()
	kept.whatIf.keepSaved = true
	return kept
}

func (s *Sources) clone() *Sources {
	c := *s
	c.kinds = maps.Clone(s.kinds)
	return &c
}

// recalculate returns a copy of the sources in which the Excel formulas have the results that
// further overrides give them. It also returns the overrides that are still to be applied to that
// copy: if sheets had to be read again, those are the earlier ones too.
func (s *Sources) recalculate(overrides []Override, report *diag.List) (*Sources, []Override) {
	if len(overrides) == 0 || s.whatIf.keepSaved || len(s.workbooks.withFormulas) == 0 {
		return s.clone(), overrides
	}
	next := s.whatIf
	if next.saved == nil {
		next.saved, next.edits = s, map[diag.Pos]cellEdit{}
	}
	next.overrides, next.edits = slices.Concat(next.overrides, overrides), maps.Clone(next.edits)
	saved := next.saved.project()
	for _, o := range overrides {
		for pos, contents := range saved.cellEdits(o) {
			if earlier, found := next.edits[pos]; found && earlier.path != o.Path { // such as two entries of one list
				contents = recalc.Unknown
			}
			next.edits[pos] = cellEdit{contents, o.Path}
		}
	}
	if !maps.Equal(next.edits, s.whatIf.edits) {
		edits := recalc.Changes{}
		for pos, edit := range next.edits {
			edits.Set(pos, edit.Cell)
		}
		var err error
		if next.results, err = s.workbooks.reader.formulas.Recalculate(edits); err != nil {
			report.Add(cannotFollow(err))
		}
	}
	edited := s.clone()
	if !maps.EqualFunc(next.results, s.whatIf.results, maps.Equal) {
		edited, overrides = next.saved.reread(next.results, report), next.overrides
	}
	edited.whatIf = next
	return edited, overrides
}

func cannotFollow(err error) diag.Diagnostic {
	found, _ := diag.Of(err)
	return diag.New(found[0].Pos, diag.CannotRecalculate, "formulas here may depend on the what-if, but %s", found[0].Message).
		WithHelp("%s; or use --keep-saved to leave every formula at its saved result", found[0].Help)
}

// cellEdits returns what an override would type into the workbooks that have formulas.
func (p *Project) cellEdits(o Override) map[diag.Pos]cell.Cell {
	path, _ := ParsePath(o.Path)
	if len(path) == 0 {
		return nil
	}
	edits, workbooks := map[diag.Pos]cell.Cell{}, p.sources.workbooks
	owner, _ := p.ownerOf(path)
	before, _ := p.Find(o.Path)
	if !workbooks.withFormulas[owner.File()] && (before == nil || !workbooks.withFormulas[before.Pos.File()]) {
		return nil
	}
	advice := p.Advise(o)
	if isLeaf := !before.Is(value.Map) && !before.Is(value.List); !isLeaf || advice.Edits == nil {
		before.Leaves(func(leaf *value.Node) {
			if leaf.Pos.Sheet() != "" && leaf.Pos != owner {
				edits[leaf.Pos] = recalc.Unknown
			}
		})
		_, err := strconv.Atoi(path[len(path)-1])
		if isEntry := err == nil; isLeaf && !isEntry && len(edits) == 1 && cell.Trim(o.Value) == "null" {
			edits[before.Pos] = cell.Cell{}
		}
	}
	for _, edit := range advice.Edits {
		if edit.Action == WriteCell && edit.Place.Sheet() != "" {
			edits[edit.Place] = cell.Cell{Text: edit.New, Form: cell.Typed}
		}
	}
	return edits
}

// Formulas says what Excel formulas have to do with the value at a path: the cells of the value
// that hold one, and the formulas that may depend on the value. It leaves out what cannot be read.
func (p *Project) Formulas(path string) (own, dependents []diag.Pos) {
	workbooks, cells := p.sources.workbooks, recalc.Changes{}
	node, _ := p.Find(path)
	node.Leaves(func(leaf *value.Node) {
		if pos := leaf.Pos; pos.Sheet() != "" && workbooks.withFormulas[pos.File()] {
			if cells.Set(pos, recalc.Unknown); workbooks.reader.formulas.IsFormula(pos) && !slices.Contains(own, pos) {
				own = append(own, pos)
			}
		}
	})
	dependents, _ = workbooks.reader.formulas.Dependents(cells)
	return own, dependents
}
