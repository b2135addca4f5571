package loader

import (
	"maps"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
)

// soleCell reports whether a blank in one cell would take out the value at a path, and nothing else. The value lies in
// the given cells. A part of a packed cell has no cell of its own, and nor has a flag or an entry of a list.
func (p *Project) soleCell(path []string, cells map[diag.Pos]cell.Cell) (diag.Pos, bool) {
	if len(cells) != 1 {
		return diag.Pos{}, false
	}
	pos := slices.Collect(maps.Keys(cells))[0]
	_, rest := p.ownerOf(path)
	if len(rest) <= 1 {
		return pos, true
	}
	valuesInCell := func(path []string) (count int) {
		p.valueAt(path).Leaves(func(leaf *value.Node) {
			if leaf.Pos == pos {
				count++
			}
		})
		return count
	}
	field := path[:len(path)-len(rest)+1]
	return pos, p.valueAt(path[:len(path)-1]).Is(value.Map) && valuesInCell(field) == valuesInCell(path)
}

// partCells returns the cells, in some rows, of the columns that hold parts of the value at a path. Some of them
// leave no position in the value: blanks, flags and the keys of a map.
func (p *Project) partCells(path []string, rows []diag.Pos) (cells []diag.Pos) {
	owner, rest := p.ownerOf(path)
	if len(rest) > 1 && p.valueAt(path[:len(path)-1]).Is(value.Text) { // one flag of a set
		rest = rest[:len(rest)-1]
	}
	if len(rest) == 0 || owner.Sheet() == "" {
		return nil
	}
	for _, row := range rows {
		for _, c := range p.sources.sheets.Conversions.At(row, false) {
			isPair := c.Field.IsInPair() && c.Field.Path[0].Key == rest[0] && len(rest) <= 2 && row != owner
			if c.Column > 0 && c.Field != nil && (isPair || c.Field.IsInside(strings.Join(rest, "."))) {
				cells = append(cells, c.InRowOf(row))
			}
		}
	}
	return cells
}

// inheritedCells returns the cells that the asset of a path has from its parents. A what-if on it leaves them alone.
func (p *Project) inheritedCells(path string) map[diag.Pos]bool {
	steps, root, fault := parseRooted(path, diag.Pos{}, p.Tables)
	if fault != nil || root.isTable || root.kind == "" {
		return nil
	}
	set, cells := p.sources.kinds[root.kind], map[diag.Pos]bool{}
	if i, _, found := assetAt(set.declared, steps[1:]); found {
		set.inherited(set.declared[i]).Leaves(func(leaf *value.Node) { cells[leaf.Pos] = true })
		set.declared[i].Value.Leaves(func(leaf *value.Node) { delete(cells, leaf.Pos) })
	}
	return cells
}

// unmerged moves each edit of a merged cell that starts above an asset or a row into that one's own row.
func unmerged(edits map[diag.Pos]cell.Cell, conversions []sheet.Conversion, owner diag.Pos) map[diag.Pos]cell.Cell {
	moved := make(map[diag.Pos]cell.Cell, len(edits))
	for pos, contents := range edits {
		if i := slices.IndexFunc(conversions, func(c sheet.Conversion) bool { return c.Reads(pos) }); i >= 0 {
			pos = conversions[i].OwnCell(pos, owner)
		}
		moved[pos] = contents
	}
	return moved
}

// valueAt returns the value at a path, or nil.
func (p *Project) valueAt(path []string) *value.Node {
	n, _ := p.Find(FormatPath(path...))
	return n
}
