package loader

import (
	"maps"
	"slices"
	"strconv"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/recalc"
	"gasctl/loader/value"
	"gasctl/loader/writeback"
	"gasctl/schema"
)

// A whatIf records how Sources with overrides differ from the files.
type whatIf struct {
	keepSaved bool // formulas keep their saved results

	saved     *Sources // the sources with no override; nil if there is no override yet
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
	if len(overrides) == 0 || s.whatIf.keepSaved || len(s.sheets.WithFormulas) == 0 {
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
		if next.results, err = s.sheets.Formulas.Recalculate(edits); err != nil {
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
	edits, sheets := map[diag.Pos]cell.Cell{}, p.sources.sheets
	owner, _ := p.ownerOf(path)
	before, _ := p.Find(o.Path)
	if !sheets.WithFormulas[owner.File()] && (before == nil || !sheets.WithFormulas[before.Pos.File()]) {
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
		if edit.Action == writeback.WriteCell && edit.Place.Sheet() != "" {
			edits[edit.Place] = cell.Cell{Text: edit.New, Form: cell.Typed}
		}
	}
	return edits
}

// Formulas returns the cells of the value at a path that hold an Excel formula, and the formulas that may depend
// on the value. It leaves out files that cannot be read.
func (p *Project) Formulas(path string) (own, dependents []diag.Pos) {
	sheets, cells := p.sources.sheets, recalc.Changes{}
	node, _ := p.Find(path)
	node.Leaves(func(leaf *value.Node) {
		if pos := leaf.Pos; pos.Sheet() != "" && sheets.WithFormulas[pos.File()] {
			if cells.Set(pos, recalc.Unknown); sheets.Formulas.IsFormula(pos) && !slices.Contains(own, pos) {
				own = append(own, pos)
			}
		}
	})
	dependents, _ = sheets.Formulas.Dependents(cells)
	return own, dependents
}

// reread returns a copy of the sources in which some cells have other contents.
func (s *Sources) reread(changes recalc.Changes, report *diag.List) *Sources {
	update := s.sheets.Reread(changes, schema.NewNames(assetNames(s.kinds[schema.Attributes].declared)), report)
	changed := s.clone()
	changed.tables = update.Tables
	for kind, rows := range update.Assets {
		old, fresh := s.kinds[kind].declared, decodeRows(kind, rows, report)
		reread := map[diag.Pos]bool{} // a name that `set` gives has its position in the mapping, not in the sheet
		for i, asset := range fresh {
			reread[asset.Pos] = true
			if at, found := searchName(old, asset.Name); found && !asset.Disabled && old[at].Pos == asset.Pos {
				if asset.Value = shareUnchanged(old[at].Value, asset.Value); asset.Value == old[at].Value {
					fresh[i] = old[at]
				}
			}
		}
		for _, asset := range old {
			if !update.Sheets[asset.Pos.Source] && !reread[asset.Pos] {
				fresh = append(fresh, asset)
			}
		}
		changed.kinds[kind] = s.extend(uniqueAssets(fresh, report), s.kinds[kind])
	}
	return changed
}

// shareUnchanged puts the nodes of an old tree into a new one wherever the two are equal. Later
// stages tell what a what-if has changed by comparing pointers.
func shareUnchanged(old, fresh *value.Node) *value.Node {
	if old == nil || old.Kind != fresh.Kind || old.Cell != fresh.Cell || old.Number != fresh.Number || old.Bool != fresh.Bool {
		return fresh
	}
	same := len(old.Items) == len(fresh.Items) && len(old.Fields) == len(fresh.Fields)
	for i := range min(len(old.Items), len(fresh.Items)) {
		fresh.Items[i] = shareUnchanged(old.Items[i], fresh.Items[i])
		same = same && fresh.Items[i] == old.Items[i]
	}
	for i := range min(len(old.Fields), len(fresh.Fields)) {
		if old.Fields[i].Key == fresh.Fields[i].Key {
			fresh.Fields[i].Value = shareUnchanged(old.Fields[i].Value, fresh.Fields[i].Value)
		}
		same = same && fresh.Fields[i].Value == old.Fields[i].Value
	}
	if same {
		return old
	}
	return fresh
}
