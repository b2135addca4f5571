package adopt

import (
	"slices"

	"gasctl/loader/sheet"
)

// clientAndServer are the groups of a project whose sheets mark their columns with c and s.
var clientAndServer = []string{"client", "server"}

// isMarkRow is true for a row that mostly says whether a column is for the client or the server.
func isMarkRow(r row) bool {
	marks := 0
	for _, c := range r.cells {
		if sheet.MarkedGroups(c.Cell, clientAndServer) != nil {
			marks++
		}
	}
	return marks*2 > len(r.cells)
}

// isOnlyMarkRow is true for a row of marks that cannot be a row of names, as a, b, c can.
func isOnlyMarkRow(r row) bool {
	seen := map[string]bool{}
	return isMarkRow(r) && slices.ContainsFunc(r.cells, func(c filledCell) bool {
		repeated := seen[c.Text]
		seen[c.Text] = true
		return repeated || sheet.MarksSeveral(c.Cell)
	})
}

// applyMarks keeps a table and its columns out of the bundles that the sheet does not mark them for.
func (p *plainSheet) applyMarks(t *tableDecl, groups []string) {
	var marked []string
	for i, b := range p.bindings {
		c := t.row.columns[i]
		if c.only = sheet.MarkedGroups(p.marks.cell(b.first), groups); c.only == nil {
			p.note(p.sheet.pos(p.marks.number, b.first), b.field+" is not marked for the client or the server, so every group that gets the table gets it")
		}
		marked = append(marked, c.only...)
	}
	marked = slices.DeleteFunc(slices.Clone(groups), func(group string) bool { return !slices.Contains(marked, group) })
	if len(marked) > 0 && len(marked) < len(groups) {
		t.only = marked
	}
	for _, c := range t.row.columns {
		if len(c.only) == len(marked) {
			c.only = nil
		}
	}
}
