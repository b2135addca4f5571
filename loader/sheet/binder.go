package sheet

import (
	"slices"

	"gasctl/diag"
)

// A binder makes a Layout: it matches the headers and the mapping to fields, and reports their faults.
// What is needed to read the rows afterwards is on Layout itself.
type binder struct{ *Layout }

// NewLayout reads the header of a grid that is not empty. It returns nil if no row can be read,
// and has then reported why.
func NewLayout(g *Grid, shape *Shape, m *Mapping, faults *Reporter) *Layout {
	b := binder{&Layout{Grid: g, shape: shape, mapping: m, faults: faults, slots: map[int32]int{}}}
	b.Header, _ = FindHeader(g, shape, m)
	b.headings = g.rowCells(b.Header)
	b.Columns = make([]Column, 0, len(b.headings)+len(m.Set))
	fault, found := b.unmetExpectation()
	if !found {
		fault, found = b.reversedColumns()
	}
	if !found && b.Header > 0 {
		fault, found = b.misplacedHeader()
	}
	if found {
		b.fault(fault)
		return nil
	}
	if b.Header == 0 && (m.keyMatcher(shape).byKey || m.First == 0) {
		b.fault(noHeader(g, shape, m, 0))
		return nil
	}
	b.bindRenamed()
	made := b.bindSet()
	b.bindSkips()
	b.keeps = b.bindKeep()
	if b.Columns = append(b.Columns, made...); b.Faulty {
		return nil
	}
	b.bindHeadings()
	b.refuseRepeats()
	for _, key := range shape.Keys {
		b.Keys = append(b.Keys, b.Find(key))
	}
	if len(shape.Keys) == 0 { // a single table gets a key that is the same in every row
		pos := b.headerPos(1)
		if len(b.headings) > 0 {
			pos = b.headerPos(b.headings[0].column)
		}
		b.Keys, b.Columns = []int{len(b.Columns)}, append(b.Columns, Column{Pos: pos, value: &template{texts: []string{""}}})
	}
	if slices.Contains(b.Keys, -1) {
		b.fault(noHeader(g, shape, m, b.Header))
		return nil
	}
	before := b.reported
	b.bindTransforms()
	b.bindSeparators()
	b.bindPackedFields()
	if b.checkJoin(); b.reported > before {
		return nil
	}
	b.findOverlaps()
	b.indexByField()
	b.lists = b.findListColumns()
	return b.Layout
}

// checkJoin reports the columns of a sheet with `join` that are no lists.
func (b binder) checkJoin() {
	for slot, column := range b.Columns {
		if b.mapping.Join && !slices.Contains(b.Keys, slot) && (column.IsDynamic() || column.Field != nil && !column.Field.Grows) {
			b.fault(diag.New(column.named, diag.Conflict, "`join` can only add to lists, and this column is not part of a list").
				WithHelp(`move the column to the sheet that defines the row, or leave it out with columns: {%q: "#"}`, b.columnName(column.Number)))
		}
	}
}

func (b binder) indexByField() {
	b.byField = make(map[string][]int, len(b.Columns)+1)
	all := make([]int, len(b.Columns))
	for i, column := range b.Columns {
		if all[i] = i; column.IsDynamic() {
			b.dynamic = append(b.dynamic, i)
		} else if column.Field != nil {
			b.byField[column.Field.Path[0].Key] = append(b.byField[column.Field.Path[0].Key], i)
		}
	}
	for field, columns := range b.byField {
		b.byField[field] = append(columns, b.dynamic...)
	}
	b.byField[""] = all
}

// findOverlaps finds the columns that lie inside another's field, or share a list element with one.
func (b binder) findOverlaps() {
	whole, fed := map[string]bool{}, map[string]bool{}
	for _, column := range b.Columns {
		if b.overlaps = b.overlaps || column.IsDynamic(); column.Field != nil {
			b.overlaps = b.overlaps || whole[column.Field.Name]
			whole[column.Field.Name] = true
			fed[column.Field.element()] = fed[column.Field.element()] || !column.isFixed()
		}
	}
	for i, column := range b.Columns {
		if column.Field == nil {
			continue
		}
		for n := 1; n < len(column.Field.Path); n++ {
			b.overlaps = b.overlaps || whole[pathName(column.Field.Path[:n])]
		}
		element := column.Field.element()
		b.Columns[i].fillsElements = column.isFixed() && element != "" && fed[element]
	}
}
