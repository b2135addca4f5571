package listing

import (
	"slices"

	"gasctl/table"
)

// maxColumnsPerField limits the flattening of one field. Past it, the field stays one column: a thousand
// curves with different keys would otherwise give a table that is nearly all blanks.
const maxColumnsPerField = 200

func record() table.Value { return table.Value{Kind: table.RecordKind} }

func withField(record table.Value, name string, item table.Value) table.Value {
	record.Names, record.Items = append(record.Names, name), append(record.Items, item)
	return record
}

// flatten makes the table `rows` from records. A nested record becomes columns with dotted names, such
// as stacking.limit, as in a sheet.
func flatten(assets []table.Value) *table.Table {
	fields := []string{"name"}
	paths := map[string][]string{"name": {"name"}} // of each field, in the order that they are met
	seen := map[string]bool{"name": true}
	for _, asset := range assets {
		for i, field := range asset.Names {
			visitLeaves(field, asset.Items[i], func(path string, _ table.Value) {
				if seen[path] {
					return
				}
				if paths[field] == nil {
					fields = append(fields, field)
				}
				seen[path], paths[field] = true, append(paths[field], path)
			})
		}
	}

	rows := table.New("rows")
	index := map[string]int{}
	whole := map[string]bool{}
	for _, field := range fields {
		if whole[field] = len(paths[field]) > maxColumnsPerField; whole[field] {
			paths[field] = []string{field}
		}
		for _, path := range paths[field] {
			index[path] = len(rows.Columns)
			rows.Columns = append(rows.Columns, table.NewColumn(path, table.Mixed))
		}
	}
	for _, asset := range assets {
		row := slices.Repeat([]table.Value{table.Null}, len(rows.Columns))
		for i, field := range asset.Names {
			if whole[field] {
				row[index[field]] = asset.Items[i]
			} else {
				visitLeaves(field, asset.Items[i], func(path string, leaf table.Value) { row[index[path]] = leaf })
			}
		}
		rows.Append(row...)
	}
	return rows
}

// visitLeaves visits each value that is not a record, with its dotted path.
func visitLeaves(path string, v table.Value, visit func(path string, leaf table.Value)) {
	if v.Kind != table.RecordKind {
		visit(path, v)
		return
	}
	for i, name := range v.Names {
		visitLeaves(path+"."+name, v.Items[i], visit)
	}
}
