package workbook

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// curveShape tells a wide curve table, with a row for each curve, from a tall one, with a column
// for each. The shape of a tall one is a Map: its entries are the values at one x, by curve.
func curveShape(grid *sheet.Grid, wide *sheet.Shape, m *sheet.Mapping) *sheet.Shape {
	wide.Shorthand = func(header cell.Cell) []string {
		if x, fault := header.Float(); fault == nil {
			return []string{"keys", table.FormatFloat(x)}
		}
		return nil
	}
	tall := &sheet.Shape{
		Name: wide.Name, Keys: []string{"level"}, KeyAliases: []string{"x"}, Absent: wide.Absent,
		Type: &schema.Type{Form: schema.Map, Element: &schema.Type{Form: schema.Number}},
	}
	wideRow, tallRow := sheet.KeyRow(grid, wide, m), sheet.KeyRow(grid, tall, m)
	if tallRow > 0 && (wideRow == 0 || tallRow < wideRow) {
		return tall
	}
	return wide
}

// curvePos returns the header of the column that holds a point, even if `columns` gives the curve its name.
func curvePos(layout *sheet.Layout, point value.Field) diag.Pos {
	for _, column := range layout.Columns {
		if column.Number > 0 && column.Field != nil && column.Field.Name == point.Key {
			return column.Pos
		}
	}
	return point.Pos
}

// tallCurves returns a curve for each column that has a value.
func tallCurves(layout *sheet.Layout, faults *sheet.Reporter) []Asset {
	var curves []Asset
	indexes, seen := map[string]int{}, map[float64]diag.Pos{}
	key := layout.Keys[0]
	for entry := range layout.Entries {
		if entry.Skipped {
			continue
		}
		pos := layout.ValuePos(key, &entry.Rows[0][key])
		x, fault := entry.Rows[0][key].Float()
		if first, repeated := seen[x]; fault == nil && repeated {
			fault = cell.Faultf(diag.Duplicate, "is %s twice; it is also at %s", table.FormatFloat(x), first)
		}
		if fault != nil {
			faults.Add(pos, fault, "the curves' x")
		} else {
			seen[x] = pos
		}
		for _, point := range layout.Tree(entry, "", faults).Fields {
			if _, known := indexes[point.Key]; !known {
				indexes[point.Key] = len(curves)
				header := curvePos(layout, point)
				keys := value.Field{Key: "keys", Pos: header, Value: &value.Node{Kind: value.Map, Pos: header}}
				curves = append(curves, Asset{
					Name: point.Key, Pos: header, Extent: layout.ColumnExtent(layout.Address(header).Column),
					Value: &value.Node{Kind: value.Map, Pos: header, Fields: []value.Field{keys}},
				})
			}
			curve := &curves[indexes[point.Key]]
			curve.Faulty = curve.Faulty || fault != nil || point.Value.Is(value.Invalid)
			if keys := curve.Value.Get("keys"); fault == nil {
				keys.Fields = append(keys.Fields, value.Field{Key: table.FormatFloat(x), Pos: pos, Value: point.Value})
			}
		}
	}
	slices.SortStableFunc(curves, func(a, b Asset) int { return a.Pos.Compare(b.Pos) })
	return curves
}
