package loader

import (
	"maps"
	"slices"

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
	if !maps.EqualFunc(next.results, s.whatIf.results, maps.Equal) {
		return next.reread(report)
	}
	edited := s.clone()
	edited.whatIf = next
	return edited, overrides
}

// reread returns the saved sources with the new results of formulas, and all the overrides. If a key
// or a name is such a result, the path of an override is changed to the new one.
func (w whatIf) reread(report *diag.List) (*Sources, []Override) {
	edited, overrides := w.saved.reread(w.results, report), slices.Clone(w.overrides)
	before, after := w.saved.project(), edited.project()
	for i, o := range overrides {
		path, _ := ParsePath(o.Path)
		if len(path) == 0 {
			continue
		}
		owner, rest := before.ownerOf(path)
		if now, _ := after.ownerOf(path); now != owner && owner.Sheet() != "" {
			if key := after.keyAt(path[0], owner); key != nil {
				overrides[i].Path = FormatPath(slices.Concat(path[:1], key, rest)...)
			}
		}
	}
	edited.whatIf = w
	return edited, overrides
}

// keyAt returns the key of the row, or the name of the asset, that is written at a position.
func (p *Project) keyAt(root string, pos diag.Pos) (key []string) {
	if t := p.Tables[root]; t != nil {
		for row := range t.Len() {
			for i := 0; i < len(t.Key) && t.RowPos(row) == pos; i++ {
				key = append(key, t.Columns[t.Key[i]].Data.Value(row).String())
			}
		}
		return key
	}
	kind, _ := schema.Match(root, schema.Kinds)
	for _, asset := range slices.Concat(p.Assets[kind], p.Inactive[kind]) {
		if asset.Pos == pos {
			return []string{asset.Name}
		}
	}
	return nil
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
		inherited := p.inheritedCells(o.Path)
		before.Leaves(func(leaf *value.Node) {
			if leaf.Pos.Sheet() != "" && leaf.Pos != owner && !inherited[leaf.Pos] {
				edits[leaf.Pos] = recalc.Unknown
			}
		})
		if pos, alone := p.soleCell(path, edits); alone && cell.Trim(o.Value) == "null" {
			edits[pos] = cell.Cell{}
		}
		edits = unmerged(edits, sheets.Conversions.At(owner, false), owner)
	}
	if advice.Edits == nil {
		for _, pos := range p.partCells(path, append(slices.Collect(maps.Keys(edits)), owner)) {
			if _, found := edits[pos]; !found {
				edits[pos] = recalc.Unknown
			}
		}
	}
	for _, edit := range advice.Edits {
		if edit.Action == writeback.WriteCell && edit.Place.Sheet() != "" {
			edits[edit.Place] = cell.Cell{Text: edit.New, Form: cell.Typed}
		}
	}
	if list, _ := p.Find(FormatPath(path[:len(path)-1]...)); len(edits) == 0 && before == nil && len(list.Elements()) > 0 {
		list.Items[len(list.Items)-1].Leaves(func(leaf *value.Node) {
			if leaf.Pos.Sheet() != "" {
				edits[leaf.Pos] = recalc.NewRow
			}
		})
	}
	return edits
}

// Formulas says what Excel's formulas have to do with a what-if on a path. It returns the cells that
// the what-if would be typed into, those of them that hold a formula, and the formulas that may depend on them.
func (p *Project) Formulas(path string) (cells, own, dependents []diag.Pos) {
	node, _ := p.Find(path)
	formulas, edits := p.sources.sheets.Formulas, recalc.Changes{}
	cells = slices.SortedFunc(maps.Keys(p.cellEdits(Override{Path: path, Value: node.TextOr("1")})), diag.Pos.Compare)
	for _, pos := range cells {
		if edits.Set(pos, recalc.Unknown); formulas.IsFormula(pos) {
			own = append(own, pos)
		}
	}
	dependents, _ = formulas.Dependents(edits) // a file that cannot be read is reported by the what-if
	return cells, own, dependents
}

// reread returns a copy of the sources in which some cells have other contents.
func (s *Sources) reread(changes recalc.Changes, report *diag.List) *Sources {
	update := s.sheets.Reread(changes, schema.NewNames(assetNames(s.kinds[schema.Attributes].declared)), report)
	changed := s.clone()
	changed.tables = update.Tables
	for kind, rows := range update.Assets {
		old, fresh := s.kinds[kind].written, decodeRows(kind, rows, report)
		reread := map[diag.Pos]bool{} // a name that `set` gives has its position in the mapping, not in the sheet
		for i, asset := range fresh {
			reread[asset.Pos] = true
			if at, found := searchName(old, asset.Name); found && !asset.Disabled && !asset.joins && old[at].Pos == asset.Pos {
				if asset.Value = shareUnchanged(old[at].Value, asset.Value); asset.Value == old[at].Value {
					fresh[i] = old[at]
				}
			}
		}
		for _, asset := range slices.Concat(old, s.kinds[kind].joinRows) {
			if !update.Sheets[asset.Pos.Source] && !reread[asset.Pos] {
				fresh = append(fresh, asset)
			}
		}
		changed.kinds[kind] = s.assemble(fresh, s.kinds[kind], report)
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
