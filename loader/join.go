package loader

import (
	"maps"
	"slices"

	"gasctl/diag"
	"gasctl/loader/datatable"
	"gasctl/loader/value"
	"gasctl/schema"
)

// assemble makes the set of one kind from all that the files have of it: assets, and the rows of sheets with `join`.
// earlier is as for extend.
func (s *Sources) assemble(all []*Asset, earlier *assetSet, report *diag.List) *assetSet {
	rows := slices.DeleteFunc(slices.Clone(all), func(a *Asset) bool { return !a.joins })
	written := uniqueAssets(slices.DeleteFunc(slices.Clone(all), func(a *Asset) bool { return a.joins }), report)
	f := s.extend(written, earlier)
	slices.SortStableFunc(rows, func(a, b *Asset) int { return a.Pos.Compare(b.Pos) })
	rowsOf := map[int][]*Asset{} // by index into written
	for _, row := range rows {
		if i, found := searchName(written, row.Name); found {
			rowsOf[i] = append(rowsOf[i], row)
		} else if !row.Disabled && !s.incomplete[row.Kind] {
			report.Add(f.notFound(row.Kind, row.Name, row.Pos, &f.suggester))
		}
	}
	// A row adds to an inherited list too, so the parents get their rows first.
	byDepth := map[int][]int{}
	for i := range rowsOf {
		depth := f.extended[written[i]].depth
		byDepth[depth] = append(byDepth[depth], i)
	}
	for _, depth := range slices.Sorted(maps.Keys(byDepth)) {
		declared := slices.Clone(f.declared)
		for _, i := range byDepth[depth] {
			joined := *declared[i]
			joined.Joined = rowsOf[i]
			joined.join(f.inherited(declared[i]))
			declared[i] = &joined
		}
		f = s.extend(declared, f)
	}
	f.written, f.joinRows = written, rows
	return f
}

// join adds the asset's Joined rows to its lists, or to those that it inherits. inherited may be nil.
func (a *Asset) join(inherited *value.Node) {
	if a.raw != nil {
		return
	}
	shape := schema.Of(a.Kind)
	var added []*value.Node
	for _, row := range a.Joined {
		if !row.Disabled {
			added, a.Faulty = append(added, row.Value), a.Faulty || row.Faulty
		}
	}
	if all := datatable.Joined(shape, nil, added...); all != nil {
		a.Value = datatable.Joined(shape, withInheritedLists(a.Value, inherited, all), all)
	}
}

// withInheritedLists gives a value its own copy of each inherited list that another value adds to.
func withInheritedLists(own, inherited, added *value.Node) *value.Node {
	if !inherited.Is(value.Map) || !added.Is(value.Map) {
		if own == nil {
			return inherited
		}
		return own
	}
	if own == nil {
		own = &value.Node{Kind: value.Map, Pos: added.Pos}
	}
	for i := 0; i < len(added.Fields) && own.Kind == value.Map; i++ {
		field := added.Fields[i]
		field.Value = withInheritedLists(own.Get(field.Key), inherited.Get(field.Key), field.Value)
		own = own.With(field)
	}
	return own
}
