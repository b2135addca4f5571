package validate

import (
	"slices"

	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// Uses calls visit for each asset, with those that it refers to, once each and in the order that
// they were met. A bundle has none. A revision has those of its original.
func (r *Result) Uses(visit func(user *loader.Asset, used []*loader.Asset)) {
	if r.original == nil {
		return
	}
	for _, assets := range r.original.assets {
		for _, a := range assets {
			seen := map[*asset]bool{a: true}
			used := slices.Grow([]*loader.Asset(nil), len(a.uses))
			for _, other := range slices.Concat(a.uses, a.pointedTo(func(*value.Node) bool { return true })) {
				if !seen[other] {
					seen[other], used = true, append(used, other.Asset)
				}
			}
			visit(a.Asset, used)
		}
	}
}

// pointedTo lists the assets and the tables that a table's references lead to, in the columns
// whose `only` is wanted. They are not among its uses, since their faults and their numbers are
// nothing to the table.
func (a *asset) pointedTo(wanted func(only *value.Node) bool) (all []*asset) {
	var follow func(columns []*table.Column, sources []*loader.Column)
	follow = func(columns []*table.Column, sources []*loader.Column) {
		for i, column := range columns {
			if !wanted(sources[i].Declared.Get("only")) {
				continue
			}
			follow(column.Fields, sources[i].Fields)
			if other := a.c.byName[schema.Tables][column.To]; other != nil {
				all = append(all, other)
			} else if assets := a.c.assets[schema.Kind(column.To)]; assets != nil {
				for row := range column.Len() {
					for i, end := column.Span(row); i < end && !column.IsNull(row); i++ {
						all = append(all, assets[column.Codes[i]])
					}
				}
			}
		}
	}
	if a.Kind == schema.Tables && a.Table(a.id) != nil {
		follow(a.Table(a.id).Columns, a.c.project.Tables[a.Name].Columns)
	}
	return all
}
