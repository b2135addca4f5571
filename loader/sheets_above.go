package loader

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
)

// checkAssetsAboveHeader reports assets, or the points of curves, that are above a sheet's header.
func checkAssetsAboveHeader(layout *sheet.Layout, kind schema.Kind, shape *sheet.Shape) {
	faults := &sheet.Tally{Report: new(diag.List)}
	layout.CheckAboveHeader(func(entry *sheet.Entry) bool {
		before := faults.Count
		key, tree := entry.Rows[0][layout.Keys[0]], layout.Tree(entry, "", faults)
		if shape.Type.Form == schema.Map { // curves, with a column for each
			_, fault := key.Float()
			return fault == nil && !slices.ContainsFunc(tree.Fields, func(point value.Field) bool {
				_, fault := point.Value.Float()
				return fault != nil
			})
		}
		name, fault := key.Name()
		trial := typer{report: new(diag.List)}
		asset := trial.asset(kind, shape.Type, name, tree.Pos, tree)
		return fault == nil && faults.Count == before && !asset.Faulty && !asset.Disabled
	})
}
