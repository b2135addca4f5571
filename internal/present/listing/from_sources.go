package listing

import (
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// fromSources returns a record for each asset, with the fields that its sources give or it inherits.
func fromSources(assets []*loader.Asset) []table.Value {
	records := make([]table.Value, len(assets))
	for i, asset := range assets {
		records[i] = withField(record(), "name", table.TextOf(asset.Name))
		for _, field := range asset.Value.Entries() {
			if field.Key == "extends" && len(field.Value.Items) == 1 { // one parent is shown as its name
				field.Value = field.Value.Items[0]
			}
			if asset.Kind != schema.Tables || field.Key != "rows" {
				records[i] = withField(records[i], field.Key, plainField(field))
			}
		}
	}
	return records
}

// plainField is Plain for a field. A selector that has only `from` is shown as that word, as in `to: self`.
func plainField(field value.Field) table.Value {
	if from := field.Value.Get("from"); (field.Key == "to" || field.Key == "target") && from != nil && len(field.Value.Fields) == 1 {
		return Plain(from)
	}
	return Plain(field.Value)
}

// Plain converts a typed node to a table value, which has no source positions.
func Plain(node *value.Node) table.Value {
	switch node.Kind {
	case value.Text, value.Raw:
		return table.TextOf(node.Text)
	case value.Number:
		return table.FloatOf(node.Number)
	case value.Bool:
		return table.BoolOf(node.Bool)
	case value.List:
		items := make([]table.Value, len(node.Items))
		for i, item := range node.Items {
			items[i] = Plain(item)
		}
		return table.ListOf(items)
	case value.Map:
		fields := record()
		for _, field := range node.Fields {
			fields = withField(fields, field.Key, plainField(field))
		}
		return fields
	default:
		return table.Null
	}
}
