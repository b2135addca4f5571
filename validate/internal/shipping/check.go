package shipping

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/datatable"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/validate/internal/compile"
	"gasctl/validate/internal/index"
)

// Check returns the errors that Compile would add to those of the whole project. They come from using something
// that the group does not get, so it compiles only the assets that may do that. Often there are none.
func Check(p *compile.Program, group compile.Group) diag.Diagnostics {
	s := newSelection(p, group)
	suspects := s.suspects()
	if len(suspects) == 0 {
		return nil
	}
	leftOut := s.leaveOut()
	var report diag.List
	p.PartOfSubset(group, leftOut, slices.DeleteFunc(suspects, func(d *index.Definition) bool { return leftOut[d] }), &report)
	return errorsIn(&report)
}

// suspects lists the group's assets, and the settings, that may compile differently without what the group does not get.
func (s *selection) suspects() []*index.Definition {
	isMissing := func(d *index.Definition) bool { return d != s.Settings && ships(d.Kind) && !s.inGroup(d) }
	lacking := s.Where(func(d *index.Definition) bool {
		t := s.tableOf(d)
		return isMissing(d) || t != nil && s.lacksColumn(t.Columns) || d.Kind == schema.Magnitudes && s.ReadsFreeName(d)
	})
	// A formula can read a column through a magnitude, or through a ref in another table.
	suspects := s.Dependents(lacking, func(_ *index.Definition, r *index.Reference) bool {
		return r.Role != index.Check && (r.Copies || isMissing(s.At(r.To)))
	})
	suspects = slices.DeleteFunc(suspects, func(d *index.Definition) bool {
		t := s.tableOf(d)
		return t != nil && !s.lacksKey(t) && !s.linksToExcluded(d)
	})
	suspects = append(suspects, s.Where(func(d *index.Definition) bool { return d.Get("extends") != nil && d.Get("only") != nil })...)
	if life := s.Game.Life; life != model.None && isMissing(s.Definitions[schema.Attributes][life]) {
		suspects = append(suspects, s.Definitions[schema.Effects]...)
	}
	return slices.DeleteFunc(suspects, func(d *index.Definition) bool { return d != s.Settings && !s.inGroup(d) })
}

// linksToExcluded reports whether a table refers to another that the group does not get, or names such an asset in a column that it gets.
func (s *selection) linksToExcluded(table *index.Definition) bool {
	for i := 0; len(s.excluded) > 0 && i < len(table.References); i++ {
		if r := &table.References[i]; r.Role == index.Cell && s.excluded[s.At(r.To)] && (r.Copies || slices.Contains(r.Groups, s.group.Name)) {
			return true
		}
	}
	return false
}

// tableOf returns the rows of a definition that is a table, or else nil.
func (s *selection) tableOf(d *index.Definition) *datatable.Table {
	if d.Kind != schema.Tables {
		return nil
	}
	return s.Project.Tables[d.Name]
}

func (s *selection) lacksColumn(columns []*datatable.Column) bool {
	return slices.ContainsFunc(columns, func(c *datatable.Column) bool { return !s.group.IncludesAll(c.Only) || s.lacksColumn(c.Fields) })
}

// lacksKey reports whether the group may lack a column that the table cannot do without.
func (s *selection) lacksKey(t *datatable.Table) bool {
	return t.Single && s.lacksColumn(t.Columns) || slices.ContainsFunc(t.Key, func(key int) bool { return s.lacksColumn(t.Columns[key : key+1]) })
}
